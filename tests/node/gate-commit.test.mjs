// waitForCommit: which commit a ref names, and which checks it must pass.
import assert from 'node:assert/strict'
import { checks, green, pending, protection, STATUS } from '../support/fake-pull.mjs'
import { ago, client, inTurn, never, reply, routes, setEnv } from '../support/mock.mjs'
import { elapsed, virtualTest as test } from '../support/virtual-time.mjs'

const SHA = 'ab12'.repeat(10)
const NAMED = { requiredContexts: ['ci'] }
const branch = (id, rule) => ({ commit: { id }, ...rule })
const tag = (sha) => ({ id: 'the tag object', commit: { sha } })

const repository = (overrides, options) =>
  client(
    routes({
      'GET /': { default_branch: 'main' },
      'GET /branches/main': branch('tip', protection('ci')),
      'GET /branches/release/1': branch('older', protection('e2e')),
      'GET /branches/both': branch('of-branch'),
      'GET /tags/both': tag('of-tag'),
      'GET /branches/same': branch('tip'),
      'GET /tags/same': tag('tip'),
      'GET /tags/v1%231': tag('tagged'),
      [`GET /git/commits/(?:ab12ab1|${SHA}|${SHA.toUpperCase()})`]: { sha: SHA },
      [STATUS]: green,
      ...overrides,
    }),
    options,
  )

for (const [ref, sha, requests] of [
  ['main', 'tip', 3],
  [' main\n', 'tip', 3],
  ['release/1', 'older', 3],
  ['v1#1', 'tagged', 3],
  ['same', 'tip', 3],
  ['refs/heads/both', 'of-branch', 2],
  ['refs/tags/both', 'of-tag', 2],
  [SHA, SHA, 2],
  [SHA.toUpperCase(), SHA, 2],
  ['ab12ab1', SHA, 4],
]) {
  test(`${JSON.stringify(ref)} is commit ${sha}, in ${requests} requests`, async () => {
    const { api, sent } = repository()
    assert.deepEqual(await api.waitForCommit(ref, NAMED), { sha })
    assert.deepEqual([sent().length, sent().at(-1)], [requests, `GET /commits/${sha}/status`])
  })
}

test('a ref that is ambiguous, missing or no ref at all is refused at once', async () => {
  const { api } = repository()
  await assert.rejects(api.waitForCommit('both', NAMED), { code: 'INVALID_ARGUMENT', message: /refs\/tags\// })
  for (const ref of ['mai', 'refs/tags/main', 'f'.repeat(40)]) {
    await assert.rejects(api.waitForCommit(ref, NAMED), { status: 404 })
  }
  for (const ref of [undefined, ' ', '../x', 'refs/heads/']) {
    await assert.rejects(api.waitForCommit(ref, NAMED), { code: 'INVALID_ARGUMENT' })
  }
  await assert.rejects(api.waitForCommit('main', { style: 'squash' }), { code: 'INVALID_ARGUMENT' })
  assert.equal(elapsed(), 0)
})

test('a branch that cannot be read is not passed over for the tag', async () => {
  const { api } = repository({ 'GET /branches/both': reply(500) })
  await assert.rejects(api.waitForCommit('both', NAMED), { status: 500 })
})

test('a branch that moves is not followed, and a transient error is a missed poll', async () => {
  const lines = []
  const { api, sent } = repository({
    'GET /branches/main': inTurn(branch('tip', protection('ci')), branch('later', protection('ci'))),
    [STATUS]: inTurn(pending, reply(500), green),
  })
  assert.deepEqual(await api.waitForCommit('main', { log: (line) => lines.push(line) }), { sha: 'tip' })
  assert.deepEqual([sent().filter((line) => line.includes('later')), elapsed()], [[], 30_000])
  assert.equal(lines[0], '[forgejo-api] commit main: aguardando ci (pending)')
})

test('a failure, the deadline and a signal end the wait', async () => {
  const wait = (overrides, options) => repository(overrides).api.waitForCommit('main', options)
  await assert.rejects(wait({ [STATUS]: checks({ ci: 'success', lint: 'failure' }) }), {
    code: 'CHECKS_FAILED',
    message: 'Checks falharam no commit main: lint',
  })
  await assert.rejects(wait({ [STATUS]: pending }), { code: 'CHECKS_TIMEOUT', message: /^Timeout esperando checks/ })
  await assert.rejects(wait({ 'GET /branches/main': never }, { timeoutMs: 50 }), { code: 'CHECKS_TIMEOUT' })
  const controller = new AbortController()
  const options = { signal: controller.signal, log: () => controller.abort('why') }
  await assert.rejects(wait({ [STATUS]: pending }, options), (reason) => reason === 'why')
})

test("with no requiredContexts a branch has its own protection, and any other ref the default branch's", async () => {
  const { api } = repository()
  for (const ref of ['main', 'v1#1', SHA, 'refs/tags/both']) assert.ok((await api.waitForCommit(ref)).sha)
  await assert.rejects(api.waitForCommit('release/1'), { code: 'CHECKS_TIMEOUT', message: /e2e \(sem status\)/ })
  await assert.rejects(api.waitForCommit('refs/heads/both'), { code: 'CONFIG', message: /requiredContexts.*: ci$/ })
})

test("protection that names a pull request's check is met by the same job on a push", async () => {
  const verdict = (states, options) =>
    repository({
      'GET /branches/main': branch('tip', protection('CI / test (pull_request)')),
      [STATUS]: checks(states),
    })
      .api.waitForCommit('main', { timeoutMs: 0, ...options })
      .then(
        () => 'green',
        ({ code }) => code,
      )
  const [onPush, onPull] = ['CI / test (push)', 'CI / test (pull_request)']
  assert.equal(await verdict({ [onPush]: 'success' }), 'green')
  assert.equal(await verdict({ [onPull]: 'success' }), 'green')
  assert.equal(await verdict({ [onPull]: 'success', [onPush]: 'pending' }), 'CHECKS_TIMEOUT')
  assert.equal(await verdict({ [onPull]: { status: 'success', created_at: ago() } }), 'CHECKS_TIMEOUT')
  assert.equal(await verdict({ 'CI / test (1) (push)': 'success' }), 'CHECKS_TIMEOUT')
  assert.equal(await verdict({ [onPush]: 'success' }, { requiredContexts: [onPull] }), 'CHECKS_TIMEOUT')
})

test('a release job does not wait for itself, nor take a skipped check for a pass', async (t) => {
  setEnv(t, { GITHUB_RUN_NUMBER: '5', FORGEJO_RUN_NUMBER: undefined })
  const own = { status: 'pending', target_url: '/acme/site/actions/runs/5/jobs/0' }
  const wait = (ci) =>
    repository({ [STATUS]: checks({ release: own, ci }), 'GET /commits/*/statuses': [] }).api.waitForCommit(SHA, {
      requiredContexts: '*',
    })
  assert.deepEqual(await wait('success'), { sha: SHA })
  await assert.rejects(wait({ status: 'success', description: 'Has been skipped' }), { code: 'CHECKS_TIMEOUT' })
})
