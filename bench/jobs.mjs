// A release and a commit of many files, beside the same jobs on plain fetch.
import { blobSha, branchWith, releases } from './changing-servers.mjs'
import { connect } from './features.mjs'
import { timeOfSlowCall } from './measure.mjs'
import { prose } from './replies.mjs'
import { ratio, row, table, time } from './report.mjs'
import { many } from './server.mjs'

/** @import { Job, Plain } from './features.mjs' */

const LATENCY_MS = 50

/** @param {string} [target] @returns {Job} */
function release(target) {
  const assets = many(10, (id) => ({ name: `site-${id}.tar`, content: new Blob([new Uint8Array(100_000)]) }))
  /** @param {{ assets: { name: string }[] }} release */
  const namesIn = ({ assets }) => assets.map(({ name }) => name).sort()
  return {
    servers: releases(),
    ours: async (api) => namesIn(await api.publishRelease({ tag: 'v1', target, assets })),
    async plain({ call, fetch }) {
      const found = await fetch('/releases/tags/v1')
      const draft = { tag_name: 'v1', target_commitish: target, draft: true }
      const { id } = await (found.ok ? found.json() : call('/releases', 'POST', draft))
      for (const { name, content } of assets) {
        const body = new FormData()
        body.append('attachment', content, name)
        await (await fetch(`/releases/${id}/assets?name=${name}`, { method: 'POST', body })).json()
      }
      return namesIn(await call(`/releases/${id}`, 'PATCH', { draft: false }))
    },
  }
}

/**
 * Half of the files change.
 * @param {(plain: Plain, paths: string[]) => Promise<string[]>} readShas How plain code learns the blobs' shas.
 * @returns {Job}
 */
function commit(readShas) {
  const paths = many(200, (id) => `docs/${id % 20}/${id}.md`)
  const before = Object.fromEntries(paths.map((path, index) => [path, prose(index, 300)]))
  const files = Object.fromEntries(paths.map((path, index) => [path, before[path] + (index % 2 ? 'mais\n' : '')]))
  return {
    servers: branchWith(before),
    ours: async (api) => (await api.commitFiles({ branch: 'main', message: 'Atualiza', files })).sha,
    async plain(plain) {
      const shas = await readShas(plain, paths)
      const changes = paths
        .map((path, index) => ({ operation: 'update', path, sha: shas[index] }))
        .filter(({ path, sha }) => sha !== blobSha(files[path]))
        .map((change) => ({ ...change, content: Buffer.from(files[change.path]).toString('base64') }))
      return (await plain.call('/contents', 'POST', { branch: 'main', message: 'Atualiza', files: changes })).commit.sha
    },
  }
}

/** @type {Parameters<typeof commit>[0]} */
async function fileByFile({ call }, paths) {
  const shas = []
  for (const path of paths) shas.push((await call(`/contents/${path}?ref=main`)).sha)
  return shas
}

/** @type {Parameters<typeof commit>[0]} */
async function fromTheTree({ call }, paths) {
  const { tree } = await call('/git/trees/main?recursive=true')
  const shas = new Map(tree.map((/** @type {any} */ { path, sha }) => [path, sha]))
  return paths.map((path) => shas.get(path))
}

/** @type {[method: string, input: string, plain: string, job: () => Job][]} */
export const JOBS = [
  ['publishRelease', '10 assets', 'uploads in turn', () => release()],
  ['publishRelease', '10 assets and a `target`', 'uploads in turn', () => release('main')],
  ['commitFiles', '200 files', 'reads each file', () => commit(fileByFile)],
  ['commitFiles', '200 files', 'reads the tree', () => commit(fromTheTree)],
]

/** @param {string} filter */
export async function jobs(filter) {
  table('Job', 'Input', 'Plain code', 'Requests', 'plain', `Wall at ${LATENCY_MS} ms a request`, 'plain')
  for (const [method, input, plain, newJob] of JOBS.filter(([method]) => method.includes(filter))) {
    const { tasks, requests } = await connect(newJob(), LATENCY_MS)
    const ms = await timeOfSlowCall(tasks)
    const times = [time(ms.ours), `${time(ms.plain)} (${ratio(ms.ours, ms.plain)})`]
    row(`\`${method}\``, input, plain, `${requests.ours}`, `${requests.plain}`, ...times)
  }
}
