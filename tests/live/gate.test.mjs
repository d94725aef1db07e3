import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { faultyLine } from '../support/faulty-line.mjs'
import { liveServer } from '../support/live.mjs'
import { failure, setEnv } from '../support/mock.mjs'
import { isForgejo, until } from '../support/server.mjs'

const QUICK = { pollMs: 100, timeoutMs: 120_000 }
const ONE_POLL = { timeoutMs: 0 }
const EVERYTHING = { requiredContexts: ['*'], settleMs: 0 }
const STILL_WAITING = { code: 'CHECKS_TIMEOUT' }
const HOUR_MS = 3_600_000
/** The state and the rest of the row that this server posts for a skipped job. */
const SKIPPED = [isForgejo ? 'success' : 'skipped', { description: 'Has been skipped' }]

const job = (id, extra = '') => `  ${id}:\n    ${extra}\n    runs-on: none\n    steps: [{ run: "true" }]\n`

function runAs(t, repo, variables) {
  const defaults = { REPOSITORY: repo.options.repository, RUN_NUMBER: '1', EVENT_NAME: 'pull_request' }
  for (const [name, value] of Object.entries({ ...defaults, ...variables })) {
    setEnv(t, { [`GITHUB_${name}`]: value, [`FORGEJO_${name}`]: undefined })
  }
}

test('the wait for checks', { concurrency: 5 }, async (t) => {
  const { server, setUp, checkedFetch } = await liveServer(t)

  async function openPull(checks = {}) {
    const { repo, api, connect } = await setUp()
    const { number, sha } = await repo.pull('topic')
    await repo.mergeable(number)
    const check = (context, state, extra) => repo.check(sha, context, state, extra)
    for (const [context, state] of Object.entries(checks)) await check(context, state)
    async function protect(status_check_contexts) {
      await repo.post('/branch_protections', { rule_name: 'main', enable_status_check: true, status_check_contexts })
      // A new rule has the server check the pull request again.
      await repo.mergeable(number)
    }
    const isMerged = async () => (await repo.get(`/pulls/${number}`)).merged
    return { repo, api, connect, number, check, protect, isMerged }
  }

  /** With no runner, each job keeps the pending status that the server posts for it, until `finish` replaces that. */
  async function openPullWithJobs(workflow, jobs, statusCount = jobs.length) {
    const { repo, connect } = await setUp()
    await repo.commit({ '.gitea/workflows/ci.yml': `name: ${workflow}\non: pull_request\njobs:\n${jobs.join('')}` })
    const { number, sha } = await repo.pull('topic')
    await repo.mergeable(number)
    const posted = await until("the jobs' statuses", async () => {
      const { statuses } = await repo.get(`/commits/${sha}/status`)
      return statuses?.length === statusCount && statuses
    })
    function finish(name, state) {
      const { context, target_url } = posted.find((status) => status.context === `${workflow} / ${name} (pull_request)`)
      return repo.check(sha, context, state, { target_url })
    }
    return { repo, connect, number, finish }
  }

  await t.test('a job with a name of its own waits for the others, and not for itself', async (t) => {
    const { repo, connect, number, finish } = await openPullWithJobs('CI', [job('test'), job('merge', 'name: Land it')])
    runAs(t, repo, { WORKFLOW: 'CI', JOB: 'merge' })
    const api = connect(EVERYTHING)
    await assert.rejects(api.autoMerge(number, ONE_POLL), STILL_WAITING)
    await finish('test', 'success')
    assert.equal((await api.autoMerge(number, QUICK)).merged, true)
  })

  await t.test('another leg of our own matrix is waited for, and its failure stops the merge', async (t) => {
    const jobs = [job('lint'), job('test', 'strategy: { matrix: { node: [22, 24] } }')]
    const { repo, connect, number, finish } = await openPullWithJobs('CI', jobs, 3)
    runAs(t, repo, { WORKFLOW: 'CI', JOB: 'test' })
    const api = connect(EVERYTHING)
    await finish('lint', 'success')
    await assert.rejects(api.autoMerge(number, ONE_POLL), STILL_WAITING)
    await finish('test (22)', 'failure')
    await assert.rejects(api.autoMerge(number, QUICK), { code: 'CHECKS_FAILED', message: /test \(22\)/ })
    await finish('test (22)', 'success')
    assert.equal((await api.autoMerge(number, QUICK)).merged, true)
  })

  await t.test("a finished status counts, although it has our job's name", async (t) => {
    const { repo, connect, number, finish } = await openPullWithJobs('CI (PR)', [job('checks')])
    runAs(t, repo, { WORKFLOW: 'CI (PR)', JOB: 'checks' })
    const api = connect({ requiredContexts: ['CI (PR) / checks*'], settleMs: 0 })
    await finish('checks', 'failure')
    await assert.rejects(api.waitForChecks(number, ONE_POLL), { code: 'CHECKS_FAILED' })
    await finish('checks', 'success')
    assert.equal((await api.waitForChecks(number, ONE_POLL)).mergeable, true)
  })

  await t.test(
    'a pending status of our name is ours in any run, but not for another event or repository',
    async (t) => {
      const { repo, connect, number, finish } = await openPullWithJobs('CI', [job('test'), job('merge')])
      await finish('test', 'success')
      const wait = (variables, options) => {
        runAs(t, repo, { WORKFLOW: 'CI', JOB: 'merge', ...variables })
        return connect(EVERYTHING).waitForChecks(number, options)
      }
      await assert.rejects(wait({ RUN_NUMBER: '11', EVENT_NAME: 'push' }, ONE_POLL), STILL_WAITING)
      await assert.rejects(wait({ REPOSITORY: 'acme/elsewhere' }, ONE_POLL), STILL_WAITING)
      assert.equal((await wait({ RUN_NUMBER: '11' }, ONE_POLL)).mergeable, true)
    },
  )

  await t.test('a status with no link to a run is ours by its name', async (t) => {
    const { repo, connect, number } = await openPull({ 'CI / test (push)': 'success', 'CI / merge (push)': 'pending' })
    runAs(t, repo, { WORKFLOW: 'CI', JOB: 'merge', EVENT_NAME: 'push' })
    assert.equal((await connect(EVERYTHING).autoMerge(number, QUICK)).merged, true)
  })

  await t.test('a server that requires our own pending status is reported at once', async (t) => {
    const { repo, connect, number, finish } = await openPullWithJobs('CI', [job('test'), job('merge')])
    runAs(t, repo, { WORKFLOW: 'CI', JOB: 'merge' })
    await finish('test', 'success')
    const rule = { rule_name: 'main', enable_status_check: true, status_check_contexts: ['CI / *'] }
    await repo.post('/branch_protections', rule)
    await repo.mergeable(number)
    for (const requiredContexts of [undefined, 'CI / test (pull_request)']) {
      await assert.rejects(connect({ settleMs: 0 }).autoMerge(number, { ...QUICK, requiredContexts }), {
        code: 'CONFIG',
        message: /CI \/ merge/,
      })
    }
  })

  // The cases above set the environment, so they go in turn. The rest spend their time waiting for the server.
  const running = []
  const sideBySide = (name, body) => running.push(t.test(name, body))

  sideBySide('a skipped check is no success, although the server would merge', async () => {
    const { api, number, check, protect, isMerged } = await openPull()
    await check('ci', ...SKIPPED)
    await protect(['ci'])
    await assert.rejects(api.autoMerge(number, ONE_POLL), STILL_WAITING)
    assert.equal(await isMerged(), false)
    assert.equal((await api.autoMerge(number, { ...QUICK, acceptSkipped: true })).merged, true)
  })

  sideBySide('a skipped check beside a success passes', async () => {
    const { api, number, check } = await openPull({ test: 'success' })
    await check('deploy', ...SKIPPED)
    assert.equal((await api.autoMerge(number, { ...QUICK, ...EVERYTHING })).merged, true)
  })

  sideBySide('under a skip or a cancellation, the newest run that was not skipped has the say', async () => {
    const { repo, api, number, check } = await openPull()
    const post = (run, state, extra) =>
      check('ci', state, { target_url: `/acme/${repo.name}/actions/runs/${run}/jobs/0`, ...extra })
    const wait = () => api.waitForChecks(number, { ...ONE_POLL, requiredContexts: 'ci', acceptSkipped: true })
    await post(1, 'failure')
    // More than a page of them.
    for (let run = 2; run < 55; run++) await post(run, ...SKIPPED)
    await assert.rejects(wait(), { code: 'CHECKS_FAILED' })
    await post(56, 'pending')
    await post(55, 'failure', { description: 'Has been cancelled' })
    await assert.rejects(wait(), STILL_WAITING)
    await post(56, 'success')
    await post(57, ...SKIPPED)
    assert.equal((await wait()).mergeable, true)
  })

  sideBySide('a head that is already in the base ends the wait', async () => {
    const { repo, api, number } = await openPull({ ci: 'success' })
    await repo.post('/branches', { new_branch_name: 'copy', old_branch_name: 'topic' })
    const copy = await repo.post('/pulls', { head: 'copy', base: 'main', title: 'copy' })
    const options = { ...QUICK, requiredContexts: 'ci' }
    await api.autoMerge(number, { ...options, style: 'merge' })
    await until('the recheck', async () => (await repo.get(`/pulls/${copy.number}`)).merge_base === copy.head.sha)
    await assert.rejects(api.autoMerge(copy.number, options), { code: 'NOT_MERGEABLE', message: /já estão na base/ })
  })

  sideBySide('waitForCommit finds the commit that a ref names', async () => {
    const { repo, api } = await setUp()
    const first = (await repo.get('/branches/main')).commit.id
    const second = await repo.commit({ 'a.txt': 'a' }, { branch: 'main', new_branch: 'v1' })
    await repo.post('/branches', { new_branch_name: 'release/1#ç', old_branch_name: 'v1' })
    await repo.post('/tags', { tag_name: 'app/2', target: second, message: 'An annotated tag' })
    await repo.post('/tags', { tag_name: 'v1', target: first })
    for (const sha of [first, second]) await repo.check(sha, 'CI / test (push)', 'success')
    const rule = { rule_name: 'main', enable_status_check: true, status_check_contexts: ['CI / test (pull_request)'] }
    await repo.post('/branch_protections', rule)
    const wait = (ref, options) => api.waitForCommit(ref, { ...ONE_POLL, settleMs: 0, ...options })

    for (const ref of ['main', 'refs/tags/v1', first, first.slice(0, 8).toUpperCase()]) {
      assert.deepEqual(await wait(ref), { sha: first }, ref)
    }
    for (const ref of ['refs/heads/v1', 'release/1#ç', 'app/2']) {
      assert.deepEqual(await wait(ref, EVERYTHING), { sha: second }, ref)
    }
    await assert.rejects(wait('refs/heads/v1'), { code: 'CONFIG' })
    await assert.rejects(wait('v1'), { code: 'INVALID_ARGUMENT' })
    for (const ref of ['mai', 'f'.repeat(40)]) await assert.rejects(wait(ref), { status: 404 }, ref)
  })

  sideBySide('a required check that ends in a warning has failed', async () => {
    const { api, number, isMerged } = await openPull({ ci: 'warning' })
    await assert.rejects(api.autoMerge(number, { ...QUICK, requiredContexts: 'ci' }), {
      code: 'CHECKS_FAILED',
      message: /ci.*warning/,
    })
    assert.equal(await isMerged(), false)
  })

  sideBySide('with no pattern anywhere, nothing is guessed', async () => {
    const { api, number, isMerged } = await openPull({ lint: 'success' })
    const error = await failure(api.autoMerge(number, QUICK))
    assert.equal(error.code, 'CONFIG')
    for (const hint of ['lint', 'requiredContexts']) assert.ok(error.message.includes(hint), error.message)
    assert.equal(await isMerged(), false)
  })

  sideBySide('protection that enables checks with no pattern requires whatever is posted', async () => {
    const { connect, number, check, protect } = await openPull({ lint: 'success', test: 'pending' })
    await protect([])
    const api = connect({ settleMs: 0 })
    await assert.rejects(api.autoMerge(number, ONE_POLL), STILL_WAITING)
    await check('test', 'success')
    assert.equal((await api.autoMerge(number, QUICK)).merged, true)
  })

  sideBySide("a wildcard waits for checks still to come, though the server's clock is hours behind", async (t) => {
    const { connect, number, check, isMerged } = await openPull({ 'CI / lint': 'success' })
    const api = connect({ base: (await faultyLine(t, server)).base })
    assert.equal((await api.waitForChecks(number, { ...ONE_POLL, requiredContexts: 'CI / lint' })).mergeable, true)
    let posting
    const log = () => (posting ??= check('CI / test', 'failure'))
    await assert.rejects(api.autoMerge(number, { ...QUICK, requiredContexts: 'CI / *', log }), {
      code: 'CHECKS_FAILED',
      message: /CI \/ test/,
    })
    assert.equal(await isMerged(), false)
  })

  sideBySide('a wildcard passes once the statuses have settled, though the clock is hours ahead', async (t) => {
    const { repo, connect, number, check } = await openPull()
    const api = connect({ base: (await faultyLine(t, server, { shiftMs: 3 * HOUR_MS })).base })
    const { created_at } = await check('CI / lint', 'success')
    assert.equal((await api.autoMerge(number, { ...QUICK, requiredContexts: 'CI / *', settleMs: 5000 })).merged, true)
    const { merged_at } = await repo.get(`/pulls/${number}`)
    // The server's times are whole seconds.
    assert.ok(Date.parse(merged_at) - Date.parse(created_at) >= 4000)
  })

  sideBySide("after a good poll, a 429 or a proxy's page is a missed poll, and Retry-After is kept", async () => {
    const { connect, number, check } = await openPull({ ci: 'pending' })
    const html = { 'content-type': 'text/html' }
    const interruptions = [
      new Response('slow down', { status: 429, headers: { 'retry-after': '2' } }),
      new Response('<html>Checking your browser</html>', { headers: html }),
      new Response('<html>Forbidden</html>', { status: 403, headers: html }),
    ]
    const polledAt = []
    async function fetchImpl(url, init) {
      if (!url.endsWith(`/pulls/${number}`) || polledAt.push(performance.now()) === 1) return checkedFetch(url, init)
      if (interruptions.length === 1) await check('ci', 'success')
      return interruptions.shift() ?? checkedFetch(url, init)
    }
    assert.equal((await connect({ fetchImpl }).autoMerge(number, { ...QUICK, requiredContexts: 'ci' })).merged, true)
    assert.deepEqual(interruptions, [])
    assert.ok(polledAt[2] - polledAt[1] > 1900)
  })

  /** A client, and the status of each merge that it sends. `before` runs before every request. */
  function watched(connect, before) {
    const merges = []
    async function fetchImpl(url, init) {
      await before(url, merges)
      const reply = await checkedFetch(url, init)
      if (url.endsWith('/merge')) merges.push(reply.status)
      return reply
    }
    return { api: connect({ fetchImpl }), merges }
  }

  sideBySide("a rule made just before the merge adds its checks to the caller's", async () => {
    const { connect, number, check, protect } = await openPull({ ci: 'success' })
    let pollsSinceRefusal = 0
    const { api, merges } = watched(connect, async (url, merges) => {
      if (url.endsWith('/merge') && merges.length === 0) await protect(['e2e'])
      if (url.includes('/status') && merges.length > 0 && ++pollsSinceRefusal === 4) await check('e2e', 'success')
    })
    assert.equal((await api.autoMerge(number, { ...QUICK, requiredContexts: 'ci' })).merged, true)
    assert.deepEqual(merges, [405, 200])
  })

  sideBySide('a check added to the rule during the wait is waited for', async () => {
    const { repo, connect, number, check, protect } = await openPull({ ci: 'pending' })
    await protect(['ci'])
    let polls = 0
    const { api, merges } = watched(connect, async (url) => {
      if (!url.endsWith(`/pulls/${number}`)) return
      if (++polls === 2) {
        await repo.call('PATCH', '/branch_protections/main', { status_check_contexts: ['ci', 'e2e'] })
        await repo.mergeable(number)
        await check('ci', 'success')
      }
      if (polls === 5) await check('e2e', 'success')
    })
    assert.equal((await api.autoMerge(number, QUICK)).merged, true)
    assert.deepEqual(merges, [200])
  })

  sideBySide('one run of the example merges every labelled pull request that is green', async () => {
    const { repo } = await setUp()
    await repo.label('auto-merge')
    for (const [branch, state, labels] of [
      ['first', 'success', ['auto-merge']],
      ['failed', 'failure', ['auto-merge']],
      ['second', 'success', ['auto-merge']],
      ['unlabelled', 'success'],
    ]) {
      const { number, sha } = await repo.pull(branch)
      await repo.check(sha, 'ci', state)
      if (labels) await repo.post(`/issues/${number}/labels`, { labels })
    }
    const example = fileURLToPath(new URL('../../examples/auto-merge.mjs', import.meta.url))
    const env = { ...repo.env, REQUIRED_CONTEXTS: 'ci', POLL_MS: '2000', TIMEOUT_MS: `${QUICK.timeoutMs}` }
    await promisify(execFile)(process.execPath, [example], { env })
    const merged = (await repo.get('/pulls?state=all')).filter((pull) => pull.merged).map(({ title }) => title)
    assert.deepEqual(merged.sort(), ['first', 'second'])
  })

  await Promise.all(running)
})
