// Prints the time of one large call, and what it adds to this process's peak resident set.
// Usage: large-call.mjs <ours|plain> <base> <call> <size> <file>
import assert from 'node:assert/strict'
import { existsSync, openAsBlob, readFileSync } from 'node:fs'
import { ACCOUNT, CLIENTS } from './clients.mjs'
import { createApi as createPlain } from './plain.mjs'
import { textOf } from './replies.mjs'

const [client, base, name, sizeText, file] = process.argv.slice(2)
const [isOurs, size] = [client === 'ours', Number(sizeText)]
const api = isOurs ? await CLIENTS.ours({ base }) : createPlain({ ...ACCOUNT, base })
const headers = { Authorization: `token ${ACCOUNT.token}` }
const content = name === 'createFile' ? textOf(size) : ''

/** @param {Blob} blob */
async function plainUpload(blob) {
  const body = new FormData()
  body.append('attachment', blob, 'site.tar')
  const url = `${base}/repos/${ACCOUNT.repository}/releases/1/assets?name=site.tar`
  // Unless redirects are errors, Node's fetch keeps a copy of all that it sends.
  return (await fetch(url, { method: 'POST', headers, body, redirect: 'error', window: null })).json()
}

/** @type {Record<string, () => Promise<unknown>>} */
const calls = {
  async upload() {
    const body = await openAsBlob(file)
    const options = { params: { id: 1 }, query: { name: 'site.tar' }, body }
    const route = 'POST /repos/{owner}/{repo}/releases/{id}/assets'
    const { size: received } = await (isOurs ? api.request(route, options) : plainUpload(body))
    assert.ok(received >= size)
  },
  async download() {
    const url = new URL('/attachments/1', base).href
    const stream = isOurs ? await api.request(url, { as: 'stream' }) : (await fetch(url, { headers })).body
    let received = 0
    for await (const chunk of stream) received += chunk.length
    assert.equal(received, size)
  },
  listIssues: () => api.listIssues(),
  getFileContents: () => api.getFileContents('notas.md'),
  createFile: () => api.createFile('notas.md', { content }),
}

/** On Linux, `maxRSS` starts from the parent's size. */
function peakBytes() {
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : ''
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS)
}

await api.getIssue(2)
const [before, start] = [process.memoryUsage.rss(), performance.now()]
await calls[name]()
console.log(JSON.stringify({ ms: performance.now() - start, megabytes: (peakBytes() - before) / 1e6 }))
process.exit()
