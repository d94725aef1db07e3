// Merges a pull request once its checks pass, and says on it why if it cannot.
// Usage: node auto-merge.mjs <number>. In your repository, import your own copy of the file.
import { ForgejoError, forgejoApi } from '../pkg/forgejo-api.mjs'

const number = process.argv[2]

try {
  const { merged, pr } = await forgejoApi.autoMerge(number, {
    pollMs: Number(process.env.POLL_MS ?? 15_000),
    deleteBranch: true,
    log: console.log,
  })
  console.log(`#${pr.number} ${merged ? 'is merged' : 'is closed or a draft, so it was not merged'}.`)
} catch (error) {
  if (!(error instanceof ForgejoError && ['CHECKS_FAILED', 'NOT_MERGEABLE'].includes(error.code))) throw error
  await forgejoApi.addComment(number, error.message)
  console.error(error.message)
  process.exitCode = 1
}
