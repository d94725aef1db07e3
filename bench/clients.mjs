// Each client, giving the same results for the headline reads. Nothing is imported until one is made, so that a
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

/**
 * A client that has no paging of its own: it reads pages one after another.
 * @param {(number: number) => Promise<unknown>} readIssue
 * @param {(page: number) => Promise<[any[], Headers]>} readPage
 */
function pagedByHand(readIssue, readPage) {
  /** @param {(issue: any) => unknown} convert */
  async function everyIssue(convert) {
    const issues = []
    for (let page = 1; ; page++) {
      const [items, headers] = await readPage(page)
      issues.push(...items.map(convert))
      if (issues.length >= Number(headers.get('x-total-count'))) return issues
    }
  }
  return {
    getIssue: async (/** @type {number} */ number) => toIssue(await readIssue(number)),
    listIssues: () => everyIssue(toIssue),
    loopOverIssues: () => everyIssue(({ number }) => number),
  }
}

/** @param {(path: string) => Promise<Response>} get */
const overFetch = (get) =>
  pagedByHand(
    async (number) => JSON.parse(await (await get(`/issues/${number}`)).text()),
    async (page) => {
      const response = await get(`/issues?limit=50&page=${page}`)
      return [JSON.parse(await response.text()), response.headers]
    },
  )

/**
 * With our own number of retries and our own timeout, like fetch-retry below. The other rivals are at their defaults.
 * @param {Connection} connection
 */
export async function newOfetch({ base, fetchImpl }) {
  const { ofetch } = await import('ofetch')
  const options = { baseURL: home(base), headers, retry: 3, retryDelay: 300, timeout: 60_000 }
  return ofetch.create(options, fetchImpl && { fetch: fetchImpl })
}

/** @type {Record<string, (connection: Connection) => Promise<any>>} */
export const CLIENTS = {
  async ours(connection) {
    const api = (await import('../pkg/forgejo-api.mjs')).createApi({ ...ACCOUNT, ...connection })
    async function loopOverIssues() {
      const numbers = []
      for await (const { number } of api.iterate('GET /repos/{owner}/{repo}/issues')) numbers.push(number)
      return numbers
    }
    return { ...api, loopOverIssues }
  },

  plain: async ({ base, fetchImpl = fetch }) => overFetch((path) => fetchImpl(home(base) + path, { headers })),

  async ofetch(connection) {
    const http = await newOfetch(connection)
    return pagedByHand(
      (number) => http(`/issues/${number}`),
      async (page) => {
        const response = await http.raw(`/issues?limit=50&page=${page}`)
        return [response._data, response.headers]
      },
    )
  },

  async 'fetch-retry'({ base, fetchImpl = fetch }) {
    // Its typings declare a default export, which TypeScript misplaces in a CommonJS module.
    const withRetries = /** @type {any} */ ((await import('fetch-retry')).default)
    const retrying = withRetries(fetchImpl, { retries: 3, retryDelay: 300, retryOn: [502, 503, 504] })
    return overFetch((path) => retrying(home(base) + path, { headers, signal: AbortSignal.timeout(60_000) }))
  },

  async ky({ base, fetchImpl = fetch }) {
    const http = (await import('ky')).default.create({ prefix: home(base), headers, fetch: fetchImpl })
    return pagedByHand(
      (number) => http.get(`issues/${number}`).json(),
      async (page) => {
        const response = await http.get(`issues?limit=50&page=${page}`)
        return [await response.json(), response.headers]
      },
    )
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
      async loopOverIssues() {
        const numbers = []
        for await (const { data } of octokit.paginate.iterator(list)) {
          for (const { number } of /** @type {any[]} */ (data)) numbers.push(number)
        }
        return numbers
      },
    }
  },

  async 'gitea-js'({ base, fetchImpl = fetch }) {
    const { giteaApi } = await import('gitea-js')
    const { repos } = giteaApi(base.replace('/api/v1', ''), { token: ACCOUNT.token, customFetch: fetchImpl })
    return pagedByHand(
      async (number) => (await repos.issueGetIssue(owner, repo, number)).data,
      async (page) => {
        const response = await repos.issueListIssues(owner, repo, { limit: 50, page })
        return [response.data, response.headers]
      },
    )
  },
}
