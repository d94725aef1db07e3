import assert from 'node:assert/strict'
import { test } from 'node:test'
import { liveServer } from '../support/live.mjs'
import { PATIENT_POLL_MS } from '../support/server.mjs'

const QUICK = { pollMs: 100, timeoutMs: 120_000, settleMs: 0 }
const ONE_POLL = { timeoutMs: 0 }

test('pull requests, protection and required checks, behind nginx', async (t) => {
  const { server, setUp, checkedFetch } = await liveServer(t, { nginx: true })

  await t.test('a draft is its title: the server ignores the flag, and stacked prefixes all go', async () => {
    const { repo, api } = await setUp()
    const { number } = await repo.pull('topic', { title: 'wip: [WIP] WIP: Ação' })
    assert.equal((await repo.call('PATCH', `/pulls/${number}`, { draft: false, is_draft: false })).draft, true)
    const { isDraft, mergeable } = await api.getPullRequest(number)
    assert.deepEqual([isDraft, mergeable], [true, false])
    assert.equal((await api.autoMerge(number)).attempted, false)
    await assert.rejects(api.markPullRequestReady(number, { prefixes: ['Rascunho:'] }), {
      message: /continua rascunho/,
    })
    await api.markPullRequestReady(number)
    const { title, draft } = await repo.get(`/pulls/${number}`)
    assert.deepEqual([title, draft], ['Ação', false])
    await assert.rejects(api.createPullRequest({ head: 'topic', base: 'main', title: 'outra' }), { status: 409 })
  })

  await t.test('mergePullRequest honours headSha, style and deleteBranch', async () => {
    const { repo, api } = await setUp()
    const { number, sha } = await repo.pull('topic')
    await repo.mergeable(number)
    await assert.rejects(api.mergePullRequest(number, { headSha: 'a'.repeat(40) }), {
      status: 409,
      message: /head out of date/,
    })
    assert.equal(await api.mergePullRequest(number, { headSha: sha, style: 'Squash', deleteBranch: true }), null)
    assert.equal((await repo.get(`/pulls/${number}`)).merged, true)
    assert.equal((await repo.send('GET', '/branches/topic')).status, 404)
    await assert.rejects(api.mergePullRequest(number), { status: 405 })
  })

  await t.test('a commit pushed after the checks passed is merged only once it has passed them too', async () => {
    const { repo, connect } = await setUp()
    const { number, sha } = await repo.pull('topic')
    await repo.check(sha, 'ci', 'success')
    await repo.mergeable(number)
    let pushed
    const fetchImpl = async (url, init) => {
      if (url.endsWith('/merge') && !pushed) {
        pushed = await repo.commit({ 'late.txt': 'x' }, { branch: 'topic' })
        await repo.mergeable(number)
      }
      return checkedFetch(url, init)
    }
    const api = connect({ fetchImpl, requiredContexts: ['ci'] })
    const stop = new AbortController()
    const log = (line) => line.includes('ci (sem status)') && stop.abort()
    await assert.rejects(api.autoMerge(number, { ...QUICK, log, signal: stop.signal }), { name: 'AbortError' })
    assert.equal((await repo.get(`/pulls/${number}`)).merged, false)
    await repo.check(pushed, 'ci', 'success')
    assert.equal((await api.autoMerge(number, QUICK)).merged, true)
    assert.equal((await repo.bytes('late.txt')).toString(), 'x')
  })

  await t.test('a recheck is waited out, and a real conflict is not mergeable', async () => {
    const { repo, api } = await setUp()
    const [clean, clashing] = [await repo.pull('clean'), await repo.pull('clash', { files: { 'same.txt': 'a' } })]
    for (const { sha } of [clean, clashing]) await repo.check(sha, 'ci', 'success')
    await repo.commit({ 'same.txt': 'b' })
    const options = { ...QUICK, pollMs: PATIENT_POLL_MS, requiredContexts: 'ci' }
    assert.equal((await api.autoMerge(clean.number, options)).merged, true)
    await server.flushQueues()
    await assert.rejects(api.autoMerge(clashing.number, options), { code: 'NOT_MERGEABLE' })
    await assert.rejects(api.mergePullRequest(clashing.number), { status: 405, message: /try again later/ })
  })

  await t.test('the required checks come from branch protection, for a token that may not list the rules', async () => {
    const { repo, api } = await setUp()
    await repo.post('/branches', { new_branch_name: 'release/1' })
    const { number, sha } = await repo.pull('topic', { base: 'release/1' })
    await repo.post('/branch_protections', {
      rule_name: 'release/*',
      enable_status_check: true,
      status_check_contexts: ['CI / {lint,test}*', 'e2e-[0-9]'],
    })
    await assert.rejects(api.listBranchProtections(), { status: 403 })

    await repo.check(sha, 'CI / test (a/b)', 'success')
    await repo.check(sha, 'preview', 'pending')
    await assert.rejects(api.waitForChecks(number, ONE_POLL), {
      code: 'CHECKS_TIMEOUT',
      message: /e2e-\[0-9\]/,
    })
    await repo.check(sha, 'e2e-1', 'success')
    await repo.mergeable(number)
    assert.equal((await api.autoMerge(number, QUICK)).merged, true)
  })

  await t.test('a rule is created, then edited, under a name with a slash', async () => {
    const { repo, api } = await setUp({ permission: 'admin' })
    await api.updateBranchProtection('release/1', { required_approvals: 1 })
    assert.equal((await repo.send('POST', '/branch_protections', { branch_name: 'release/1' })).status, 403)
    await api.updateBranchProtection('release/1', { required_approvals: 2 })
    await api.updateBranchProtection('ignored', { rule_name: 'release/1', dismiss_stale_approvals: true })
    await api.editBranchProtection('release/1', { enable_push: true })
    const [stored, ...others] = await repo.get('/branch_protections')
    assert.deepEqual(
      [stored.required_approvals, stored.dismiss_stale_approvals, stored.enable_push, others],
      [2, true, true, []],
    )
    assert.deepEqual(await api.listBranchProtections(), [
      {
        rule_name: 'release/1',
        branch_name: 'release/1',
        enable_status_check: false,
        status_check_contexts: [],
        enable_push: true,
        required_approvals: 2,
        dismiss_stale_approvals: true,
      },
    ])
  })

  await t.test("a rule's name cannot reach another repository", async () => {
    const [{ api }, { repo: other }] = [await setUp({ permission: 'admin' }), await setUp({ permission: 'admin' })]
    await other.post('/branch_protections', { branch_name: 'main', required_approvals: 2 })
    await assert.rejects(
      api.editBranchProtection(`../../${other.name}/branch_protections/main`, { required_approvals: 0 }),
      { code: 'INVALID_ARGUMENT' },
    )
    assert.equal((await other.get('/branch_protections/main')).required_approvals, 2)
  })
})
