// Merges the pull requests labelled `auto-merge` whose checks have passed, and says on each why it cannot.
// Usage: node auto-merge.mjs, or with the number of one pull request, labelled or not.
// In your repository, import your own copy of the file.
import { createApi, ForgejoError } from '../pkg/forgejo-api.mjs'

const forgejoApi = createApi({ locale: 'en' })
const LABEL = 'auto-merge'
const ADVICE = {
  approvals: 'It needs more approvals.',
  'changes-requested': 'A reviewer has asked for changes.',
  behind: 'Its branch is behind the base, and must be updated.',
  dependencies: 'It depends on an issue that is still open.',
  permission: 'This account may not merge into the base.',
}

/**
 * What to say on the pull request, unless the failure has nothing to do with it.
 * @param {unknown} error
 */
function explain(error) {
  if (!(error instanceof ForgejoError)) return undefined
  if (error.reason) return `Not merged (${error.reason}). ${ADVICE[error.reason]}`
  // A check that was skipped, or a name that matches none, will not pass by waiting.
  if (error.code === 'CHECKS_TIMEOUT' && /\(skipped\)|contexts seen/.test(error.message)) return error.message
  return ['CHECKS_FAILED', 'NOT_MERGEABLE', 'CONFIG'].includes(error.code) ? error.message : undefined
}

/**
 * Resolves false if the pull request needs someone's attention.
 * @param {number | string} number
 */
async function merge(number) {
  try {
    const { merged } = await forgejoApi.autoMerge(number, {
      // One pattern a line, since a pattern may hold commas. With none, branch protection names the checks.
      requiredContexts: process.env.REQUIRED_CONTEXTS?.match(/\S.*\S|\S/g),
      // This workflow's own statuses are not checks.
      ignoreContexts: ['Auto-merge / *'],
      // Just enough polls for a conflict to show. The checks may be waiting for this job's runner.
      timeoutMs: Number(process.env.TIMEOUT_MS ?? 10_000),
      pollMs: Number(process.env.POLL_MS ?? 400),
      deleteBranch: true,
    })
    console.log(`#${number} ${merged ? 'is merged' : 'is closed or a draft, so it was not merged'}.`)
  } catch (error) {
    const body = explain(error)
    if (!body && error instanceof ForgejoError && error.code === 'CHECKS_TIMEOUT') {
      console.log(`#${number} is left for the next run. ${error.message}`)
      return true
    }
    if (!body) throw error
    // A later run edits this comment, and adds no other.
    await forgejoApi.upsertComment(number, { marker: 'auto-merge', body })
    console.error(`#${number}: ${body}`)
    return false
  }
  return true
}

if (process.argv[2]) {
  process.exitCode = (await merge(process.argv[2])) ? 0 : 1
} else {
  const open = await forgejoApi.paginate('GET /repos/{owner}/{repo}/pulls', { query: { state: 'open' } })
  const labelled = open.filter(({ labels }) => labels.some(({ name }) => name === LABEL))
  // One's error must not end the process in the middle of another's merge.
  const results = await Promise.allSettled(labelled.map(({ number }) => merge(number)))
  const errors = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []))
  if (errors.length > 0) throw new AggregateError(errors)
}
