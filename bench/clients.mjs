// Each client at its default options, giving the same results. The rivals cover the two headline reads.
import { Octokit } from '@octokit/core'
import { paginateRest } from '@octokit/plugin-paginate-rest'
import { retry } from '@octokit/plugin-retry'
import { giteaApi } from 'gitea-js'
import { createApi } from '../pkg/forgejo-api.mjs'
import { createApi as createKy } from './ky.mjs'
import { createApi as createPlain, everyIssue, toIssue, withTimeout } from './plain.mjs'

const token = '0123456789abcdef0123456789abcdef01234567'
const [owner, repo] = ['acme', 'site']

/**
 * @param {string} base
 * @param {typeof fetch} fetchImpl
 * @returns {Record<string, any>}
 */
export function clients(base, fetchImpl) {
  const options = { base, repository: `${owner}/${repo}`, token, fetchImpl }
  const octokit = new (Octokit.plugin(retry, paginateRest))({
    baseUrl: base,
    auth: token,
    request: { fetch: fetchImpl },
  })
  const gitea = giteaApi(base.replace('/api/v1', ''), { token, customFetch: fetchImpl })
  return {
    ours: createApi(options),
    plain: createPlain(options),
    'plain + timeout': createPlain({ ...options, fetchImpl: withTimeout(fetchImpl) }),
    ky: createKy(options),
    Octokit: {
      getIssue: async (/** @type {number} */ n) =>
        toIssue((await octokit.request('GET /repos/{owner}/{repo}/issues/{n}', { owner, repo, n })).data),
      listIssues: () =>
        octokit.paginate({ method: 'GET', url: `/repos/${owner}/${repo}/issues`, limit: 50 }, ({ data }) =>
          data.map(toIssue),
        ),
    },
    'gitea-js': {
      getIssue: async (/** @type {number} */ n) => toIssue((await gitea.repos.issueGetIssue(owner, repo, n)).data),
      listIssues: () =>
        everyIssue(async (page) => {
          const response = await gitea.repos.issueListIssues(owner, repo, { limit: 50, page })
          return [response.data, response.headers]
        }),
    },
  }
}
