// What the token of a real job may and may not do, in a private repository.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { liveServer } from '../../support/live.mjs'
import { dispatch, NEEDS_RUNNER, nextJob, startRunner } from '../../support/runner.mjs'

const WORKFLOW = `on: workflow_dispatch
jobs:
  script:
    runs-on: host
    steps:
      - run: node $SHARED/scripts/script.mjs > $SHARED/report.json
`

/** The client takes the server, the repository and the token from what the runner sets. */
const script = (work) => `import { createApi } from './forgejo-api.mjs'
const writes = []
const api = createApi({ locale: 'en', onResponse: ({ method }) => method !== 'GET' && writes.push(method) })
const report = await (${work})(api).then(
  (result) => ({ result }),
  (error) => ({ error: { ...error, message: error.message } }),
)
console.log(JSON.stringify({ ...report, writes }))
`

test("the job's own token", NEEDS_RUNNER, async (t) => {
  const { server, setUp } = await liveServer(t)
  const { repo } = await setUp()
  const folder = await startRunner(t, server, repo)
  await repo.commit({ '.forgejo/workflows/script.yml': WORKFLOW, 'count.txt': '1' })

  /** `work` is sent to the job as source, so it can use nothing from here. */
  async function inJob(work) {
    writeFileSync(join(folder, 'scripts/script.mjs'), script(work))
    assert.equal(await nextJob(repo, 'script', () => dispatch(repo, 'script.yml')), 'success')
    return JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'))
  }

  await t.test('may not merge, and autoMerge gives the reason', async () => {
    const { number, sha } = await repo.pull('topic')
    await repo.check(sha, 'ci', 'success')
    await repo.mergeable(number)
    const { error, writes } = await inJob((api) =>
      api.autoMerge(1, { requiredContexts: 'ci', pollMs: 1000, timeoutMs: 30_000 }),
    )
    assert.deepEqual([error?.reason, error?.outcome, writes], ['permission', 'not-applied', ['POST']])
    assert.equal((await repo.get(`/pulls/${number}`)).merged, false)
  })

  await t.test('may not write a file, and modifyFile soon says so', async () => {
    const { error, writes } = await inJob((api) => api.modifyFile('count.txt', (text) => `${text}1`))
    // A lost race is a 500 too. The second try shows that the branch has not moved.
    assert.deepEqual([error?.status, error?.outcome, writes], [500, 'not-applied', ['PUT', 'PUT']])
    assert.match(error.message, /job's own, it cannot push/)
    assert.equal(`${await repo.bytes('count.txt')}`, '1')
  })

  await t.test('waits for a commit', async () => {
    const { commit } = await repo.get('/branches/main')
    await repo.post('/branch_protections', {
      rule_name: 'main',
      enable_status_check: true,
      status_check_contexts: ['ci'],
    })
    await repo.check(commit.id, 'ci', 'success')
    const { result } = await inJob((api) => api.waitForCommit(process.env.GITHUB_SHA, { timeoutMs: 0 }))
    assert.deepEqual(result, { sha: commit.id })
  })

  await t.test('publishes a release, and a second run leaves one asset of each name', async () => {
    const runs = [
      (api) => api.publishRelease({ tag: 'v1', target: 'main', assets: [{ name: 'app.txt', content: 'old' }] }),
      (api) => api.publishRelease({ tag: 'v1', target: 'main', assets: [{ name: 'app.txt', content: 'new' }] }),
    ]
    for (const run of runs) assert.equal((await inJob(run)).result?.tag_name, 'v1')
    const [{ draft, assets }, ...others] = await repo.get('/releases')
    assert.deepEqual([draft, assets.map(({ name }) => name), others], [false, ['app.txt'], []])
    const download = await fetch(assets[0].browser_download_url, {
      headers: { Authorization: `token ${server.token}` },
    })
    assert.equal(await download.text(), 'new')
  })
})
