// The real Forgejo runner that RUNNER_BIN names, with its default of one slot. Its jobs run on this machine.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { skipOn, until } from './server.mjs'

const BINARY = process.env.RUNNER_BIN

/** Options for a test that needs it. */
export const NEEDS_RUNNER = {
  ...(BINARY ? {} : { skip: 'RUNNER_BIN names no forgejo-runner' }),
  ...skipOn({ gitea: 'the runner is for Forgejo' }),
}

const config = (folder) => `runner:
  file: ${join(folder, 'registration')}
  fetch_interval: 300ms
  shutdown_timeout: 1s
  labels: ["host:host"]
cache: { enabled: false }
container: { docker_host: "-" }
host: { workdir_parent: ${join(folder, 'jobs')} }
`

/**
 * It takes the jobs of `repo` that say `runs-on: host`, until `t` ends. Resolves a folder that they find as `$SHARED`,
 * with the built file in its `scripts`.
 */
export async function startRunner(t, server, repo) {
  const folder = mkdtempSync(join(tmpdir(), 'runner-'))
  const file = join(folder, 'config.yml')
  writeFileSync(file, config(folder))
  mkdirSync(join(folder, 'scripts'))
  copyFileSync(new URL('../../pkg/forgejo-api.mjs', import.meta.url), join(folder, 'scripts/forgejo-api.mjs'))
  const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter)
  const options = { cwd: folder, env: { PATH, HOME: folder, SHARED: folder } }
  const { token } = await repo.get('/actions/runners/registration-token')
  const register = ['register', '--no-interactive', '--instance', new URL(server.base).origin, '--token', token]
  await promisify(execFile)(BINARY, ['-c', file, ...register], options)

  const child = spawn(BINARY, ['-c', file, 'daemon'], { ...options, stdio: 'ignore' })
  const stop = () => child.kill()
  process.once('exit', stop)
  t.after(async () => {
    process.off('exit', stop)
    if (stop()) await once(child, 'exit')
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  })
  return folder
}

/** The repository's latest jobs that have started. */
export const jobsOf = async (repo) => (await repo.get('/actions/tasks?limit=50')).workflow_runs

/** Calls `trigger`, and resolves the status that the next job called `name` ends with, unless it is skipped. */
export async function nextJob(repo, name, trigger) {
  const earlier = new Set((await jobsOf(repo)).map(({ id }) => id))
  await trigger()
  const isIt = (job) => job.name === name && !earlier.has(job.id) && !['running', 'skipped'].includes(job.status)
  return (await until(`job ${name} to end`, async () => (await jobsOf(repo)).find(isIt), 120_000)).status
}

export const dispatch = (repo, file) => repo.post(`/actions/workflows/${file}/dispatches`, { ref: 'main' })
