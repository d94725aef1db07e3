// Reading pages side by side, from servers that take it well or badly. Scripted lists are in tests/wasm/paging.rs.
import assert from 'node:assert/strict'
import { BASE, client, collect, failure, json, never, page, R, range, reset, status } from '../support/mock.mjs'
import { elapsed, pause, virtualTest as test } from '../support/virtual-time.mjs'

const rows = (count) => range(count, (n) => ({ id: count + 1 - n, number: count + 1 - n }))
const numbers = (items) => items.map(({ number }) => number)
const ISSUES = rows(1500)
const after = (ms, request) => pause(ms).then(() => page(ISSUES, request))

test('later pages come 32 at a time, in order whatever their arrival, and never from a Link', async () => {
  let [active, most] = [0, 0]
  const headers = { 'x-total-count': 2000, link: '<http://127.0.0.1/x>; rel="next"' }
  const { api, requests } = client(async (request) => {
    most = Math.max(most, ++active)
    await pause((request.query.page % 4) * 10)
    active--
    return page(rows(2000), request, { headers })
  })
  assert.deepEqual(numbers(await api.listIssues()), numbers(rows(2000)))
  assert.deepEqual([most, requests.length, requests.every(({ url }) => url.startsWith(BASE))], [32, 51, true])
})

test('1,000 issues take two round trips', async () => {
  const { api } = client((request) => pause(50).then(() => page(rows(1000), request)))
  assert.deepEqual([(await api.listIssues()).length, elapsed()], [1000, 100])
})

test('one failed page fails the call and cancels those after it', async () => {
  const answer = (request) => (request.query.page < 5 ? page(rows(300), request) : status(500))
  const { api, requests } = client((request) => (request.query.page > 5 ? never : answer))
  assert.equal((await failure(api.listIssues())).status, 500)
  assert.deepEqual(
    requests.filter(({ query }) => query.page >= 5).map(({ query, init }) => query.page === '5' || init.signal.aborted),
    [true, true, true, true],
  )
})

test('a list with no end is refused', async () => {
  const { api } = client(({ query }) =>
    json([{ number: Number(query.page) }], { headers: { link: '<x>; rel="next"' } }),
  )
  await assert.rejects(api.listIssues(), { code: 'TOO_LARGE' })
})

function fiveConnections(refusal) {
  let active = 0
  return async (request) => {
    if (active === 5) return status(refusal)
    active++
    const reply = await after(50, request)
    active--
    return reply
  }
}

/** Its pages take 200 ms, so a plain loop keeps to the limit. */
function fiveASecond(refusal) {
  const served = []
  return (request) => {
    if (served.filter((at) => at > request.at - 1000).length >= 5) return status(refusal)
    served.push(request.at)
    return after(200, request)
  }
}

/** It works through its queue even for a client that has gone. */
function oneAtATime(msOf) {
  let freeAt = 0
  return (request) => {
    freeAt = Math.max(freeAt, request.at) + msOf(request)
    return after(freeAt - request.at, request)
  }
}

const READERS = { listIssues: (api) => api.listIssues(), iterate: (api) => collect(api.iterate(`${R}/issues`)) }
const SERVERS = {
  'allows 5 connections, with 503': () => fiveConnections(503),
  'allows 5 connections, with 429': () => fiveConnections(429),
  'allows 5 requests a second, with 503': () => fiveASecond(503),
  'allows 5 requests a second, with 429': () => fiveASecond(429),
  'takes 3 s a page, one at a time': () => oneAtATime(() => 3000),
  'turns that slow after page 1': () => oneAtATime(({ query }) => (query.page === '1' ? 50 : 3000)),
}

for (const [name, read] of Object.entries(READERS)) {
  for (const [habit, server] of Object.entries(SERVERS)) {
    test(`${name} reads a server that ${habit}, and no page twice`, async () => {
      const [answer, served] = [server(), []]
      const { api, retries } = client(async (request) => {
        const reply = await answer(request)
        if (reply.ok && !request.init.signal.aborted) served.push(request.url)
        return reply
      })
      assert.deepEqual(numbers(await read(api)), numbers(ISSUES))
      assert.deepEqual([served.length, retries], [new Set(served).size, []])
    })
  }
}

test('a slow first page narrows the reading before any page times out', async () => {
  const { api, sleeps } = client(oneAtATime(() => 3000))
  await api.listIssues()
  assert.deepEqual(sleeps, [])
})

test('the rest after an overload is as long as Retry-After asks', async () => {
  const busy = () => status(429, '', { 'retry-after': '7' })
  const { api, sleeps } = client([(request) => after(50, request), busy, (request) => after(50, request)])
  assert.deepEqual([(await api.listIssues()).length, sleeps], [1500, [7000]])
})

for (const [refusal, options, sends] of [
  [503, {}, 1 + 4],
  [429, {}, 1 + 1],
  [429, { retryStatuses: [429] }, 1 + 4],
  [503, { retries: 0 }, 1],
]) {
  test(`once a page goes alone, the policy ${JSON.stringify(options)} decides on a ${refusal}`, async () => {
    const isRefused = ({ query }) => query.page === '3'
    const { api, requests } = client((request) => (isRefused(request) ? status(refusal) : after(50, request)), options)
    assert.deepEqual([(await failure(api.listIssues())).status, requests.filter(isRefused).length], [refusal, sends])
  })
}

test('a reset or a 502 on one page is an ordinary retry, and narrows nothing', async () => {
  for (const fault of [reset, status(502)]) {
    const start = elapsed()
    const { api, retries } = client([(request) => after(50, request), fault, (request) => after(50, request)])
    assert.equal((await api.listIssues()).length, 1500)
    assert.deepEqual([retries.map(({ attempt }) => attempt), elapsed() - start], [[1], 50 + 300 + 50 + 50])
  }
})
