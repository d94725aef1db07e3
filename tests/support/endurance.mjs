// Runs one scenario of the endurance tests, and prints what it left behind.
import { getEventListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { serve } from './loopback.mjs'
import { json, never, OPTIONS, R, range, rejection, status } from './mock.mjs'
import { LONG_MS, settledHeap, tally, watchWasmMemory } from './scenario.mjs'

const wasmBytes = watchWasmMemory()
const { ends, settle } = tally()

const footprint = async () => ({ heap: await settledHeap(), wasm: wasmBytes() })
const growth = (before, after) => ({ wasmGrowth: after.wasm - before.wasm, heapGrowth: after.heap - before.heap })

async function mixedCalls(total, atOnce) {
  let id = 0
  const fetchImpl = async (url, { method }) => {
    if (url.includes('/stall')) return never()
    if (url.includes('/404')) return status(404, 'não há')
    if (url.includes('/502')) return status(502)
    if (url.includes('/issues/9/') && method === 'POST') throw rejection('ECONNRESET')
    if (url.includes('/status')) return json({ statuses: [{ context: 'ci', status: 'failure' }] })
    if (url.includes('/raw/')) return status(200, 'ação')
    if (method === 'GET' && /comments|\?/.test(url)) return json(url.includes('/tags') ? [{ name: 'v1' }] : [])
    return json({ id: ++id, number: id, body: 'ação '.repeat(50), head: { sha: 'a' }, base: { ref: 'main' } })
  }
  const { signal } = new AbortController()
  const api = createApi({
    ...OPTIONS,
    fetchImpl,
    signal,
    retries: 1,
    requestTimeoutMs: LONG_MS,
    sleepImpl() {},
    onRetry() {},
  })
  const kinds = [
    () => api.getIssue(1),
    () => api.listIssues(),
    () => api.addComment(1, `texto ${id}`),
    () => api.createIssue({ title: 'sempre igual' }),
    () => api.getIssue(404),
    () => api.getIssue(502),
    () => api.getIssue('nada'),
    () => api.addComment(9, 'perdido'),
    () => api.autoMerge(1, { requiredContexts: ['ci'] }),
    () => api.repo('acme/docs').getIssue(1),
    async () => {
      for await (const _ of api.iterate(`${R}/tags`)) break
    },
    async () => (await api.request(`${R}/raw/f`, { as: 'stream' })).cancel(),
    () => {
      const controller = new AbortController()
      queueMicrotask(() => controller.abort('aborted'))
      return api.request('/stall', { signal: controller.signal })
    },
  ]
  async function measure(calls) {
    for (let done = 0; done < calls; done += atOnce) {
      await Promise.all(range(atOnce, (n) => settle(kinds[(done + n) % kinds.length]())))
      if (done % 1000 > 0) continue
      // Dropped clients and streams hold WebAssembly memory until a collection, so those must come evenly.
      globalThis.gc()
      await sleep(0)
    }
    return footprint()
  }
  const [warm, after] = [await measure(20_000), await measure(total)]
  const timers = process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length
  return { ...growth(warm, after), listeners: getEventListeners(signal, 'abort').length, timers }
}

/** Each item is over a kilobyte, so keeping them would show as a hundred megabytes. */
async function longIteration(total) {
  const body = 'ação '.repeat(200)
  const fetchImpl = async (url) => {
    const query = new URL(url).searchParams
    if (query.has('since')) return json([], { headers: { 'x-total-count': 0 } })
    const size = Math.min(50, query.get('limit'))
    const left = total - (query.get('page') - 1) * size
    const issues = range(Math.min(size, left), (n) => ({ id: left + 1 - n, number: left + 1 - n, body }))
    return json(issues, { headers: { 'x-total-count': total } })
  }
  const marks = []
  let inOrder = 0
  for await (const { number } of createApi({ ...OPTIONS, fetchImpl }).iterate(`GET ${R}/issues`)) {
    if (number === total - inOrder) inOrder++
    // Both are taken inside the loop, while the iterator holds whatever it holds.
    if (number === total - 5000 || number === 100) marks.push(await footprint())
  }
  return { inOrder, ...growth(...marks) }
}

async function endlessBody() {
  const chunk = Buffer.alloc(1 << 16, ' ')
  const server = await serve((request, response) => {
    const pour = () => (response.write(chunk) ? setImmediate(pour) : response.once('drain', pour))
    response.writeHead(request.url.endsWith('/500') ? 500 : 200)
    pour()
  })
  const api = createApi({ ...OPTIONS, base: server.base })
  const start = performance.now()
  for (const number of [1, 1, 1]) await settle(api.getIssue(number))
  const refusalMs = Math.round((performance.now() - start) / 3)
  await settle(api.getIssue(500))
  await server.close()

  const fetchImpl = async () =>
    new Response(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(0)) }))
  await settle(createApi({ ...OPTIONS, fetchImpl, retries: 0, requestTimeoutMs: 100 }).getIssue(1))
  return { refusalMs, wasmBytes: wasmBytes(), peakBytes: process.resourceUsage().maxRSS * 1024 }
}

const scenarios = {
  '200,000 calls': () => mixedCalls(200_000, 5),
  '1,000 at once': () => mixedCalls(50_000, 1000),
  'long iteration': () => longIteration(100_000),
  'endless body': endlessBody,
}
console.log(JSON.stringify({ ...(await scenarios[process.argv[2]]()), ends }))
