// Which statuses make a commit green.
import assert from 'node:assert/strict'
import { BRANCH, checks, fakePull, green, open, PULL, protection, STATUS } from '../support/fake-pull.mjs'
import { ago, failure, httpDate, inTurn, json, reply, until } from '../support/mock.mjs'
import { elapsed, virtualTest as test } from '../support/virtual-time.mjs'

const UNNAMED = { requiredContexts: [] }
const posted = (secondsAgo) => ({ status: 'success', created_at: ago(secondsAgo) })
const verdict = ({ api }, options) =>
  api.waitForChecks(7, { timeoutMs: 120_000, ...options }).then(
    () => 'green',
    ({ code }) => code,
  )

for (const [states, options, expected] of [
  [{ ci: 'skipped' }, {}, 'CHECKS_TIMEOUT'],
  [{ ci: 'skipped' }, { acceptSkipped: true }, 'green'],
  [{ 'ci a': 'skipped', 'ci b': 'success' }, {}, 'green'],
  [{ ci: 'success', e2e: 'skipped' }, { requiredContexts: ['ci', 'e2e'] }, 'CHECKS_TIMEOUT'],
  [{ 'ci a': 'skipped', 'ci b': 'pending' }, { acceptSkipped: true }, 'CHECKS_TIMEOUT'],
  [{}, { acceptSkipped: true }, 'CHECKS_TIMEOUT'],
  [{ 'ci a': 'success', 'ci b': 'warning' }, {}, 'CHECKS_FAILED'],
  [{ ci: 'success', lint: 'warning' }, {}, 'green'],
  [{ 'ci a': 'success', 'ci b': 'unheard-of' }, {}, 'CHECKS_TIMEOUT'],
  [{ lint: 'success' }, { requiredContexts: ['*'] }, 'green'],
  [{}, { requiredContexts: ['*'] }, 'CHECKS_TIMEOUT'],
]) {
  test(`${JSON.stringify(states)} with ${JSON.stringify(options)} is ${expected}`, async () => {
    assert.equal(await verdict(fakePull({ [STATUS]: checks(states) }), options), expected)
    assert.equal(await verdict(fakePull({ [STATUS]: checks(states) }, options)), expected, "as the client's options")
  })
}

test('a required warning fails at once, and is named', async () => {
  const { api } = fakePull({ [STATUS]: checks({ ci: 'warning' }) })
  await assert.rejects(api.autoMerge(7), { code: 'CHECKS_FAILED', message: /^Checks falharam.*ci.*warning/ })
  assert.equal(elapsed(), 0)
})

test('when nobody names a check, the error lists those seen and gives the cure', async () => {
  for (const branch of [reply(403), {}, { enable_status_check: false, status_check_contexts: ['lint'] }]) {
    const { api, merges } = fakePull(
      { [BRANCH]: branch, [STATUS]: checks({ lint: 'success', e2e: 'pending' }) },
      UNNAMED,
    )
    const { code, message } = await failure(api.autoMerge(7))
    assert.deepEqual([code, merges(), elapsed()], ['CONFIG', [], 0])
    for (const word of ['lint', 'e2e', 'requiredContexts']) assert.ok(message.includes(word), message)
  }
})

test('protection that enables checks with no pattern requires them all', async () => {
  for (const rule of [protection(), { enable_status_check: true, status_check_contexts: null }]) {
    const given = (states) => verdict(fakePull({ [BRANCH]: rule, [STATUS]: checks(states) }, UNNAMED))
    assert.equal(await given({ a: 'success', b: 'success' }), 'green')
    assert.equal(await given({ a: 'success', b: 'pending' }), 'CHECKS_TIMEOUT')
    assert.equal(await given({}), 'CHECKS_TIMEOUT')
  }
})

test('protection that changes during the wait is followed', async () => {
  const statuses = inTurn(checks({ ci: 'pending' }), green)
  const fake = fakePull({ [BRANCH]: inTurn(protection('ci'), protection('ci', 'e2e')), [STATUS]: statuses }, UNNAMED)
  await assert.rejects(fake.api.autoMerge(7), { code: 'CHECKS_TIMEOUT', message: /e2e/ })
})

test("a retargeted PR gets its new base's required checks", async () => {
  const pulls = inTurn(open, { ...open, base: { ref: 'a/b' } })
  const fake = fakePull(
    { [PULL]: pulls, [BRANCH]: protection('other'), 'GET /branches/a/b': protection('ci') },
    UNNAMED,
  )
  assert.equal(await verdict(fake), 'green')
})

// The patterns, each status's age in seconds, other options, and the seconds until green.
for (const [requiredContexts, ages, options, seconds] of [
  [['ci*'], [0], {}, 30],
  [['c?'], [0], {}, 30],
  [['{ci,cd}'], [0], {}, 30],
  [['c[a-z]'], [0], {}, 30],
  [['ci*'], [20], {}, 10],
  [['ci*'], [60, 10], {}, 0],
  [['ci*'], [60, 0], {}, 3],
  [['ci*'], [0], { settleMs: 8000 }, 8],
  [['ci*'], [0], { settleMs: 0 }, 0],
  [['ci'], [0], {}, 0],
]) {
  test(`${requiredContexts} on statuses ${ages} s old settles in ${seconds} s ${JSON.stringify(options)}`, async () => {
    const rows = checks(Object.fromEntries(ages.map((age, index) => [`ci${index || ''}`, posted(age)])))
    const fake = fakePull({ [STATUS]: () => json(rows, { headers: { date: httpDate() } }) }, options)
    assert.equal(await verdict(fake, { requiredContexts, pollMs: 500 }), 'green')
    // The server's clock shows whole seconds.
    assert.ok(Math.abs(elapsed() - seconds * 1000) <= (seconds ? 1500 : 0), `${elapsed()}`)
  })
}

test('a check that is posted while a wildcard settles has its say', async () => {
  const lint = { 'CI / lint': posted(0) }
  const statuses = until(20_000, checks(lint), checks({ ...lint, 'CI / test': 'failure' }))
  assert.equal(await verdict(fakePull({ [STATUS]: statuses }), { requiredContexts: ['CI / *'] }), 'CHECKS_FAILED')
})

// How many seconds the server's stamps and the `Date` header are ahead of our clock, a status's age, and the wait.
for (const [name, stamps, header, age, seconds] of [
  ["a proxy's clock a minute ahead", 0, 60, 0, 30],
  ["a proxy's clock a minute ahead", 0, 60, 45, 0],
  ["a proxy's clock hours behind", 0, -7200, 45, 30],
  ['our clock hours ahead', -7200, -7200, 0, 30],
  ['our clock hours ahead', -7200, -7200, 45, 0],
  ['our clock hours behind', 7200, 7200, 0, 30],
  ['our clock hours behind', 7200, 7200, 45, 30],
]) {
  test(`with ${name}, a status ${age} s old settles in ${seconds} s`, async () => {
    const rows = checks({ ci: posted(age - stamps) })
    const fake = fakePull({ [STATUS]: () => json(rows, { headers: { date: httpDate(-header) } }) })
    assert.equal(await verdict(fake, { pollMs: 1000 }), 'green')
    assert.ok(elapsed() >= seconds * 1000 && elapsed() <= seconds * 1050, `${elapsed()}`)
  })
}

test('a status from the future is counted from our first sight of it', async () => {
  assert.equal(await verdict(fakePull({ [STATUS]: checks({ ci: posted(-7200) }) }), { pollMs: 1000 }), 'green')
  assert.ok(elapsed() >= 30_000 && elapsed() <= 32_000, `${elapsed()}`)
})

test('a new head settles anew', async () => {
  const rows = { abc: checks({ ci: posted(0) }), def: checks({ ci: posted(-20) }) }
  const pulls = until(20_000, open, { ...open, head: { sha: 'def' } })
  await verdict(fakePull({ [PULL]: pulls, [STATUS]: ({ segment }) => rows[segment] }), { pollMs: 1000 })
  assert.ok(elapsed() >= 49_000 && elapsed() <= 52_000, `${elapsed()}`)
})
