// A dispatch has no reply to compare and no key to refuse a repeat, so only the list of runs can show a lost one.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { CLEARLY_OLDER_MS, deliverLate, faultyLine, skippedSleeps } from '../support/faulty-line.mjs'
import { liveServer } from '../support/live.mjs'
import { range } from '../support/mock.mjs'
import { BOT, isForgejo, skipOn } from '../support/server.mjs'

const WORKFLOW = `on:
  workflow_dispatch:
    inputs:
      issue: { type: string }
      force: { type: boolean }
jobs:
  x:
    runs-on: none
    steps: [{ run: "true" }]
`
const SEVEN = { inputs: { issue: 7 } }

const WITH_DATED_RUNS = skipOn({ gitea: 'its runs have no time of creation', 'forgejo<12': 'it lists no runs' })
const WITH_UNDATED_RUNS = skipOn({ forgejo: 'its runs have a time of creation, if it lists them' })
const WITHOUT_RUNS = skipOn({ gitea: 'it lists runs', 'forgejo>=12': 'it lists runs' })

test('workflowDispatch', async (t) => {
  const { server, setUp } = await liveServer(t)
  const line = await faultyLine(t, server)
  const { token } = await server.account(BOT, 'write:repository,read:user')

  async function withWorkflows() {
    const { repo, connect } = await setUp()
    await repo.commit({ '.gitea/workflows/deploy.yml': WORKFLOW, '.gitea/workflows/other.yml': WORKFLOW })
    return {
      repo,
      connect: (options) => connect({ base: line.base, token, sleepImpl: skippedSleeps(), ...options }),
      runs: async () => (await repo.get('/actions/runs')).workflow_runs,
      dispatchAs: (account, file, body) =>
        account.call('POST', `${repo.path}/actions/workflows/${file}/dispatches`, { ref: 'main', ...body }),
    }
  }

  await t.test('the server takes only strings as inputs, and a number works through us', async () => {
    const { repo, connect, runs } = await withWorkflows()
    const direct = await repo.send('POST', '/actions/workflows/deploy.yml/dispatches', { ref: 'main', ...SEVEN })
    assert.equal(direct.status, 422)
    assert.equal(await connect().workflowDispatch('deploy.yml', SEVEN), null)
    if (WITHOUT_RUNS.skip) assert.equal((await runs()).length, 1)
  })

  await t.test('an unknown workflow is refused after one request', async () => {
    const { connect } = await withWorkflows()
    line.fail()
    await assert.rejects(connect().workflowDispatch('typo.yml'), { code: 'HTTP', status: isForgejo ? 500 : 404 })
    assert.equal(line.sent, 1)
  })

  await t.test('a lost one starts one run', WITH_DATED_RUNS, async (t) => {
    const { connect, runs } = await withWorkflows()
    for (const [fault, sends, options] of [
      ['reset after', 1],
      ['reset before', 2],
      ['502 after', 1, { recoverWrites: true }],
      ['late', 1],
    ]) {
      const before = (await runs()).length
      line.fail(fault)
      const sleepImpl = fault === 'late' ? deliverLate(t, line, 3000) : skippedSleeps()
      await connect({ sleepImpl, ...options }).workflowDispatch('deploy.yml', { inputs: { issue: fault, force: 'on' } })
      assert.deepEqual([fault, line.sent, (await runs()).length], [fault, sends, before + 1])
    }
  })

  await t.test('an older run of the same dispatch is not ours', WITH_DATED_RUNS, async () => {
    const { connect, runs } = await withWorkflows()
    await connect().workflowDispatch('deploy.yml', SEVEN)
    await sleep(CLEARLY_OLDER_MS)
    line.fail('reset before')
    await connect().workflowDispatch('deploy.yml', SEVEN)
    assert.deepEqual([line.sent, (await runs()).length], [2, 2])
  })

  await t.test('nor is a new run of another workflow, ref, input or account', WITH_DATED_RUNS, async () => {
    const { repo, connect, runs, dispatchAs } = await withWorkflows()
    await repo.post('/branches', { new_branch_name: 'topic' })
    const inputs = { issue: '7' }
    const sleepImpl = skippedSleeps(1, async () => {
      await dispatchAs(server.bot, 'other.yml', { inputs })
      await dispatchAs(server.bot, 'deploy.yml', { inputs, ref: 'topic' })
      await dispatchAs(server.bot, 'deploy.yml', { inputs: { issue: '8' } })
      await dispatchAs(server, 'deploy.yml', { inputs })
    })
    line.fail('reset before')
    await connect({ sleepImpl }).workflowDispatch('deploy.yml', SEVEN)
    assert.deepEqual([line.sent, (await runs()).length], [2, 5])
  })

  await t.test("a client's earlier run is not taken for its next, identical dispatch", WITH_DATED_RUNS, async () => {
    const { connect, runs } = await withWorkflows()
    const api = connect()
    line.fail('', 'reset before')
    const [first, second] = await Promise.allSettled(range(2, () => api.workflowDispatch('deploy.yml', SEVEN)))
    assert.deepEqual([first.status, second.reason?.outcome, (await runs()).length], ['fulfilled', 'unknown', 1])
  })

  await t.test('a lost one is sent again where there is no list to verify it by', WITHOUT_RUNS, async () => {
    const { connect } = await withWorkflows()
    line.fail('reset before')
    assert.deepEqual([await connect().workflowDispatch('deploy.yml'), line.sent], [null, 2])
  })

  await t.test('where runs have no date', WITH_UNDATED_RUNS, async (t) => {
    const { connect, runs, dispatchAs } = await withWorkflows()
    const owner = await server.account('owner')
    const [owners] = await server.call('GET', '/orgs/acme/teams')
    await server.call('PUT', `/teams/${owners.id}/members/${owner.login}`)
    await dispatchAs(server, 'other.yml')

    await t.test('a lost one is unknown to a collaborator, who may not list them', async () => {
      line.fail('reset before')
      await assert.rejects(connect().workflowDispatch('deploy.yml'), { outcome: 'unknown' })
      assert.equal(line.sent, 1)
    })

    await t.test('it is sent again when no run of its workflow is listed', async () => {
      line.fail('reset before')
      await connect({ token: owner.token }).workflowDispatch('deploy.yml')
      assert.deepEqual([line.sent, (await runs()).length], [2, 2])
    })

    await t.test('it is unknown when one is', async () => {
      for (const fault of ['reset before', 'reset after']) {
        line.fail(fault)
        await assert.rejects(connect({ token: owner.token }).workflowDispatch('deploy.yml'), { outcome: 'unknown' })
        assert.equal(line.sent, 1)
      }
      assert.equal((await runs()).length, 3)
    })
  })
})
