// Each client, giving the same results for the two headline reads. Nothing is imported until one is made, so that a
// new process can time a client's own loading and nothing else.

/** @typedef {{ base: string, fetchImpl?: typeof fetch }} Connection */

const [owner, repo] = ['acme', 'site']
export const ACCOUNT = { repository: `${owner}/${repo}`, token: '0123456789abcdef0123456789abcdef01234567' }
const headers = { Authorization: `token ${ACCOUNT.token}` }
/** @param {string} base */
const home = (base) => `${base}/repos/${owner}/${repo}`

/** @param {any} issue */
export const toIssue = (issue) => ({
  number: issue.number,
  title: issue.title,
  body: issue.body ?? '',
  state: issue.state === 'closed' ? 'CLOSED' : 'OPEN',
  createdAt: issue.created_at,
  labels: issue.labels.map((/** @type {any} */ { name, color }) => ({ name, color })),
})

/** @param {(page: number) => Promise<[unknown[], Headers]>} read */
async function everyIssue(read) {
  const issues = []
  for (let page = 1; ; page++) {
    const [items, headers] = await read(page)
    issues.push(...items.map(toIssue))
    if (issues.length >= Number(headers.get('x-total-count'))) return issues
  }
}

/**
 * With our own number of retries and our own timeout. The other rivals are at their defaults.
 * @param {Connection} connection
 */
export async function newOfetch({ base, fetchImpl }) {
  const { ofetch } = await import('ofetch')
  const options = { baseURL: home(base), headers, retry: 3, retryDelay: 300, timeout: 60_000 }
  return ofetch.create(options, fetchImpl && { fetch: fetchImpl })
}

/** @type {Record<string, (connection: Connection) => Promise<any>>} */
export const CLIENTS = {
  ours: async (connection) => (await import('../pkg/forgejo-api.mjs')).createApi({ ...ACCOUNT, ...connection }),

  async plain({ base, fetchImpl = fetch }) {
    const get = (/** @type {string} */ path) => fetchImpl(home(base) + path, { headers })
    return {
      getIssue: async (/** @type {number} */ n) => toIssue(JSON.parse(await (await get(`/issues/${n}`)).text())),
      listIssues: () =>
        everyIssue(async (page) => {
          const response = await get(`/issues?limit=50&page=${page}`)
          return [JSON.parse(await response.text()), response.headers]
        }),
    }
  },

  async ofetch(connection) {
    const http = await newOfetch(connection)
    return {
      getIssue: async (/** @type {number} */ n) => toIssue(await http(`/issues/${n}`)),
      listIssues: () =>
        everyIssue(async (page) => {
          const response = await http.raw(`/issues?limit=50&page=${page}`)
          return [response._data, response.headers]
        }),
    }
  },

  async ky({ base, fetchImpl = fetch }) {
    const http = (await import('ky')).default.create({ prefix: home(base), headers, fetch: fetchImpl })
    return {
      getIssue: async (/** @type {number} */ n) => toIssue(await http.get(`issues/${n}`).json()),
      listIssues: () =>
        everyIssue(async (page) => {
          const response = await http.get(`issues?limit=50&page=${page}`)
          return [await response.json(), response.headers]
        }),
    }
  },

  async Octokit({ base, fetchImpl }) {
    const [{ Octokit }, { retry }, { paginateRest }] = await Promise.all([
      import('@octokit/core'),
      import('@octokit/plugin-retry'),
      import('@octokit/plugin-paginate-rest'),
    ])
    const options = { baseUrl: base, auth: ACCOUNT.token, request: { fetch: fetchImpl } }
    const octokit = new (Octokit.plugin(retry, paginateRest))(options)
    const list = { method: /** @type {const} */ ('GET'), url: `/repos/${owner}/${repo}/issues`, limit: 50 }
    return {
      getIssue: async (/** @type {number} */ n) =>
        toIssue((await octokit.request('GET /repos/{owner}/{repo}/issues/{n}', { owner, repo, n })).data),
      listIssues: () => octokit.paginate(list, ({ data }) => data.map(toIssue)),
    }
  },

  async 'gitea-js'({ base, fetchImpl = fetch }) {
    const { giteaApi } = await import('gitea-js')
    const { repos } = giteaApi(base.replace('/api/v1', ''), { token: ACCOUNT.token, customFetch: fetchImpl })
    return {
      getIssue: async (/** @type {number} */ n) => toIssue((await repos.issueGetIssue(owner, repo, n)).data),
      listIssues: () =>
        everyIssue(async (page) => {
          const response = await repos.issueListIssues(owner, repo, { limit: 50, page })
          return [response.data, response.headers]
        }),
    }
  },
}
