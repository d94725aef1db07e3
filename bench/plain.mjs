// The yardstick: each method as the least that does its job, with no retry, timeout, size limit or check of any kind.
import { toIssue } from './clients.mjs'

/** @typedef {{ base: string, repository: string, token: string, fetchImpl?: typeof fetch }} Options */
/** @typedef {(path: string, method?: string, body?: any) => Promise<[any, Headers]>} Send */

/** @param {any} item */
const stateOf = (item) => (item.state === 'closed' ? 'CLOSED' : 'OPEN')
/** @param {any} pull */
const toSummary = (pull) => ({
  number: pull.number,
  title: pull.title,
  body: pull.body ?? '',
  state: stateOf(pull),
  head: { ref: pull.head.ref, sha: pull.head.sha },
  base: { ref: pull.base.ref },
})
/** @param {any} pull */
const toPull = (pull) =>
  Object.assign(toSummary(pull), { merged: pull.merged, mergeable: pull.mergeable, isDraft: pull.draft })
/** @param {any} rule */
const toProtection = (rule) => ({
  rule_name: rule.rule_name,
  branch_name: rule.branch_name,
  enable_status_check: rule.enable_status_check,
  status_check_contexts: rule.status_check_contexts,
  enable_push: rule.enable_push,
  required_approvals: rule.required_approvals,
  dismiss_stale_approvals: rule.dismiss_stale_approvals,
})

/**
 * Sends JSON to a path under the repository, with fetch and JSON.parse.
 * @param {Options} options
 * @returns {Send}
 */
export const sender =
  ({ base, repository, token, fetchImpl = fetch }) =>
  async (path, method = 'GET', body = undefined) => {
    const headers = { Authorization: `token ${token}`, 'Content-Type': 'application/json' }
    const response = await fetchImpl(`${base}/repos/${repository}${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    })
    if (!response.ok) throw new Error(`HTTP ${response.status}`)
    const text = await response.text()
    return [path.startsWith('/raw/') ? text : JSON.parse(text || 'null'), response.headers]
  }

/** @param {Options} options */
export const createApi = (options) => methodsOver(sender(options))

/** @param {Send} send */
export function methodsOver(send) {
  /** @param {Parameters<Send>} args */
  const json = async (...args) => (await send(...args))[0]

  /** @param {string} path @param {(item: any) => any} convert */
  async function pages(path, convert, itemsOf = (/** @type {any} */ page) => page) {
    const items = []
    for (let page = 1; ; page++) {
      const [body, headers] = await send(`${path}?limit=50&page=${page}`)
      items.push(...itemsOf(body).map(convert))
      if (page * 50 >= Number(headers.get('x-total-count'))) return items
    }
  }
  /** @param {string} method */
  const write = (method) => (/** @type {string} */ path, /** @type {any} */ change) =>
    json(`/contents/${path}`, method, { ...change, content: Buffer.from(change.content).toString('base64') })

  /** @type {Record<string, (...args: any[]) => Promise<any>>} */
  const api = {
    listIssues: () => pages('/issues', toIssue),
    getIssue: async (n) => toIssue(await json(`/issues/${n}`)),
    createIssue: async (issue) => toIssue(await json('/issues', 'POST', issue)),
    closeIssue: (n) => json(`/issues/${n}`, 'PATCH', { state: 'closed' }),
    addLabels: (n, labels) => json(`/issues/${n}/labels`, 'POST', { labels }),
    async removeLabels(n, names) {
      const held = (await json(`/issues/${n}/labels`)).filter((/** @type {any} */ { name }) => names.includes(name))
      await Promise.all(held.map((/** @type {any} */ { id }) => json(`/issues/${n}/labels/${id}`, 'DELETE')))
    },
    async setLabels(n, { add, remove }) {
      await api.removeLabels(n, remove)
      await api.addLabels(n, add)
    },
    addComment: (n, body) => json(`/issues/${n}/comments`, 'POST', { body }),
    listIssueComments: async (n) =>
      (await json(`/issues/${n}/comments`)).map((/** @type {any} */ { body, user }) => ({ body, user: user.login })),
    listPullRequests: () => pages('/pulls', toSummary),
    getPullRequest: async (n) => toPull(await json(`/pulls/${n}`)),
    listPullRequestFiles: (n) => pages(`/pulls/${n}/files`, ({ filename, status }) => ({ filename, status })),
    async createPullRequest(pull) {
      const { number, title, html_url } = await json('/pulls', 'POST', pull)
      return { number, title, htmlUrl: html_url }
    },
    markPullRequestReady: (n) => json(`/pulls/${n}`),
    mergePullRequest: (n) => json(`/pulls/${n}/merge`, 'POST', { Do: 'rebase' }),
    listCommitStatuses: (sha) =>
      pages(
        `/commits/${sha}/status`,
        ({ context, status }) => ({ context, state: status }),
        (page) => page.statuses,
      ),
    workflowDispatch: (file, body) => json(`/actions/workflows/${file}/dispatches`, 'POST', body),
    async getFileContents(path) {
      const { content, sha } = await json(`/contents/${path}`)
      if (content === null) return { content: await json(`/raw/${path}`), sha }
      return { content: Buffer.from(content, 'base64').toString(), sha }
    },
    createFile: write('POST'),
    updateFile: write('PUT'),
    listBranchProtections: async () => (await json('/branch_protections')).map(toProtection),
    updateBranchProtection: (branch_name, rule) => json('/branch_protections', 'POST', { ...rule, branch_name }),
    editBranchProtection: (name, rule) => json(`/branch_protections/${name}`, 'PATCH', rule),
    async waitForChecks(n) {
      const pull = await api.getPullRequest(n)
      const statuses = await api.listCommitStatuses(pull.head.sha)
      return statuses.every((/** @type {any} */ { state }) => state === 'success') ? pull : undefined
    },
    async waitForCommit(sha) {
      const statuses = await api.listCommitStatuses(sha)
      return statuses.every((/** @type {any} */ { state }) => state === 'success') ? { sha } : undefined
    },
    async autoMerge(n) {
      await api.waitForChecks(n)
      await api.mergePullRequest(n)
      const pr = await api.getPullRequest(n)
      return { attempted: true, merged: pr.merged, pr }
    },
    request: (path) => json(path.replace('/repos/{owner}/{repo}', '')),
    paginate: (path) => pages(path.replace('/repos/{owner}/{repo}', ''), (item) => item),
  }
  return api
}
