// Runs one scenario of the host tests, and prints what came of it.
import { getEventListeners } from 'node:events'
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { json, OPTIONS, R, range, status } from './mock.mjs'
import { LONG_MS, settledHeap, tally, watchWasmMemory } from './scenario.mjs'

const wasmBytes = watchWasmMemory()
const { ends, settle } = tally()
const issue = async () => json({ number: 1 })

async function droppedClients() {
  const { signal } = new AbortController()
  class Bot {
    constructor() {
      const [onRetry, onResponse, sleepImpl] = range(3, () => (event) => this.log(event))
      const fetchImpl = () => this.fetch()
      this.api = createApi({ ...OPTIONS, signal, fetchImpl, onRetry, onResponse, sleepImpl })
      this.docs = this.api.repo('acme/docs')
    }
    log() {}
    fetch = issue
  }
  let alive = 0
  const registry = new FinalizationRegistry(() => alive--)
  async function drop(count) {
    for (const n of range(count)) {
      const bot = new Bot()
      registry.register(bot, alive++)
      if (n % 10 === 0) await settle((n % 20 ? bot.api : bot.docs).getIssue(1))
    }
    return { heap: await settledHeap(), wasm: wasmBytes() }
  }
  const [first, , last] = [await drop(5000), await drop(5000), await drop(5000)]
  const listeners = getEventListeners(signal, 'abort').length
  return { alive, listeners, heapGrowth: last.heap - first.heap, wasmGrowth: last.wasm - first.wasm }
}

/** Nothing but a call, a method or a derived client keeps these clients' callbacks from the collector. */
async function heldClients() {
  const collected = sleep(0).then(settledHeap)
  let retries = 0
  function newClient() {
    let attempts = 0
    const fetchImpl = () => collected.then(() => (attempts++ ? json([{ number: 1 }]) : status(502)))
    return createApi({ ...OPTIONS, fetchImpl, sleepImpl() {}, onRetry: () => retries++ })
  }
  const inFlight = settle(newClient().listIssues())
  const [{ listIssues }, docs, iterator] = [
    newClient(),
    newClient().repo('acme/docs'),
    newClient().iterate(`${R}/issues`),
  ]
  await collected
  await Promise.all([inFlight, ...[listIssues(), docs.listIssues(), iterator.next()].map(settle)])
  await iterator.return()
  return { retries }
}

/** Each word moves the end of the stack to another place in the frames of `act`. */
const padded = (words, act) => (() => act())(...Array(words))

/** Calls `act` in every frame from the end of the stack upwards, until it has returned 300 times. */
function atStackEnd(act) {
  const results = Array(300)
  let count = 0
  function descend() {
    try {
      descend()
    } catch {}
    if (count === results.length) return
    results[count] = act()
    count++
  }
  descend()
  return results
}

/** A runaway recursion that makes a call at every level. */
function runaway(act) {
  const results = []
  function descend() {
    results[results.length] = act()
    descend()
  }
  try {
    descend()
  } catch {}
  return results
}

/** Runs each mishap with another call in flight. All must settle, and old and new clients must work afterwards. */
async function survive(mishaps, paddings) {
  let gate
  const options = { ...OPTIONS, retries: 0, requestTimeoutMs: LONG_MS, fetchImpl: issue }
  const api = createApi({ ...options, fetchImpl: (url) => (url.endsWith('/2') ? gate.then(issue) : issue()) })
  const later = tally()
  const runs = range(paddings).flatMap((words) => Object.entries(mishaps).map((entry) => [...entry, words]))
  for (const [name, mishap, words] of runs) {
    let release
    gate = new Promise((resolve) => {
      release = resolve
    })
    const calls = [settle(api.getIssue(2))]
    await nextTurn()
    for (const result of [padded(words, () => mishap(api, options))].flat()) calls.push(settle(Promise.resolve(result)))
    release()
    const watchdog = setTimeout(() => {
      throw new Error(`a call stayed pending after ${name}`)
    }, 60_000)
    await Promise.all(calls)
    await Promise.all([api, createApi(options)].map((client) => later.settle(client.getIssue(1))))
    clearTimeout(watchdog)
  }
  return { mishaps: runs.length, later: later.ends }
}

function overflowAtManyDepths() {
  // The first load may be the one that runs out of stack, and that must not be remembered.
  atStackEnd(() => createApi(OPTIONS))
  const edit = { params: { index: 1 }, body: { state: 'closed' } }
  const acts = {
    getIssue: (api) => api.getIssue(1),
    createIssue: (api) => api.createIssue({ title: 'ação', body: 'texto' }),
    request: (api) => api.request(`PATCH ${R}/issues/{index}`, edit),
    iterate: (api) => api.iterate(`${R}/issues`).next(),
    createApi: (_, options) => createApi(options),
    repo: (api) => api.repo('acme/docs'),
  }
  const mishaps = Object.entries(acts).map(([name, act]) => [name, (...args) => atStackEnd(() => act(...args))])
  return survive(Object.fromEntries(mishaps), 16)
}

function overflowByRecursion() {
  const overflow = () => 1 + overflow()
  // Bounded, since a recursion that passes through an await never runs out of stack.
  const LEVELS = 5000
  const mishaps = {
    'a fetchImpl that overflows': (_, options) => createApi({ ...options, fetchImpl: overflow }).getIssue(1),
    'a hook that overflows': (_, options) => createApi({ ...options, onResponse: overflow }).getIssue(1),
    'a toJSON that overflows': (api) => api.request('/x', { method: 'POST', body: { toJSON: overflow } }),
    'recursion through fetchImpl'(_, options) {
      let level = 0
      const fetchImpl = () => (++level < LEVELS ? api.getIssue(1).then(issue, issue) : issue())
      const api = createApi({ ...options, fetchImpl, maxConcurrency: LEVELS })
      return api.getIssue(1)
    },
    'recursion through a getter'(api) {
      const calls = []
      let level = 0
      const draft = {
        get title() {
          if (++level < LEVELS) calls[level] = api.createIssue(draft)
          return 'ação'
        },
      }
      return [api.createIssue(draft), ...calls]
    },
    'a call at every level of a recursion': (api) => runaway(() => api.getIssue(1)),
  }
  return survive(mishaps, 8)
}

async function burst(base) {
  const api = createApi({ ...OPTIONS, base, retries: 0 })
  await Promise.all(range(5000, (n) => settle(api.getIssue(n))))
}

const scenarios = {
  'dropped clients': droppedClients,
  'held clients': heldClients,
  'at many depths': overflowAtManyDepths,
  'by recursion': overflowByRecursion,
  burst,
}
const [name, ...args] = process.argv.slice(2)
console.log(JSON.stringify({ ...(await scenarios[name](...args)), ends }))
