import assert from 'node:assert/strict'
import { Readable } from 'node:stream'
import { test } from 'node:test'
import { BASE, client, collect, failure, PORTUGUESE, R, REPO } from '../support/mock.mjs'

const cycle = {}
cycle.self = cycle

// Method, arguments, and what the message must name.
const CASES = [
  ...[0, -1, 1.5, Number.NaN, '1/../2', '', undefined, 2 ** 53].map((number) => ['getIssue', [number], 'number']),
  ['listIssues', [{ state: 'merged' }], 'state'],
  ['listIssues', [{ limit: 0 }], 'limit'],
  ['listIssues', [{ page: 'last' }], 'page'],
  ['listIssues', ['open'], 'options'],
  ['createIssue', [{ body: 'x' }], 'title'],
  ['addComment', [1, { text: 'x' }], 'body'],
  ['addLabels', [1, ['a', 7]], 'names[1]'],
  ['setLabels', [1, { remove: ['a'], add: 7 }], 'add'],
  ['createPullRequest', [{ head: 'x', title: 't' }], 'base'],
  ['mergePullRequest', [1, { style: 'octopus' }], 'style'],
  ['mergePullRequest', [1, { headSha: '' }], 'headSha'],
  ['autoMerge', [1, { deleteBranch: 'false' }], 'deleteBranch'],
  ['waitForChecks', [1, { pollMs: -1 }], 'pollMs'],
  ['listCommitStatuses', ['..'], 'sha'],
  ['workflowDispatch', ['d.yml', { inputs: { force: true } }], 'inputs.force'],
  ...['../x', 'a/./b', 'a\\..\\b', '/'].map((path) => ['getFileContents', [path], 'path']),
  ['getFileContents', ['a', 'main', { encoding: 'latin1' }], 'encoding'],
  ['createFile', ['a', {}], 'content'],
  ['createFile', ['a', { content: 'half \ud83d' }], 'content'],
  ['createFile', ['a', { content: new Uint16Array(2) }], 'content'],
  ['updateFile', ['a', { content: '' }], 'sha'],
  ['updateBranchProtection', ['main', { push_whitelist_teams: cycle }], 'payload'],
  ['editBranchProtection', ['../x', {}], 'rule'],
  ...['//127.0.0.2/x', '/../x', '/a/%2e%2E/x', '/a/..%2fx'].map((path) => ['request', [path], 'path']),
  ['request', ['/x', { body: {} }], 'body'],
  ['request', ['/x', { method: 'POST', body: 1n }], 'body'],
  ['request', ['/x', { query: new URLSearchParams('a=1') }], 'query'],
  ['request', ['/x', { query: { since: new Date(Number.NaN) } }], 'query'],
  ['request', ['/x', { as: 'blob' }], 'as'],
  ...[{ 'a b': 'c' }, { a: 'b\nc' }, { a: {} }, 'a: b'].map((headers) => ['request', ['/x', { headers }], 'headers']),
  ...[undefined, {}, { index: '' }, { index: {} }, { index: 1, indx: 2 }].map((params) => [
    'request',
    [`GET ${R}/issues/{index}`, { params }],
    'params',
  ]),
  ['request', [`${R}/issues/{index}`], 'params'],
  ['request', [`GET ${R}/issues/{index}`, { params: { index: '..' } }], 'path'],
  ['request', [`GET ${R}/raw/{filepath}`, { params: { filepath: 'a/../../b' } }], 'path'],
  ['request', [`GET ${R}/issues`, { method: 'POST' }], 'method'],
  ['request', ['http://127.0.0.1/attachments/1', { method: 'POST' }], 'path'],
  ['request', ['http://bot:secret@127.0.0.1/attachments/1'], 'path'],
  ...[
    new Map([['a', 1]]),
    new Set([1]),
    new ReadableStream(),
    Readable.from(['a']),
    new URLSearchParams('a=1'),
    Promise.resolve({}),
    { labels: new Set([1]) },
    { content: Buffer.from('a') },
    { nested: [new Blob(['a'])] },
    { milestone: Number.NaN },
    { due_date: new Date('31/12/2030') },
    Buffer.from('{}'),
    new Blob(['{}']),
    new FormData(),
  ].map((body) => ['request', [`POST ${R}/issues`, { body }], 'body']),
  ['request', [`POST ${R}/releases/1/assets`, { body: new Blob(['a']) }], 'body'],
  ...['paginate', 'iterate'].flatMap((method) => [
    [method, ['/x', { query: { page: 2 } }], 'query'],
    [method, ['/x', { limit: 0 }], 'limit'],
    [method, [`POST ${R}/issues`], 'path'],
  ]),
  ['listIssues', [{ since: 'yesterday' }], 'since'],
  ['listIssues', [{ since: new Date(Number.NaN) }], 'since'],
  ['listIssues', [{ assignee: {} }], 'assignee'],
  ['createIssue', [{ title: 't', labels: [1] }], 'labels[0]'],
  ['createIssue', [{ title: 't', assignees: [1] }], 'assignees[0]'],
  ['createIssue', [{ title: 't', milestone: {} }], 'milestone'],
  ['createPullRequest', [{ head: 'x', base: 'main', title: 't', draft: 'yes' }], 'draft'],
  ['mergePullRequest', [1, { title: {} }], 'title'],
  ['autoMerge', [1, { updateBranch: 'true' }], 'updateBranch'],
  ['waitForChecks', [1, { settleMs: -1 }], 'settleMs'],
  ['waitForChecks', [1, { acceptSkipped: 1 }], 'acceptSkipped'],
  ['closeIssue', [0], 'number'],
  ['claimIssue', [1, { to: 'b' }], 'from'],
  ['claimIssue', [1, { from: 'a', to: ' ' }], 'to'],
  ['claimIssue', [1, { from: 'a', to: 'a' }], 'to'],
  ['modifyFile', ['a', 'text'], 'change'],
  ['modifyFile', ['../a', String], 'path'],
  ['upsertComment', [1, { marker: '', body: 'b' }], 'marker'],
  ['upsertComment', [1, { marker: 'm', body: {} }], 'body'],
  ['ensureLabels', [7], 'labels'],
]

for (const [index, [method, args, named]] of CASES.entries()) {
  test(`${index}: ${method} rejects a bad ${named} before any request`, async () => {
    const { api, requests } = client([{}])
    const call = (api) => (method === 'iterate' ? collect(api.iterate(...args)) : api[method](...args))
    const error = await failure(call(api))
    assert.deepEqual([error.code, requests], ['INVALID_ARGUMENT', []])
    assert.ok(error.message.startsWith(`Argumento inválido: ${named}`), error.message)
    const english = await failure(call(client([{}], { locale: 'en' }).api))
    assert.ok(english.message.startsWith(`Invalid argument: ${named}`), english.message)
    assert.doesNotMatch(english.message, PORTUGUESE)
  })
}

test('a URL on another origin is refused and never contacted, once the server has told its public address', async () => {
  for (const url of ['http://127.0.0.2/x', 'https://127.0.0.1/x', 'http://127.0.0.1:81/x']) {
    const { api, requests } = client([{ html_url: 'http://127.0.0.1/acme/site' }])
    await assert.rejects(api.request(url), { code: 'INVALID_ARGUMENT', message: /^Argumento inválido: path/ })
    assert.deepEqual(
      requests.map(({ url }) => url),
      [BASE + REPO],
    )
  }
})

test('a boolean dispatch input is refused with the reason', async () => {
  await assert.rejects(client([{}]).api.workflowDispatch('d.yml', { inputs: { force: true } }), /um texto, pois.*"on"/)
})

test('one bad row stops ensureLabels before any request', async () => {
  const { api, requests } = client([[]])
  await assert.rejects(api.ensureLabels([{ name: 'a' }, { color: 'aabbcc' }]), {
    code: 'INVALID_ARGUMENT',
    message: /name/,
  })
  assert.deepEqual(requests, [])
})
