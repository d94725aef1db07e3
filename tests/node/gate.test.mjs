import assert from 'node:assert/strict'
import { test } from 'node:test'
import { client, failure, json, never, range, rejection, setEnv, status } from '../support/stand-in.mjs'

const open = { number: 7, state: 'open', mergeable: true, head: { ref: 'x', sha: 'abc' }, base: { ref: 'main' } }
const merged = { ...open, state: 'closed', merged: true }
const checks = (states) => ({ statuses: Object.entries(states).map(([context, status]) => ({ context, status })) })
const [green, pending] = [checks({ ci: 'success' }), checks({ ci: 'pending' })]
const [PR, STATUS, MERGE, BRANCH] = [
  'GET /pulls/7',
  'GET /commits/abc/status',
  'POST /pulls/7/merge',
  'GET /branches/main',
]
const QUICK = { pollMs: 1, timeoutMs: 20_000 }
const gated = (script, options) => client(script, { requiredContexts: ['ci*'], retries: 0, ...options })
/** The same answers at every poll. */
const steady =
  (pull, statuses) =>
  ({ path }) =>
    path.endsWith('/status') ? statuses : pull

test('a closed, merged or draft PR resolves at once, with no merge', async () => {
  for (const pull of [merged, { ...open, state: 'closed' }, { ...open, is_draft: true }]) {
    const { api, sent } = gated([pull])
    const result = await api.autoMerge(7)
    assert.deepEqual([result.attempted, result.merged, sent()], [false, pull === merged, [PR]])
  }
})

test('pending checks, an unknown mergeable and an early false all wait, with one log line each', async () => {
  const lines = []
  const script = [
    { ...open, mergeable: false },
    checks({ 'ci\n2': 'pending' }),
    { ...open, mergeable: null },
    green,
    open,
    checks({ ci: 'skipped', other: 'pending' }),
  ]
  const { api, sent, sleeps } = gated(script)
  assert.equal((await api.waitForChecks(7, { ...QUICK, log: (line) => lines.push(line) })).mergeable, true)
  assert.deepEqual([sent(), sleeps], [[PR, STATUS, PR, STATUS, PR, STATUS], []])
  assert.deepEqual(lines, [
    '[forgejo-api] PR #7: aguardando ci 2 (pending)',
    '[forgejo-api] PR #7: aguardando o servidor calcular mergeable',
  ])
})

test('any failure ends the wait, required or not, unless it is ignored or our own job', async (t) => {
  setEnv(t, { GITHUB_WORKFLOW: 'Fila', GITHUB_JOB: 'merge' })
  const script = steady(
    open,
    checks({ ci: 'success', lint: 'failure', e2e: 'error', 'Fila / merge (push)': 'failure' }),
  )
  await assert.rejects(gated(script).api.autoMerge(7), {
    code: 'CHECKS_FAILED',
    message: 'Checks falharam no PR #7: lint, e2e',
  })
  assert.equal((await gated(script).api.waitForChecks(7, { ignoreContexts: ['in', '2'] })).number, 7)
  await assert.rejects(gated(script).api.waitForChecks(7, { ignoreContexts: [''] }), { code: 'CHECKS_FAILED' })
})

test('the deadline names what was awaited, and cuts a stalled poll or a long pause', async () => {
  const stuck = steady(open, checks({ 'ci a': 'warning' }))
  for (const timeoutMs of [0, 50]) {
    await assert.rejects(gated(stuck).api.waitForChecks(7, { timeoutMs, requiredContexts: ['ci*', 'e2e'] }), {
      code: 'CHECKS_TIMEOUT',
      message: 'Timeout esperando checks do PR #7: aguardava ci a (warning), e2e (sem status)',
    })
  }
  await assert.rejects(gated([never]).api.waitForChecks(7, { timeoutMs: 20 }), { code: 'CHECKS_TIMEOUT' })
})

test('a lasting false after green is not mergeable', async () => {
  const start = performance.now()
  const { api } = gated(steady({ ...open, mergeable: false }, green))
  await assert.rejects(api.autoMerge(7, { pollMs: 100 }), { code: 'NOT_MERGEABLE', message: /não mergeável/ })
  assert.ok(performance.now() - start >= 3000)
})

test('with no patterns anywhere, the same passing set must be seen twice', async () => {
  const two = checks({ ci: 'success', late: 'success' })
  for (const branch of [() => status(403), { enable_status_check: false, status_check_contexts: ['never'] }]) {
    const { api, sent } = client([open, checks({}), branch, open, green, open, two, open, two])
    await api.waitForChecks(7, { ...QUICK, requiredContexts: [] })
    assert.deepEqual(sent(), [PR, STATUS, BRANCH, PR, STATUS, PR, STATUS, PR, STATUS])
  }
})

test("a retargeted PR gets its new base's gate", async () => {
  const rule = (pattern) => ({ enable_status_check: true, status_check_contexts: [pattern] })
  const { api, sent } = client([open, green, rule('other'), { ...open, base: { ref: 'a/b' } }, green, rule('ci')])
  await api.waitForChecks(7, QUICK)
  assert.equal(sent().at(-1), 'GET /branches/a/b')
})

test('a status list that cannot be read whole is never green', async () => {
  const { api, sent } = gated(({ path }) =>
    path.endsWith('/status') ? json(green, { headers: { 'x-total-count': 2 } }) : open,
  )
  await assert.rejects(api.autoMerge(7, { pollMs: 5, timeoutMs: 300 }), {
    code: 'CHECKS_TIMEOUT',
    message: /leitura completa/,
  })
  assert.ok(!sent().includes(MERGE))
})

test('an outage is a missed poll, but only after one poll has worked, and a refusal never is', async () => {
  const outage = [rejection('ECONNREFUSED'), () => status(500), () => status(522), never]
  const { api } = gated([open, pending, ...outage, open, green], { requestTimeoutMs: 200 })
  assert.equal((await api.waitForChecks(7, QUICK)).number, 7)
  await assert.rejects(gated(outage).api.waitForChecks(7, QUICK), { code: 'NETWORK' })
  await assert.rejects(gated([open, pending, () => status(401)]).api.waitForChecks(7, QUICK), { status: 401 })
})

test('after a failed merge the PR decides', async () => {
  // Forgejo answers 403 or 500 when it has merged and cannot delete the branch.
  for (const answer of [
    ...[403, 405, 409, 500, 502].map((code) => () => status(code, 'no')),
    new Error('fetch failed'),
  ]) {
    assert.equal((await gated([open, green, answer, merged]).api.autoMerge(7)).merged, true)
    const { api, sent } = gated([open, green, answer, open])
    assert.equal((await failure(api.autoMerge(7))).method, 'POST')
    assert.deepEqual(sent(), [PR, STATUS, MERGE, PR])
  }
})

test('a moved head or a recheck goes back to waiting, and the new commit is the one merged', async () => {
  const moved = { ...open, head: { sha: 'def' } }
  for (const refusal of [() => status(409, 'head out of date'), () => status(405, 'Please try again later')]) {
    const { api, requests } = gated([
      open,
      green,
      refusal,
      moved,
      moved,
      pending,
      moved,
      green,
      () => status(200),
      merged,
    ])
    assert.equal((await api.autoMerge(7, { ...QUICK, style: 'squash' })).merged, true)
    assert.deepEqual(
      requests.flatMap(({ body }) => body ?? []),
      ['abc', 'def'].map((sha) => ({ Do: 'squash', head_commit_id: sha })),
    )
  }
})

test('a merge that is put off for ever ends at the deadline', async () => {
  const { api } = gated((request) =>
    request.method === 'POST' ? status(405, 'Please try again later') : steady(open, green)(request),
  )
  await assert.rejects(api.autoMerge(7, { pollMs: 5, timeoutMs: 100 }), { code: 'CHECKS_TIMEOUT' })
})

test('an outage right after the merge does not lose the verdict', async () => {
  const { api } = gated([open, green, () => status(200), ...range(3, () => rejection('ECONNREFUSED')), merged])
  assert.equal((await api.autoMerge(7, QUICK)).merged, true)
})
