// Closes open issues that nobody has touched for some days, unless they are labelled keep-open.
// Usage: node close-stale-issues.mjs [days]. In your repository, import your own copy of the file.
import { forgejoApi } from '../pkg/forgejo-api.mjs'

const { addComment, paginate, request } = forgejoApi
const days = Number(process.argv[2] ?? 90)
const before = new Date(Date.now() - days * 86_400_000).toISOString()

/** @type {{ number: number, labels: { name: string }[] }[]} */
const stale = await paginate('/repos/{owner}/{repo}/issues', { query: { state: 'open', type: 'issues', before } })

for (const { number, labels } of stale) {
  if (labels.some(({ name }) => name === 'keep-open')) continue
  await addComment(number, `Closed after ${days} days without activity.`)
  await request(`/repos/{owner}/{repo}/issues/${number}`, { method: 'PATCH', body: { state: 'closed' } })
  console.log(`Closed #${number}.`)
}
