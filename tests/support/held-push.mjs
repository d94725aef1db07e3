// Stops the server in the middle of a merge or a commit, at a known step, with a git hook.
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { until } from './until.mjs'

function isRunning(pid) {
  try {
    return process.kill(Number(pid), 0)
  } catch {
    return false
  }
}

/** At 'pre-receive' the branch has not moved yet. At 'post-receive' it has, and the server has yet to hear of it. */
export function holdPushes(t, repo, step) {
  const [flag, arrivals] = [`hold-${step}`, 'held'].map((name) => join(repo.gitFolder, name))
  mkdirSync(arrivals)
  // The server may be another user.
  chmodSync(arrivals, 0o777)
  writeFileSync(flag, '')
  // Hooks run by name: after the server's own has allowed the push, or before it is told of it.
  const hook = join(repo.hooksFolder(), `${step}.d`, step === 'pre-receive' ? 'z-hold' : 'a-hold')
  // It may be every repository's hook, and runs in the one that is pushed to. The process group is named after the
  // `git push` that the server started.
  const script = `#!/bin/sh
[ -e hold-${step} ] && grep -q ' refs/heads/main$' || exit 0
touch held/$(cut -d' ' -f5 /proc/$$/stat || ps -o pgid= -p $$ | tr -d ' ')
while [ -e hold-${step} ]; do sleep 0.1; done
`
  if (!existsSync(hook)) writeFileSync(hook, script, { mode: 0o755 })
  const release = () => rmSync(flag, { force: true })
  t.after(release)
  return {
    release,
    arrived: (count = 1) => until(`${count} held pushes`, () => readdirSync(arrivals).length >= count),
    /** When its client has gone, the server kills `git push`. The receiving side lives on. */
    abandoned: () => until('the server to give up the push', () => !readdirSync(arrivals).some(isRunning)),
  }
}
