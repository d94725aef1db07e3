import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { client, failure, json, never, page, range, rejection, status } from '../support/stand-in.mjs'

const reset = rejection('ECONNRESET')
const comment = (id, secondsAgo = 0, body = 'oi') => ({
  id,
  body,
  created_at: new Date(Date.now() - secondsAgo * 1000).toISOString(),
})

async function addComment(script, options) {
  const { api, requests, ...seen } = client(script, options)
  const result = await api.addComment(1, 'oi').then(
    ({ id }) => id,
    ({ outcome }) => outcome,
  )
  return { result, methods: requests.map(({ method }) => method).join(' '), ...seen }
}

// What happens, the script, then the id or outcome, the requests and the waits.
for (const [name, script, result, methods, sleeps, options] of [
  ['found at the first look', [reset, () => [comment(1, 0, 'outro'), comment(2)]], 2, 'POST GET', [300]],
  ['found only once the server has had its time', [reset, [], () => [comment(2)]], 2, 'POST GET GET', [300, 600]],
  ['not there, so resent', [reset, [], [], { id: 3 }], 3, 'POST GET GET POST', [300, 600]],
  [
    'an older identical one is not ours',
    [reset, () => [comment(2, 5)], () => [comment(2, 5)], { id: 3 }],
    3,
    'POST GET GET POST',
    [300, 600],
  ],
  [
    'looked for after the last attempt',
    [reset, [], [], reset, () => [comment(2)]],
    2,
    'POST GET GET POST GET',
    [300, 600, 900],
    { retries: 1 },
  ],
  ['never there', [reset, [], [], reset, []], 'not-applied', 'POST GET GET POST GET', [300, 600, 900], { retries: 1 }],
  ['never looked for with retries: 0', [reset], 'unknown', 'POST', [], { retries: 0 }],
  [
    'not resent while the look fails',
    [reset, reset, () => status(500), () => status(200, '<html>')],
    'unknown',
    'POST GET GET GET',
    [300, 600, 1200],
  ],
  [
    'not resent while the look is rate-limited',
    [reset, () => status(429)],
    'unknown',
    'POST GET GET GET',
    [300, 600, 1200],
  ],
  ['found once the look works again', [reset, () => status(502), () => [comment(2)]], 2, 'POST GET GET', [300, 600]],
  ['resent when the look is refused', [reset, () => status(403), { id: 3 }], 3, 'POST GET POST', [300]],
  ['resent when the look has another shape', [reset, {}, { id: 3 }], 3, 'POST GET POST', [300]],
  ['timed out, and found', [never, () => [comment(2)]], 2, 'POST GET', [900], { requestTimeoutMs: 50 }],
  ['timed out, and never resent', [never, []], 'unknown', 'POST GET', [900], { requestTimeoutMs: 50 }],
]) {
  test(`a lost comment: ${name}`, async () => {
    const run = await addComment(script, options)
    assert.deepEqual([run.result, run.methods, run.sleeps], [result, methods, sleeps])
  })
}

test('the extra wait is not warned of', async () => {
  assert.deepEqual(
    (await addComment([reset, [], [], { id: 3 }])).retries.map(({ delayMs }) => delayMs),
    [300],
  )
})

test("'since the first send' is by the server's clock", async () => {
  for (const skew of [-7200, 7200]) {
    const look = (age) => () =>
      json([comment(2, skew + age)], { headers: { date: new Date(Date.now() - skew * 1000).toUTCString() } })
    assert.equal((await addComment([reset, look(0)])).result, 2)
    assert.equal((await addComment([reset, look(10), look(10), { id: 3 }])).result, 3)
  }
})

test('identical comments, in turn or at once, each get their own, whatever is lost', async () => {
  const FATES = ['ok', 'slow reply', 'lost before', 'lost after']
  for (const together of [false, true]) {
    for (const index of range(FATES.length ** 3)) {
      const fates = [1, 4, 16].map((step) => FATES[Math.floor(index / step) % 4])
      const [stored, pending, calls] = [[], [...fates], []]
      const { api } = client(async ({ method }) => {
        if (method === 'GET') return stored
        const fate = pending.shift()
        if (fate === 'lost before') return reset
        const mine = comment(stored.length + 1)
        stored.push(mine)
        if (fate === 'slow reply') await sleep(5)
        return fate === 'lost after' ? reset : mine
      })
      for (const _ of fates) calls.push(together ? api.addComment(1, 'oi') : await api.addComment(1, 'oi'))
      const ids = (await Promise.all(calls)).map(({ id }) => id).sort()
      assert.deepEqual([ids, stored.length], [[1, 2, 3], 3], fates.join())
    }
  }
})

test('a comment whose reply was cut is not taken for the next identical one', async () => {
  const { api } = client([() => status(201, '{"i'), reset, () => [comment(1)]])
  assert.equal((await failure(api.addComment(1, 'oi'))).outcome, 'applied')
  assert.equal((await failure(api.addComment(1, 'oi'))).outcome, 'unknown')
})

test('a lost issue is found behind a page of newer ones, and older pages are left unread', async () => {
  const all = range(500, (n) => ({
    ...comment(n, n > 70 ? 60 : 0, ''),
    number: 501 - n,
    title: n === 65 ? 'minha' : 'outra',
  }))
  const { api, requests } = client([reset, (request) => page(all, request)])
  assert.deepEqual([(await api.createIssue({ title: 'minha\n' })).number, requests.length], [436, 3])
})

test("a pull request from a fork is found, and a colleague's is not taken", async () => {
  const pull = (title) => () => [{ ...comment(1), number: 4, title, head: { ref: 'x' }, base: { ref: 'main' } }]
  const create = (script) => client(script).api.createPullRequest({ head: 'fork:x', base: 'main', title: 't' })
  assert.equal((await create([reset, pull('t')])).number, 4)
  await assert.rejects(create([reset, pull('u'), pull('u'), () => status(409), pull('u')]), {
    status: 409,
    outcome: 'not-applied',
  })
})

test('a resend that is refused because the first copy landed late is a success', async () => {
  const [before, after] = [
    { content: btoa('old'), sha: 'a' },
    { content: btoa('new'), sha: 'b', last_commit_sha: 'c' },
  ]
  const update = (script) => client(script).api.updateFile('f', { content: 'new', sha: 'a' })
  // 409 is Forgejo 12's answer to a stale sha.
  for (const code of [409, 422]) {
    assert.deepEqual(await update([reset, before, before, () => status(code), after]), {
      content: after,
      commit: { sha: 'c' },
    })
  }
  const overwritten = { content: btoa('other'), sha: 'z' }
  await assert.rejects(update([reset, overwritten, overwritten, () => status(409), overwritten]), {
    outcome: 'unknown',
  })
})
