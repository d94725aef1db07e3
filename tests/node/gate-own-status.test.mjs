// A wait that runs in an Actions job must not wait for that job, nor overlook any other.
import assert from 'node:assert/strict'
import { BRANCH, checks, fakePull, MERGE, protection, STATUS } from '../support/fake-pull.mjs'
import { inTurn, reply, setEnv } from '../support/mock.mjs'
import { elapsed, virtualTest as test } from '../support/virtual-time.mjs'

const NO_JOB = Object.fromEntries(
  ['FORGEJO', 'GITHUB'].flatMap((prefix) =>
    ['WORKFLOW', 'JOB', 'RUN_NUMBER', 'EVENT_NAME'].map((name) => [`${prefix}_${name}`]),
  ),
)
const JOB = { GITHUB_WORKFLOW: 'CI', GITHUB_JOB: 'test', GITHUB_RUN_NUMBER: '12' }
const [OWN, SIBLING] = ['CI / test (pull_request)', 'CI / test (22) (pull_request)']
const inRun = (number, status = 'pending', home = '/acme/site') => ({
  status,
  target_url: `${home}/actions/runs/${number}/jobs/0`,
})
const [GREEN, WAITS, FAILS] = ['green', 'CHECKS_TIMEOUT', 'CHECKS_FAILED']

// Each case also has a successful `lint`, and requires `*`.
for (const [name, states, expected, variables = JOB] of [
  ['a job with a name of its own', { 'CI / Merge it (push)': inRun(12) }, GREEN],
  ['a server under a sub-path', { mine: inRun(12, 'pending', 'http://127.0.0.1/git/acme/site') }, GREEN],
  ["Forgejo's own variable", { mine: inRun(12) }, GREEN, { FORGEJO_RUN_NUMBER: '12' }],
  ['a finished sibling', { [OWN]: inRun(12), [SIBLING]: inRun(12, 'success') }, GREEN],
  ['a running sibling', { [OWN]: inRun(12), [SIBLING]: inRun(12) }, WAITS],
  ['a failed sibling', { [OWN]: inRun(12), [SIBLING]: inRun(12, 'failure') }, FAILS],
  ['a failed status of our name', { [OWN]: inRun(12, 'failure') }, FAILS],
  ['our row replaced by a later run', { [OWN]: inRun(13) }, GREEN],
  [
    'our row left by an earlier run, beside a finished sibling',
    { [OWN]: inRun(11), build: inRun(12, 'success') },
    GREEN,
  ],
  [
    'our row replaced, and the event agrees',
    { [OWN]: inRun(13) },
    GREEN,
    { ...JOB, GITHUB_EVENT_NAME: 'pull_request' },
  ],
  ['our name with another event', { [OWN]: inRun(13) }, WAITS, { ...JOB, GITHUB_EVENT_NAME: 'workflow_dispatch' }],
  ['two with our name in another run', { [OWN]: inRun(13), [SIBLING]: inRun(13) }, WAITS],
  ['our name in another repository', { [OWN]: inRun(13, 'pending', '/acme/docs') }, WAITS],
  ['a run whose number starts like ours', { other: inRun(123) }, WAITS],
  ['our run number in another repository', { other: inRun(12, 'pending', '/acme/docs') }, WAITS],
  ['our run number under a longer owner', { other: inRun(12, 'pending', '/not-acme/site') }, WAITS],
  ['no URL, and our prefix', { [OWN]: 'pending' }, GREEN],
  ['no URL, and no run number', { [OWN]: 'pending' }, GREEN, { ...JOB, GITHUB_RUN_NUMBER: undefined }],
  ['no URL, and a workflow with no name', { '/ test (push)': 'pending' }, GREEN, { ...JOB, GITHUB_WORKFLOW: '' }],
  ['no URL, and two with our prefix', { [OWN]: 'pending', [SIBLING]: 'pending' }, WAITS],
  ['no URL, and a failed sibling', { [OWN]: 'pending', [SIBLING]: 'failure' }, FAILS],
  ['no URL, and a job whose name starts like ours', { 'CI / tests (push)': 'pending' }, WAITS],
  ['outside a job', { [OWN]: inRun(12) }, WAITS, {}],
]) {
  test(`${name}: ${expected}`, async (t) => {
    setEnv(t, { ...NO_JOB, ...variables })
    const { api } = fakePull({ [STATUS]: checks({ lint: 'success', ...states }) }, { requiredContexts: ['*'] })
    const verdict = await api.waitForChecks(7, { timeoutMs: 60_000 }).then(
      () => GREEN,
      ({ code }) => code,
    )
    assert.equal(verdict, expected)
  })
}

test('our own status alone is not a passed check', async (t) => {
  setEnv(t, { ...NO_JOB, ...JOB })
  const { api } = fakePull({ [STATUS]: checks({ [OWN]: inRun(12) }) }, { requiredContexts: ['*'] })
  await assert.rejects(api.autoMerge(7, { timeoutMs: 60_000 }), { code: 'CHECKS_TIMEOUT' })
})

test('a running sibling is not taken for us when our row has the number of another run', async (t) => {
  setEnv(t, { ...NO_JOB, ...JOB })
  const states = { [OWN]: inRun(13), 'e2e (1)': inRun(12, 'success'), 'e2e (2)': inRun(12) }
  const { api } = fakePull({ [STATUS]: checks(states) }, { requiredContexts: ['e2e*'] })
  await assert.rejects(api.autoMerge(7, { timeoutMs: 60_000 }), { code: WAITS, message: /e2e \(2\) \(pending\)/ })
})

test('the wait goes on until ours is the only one of the run left', async (t) => {
  setEnv(t, { ...NO_JOB, ...JOB })
  const run = (sibling) => checks({ [OWN]: inRun(12), [SIBLING]: inRun(12, sibling) })
  const { api } = fakePull({ [STATUS]: inTurn(run('pending'), run('success')) }, { requiredContexts: ['CI / *'] })
  assert.deepEqual([(await api.autoMerge(7)).merged, elapsed()], [true, 15_000])
})

test('a server that requires our own pending status is reported at once', async (t) => {
  setEnv(t, { ...NO_JOB, ...JOB })
  for (const requiredContexts of [['ci'], []]) {
    for (const rule of [protection('ci', 'CI / *'), protection()]) {
      const { api } = fakePull(
        {
          [STATUS]: checks({ ci: 'success', [OWN]: inRun(12) }),
          [BRANCH]: rule,
          [MERGE]: reply(405, '{"message":"Not all required status checks successful"}'),
        },
        { requiredContexts },
      )
      const start = elapsed()
      await assert.rejects(api.autoMerge(7), { code: 'CONFIG', message: /CI \/ test \(pull_request\)/ })
      assert.ok(elapsed() - start <= 15_000)
    }
  }
})
