// Runs one scenario of the endurance tests, and prints what it left behind.
import { getEventListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { serve } from './loopback.mjs'
import { json, never, OPTIONS, range, rejection, status } from './stand-in.mjs'

let memory
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args)
    memory ??= this.exports.memory
  }
}

const ends = {}
const count = (end) => {
  ends[end] = (ends[end] ?? 0) + 1
}
const settle = (call) =>
  call
    .then(
      () => 'resolved',
      (error) => error.code ?? error,
    )
    .then(count)

/** The host frees its Response objects through finalizers, some collections later. */
async function settledHeap() {
  for (const _ of range(10)) {
    await sleep(20)
    globalThis.gc()
    // Without this, newer versions of V8 still count dead objects.
    globalThis.gc({ type: 'major', execution: 'sync', flavor: 'last-resort' })
  }
  return process.memoryUsage().heapUsed
}

async function mixedCalls(total, atOnce) {
  let id = 0
  const fetchImpl = async (url, { method }) => {
    if (url.includes('/stall')) return never()
    if (url.includes('/404')) return status(404, 'não há')
    if (url.includes('/502')) return status(502)
    if (url.includes('/issues/9/') && method === 'POST') throw rejection('ECONNRESET')
    if (url.includes('/status')) return json({ statuses: [{ context: 'ci', status: 'failure' }] })
    return json(
      method === 'GET' && /comments|\?/.test(url) ? [] : { id: ++id, body: 'ação '.repeat(50), head: { sha: 'a' } },
    )
  }
  const { signal } = new AbortController()
  const api = createApi({
    ...OPTIONS,
    fetchImpl,
    signal,
    retries: 1,
    requestTimeoutMs: 600_000,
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
    () => api.autoMerge(1),
    () => {
      const controller = new AbortController()
      queueMicrotask(() => controller.abort('aborted'))
      return api.request('/stall', { signal: controller.signal })
    },
  ]
  async function measure(calls) {
    for (let done = 0; done < calls; done += atOnce) {
      await Promise.all(range(atOnce, (n) => settle(kinds[(done + n) % kinds.length]())))
      if (done % 1000 === 0) await sleep(0)
    }
    return { wasm: memory.buffer.byteLength, heap: await settledHeap() }
  }
  const [warm, after] = [await measure(20_000), await measure(total)]
  const timers = process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length
  return {
    wasmGrowth: after.wasm - warm.wasm,
    heapGrowth: after.heap - warm.heap,
    listeners: getEventListeners(signal, 'abort').length,
    timers,
  }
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
  return { refusalMs, wasmBytes: memory.buffer.byteLength, peakBytes: process.resourceUsage().maxRSS * 1024 }
}

const scenarios = {
  '200,000 calls': () => mixedCalls(200_000, 5),
  '1,000 at once': () => mixedCalls(50_000, 1000),
  'endless body': endlessBody,
}
console.log(JSON.stringify({ ...(await scenarios[process.argv[2]]()), ends }))
