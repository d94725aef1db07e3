// What the old module's scripts and unit tests expect of the wait, inside and outside the job whose status they mock.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setEnv } from '../support/mock.mjs'
import { bare, oldClient } from '../support/old-module.mjs'

const [PULL, STATUS, MERGE] = ['GET /pulls/7', 'GET /commits/abc/status', 'POST /pulls/7/merge']
const CHECK = 'CI (PR) / checks (pull_request)'
const QUICK = { pollMs: 1, timeoutMs: 30_000 }
const pull = (fields) => bare({ number: 7, state: 'open', mergeable: true, head: { sha: 'abc' }, ...fields })
const merged = pull({ state: 'closed', merged: true })
const checks = (status, ...others) => bare({ statuses: [{ context: CHECK, status }, ...others] })
const green = checks('success')
const steady = (pullReply, statuses) => [(url) => (url.includes('/status') ? statuses : pullReply)]

const CASES = {
  async 'a PR that is not open for merging costs one request'() {
    for (const reply of [merged, pull({ state: 'closed' }), pull({ draft: true }), pull({ is_draft: true })]) {
      const { api, sent } = oldClient([reply])
      const result = await api.autoMerge(7, QUICK)
      assert.deepEqual([result.attempted, result.merged, sent()], [false, reply === merged, [PULL]])
    }
  },
  async 'green and mergeable resolves on that poll'() {
    const { api, sent } = oldClient([
      pull(),
      checks('success', { context: 'PR Ready + auto-merge', status: 'failure' }),
    ])
    assert.deepEqual([(await api.waitForChecks(7, QUICK)).mergeable, sent()], [true, [PULL, STATUS]])
  },
  async 'no status, a pending one, an early false and a null keep waiting, on two requests a poll'() {
    const polls = [
      [pull(), bare({ statuses: [] })],
      [pull(), checks('pending')],
      [pull({ mergeable: false }), checks('pending')],
      [pull({ mergeable: null }), green],
      [pull(), green],
    ]
    const { api, sent, sleeps } = oldClient(polls.flat())
    await api.waitForChecks(7, QUICK)
    assert.deepEqual([sent(), sleeps], [polls.flatMap(() => [PULL, STATUS]), []])
  },
  async 'a red check and a deadline have their messages'() {
    await assert.rejects(oldClient([pull(), checks('failure')]).api.waitForChecks(7, QUICK), /Checks falharam/)
    const { api } = oldClient(steady(pull(), checks('pending')))
    await assert.rejects(api.waitForChecks(7, { pollMs: 1, timeoutMs: 20 }), /Timeout esperando checks/)
  },
  async 'autoMerge posts once and reads the PR once more'() {
    const { api, sent } = oldClient([pull(), green, bare(''), merged])
    const { pr, ...rest } = await api.autoMerge(7, QUICK)
    assert.deepEqual([rest, pr.merged, sent()], [{ attempted: true, merged: true }, true, [PULL, STATUS, MERGE, PULL]])
  },
  async 'after "PR not in mergeable state" the PR decides'() {
    const script = [pull(), green, bare('{"message":"PR not in mergeable state"}', 405)]
    assert.equal((await oldClient([...script, merged]).api.autoMerge(7, QUICK)).merged, true)
    const { api, sent } = oldClient([...script, pull()])
    await assert.rejects(api.autoMerge(7, QUICK), /→ 405: .*PR not in mergeable state/)
    assert.deepEqual(sent(), [PULL, STATUS, MERGE, PULL])
  },
}

const JOB = { GITHUB_WORKFLOW: 'CI (PR)', GITHUB_JOB: 'checks' }
for (const [place, variables] of [
  ['as started', {}],
  ['in the job', JOB],
  ['in the job, with a run number', { ...JOB, GITHUB_RUN_NUMBER: '12' }],
]) {
  for (const [name, check] of Object.entries(CASES)) {
    test(`${place}: ${name}`, (t) => {
      setEnv(t, variables)
      return check()
    })
  }
}

test('false after green rejects before a deadline of 5 s', async () => {
  const { api } = oldClient(steady(pull({ mergeable: false }), green))
  await assert.rejects(api.waitForChecks(7, { pollMs: 1, timeoutMs: 5000 }), /não mergeável/)
})
