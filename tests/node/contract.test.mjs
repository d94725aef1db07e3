// What the old module's scripts and unit tests expect of its methods. The wait's part is in gate-contract.test.mjs.
import assert from 'node:assert/strict'
import { beforeEach, mock, test } from 'node:test'
import { failure, REPO, range, rejection, TOKEN } from '../support/mock.mjs'
import { bare, oldClient } from '../support/old-module.mjs'

const warn = mock.method(console, 'warn', () => {})
beforeEach(() => warn.mock.resetCalls())

const lost = new TypeError('fetch failed')
const dropped = { status: 200, text: () => Promise.reject(new TypeError('terminated')) }
const item = { number: 7, title: 'WIP: t', created_at: '', head: { sha: 'abc' } }
const file = { content: btoa('oi'), sha: 'abc' }

// Each read, its healthy reply, and the keys of its result or of its first row.
const ISSUE = 'number title body state createdAt labels'
const SUMMARY = 'number title state body head base'
const RULE =
  'rule_name branch_name enable_status_check status_check_contexts enable_push required_approvals dismiss_stale_approvals'
const READS = [
  ['listIssues', [], range(29, (number) => ({ number })), ISSUE],
  ['getIssue', [7], item, ISSUE],
  ['listIssueComments', [7], [{ body: 'oi' }], 'body user'],
  ['listPullRequests', [], [item], SUMMARY],
  ['getPullRequest', [7], item, `${SUMMARY} merged mergeable isDraft`],
  ['listPullRequestFiles', [7], [{ filename: 'a' }], 'filename status'],
  ['listCommitStatuses', ['abc'], { statuses: [{ context: 'ci', status: 'success' }] }, 'context state'],
  ['getFileContents', ['a.md', 'main'], file, 'content sha'],
  ['listBranchProtections', [], [{}], RULE],
]
const WRITES = [
  ['createIssue', [{ title: 't', body: 'b' }], item, ISSUE],
  ['createPullRequest', [{ head: 'x', base: 'main', title: 't', body: 'b' }], item, 'number title htmlUrl'],
  ['addLabels', [7, ['a']], null],
  ['addComment', [7, 'oi'], null],
  ['mergePullRequest', [7], null],
  ['workflowDispatch', ['d.yml', { ref: 'main' }], null],
  ['createFile', ['a.md', { content: 'oi', message: 'm', branch: 'main' }], null],
  ['updateFile', ['a.md', { content: 'oi', message: 'm', sha: 'abc' }], null],
  ['updateBranchProtection', ['main', { enable_push: true }], null],
  ['editBranchProtection', ['main', { enable_push: true }], null],
]

for (const row of [...READS, ...WRITES]) {
  const [method, args, body, keys] = row
  const isRead = READS.includes(row)
  const run = async (replies, options) => {
    const { api, calls } = oldClient(replies, options)
    const end = await api[method](...args).then(
      () => 'resolved',
      (error) => error.message,
    )
    return { end, requests: calls.length }
  }

  test(`${method} is one plain request, and keeps its keys`, async () => {
    const { api, calls } = oldClient([bare(body)])
    const result = await api[method](...args)
    if (keys) assert.deepEqual(Object.keys([result].flat()[0]).sort(), keys.split(' ').sort())
    else assert.equal(result, null)
    const [{ url, init }, ...extra] = calls
    assert.deepEqual([typeof url, extra, init.method === 'GET'], ['string', [], isRead])
    for (const object of [init, init.headers]) assert.equal(Object.getPrototypeOf(object), Object.prototype)
    assert.deepEqual([init.headers.Authorization, init.headers['User-Agent']], [`token ${TOKEN}`, 'acme-scripts/1.0'])
    assert.equal(typeof init.body, isRead ? 'undefined' : 'string')
  })

  test(`${method} follows the retry table`, async () => {
    for (const [first, isRetried, message] of [
      [lost, true],
      [dropped, isRead, /terminated/],
      ...[502, 503, 504].map((code) => [bare('no', code), isRead, new RegExp(`→ ${code}: no$`)]),
      ...[400, 401, 404, 422, 429, 500, 522].map((code) => [bare('no', code), false, new RegExp(`→ ${code}: no$`)]),
    ]) {
      const { end, requests } = await run([first, bare(body)])
      assert.match(end, isRetried ? /^resolved$/ : message)
      assert.equal(requests, isRetried ? 2 : 1, end)
    }
    for (const first of [lost, rejection('ECONNRESET'), dropped, bare('no', 502)]) {
      assert.equal((await run([first], { retries: 0 })).requests, 1)
    }
  })
}

test('three retries, with jittered waits and one warning each', async (t) => {
  const random = t.mock.method(Math, 'random')
  for (const [draw, waits] of [
    [0, [240, 480, 960]],
    [0.5, [300, 600, 1200]],
    [1, [360, 720, 1440]],
  ]) {
    for (const call of [(api) => api.getIssue(7), (api) => api.addComment(7, 'oi')]) {
      random.mock.mockImplementation(() => draw)
      warn.mock.resetCalls()
      const { api, calls, sleeps } = oldClient([lost])
      await assert.rejects(call(api), /fetch failed/)
      assert.deepEqual([calls.length, sleeps.map(Math.round)], [4, waits])
      const tries = warn.mock.calls.map(({ arguments: [line] }) => line.match(/falhou \(tentativa (\d\/\d)\)/)[1])
      assert.deepEqual(tries, ['1/4', '2/4', '3/4'])
    }
  }
})

test("a 502's body is cancelled before the retry", async () => {
  const cancel = mock.fn(async () => {})
  const healthy = () => bare({ ...item, title: `cancelled ${cancel.mock.callCount()}` })
  const { api } = oldClient([{ ...bare('no', 502), body: { cancel } }, healthy])
  assert.equal((await api.getIssue(7)).title, 'cancelled 1')
})

test('createIssue and mergePullRequest send exactly their keys', async () => {
  const { api, calls } = oldClient([bare(item), bare('')])
  await api.createIssue({ title: 't', body: 'b' })
  await api.mergePullRequest(7)
  assert.deepEqual(
    calls.map(({ init }) => JSON.parse(init.body)),
    [{ title: 't', body: 'b' }, { Do: 'rebase' }],
  )
})

test('setLabels is a GET with no query, a DELETE by id and a POST of names', async () => {
  const { api, calls, sent } = oldClient([bare([{ id: 3, name: 'a' }]), bare(null)])
  await api.setLabels(7, { add: ['b'], remove: ['a'] })
  assert.deepEqual(sent(), ['GET /issues/7/labels', 'DELETE /issues/7/labels/3', 'POST /issues/7/labels'])
  assert.deepEqual([calls[0].url.includes('?'), calls[2].init.body], [false, '{"labels":["b"]}'])
})

test('a reply with only content and sha is an ordinary file', async () => {
  assert.deepEqual(await oldClient([bare(file)]).api.getFileContents('a.md'), { content: 'oi', sha: 'abc' })
})

test('messages keep their words, and hold no query or request id', async () => {
  const list = (reply, options) => failure(oldClient([reply], options).api.listIssues({ labels: 'e404' }))
  assert.equal((await list(bare('no', 403))).message, `Forgejo API GET ${REPO}/issues → 403: no`)
  assert.match((await list(bare([]), { token: '' })).message, /Sem token/)
  for (const reply of [lost, dropped, bare('<html>'), bare({}), bare('no', 502)]) {
    const { message, requestId } = await list(reply)
    assert.ok(!message.includes('404') && !message.includes(requestId), message)
  }
})
