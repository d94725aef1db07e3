// A mock server on which nothing changes. Each reply is encoded once, so every client pays the same for it.
import { setTimeout as sleep } from 'node:timers/promises'
import * as make from './replies.mjs'

export const BASE = 'http://127.0.0.1/api/v1'
const [DEFAULT_PAGE, PAGE_CAP] = [30, 50]

/** @typedef {{ status: number, headers: Record<string, string>, body: Uint8Array<ArrayBuffer> | null }} Reply */
/** @typedef {(method: string, url: string, body?: any) => Reply} Server */

/** @param {unknown} value */
export const encode = (value) => Buffer.from(JSON.stringify(value))

/**
 * @param {Uint8Array<ArrayBuffer>} body
 * @param {Record<string, string>} [headers]
 * @returns {Reply}
 */
export const ok = (body, headers) => ({
  status: 200,
  headers: {
    'content-type': 'application/json;charset=utf-8',
    'content-length': `${body.length}`,
    date: new Date().toUTCString(),
    ...headers,
  },
  body,
})

/** @param {unknown} value @param {Record<string, string>} [headers] */
export const json = (value, headers) => ok(encode(value), headers)
export const noContent = () => ({ status: 204, headers: {}, body: null })

/** @template T @param {number} length @param {(id: number) => T} item */
export const many = (length, item) => Array.from({ length }, (_, index) => item(index + 1))

/** Whether `since` lets in something that last changed at `ms`. @param {URL} url @param {number} ms */
export const isSince = (url, ms) => !(Date.parse(url.searchParams.get('since') ?? '') > ms)

/**
 * The rows of the page that `url` asks for, and its headers.
 * @template T @param {URL} url @param {T[]} rows @returns {[T[], Record<string, string>]}
 */
export function pageOf(url, rows) {
  const limit = Math.min(PAGE_CAP, Number(url.searchParams.get('limit')) || DEFAULT_PAGE)
  const number = Number(url.searchParams.get('page')) || 1
  const next = new URL(url)
  next.searchParams.set('page', `${number + 1}`)
  const link = number * limit < rows.length && { link: `<${next}>; rel="next"` }
  return [rows.slice((number - 1) * limit, number * limit), { 'x-total-count': `${rows.length}`, ...link }]
}

/**
 * Every list has `size` items, and the file has `size` bytes.
 * @param {number} size
 * @returns {Server}
 */
export function quietServer(size) {
  const oldestFirst = () => many(size, (id) => id)
  const newestFirst = () => oldestFirst().reverse()
  /** @param {URL} url @param {number[]} ids */
  const changed = (url, ids) => (isSince(url, Date.parse(make.TIME)) ? ids : [])

  /** @param {URL} url @param {number[]} all @param {(id: number) => object} item @param {(items: object[]) => unknown} wrap */
  function page(url, all, item, wrap = (items) => items) {
    const [ids, headers] = pageOf(url, all)
    return json(wrap(ids.map(item)), headers)
  }
  const file = () => Buffer.from(make.textOf(size))

  /** @type {[RegExp, (url: URL) => Reply][]} */
  const routes = [
    [/\/user$/, () => json(make.user(1))],
    [/\/repos\/[^/]+\/[^/]+$/, () => json(make.repository)],
    [/GET .*\/issues$/, (url) => page(url, changed(url, newestFirst()), make.issue)],
    [/GET .*\/pulls$/, (url) => page(url, newestFirst(), make.pull)],
    [/\/git\/commits\//, () => json({ sha: make.sha(2) })],
    [/\/files$/, (url) => page(url, oldestFirst(), make.changedFile)],
    [/\/status$/, (url) => page(url, oldestFirst(), make.status, make.combined)],
    [/GET .*\/comments$/, (url) => json(changed(url, oldestFirst()).map(make.comment))],
    [/\/comments$/, () => json(make.comment(2))],
    [/\/labels$/, () => json(many(size, make.label))],
    [/DELETE |\/merge$|\/dispatches$/, noContent],
    [/\/issues(\/\d+)?$/, (url) => json(make.issue(Number(/\d*$/.exec(url.pathname)?.[0] || 2)))],
    [/\/pulls(\/\d+)?$/, () => json(make.pull(2))],
    [/GET .*\/contents\//, () => json(make.contents(file()))],
    [/\/contents\//, () => json(make.fileWritten)],
    [/\/(raw|media)\//, () => ok(file(), { 'content-type': 'text/plain; charset=utf-8' })],
    [/GET .*\/branch_protections$/, () => json(many(size, make.protection))],
    [/\/branch_protections/, () => json(make.protection(1))],
  ]
  /** @type {Map<string, Reply>} */
  const encoded = new Map()
  return (method, address) => {
    let reply = encoded.get(method + address)
    if (!reply) {
      const url = new URL(address, BASE)
      const route = routes.find(([pattern]) => pattern.test(`${method} ${url.pathname}`))
      // Not thrown, since a client would take that for a lost connection and carry on.
      if (!route) console.error(`The mock server has no ${method} ${address}`)
      reply = route ? route[1](url) : { ...json({}), status: 404 }
      encoded.set(method + address, reply)
    }
    return reply
  }
}

/**
 * @param {Server} server
 * @returns {typeof fetch}
 */
export const memoryFetch =
  (server, latencyMs = 0) =>
  async (input, init) => {
    if (latencyMs) await sleep(latencyMs)
    const [method, url] = input instanceof Request ? [input.method, input.url] : [init?.method ?? 'GET', `${input}`]
    // An upload is encoded and read, as a real fetch would do.
    if (init?.body && typeof init.body !== 'string') await new Response(init.body).body?.pipeTo(new WritableStream())
    const { body, ...head } = server(method, url, init?.body)
    return new Response(body, head)
  }
