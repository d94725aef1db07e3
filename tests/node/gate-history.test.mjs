// Skipped and cancelled jobs, which Forgejo posts as `success` and `failure` over whatever another run has posted.
import assert from 'node:assert/strict'
import { fakePull, HISTORY, PULL, STATUS } from '../support/fake-pull.mjs'
import { inTurn, page, range, reply, setEnv } from '../support/mock.mjs'
import { pause, virtualTest as test } from '../support/virtual-time.mjs'

const POSTED = {
  running: ['pending', 'Has started running'],
  passed: ['success', 'Successful in 4s'],
  failed: ['failure', 'Failing after 4s'],
  skipped: ['success', 'Has been skipped'],
  skippedOnGitea: ['skipped', 'Has been skipped'],
  cancelled: ['failure', 'Has been cancelled'],
}
const [GREEN, WAITS, FAILS] = ['green', 'CHECKS_TIMEOUT', 'CHECKS_FAILED']

/** From rows such as 'running 1, passed 1', oldest first: what a job did, and the number of its run if it has one. */
function commitWith(story, overrides) {
  const rows = []
  function post(story, context = 'ci') {
    for (const [what, run] of story.split(', ').map((row) => row.split(' '))) {
      const [status, description] = POSTED[what]
      const target_url = run ? `/acme/site/actions/runs/${run}/jobs/0` : ''
      rows.push({ id: rows.length + 1, context, status, description, target_url })
    }
  }
  post(story)
  const table = {
    [STATUS]: () => ({ statuses: [...new Map(rows.map((row) => [row.context, row])).values()] }),
    [HISTORY]: (request) => page(rows.toReversed(), request),
  }
  return Object.assign(fakePull({ ...table, ...overrides }), { post })
}

const verdict = ({ api }, options) =>
  api.autoMerge(7, { timeoutMs: 60_000, ...options }).then(
    () => GREEN,
    ({ code }) => code,
  )

for (const [story, expected, withAcceptSkipped = expected] of [
  ['running 1, skipped 1', WAITS, GREEN],
  ['running 1, skipped 1, running 2, skipped 2', WAITS, GREEN],
  ['running 1, failed 1, running 2, skipped 2', FAILS],
  ['running 1, failed 1, running 2, skippedOnGitea 2', FAILS],
  ['running 1, passed 1, running 2, skipped 2', GREEN],
  ['running 1, skipped 2', WAITS],
  ['passed 1, failed 2, skipped 3', FAILS],
  ['failed 9, passed 10, skipped 11', GREEN],
  ['failed 2, passed 1, skipped 3', FAILS],
  ['failed 1, running 1, passed 1, skipped 2', GREEN],
  ['running 1, cancelled 1', FAILS],
  ['passed 1, running 2, cancelled 2', FAILS],
  ['running 1, running 2, cancelled 1', WAITS],
  ['running 1, running 2, passed 2, cancelled 1', GREEN],
  ['running 1, running 2, failed 2, cancelled 1', FAILS],
  ['running 1, running 2, cancelled 1, skipped 2', FAILS],
  ['running 1, skipped 2, cancelled 1', FAILS],
  ['running, skipped', WAITS, GREEN],
  ['running, failed, running, skipped', FAILS],
  ['passed, cancelled', FAILS],
  ['passed 1, failed, skipped 2', FAILS],
]) {
  test(`${story}: ${expected}, and ${withAcceptSkipped} with acceptSkipped`, async () => {
    const fake = commitWith(story)
    assert.deepEqual([await verdict(fake), fake.merges().length], [expected, expected === GREEN ? 1 : 0])
    assert.equal(await verdict(commitWith(story), { acceptSkipped: true }), withAcceptSkipped)
  })
}

test('a skipped job is logged as skipped', async () => {
  await assert.rejects(commitWith('skipped 1').api.waitForChecks(7, { timeoutMs: 0 }), { message: /ci \(skipped\)$/ })
})

test('the wait outlasts a cancellation, and merges when the newer run passes', async () => {
  const fake = commitWith('running 1, running 2, cancelled 1')
  const passing = pause(22_000).then(() => fake.post('passed 2'))
  assert.deepEqual([await verdict(fake), fake.merges()[0].at], [GREEN, 30_000])
  await passing
})

test('a failure that a skip hides counts although it is not required, and is found on any page', async () => {
  const fake = commitWith('passed 1')
  fake.post('failed 1', 'lint')
  fake.post(range(120, (run) => `skipped ${run + 1}`).join(', '), 'lint')
  await assert.rejects(fake.api.autoMerge(7), { code: FAILS, message: /: lint(;|$)/ })
})

test('the history is read once a poll, and only for a skip or a cancellation that is not ignored', async () => {
  const fake = commitWith('failed 1, passed 2')
  fake.post('skipped 2', 'docs')
  fake.post('skipped 2', 'deploy')
  await fake.api.waitForChecks(7, { ignoreContexts: ['docs', 'deploy'] })
  await fake.api.waitForChecks(7)
  const poll = [PULL, 'GET /commits/abc/status']
  assert.deepEqual(fake.sent(), [...poll, ...poll, 'GET /commits/abc/statuses'])
})

test('a history that cannot be read is never a pass', async () => {
  for (const [answer, code] of [
    [reply(403), 'HTTP'],
    [inTurn([], reply(502)), WAITS],
  ]) {
    const fake = commitWith('passed 1, skipped 2', { [HISTORY]: answer })
    assert.deepEqual([await verdict(fake), fake.merges()], [code, []])
  }
})

test('our own status is still ours under the skip of a later run', async (t) => {
  setEnv(t, { GITHUB_RUN_NUMBER: '2', FORGEJO_RUN_NUMBER: undefined })
  const fake = commitWith('passed 1')
  fake.post('running 2, running 3, skipped 3', 'Auto-merge / merge (pull_request_target)')
  assert.equal(await verdict(fake, { requiredContexts: ['*'] }), GREEN)
})
