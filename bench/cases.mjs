// The everyday methods, each at a usual size and a large one. `size` is the length of each list, or the file's bytes.
import { label, prose, sha, textOf } from './replies.mjs'

/** @typedef {{ method: string, note?: string, size?: number, latencyMs?: number, args: () => unknown[] }} Case */

const MB = 1_000_000
const GATE = { requiredContexts: ['CI / *'] }
const RULE = { enable_status_check: true, status_check_contexts: ['CI / *'] }

/** @param {number} count */
const names = (count) => Array.from({ length: count }, (_, index) => label(index + 1).name)
/** @param {number} size */
const change = (size) => ({ message: 'Atualiza notas', branch: 'main', content: textOf(size) })

/**
 * @param {string} method
 * @param {string} unit
 * @param {number[]} sizes
 * @param {(size: number) => unknown[]} args
 * @returns {Case[]}
 */
const sized = (method, unit, sizes, args) =>
  sizes.map((size) => ({ method, note: `${size.toLocaleString('en')} ${unit}`, size, args: () => args(size) }))

/** @type {Case[]} */
export const cases = [
  ...sized('listIssues', 'issues', [5, 200, 1000, 10_000], () => []),
  { method: 'getIssue', args: () => [2] },
  ...sized('createIssue', 'words', [60, 600], (size) => [{ title: 'Revisão', body: prose(1, size) }]),
  { method: 'closeIssue', args: () => [2] },
  ...sized('addLabels', 'labels', [2, 20], (size) => [1, names(size)]),
  ...sized('removeLabels', 'to remove', [1, 10], (size) => [1, names(size)]),
  { method: 'removeLabels', note: '10 labels, 50 ms a request', size: 10, latencyMs: 50, args: () => [1, names(10)] },
  ...sized('setLabels', 'each way', [1, 10], (size) => [1, { add: names(size), remove: names(size) }]),
  ...sized('addComment', 'words', [60, 600], (size) => [1, prose(1, size)]),
  ...sized('listIssueComments', 'comments', [20, 200, 2000], () => [1]),
  ...sized('listPullRequests', 'PRs', [10, 100, 1000], () => []),
  { method: 'getPullRequest', args: () => [2] },
  ...sized('listPullRequestFiles', 'files', [30, 300], () => [2]),
  ...sized('createPullRequest', 'words', [60, 600], (size) => [
    { head: 'topic', base: 'main', title: 'Revisão', body: prose(1, size) },
  ]),
  { method: 'markPullRequestReady', args: () => [2] },
  { method: 'mergePullRequest', args: () => [2] },
  ...sized('listCommitStatuses', 'statuses', [5, 50, 500], () => [sha(2)]),
  { method: 'workflowDispatch', args: () => ['deploy.yml', { ref: 'main', inputs: { alvo: 'produção' } }] },
  ...sized('getFileContents', 'bytes', [10_000, 5 * MB, 50 * MB], () => ['notas.md']),
  ...sized('createFile', 'bytes', [10_000, 5 * MB, 50 * MB], (size) => ['notas.md', change(size)]),
  ...sized('updateFile', 'bytes', [10_000, 100_000], (size) => ['notas.md', { ...change(size), sha: sha(2) }]),
  ...sized('listBranchProtections', 'rules', [3, 30], () => []),
  { method: 'updateBranchProtection', args: () => ['main', RULE] },
  { method: 'editBranchProtection', args: () => ['main', RULE] },
  ...sized('waitForChecks', 'statuses', [5, 50, 500], () => [2, GATE]),
  ...sized('waitForCommit', 'statuses', [5, 50], () => [sha(2), GATE]),
  ...sized('autoMerge', 'statuses', [5, 50], () => [2, GATE]),
  { method: 'request', args: () => ['/repos/{owner}/{repo}/issues/2'] },
  ...sized('paginate', 'issues', [20, 200, 2000], () => ['/repos/{owner}/{repo}/issues']),
]
