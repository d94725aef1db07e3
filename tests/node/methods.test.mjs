// Each method's requests and result on a healthy server.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { undocumented } from '../support/api-description.mjs'
import { BASE, client, OPTIONS, REPO, status, TOKEN } from '../support/mock.mjs'

const raw = { id: 9, anything: [1, { nested: null }] }
const empty = () => status(200)
const label = (id, name) => ({ id, name, color: 'aabbcc' })
const wireIssue = {
  number: 7,
  title: 'Ação',
  body: 'b',
  state: 'closed',
  created_at: '',
  labels: [label(1, 'a')],
  user: {},
}
const issue = {
  number: 7,
  title: 'Ação',
  body: 'b',
  state: 'CLOSED',
  createdAt: '',
  labels: [{ name: 'a', color: 'aabbcc' }],
}
const wirePull = {
  number: 7,
  title: 't',
  state: 'open',
  body: null,
  head: { ref: 'x', sha: 'abc' },
  base: { ref: 'main', sha: 'def' },
  mergeable: true,
  html_url: 'u',
}
const summary = {
  number: 7,
  title: 't',
  state: 'OPEN',
  body: '',
  head: { ref: 'x', sha: 'abc' },
  base: { ref: 'main' },
}
const pull = { ...summary, merged: false, mergeable: true, isDraft: false }
const green = { statuses: [{ context: 'ci', status: 'success' }] }
const STATUS = 'GET /commits/abc/status?limit=1000&page=1'
const newPull = { head: 'x', base: 'main', title: 't', body: 'b' }
const noRule = {
  branch_name: '',
  enable_status_check: false,
  status_check_contexts: [],
  enable_push: false,
  required_approvals: 0,
  dismiss_stale_approvals: false,
}

// Method, arguments, result, then each exchange: request line, reply, body sent.
const CASES = [
  ['listIssues', [], [issue], ['GET /issues?limit=1000&page=1&state=open&type=issues', [wireIssue]]],
  [
    'listIssues',
    [{ state: ' ALL', labels: 'a, b&c', limit: '60' }],
    [],
    ['GET /issues?limit=60&page=1&state=all&labels=a%2Cb%26c&type=issues', [wireIssue]],
  ],
  ['getIssue', ['7\n'], issue, ['GET /issues/7', wireIssue]],
  [
    'getIssue',
    [7],
    { number: 7, title: '', body: '', state: 'OPEN', createdAt: '', labels: [] },
    ['GET /issues/7', { number: 7, body: null, labels: null }],
  ],
  [
    'createIssue',
    [{ title: 'Ação', body: 'b', labels: [], unheardOf: undefined }],
    issue,
    ['POST /issues', wireIssue, { title: 'Ação', body: 'b' }],
  ],
  ['createIssue', [{ title: 'Ação', body: null }], issue, ['POST /issues', wireIssue, { title: 'Ação' }]],
  ['addLabels', [7, 'a'], [label(1, 'a')], ['POST /issues/7/labels', [label(1, 'a')], { labels: ['a'] }]],
  ['addLabels', [7, ['a']], null, ['POST /issues/7/labels', null, { labels: ['a'] }]],
  [
    'removeLabels',
    [7, ['b', 'z']],
    undefined,
    ['GET /issues/7/labels', [label(1, 'B'), label(2, 'b')]],
    ['DELETE /issues/7/labels/2', () => status(204)],
  ],
  [
    'setLabels',
    [7, { add: ['b'], remove: ['a'] }],
    undefined,
    ['GET /issues/7/labels', [label(1, 'a')]],
    ['DELETE /issues/7/labels/1', empty],
    ['POST /issues/7/labels', [label(2, 'b')], { labels: ['b'] }],
  ],
  ['setLabels', [7, { add: [] }], undefined],
  ['addComment', [7, ' oi \ud83d\n'], raw, ['POST /issues/7/comments', raw, { body: ' oi \ud83d\n' }]],
  [
    'listIssueComments',
    [7],
    [
      { body: 'oi', user: 'bot' },
      { body: '', user: '' },
    ],
    ['GET /issues/7/comments', [{ body: 'oi', user: { login: 'bot' } }, { user: null }]],
  ],
  ['closeIssue', [7], raw, ['PATCH /issues/7', raw, { state: 'closed' }]],
  ['listPullRequests', [], [summary], ['GET /pulls?limit=1000&page=1&state=open', [wirePull]]],
  ['getPullRequest', [7], pull, ['GET /pulls/7', wirePull]],
  [
    'getPullRequest',
    [7],
    { ...pull, mergeable: null, isDraft: true },
    ['GET /pulls/7', { ...wirePull, mergeable: null, is_draft: true }],
  ],
  [
    'listPullRequestFiles',
    [7],
    [{ filename: 'a', status: 'added' }],
    ['GET /pulls/7/files?limit=1000&page=1', [{ filename: 'a', status: 'added', additions: 1 }]],
  ],
  ['createPullRequest', [newPull], { number: 7, title: 't', htmlUrl: 'u' }, ['POST /pulls', wirePull, newPull]],
  ['markPullRequestReady', [7], wirePull, ['GET /pulls/7', wirePull]],
  [
    'markPullRequestReady',
    [7, { prefixes: 'Rascunho:' }],
    wirePull,
    ['GET /pulls/7', { title: 'rascunho: t', draft: true }],
    ['PATCH /pulls/7', wirePull, { title: 't' }],
  ],
  ['mergePullRequest', [7], null, ['POST /pulls/7/merge', empty, { Do: 'rebase' }]],
  [
    'mergePullRequest',
    [7, { style: 'SQUASH', headSha: 'ABC\n', deleteBranch: true }],
    null,
    ['POST /pulls/7/merge', empty, { Do: 'squash', head_commit_id: 'abc', delete_branch_after_merge: true }],
  ],
  ['listCommitStatuses', ['abc'], [{ context: 'ci', state: 'success' }], [STATUS, green]],
  ['listCommitStatuses', ['abc'], [], [STATUS, { statuses: null }]],
  [
    'workflowDispatch',
    ['a b.yml'],
    null,
    ['POST /actions/workflows/a%20b.yml/dispatches', empty, { ref: 'main', inputs: {} }],
  ],
  [
    'workflowDispatch',
    ['d.yml', { ref: 'v1', inputs: { n: 1.5, s: 'x', no: undefined } }],
    raw,
    ['POST /actions/workflows/d.yml/dispatches', raw, { ref: 'v1', inputs: { n: '1.5', s: 'x' } }],
  ],
  [
    'getFileContents',
    ['/a/b#c.md', 'r&1'],
    { content: 'é', sha: 'abc' },
    ['GET /contents/a/b%23c.md?ref=r%261', { content: 'w6\nk=', sha: 'abc' }],
  ],
  // Forgejo sends an empty `content` for a file over its limit.
  [
    'getFileContents',
    ['big'],
    { content: 'abc', sha: 's' },
    ['GET /contents/big', { type: 'file', content: '', size: 3, sha: 's' }],
    ['GET /raw/big', () => status(200, 'abc')],
  ],
  [
    'createFile',
    ['a.md', { message: 'm', content: 'é', branch: 'b' }],
    raw,
    ['POST /contents/a.md', raw, { message: 'm', content: 'w6k=', branch: 'b' }],
  ],
  [
    'updateFile',
    ['a.md', { content: Buffer.from('xé').subarray(1), sha: 'abc' }],
    raw,
    ['PUT /contents/a.md', raw, { content: 'w6k=', sha: 'abc' }],
  ],
  [
    'listBranchProtections',
    [],
    [{ rule_name: 'main', ...noRule }],
    ['GET /branch_protections', [{ rule_name: 'main', status_check_contexts: null }]],
  ],
  [
    'updateBranchProtection',
    ['main', { enable_push: true }],
    raw,
    ['POST /branch_protections', raw, { enable_push: true, branch_name: 'main' }],
  ],
  [
    'editBranchProtection',
    ['release/*', { enable_push: true }],
    raw,
    ['PATCH /branch_protections/release%2F%2A', raw, { enable_push: true }],
  ],
  ['waitForChecks', [7, { requiredContexts: ['ci'] }], pull, ['GET /pulls/7', wirePull], [STATUS, green]],
  [
    'autoMerge',
    [7],
    { attempted: true, merged: true, pr: { ...pull, state: 'CLOSED', merged: true } },
    ['GET /pulls/7', wirePull],
    [STATUS, green],
    ['GET /branches/main', { enable_status_check: true, status_check_contexts: ['c*'] }],
    ['POST /pulls/7/merge', empty, { Do: 'rebase', head_commit_id: 'abc' }],
    ['GET /pulls/7', { ...wirePull, state: 'closed', merged: true }],
  ],
  [
    'request',
    ['repos/{owner}/{repo}/issues/7', { method: 'patch', body: { state: 'closed' } }],
    raw,
    ['PATCH /issues/7', raw, { state: 'closed' }],
  ],
  [
    'request',
    ['/repos/{owner}/{repo}/pulls?base=a+b', { query: { labels: [1, 2], poster: null } }],
    5,
    ['GET /pulls?base=a%20b&labels=1&labels=2', 5],
  ],
  [
    'paginate',
    ['/repos/{owner}/{repo}/pulls', { query: { limit: 5, state: 'all' } }],
    [raw],
    ['GET /pulls?limit=1000&page=1&state=all', [raw]],
  ],
]

for (const [method, args, result, ...exchanges] of CASES) {
  test(`${method}(${JSON.stringify(args).slice(1, -1)})`, async () => {
    const { api, requests } = client(exchanges.map(([, reply]) => reply))
    const { [method]: detached } = api
    assert.deepEqual(await detached(...args), result)
    assert.deepEqual(
      requests.map(({ method, url, body }) => [`${method} ${url.replace(BASE + REPO, '')}`, body]),
      exchanges.map(([line, , body]) => [line, body]),
    )
    assert.deepEqual(
      requests.flatMap(({ url, init }) => undocumented(url, init)),
      [],
    )
  })
}

test('the cases cover all methods, but for those with files of their own', () => {
  const elsewhere = ['iterate', 'repo', 'claimIssue', 'modifyFile', 'upsertComment', 'ensureLabels']
  const rerunnable = ['waitForCommit', 'publishRelease', 'commitFiles', 'upsertPullRequest']
  const covered = [...CASES.map(([method]) => method), ...elsewhere, ...rerunnable]
  assert.deepEqual(new Set(covered), new Set(Object.keys(createApi())))
})

test('fetch gets a string and plain objects, and a reply needs only ok, status and text', async () => {
  const calls = []
  const fetchImpl = async (...args) => {
    calls.push(args)
    return { ok: calls.length > 1, status: calls.length > 1 ? 200 : 502, text: async () => '{"number":1}' }
  }
  const api = createApi({ ...OPTIONS, fetchImpl, backoffMs: 0, onRetry() {} })
  await api.getIssue(1)
  await api.getIssue(1)
  const [[url, { signal, headers, ...init }]] = calls
  const { 'X-Request-ID': id, 'User-Agent': agent, ...others } = headers
  assert.equal(url, `${BASE}${REPO}/issues/1`)
  assert.deepEqual(init, { method: 'GET', redirect: 'manual' })
  assert.deepEqual(others, { Authorization: `token ${TOKEN}`, 'Content-Type': 'application/json' })
  assert.ok(signal instanceof AbortSignal)
  assert.match(agent, /^forgejo-api-wasm\/\d/)
  assert.match(id, /^[\w-]{16,40}$/)
  assert.deepEqual(
    calls.map(([, init]) => init.headers['X-Request-ID'] === id),
    [true, true, false],
  )
})

test('long accented text arrives unchanged', async () => {
  for (const length of [100, 5000, 400_000]) {
    const body = `\uFEFF${'ação 😀\r\n\0'.repeat(length / 10)}`
    const { api } = client([{ number: 1, body }])
    assert.ok((await api.getIssue(1)).body === body && (await api.request('/x')).body === body)
  }
})

test('arguments are read at the call, so changing them afterwards changes nothing', async () => {
  const { api, requests } = client([[label(1, 'a')], null])
  const changes = { remove: ['a'], add: ['b'] }
  const call = api.setLabels(1, changes)
  changes.add[0] = 'c'
  await call
  assert.deepEqual(requests.at(-1).body, { labels: ['b'] })
})
