// What users write must pass `tsc --strict`, and their mistakes must not.
import {
  createApi,
  ForgejoError,
  type ForgejoErrorCode,
  forgejoApi,
  type GateOptions,
  type MergeOptions,
  type Schemas,
  withDefaults,
} from './forgejo-api.mjs'

export const seen: unknown[] = []
const api = createApi({
  token: undefined,
  fetchImpl: async (url, init) => {
    seen.push(url.endsWith('/issues'), init.headers.Authorization, JSON.parse(init.body))
    return { ok: true, status: 200, text: async () => '{}' }
  },
  sleepImpl: async (ms) => void seen.push(ms),
})
createApi({ fetchImpl: fetch })
createApi({ fetchImpl: (url, init) => fetch(url, init) })
withDefaults({ requiredContexts: ['CI*'] }).createApi()

export const title: string = (await api.listIssues({ labels: ['ready'] }))[0].title
export const text: string = (await api.getFileContents('a')).content
export const bytes: Uint8Array = (await api.getFileContents('a', 'main', { encoding: 'bytes' })).content
export const merged: boolean = (await forgejoApi.autoMerge('7', { log: console.log, style: 'squash' })).merged
export const tags: string[] = (await api.paginate<{ name: string }>('/tags')).map(({ name }) => name)

export function codeOf(error: unknown): ForgejoErrorCode | undefined {
  if (!(error instanceof ForgejoError)) return undefined
  // @ts-expect-error: no such code
  if (error.code === 'NOT_FOUND') return undefined
  return error.code
}

// @ts-expect-error: a number
createApi({ retries: '3' })
// @ts-expect-error: no sha
await api.updateFile('a', { content: '' })

/** Compiles only when the value's type is exactly `Expected`, so `any` does not pass. */
declare function exactly<Expected>(): <Actual>(
  value: Actual,
  ...mismatch: (<T>() => T extends Actual ? 1 : 2) extends <T>() => T extends Expected ? 1 : 2 ? [] : [never]
) => void
type Any = ReturnType<typeof JSON.parse>
// @ts-expect-error: the check itself can fail
exactly<number>()(JSON.parse('1'))

// Settings and workflows
const other = createApi({
  token: false,
  locale: 'en',
  recoverWrites: true,
  maxConcurrency: 4,
  onResponse: ({ status, headers }) => seen.push(status, headers.get('date')),
}).repo('acme/site')
exactly<boolean>()(await other.claimIssue(1, { from: 'ready', to: 'doing' }))
exactly<string>()((await other.modifyFile('count', async (count) => `${Number(count ?? 0) + 1}`)).sha)
exactly<number>()((await other.upsertComment(1, { marker: 'report', body: '' })).id)
exactly<number>()((await other.ensureLabels([{ name: 'ready' }]))[0].id)
await other.createPullRequest({ head: 'a', base: 'b', title: '', draft: true, labels: 'ready', milestone: 'v1' })
await other.listIssues({ assignee: 'bot', since: new Date() })
await other.autoMerge(1, { updateBranch: true, title: '', settleMs: 0, acceptSkipped: true })
// @ts-expect-error: the file may be missing
await other.modifyFile('count', (count) => count.trim())
// @ts-expect-error: no such language
createApi({ locale: 'fr' })

// Results of routes
const ISSUE = 'PATCH /repos/{owner}/{repo}/issues/{index}'
const issue = await api.request(ISSUE, { params: { index: 7 }, body: { state: 'closed', due_date: new Date() } })
exactly<Schemas.Issue>()(issue)
exactly<number>()(issue.id)
exactly<string>()(issue.user.login)
exactly<Schemas.Milestone | null>()(issue.milestone)
exactly<string | undefined>()(issue.user.pronouns)
exactly<null>()(await api.request('DELETE /repos/{owner}/{repo}/tags/{tag}', { params: { tag: 'v1', repo: 'site' } }))
exactly<Schemas.Repository>()(await api.request('GET /repos/{owner}/{repo}'))
exactly<Schemas.User>()(await api.request('GET /user', { retries: 0, headers: { Sudo: 'bot' } }))
// @ts-expect-error: a misspelt field of the result
seen.push(issue.titel)

// Mistakes in a route's options
// @ts-expect-error: no options, so no index
await api.request(ISSUE)
// @ts-expect-error: no index
await api.request(ISSUE, { params: {} })
// @ts-expect-error: a param that the route lacks
await api.request(ISSUE, { params: { index: 7, id: 7 } })
// @ts-expect-error: a misspelt key of the body
await api.request(ISSUE, { params: { index: 7 }, body: { state: 'closed', titel: '' } })
// @ts-expect-error: no such state
await api.request(ISSUE, { params: { index: 7 }, body: { state: 'shut' } })
// @ts-expect-error: the route holds the method
await api.request(ISSUE, { params: { index: 7 }, method: 'GET' })
// @ts-expect-error: no title
await api.request('POST /repos/{owner}/{repo}/issues', { body: { body: '' } })
// @ts-expect-error: no base, though the description does not ask for one
await api.request('POST /repos/{owner}/{repo}/pulls', { body: { head: 'a', title: '' } })
// @ts-expect-error: no body
await api.request('POST /repos/{owner}/{repo}/issues')
// @ts-expect-error: a misspelt key of the query
await api.request('GET /repos/{owner}/{repo}/issues', { query: { state: 'all', label: 'ready' } })
// @ts-expect-error: a required key of the query
await api.request('GET /topics/search')
// @ts-expect-error: this route takes no body
await api.request('GET /user', { body: {} })
// @ts-expect-error: a misspelt route is not a bare path
await api.request('GET /repos/{owner}/{repo}/isues')
// @ts-expect-error: nor is a route with the wrong method
await api.request('PUT /repos/{owner}/{repo}/issues', { body: { title: '' } })

// Text, bytes and streams
const ASSETS = 'POST /repos/{owner}/{repo}/releases/{id}/assets'
const raw = await api.request('GET /repos/{owner}/{repo}/raw/{filepath}', { params: { filepath: 'a/b' } })
for (const body of [raw, new Blob([raw]), new FormData()]) {
  exactly<Schemas.Attachment>()(await api.request(ASSETS, { params: { id: 1 }, query: { name: 'a' }, body }))
}
exactly<string>()(await api.request('POST /markdown/raw', { body: '# Title' }))
exactly<string>()(
  await api.request('GET /repos/{owner}/{repo}/pulls/{index}.{diffType}', { params: { index: 1, diffType: 'diff' } }),
)
exactly<string>()(await api.request('GET /user', { as: 'text' }))
exactly<Schemas.User>()(await api.request('GET /user', { as: 'json' }))
exactly<Any>()(await api.request('GET /repos/{owner}/{repo}/raw/{filepath}', { params: { filepath: 'a' }, as: 'json' }))
exactly<string>()(await api.request(ISSUE, { params: { index: 7 }, as: 'text' }))
exactly<typeof raw>()(await api.request(issue.assets[0].browser_download_url, { as: 'bytes' }))
for await (const chunk of await api.request('/logs', { as: 'stream' })) exactly<typeof raw>()(chunk)
seen.push(new Response(await api.request('/logs', { as: 'stream' })))
// @ts-expect-error: not a file
await api.request(ASSETS, { params: { id: 1 }, body: { attachment: '' } })
// @ts-expect-error: no such form
await api.request('/logs', { as: 'blob' })

// Lists
exactly<Schemas.Tag[]>()(await api.paginate('GET /repos/{owner}/{repo}/tags', { limit: 5 }))
exactly<Schemas.Repository[]>()(await api.paginate('GET /repos/search', { query: { q: 'site' } }))
exactly<string[]>()(await api.paginate('GET /repos/{owner}/{repo}/topics'))
for await (const run of api.iterate('GET /repos/{owner}/{repo}/actions/runs')) exactly<number>()(run.id)
// @ts-expect-error: not a list
await api.paginate('GET /user')
// @ts-expect-error: no index
api.iterate('GET /repos/{owner}/{repo}/issues/{index}/timeline')
// @ts-expect-error: the client chooses the pages
await api.paginate('GET /repos/{owner}/{repo}/tags', { query: { page: 2 } })
// @ts-expect-error: a misspelt key of the query
await api.paginate('GET /repos/search', { query: { q: 'site', sorted: 'id' } })

// Bare paths
exactly<Any>()(await api.request('/version'))
exactly<Any>()(await api.request(title, { method: 'post', params: { id: 1 }, query: { any: [1] }, body: { any: 1 } }))
exactly<Any>()(await api.request(`GET /repos/{owner}/{repo}/issues/${issue.number}`))
exactly<Any>()(await api.request(JSON.parse('""'), { method: 'POST' }))
exactly<Any>()(await api.request<Any>('/version'))
exactly<{ id: 1 }>()(await api.request<{ id: 1 }>('GET /newer/than/the/description', { query: { a: 1 } }))
exactly<string>()(await api.request<string>('/logs', { as: 'text' }))
exactly<Any[]>()(await api.paginate('/tags', { query: { a: 1 } }))
export const typedByTheCaller = <Result,>(path: string): Promise<Result> => api.request<Result>(path)

// What is sent takes known words only, and replies may hold any
const REVIEWS = 'POST /repos/{owner}/{repo}/pulls/{index}/reviews'
const review = await api.request(REVIEWS, { params: { index: 1 }, body: { event: 'APPROVED' } })
seen.push(review.state === 'NEWER_THAN_THE_DESCRIPTION')
// @ts-expect-error: GitHub's word, which would leave the review pending
await api.request(REVIEWS, { params: { index: 1 }, body: { event: 'APPROVE' } })
// @ts-expect-error: nor when it is submitted
await api.request(`${REVIEWS}/{id}`, { params: { index: 1, id: 1 }, body: { event: 'APPROVE' } })
// @ts-expect-error: no such state
await api.request('POST /repos/{owner}/{repo}/statuses/{sha}', { params: { sha: 'abc' }, body: { state: 'passed' } })
// @ts-expect-error: the server would list the open ones
await api.paginate('GET /repos/{owner}/{repo}/milestones', { query: { state: 'done' } })
// @ts-expect-error: no such style
await api.mergePullRequest(1, { style: 'sqash' })
// @ts-expect-error: no such state
await api.listPullRequests({ state: 'merged' })
await api.listIssues({ state: (await api.getIssue(1)).state })

// Options kept in a variable need no key
export const gate: GateOptions = { requiredContexts: 'CI / *' }
export const merge: MergeOptions = { style: 'squash' }
await api.autoMerge(1, { ...gate, ...merge })

// No named method resolves with `any`
type Named = Omit<typeof api, 'request' | 'paginate' | 'iterate' | 'repo'>
type Untyped = { [Name in keyof Named]: 0 extends 1 & Awaited<ReturnType<Named[Name]>> ? Name : never }[keyof Named]
exactly<never[]>()([] as Untyped[])
exactly<string>()((await api.createFile('a', { content: '' })).content.sha)
exactly<number>()((await api.updateBranchProtection('main', { required_approvals: 2 })).required_approvals)
// @ts-expect-error: a misspelt key
await api.updateBranchProtection('main', { required_aprovals: 2 })
// @ts-expect-error: a list
await api.editBranchProtection('main', { status_check_contexts: 'CI / *' })

// Jobs that can be run again
const { sha } = await api.waitForCommit('main', { ...gate, signal: AbortSignal.timeout(1) })
const assets = [new Blob([]), raw, 'text'].map((content) => ({ name: 'a', content }))
exactly<Schemas.Release>()(await api.publishRelease({ tag: 'v1', target: sha, assets }))
exactly<boolean>()((await api.commitFiles({ branch: 'b', from: 'main', files: { a: '', b: raw, c: null } })).changed)
exactly<Schemas.PullRequest>()(await api.upsertPullRequest({ head: 'b', base: 'main', title: '', labels: [] }))
await api.ensureLabels([{ name: 'ready', color: '#00aabb' }], { update: true })
// @ts-expect-error: only null deletes
await api.commitFiles({ files: { a: undefined } })

// Events and mocks
createApi({
  onRetry: ({ verifyMs }) => exactly<number>()(verifyMs),
  onResponse: ({ query }) => exactly<string>()(query),
})
exactly<number | undefined>()(new ForgejoError('Not found', { code: 'HTTP', status: 404, cause: 1 }).status)
// @ts-expect-error: no such code
seen.push(new ForgejoError('Not found', { code: 'NOT_FOUND' }))
