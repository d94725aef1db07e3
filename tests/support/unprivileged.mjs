// Forgejo, Gitea and PostgreSQL all refuse to run as root.
import { execFileSync, spawnSync } from 'node:child_process'
import { chownSync, copyFileSync, mkdtempSync } from 'node:fs'
import { tmpdir, userInfo } from 'node:os'
import { basename, join } from 'node:path'

/** A temporary folder, and the options that spawn a server in it: as `nobody` when we are root. */
export function serverHome(name) {
  const folder = mkdtempSync(join(tmpdir(), `${name}-`))
  const isRoot = process.getuid?.() === 0
  const user = isRoot ? 'nobody' : userInfo().username
  // An offset other than UTC, as real servers have.
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, USER: user, TZ: 'America/Sao_Paulo' } }
  if (isRoot) {
    const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, user])))
    Object.assign(options, { uid, gid })
    chownSync(folder, uid, gid)
  }
  return { folder, user, isRoot, options }
}

/** `program`, or a copy of it in the `serverHome` if it lies where `nobody` may not go. */
export function withinReach(program, { folder, options }) {
  if (spawnSync('test', ['-x', program], options).status === 0) return program
  const copy = join(folder, basename(program))
  copyFileSync(program, copy)
  return copy
}
