// Writes a version to the file VERSION on a branch, and keeps one pull request open for it. Safe to run again.
// Usage: node bump-version.mjs <version>. In your repository, import your own copy of the file.
// It needs a personal token, since the job's own may not push.
import { forgejoApi } from '../pkg/forgejo-api.mjs'

const { commitFiles, getFileContents, upsertPullRequest } = forgejoApi
const [version] = process.argv.slice(2)
if (!version) throw new Error('Usage: node bump-version.mjs <version>')

const [base, head, title] = ['main', `bump/${version}`, `Bump the version to ${version}`]
const current = (await getFileContents('VERSION', base)).content.trim()

if (current === version) {
  console.log(`${base} is at ${version} already.`)
} else {
  await commitFiles({ branch: head, from: base, message: title, files: { VERSION: `${version}\n` } })
  const pull = await upsertPullRequest({ head, base, title, body: `From ${current} to ${version}.` })
  console.log(`See ${pull.html_url}`)
}
