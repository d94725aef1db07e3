// What the retry table leaves open. The table itself is under wasm-bindgen-test.
import assert from 'node:assert/strict'
import { getEventListeners } from 'node:events'
import { test } from 'node:test'
import { client, failure, never, REPO, range, status } from '../support/stand-in.mjs'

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
    const { api, sleeps } = client([() => status(503, '', { 'retry-after': header, date }), {}])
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
    { method: 'GET', path: `${REPO}/issues`, attempt: 1, attempts: 4, reason: 'HTTP 502', delayMs: 300 },
  ])
  assert.equal(warn.mock.callCount(), 0)
  for (const onRetry of [undefined, () => assert.fail(), async () => assert.fail()]) {
    assert.deepEqual(await client(script, { onRetry }).api.listIssues(), [])
  }
})

test("a host error's line breaks do not reach the log", async () => {
  const { api, retries } = client([new Error('a\n::error::b\u001b[0m'), {}])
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
  const { api } = client(({ path }) => (path === '/issues/1' ? api.getIssue(2) : { title: 'inner' }))
  assert.equal((await api.getIssue(1)).title, 'inner')
})
