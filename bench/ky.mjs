// ky, in a module of its own so that a new process can load it alone.
import ky from 'ky'
import { everyIssue, toIssue } from './plain.mjs'

/** @param {{ base: string, repository: string, token: string, fetchImpl?: typeof fetch }} options */
export function createApi({ base, repository, token, fetchImpl = fetch }) {
  const headers = { Authorization: `token ${token}` }
  const http = ky.create({ prefixUrl: `${base}/repos/${repository}`, headers, fetch: fetchImpl })
  return {
    getIssue: async (/** @type {number} */ n) => toIssue(await http.get(`issues/${n}`).json()),
    listIssues: () =>
      everyIssue(async (page) => {
        const response = await http.get(`issues?limit=50&page=${page}`)
        return [await response.json(), response.headers]
      }),
  }
}
