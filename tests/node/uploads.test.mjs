// Bodies that are not JSON, as a loopback server receives them.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { appendFileSync, mkdtempSync, openAsBlob, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { serve } from '../support/loopback.mjs'
import { client, failure, json, OPTIONS, R } from '../support/mock.mjs'
import { redirect, sending, socketClient } from '../support/socket-client.mjs'
import { pause, virtualTest } from '../support/virtual-time.mjs'

const [ASSETS, ATTACHMENTS] = [`POST ${R}/releases/1/assets`, `POST ${R}/issues/1/assets`]
const filled = (length) => Buffer.alloc(length, '\r\n--\0\xff\xe7x', 'latin1')
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex')
const created = sending('{"id":1}')
const reset = ({ socket }) => socket.resetAndDestroy()

/** The name and digest of the file in a multipart request. */
async function attachment({ url, headers, body }) {
  const form = await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData()
  const file = form.get('attachment')
  return [
    new URL(url, 'http://127.0.0.1').searchParams.get('name') ?? file.name,
    digest(Buffer.from(await file.arrayBuffer())),
  ]
}

function onDisk(t, bytes) {
  const folder = mkdtempSync(join(tmpdir(), 'upload-'))
  t.after(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'a'), bytes)
  return join(folder, 'a')
}

function form(bytes) {
  const data = new FormData()
  data.append('attachment', new Blob([bytes]), 'a.bin')
  return data
}

const named = (body) => ({ body, query: { name: 'a.bin' } })
const FORMS = {
  FormData: (bytes) => ({ body: form(bytes) }),
  'a File': (bytes) => ({ body: new File([bytes], 'a.bin') }),
  'a Blob': (bytes) => named(new Blob([bytes])),
  'a file on disk': async (bytes, t) => named(await openAsBlob(onDisk(t, bytes))),
  'part of a Buffer': (bytes) => named(Buffer.concat([Buffer.from('x'), bytes]).subarray(1)),
  'an ArrayBuffer': (bytes) => named(Uint8Array.from(bytes).buffer),
}

for (const [name, options] of Object.entries(FORMS)) {
  test(`${name} arrives whole, also after a lost connection and a redirect`, async (t) => {
    // Over 1 MiB the body is sent as a stream, which must be made anew for each send.
    for (const bytes of [filled(0), filled(1000), filled(1_500_000)]) {
      const posts = [reset, redirect(307, '/moved?name=a.bin'), created]
      const handler = (request, response) =>
        (request.method === 'GET' ? sending('[]') : posts.shift())(request, response)
      const { api, seen } = await socketClient(t, [handler])
      assert.deepEqual(await api.request(ATTACHMENTS, await options(bytes, t)), { id: 1 })
      const arrived = await Promise.all(seen.filter(({ method }) => method === 'POST').map(attachment))
      assert.deepEqual(arrived, Array(3).fill(['a.bin', digest(bytes)]))
    }
  })
}

test("a file's name cannot break out of its part, and other fields go with it", async (t) => {
  const { api, seen } = await socketClient(t, [created])
  for (const bytes of [filled(10), filled(1_500_000)]) {
    const body = new FormData()
    body.append('note', 'ação')
    body.append('attachment', new File([bytes], 'ç"\r\nX-Part: 1.bin'))
    await api.request(ASSETS, { body })
    const { headers, body: sent } = seen.at(-1)
    assert.equal((await attachment(seen.at(-1)))[1], digest(bytes))
    assert.ok(sent.includes('name="note"\r\n\r\nação\r\n') && sent.includes('filename="ç%22%0D%0AX-Part: 1.bin"'))
    assert.equal(Number(headers['content-length']), sent.length)
  }
})

test('an unlisted route gets bytes as they are, and /markdown/raw its text', async (t) => {
  const { api, seen } = await socketClient(t, [created])
  await api.request('PUT /unlisted', { body: filled(100) })
  await api.request('PUT /unlisted', { body: filled(100), headers: { 'Content-Type': 'image/png' } })
  await api.request('POST /markdown/raw', { body: '# "ação"' })
  assert.deepEqual(
    seen.map(({ headers, body }) => [headers['content-type'].split(';')[0], body]),
    [
      ['application/octet-stream', filled(100)],
      ['image/png', filled(100)],
      ['text/plain', Buffer.from('# "ação"')],
    ],
  )
})

test('bytes are read at the call, so reusing the buffer changes nothing', async (t) => {
  const { api, seen } = await socketClient(t, [created])
  const bytes = filled(100)
  const call = api.request(ASSETS, named(bytes))
  bytes.fill(0)
  await call
  assert.deepEqual(await attachment(seen[0]), ['a.bin', digest(filled(100))])
})

test('a large file that has changed fails its upload at once', async (t) => {
  const path = onDisk(t, filled(1_500_000))
  const body = await openAsBlob(path)
  writeFileSync(path, 'shorter')
  let fetches = 0
  const fetchImpl = (url, init) => ++fetches && fetch(url, init)
  const { api, seen } = await socketClient(t, [sending('[]')], { fetchImpl })
  const { code, outcome, attempts, cause } = await failure(api.request(ASSETS, named(body)))
  assert.deepEqual([code, outcome, attempts, cause.name], ['INVALID_ARGUMENT', 'not-applied', 1, 'NotReadableError'])
  assert.deepEqual([fetches, seen], [1, []])
})

test('so does one that changes in the middle of its upload', async (t) => {
  const path = onDisk(t, '')
  truncateSync(path, 200e6)
  const ends = []
  const server = await serve((request) => {
    request.once('data', () => appendFileSync(path, 'more'))
    ends.push(new Promise((resolve) => request.on('close', () => resolve(request.complete))))
  })
  t.after(server.close)
  const upload = createApi({ ...OPTIONS, base: server.base }).request(ASSETS, named(await openAsBlob(path)))
  await assert.rejects(upload, { code: 'INVALID_ARGUMENT', outcome: 'not-applied', message: /mudou/ })
  assert.deepEqual(await Promise.all(ends), [false])
})

test('a file of 4 GiB or more is refused before anything is sent, whatever size Node gives it', async (t) => {
  const [path, { api, requests }] = [onDisk(t, ''), client([{}])]
  for (const beyond of [-1, 0, 3, 5e6, 2 ** 32]) {
    truncateSync(path, 2 ** 32 + beyond)
    const [blob, data] = [await openAsBlob(path), new FormData()]
    data.append('attachment', blob, 'a.bin')
    const refusal = { code: 'INVALID_ARGUMENT', outcome: 'not-applied', message: /4 GiB/ }
    for (const body of [blob, data]) await assert.rejects(api.request(ASSETS, named(body)), refusal)
    await assert.rejects(api.request('PUT /unlisted', { body: blob }), refusal)
  }
  assert.deepEqual(requests, [])
})

test('one of 3 GiB is sent with its length', async (t) => {
  const path = onDisk(t, '')
  truncateSync(path, 3 * 2 ** 30)
  const { api, requests } = client([{}])
  await api.request('PUT /unlisted', { body: await openAsBlob(path) })
  assert.equal(requests[0].init.headers['Content-Length'], `${3 * 2 ** 30}`)
})

test('a server that refuses an upload before its end is heard, and the upload stops', async (t) => {
  const path = onDisk(t, '')
  truncateSync(path, 2e9)
  let closed
  const server = await serve(({ socket }, response) => {
    closed = new Promise((resolve) => socket.on('close', resolve))
    response.writeHead(413).end('too large')
  })
  t.after(server.close)
  const upload = createApi({ ...OPTIONS, base: server.base }).request(ASSETS, named(await openAsBlob(path)))
  await assert.rejects(upload, { status: 413, body: 'too large' })
  await closed
})

test('a small one is refused before anything is sent', async (t) => {
  const path = onDisk(t, filled(100))
  const body = await openAsBlob(path)
  writeFileSync(path, 'shorter')
  const { api, requests } = client([{}])
  const error = await failure(api.request(ASSETS, named(body)))
  assert.deepEqual([error.code, error.cause.name, requests], ['INVALID_ARGUMENT', 'NotReadableError', []])
})

test('an upload with no body is refused, not published as an empty file', async () => {
  const { api, requests } = client([{}])
  await assert.rejects(api.request(ASSETS, named(undefined)), { code: 'INVALID_ARGUMENT' })
  assert.deepEqual(requests, [])
})

virtualTest('an upload is timed out only when it stops moving', async () => {
  // Parts of a Blob in memory are read one by one, with no real wait.
  const body = new Blob([...Array(20).fill(filled(100_000)), filled(2_000_000)])
  const consuming =
    (stallAt) =>
    async ({ init }) => {
      let chunks = 0
      for await (const { length } of init.body) await pause(++chunks === stallAt ? 5000 : length / 500)
      return json({ id: 1 })
    }
  const upload = (server) => client(server, { requestTimeoutMs: 1000, retries: 0 }).api.request(ASSETS, named(body))
  assert.deepEqual(await upload(consuming()), { id: 1 })
  await assert.rejects(upload(consuming(3)), { code: 'TIMEOUT', outcome: 'unknown' })
})

const LARGE_FILE = { content: 'ação'.repeat(500_000), message: 'm' }

virtualTest('so is a large JSON body', async (t) => {
  let stallAt
  t.mock.method(globalThis, 'fetch', async (_, { body }) => {
    let chunks = 0
    for await (const { length } of body) await pause(++chunks === stallAt ? 5000 : length / 500)
    return json({ content: {} })
  })
  const api = createApi({ ...OPTIONS, requestTimeoutMs: 1000, retries: 0 })
  assert.deepEqual(await api.createFile('a', LARGE_FILE), { content: {} })
  stallAt = 3
  await assert.rejects(api.createFile('a', LARGE_FILE), { code: 'TIMEOUT' })
})

test('a large JSON body arrives with its type and length, and a fetchImpl gets it as a string', async (t) => {
  const { api, seen } = await socketClient(t, [created])
  const mock = client([{}])
  for (const { request } of [api, mock.api]) await request(`POST ${R}/issues`, { body: LARGE_FILE })
  const [{ headers, body }] = seen
  assert.deepEqual([headers['content-type'], Number(headers['content-length'])], ['application/json', body.length])
  assert.ok([`${body}`, mock.requests[0].init.body].every((text) => text === JSON.stringify(LARGE_FILE)))
})
