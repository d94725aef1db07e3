// Each client at its default options, giving the same results. The rivals cover the two headline reads.
import { Octokit } from '@octokit/core'
import { paginateRest } from '@octokit/plugin-paginate-rest'
import { retry } from '@octokit/plugin-retry'
import { giteaApi } from 'gitea-js'
import ky from 'ky'
import { createApi } from '../pkg/forgejo-api.mjs'
import { createApi as createPlain, toIssue } from './plain.mjs'

const token = '0123456789abcdef0123456789abcdef01234567'
const [owner, repo] = ['acme', 'site']

/** @param {(page: number) => Promise<[unknown[], Headers]>} read */
async function everyPage(read) {
  const issues = []
  for (let page = 1; ; page++) {
    const [items, headers] = await read(page)
    issues.push(...items.map(toIssue))
    if (issues.length >= Number(headers.get('x-total-count'))) return issues
  }
}

/**
 * @param {string} base
 * @param {typeof fetch} fetchImpl
 * @returns {Record<string, any>}
 */
export function clients(base, fetchImpl) {
  const options = { base, repository: `${owner}/${repo}`, token, fetchImpl }
  const http = ky.create({ prefixUrl: `${base}/repos/${owner}/${repo}`, headers: { Authorization: `token ${token}` }, fetch: fetchImpl })
  const octokit = new (Octokit.plugin(retry, paginateRest))({ baseUrl: base, auth: token, request: { fetch: fetchImpl } })
  const gitea = giteaApi(base.replace('/api/v1', ''), { token, customFetch: fetchImpl })
  return {
    ours: createApi(options),
    plain: createPlain(options),
    ky: {
      getIssue: async (/** @type {number} */ n) => toIssue(await http.get(`issues/${n}`).json()),
      listIssues: () =>
        everyPage(async (page) => {
          const response = await http.get(`issues?limit=50&page=${page}`)
          return [await response.json(), response.headers]
        }),
    },
    Octokit: {
      getIssue: async (/** @type {number} */ n) =>
        toIssue((await octokit.request('GET /repos/{owner}/{repo}/issues/{n}', { owner, repo, n })).data),
      listIssues: () =>
        octokit.paginate('GET /repos/{owner}/{repo}/issues', { owner, repo, limit: 50 }, ({ data }) => data.map(toIssue)),
    },
    'gitea-js': {
      getIssue: async (/** @type {number} */ n) => toIssue((await gitea.repos.issueGetIssue(owner, repo, n)).data),
      listIssues: () =>
        everyPage(async (page) => {
          const response = await gitea.repos.issueListIssues(owner, repo, { limit: 50, page })
          return [response.data, response.headers]
        }),
    },
  }
}
