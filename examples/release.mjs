// Tags the default branch and publishes a release, with notes from the pull requests merged since the last one.
// Usage: node release.mjs <tag> <file>... In your repository, import your own copy of the file.
import { createHash } from 'node:crypto'
import { createReadStream, openAsBlob } from 'node:fs'
import { basename } from 'node:path'
import { forgejoApi } from '../pkg/forgejo-api.mjs'

const { paginate, request } = forgejoApi
const [tag, ...files] = process.argv.slice(2)
if (files.length === 0) throw new Error('Usage: node release.mjs <tag> <file>...')

/** Goes by commits, since a merge's time does not say which branch it reached. */
async function notes() {
  const [previous] = await paginate('GET /repos/{owner}/{repo}/releases', { query: { draft: false }, limit: 1 })
  const commits = await paginate('GET /repos/{owner}/{repo}/commits', {
    query: { sha: tag, not: previous?.tag_name, stat: false, files: false, verification: false },
  })
  const released = new Set(commits.map(({ sha }) => sha))
  const pulls = await paginate('GET /repos/{owner}/{repo}/pulls', { query: { state: 'closed' } })
  return pulls
    .filter(({ merge_commit_sha: sha }) => sha && released.has(sha))
    .map(({ title, number }) => `- ${title} (#${number})`)
    .join('\n')
}

/** @param {AsyncIterable<Uint8Array>} chunks */
async function sha256(chunks) {
  const hash = createHash('sha256')
  for await (const chunk of chunks) hash.update(chunk)
  return hash.digest('hex')
}

// Opened first, so that a misspelt file name leaves no tag behind.
const blobs = await Promise.all(files.map((file) => openAsBlob(file)))

await request('POST /repos/{owner}/{repo}/tags', { body: { tag_name: tag, message: `Release ${tag}` } })

// A draft until its assets are there and one has been read back.
const { id } = await request('POST /repos/{owner}/{repo}/releases', {
  body: { tag_name: tag, name: tag, body: await notes(), draft: true },
})

const assets = []
for (const [index, file] of files.entries()) {
  const upload = { params: { id }, query: { name: basename(file) }, body: blobs[index] }
  assets.push(await request('POST /repos/{owner}/{repo}/releases/{id}/assets', upload))
}

const download = await request(assets[0].browser_download_url, { as: 'stream' })
if ((await sha256(download)) !== (await sha256(createReadStream(files[0])))) {
  throw new Error(`The server's copy of ${files[0]} differs, so ${tag} stays a draft.`)
}

const release = await request('PATCH /repos/{owner}/{repo}/releases/{id}', { params: { id }, body: { draft: false } })
console.log(`Published ${release.html_url}`)
