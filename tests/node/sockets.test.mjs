// The host's real fetch against loopback servers that misbehave.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { closedPort } from '../support/loopback.mjs'
import { redirect, sending, socketClient } from '../support/socket-client.mjs'
import { failure, OPTIONS } from '../support/stand-in.mjs'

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
