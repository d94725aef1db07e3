// Closes open issues that nobody has touched for some days, unless they are labelled keep-open.
// Usage: node close-stale-issues.mjs [days]. In your repository, import your own copy of the file.
import { forgejoApi } from '../pkg/forgejo-api.mjs'

const { closeIssue, iterate, upsertComment } = forgejoApi
const days = Number(process.argv[2] ?? 90)
const before = new Date(Date.now() - days * 86_400_000)

// Each issue that is closed leaves the list and moves the rest up, and iterate still skips none.
const stale = iterate('GET /repos/{owner}/{repo}/issues', { query: { state: 'open', type: 'issues', before } })

for await (const { number, labels } of stale) {
  if (labels.some(({ name }) => name === 'keep-open')) continue
  await upsertComment(number, { marker: 'stale', body: `Closed after ${days} days without activity.` })
  await closeIssue(number)
  console.log(`Closed #${number}.`)
}
