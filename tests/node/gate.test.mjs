// When a wait goes on, and when it ends.
import assert from 'node:assert/strict'
import { BRANCH, checks, fakePull, green, merged, open, PULL, pending, STATUS } from '../support/fake-pull.mjs'
import { httpDate, inTurn, json, never, rejection, reply, status } from '../support/mock.mjs'
import { elapsed, virtualTest as test } from '../support/virtual-time.mjs'

const wait = (overrides, options) => fakePull(overrides, { retries: 0 }).api.waitForChecks(7, options)

test('a closed, merged or draft PR resolves at once, with no merge', async () => {
  for (const pull of [merged, { ...open, state: 'closed' }, { ...open, is_draft: true }]) {
    const { api, sent } = fakePull({ [PULL]: pull })
    const result = await api.autoMerge(7)
    assert.deepEqual([result.attempted, result.merged, sent()], [false, pull === merged, [PULL]])
  }
})

test('pending checks, an unknown mergeable and an early false all wait, with one log line each', async () => {
  const lines = []
  const { api, requests, sleeps } = fakePull({
    [PULL]: inTurn({ ...open, mergeable: false }, { ...open, mergeable: null }, open),
    [STATUS]: inTurn(checks({ 'ci\n2': 'pending' }), green, checks({ ci: 'success', other: 'pending' })),
  })
  assert.equal((await api.waitForChecks(7, { log: (line) => lines.push(line) })).mergeable, true)
  assert.deepEqual([requests.length, sleeps], [6, []])
  assert.deepEqual(lines, [
    '[forgejo-api] PR #7: aguardando ci 2 (pending)',
    '[forgejo-api] PR #7: aguardando o servidor calcular mergeable',
  ])
})

test('any failure ends the wait, required or not, unless it is ignored', async () => {
  const red = { [STATUS]: checks({ ci: 'success', lint: 'failure', e2e: 'error' }) }
  await assert.rejects(wait(red), { code: 'CHECKS_FAILED', message: 'Checks falharam no PR #7: lint, e2e' })
  assert.equal((await wait(red, { ignoreContexts: ['in', '2'] })).number, 7)
  await assert.rejects(wait(red, { ignoreContexts: [''] }), { code: 'CHECKS_FAILED' })
})

test('an entry of ignoreContexts with a star is a pattern too', async () => {
  const red = { [STATUS]: checks({ ci: 'success', 'Docs / links (push)': 'failure', 'a*b': 'failure' }) }
  for (const entry of ['Docs / *', '*links*', '{Docs,Site} / * (push)']) {
    assert.equal((await wait(red, { ignoreContexts: [entry, '*b'] })).number, 7)
  }
  assert.equal((await wait(red, { ignoreContexts: ['links', 'a*'] })).number, 7)
  for (const entry of ['links*', 'docs / *', 'Docs / link? (push)']) {
    await assert.rejects(wait(red, { ignoreContexts: [entry, '*b'] }), { message: /: Docs \/ links \(push\)$/ })
  }
})

test('a pattern that matches nothing is logged with the contexts seen', async () => {
  const lines = []
  const statuses = inTurn(checks({}), checks({ 'CI / test (pull_request)': 'success', lint: 'pending' }))
  const options = { requiredContexts: ['CI / test'], timeoutMs: 20_000, log: (line) => lines.push(line) }
  await assert.rejects(wait({ [STATUS]: statuses }, options), { code: 'CHECKS_TIMEOUT' })
  assert.deepEqual(lines, [
    '[forgejo-api] PR #7: aguardando CI / test (sem status)',
    '[forgejo-api] PR #7: aguardando CI / test (sem status); contextos vistos: CI / test (pull_request), lint',
  ])
})

test('a head that is already in the base ends the wait at once, and says so', async () => {
  for (const method of ['waitForChecks', 'autoMerge']) {
    const { api, sent } = fakePull({ [PULL]: { ...open, merge_base: 'abc' } })
    await assert.rejects(api[method](7), { code: 'NOT_MERGEABLE', message: /não mergeável: .*já estão na base/ })
    assert.deepEqual([sent(), elapsed()], [[PULL], 0])
  }
})

test('the deadline names what was awaited, and cuts a stalled poll or a long pause', async () => {
  for (const timeoutMs of [0, 50]) {
    await assert.rejects(wait({ [STATUS]: pending }, { timeoutMs, requiredContexts: ['ci*', 'e2e'] }), {
      code: 'CHECKS_TIMEOUT',
      message: 'Timeout esperando checks do PR #7: aguardava ci (pending), e2e (sem status); contextos vistos: ci',
    })
  }
  await assert.rejects(wait({ [PULL]: never }, { timeoutMs: 20 }), { code: 'CHECKS_TIMEOUT' })
  assert.ok(elapsed() < 100)
})

test('a lasting false after green is not mergeable', async () => {
  await assert.rejects(wait({ [PULL]: { ...open, mergeable: false } }, { pollMs: 100 }), {
    code: 'NOT_MERGEABLE',
    message: /não mergeável/,
  })
  assert.ok(elapsed() >= 3000)
})

test('a poll that shows anything else starts the count of false answers again', async () => {
  const stuck = { ...open, mergeable: false }
  for (const interruption of [reply(502), { ...open, mergeable: null }]) {
    const pulls = inTurn(stuck, stuck, interruption, stuck, stuck, open)
    assert.equal((await wait({ [PULL]: pulls })).mergeable, true)
  }
})

test('a status list that cannot be read whole is never green', async () => {
  const { api, merges } = fakePull({ [STATUS]: () => json(green, { headers: { 'x-total-count': 2 } }) })
  await assert.rejects(api.autoMerge(7, { timeoutMs: 60_000 }), { code: 'CHECKS_TIMEOUT', message: /leitura completa/ })
  assert.deepEqual(merges(), [])
})

for (const [name, answer, code] of [
  ['a refused connection', rejection('ECONNREFUSED'), 'NETWORK'],
  ['a stall', never, 'TIMEOUT'],
  ...[429, 500, 522].map((code) => [`a ${code}`, reply(code), 'HTTP']),
  ["a proxy's 404", reply(404, '404 page not found'), 'HTTP'],
  ["a proxy's page", reply(200, '<html>Back soon</html>'), 'BAD_RESPONSE'],
]) {
  test(`${name} is a missed poll, but only after one poll has worked`, async () => {
    assert.equal((await wait({ [STATUS]: inTurn(pending, answer, answer, green) })).number, 7)
    assert.equal((await wait({ [PULL]: inTurn(open, answer, open), [STATUS]: inTurn(pending, green) })).number, 7)
    await assert.rejects(wait({ [PULL]: answer }), { code })
  })
}

test('a permanent error is never a missed poll', async () => {
  for (const code of [401, 403, 404]) {
    await assert.rejects(wait({ [STATUS]: inTurn(pending, reply(code, '{"message":"no"}')) }), { status: code })
  }
})

test('a transient error while protection is read is a missed poll, not an unprotected branch', async () => {
  const rule = { enable_status_check: true, status_check_contexts: ['ci'] }
  const { api } = fakePull(
    { [BRANCH]: inTurn(rule, reply(429), reply(500), rule), [STATUS]: inTurn(pending, green) },
    { requiredContexts: [] },
  )
  assert.deepEqual([(await api.waitForChecks(7)).number, elapsed() >= 45_000], [7, true])
})

test("a missed poll's whole Retry-After is honoured, as seconds or as a date", async () => {
  for (const answer of [
    reply(429, '', { 'retry-after': '600' }),
    () => status(503, '', { 'retry-after': httpDate(-600), date: httpDate() }),
  ]) {
    const { api, requests } = fakePull({ [STATUS]: inTurn(pending, answer, green) }, { retries: 0 })
    await api.waitForChecks(7)
    const gap = requests[4].at - requests[3].at
    assert.ok(gap >= 600_000 && gap <= 615_000, `${gap}`)
  }
})

test('a Retry-After beyond the deadline ends at the deadline', async () => {
  const limited = inTurn(pending, reply(429, '', { 'retry-after': '86400' }))
  await assert.rejects(wait({ [STATUS]: limited }, { timeoutMs: 100_000 }), { code: 'CHECKS_TIMEOUT' })
  assert.ok(elapsed() <= 100_001)
})
