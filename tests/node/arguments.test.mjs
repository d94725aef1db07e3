import assert from 'node:assert/strict'
import { test } from 'node:test'
import { client, failure } from '../support/stand-in.mjs'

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
  ['workflowDispatch', ['d.yml', { inputs: { force: true } }], 'inputs.force — esperava um texto, pois'],
  ...['../x', 'a/./b', 'a\\..\\b', '/'].map((path) => ['getFileContents', [path], 'path']),
  ['getFileContents', ['a', 'main', { encoding: 'latin1' }], 'encoding'],
  ['createFile', ['a', {}], 'content'],
  ['createFile', ['a', { content: 'half \ud83d' }], 'content'],
  ['createFile', ['a', { content: new Uint16Array(2) }], 'content'],
  ['updateFile', ['a', { content: '' }], 'sha'],
  ['updateBranchProtection', ['main', cycle], 'payload'],
  ['editBranchProtection', ['../x', {}], 'rule'],
  ...['http://127.0.0.2/x', '//127.0.0.2/x', '/../x', '/a/%2e%2E/x', '/a/..%2fx'].map((path) => [
    'request',
    [path],
    'path',
  ]),
  ['request', ['/x', { body: {} }], 'body'],
  ['request', ['/x', { method: 'POST', body: 1n }], 'body'],
  ['request', ['/x', { query: new URLSearchParams('a=1') }], 'query'],
  ['paginate', ['/x', { query: { page: 2 } }], 'query'],
]

for (const [index, [method, args, named]] of CASES.entries()) {
  test(`${index}: ${method} rejects a bad ${named} before any request`, async () => {
    const { api, requests } = client([{}])
    const error = await failure(api[method](...args))
    assert.deepEqual([error.code, requests], ['INVALID_ARGUMENT', []])
    assert.ok(error.message.startsWith(`Argumento inválido: ${named}`), error.message)
  })
}
