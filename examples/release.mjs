// Waits for a commit's checks, then tags it and publishes a release. If the job dies, run it again.
// Usage: node release.mjs <tag> <commit or branch> <file>... In your repository, import your own copy of the file.
import { openAsBlob } from 'node:fs'
import { basename } from 'node:path'
import { forgejoApi } from '../pkg/forgejo-api.mjs'

const { publishRelease, waitForCommit } = forgejoApi
const [tag, ref, ...files] = process.argv.slice(2)
if (!ref) throw new Error('Usage: node release.mjs <tag> <commit or branch> <file>...')

const assets = await Promise.all(files.map(async (file) => ({ name: basename(file), content: await openAsBlob(file) })))

// The tag goes on the commit that passed, even if the branch has moved since.
const { sha } = await waitForCommit(ref, { requiredContexts: ['CI / test (push)'], log: console.error })
const release = await publishRelease({ tag, target: sha, assets })
console.log(`Published ${release.html_url}`)
