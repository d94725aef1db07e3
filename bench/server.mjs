// A stand-in server with a page cap of 50. Each reply is encoded once, so every client pays the same for it.
import { setTimeout as sleep } from 'node:timers/promises'
import * as make from './replies.mjs'

export const BASE = 'http://127.0.0.1/api/v1'
const PAGE_CAP = 50

/** @typedef {{ status: number, headers: Record<string, string>, body: Uint8Array<ArrayBuffer> | null }} Reply */

/**
 * @param {unknown} value
 * @param {Record<string, string>} [headers]
 * @returns {Reply}
 */
function json(value, headers) {
  const body = Buffer.from(JSON.stringify(value))
  const common = { 'content-type': 'application/json;charset=utf-8', 'content-length': `${body.length}` }
  return { status: 200, headers: { ...common, ...headers }, body }
}

/** @template T @param {number} length @param {(id: number) => T} item */
const many = (length, item, first = 1) => Array.from({ length }, (_, index) => item(first + index))

/**
 * Every list has `size` items, and the file has `size` bytes.
 * @param {number} size
 * @returns {(method: string, url: string) => Reply}
 */
export function router(size) {
  /** @param {URL} url @param {(id: number) => object} item @param {(items: object[]) => unknown} wrap */
  function page(url, item, wrap = (items) => items) {
    const limit = Math.min(PAGE_CAP, Number(url.searchParams.get('limit') ?? 30))
    const number = Number(url.searchParams.get('page') ?? 1)
    const skipped = (number - 1) * limit
    const next = new URL(url)
    next.searchParams.set('page', `${number + 1}`)
    const items = many(Math.max(0, Math.min(limit, size - skipped)), item, skipped + 1)
    return json(wrap(items), {
      'x-total-count': `${size}`,
      ...(skipped + limit < size && { link: `<${next}>; rel="next"` }),
    })
  }
  const file = () => Buffer.from(make.textOf(size))
  const empty = () => ({ status: 204, headers: {}, body: null })

  /** @type {[RegExp, (url: URL) => Reply][]} */
  const routes = [
    [/GET .*\/issues$/, (url) => page(url, make.issue)],
    [/GET .*\/pulls$/, (url) => page(url, make.pull)],
    [/\/files$/, (url) => page(url, make.changedFile)],
    [/\/status$/, (url) => page(url, make.status, make.combined)],
    [/GET .*\/comments$/, () => json(many(size, make.comment))],
    [/\/comments$/, () => json(make.comment(2))],
    [/\/labels$/, () => json(many(size, make.label))],
    [/DELETE |\/merge$|\/dispatches$/, empty],
    [/\/issues(\/\d+)?$/, (url) => json(make.issue(Number(/\d*$/.exec(url.pathname)?.[0] || 2)))],
    [/\/pulls(\/\d+)?$/, () => json(make.pull(2))],
    [/GET .*\/contents\//, () => json(make.contents(file()))],
    [/\/contents\//, () => json(make.fileWritten)],
    [/\/raw\//, () => ({ status: 200, headers: {}, body: file() })],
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
      if (!route) throw new Error(`no route for ${method} ${address}`)
      reply = route[1](url)
      encoded.set(method + address, reply)
    }
    return reply
  }
}

/**
 * @param {number} size
 * @returns {typeof fetch}
 */
export function memoryFetch(size, latencyMs = 0) {
  const route = router(size)
  return async (input, init) => {
    if (latencyMs) await sleep(latencyMs)
    const [method, url] = input instanceof Request ? [input.method, input.url] : [init?.method ?? 'GET', `${input}`]
    const { body, ...head } = route(method, url)
    return new Response(body, head)
  }
}
