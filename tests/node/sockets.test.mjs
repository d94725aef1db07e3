// The host's real fetch against loopback servers that misbehave.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { gzipSync } from 'node:zlib'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { closedPort } from '../support/loopback.mjs'
import { failure, OPTIONS } from '../support/mock.mjs'
import { redirect, sending, socketClient } from '../support/socket-client.mjs'

const ISSUE = JSON.stringify({ number: 1, title: 'Ação', body: 'palavra '.repeat(200) })
const answer = (_, response) => response.end(ISSUE)

const BEFORE_HEADERS = {
  'a reset': ({ socket }) => socket.resetAndDestroy(),
  'a close': ({ socket }) => socket.end(),
  'no reply': () => {},
}
const IN_BODY = {
  'a cut body': ({ socket }) => socket.end(`HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n${ISSUE.slice(0, 23)}`),
  'a chunked body cut under Connection: close': ({ socket }) =>
    socket.end('HTTP/1.1 200 OK\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n5\r\n{"num\r\n'),
  'cut gzip': (_, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(ISSUE).subarray(0, 50)),
  'a stalled body': (_, response) => response.write('{'),
}

for (const [name, fault] of Object.entries({ ...BEFORE_HEADERS, ...IN_BODY })) {
  test(`a read rides out ${name}`, async (t) => {
    const { api, seen } = await socketClient(t, [fault, answer], { requestTimeoutMs: 1000 })
    assert.deepEqual([(await api.getIssue(1)).title, seen.length], ['Ação', 2])
  })
}

for (const [name, fault] of Object.entries(IN_BODY)) {
  test(`a write is sent once, and known to be applied, after ${name}`, async (t) => {
    const { api, seen } = await socketClient(t, [fault, answer], { requestTimeoutMs: 1000 })
    assert.deepEqual([(await failure(api.addLabels(1, 'a'))).outcome, seen.length], ['applied', 1])
  })
}

test('a large file cut without an error is read again', async (t) => {
  const { api } = await socketClient(
    t,
    ['{"content":null,"size":6,"sha":"s"}', 'abc', 'abcdef'].map((body) => sending(body)),
  )
  assert.equal((await api.getFileContents('a')).content, 'abcdef')
})

test('a refused connection or a failed handshake proves that nothing was sent', async (t) => {
  const { server } = await socketClient(t, [answer])
  for (const base of [`http://127.0.0.1:${await closedPort()}`, `https://127.0.0.1:${server.port}`]) {
    const methods = []
    const fetchImpl = (url, init) => methods.push(init.method) && fetch(url, init)
    const api = createApi({ ...OPTIONS, base, fetchImpl, retries: 1, backoffMs: 1, onRetry() {} })
    assert.deepEqual([(await failure(api.addComment(1, 'x'))).outcome, methods], ['not-applied', ['POST', 'POST']])
  }
})

test('redirects within the origin keep method and body', async (t) => {
  const { api, seen } = await socketClient(t, [
    ...[301, 302, 307, 308, 301].map((status, hop) => redirect(status, `/hop/${hop}?a=1`)),
    answer,
  ])
  await api.addComment(1, 'oi')
  const { method, url, body } = seen.at(-1)
  assert.deepEqual([method, url, `${body}`], ['POST', '/hop/4?a=1', '{"body":"oi"}'])
})

test('any other redirect is an error that names the target, and the token stays home', async (t) => {
  const elsewhere = await socketClient(t, [answer])
  for (const [handler, target, requests] of [
    [redirect(307, `${elsewhere.server.origin}/login?secret=1`), `${elsewhere.server.origin}/login `, 1],
    [redirect(303, '/done'), '/done', 1],
    [redirect(302, '/again'), '/again', 6],
  ]) {
    const { api, seen } = await socketClient(t, [handler])
    const error = await failure(api.addComment(1, 'oi'))
    assert.deepEqual([error.code, error.message.includes(target), seen.length], ['BAD_RESPONSE', true, requests])
  }
  assert.deepEqual(elsewhere.seen, [])
})

test('a body over the limit is refused, whether declared or compressed', async (t) => {
  for (const handler of [
    (_, response) => response.writeHead(200, { 'content-length': 5000 }).flushHeaders(),
    (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(ISSUE)),
  ]) {
    const { api, seen } = await socketClient(t, [handler], { maxResponseBytes: 1000 })
    assert.deepEqual([(await failure(api.getIssue(1))).code, seen.length], ['TOO_LARGE', 1])
  }
})

test('an error whose body stalls is still its status', async (t) => {
  const { api } = await socketClient(t, [(_, response) => response.writeHead(403).write('proib')], {
    requestTimeoutMs: 1000,
  })
  await assert.rejects(api.getIssue(1), { code: 'HTTP', status: 403, body: 'proib' })
})

test("a finished request's signal never aborts", async (t) => {
  const signals = []
  const fetchImpl = (url, init) => signals.push(init.signal) && fetch(url, init)
  const missing = (_, response) => response.writeHead(404).end('{}')
  const file = sending('a', { 'content-length': 1 })
  const controller = new AbortController()
  const options = { fetchImpl, retries: 0, requestTimeoutMs: 1000, signal: controller.signal }
  const { api } = await socketClient(t, [answer, missing, file, answer, () => {}], options)
  await api.getIssue(1)
  await failure(api.getIssue(1))
  await new Response(await api.request('/file', { as: 'stream' })).text()
  await api.getIssue(1)
  await assert.rejects(api.getIssue(1), { code: 'TIMEOUT' })
  controller.abort()
  assert.deepEqual(
    signals.map(({ aborted }) => aborted),
    [false, false, false, false, true],
  )
})

/** A server in another thread. `block()` stops this one, as `execSync` does, while the server closes its connections. */
async function closingServer(t) {
  const closed = new Int32Array(new SharedArrayBuffer(4))
  const worker = new Worker(new URL('../support/closing-server.mjs', import.meta.url), { workerData: closed })
  t.after(() => worker.terminate())
  const [port] = await once(worker, 'message')
  function block() {
    closed[0] = 0
    worker.postMessage('close')
    Atomics.wait(closed, 0, 0)
  }
  return { base: `http://127.0.0.1:${port}/api/v1`, block }
}

for (const timers of ['real', 'fake']) {
  test(`after the process was blocked, no request goes out on a dead socket, under ${timers} timers`, async (t) => {
    const { base, block } = await closingServer(t)
    const connect = () => createApi({ ...OPTIONS, base, retries: 0 })
    const write = (api) => api.request('POST /unlisted', { body: {} })
    const api = connect()
    for (const [before, after] of [
      [() => write(api), () => write(api)],
      [() => write(api).then(() => sleep(20)), () => write(connect())],
      [() => Promise.all([write(api), write(api)]), () => Promise.all([write(api), write(api), api.getIssue(1)])],
    ]) {
      await before()
      block()
      if (timers === 'fake') t.mock.timers.enable({ apis: ['setImmediate'] })
      for (const { number } of [await after()].flat()) assert.equal(number, 1)
      t.mock.timers.reset()
    }
  })
}
