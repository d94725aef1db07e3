// claimIssue, and the comments that it locks with.
import assert from 'node:assert/strict'
import { fakeComments, late, lostAfter, lostBefore } from '../support/lossy.mjs'
import { client, failure, httpDate, inTurn, never, range, reset, respond, status } from '../support/mock.mjs'
import { seeded } from '../support/random.mjs'
import { elapsed, pause, virtualTest as test } from '../support/virtual-time.mjs'

const LABELS = [
  { id: 1, name: 'ready' },
  { id: 2, name: 'doing' },
]
const LOCK = '<!-- forgejo-api:lock:claim:0123456789abcdef -->'
const claim = ({ api }, to = 'doing') => api.claimIssue(1, { from: 'ready', to })

function readyIssue(fates, overrides, options) {
  const held = new Set(['ready'])
  const labels = () => LABELS.filter(({ name }) => held.has(name))
  const add = ({ body }) => {
    for (const { id, name } of LABELS) if (body.labels.includes(name) || body.labels.includes(id)) held.add(name)
    return labels()
  }
  const table = {
    'GET /issues/1': () => ({ number: 1, state: 'open', labels: labels() }),
    'GET /issues/1/labels': labels,
    'POST /issues/1/labels': add,
    'DELETE /issues/1/labels/*': ({ segment }) => {
      held.delete(LABELS[segment - 1].name)
      return status(204)
    },
    'GET /user': () => status(403),
    ...overrides,
  }
  return Object.assign(fakeComments(fates, table, options), { held })
}

test('a claim swaps the labels under a lock comment, and leaves nothing behind', async () => {
  const fake = readyIssue()
  assert.deepEqual([await claim(fake), [...fake.held], fake.stored], [true, ['doing'], []])
  assert.match(fake.writes()[0].body.body, /^<!-- forgejo-api:lock:claim:[\w-]{16,} -->/)
  const writesBefore = fake.writes().length
  assert.deepEqual([await claim(fake), fake.writes().length], [false, writesBefore])
})

test('of eight workers on one account, with slow, lost and late requests, exactly one wins', async () => {
  for (const round of range(100)) {
    const random = seeded(`claims/${round}`)
    const lag = () => pause(random.below(200))
    const fates = range(round % 5, () => random.pick([lostAfter, lostBefore, late(random.below(5000))]))
    const fake = readyIssue(fates, {}, { lag })
    const wins = await Promise.all(range(8, fake.join).map((worker) => claim(worker)))
    assert.deepEqual([wins.filter(Boolean).length, [...fake.held], fake.stored], [1, ['doing'], []], `round ${round}`)
  }
})

test('a lock comment whose lower id shows late does not take the lock from its holder', async () => {
  const fake = readyIssue([(apply) => Object.assign(apply(), { id: 1 })])
  const holder = Object.assign(fake.add(LOCK), { id: 5 })
  const call = claim(fake)
  await pause(10_000)
  assert.deepEqual([...fake.held], ['ready'])
  fake.held.delete('ready')
  fake.stored.splice(fake.stored.indexOf(holder), 1)
  assert.deepEqual([await call, fake.stored], [false, []])
})

test("a dead worker's lock comment blocks for under a minute, and is cleared", async () => {
  const fake = readyIssue()
  fake.add(LOCK)
  assert.deepEqual([await claim(fake), fake.stored], [true, []])
  assert.ok(elapsed() >= 44_000 && elapsed() <= 60_000, `${elapsed()}`)
})

test('a worker that stalls past its lease does not win beside the one that took over', async () => {
  const fake = readyIssue()
  const stalling = ({ line }) => pause(line === 'POST /issues/1/labels' ? 50_000 : 0).then(() => fake.server)
  const stalled = failure(claim(client(stalling)))
  await pause(1000)
  assert.deepEqual([await claim(fake), (await stalled).outcome, [...fake.held]], [true, 'unknown', ['doing']])
})

test('a quoted lock comment, or the lock comment of another lock, blocks nothing and is left alone', async () => {
  const fake = readyIssue()
  for (const body of [`> ${LOCK}`, LOCK.replace('claim', 'merge%2Fmain'), LOCK.replace('claim', 'claims')])
    fake.add(body)
  assert.deepEqual([await claim(fake), fake.stored.length, elapsed() < 5000], [true, 3, true])
})

test('a claim that fails leaves the issue ready, with no lock comment', async () => {
  const [misspelt, refused] = [readyIssue(), readyIssue([], { 'POST /issues/1/labels': () => status(403) })]
  assert.equal((await failure(claim(misspelt, 'doign'))).code, 'UNKNOWN_LABEL')
  assert.equal((await failure(claim(refused))).status, 403)
  for (const { held, stored } of [misspelt, refused]) assert.deepEqual([[...held], stored], [['ready'], []])
})

test('a misspelt from is refused, while an issue that merely lacks the label is not claimed', async () => {
  const fake = readyIssue([], { 'GET /labels': LABELS })
  await assert.rejects(fake.api.claimIssue(1, { from: 'redy', to: 'doing' }), {
    code: 'UNKNOWN_LABEL',
    message: /redy/,
  })
  fake.held.clear()
  assert.deepEqual([await claim(fake), fake.writes()], [false, []])
})

test('a claim that meets 504s rejects with that error, after one comment', async () => {
  const fake = readyIssue([() => status(504)])
  const { status: code, outcome } = await failure(claim(fake))
  assert.deepEqual([code, outcome, fake.writes().length, [...fake.held]], [504, 'not-applied', 1, ['ready']])
})

test('with no retries, a lock comment whose reply is lost is deleted', async () => {
  const fake = readyIssue([lostAfter], {}, { retries: 0 })
  assert.deepEqual([(await failure(claim(fake))).code, fake.stored], ['NETWORK', []])
})

test("a proxy's 404 for the label's removal is no win", async () => {
  const fake = readyIssue([], { 'DELETE /issues/1/labels/*': inTurn(reset, () => status(404, '404 page not found')) })
  const { status: code, outcome } = await failure(claim(fake))
  assert.deepEqual([code, outcome, fake.stored], [404, 'unknown', []])
})

test('behind a proxy whose clock is a minute ahead, one of four workers wins', async () => {
  const fake = readyIssue()
  async function proxied(request) {
    const reply = await respond(fake.server, request)
    reply.headers.set('date', httpDate(-60))
    return pause(50).then(() => reply)
  }
  const wins = await Promise.all(range(4, () => claim(client(proxied))))
  assert.deepEqual([wins.filter(Boolean).length, fake.stored], [1, []])
})

test('a claim that is won stays won when its lock comment cannot be deleted', async () => {
  assert.equal(await claim(readyIssue([], { 'DELETE /issues/comments/*': () => status(500) })), true)
})

test('a cancelled claim deletes its lock comment', async () => {
  const controller = new AbortController()
  const fake = readyIssue([], { 'POST /issues/1/labels': never }, { signal: controller.signal })
  const call = failure(claim(fake))
  await pause(5000)
  assert.equal(fake.stored.length, 1)
  controller.abort('why')
  assert.equal(await call, 'why')
  await pause(1000)
  assert.deepEqual(fake.stored, [])
})
