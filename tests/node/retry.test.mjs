// What the retry table leaves open. The table itself is under wasm-bindgen-test.
import assert from 'node:assert/strict'
import { getEventListeners } from 'node:events'
import { test } from 'node:test'
import { client, failure, httpDate, json, never, REPO, range, reply, reset, status } from '../support/mock.mjs'
import { pause, virtualTest } from '../support/virtual-time.mjs'

test('a longer Retry-After replaces the wait, up to a minute', async () => {
  const date = 'Tue, 03 Nov 2026 12:00:00 GMT'
  for (const [header, wait] of [
    ['2', 2000],
    ['0', 300],
    ['9'.repeat(30), 60_000],
    ['-5', 300],
    ['soon', 300],
    ['Tue, 03 Nov 2026 12:00:07 GMT', 7000],
  ]) {
    const { api, sleeps } = client([() => status(503, '', { 'retry-after': header, date }), { number: 1 }])
    await api.getIssue(1)
    assert.deepEqual(sleeps, [wait], header)
  }
})

test('onRetry replaces the warning, and cannot break the call', async (t) => {
  const warn = t.mock.method(console, 'warn', () => assert.fail('thrown into the client'))
  const script = [() => status(502), []]
  const { api, retries } = client(script)
  await api.listIssues()
  assert.deepEqual(retries, [
    { method: 'GET', path: `${REPO}/issues`, attempt: 1, attempts: 4, reason: 'HTTP 502', delayMs: 300, verifyMs: 0 },
  ])
  assert.equal(warn.mock.callCount(), 0)
  for (const onRetry of [undefined, () => assert.fail(), async () => assert.fail()]) {
    assert.deepEqual(await client(script, { onRetry }).api.listIssues(), [])
  }
})

test("a host error's line breaks do not reach the log", async () => {
  const { api, retries } = client([new Error('a\n::error::b\u001b[0m'), { number: 1 }])
  await api.getIssue(1)
  assert.equal(retries[0].reason, 'a ::error::b [0m')
})

test("a call's own retries win over the client's", async () => {
  const { api, requests } = client([() => status(502)])
  await failure(api.request('/x', { retries: '1' }))
  assert.equal(requests.length, 2)
})

test('an aborted signal sends nothing', async () => {
  const signal = AbortSignal.abort('why')
  for (const [options, call] of [
    [{ signal }, (api) => api.addComment(1, 'x')],
    [{}, (api) => api.paginate('/x', { signal })],
  ]) {
    const { api, requests } = client([{}], options)
    assert.deepEqual([await failure(call(api)), requests], ['why', []])
  }
})

test('an abort ends every call that shares the signal, and their fetches, through one listener', async () => {
  const controller = new AbortController()
  const { signal } = controller
  const { api, requests } = client([never], { signal })
  const calls = range(30, (n) => failure(n % 2 ? api.getIssue(n) : api.waitForChecks(n, { signal })))
  assert.equal(getEventListeners(signal, 'abort').length, 1)
  controller.abort()
  assert.ok((await Promise.all(calls)).every((reason) => reason === signal.reason))
  assert.equal(requests.filter(({ init }) => init.signal.aborted).length, 30)
  assert.equal(getEventListeners(signal, 'abort').length, 0)
})

test('a fetchImpl may itself call the client', async () => {
  const { api } = client(({ path }) => (path === '/issues/1' ? api.getIssue(2) : { number: 2, title: 'inner' }))
  assert.equal((await api.getIssue(1)).title, 'inner')
})

test('an error carries retryAfterMs, uncapped, only when the server sent one', async () => {
  for (const [headers, expected] of [
    [{ 'retry-after': '600' }, 600_000],
    [{ 'retry-after': 'Tue, 03 Nov 2026 12:00:07 GMT', date: 'Tue, 03 Nov 2026 12:00:00 GMT' }, 7000],
    [{ 'retry-after': 'soon' }, undefined],
    [{ date: httpDate() }, undefined],
  ]) {
    const { api } = client([reply(429, '', headers)])
    for (const call of [() => api.getIssue(1), () => api.addComment(1, 'oi')]) {
      assert.equal((await failure(call())).retryAfterMs, expected)
    }
  }
})

virtualTest('onResponse sees each reply, and cannot break the call', async () => {
  const healthy = () => pause(40).then(() => json([], { headers: { 'x-note': 'hi' } }))
  const script = [reply(502), reset, healthy]
  const events = []
  const { api, requests } = client(script, { onResponse: (event) => events.push(event) })
  await api.listIssues({ labels: 'a' })
  const common = {
    query: new URL(requests[0].url).search.slice(1),
    method: 'GET',
    path: `${REPO}/issues`,
    requestId: requests[0].init.headers['X-Request-ID'],
  }
  assert.deepEqual(
    events.map(({ headers, ...event }) => ({ ...event, note: headers.get('x-note') })),
    [
      { ...common, status: 502, attempt: 1, durationMs: 0, note: null },
      { ...common, status: 200, attempt: 3, durationMs: 40, note: 'hi' },
    ],
  )
  for (const onResponse of [() => assert.fail(), async () => assert.fail(), never]) {
    assert.deepEqual(await client(script, { onResponse }).api.listIssues(), [])
  }
})

virtualTest('maxConcurrency is shared with repo() clients, and time in its queue is not a timeout', async () => {
  for (const [maxConcurrency, expected] of [
    [undefined, 32],
    [3, 3],
  ]) {
    let [active, most] = [0, 0]
    async function slow() {
      most = Math.max(most, ++active)
      await pause(900)
      active--
      return { number: 1 }
    }
    const { api, retries } = client(slow, { maxConcurrency, requestTimeoutMs: 1000 })
    await Promise.all(range(100, (n) => (n % 2 ? api : api.repo('acme/docs')).getIssue(n)))
    assert.deepEqual([most, retries], [expected, []])
  }
})

virtualTest('a call that is aborted in the queue sends nothing, and frees its place', async () => {
  const { api, sent } = client(() => pause(100).then(() => ({})), { maxConcurrency: 1 })
  const controller = new AbortController()
  const calls = [api.request('/a'), failure(api.request('/b', { signal: controller.signal })), api.request('/c')]
  controller.abort('why')
  assert.deepEqual(
    [await Promise.all(calls), sent()],
    [
      [{}, 'why', {}],
      ['GET /a', 'GET /c'],
    ],
  )
})
