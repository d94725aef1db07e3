// The larger features, small and at ten times the size, beside the shortest code on plain fetch that does the job.
// That code has no answer to a race or a lost reply: the extra requests are what those answers cost.
import assert from 'node:assert/strict'
import { busyTracker, isUntouched, tracker } from './changing-servers.mjs'
import { ACCOUNT, CLIENTS } from './clients.mjs'
import { interleave, timePerCall } from './measure.mjs'
import { methodsOver, sender } from './plain.mjs'
import { asset, label, prose } from './replies.mjs'
import { amount, ratio, row, table, time } from './report.mjs'
import { BASE, json, many, memoryFetch, quietServer } from './server.mjs'

/** @import { ForgejoApi } from '../js/forgejo-api.d.mts' */
/** @import { Tasks } from './measure.mjs' */
/** @import { Server } from './server.mjs' */
/** @typedef {Record<string, (...args: any[]) => Promise<any>>} Plain */
/**
 * `servers` makes a server in its first state. `ours` and `plain` must resolve alike.
 * @typedef {object} Job
 * @property {() => Server} servers
 * @property {(api: ForgejoApi) => Promise<unknown>} ours
 * @property {(plain: Plain) => Promise<unknown>} plain
 */

const LATENCY_MS = 20
const R = '/repos/{owner}/{repo}'
const MARK = '<!-- forgejo-api:sticky:size -->\n'

/** @param {number} size */
function quiet(size) {
  const server = quietServer(size)
  return () => server
}

/** @param {number} comments @param {string} [lastComment] @returns {Job} */
const stickyComment = (comments, lastComment) => ({
  servers: tracker({ comments, lastComment }),
  ours: async (api) => (await api.upsertComment(1, { marker: 'size', body: '2 kB' })).body,
  async plain({ call }) {
    const old = (await call('/issues/1/comments')).find((/** @type {any} */ { body }) => body.startsWith(MARK))
    const [path, method] = old ? [`/issues/comments/${old.id}`, 'PATCH'] : ['/issues/1/comments', 'POST']
    return (await call(path, method, { body: `${MARK}2 kB` })).body
  },
})

/** @type {[name: string, size: number, unit: string, job: (size: number) => Job][]} */
export const FEATURES = [
  [
    '`request` with a route',
    60,
    'words',
    (words) => {
      const body = { body: prose(1, words) }
      return {
        servers: quiet(1),
        ours: (api) => api.request(`PATCH ${R}/issues/{index}`, { params: { index: 2 }, body }),
        plain: ({ call }) => call('/issues/2', 'PATCH', body),
      }
    },
  ],
  [
    '`iterate`',
    200,
    'issues',
    (size) => ({
      servers: quiet(size),
      async ours(api) {
        let sum = 0
        for await (const { number } of api.iterate(`GET ${R}/issues`)) sum += number
        return sum
      },
      async plain({ send }) {
        for (let [sum, page] = [0, 1]; ; page++) {
          const [issues, headers] = await send(`/issues?limit=50&page=${page}`)
          for (const { number } of issues) sum += number
          if (page * 50 >= headers.get('x-total-count')) return sum
        }
      },
    }),
  ],
  [
    '`listIssues`, busy',
    200,
    'issues',
    (size) => ({
      servers: busyTracker(size),
      async ours(api) {
        const untouched = (await api.listIssues()).filter(({ number }) => isUntouched(number))
        assert.equal(untouched.length, ((size + size / 10) * 8) / 10)
      },
      // It loses and repeats issues, so there is no result to compare.
      async plain({ listIssues }) {
        await listIssues()
      },
    }),
  ],
  [
    'upload',
    1,
    'MB',
    (megabytes) => {
      const blob = new Blob([new Uint8Array(megabytes * 1e6)])
      const options = { params: { id: 1 }, query: { name: 'site.tar' }, body: blob }
      return {
        servers: () => (method) => json(method === 'GET' ? [] : asset(blob.size)),
        ours: (api) => api.request(`POST ${R}/releases/{id}/assets`, options),
        async plain({ fetch }) {
          const body = new FormData()
          body.append('attachment', blob, 'site.tar')
          return (await fetch('/releases/1/assets?name=site.tar', { method: 'POST', body })).json()
        },
      }
    },
  ],
  [
    'download',
    1,
    'MB',
    (megabytes) => ({
      servers: quiet(megabytes * 1e6),
      ours: async (api) => (await api.request(`GET ${R}/raw/{filepath}`, { params: { filepath: 'notas.md' } })).length,
      plain: async ({ fetch }) => (await (await fetch('/raw/notas.md')).arrayBuffer()).byteLength,
    }),
  ],
  [
    '`claimIssue`',
    20,
    'comments',
    (comments) => {
      const [from, to] = [label(1).name, label(2).name]
      return {
        servers: tracker({ comments }),
        ours: (api) => api.claimIssue(1, { from, to }),
        async plain({ call, addLabels }) {
          const held = (await call('/issues/1/labels')).find((/** @type {any} */ { name }) => name === from)
          if (held) await Promise.all([addLabels(1, [to]), call(`/issues/1/labels/${held.id}`, 'DELETE')])
          return Boolean(held)
        },
      }
    },
  ],
  [
    '`modifyFile`',
    10,
    'kB',
    (kilobytes) => ({
      servers: quiet(kilobytes * 1000),
      ours: async (api) => (await api.modifyFile('notas.md', (text) => `${text}mais\n`)).content,
      async plain({ getFileContents, updateFile }) {
        const old = await getFileContents('notas.md')
        const content = `${old.content}mais\n`
        await updateFile('notas.md', { content, sha: old.sha })
        return content
      },
    }),
  ],
  ['`upsertComment`, new', 20, 'comments', (comments) => stickyComment(comments)],
  ['`upsertComment`, again', 20, 'comments', (comments) => stickyComment(comments, `${MARK}1 kB`)],
  [
    '`ensureLabels`, half missing',
    4,
    'labels',
    (count) => {
      const wanted = many(count, (id) => ({ name: label(id).name, color: '#00aabb' }))
      return {
        servers: tracker({ labels: count / 2 }),
        ours: async (api) => (await api.ensureLabels(wanted)).map(({ name }) => name),
        async plain({ call }) {
          const known = new Map((await call('/labels')).map((/** @type {any} */ label) => [label.name, label]))
          const labels = await Promise.all(
            wanted.map((label) => known.get(label.name) ?? call('/labels', 'POST', label)),
          )
          return labels.map(({ name }) => name)
        },
      }
    },
  ],
  [
    '`createIssue` with labels',
    2,
    'labels',
    (count) => {
      const names = many(count, (id) => label(id).name)
      return {
        servers: tracker({ labels: 2 * count }),
        ours: (api) => api.createIssue({ title: 'Revisão', labels: names }),
        async plain({ call, createIssue }) {
          const named = (await call('/labels')).filter((/** @type {any} */ { name }) => names.includes(name))
          return createIssue({ title: 'Revisão', labels: named.map((/** @type {any} */ { id }) => id) })
        },
      }
    },
  ],
]

/** @param {typeof fetch} fetchImpl @returns {Plain} */
function newPlain(fetchImpl) {
  const send = sender({ ...ACCOUNT, base: BASE, fetchImpl })
  const headers = { Authorization: `token ${ACCOUNT.token}` }
  return {
    ...methodsOver(send),
    send,
    call: async (path, method, body) => (await send(path, method, body))[0],
    fetch: (path, init) => fetchImpl(`${BASE}/repos/${ACCOUNT.repository}${path}`, { ...init, headers }),
  }
}

/** New clients, each of whose runs meets a new server. @param {Job} job */
export async function connect(job, latencyMs = 0) {
  /** @type {Record<string, number>} */
  const requests = {}
  /** @param {'ours' | 'plain'} client @param {(fetchImpl: typeof fetch) => any} newClient */
  async function task(client, newClient) {
    let server = job.servers()
    const api = await newClient(
      memoryFetch((...request) => {
        requests[client]++
        return server(...request)
      }, latencyMs),
    )
    return () => {
      server = job.servers()
      requests[client] = 0
      return job[client](api)
    }
  }
  const ours = await task('ours', (fetchImpl) => CLIENTS.ours({ base: BASE, fetchImpl }))
  return { tasks: /** @type {Tasks} */ ({ ours, plain: await task('plain', newPlain) }), requests }
}

/** Requests and wall time are those of a client's first call, as in a short script. @param {string} filter */
export async function features(filter) {
  table('Feature', 'Input', 'Requests', 'plain', `Wall at ${LATENCY_MS} ms a request`, '÷ plain', 'CPU', '÷ plain')
  for (const [name, small, unit, newJob] of FEATURES.filter(([name]) => name.includes(filter))) {
    for (const size of [small, 10 * small]) {
      const job = newJob(size)
      const cpu = await timePerCall((await connect(job)).tasks, 'cpu', 15)
      /** @type {Record<string, string>} */
      const counts = {}
      const wall = await interleave(['ours', 'plain'], 3, async (client) => {
        const { tasks, requests } = await connect(job, LATENCY_MS)
        const start = performance.now()
        await tasks[client]()
        counts[client] = `${requests[client]}`
        return performance.now() - start
      })
      const times = [wall, cpu].flatMap(({ ours, plain }) => [time(ours), ratio(ours, plain)])
      row(name, amount(size, unit), counts.ours, counts.plain, ...times)
    }
  }
}
