// claimIssue, and the flag comments that it locks with.
import assert from 'node:assert/strict'
import { fakeComments, late, lostAfter, lostBefore } from '../support/lossy.mjs'
import { seeded } from '../support/random.mjs'
import { client, failure, never, range, status } from '../support/stand-in.mjs'
import { elapsed, pause, virtualTest as test } from '../support/virtual-time.mjs'

const LABELS = [
  { id: 1, name: 'ready' },
  { id: 2, name: 'doing' },
]
const FLAG = '<!-- forgejo-api:lock:claim:0123456789abcdef -->'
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

test('a claim swaps the labels under a flag, and leaves nothing behind', async () => {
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

test('a flag whose lower id shows late does not take the lock from its holder', async () => {
  const fake = readyIssue([(apply) => Object.assign(apply(), { id: 1 })])
  const holder = Object.assign(fake.add(FLAG), { id: 5 })
  const call = claim(fake)
  await pause(10_000)
  assert.deepEqual([...fake.held], ['ready'])
  fake.held.delete('ready')
  fake.stored.splice(fake.stored.indexOf(holder), 1)
  assert.deepEqual([await call, fake.stored], [false, []])
})

test("a dead worker's flag blocks for under a minute, and is cleared", async () => {
  const fake = readyIssue()
  fake.add(FLAG)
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

test('a quoted flag, or the flag of another lock, blocks nothing and is left alone', async () => {
  const fake = readyIssue()
  for (const body of [`> ${FLAG}`, FLAG.replace('claim', 'merge%2Fmain'), FLAG.replace('claim', 'claims')])
    fake.add(body)
  assert.deepEqual([await claim(fake), fake.stored.length, elapsed() < 5000], [true, 3, true])
})

test('a claim that fails leaves the issue ready, with no flag', async () => {
  const [misspelt, refused] = [readyIssue(), readyIssue([], { 'POST /issues/1/labels': () => status(403) })]
  assert.equal((await failure(claim(misspelt, 'doign'))).code, 'UNKNOWN_LABEL')
  assert.equal((await failure(claim(refused))).status, 403)
  for (const { held, stored } of [misspelt, refused]) assert.deepEqual([[...held], stored], [['ready'], []])
})

test('a loser deletes a flag that lands just after it has stopped looking for it', async () => {
  let [reads, land] = [0]
  const stall = (apply) => {
    land = apply
    return never
  }
  function labels() {
    if (++reads === 1) return [LABELS[0]]
    land()
    return [LABELS[1]]
  }
  const fake = readyIssue([stall], { 'GET /issues/1/labels': labels })
  assert.deepEqual([await claim(fake), reads, fake.stored], [false, 2, []])
})

test('a claim that is won stays won when its flag cannot be deleted', async () => {
  assert.equal(await claim(readyIssue([], { 'DELETE /issues/comments/*': () => status(500) })), true)
})

test('a cancelled claim deletes its flag', async () => {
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
