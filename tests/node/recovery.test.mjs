// How a lost write is verified, shown on comments, issues and pull requests.
import assert from 'node:assert/strict'
import {
  answered,
  BOT,
  fakeComments,
  fated,
  late,
  listing,
  lostAfter,
  lostBefore,
  OTHER,
  ok,
} from '../support/lossy.mjs'
import {
  ago,
  client,
  failure,
  httpDate,
  inTurn,
  json,
  range,
  rejection,
  reply,
  reset,
  routes,
  sum,
  until,
} from '../support/mock.mjs'
import { elapsed, pause, virtualTest as test } from '../support/virtual-time.mjs'

const end = ({ api }) =>
  api.addComment(1, 'oi').then(
    ({ id }) => id,
    ({ outcome }) => outcome,
  )
const readingsGet = (answer) => ({ 'GET /issues/1/comments': answer })
const cut = reply(201, '{"i')

test('it is found once the reading works again', async () => {
  const fake = fakeComments([lostAfter], ({ stored }) => readingsGet(until(9100, reply(502), stored)))
  assert.deepEqual([await end(fake), fake.writes().length], [1, 1])
})

test('a window of verifications is one warning, which says how long it lasts', async (t) => {
  const fake = fakeComments([lostBefore], readingsGet(inTurn(reset, reply(502), [])))
  await end(fake)
  assert.deepEqual(
    [fake.retries.map(({ delayMs, verifyMs }) => [delayMs, verifyMs]), sum(fake.sleeps)],
    [[[300, 9000]], 9000],
  )
  const warn = t.mock.method(console, 'warn', () => {})
  await end(fakeComments([lostBefore], {}, { onRetry: undefined }))
  assert.match(
    warn.mock.calls[0].arguments[0],
    /\(tentativa 1\/4\): .* — retry em 300ms; antes, confere por até 9000ms/,
  )
})

test('an abort ends the verification at once', async () => {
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

test("a comment is new by the server's clock, and old only if ours agrees", async () => {
  // How far the server and the `Date` of its replies are behind us, the comment's age, and how the call ends.
  for (const [serverSkew, dateSkew, age, result] of [
    [7200, 7200, 0, 1],
    [7200, 7200, 10, 2],
    [-7200, -7200, 0, 1],
    [-7200, -7200, 10, 'unknown'],
    [0, -60, 0, 'unknown'],
  ]) {
    const fake = fakeComments([lostBefore], ({ stored }) =>
      readingsGet(() => json(stored, { headers: { date: httpDate(dateSkew) } })),
    )
    fake.add('oi', { secondsAgo: serverSkew + age })
    assert.deepEqual([await end(fake), fake.writes().length], [result, result === 2 ? 2 : 1])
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

test('the login is asked for only when a verification needs it, and once', async () => {
  const asked = ({ sent }) => sent().filter((line) => line === 'GET /user').length
  const [unneeded, needed] = [fakeComments([lostBefore]), fakeComments([lostAfter, lostAfter])]
  for (const fake of [unneeded, needed, needed]) await end(fake)
  assert.deepEqual([asked(unneeded), asked(needed)], [0, 1])
})

test('a transient failure of GET /user is not remembered as a refusal', async () => {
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
  assert.equal((await api.createIssue({ title: 'minha\n' })).number, 436)
  assert.ok(requests.length <= 4, `${requests.length}`)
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
  await assert.rejects(create({ user: OTHER }), { status: 409, outcome: 'not-applied' })
  await assert.rejects(create({ title: '[chore] t' }), { code: 'NETWORK', outcome: 'unknown' })
})

/** A tracker in which `edit` changes each new issue. */
function tracker(fates, edit = () => {}) {
  const issues = []
  const add = ({ title, body = '' }) => {
    issues.unshift({ id: issues.length + 1, number: issues.length + 1, title, body, user: BOT, created_at: ago() })
    edit(issues[0])
    return issues[0]
  }
  const table = {
    'GET /user': BOT,
    'GET /issues': listing(issues),
    'POST /issues': fated(fates, ({ body }) => add(body)),
  }
  return { issues, add, ...client(routes(table)) }
}

test('a lost issue that a bot has retitled is unknown, and is not resent', async () => {
  for (const body of ['Steps', undefined]) {
    const { api, issues } = tracker([lostAfter], (issue) => Object.assign(issue, { title: `[bug] ${issue.title}` }))
    assert.deepEqual(
      [(await failure(api.createIssue({ title: 'Crash', body }))).outcome, issues.length],
      ['unknown', 1],
    )
  }
})

test("an issue that shares nothing with a lost one, or that is another call's, does not hold up the resend", async () => {
  const { api, issues, add } = tracker([lostBefore, ok, lostAfter, answered(reply(502)), late(8000)])
  add({ title: 'Other', body: 'Else' })
  const ends = await Promise.allSettled(range(5, (n) => api.createIssue({ title: `#${n}`, body: 'Same' })))
  assert.deepEqual([ends.map(({ value }) => value?.title), issues.length], [['#1', '#2', '#3', undefined, '#5'], 6])
})
