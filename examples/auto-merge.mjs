// Merges a pull request once its checks pass, and says on it why if it cannot.
// Usage: node auto-merge.mjs <number>. In your repository, import your own copy of the file.
import { ForgejoError, forgejoApi } from '../pkg/forgejo-api.mjs'

const ADVICE = {
  approvals: 'It needs more approvals.',
  'changes-requested': 'A reviewer has asked for changes.',
  behind: 'Its branch is behind the base, and must be updated.',
  dependencies: 'It depends on an issue that is still open.',
  permission: 'This account may not merge into the base.',
}

/**
 * What to tell the author, unless the failure is not theirs to mend.
 * @param {unknown} error
 */
function explain(error) {
  if (!(error instanceof ForgejoError)) return undefined
  if (error.reason) return `Not merged (${error.reason}). ${ADVICE[error.reason]}`
  return ['CHECKS_FAILED', 'CHECKS_TIMEOUT', 'NOT_MERGEABLE'].includes(error.code) ? error.message : undefined
}

const number = process.argv[2]

try {
  const { merged, pr } = await forgejoApi.autoMerge(number, {
    // One pattern a line, since a pattern may hold commas. With none, branch protection names the checks.
    requiredContexts: process.env.REQUIRED_CONTEXTS?.match(/\S.*\S|\S/g),
    pollMs: Number(process.env.POLL_MS ?? 15_000),
    deleteBranch: true,
    log: console.log,
  })
  console.log(`#${pr.number} ${merged ? 'is merged' : 'is closed or a draft, so it was not merged'}.`)
} catch (error) {
  const body = explain(error)
  if (!body) throw error
  // A later run edits this comment, and adds no other.
  await forgejoApi.upsertComment(number, { marker: 'auto-merge', body })
  console.error(body)
  process.exitCode = 1
}
