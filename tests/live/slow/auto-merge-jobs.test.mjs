// The auto-merge example and the wait, among real jobs on a runner with one slot.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { liveServer } from '../../support/live.mjs'
import { dispatch, jobsOf, NEEDS_RUNNER, nextJob, startRunner } from '../../support/runner.mjs'
import { PATIENT_POLL_MS, skipOn, until } from '../../support/server.mjs'

const CHECK = 'CI / test (pull_request)'
const expression = (text) => `\${{ ${text} }}`
/** A step that waits until the test has written its exit code to this file. */
const endsAsTold = (file) => `until [ -s $SHARED/${file} ]; do sleep 0.2; done; exit $(cat $SHARED/${file})`
const TEST_STEP = endsAsTold(expression('github.sha'))

// `test` joins the queue only when `build` has ended, and so behind a job that a label has started meanwhile.
const CI = `name: CI
on:
  pull_request:
    types: [opened, synchronize, labeled]
jobs:
  build:
    if: github.event.action != 'label_updated' && github.head_ref != 'skipped'
    runs-on: host
    steps:
      - run: ${endsAsTold(`build-${expression('github.head_ref')}`)}
  test:
    needs: build
    runs-on: host
    steps:
      - run: ${TEST_STEP}
`

const RESTARTED_CI = `name: CI
on:
  push:
    branches: [replaced]
  pull_request:
    types: [labeled]
concurrency: { group: ci, cancel-in-progress: true }
jobs:
  test:
    runs-on: host
    steps:
      - run: ${TEST_STEP}
`

const HOLD = `on: workflow_dispatch
jobs:
  hold:
    runs-on: host
    steps:
      - run: ${endsAsTold('hold')}
`

function example(name, replacements) {
  let text = readFileSync(new URL(`../../../examples/${name}`, import.meta.url), 'utf8')
  for (const [from, to] of replacements) {
    assert.ok(text.includes(from), from)
    text = text.replace(from, () => to)
  }
  return text
}

// There is no container here, no action can be downloaded, and the timer is due whenever the test rings it.
const AUTO_MERGE = example('auto-merge.yml', [
  ['runs-on: docker\n    container: node:20', 'runs-on: host'],
  ['uses: actions/checkout@v4', 'run: cp -r $SHARED/scripts .'],
  ['*/5 * * * *', '@every 1s'],
  ['        env:\n', `        env:\n          TIMEOUT_MS: 8000\n          POLL_MS: ${PATIENT_POLL_MS}\n`],
])

test('real jobs', NEEDS_RUNNER, async (t) => {
  const extraSettings = '[cron.start_schedule_tasks]\nSCHEDULE = @every 24h\n'
  const { server, setUp } = await liveServer(t, { extraSettings })

  async function withWorkflows(t, workflows) {
    const { repo, api } = await setUp()
    const folder = await startRunner(t, server, repo)
    const files = Object.entries(workflows).map(([name, text]) => [`.forgejo/workflows/${name}.yml`, text])
    await repo.commit(Object.fromEntries(files))
    for (const name of ['auto-merge', 'docs']) await repo.label(name)
    const shown = async (sha) =>
      (await repo.get(`/commits/${sha}/status`)).statuses?.find((row) => row.context.startsWith('CI / test'))
    return {
      repo,
      api,
      folder,
      end: (file, code) => writeFileSync(join(folder, file), `${code}`),
      label: (number, name) => repo.post(`/issues/${number}/labels`, { labels: [name] }),
      untilShown: (sha, words) => until(`"${words}"`, async () => (await shown(sha))?.description.startsWith(words)),
      shown,
    }
  }

  await t.test('the example', async (t) => {
    const { repo, folder, end, label, shown, untilShown } = await withWorkflows(t, { ci: CI, 'auto-merge': AUTO_MERGE })
    const script = example('auto-merge.mjs', [['../pkg/forgejo-api.mjs', './forgejo-api.mjs']])
    writeFileSync(join(folder, 'scripts/auto-merge.mjs'), script)
    await repo.call('PUT', '/actions/secrets/MERGE_TOKEN', { data: server.bot.token })
    await repo.post('/branch_protections', {
      rule_name: 'main',
      enable_status_check: true,
      status_check_contexts: [CHECK],
    })
    const runExample = async (trigger = () => dispatch(repo, 'auto-merge.yml')) =>
      assert.equal(await nextJob(repo, 'merge', trigger), 'success')
    const isMerged = async (number) => (await repo.get(`/pulls/${number}`)).merged
    const comments = async (number) => (await repo.get(`/issues/${number}/comments`)).map(({ body }) => body)
    const close = (number) => repo.call('PATCH', `/pulls/${number}`, { state: 'closed' })
    async function tested(branch, code) {
      const pull = await repo.pull(branch)
      end(`build-${branch}`, 0)
      end(pull.sha, code)
      await untilShown(pull.sha, code === 0 ? 'Successful' : 'Failing')
      return pull
    }

    await t.test('labelled before its check has run, it gives the slot back, and the timer merges', async () => {
      const { number, sha } = await repo.pull('early')
      end(sha, 0)
      await runExample(async () => {
        await label(number, 'auto-merge')
        end('build-early', 0)
      })
      assert.deepEqual([await isMerged(number), await comments(number)], [false, []])
      await runExample(() => server.call('POST', '/admin/cron/start_schedule_tasks'))
      assert.equal(await isMerged(number), true)
    })

    await t.test('a pass still counts when a label has skipped the job, and only the labelled is merged', async () => {
      const [{ number, sha }, other] = [await tested('passed', 0), await tested('unlabelled', 0)]
      await label(number, 'docs')
      await untilShown(sha, 'Has been skipped')
      await runExample(() => label(number, 'auto-merge'))
      // The label's job may have had the slot before the run that the same label started.
      if (!(await isMerged(number))) await runExample()
      assert.deepEqual([await isMerged(number), await isMerged(other.number)], [true, false])
    })

    await t.test('a failure still counts when a label has skipped the job, and is reported once', async () => {
      const { number, sha } = await tested('failed', 1)
      await runExample(() => label(number, 'auto-merge'))
      await untilShown(sha, 'Has been skipped')
      await runExample()
      const [comment, ...others] = await comments(number)
      assert.ok(comment.includes(`Checks failed on PR #${number}: ${CHECK}`), comment)
      assert.deepEqual([await isMerged(number), others], [false, []])
      await close(number)
    })

    await t.test('a check that was only ever skipped is no pass, although the server would merge', async () => {
      const { number, sha } = await repo.pull('skipped')
      await runExample(() => label(number, 'auto-merge'))
      await untilShown(sha, 'Has been skipped')
      await runExample()
      assert.deepEqual([await isMerged(number), (await shown(sha)).status], [false, 'success'])
      assert.match((await comments(number))[0], /\(skipped\)/)
      await repo.mergeable(number)
      await server.bot.call('POST', `${repo.path}/pulls/${number}/merge`, { Do: 'merge' })
    })

    await t.test('a push after the label must pass its own check', async () => {
      const { number, sha } = await repo.pull('pushed')
      end(sha, 0)
      await runExample(async () => {
        await label(number, 'auto-merge')
        end('build-pushed', 0)
      })
      const broken = await repo.commit({ 'broken.txt': 'x' }, { branch: 'pushed' })
      await runExample(async () => {
        await dispatch(repo, 'auto-merge.yml')
        end(broken, 1)
      })
      await untilShown(broken, 'Failing')
      await runExample()
      assert.equal(await isMerged(number), false)

      const mended = await repo.commit({ 'mended.txt': 'x' }, { branch: 'pushed' })
      end(mended, 0)
      await untilShown(mended, 'Successful')
      await runExample()
      assert.deepEqual([await isMerged(number), `${await repo.bytes('mended.txt')}`], [true, 'x'])
    })
  })

  await t.test('a run that a newer one cancels', async (t) => {
    const { repo, api, end, label, untilShown } = await withWorkflows(t, { ci: RESTARTED_CI, hold: HOLD })
    const options = { requiredContexts: ['CI / test *'], settleMs: 0, pollMs: PATIENT_POLL_MS, timeoutMs: 120_000 }
    const untilRunning = (sha) =>
      until('the check to start', async () =>
        (await jobsOf(repo)).some((job) => job.head_sha === sha && job.status === 'running'),
      )

    await t.test('fails its own commit after a push, and not the pull request', async () => {
      const { number, sha } = await repo.pull('replaced')
      await untilRunning(sha)
      const later = await repo.commit({ 'later.txt': 'x' }, { branch: 'replaced' })
      await untilShown(sha, 'Has been cancelled')
      await assert.rejects(api.waitForCommit(sha, options), { code: 'CHECKS_FAILED' })
      end(later, 0)
      const { merged, pr } = await api.autoMerge(number, options)
      assert.deepEqual([merged, pr.head.sha], [true, later])
    })

    const needsGroups = skipOn({ 'forgejo<14': 'only a push cancels a run, so the newer one has another commit' })
    await t.test('leaves the say to the newer run of the same commit', needsGroups, async () => {
      const { number, sha } = await repo.pull('restarted')
      await label(number, 'auto-merge')
      await untilRunning(sha)
      // This takes the slot next, so the cancellation stays the last row.
      await dispatch(repo, 'hold.yml')
      await label(number, 'docs')
      await until('the slot to be taken', async () => (await jobsOf(repo)).some(({ name }) => name === 'hold'))
      await untilShown(sha, 'Has been cancelled')
      const stillWaiting = { code: 'CHECKS_TIMEOUT', message: /\(pending\)/ }
      await assert.rejects(api.autoMerge(number, { ...options, timeoutMs: 0 }), stillWaiting)
      for (const file of ['hold', sha]) end(file, 0)
      assert.equal((await api.autoMerge(number, options)).merged, true)
    })
  })
})
