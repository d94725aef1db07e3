// Text, bytes and streams from loopback servers that cut, stall and redirect.
import assert from 'node:assert/strict'
import { getEventListeners, once } from 'node:events'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { client, collect, failure, httpDate, never, R, range, reply, routes, TOKEN } from '../support/mock.mjs'
import { redirect, sending, socketClient } from '../support/socket-client.mjs'
import { elapsed, pause, virtualTest } from '../support/virtual-time.mjs'

const FILE = `${R}/raw/a.txt`
const CONTENT = range(3000, (n) => `line ${n}\n`).join('')
const AS = ['text', 'bytes', 'stream']

async function download(api, as, path = FILE, options = {}) {
  const result = await api.request(path, { as, ...options })
  return `${as === 'stream' ? Buffer.concat(await collect(result)) : Buffer.from(result)}`
}

const raw =
  (headers, body) =>
  ({ socket }) =>
    socket.end(`HTTP/1.1 200 OK\r\n${headers}\r\n\r\n${body}`)
const chunk = (bytes) => `${bytes.toString(16)}\r\n${CONTENT.slice(0, bytes)}\r\n`
const LENGTH = `Content-Length: ${CONTENT.length}`
const CUTS = {
  'short of its length': (bytes) => raw(LENGTH, CONTENT.slice(0, bytes)),
  'short of its length under Connection: close': (bytes) =>
    raw(`Connection: close\r\n${LENGTH}`, CONTENT.slice(0, bytes)),
  'between chunks': (bytes) => raw('Transfer-Encoding: chunked', chunk(bytes)),
  // Fetch reports none of these, so only another reading shows the cut, and only if that ends elsewhere.
  'where a proxy ends its own chunks': (bytes) => raw('Transfer-Encoding: chunked', `${chunk(bytes)}0\r\n\r\n`),
  'between chunks under Connection: close': (bytes) =>
    raw('Connection: close\r\nTransfer-Encoding: chunked', chunk(bytes)),
  'in its gzip': (bytes) => sending(gzipSync(CONTENT).subarray(0, bytes), { 'content-encoding': 'gzip' }),
}

for (const [name, cutAt] of Object.entries(CUTS)) {
  for (const as of AS) {
    test(`${as} cut ${name} is read again or fails, and never ends early`, async (t) => {
      const end = async (handlers) =>
        download((await socketClient(t, handlers)).api, as).then(
          (text) => (text === CONTENT ? 'whole' : 'short'),
          ({ code }) => code,
        )
      assert.match(await end([cutAt(3000), sending(CONTENT)]), as === 'stream' ? /^(whole|NETWORK)$/ : /^whole$/)
      for (const step of [200, -200]) {
        assert.equal(await end(range(10, (n) => cutAt(3000 + n * step))), 'NETWORK', `cuts ${step} bytes apart`)
      }
    })
  }
}

test('a whole reply is accepted however it is framed', async (t) => {
  for (const handler of [
    sending(CONTENT),
    sending(CONTENT, { 'content-length': CONTENT.length }),
    sending(CONTENT, { connection: 'close' }),
    sending(gzipSync(CONTENT), { 'content-encoding': 'gzip', 'content-length': gzipSync(CONTENT).length }),
  ]) {
    const { api } = await socketClient(t, [handler])
    for (const as of AS) assert.equal(await download(api, as), CONTENT)
  }
})

test('a body with a length is read once, and one with none twice', async (t) => {
  for (const [headers, readings] of [
    [{ 'content-length': CONTENT.length }, 1],
    [{}, 2],
  ]) {
    for (const as of AS) {
      const { api, seen } = await socketClient(t, [sending(CONTENT, headers)])
      assert.deepEqual([await download(api, as), seen.length], [CONTENT, readings])
    }
  }
})

test("a reply that fetchImpl rebuilt, with no header for its framing as over HTTP/2, is not taken for a mock's", async () => {
  const ending = (bytes) => reply(200, CONTENT.slice(0, bytes), { date: httpDate() })
  const halfFirst = () => client([ending(3000), ending()]).api
  assert.equal(await download(halfFirst(), 'text'), CONTENT)
  await assert.rejects(download(halfFirst(), 'stream'), { code: 'NETWORK' })
})

const PAGE = '<!DOCTYPE html><title>Making sure you are not a bot</title>'
const HTML = { 'content-type': 'Text/HTML; charset=utf-8', 'content-length': PAGE.length }

test('a sign-in or bot-wall page is not the download', async (t) => {
  for (const as of AS) {
    for (const path of [FILE, `${R}/archive/main.zip`, `${R}/pulls/1.diff`]) {
      const { api, seen } = await socketClient(t, [redirect(302, '/sso'), sending(PAGE, HTML)])
      await assert.rejects(download(api, as, path), { code: 'BAD_RESPONSE', status: 200, body: PAGE, message: /HTML/ })
      assert.equal(seen.length, 2)
    }
  }
})

test('HTML is returned when it is a named file, is asked for, or is rendered markdown', async (t) => {
  const file = await socketClient(t, [sending(PAGE, { ...HTML, 'content-disposition': 'inline; filename=a.html' })])
  assert.equal(await download(file.api, 'text'), PAGE)
  const { api } = await socketClient(t, [sending(PAGE, HTML)])
  assert.equal(await download(api, 'text', FILE, { headers: { Accept: 'text/html' } }), PAGE)
  assert.equal(await api.request('POST /markdown/raw', { body: 'a' }), PAGE)
})

const PUBLIC = 'https://git.example.org/forge'
const publicServer = (options) =>
  client(
    routes({
      'GET /': { html_url: `${PUBLIC}/acme/site` },
      'GET /repos/search': { data: [{ html_url: `${PUBLIC}/other/repo` }] },
      'GET /attachments/1': reply(200, CONTENT),
      'GET /issues/1': { number: 1 },
    }),
    options,
  )

test("a URL under the server's public root is fetched through the base", async () => {
  for (const options of [{}, { repository: null }]) {
    const { api, requests } = publicServer(options)
    assert.equal(await download(api, undefined, `${PUBLIC}/attachments/1?a=b`), CONTENT)
    const { url, init } = requests.at(-1)
    assert.deepEqual([url, init.headers.Authorization], ['http://127.0.0.1/attachments/1?a=b', `token ${TOKEN}`])
    assert.deepEqual(await api.request(`${PUBLIC}/api/v1/repos/acme/site/issues/1`), { number: 1 })
  }
})

test('any other URL is refused, and only the base is asked about it', async () => {
  const { api, sent } = publicServer()
  const urls = ['https://example.org/forge', 'http://git.example.org/forge', `${PUBLIC}ry`, `${PUBLIC}/..`]
  for (const url of urls) await assert.rejects(api.request(`${url}/attachments/1`), { code: 'INVALID_ARGUMENT' })
  await assert.rejects(api.request(`DELETE ${PUBLIC}/attachments/1`), { code: 'INVALID_ARGUMENT' })
  assert.deepEqual(sent(), Array(urls.length).fill('GET /'))
})

test('a stream is retried until its headers come', async (t) => {
  const unavailable = (_, response) => response.writeHead(503).end()
  const { api } = await socketClient(t, [({ socket }) => socket.resetAndDestroy(), unavailable, sending(CONTENT)])
  assert.equal(await download(api, 'stream'), CONTENT)
})

test('maxResponseBytes bounds text and bytes, and not a stream', async (t) => {
  const { api } = await socketClient(t, [sending(CONTENT)], { maxResponseBytes: 1000 })
  for (const as of ['text', 'bytes']) await assert.rejects(download(api, as), { code: 'TOO_LARGE' })
  assert.equal(await download(api, 'stream'), CONTENT)
})

test("a full URL on the base's origin gets the token, and a redirect elsewhere gets no secret", async (t) => {
  const store = await socketClient(t, [redirect(302, '/object?signature=a%2Fb+c'), sending(CONTENT)])
  const { api, seen, server } = await socketClient(t, [redirect(303, `${store.server.origin}/first`)])
  for (const as of AS) {
    const headers = { Cookie: 'session=1', 'X-Forgejo-OTP': '123456' }
    assert.equal(await download(api, as, `${server.origin}/attachments/1`, { headers }), CONTENT)
  }
  assert.deepEqual([seen[0].url, seen[0].headers.authorization], ['/attachments/1', `token ${TOKEN}`])
  assert.equal(store.seen[1].url, '/object?signature=a%2Fb+c')
  assert.doesNotMatch(
    JSON.stringify(store.seen.map(({ headers }) => headers)),
    new RegExp(`${TOKEN}|session=1|123456"`),
  )
})

test('the token does not come back with a redirect from another origin', async (t) => {
  const handlers = []
  const home = await socketClient(t, handlers)
  const store = await socketClient(t, [redirect(302, `${home.server.base}/user`)])
  handlers.push(redirect(302, store.server.origin), sending('{}'))
  await download(home.api, 'text')
  assert.equal(home.seen[1].headers.authorization, undefined)
})

test('only a download leaves the origin', async (t) => {
  const elsewhere = await socketClient(t, [sending('{"number":1}')])
  const { api } = await socketClient(t, [redirect(307, elsewhere.server.origin)])
  await assert.rejects(api.getIssue(1), { code: 'BAD_RESPONSE' })
  await assert.rejects(api.request('POST /markdown/raw', { body: 'a' }), { code: 'BAD_RESPONSE' })
  await assert.rejects(api.request(`${elsewhere.server.origin}/a`, { as: 'bytes' }), { code: 'BAD_RESPONSE' })
  assert.deepEqual(elsewhere.seen, [])
})

/** A server that sends one byte and keeps the connection open. `closed()` resolves once the client has hung up. */
async function unfinishedDownload(t) {
  let closing
  const { api } = await socketClient(t, [
    (_, response) => {
      closing = once(response, 'close')
      response.write('a')
    },
  ])
  return { api, closed: () => closing }
}

test('cancelling a stream, or aborting its call, closes the connection and leaves no listener', async (t) => {
  for (const stop of [
    (reader) => reader.cancel(),
    async (reader, controller) => {
      const reading = failure(reader.read())
      controller.abort('why')
      assert.equal(await reading, 'why')
    },
  ]) {
    const { api, closed } = await unfinishedDownload(t)
    const controller = new AbortController()
    const reader = (await api.request(FILE, { as: 'stream', signal: controller.signal })).getReader()
    await reader.read()
    await stop(reader, controller)
    await closed()
    assert.deepEqual(getEventListeners(controller.signal, 'abort'), [])
  }
})

test('aborting closes the connection of a stream that nobody is reading', async (t) => {
  const { api, closed } = await unfinishedDownload(t)
  const controller = new AbortController()
  const stream = await api.request(FILE, { as: 'stream', signal: controller.signal })
  await pause(50)
  controller.abort('why')
  await closed()
  assert.equal(await failure(stream.pipeTo(new WritableStream())), 'why')
})

/** Ten bytes, one every 600 ms, unless it stalls. */
const dripping = (stallAt) => () => {
  let sent = 0
  async function pull(controller) {
    await (++sent === stallAt ? never() : pause(600))
    if (sent > 10) controller.close()
    else controller.enqueue(Uint8Array.of(97))
  }
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }))
}

for (const as of AS) {
  virtualTest(`${as} is timed out only when it stops moving`, async () => {
    const from = (server) => download(client(server, { requestTimeoutMs: 1000 }).api, as)
    assert.equal(await from(dripping()), 'a'.repeat(10))
    await assert.rejects(from(dripping(5)), { code: 'TIMEOUT' })
  })
}

virtualTest('a stream that stalls says so in time, and names its request', async () => {
  const replies = [() => new Response(null, { status: 503 }), dripping(5)]
  const { api, requests } = client(() => replies.shift()(), { requestTimeoutMs: 1000 })
  const { code, attempts, requestId } = await failure(download(api, 'stream'))
  const { at, init } = requests.at(-1)
  assert.deepEqual([code, attempts, requestId], ['TIMEOUT', 2, init.headers['X-Request-ID']])
  assert.ok(elapsed() - at < 4 * 600 + 1200)
})

virtualTest('a stream that its reader leaves halfway is read no further than a few chunks', async () => {
  let sent = 0
  const pull = (controller) => pause(10).then(() => controller.enqueue(Uint8Array.of(sent++)))
  const { api } = client(() => new Response(new ReadableStream({ pull }, { highWaterMark: 0 })))
  const reader = (await api.request(FILE, { as: 'stream' })).getReader()
  for (let read = 0; read < 20; read++) assert.equal((await reader.read()).value[0], read)
  await pause(60_000)
  assert.ok(sent <= 30, `${sent}`)
  assert.equal((await reader.read()).value[0], 20)
  await reader.cancel()
})

virtualTest('a stream waits for a slow reader, and holds up no other call', async () => {
  const { api } = client(dripping(), { requestTimeoutMs: 1000, maxConcurrency: 1 })
  let length = 0
  for await (const chunk of await api.request(FILE, { as: 'stream' })) {
    length += chunk.length
    await Promise.all([pause(60_000), download(api, 'text')])
  }
  assert.equal(length, 10)
})

virtualTest('a stream counts against maxConcurrency while it moves, and not once it is left unread', async () => {
  let [open, most] = [0, 0]
  function slowBody() {
    most = Math.max(most, ++open)
    let left = 20
    async function pull(controller) {
      await pause(100)
      if (left-- > 0) return controller.enqueue(Uint8Array.of(0x61))
      open--
      controller.close()
    }
    return new Response(new ReadableStream({ pull }), { headers: { 'content-length': 20 } })
  }
  const { api, requests } = client(slowBody, { maxConcurrency: 2 })
  await Promise.all(range(6, () => download(api, 'stream')))
  assert.equal(most, 2)

  const unread = await Promise.all(range(3, () => api.request(FILE, { as: 'stream' })))
  assert.ok(requests.at(-1).at - requests.at(-2).at < 1000)
  await Promise.all(unread.map((stream) => stream.cancel()))
})
