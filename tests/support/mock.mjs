// A client of the built file whose fetch is scripted.
import assert from 'node:assert/strict'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { elapsed, isVirtual, pause } from './virtual-time.mjs'

export const BASE = 'http://127.0.0.1/api/v1'
export const REPO = '/repos/acme/site'
/** The repository, as a caller of `request` writes it. */
export const R = '/repos/{owner}/{repo}'
export const TOKEN = '0123456789abcdef0123456789abcdef01234567'
export const OPTIONS = { base: BASE, repository: 'acme/site', token: TOKEN }

/** Accents, and common words that English lacks. */
export const PORTUGUESE = /[à-ü]|\b(um|uma|ou|de|da|em|sem|com|para|que|foi|tentativas?|falhou|aguardando|nenhuma?)\b/i

// In an Actions job these name a real server. The job's other variables stay, as they would for a user's tests.
const SERVER_VARIABLE = /^(FORGEJO|GITHUB)_(API_URL|SERVER_URL|REPOSITORY|API_TOKEN|TOKEN)$/
for (const name of Object.keys(process.env)) if (SERVER_VARIABLE.test(name)) delete process.env[name]

export const json = (body, init) => new Response(JSON.stringify(body), init)
export const status = (code, text = '', headers = {}) => new Response(text || null, { status: code, headers })
/** A `status` that can be served many times. */
export const reply = (code, text, headers) => () => status(code, text, headers)
export const rejection = (code) => new TypeError('fetch failed', { cause: Object.assign(new Error(code), { code }) })
export const reset = rejection('ECONNRESET')
export const never = () => new Promise(() => {})
export const range = (length, item = (number) => number) => Array.from({ length }, (_, index) => item(index + 1))
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)

/** A time as the server writes it, in whole seconds. */
export const ago = (seconds = 0) => `${new Date(Date.now() - seconds * 1000).toISOString().slice(0, 19)}Z`
export const httpDate = (secondsAgo = 0) => new Date(Date.now() - secondsAgo * 1000).toUTCString()

// An answer is a Response, an Error to reject with, JSON, or a function of the request that gives an answer.

/** The Response or the Error that an answer comes to. */
export async function respond(answer, request) {
  if (typeof answer !== 'function') return answer instanceof Response || answer instanceof Error ? answer : json(answer)
  const next = answer(request)
  return respond(next instanceof Promise ? await next : next, request)
}

/** Each answer once. The last one repeats. */
export function inTurn(...answers) {
  let served = 0
  return () => answers[Math.min(served++, answers.length - 1)]
}

/** One answer until `ms` of virtual time have passed, and then another. */
export const until = (ms, before, after) => {
  const start = elapsed()
  return () => (elapsed() - start < ms ? before : after)
}

/** Answers by 'METHOD /path', where `*` is one segment, given as `request.segment`. Any other route is a 404. */
export function routes(table) {
  const patterns = Object.keys(table).map((route) => [new RegExp(`^${route.replaceAll('*', '([^/]+)')}$`), route])
  return (request) => {
    for (const [pattern, route] of patterns) {
      const match = pattern.exec(request.line)
      if (!match) continue
      request.segment = match[1]
      return table[route]
    }
    return status(404, '{"message":"not found"}')
  }
}

function describeRequest(url, init) {
  const { pathname, searchParams } = new URL(url)
  const path = pathname.replace('/api/v1', '').replace(REPO, '') || '/'
  const isJson = typeof init.body === 'string' && /^[{[]/.test(init.body)
  const body = isJson ? JSON.parse(init.body) : init.body
  const [query, at] = [Object.fromEntries(searchParams), isVirtual() ? elapsed() : undefined]
  return { url, init, method: init.method, path, line: `${init.method} ${path}`, query, body, at }
}

/** `script` is an answer to every request, or a list of answers to give in turn. */
export function client(script, options, create = createApi) {
  const [requests, sleeps, retries] = [[], [], []]
  const server = Array.isArray(script) ? inTurn(...script) : script
  async function fetchImpl(url, init) {
    const request = describeRequest(url, init)
    requests.push(request)
    const answer = await respond(server, request)
    if (answer instanceof Error) throw answer
    return answer
  }
  async function sleepImpl(ms) {
    sleeps.push(ms)
    if (isVirtual()) await pause(ms)
  }
  const onRetry = (event) => retries.push(event)
  return {
    api: create({ ...OPTIONS, fetchImpl, jitter: false, sleepImpl, onRetry, ...options }),
    requests,
    sleeps,
    retries,
    sent: () => requests.map(({ line }) => line),
    writes: () => requests.filter(({ method }) => method !== 'GET'),
  }
}

/** The rows of the page asked for, from a server that caps pages. */
export function rowsOf(items, { query }, cap = 50) {
  const [size, number] = [Math.min(cap, Number(query.limit ?? 30)), Number(query.page ?? 1)]
  return items.slice((number - 1) * size, number * size)
}

/** One page of `items`, with its total. */
export function page(items, request, { cap, headers = { 'x-total-count': items.length } } = {}) {
  return json(rowsOf(items, request, cap), { headers })
}

export const failure = (promise) =>
  promise.then(
    (value) => assert.fail(`resolved with ${JSON.stringify(value)}`),
    (error) => error,
  )

export async function collect(iterable) {
  const items = []
  for await (const item of iterable) items.push(item)
  return items
}

const envBefore = new WeakMap()

/** Sets environment variables, or with `undefined` unsets them, until the test ends. */
export function setEnv(t, variables) {
  if (!envBefore.has(t)) {
    envBefore.set(t, {})
    t.after(() => assignEnv(envBefore.get(t)))
  }
  const before = Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name]]))
  envBefore.set(t, { ...before, ...envBefore.get(t) })
  assignEnv(variables)
}

function assignEnv(variables) {
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) delete process.env[name]
    else process.env[name] = value
  }
}
