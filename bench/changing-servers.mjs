// Mock servers that remember writes. Each function prepares its rows once, and returns a maker of new servers.
import { createHash } from 'node:crypto'
import * as make from './replies.mjs'
import { encode, isSince, json, many, noContent, ok, pageOf, quietServer } from './server.mjs'

/** @import { Server, Reply } from './server.mjs' */
/** @typedef {[RegExp, (url: URL, body: any) => Reply][]} Routes */

const LONG_AGO = Date.parse(make.TIME)
const [OPEN, COMMA, CLOSE] = ['[', ',', ']'].map((text) => Buffer.from(text))
const now = () => `${new Date().toISOString().slice(0, 19)}Z`
/** @param {URL} url */
const lastId = (url) => Number(url.pathname.split('/').at(-1))

/** @param {Buffer[]} rows @param {Record<string, string>} headers */
const list = (rows, headers = { 'x-total-count': `${rows.length}` }) =>
  ok(Buffer.concat([OPEN, ...rows.flatMap((row) => [COMMA, row]).slice(1), CLOSE]), headers)

/** @param {Routes} routes @param {Server} otherwise @returns {Server} */
const over = (routes, otherwise) => (method, address, body) => {
  const url = new URL(address)
  const route = routes.find(([pattern]) => pattern.test(`${method} ${url.pathname}`))
  return route ? route[1](url, typeof body === 'string' && JSON.parse(body)) : otherwise(method, address)
}

/** Issues with these numbers never change on a busy tracker. @param {number} number */
export const isUntouched = (number) => number % 10 > 1

/**
 * `size` open issues. Before every fourth request from the second, one closes near the head or an old one reopens.
 * @param {number} size
 */
export function busyTracker(size) {
  const numbers = many(size + size / 10, (number) => number).reverse()
  const rows = new Map(numbers.map((number) => [number, encode(make.issue(number))]))
  const [toClose, toReopen] = [1, 0].map((digit) => numbers.filter((number) => number % 10 === digit))
  toReopen.reverse().length = size / 10
  return () => {
    const [closed, touched] = [new Set(toReopen), new Set()]
    let requests = 0
    /** @param {number} turn */
    function change(turn) {
      const number = (turn % 2 ? toReopen : toClose)[(turn >> 1) % toReopen.length]
      if (!closed.delete(number)) closed.add(number)
      touched.add(number)
    }
    return /** @type {Server} */ (_, address) => {
      if (requests++ % 4 === 1) change(requests >> 2)
      const url = new URL(address)
      const [hasClosed, hasOld] = [url.searchParams.get('state') === 'all', isSince(url, LONG_AGO)]
      const matching = numbers.filter((number) => (hasClosed || !closed.has(number)) && (hasOld || touched.has(number)))
      const [page, headers] = pageOf(url, matching)
      return list(
        page.map((number) => /** @type {Buffer} */ (rows.get(number))),
        headers,
      )
    }
  }
}

/**
 * Issue 1, with label 1 and `comments` old comments, in a repository with `labels` labels.
 * @param {{ comments?: number, labels?: number, lastComment?: string }} contents `lastComment` is by our account
 */
export function tracker({ comments = 0, labels = 2, lastComment }) {
  const quiet = quietServer(1)
  const oldComments = many(comments, (id) => ({
    ...make.comment(id),
    ...(id === comments && lastComment && { body: lastComment, user: make.user(1) }),
  })).map((comment) => ({ id: comment.id, at: LONG_AGO, row: encode(comment) }))
  const oldLabels = many(labels, make.label)
  const [issue, blankComment] = [make.issue(1), { ...make.comment(0), user: make.user(1) }]
  let id = 1_000_000

  return () => {
    let [thread, held] = [oldComments, oldLabels.slice(0, 1)]
    const known = [...oldLabels]
    /** @param {(string | number)[]} wanted */
    const find = (wanted) => known.filter(({ id, name }) => wanted.includes(id) || wanted.includes(name))
    /** @param {number} id @param {string} body */
    function write(id, body) {
      const row = encode({ ...blankComment, id, body, created_at: now(), updated_at: now() })
      thread = [...thread.filter((comment) => comment.id !== id), { id, at: Date.now(), row }]
      return ok(row)
    }
    /** @type {Routes} */
    const routes = [
      [/GET .*\/comments$/, (url) => list(thread.filter(({ at }) => isSince(url, at)).map(({ row }) => row))],
      [/POST .*\/comments$/, (_, { body }) => write(++id, body)],
      [/PATCH .*\/comments\/\d+$/, (url, { body }) => write(lastId(url), body)],
      [
        /DELETE /,
        (url) => {
          if (url.pathname.includes('/labels/')) held = held.filter(({ id }) => id !== lastId(url))
          else thread = thread.filter(({ id }) => id !== lastId(url))
          return noContent()
        },
      ],
      [/GET .*\/issues\/1$/, () => json({ ...issue, labels: held })],
      [
        /\/issues\/1\/labels$/,
        (_, body) => {
          held = [...new Set([...held, ...find(body?.labels ?? [])])]
          return json(held)
        },
      ],
      [/POST .*\/issues$/, (_, body) => json({ ...issue, ...body, id: ++id, labels: find(body.labels) })],
      [/\/orgs\/.*\/labels$/, () => list([])],
      [
        /GET .*\/labels$/,
        (url) => (url.searchParams.has('page') ? json(...pageOf(url, known)) : list(known.map(encode))),
      ],
      [/POST .*\/labels$/, (_, { name }) => json(known[known.push({ ...make.label(++id), name }) - 1])],
    ]
    return over(routes, quiet)
  }
}

const notFound = () => ({ ...json({ message: 'not found' }), status: 404 })
const tip = () => json([{ sha: make.sha(1) }])

/** A repository with no release yet. */
export const releases = () => () => {
  /** @type {any} */
  let release
  /** @type {Routes} */
  const routes = [
    [/GET .*\/commits$/, tip],
    [/GET .*\/releases\//, () => (release ? json(release) : notFound())],
    [/GET .*\/tags\//, () => (release?.draft === false ? json({ commit: { sha: make.sha(1) } }) : notFound())],
    [
      /POST .*\/assets$/,
      (url) => {
        const asset = { ...make.asset(1), id: release.assets.length + 1, name: url.searchParams.get('name') }
        release.assets.push(asset)
        return json(asset)
      },
    ],
    [
      /\/releases/,
      (_, fields) => {
        release = { id: 1, assets: [], author: make.user(1), ...release, ...fields }
        return json(release)
      },
    ],
  ]
  return over(routes, quietServer(1))
}

/** @param {string} text */
export const blobSha = (text) =>
  createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest('hex')

/** A branch that holds these files. @param {Record<string, string>} files */
export function branchWith(files) {
  const entries = Object.entries(files).map(([path, text]) => ({
    path,
    mode: '100644',
    type: 'blob',
    size: Buffer.byteLength(text),
    sha: blobSha(text),
  }))
  const tree = json({ sha: make.sha(1), tree: entries, truncated: false, page: 1, total_count: entries.length })
  /** @param {string} path */
  const contents = (path) => ({ ...make.contents(Buffer.from(files[path])), path, sha: blobSha(files[path]) })
  const commit = { ...make.fileWritten.commit, parents: [{ sha: make.sha(1) }] }
  /** @type {Routes} */
  const routes = [
    [/GET .*\/commits$/, tip],
    [/GET .*\/trees\//, () => tree],
    [/GET .*\/contents\//, (url) => json(contents(url.pathname.split('/contents/')[1]))],
    [
      /POST .*\/contents$/,
      (_, body) => json({ commit, files: body.files.map((/** @type {any} */ { path }) => contents(path)) }),
    ],
  ]
  return () => over(routes, quietServer(1))
}

/** A repository with no open pull request yet. */
export const pullRequests = () => () => {
  /** @type {Buffer<ArrayBuffer>[]} */
  const open = []
  /** @type {Routes} */
  const routes = [
    [/GET .*\/pulls$/, () => list(open)],
    [/POST .*\/pulls$/, (_, { title }) => ok(open[open.push(encode({ ...make.pull(2), title })) - 1])],
  ]
  return over(routes, quietServer(1))
}
