// A merge's text and style, the reason for a refusal, and updateBranch.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { root } from '../../../scripts/shell.mjs'
import { liveServer } from '../../support/live.mjs'
import { auditQueue, QUEUED, startCi } from '../../support/merge-queue.mjs'
import { project } from '../../support/project.mjs'
import { BOT, PATIENT_POLL_MS } from '../../support/server.mjs'

const GREEN = { requiredContexts: ['ci'], pollMs: PATIENT_POLL_MS, timeoutMs: 120_000 }

const protect = (repo, rule) => repo.post('/branch_protections', { rule_name: 'main', ...rule })
const tip = (repo) => repo.get('/git/commits/main')

/** A pull request whose head has passed. `onMain` is committed to the base after the branch is cut. */
async function greenPull(repo, { onMain, files = { 'topic.txt': 'topic' } } = {}) {
  const sha = await repo.commit(files, { new_branch: 'topic' })
  if (onMain) await repo.commit(onMain)
  const { number } = await repo.post('/pulls', { head: 'topic', base: 'main', title: 'Topic' })
  await repo.check(sha, 'ci', 'success')
  return { number, sha }
}

const REFUSALS = [
  ['approvals', 'too few approvals', 405, (repo) => protect(repo, { required_approvals: 1 })],
  ['behind', 'an outdated branch', 405, (repo) => protect(repo, { block_on_outdated_branch: true })],
  ['permission', 'a list of who may merge', 405, (repo) => protect(repo, { enable_merge_whitelist: true })],
  ['permission', 'read access', 405, (repo) => repo.call('PUT', `/collaborators/${BOT}`, { permission: 'read' })],
  [
    'changes-requested',
    'a review that asks for changes',
    405,
    async (repo, number) => {
      await protect(repo, { block_on_rejected_reviews: true })
      const reviewer = await repo.collaborator('reviewer')
      await reviewer.post(`/pulls/${number}/reviews`, { event: 'REQUEST_CHANGES', body: 'Not yet' })
    },
  ],
  [
    'dependencies',
    'an open dependency',
    500,
    async (repo, number) => {
      const { number: index } = await repo.post('/issues', { title: 'First this' })
      await repo.post(`/issues/${number}/dependencies`, { owner: 'acme', repo: repo.name, index })
    },
  ],
]

test('merge options', async (t) => {
  const { setUp, checkedFetch } = await liveServer(t)

  for (const [reason, cause, status, arrange] of REFUSALS) {
    await t.test(`${cause} is refused with reason ${reason}`, async () => {
      const { repo, api } = await setUp()
      const { number } = await greenPull(repo, { onMain: { 'later.txt': 'later' } })
      await arrange(repo, number)
      await repo.mergeable(number)
      const refusal = {
        code: 'HTTP',
        status,
        reason,
        outcome: 'not-applied',
        message: /^Forgejo API POST \S+\/merge → /,
      }
      await assert.rejects(api.mergePullRequest(number), refusal)
      await assert.rejects(api.autoMerge(number, GREEN), refusal)
      assert.equal((await repo.get(`/pulls/${number}`)).merged, false)
    })
  }

  await t.test('the auto-merge example gives the reason, in one comment however often it runs', async (t) => {
    const { repo } = await setUp()
    const { number } = await greenPull(repo)
    await protect(repo, { required_approvals: 1, enable_status_check: true, status_check_contexts: ['ci'] })
    await repo.mergeable(number)
    const { run, env } = project(t)
    // An unset variable reaches a workflow's step as an empty one.
    for (const REQUIRED_CONTEXTS of ['', ' ci \r\n\nci\n']) {
      Object.assign(env, repo.env, { REQUIRED_CONTEXTS })
      assert.throws(() => run(process.execPath, join(root, 'examples/auto-merge.mjs'), `${number}`), /Not merged/)
    }
    const [comment, ...others] = await repo.get(`/issues/${number}/comments`)
    assert.match(comment.body, /\nNot merged \(approvals\)\. It needs more approvals\.$/)
    assert.deepEqual(others, [])
  })

  for (const [method, style, checks] of [
    ['mergePullRequest', 'squash'],
    ['autoMerge', 'merge', GREEN],
  ]) {
    await t.test(`${method} sets the text of a ${style} commit`, async () => {
      const { repo, api } = await setUp()
      const { number } = await greenPull(repo)
      await repo.mergeable(number)
      await api[method](number, { ...checks, style, title: 'Ação (#1)', message: 'Porquê.\n\nE como.' })
      assert.match((await tip(repo)).commit.message, /^Ação \(#1\)\n\nPorquê\.\n\nE como\.\n/)
    })
  }

  await t.test("where rebase is forbidden, autoMerge takes the repository's default, unless told a style", async () => {
    const { repo, api } = await setUp()
    await repo.call('PATCH', '', { has_pull_requests: true, allow_rebase: false, default_merge_style: 'squash' })
    const { number } = await greenPull(repo)
    await repo.mergeable(number)
    await assert.rejects(api.autoMerge(number, { ...GREEN, style: 'rebase' }), { status: 405 })
    assert.equal((await api.autoMerge(number, GREEN)).merged, true)
    const { commit, parents } = await tip(repo)
    assert.match(commit.message, /^Topic \(#1\)/)
    assert.equal(parents.length, 1)
  })

  for (const isRequired of [false, true]) {
    const demand = isRequired ? 'the server demands it' : 'the server would merge without'
    await t.test(`updateBranch merges a new head that has passed, where ${demand}`, async () => {
      const { repo, api } = await setUp()
      const pull = await greenPull(repo, { onMain: { 'later.txt': 'later' } })
      if (isRequired) await protect(repo, { block_on_outdated_branch: true })
      const [start, ci] = [(await tip(repo)).sha, startCi(repo)]
      const { merged } = await api.autoMerge(pull.number, QUEUED).finally(ci.stop)
      assert.equal(merged, true)
      await auditQueue(repo, { start, passed: ci.passed, pulls: [pull] })
    })
  }

  await t.test('updateBranch leaves a current branch as it is', async () => {
    const { repo, api } = await setUp()
    const { number, sha } = await greenPull(repo)
    await api.autoMerge(number, QUEUED)
    assert.equal((await tip(repo)).parents[1].sha, sha)
  })

  await t.test('a pull request that fails on the new base is not merged', async () => {
    const { repo, api } = await setUp()
    const { number, sha } = await greenPull(repo, { onMain: { 'later.txt': 'later' } })
    const ci = startCi(repo, (head) => (head === sha ? 'success' : 'failure'))
    await assert.rejects(api.autoMerge(number, QUEUED).finally(ci.stop), { code: 'CHECKS_FAILED' })
    assert.equal((await repo.get(`/pulls/${number}`)).merged, false)
    assert.deepEqual(await repo.get('/issues/comments'), [])
  })

  await t.test('a branch that conflicts with its base cannot be updated', async () => {
    const { repo, api } = await setUp()
    const { number, sha } = await greenPull(repo, { files: { same: 'a' }, onMain: { same: 'b' } })
    await assert.rejects(api.autoMerge(number, QUEUED), { code: 'NOT_MERGEABLE' })
    assert.equal((await repo.get('/branches/topic')).commit.id, sha)
  })

  await t.test('a refused merge gives up its place in the queue', async () => {
    const { repo, api } = await setUp()
    const { number } = await greenPull(repo)
    await protect(repo, { required_approvals: 1 })
    await assert.rejects(api.autoMerge(number, QUEUED), { reason: 'approvals' })
    assert.deepEqual(await repo.get('/issues/comments'), [])
  })

  await t.test('a protected branch cannot be updated, with reason permission', async () => {
    const { repo, api } = await setUp()
    const { number } = await greenPull(repo, { onMain: { 'later.txt': 'later' } })
    await protect(repo, { rule_name: 'topic' })
    await assert.rejects(api.autoMerge(number, QUEUED), { status: 403, reason: 'permission' })
  })

  await t.test('a fast-forward of an outdated branch is refused with reason behind', async () => {
    const { repo, connect } = await setUp()
    const styles = {
      allow_rebase: false,
      allow_fast_forward_only_merge: true,
      default_merge_style: 'fast-forward-only',
    }
    await repo.call('PATCH', '', { has_pull_requests: true, ...styles })
    const { number } = await greenPull(repo, { onMain: { 'later.txt': 'later' } })
    await repo.mergeable(number)
    const refusal = { reason: 'behind', outcome: 'not-applied' }
    await assert.rejects(connect({ backoffMs: 10 }).autoMerge(number, GREEN), refusal)
  })

  /** A client that finds the base one commit further on when its first merge arrives. */
  async function overtaken() {
    const { repo, connect } = await setUp()
    await repo.call('PATCH', '', { has_pull_requests: true, allow_fast_forward_only_merge: true })
    const { number } = await greenPull(repo)
    let rival
    async function fetchImpl(url, init) {
      if (url.endsWith('/merge') && !rival) {
        rival = await repo.commit({ 'rival.txt': 'x' })
        await repo.mergeable(number)
      }
      return checkedFetch(url, init)
    }
    const merge = (options) => connect({ fetchImpl }).autoMerge(number, { ...options, style: 'fast-forward-only' })
    return { repo, merge }
  }

  await t.test('so is one that loses the race for the base', async () => {
    const { merge } = await overtaken()
    await assert.rejects(merge(GREEN), { reason: 'behind', outcome: 'not-applied' })
  })

  await t.test('with updateBranch, that one is updated, checked again and merged', async () => {
    const { repo, merge } = await overtaken()
    const ci = startCi(repo)
    assert.equal((await merge(QUEUED).finally(ci.stop)).merged, true)
    const { sha, parents } = await tip(repo)
    assert.deepEqual([ci.passed.has(sha), parents.length, await repo.get('/issues/comments')], [true, 2, []])
  })

  await t.test('a merge_base that lags, as after a forced push, does not pass an outdated branch', async () => {
    const { repo, connect } = await setUp()
    const pull = await greenPull(repo, { onMain: { 'later.txt': 'later' } })
    let isLagging = true
    async function fetchImpl(url, init) {
      // The server catches up once the client has deleted its lock comment.
      if (init.method === 'DELETE') isLagging = false
      const reply = await checkedFetch(url, init)
      if (!isLagging || !url.endsWith(`/pulls/${pull.number}`)) return reply
      const shown = await reply.json()
      return Response.json({ ...shown, merge_base: shown.base.sha })
    }
    const [start, ci] = [(await tip(repo)).sha, startCi(repo)]
    await connect({ fetchImpl }).autoMerge(pull.number, QUEUED).finally(ci.stop)
    await auditQueue(repo, { start, passed: ci.passed, pulls: [pull] })
  })
})
