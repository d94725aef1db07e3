import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { CLEARLY_OLDER_MS, deliverLate, faultyLine, skippedSleeps } from '../support/faulty-line.mjs'
import { holdPushes } from '../support/held-push.mjs'
import { liveServer } from '../support/live.mjs'
import { failure, range } from '../support/mock.mjs'
import { PATIENT_POLL_MS, until } from '../support/server.mjs'

const GREEN = { requiredContexts: 'ci', pollMs: PATIENT_POLL_MS, timeoutMs: 120_000 }
const SQUASH = { style: 'squash' }
const WINDOW_MS = 60_000

test('a merge happens once', async (t) => {
  const { server, setUp, checkedFetch } = await liveServer(t)
  const line = await faultyLine(t, server)

  async function greenPull(repo, head) {
    const pull = await repo.pull(head)
    await repo.check(pull.sha, 'ci', 'success')
    await repo.mergeable(pull.number)
    return pull
  }

  async function oneGreenPull() {
    const { repo, connect } = await setUp()
    const { number, sha } = await greenPull(repo, 'topic')
    return {
      repo,
      number,
      sha,
      connect: (options) => connect({ base: line.base, sleepImpl: skippedSleeps(), ...options }),
      newCommits: async () => (await repo.get('/commits?sha=main&stat=false')).length - 1,
      isMerged: async () => (await repo.get(`/pulls/${number}`)).merged,
      hasBranch: async () => (await repo.send('GET', '/branches/topic')).ok,
    }
  }

  /** Closes both sides of the next write at this step. The server's push goes on once the client has slept 5 s. */
  function cutAt(t, repo, step, hasLanded) {
    const held = holdPushes(t, repo, step)
    line.fail({ fault: 'cut both', when: held.arrived })
    return skippedSleeps(5000, async () => {
      await held.abandoned()
      held.release()
      await until('the push to land', hasLanded)
    })
  }

  await t.test('of three merges that race for one base, the losers wait and try again', async (t) => {
    const { repo, connect } = await setUp()
    const pulls = [await greenPull(repo, 'a'), await greenPull(repo, 'b'), await greenPull(repo, 'c')]
    const held = holdPushes(t, repo, 'pre-receive')
    const statuses = []
    async function fetchImpl(url, init) {
      const reply = await checkedFetch(url, init)
      if (url.endsWith('/merge')) statuses.push(reply.status)
      return reply
    }
    const merges = Promise.all(pulls.map(({ number }) => connect({ fetchImpl }).autoMerge(number, GREEN)))
    const [results] = await Promise.all([merges, held.arrived(3).then(held.release)])
    assert.ok(results.every(({ merged }) => merged))
    assert.ok(statuses.filter((status) => status === 409).length >= 2, `${statuses}`)
    assert.equal((await repo.get('/commits?sha=main')).length, 4)
  })

  await t.test('one client merges three pull requests at once', async () => {
    const { repo, api } = await setUp()
    const pulls = [await greenPull(repo, 'a'), await greenPull(repo, 'b'), await greenPull(repo, 'c')]
    const results = await Promise.all(pulls.map(({ number }) => api.autoMerge(number, { ...GREEN, ...SQUASH })))
    assert.ok(results.every(({ merged }) => merged))
    assert.equal((await repo.get('/commits?sha=main')).length, 4)
  })

  await t.test('one client that squashes one pull request three times at once makes one commit', async () => {
    const { connect, number, newCommits } = await oneGreenPull()
    const api = connect({ sleepImpl: undefined })
    const results = await Promise.all(range(3, () => api.autoMerge(number, { ...GREEN, ...SQUASH })))
    assert.deepEqual([results.map(({ merged }) => merged), await newCommits()], [[true, true, true], 1])
  })

  const CALLS = {
    mergePullRequest: (api, number, options) => api.mergePullRequest(number, options),
    autoMerge: (api, number, options) => api.autoMerge(number, { ...GREEN, ...options }),
    request: (api, index, { style }) =>
      api.request('POST /repos/{owner}/{repo}/pulls/{index}/merge', { params: { index }, body: { Do: style } }),
  }

  for (const [method, options, commits] of [
    ['mergePullRequest', SQUASH, 1],
    ['mergePullRequest', { ...SQUASH, title: 'Outro título' }, 1],
    ['mergePullRequest', { style: 'rebase' }, 1],
    ['mergePullRequest', { style: 'merge' }, 2],
    ['autoMerge', SQUASH, 1],
    ['request', SQUASH, 1],
  ]) {
    const name = `${method} ${Object.values(options)}`
    await t.test(`cut halfway, the change is in the base and the PR open, and we say so: ${name}`, async (t) => {
      const { repo, connect, number, newCommits, isMerged } = await oneGreenPull()
      const sleepImpl = cutAt(t, repo, 'pre-receive', newCommits)
      await assert.rejects(CALLS[method](connect({ sleepImpl }), number, options), {
        code: 'CONFLICT',
        outcome: 'applied',
      })
      assert.deepEqual([line.sent, await newCommits(), await isMerged()], [1, commits, false])
    })
  }

  await t.test('a rebase onto a base that has moved on is recognised too', async (t) => {
    const { repo, connect, number, newCommits } = await oneGreenPull()
    await repo.commit({ 'earlier.txt': 'x' })
    await repo.mergeable(number)
    const sleepImpl = cutAt(t, repo, 'pre-receive', async () => (await newCommits()) > 1)
    await assert.rejects(connect({ sleepImpl }).autoMerge(number, GREEN), { code: 'CONFLICT', outcome: 'applied' })
    assert.equal(await newCommits(), 2)
  })

  await t.test('so is the rebase of an updated branch, which drops its head', async (t) => {
    const { repo, connect, number, newCommits } = await oneGreenPull()
    const base = await repo.commit({ 'earlier.txt': 'x' })
    await repo.mergeable(number)
    await repo.post(`/pulls/${number}/update`)
    await repo.mergeable(number)
    await until('the update', async () => (await repo.get(`/pulls/${number}`)).merge_base === base)
    await repo.check('topic', 'ci', 'success')
    await repo.mergeable(number)
    const sleepImpl = cutAt(t, repo, 'pre-receive', async () => (await newCommits()) > 1)
    await assert.rejects(connect({ sleepImpl }).autoMerge(number, GREEN), { code: 'CONFLICT', outcome: 'applied' })
  })

  await t.test('the squash of another pull request under the same title is not ours', async () => {
    const { repo, connect, number } = await oneGreenPull()
    const other = await greenPull(repo, 'other')
    const title = 'Update dependencies'
    const sleepImpl = skippedSleeps(1, () =>
      repo.post(`/pulls/${other.number}/merge`, { Do: 'squash', MergeTitleField: title }),
    )
    line.fail('reset before')
    await assert.rejects(connect({ sleepImpl }).mergePullRequest(number, { ...SQUASH, title }), { outcome: 'unknown' })
    assert.equal((await repo.get(`/pulls/${other.number}`)).merged, true)
  })

  for (const method of ['mergePullRequest', 'autoMerge']) {
    await t.test(`cut after the push, the merge is found and its branch is deleted by us: ${method}`, async (t) => {
      const { repo, connect, number, newCommits, isMerged, hasBranch } = await oneGreenPull()
      const sleepImpl = cutAt(t, repo, 'post-receive', isMerged)
      await CALLS[method](connect({ sleepImpl }), number, { ...SQUASH, deleteBranch: true })
      assert.deepEqual([await newCommits(), await isMerged(), await hasBranch()], [1, true, false])
    })
  }

  await t.test('a lost reply changes nothing for a branch that the server has deleted, or should keep', async () => {
    for (const deleteBranch of [true, false]) {
      const { connect, number, newCommits, hasBranch } = await oneGreenPull()
      line.fail('reset after')
      assert.equal((await connect().autoMerge(number, { ...GREEN, ...SQUASH, deleteBranch })).merged, true)
      assert.deepEqual([await newCommits(), await hasBranch()], [1, !deleteBranch])
    }
  })

  await t.test('a merge that takes the server 50 s is not sent again', async (t) => {
    const { connect, number, newCommits } = await oneGreenPull()
    await connect({ sleepImpl: deliverLate(t, line, 50_000) }).mergePullRequest(number, SQUASH)
    assert.deepEqual([line.sent, await newCommits()], [1, 1])
  })

  await t.test('a merge that never arrived is sent again after a minute of verifying', async () => {
    const { connect, number, newCommits } = await oneGreenPull()
    await sleep(CLEARLY_OLDER_MS)
    const sleepImpl = skippedSleeps()
    line.fail('reset before')
    await connect({ sleepImpl }).mergePullRequest(number, SQUASH)
    assert.deepEqual([line.sent, await newCommits()], [2, 1])
    assert.ok(sleepImpl.slept > WINDOW_MS - 1)
  })

  await t.test('it is not sent again if the base has moved meanwhile', async () => {
    const { repo, connect, number, isMerged } = await oneGreenPull()
    await sleep(CLEARLY_OLDER_MS)
    line.fail('reset before')
    const sleepImpl = skippedSleeps(5000, () => repo.commit({ 'other.txt': 'x' }))
    const error = await failure(connect({ sleepImpl }).mergePullRequest(number, SQUASH))
    assert.deepEqual([error.outcome, line.sent, await isMerged()], ['unknown', 1, false])
  })

  await t.test("someone else's merge of a later commit is not ours", async () => {
    const { repo, connect, number, sha, hasBranch } = await oneGreenPull()
    line.fail('reset before')
    const sleepImpl = skippedSleeps(1, async () => {
      const later = await repo.commit({ 'unchecked.txt': 'x' }, { branch: 'topic' })
      const merge = { Do: 'squash', head_commit_id: later }
      await until('the other merge', async () => (await repo.send('POST', `/pulls/${number}/merge`, merge)).ok)
    })
    const options = { ...SQUASH, headSha: sha, deleteBranch: true }
    const error = await failure(connect({ sleepImpl }).mergePullRequest(number, options))
    assert.deepEqual([error.outcome, line.sent, await hasBranch()], ['not-applied', 1, true])
  })

  await t.test("with recoverWrites, a merge behind a gateway's timeout is found", async (t) => {
    const { connect, number, newCommits } = await oneGreenPull()
    const api = connect({ recoverWrites: true, sleepImpl: deliverLate(t, line, 20_000, 504) })
    assert.equal((await api.autoMerge(number, { ...GREEN, ...SQUASH })).merged, true)
    assert.deepEqual([line.sent, await newCommits()], [1, 1])
  })

  await t.test('a scheduled merge whose reply is lost is unknown, and not resent', async () => {
    const { repo, connect, number, isMerged } = await oneGreenPull()
    await repo.post('/branch_protections', {
      rule_name: 'main',
      enable_status_check: true,
      status_check_contexts: ['e2e'],
    })
    await repo.mergeable(number)
    line.fail('reset after')
    const scheduling = connect().request('POST /repos/{owner}/{repo}/pulls/{index}/merge', {
      params: { index: number },
      body: { Do: 'squash', merge_when_checks_succeed: true },
    })
    await assert.rejects(scheduling, { code: 'NETWORK', outcome: 'unknown' })
    assert.deepEqual([line.sent, await isMerged()], [1, false])
  })
})
