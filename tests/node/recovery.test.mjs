// How a lost write is looked for, shown on comments, issues and pull requests.
import assert from 'node:assert/strict'
import {
  answered,
  BOT,
  fakeComments,
  late,
  listing,
  lostAfter,
  lostBefore,
  OTHER,
  ok,
  stalledAfter,
} from '../support/lossy.mjs'
import {
  ago,
  client,
  failure,
  httpDate,
  inTurn,
  json,
  never,
  range,
  rejection,
  reply,
  reset,
  routes,
  sum,
  until,
} from '../support/stand-in.mjs'
import { elapsed, pause, virtualTest as test } from '../support/virtual-time.mjs'

const LOOK = 'GET /issues/1/comments'
const WINDOW = [300, 600, 1200, 2400, 4500]
const end = ({ api }) =>
  api.addComment(1, 'oi').then(
    ({ id }) => id,
    ({ outcome }) => outcome,
  )
const looksGet = (answer) => ({ [LOOK]: answer })
const RECOVER = { recoverWrites: true }
const cut = reply(201, '{"i')

// What happens and the sends' fates; then the id or outcome, the sends, the comments stored, and the waits.
for (const [name, fates, result, sends, stored, { sleeps, overrides, ...options } = {}] of [
  ['found at the first look', [lostAfter], 1, 1, 1, { sleeps: [300] }],
  ['applied 3 s late', [late(3000)], 1, 1, 1, { sleeps: WINDOW.slice(0, 4) }],
  ['applied at the end of the window', [late(8900)], 1, 1, 1, { sleeps: WINDOW }],
  ['not there, so resent', [lostBefore], 1, 2, 1, { sleeps: WINDOW }],
  ['a window that follows backoffMs', [lostBefore], 1, 2, 1, { backoffMs: 10, sleeps: [10, 20, 40, 80, 150] }],
  ['looked for after the last attempt', [lostBefore, late(8900)], 1, 2, 1, { retries: 1 }],
  ['never there', range(4, () => lostBefore), 'not-applied', 4, 0],
  ['never looked for with retries: 0', [lostAfter], 'unknown', 1, 1, { retries: 0, sleeps: [] }],
  ['not resent while the look is lost', [lostBefore], 'unknown', 1, 0, { overrides: looksGet(reset) }],
  ['not resent while the look gets 500', [lostBefore], 'unknown', 1, 0, { overrides: looksGet(reply(500)) }],
  [
    'not resent while the look gets a page',
    [lostBefore],
    'unknown',
    1,
    0,
    { overrides: looksGet(reply(200, '<html>')) },
  ],
  ['not resent while the look is rate-limited', [lostBefore], 'unknown', 1, 0, { overrides: looksGet(reply(429)) }],
  ['not resent on an early "absent" alone', [lostBefore], 'unknown', 1, 0, { overrides: looksGet(inTurn([], reset)) }],
  ['resent when the look is refused', [lostBefore], 1, 2, 1, { overrides: looksGet(reply(403)), sleeps: [300] }],
  ['resent when the look has another shape', [lostBefore], 1, 2, 1, { overrides: looksGet({}), sleeps: [300] }],
  ['timed out, and found', [stalledAfter], 1, 1, 1],
  ['timed out, and never resent', [() => never], 'unknown', 1, 0],
  ['a 502 fails at once by default', [answered(reply(502))], 'unknown', 1, 1, { sleeps: [] }],
  ['a cut body fails at once by default', [answered(cut)], 'applied', 1, 1, { sleeps: [] }],
  ...[500, 502, 503, 520, 522].flatMap((code) => [
    [`recoverWrites finds it after a ${code}`, [late(3000, reply(code))], 1, 1, 1, RECOVER],
    [`recoverWrites resends it after a ${code}`, [() => reply(code)], 1, 2, 1, RECOVER],
  ]),
  ...[504, 524].flatMap((code) => [
    [`recoverWrites finds it after a ${code}`, [late(3000, reply(code))], 1, 1, 1, RECOVER],
    [`recoverWrites never resends it after a ${code}`, [() => reply(code)], 'unknown', 1, 0, RECOVER],
  ]),
  ['recoverWrites finds it after a cut body', [answered(cut)], 1, 1, 1, RECOVER],
  ['recoverWrites never resends it after a cut body', [() => cut], 'applied', 1, 0, RECOVER],
  ['recoverWrites leaves a refusal alone', [() => reply(422)], 'not-applied', 1, 0, { ...RECOVER, sleeps: [] }],
  ['recoverWrites yields to retries: 0', [answered(reply(502))], 'unknown', 1, 1, { ...RECOVER, retries: 0 }],
  ...[521, 523, 525, 526, 530].flatMap((code) => [
    [`Cloudflare's ${code} proves that nothing arrived`, [() => reply(code)], 'not-applied', 1, 0],
    [`so does a lasting ${code} with recoverWrites`, range(4, () => () => reply(code)), 'not-applied', 4, 0, RECOVER],
  ]),
  ...[520, 522, 524].map((code) => [`Cloudflare's ${code} proves nothing`, [() => reply(code)], 'unknown', 1, 0]),
]) {
  test(`a lost comment: ${name}`, async () => {
    const fake = fakeComments(fates, overrides, options)
    assert.deepEqual([await end(fake), fake.writes().length, fake.stored.length], [result, sends, stored])
    if (sleeps) assert.deepEqual(fake.sleeps, sleeps)
  })
}

test('it is found once the look works again', async () => {
  const fake = fakeComments([lostAfter], ({ stored }) => looksGet(until(9100, reply(502), stored)))
  assert.deepEqual([await end(fake), fake.writes().length], [1, 1])
})

test('a window of looks is one warning', async () => {
  const fake = fakeComments([lostBefore], looksGet(inTurn(reset, reply(502), [])))
  await end(fake)
  assert.deepEqual([fake.retries.map(({ delayMs }) => delayMs), sum(fake.sleeps)], [[300], 9000])
})

test('an abort ends the looking at once', async () => {
  const controller = new AbortController()
  const { api, writes } = fakeComments([lostBefore], {}, { signal: controller.signal })
  setTimeout(() => controller.abort('why'), 3000)
  assert.deepEqual([await failure(api.addComment(1, 'oi')), elapsed(), writes().length], ['why', 3000, 1])
})

test('another text, or an older identical one, is not ours', async () => {
  const fake = fakeComments([lostBefore])
  fake.add('outro')
  fake.add('oi', { secondsAgo: 5 })
  assert.equal(await end(fake), 3)
})

test("'since the first send' is by the server's clock", async () => {
  for (const skew of [-7200, 7200]) {
    for (const [age, sends] of [
      [0, 1],
      [10, 2],
    ]) {
      const fake = fakeComments([lostBefore], ({ stored }) =>
        looksGet(() => json(stored, { headers: { date: httpDate(skew) } })),
      )
      fake.add('oi', { secondsAgo: skew + age })
      assert.deepEqual([await end(fake), fake.writes().length], [sends, sends])
    }
  }
})

test('identical comments, in turn or at once, each get their own, whatever is lost', async () => {
  const slowReply = (apply) => {
    const comment = apply()
    return pause(5).then(() => comment)
  }
  const FATES = [ok, slowReply, lostBefore, lostAfter, late(3000)]
  for (const together of [false, true]) {
    for (const index of range(FATES.length ** 3)) {
      const fates = [1, 5, 25].map((step) => FATES[Math.floor(index / step) % 5])
      const [fake, calls] = [fakeComments(fates), []]
      for (const _ of fates) calls.push(together ? end(fake) : await end(fake))
      assert.deepEqual([(await Promise.all(calls)).sort(), fake.stored.length], [[1, 2, 3], 3], `${together} ${index}`)
    }
  }
})

test('a comment whose reply was cut is not taken for the next identical one', async () => {
  const fake = fakeComments([answered(cut), lostBefore])
  assert.deepEqual([await end(fake), await end(fake)], ['applied', 'unknown'])
})

const scoped = { 'GET /user': reply(403) }
for (const [source, overrides, earlier] of [
  ['GET /user', {}],
  ['an earlier write', scoped, (api) => api.addComment(1, 'antes')],
  [
    'the issues that we created',
    { ...scoped, 'GET /repos/issues/search': [{ id: 5, number: 5, user: BOT, repository: { id: 1 } }] },
  ],
]) {
  test(`our login, learnt from ${source}, tells our comment from another account's`, async () => {
    for (const fate of [lostBefore, lostAfter]) {
      const fake = fakeComments(earlier ? [ok, fate] : [fate], overrides)
      await earlier?.(fake.api)
      fake.add('/retest', { user: OTHER })
      assert.deepEqual((await fake.api.addComment(1, '/retest')).user, BOT)
      assert.equal(fake.stored.filter(({ body }) => body === '/retest').length, 2)
    }
  })
}

test('a permission that only its owner may read proves that a comment is ours, and its refusal proves nothing', async () => {
  const probed = (admin) => ({
    ...scoped,
    'GET /': { permissions: { admin } },
    'GET /repos/issues/search': [],
    'GET /collaborators/*/permission': ({ segment }) =>
      admin || segment === 'bot' ? { permission: 'write' } : reply(403),
  })
  assert.equal(await end(fakeComments([lostAfter], probed(false))), 1)
  for (const [admin, result] of [
    [false, 'unknown'],
    [true, 2],
  ]) {
    const fake = fakeComments([lostBefore], probed(admin))
    fake.add('oi', { user: OTHER })
    assert.equal(await end(fake), result)
  }
})

test('when nothing tells our login, a match is neither claimed nor resent', async () => {
  const fake = fakeComments([lostBefore], scoped)
  fake.add('oi', { user: OTHER })
  assert.deepEqual([await end(fake), fake.writes().length], ['unknown', 1])
})

test('the login is asked for only when a look needs it, and once', async () => {
  const asked = ({ sent }) => sent().filter((line) => line === 'GET /user').length
  const [unneeded, needed] = [fakeComments([lostBefore]), fakeComments([lostAfter, lostAfter])]
  for (const fake of [unneeded, needed, needed]) await end(fake)
  assert.deepEqual([asked(unneeded), asked(needed)], [0, 1])
})

test('an outage of GET /user is not remembered as a refusal', async () => {
  assert.equal(await end(fakeComments([lostAfter], { 'GET /user': inTurn(rejection('ECONNREFUSED'), BOT) })), 1)
})

test('a lost issue is found behind a page of newer ones, and older pages are left unread', async () => {
  const all = range(500, (n) => ({
    id: 501 - n,
    number: 501 - n,
    title: n === 65 ? 'minha' : 'outra',
    created_at: ago(n > 70 ? 60 : 0),
  }))
  const { api, requests } = client(routes({ 'POST /issues': reset, 'GET /issues': listing(all) }))
  assert.deepEqual([(await api.createIssue({ title: 'minha\n' })).number, requests.length], [436, 3])
})

test("a pull request from a fork is found, and a colleague's is not taken", async () => {
  const create = (fields) => {
    const pull = {
      id: 4,
      number: 4,
      title: 't',
      head: { ref: 'x' },
      base: { ref: 'main' },
      created_at: ago(),
      user: BOT,
    }
    const table = { 'POST /pulls': inTurn(reset, reply(409)), 'GET /pulls': [{ ...pull, ...fields }], 'GET /user': BOT }
    return client(routes(table)).api.createPullRequest({ head: 'fork:x', base: 'main', title: 't' })
  }
  assert.equal((await create({})).number, 4)
  for (const fields of [{ title: 'u' }, { user: OTHER }]) {
    await assert.rejects(create(fields), { status: 409, outcome: 'not-applied' })
  }
})
