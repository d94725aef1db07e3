// What all methods share: a misspelt key is refused, `signal` is taken, and a write's rejection has an outcome.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createApi, ForgejoError, withDefaults } from '../../pkg/forgejo-api.mjs'
import { client, collect, failure, never, OPTIONS, R, reply, setEnv } from '../support/mock.mjs'

const run = (api, method, args) => (method === 'iterate' ? collect(api.iterate(...args)) : api[method](...args))
const PULL = { head: 'x', base: 'main', title: 't' }

// Good arguments for each method. Where the last is an object, those are its options.
const READS = {
  listIssues: [{}],
  getIssue: [1],
  listIssueComments: [1],
  listPullRequests: [{}],
  getPullRequest: [1],
  listPullRequestFiles: [1],
  listCommitStatuses: ['abc'],
  listBranchProtections: [],
  getFileContents: ['a', 'main', {}],
  waitForChecks: [1, {}],
  waitForCommit: ['main', {}],
  paginate: [`GET ${R}/issues`, {}],
  iterate: [`GET ${R}/issues`, {}],
}
const WRITES = {
  createIssue: [{ title: 't', labels: ['a'] }],
  closeIssue: [1],
  claimIssue: [1, { from: 'a', to: 'b' }],
  addLabels: [1, 'a'],
  removeLabels: [1, 'a'],
  setLabels: [1, { add: 'a', remove: 'b' }],
  ensureLabels: [[{ name: 'a' }], {}],
  addComment: [1, 'b'],
  upsertComment: [1, { marker: 'm', body: 'b' }],
  createPullRequest: [PULL],
  upsertPullRequest: [PULL],
  markPullRequestReady: [1, {}],
  mergePullRequest: [1, {}],
  autoMerge: [1, {}],
  workflowDispatch: ['d.yml', {}],
  createFile: ['a', { content: '' }],
  updateFile: ['a', { content: '', sha: 'abc' }],
  modifyFile: ['a', String, {}],
  commitFiles: [{ branch: 'x', message: 'm', files: { a: 'b' } }],
  publishRelease: [{ tag: 'v1' }],
  updateBranchProtection: ['main', {}],
  editBranchProtection: ['main', {}],
  request: [`POST ${R}/milestones`, { body: {} }],
}

test('the tables name every method', () => {
  assert.deepEqual(new Set([...Object.keys({ ...READS, ...WRITES }), 'repo']), new Set(Object.keys(createApi())))
})

for (const [method, args] of Object.entries({ ...READS, ...WRITES })) {
  const outcome = method in WRITES ? 'not-applied' : undefined

  test(`${method} has the outcome ${outcome} when its first request is refused, or it has no token`, async () => {
    for (const options of [{}, { token: '' }]) {
      const error = await failure(run(client(reply(403, '{}'), options).api, method, args))
      assert.deepEqual([error instanceof ForgejoError, error.outcome], [true, outcome])
    }
  })

  if (typeof args.at(-1) !== 'object') continue
  const withOptions = (extra) => [...args.slice(0, -1), { ...args.at(-1), ...extra }]

  test(`${method} refuses an unknown key before any request, unless it is undefined`, async () => {
    const { api, requests } = client(reply(403, '{}'))
    for (const dryRun of [true, false, null]) {
      const error = await failure(run(api, method, withOptions({ dryRun })))
      assert.deepEqual([error.code, error.outcome, requests], ['INVALID_ARGUMENT', outcome, []])
      assert.match(error.message, /só estas chaves: .*signal, recebeu "dryRun"/)
    }
    assert.equal((await failure(run(api, method, withOptions({ dryRun: undefined })))).status, 403)
  })

  test(`${method} ends when its signal aborts`, async () => {
    const controller = new AbortController()
    const { api } = client(() => {
      controller.abort('why')
      return never
    })
    assert.equal(await failure(run(api, method, withOptions({ signal: controller.signal }))), 'why')
  })
}

test("Octokit's habits, and a misspelt rule, are refused", async () => {
  const { api, requests } = client([{}])
  for (const [key, call] of Object.entries({
    sha: () => api.mergePullRequest(1, { sha: 'abc' }),
    ref: () => api.createFile('a', { ref: 'dev', content: '' }),
    repo: () => api.request(`POST ${R}/milestones`, { repo: 'other', body: { title: 't' } }),
    labels: () => api.paginate(`GET ${R}/issues`, { labels: 'stale' }),
    required_aprovals: () => api.updateBranchProtection('main', { required_aprovals: 2 }),
    colour: () => api.ensureLabels([{ name: 'a', colour: 'fff' }]),
  })) {
    await assert.rejects(call(), { code: 'INVALID_ARGUMENT', message: new RegExp(`"${key}"$`) })
  }
  assert.deepEqual(requests, [])
})

test('an argument too many is refused, but not what map() adds', async () => {
  const { api, requests } = client([{ number: 1 }])
  for (const call of [
    () => api.addLabels(1, 'a', 'b'),
    () => api.getIssue(1, { repo: 'other' }),
    () => api.addComment(1, 'b', { signal: AbortSignal.abort() }),
    () => api.paginate(`GET ${R}/issues`, {}, ({ data }) => data),
  ]) {
    await assert.rejects(call(), { code: 'INVALID_ARGUMENT', message: /no máximo \d/ })
  }
  assert.deepEqual(requests, [])
  assert.equal((await Promise.all([1, 2].map(api.getIssue))).length, 2)
})

test('options that are a forgotten await, a Map or a bare signal are refused', async () => {
  for (const options of [Promise.resolve({}), new Map([['state', 'all']]), AbortSignal.abort()]) {
    await assert.rejects(client([[]]).api.listIssues(options), { code: 'INVALID_ARGUMENT' })
  }
})

test("a protection's signal is not sent, and request's body and query go as they are", async () => {
  const { api, requests } = client([{}])
  await api.editBranchProtection('main', { priority: 1, signal: new AbortController().signal })
  await api.request(`PATCH ${R}/branch_protections/main`, { body: { newer: 1 }, query: { newer: 2 } })
  assert.deepEqual(
    requests.map(({ body, query }) => [body, query]),
    [
      [{ priority: 1 }, {}],
      [{ newer: 1 }, { newer: '2' }],
    ],
  )
})

test('a client refuses an unknown key, in its options or its defaults', () => {
  for (const make of [createApi, withDefaults]) {
    for (const key of ['auth', 'dryRun']) {
      assert.throws(() => make({ ...OPTIONS, [key]: true }), {
        code: 'CONFIG',
        message: new RegExp(`token, .*"${key}"$`),
      })
    }
    assert.ok(make({ ...OPTIONS, auth: undefined }))
  }
})

test('a title or message is refused with a style that drops it', async () => {
  const { api, requests } = client([{}])
  for (const method of ['mergePullRequest', 'autoMerge']) {
    for (const style of [undefined, 'rebase', 'fast-forward-only']) {
      for (const text of [{ title: 't' }, { message: 'm' }]) {
        await assert.rejects(api[method](1, { style, ...text }), { code: 'INVALID_ARGUMENT', message: /style.*squash/ })
      }
    }
  }
  assert.deepEqual(requests, [])
})

test('FORGEJO_API_LOCALE comes after the option, and before the default', async (t) => {
  setEnv(t, { FORGEJO_API_LOCALE: ' EN\n' })
  const messageOf = async (api) => (await failure(api.getIssue(0))).message
  assert.match(await messageOf(withDefaults({ ...OPTIONS, locale: 'pt-BR' }).forgejoApi), /^Invalid argument/)
  assert.match(await messageOf(createApi({ ...OPTIONS, locale: 'pt-BR' })), /^Argumento inválido/)
  setEnv(t, { FORGEJO_API_LOCALE: 'fr' })
  assert.match(await messageOf(createApi(OPTIONS)), /^Argumento inválido/)
})

test("a ForgejoError made for a user's mock keeps its fields", () => {
  const error = new ForgejoError('no', { code: 'HTTP', status: 404, cause: 'why' })
  assert.deepEqual([error.message, error.cause, { ...error }], ['no', 'why', { code: 'HTTP', status: 404 }])
})
