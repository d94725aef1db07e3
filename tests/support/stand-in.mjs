// A client of the built file whose fetch is scripted.
import assert from 'node:assert/strict'
import { createApi } from '../../pkg/forgejo-api.mjs'

export const BASE = 'http://127.0.0.1/api/v1'
export const REPO = '/repos/acme/site'
export const TOKEN = '0123456789abcdef0123456789abcdef01234567'
export const OPTIONS = { base: BASE, repository: 'acme/site', token: TOKEN }

// These tests may themselves run in an Actions job.
for (const name of Object.keys(process.env)) if (/^(FORGEJO|GITHUB)_/.test(name)) delete process.env[name]

export const json = (body, init) => new Response(JSON.stringify(body), init)
export const status = (code, text = '', headers = {}) => new Response(text || null, { status: code, headers })
export const rejection = (code) => new TypeError('fetch failed', { cause: Object.assign(new Error(code), { code }) })
export const never = () => new Promise(() => {})
export const range = (length, item = (number) => number) => Array.from({ length }, (_, index) => item(index + 1))

/**
 * `script` is a function of the request, or a list of answers whose last one repeats.
 * An answer is a Response, an Error to reject with, a function that gives an answer, or JSON.
 */
export function client(script, options) {
  const [requests, sleeps, retries] = [[], [], []]
  async function fetchImpl(url, init) {
    const { pathname, searchParams } = new URL(url)
    const path = pathname.replace(`/api/v1${REPO}`, '')
    const body = init.body && JSON.parse(init.body)
    const request = { url, init, method: init.method, path, query: Object.fromEntries(searchParams), body }
    let answer = Array.isArray(script) ? script[Math.min(requests.length, script.length - 1)] : script
    requests.push(request)
    if (typeof answer === 'function') answer = await answer(request)
    if (answer instanceof Error) throw answer
    return answer instanceof Response ? answer : json(answer)
  }
  const hooks = { sleepImpl: async (ms) => sleeps.push(ms), onRetry: (event) => retries.push(event) }
  const api = createApi({ ...OPTIONS, fetchImpl, jitter: false, ...hooks, ...options })
  return { api, requests, sleeps, retries, sent: () => requests.map(({ method, path }) => `${method} ${path}`) }
}

/** One page of `items`, as a server that caps pages at 50 sends it. */
export function page(items, { query }, { headers = { 'x-total-count': items.length } } = {}) {
  const size = Math.min(50, Number(query.limit))
  const slice = items.slice((query.page - 1) * size, query.page * size)
  return json(slice, { headers })
}

export const failure = (promise) =>
  promise.then(
    (value) => assert.fail(`resolved with ${JSON.stringify(value)}`),
    (error) => error,
  )

/** Sets environment variables until the test ends. */
export function setEnv(t, variables) {
  Object.assign(process.env, variables)
  t.after(() => {
    for (const name of Object.keys(variables)) delete process.env[name]
  })
}
