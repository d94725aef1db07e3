// The client in other people's processes: short of memory, stack, WebAssembly or sockets.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { fakeFile } from '../support/fake-file.mjs'
import { serve } from '../support/loopback.mjs'
import { fakeComments, lostAfter, lostBefore } from '../support/lossy.mjs'
import { client, failure, never, OPTIONS, PORTUGUESE, R, range, reply, reset } from '../support/mock.mjs'
import { MIB, runScenario } from '../support/scenario.mjs'
import { elapsed, pause, virtualTest } from '../support/virtual-time.mjs'

const ON_LINUX = { skip: process.platform !== 'linux' && 'it needs the limits that Linux enforces' }

test('dropped clients are freed, although their callbacks refer to them', async (t) => {
  const { ends, alive, listeners, heapGrowth, wasmGrowth } = await runScenario(t, ['hosts.mjs', 'dropped clients'])
  assert.deepEqual([ends, listeners], [{ resolved: 1500 }, 0])
  // The engine's own caches may hold the last few.
  assert.ok(alive < 10 && heapGrowth < MIB && wasmGrowth < MIB)
})

test('a call, a method, an iterator or a derived client keeps working when its client is dropped', async (t) => {
  const { ends, retries } = await runScenario(t, ['hosts.mjs', 'held clients'])
  assert.deepEqual([ends, retries], [{ resolved: 4 }, 4])
})

for (const scenario of ['at many depths', 'by recursion']) {
  test(`after the caller's stack overflows ${scenario}, no call stays pending and later ones work`, async (t) => {
    const { mishaps, ends, later } = await runScenario(t, ['hosts.mjs', scenario])
    assert.deepEqual(later, { resolved: 2 * mishaps })
    assert.equal(ends.RuntimeError, undefined)
  })
}

for (const [name, options, host, cause] of [
  ['without WebAssembly', {}, { flags: ['--jitless'] }, /WebAssembly/],
  // Node needs about 1 GiB of addresses, and reserves 8 or more for each WebAssembly memory.
  ['with no address space for WebAssembly', ON_LINUX, { ulimit: `-v ${4 * MIB}` }, /WebAssembly.*mem[oó]r/is],
]) {
  test(`${name}, the error is CONFIG and says why`, options, async (t) => {
    const { failures } = await runScenario(t, ['no-wasm.mjs'], host)
    if (!failures) return t.skip('this version of Node runs WebAssembly all the same')
    for (const { isOurs, code, message } of [failures.created, failures.english, failures.byDefault]) {
      assert.deepEqual([isOurs, code], [true, 'CONFIG'])
      assert.match(message, cause)
    }
    assert.match(failures.created.message, PORTUGUESE)
    assert.doesNotMatch(failures.english.message, PORTUGUESE)
  })
}

test('FORGEJO_API_LOCALE sets the language of that error too', () => {
  const script = `
    import { forgejoApi } from '${new URL('../../pkg/forgejo-api.mjs', import.meta.url)}'
    delete globalThis.WebAssembly
    await forgejoApi.getIssue(1).catch(({ message }) => console.log(message))`
  const options = { encoding: 'utf8', env: { FORGEJO_API_LOCALE: ' EN-us\n' } }
  assert.match(execFileSync(process.execPath, ['--input-type=module', '--eval', script], options), /^No WebAssembly/)
})

test('5,000 calls at once fit in 128 file descriptors', ON_LINUX, async (t) => {
  const server = await serve((_, response) => response.end('{"number":1}'))
  t.after(server.close)
  const { ends } = await runScenario(t, ['hosts.mjs', 'burst', server.base], { ulimit: '-n 128' })
  assert.deepEqual(ends, { resolved: 5000 })
})

virtualTest('queued calls go in order, each with the whole timeout from its turn', async () => {
  const stallsLast = ({ path }) => (path.endsWith('/10') ? never : pause(900).then(() => ({ number: 1 })))
  const { api, sent } = client(stallsLast, { maxConcurrency: 1, requestTimeoutMs: 1000, retries: 0 })
  const ends = await Promise.allSettled(range(10, (n) => api.getIssue(n)))
  assert.deepEqual(
    sent(),
    range(10, (n) => `GET /issues/${n}`),
  )
  assert.deepEqual(
    [ends.map(({ reason }) => reason?.code), elapsed()],
    [[...range(9, () => undefined), 'TIMEOUT'], 9 * 900 + 1000],
  )
})

virtualTest('a turn is given back however its request ends', async () => {
  const controller = new AbortController()
  const mishaps = [never, never, reset, reply(500), reply(200, '<html>'), reply(200, ' '.repeat(2000))]
  const options = { maxConcurrency: 1, retries: 0, maxResponseBytes: 1000 }
  const { api } = client([...mishaps, { number: 1 }], options)
  const failures = mishaps.map((_, index) => failure(api.request('/x', index ? {} : { signal: controller.signal })))
  const last = api.getIssue(1)
  await pause(10)
  controller.abort({ code: 'cancelled' })
  const codes = (await Promise.all(failures)).map(({ code }) => code)
  assert.deepEqual(codes, ['cancelled', 'TIMEOUT', 'NETWORK', 'HTTP', 'BAD_RESPONSE', 'TOO_LARGE'])
  assert.equal((await last).number, 1)
})

virtualTest('lost writes that fill every turn can still be looked for', async () => {
  for (const maxConcurrency of [1, 4]) {
    const fates = range(8, (n) => (n % 2 ? lostAfter : lostBefore))
    const { api, stored } = fakeComments(fates, {}, { maxConcurrency, lag: () => pause(10) })
    const bodies = range(8, (n) => `comment ${n}`)
    await Promise.all(bodies.map((body) => api.addComment(1, body)))
    assert.deepEqual(stored.map(({ body }) => body).sort(), bodies)
  }
})

virtualTest('a hook or a change may itself make calls, with a single turn', async () => {
  const file = fakeFile('old', [], { maxConcurrency: 1, overrides: { 'GET /issues/1': { number: 1, title: 'new' } } })
  await file.api.modifyFile('f', async () => (await file.api.getIssue(1)).title)
  assert.equal(file.text(), 'new')

  const { api, sent } = client([reset, {}], { maxConcurrency: 1, sleepImpl: () => api.request('/meanwhile') })
  await api.request('/x')
  assert.deepEqual(sent(), ['GET /x', 'GET /meanwhile', 'GET /x'])
})

test('unread streams hold no turn, and can be read later', { timeout: 120_000 }, async (t) => {
  const unfinished = []
  const server = await serve((request, response) => {
    if (!request.url.includes('/raw/')) return response.end('{"number":1}')
    response.writeHead(200, { 'content-length': 11 }).write('first, ')
    unfinished.push(response)
  })
  t.after(server.close)
  const api = createApi({ ...OPTIONS, base: server.base, maxConcurrency: 2 })
  const streams = await Promise.all(range(6, (n) => api.request(`${R}/raw/${n}`, { as: 'stream' })))
  assert.equal((await api.getIssue(1)).number, 1)
  for (const response of unfinished) response.end('last')
  for (const stream of streams) assert.equal(await new Response(stream).text(), 'first, last')
})
