// A mock CI for a merge queue, and the audit of what the queue did.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'

export const QUEUED = { updateBranch: true, style: 'merge', requiredContexts: ['ci'], pollMs: 300, timeoutMs: 600_000 }

/** Posts `ci` on each new head of an open pull request: pending, and a moment later `verdict(sha)`. */
export function startCi(repo, verdict = () => 'success') {
  const [jobs, passed] = [new Map(), new Set()]
  async function job(sha) {
    await repo.check(sha, 'ci', 'pending')
    await sleep(300)
    const state = verdict(sha)
    if (state === 'success') passed.add(sha)
    await repo.check(sha, 'ci', state)
  }
  let running = true
  async function watch() {
    for (; running; await sleep(400)) {
      for (const { head } of await repo.get('/pulls')) if (!jobs.has(head.sha)) jobs.set(head.sha, job(head.sha))
    }
    await Promise.all(jobs.values())
  }
  const watching = watch()
  function stop() {
    running = false
    return watching
  }
  return { passed, stop }
}

/** Walks main back to `start`. Each step must merge a head that passed, and that held the commit it was merged into. */
export async function auditQueue(repo, { start, passed, pulls }) {
  const history = (sha) => repo.all(`/commits?sha=${sha}&stat=false&files=false&verification=false`)
  const commits = await history('main')
  const parentsOf = (sha) => commits.find((commit) => commit.sha === sha).parents.map((parent) => parent.sha)
  const merges = []
  for (let sha = commits[0].sha; sha !== start; sha = parentsOf(sha)[0]) {
    const [base, head] = parentsOf(sha)
    assert.ok(passed.has(head), `${head} was merged with no passing check`)
    assert.ok(
      (await history(head)).some((commit) => commit.sha === base),
      `${head} was checked without ${base}, which it was merged into`,
    )
    merges.push(sha)
  }
  const stored = await Promise.all(pulls.map(({ number }) => repo.get(`/pulls/${number}`)))
  assert.deepEqual(merges.sort(), stored.map((pull) => pull.merge_commit_sha).sort())
  assert.deepEqual(await repo.get('/issues/comments'), [])
}
