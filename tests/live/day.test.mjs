import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { liveServer } from '../support/live.mjs'
import { PATIENT_POLL_MS } from '../support/server.mjs'

function runExample(name, repo, ...args) {
  const env = { ...repo.env, POLL_MS: `${PATIENT_POLL_MS}`, REQUIRED_CONTEXTS: 'ci' }
  return promisify(execFile)(
    process.execPath,
    [fileURLToPath(new URL(`../../examples/${name}`, import.meta.url)), ...args],
    { env },
  )
}

test('whole scripts, behind nginx', async (t) => {
  const { setUp } = await liveServer(t, { nginx: true })

  await t.test("a team's day", async () => {
    const { repo, api } = await setUp({ permission: 'admin' })
    for (const name of ['ready', 'in-progress', 'done']) await repo.label(name)
    await api.updateBranchProtection('main', { enable_status_check: true, status_check_contexts: ['CI / *'] })

    await api.addLabels((await api.createIssue({ title: 'Página de contato', body: 'Especificação' })).number, 'ready')
    const [{ number }] = await api.listIssues({ labels: 'ready' })
    await api.setLabels(number, { remove: ['ready'], add: ['in-progress'] })
    assert.deepEqual(await repo.labelsOf(number), ['in-progress'])

    await repo.post('/branches', { new_branch_name: 'contato' })
    const { commit } = await api.createFile('contato.md', { message: 'Contato', content: '# Olá\n', branch: 'contato' })
    const pull = await api.createPullRequest({
      head: 'contato',
      base: 'main',
      title: 'WIP: Contato',
      body: `Closes #${number}`,
    })
    await api.markPullRequestReady(pull.number)

    await repo.check(commit.sha, 'CI / test (pull_request)', 'pending')
    let finishing
    const log = () => (finishing ??= repo.check(commit.sha, 'CI / test (pull_request)', 'success'))
    const { attempted, merged } = await api.autoMerge(pull.number, {
      pollMs: PATIENT_POLL_MS,
      timeoutMs: 120_000,
      settleMs: 1000,
      log,
    })
    assert.deepEqual([attempted, merged, Boolean(finishing)], [true, true, true])

    await api.setLabels(number, { remove: ['in-progress'], add: ['done'] })
    await api.addComment(number, `Entregue em ${pull.htmlUrl}`)
    assert.equal((await repo.bytes('contato.md')).toString(), '# Olá\n')
    assert.deepEqual(await repo.labelsOf(number), ['done'])
    assert.match((await repo.get(`/issues/${number}/comments`))[0].body, /\/pulls\/2$/)
  })

  await t.test('the auto-merge example', async () => {
    const { repo } = await setUp()
    const [good, bad] = [await repo.pull('good', { title: 'WIP: good' }), await repo.pull('bad')]
    await repo.check(good.sha, 'ci', 'success')
    await repo.check(bad.sha, 'ci', 'failure')
    await assert.rejects(runExample('auto-merge.mjs', repo, `${bad.number}`), { code: 1 })
    assert.match((await repo.get(`/issues/${bad.number}/comments`))[0].body, /Checks failed/)
    assert.match((await runExample('auto-merge.mjs', repo, `${good.number}`)).stdout, /not merged/)
    await repo.call('PATCH', `/pulls/${good.number}`, { title: 'good' })
    await runExample('auto-merge.mjs', repo, `${good.number}`)
    assert.deepEqual(
      (await repo.get('/pulls?state=all')).map(({ merged }) => merged),
      [false, true],
    )
  })

  await t.test('the stale-issues example', async () => {
    const { repo } = await setUp()
    await repo.post('/issues', { title: 'parada' })
    await repo.post('/issues', { title: 'fixa', labels: [(await repo.label('keep-open')).id] })
    const open = async () => (await repo.get('/issues')).map(({ title }) => title)
    await runExample('close-stale-issues.mjs', repo, '30')
    assert.deepEqual(await open(), ['fixa', 'parada'])
    await runExample('close-stale-issues.mjs', repo, '0')
    assert.deepEqual(await open(), ['fixa'])
    assert.equal((await repo.get('/issues/1/comments')).length, 1)
  })
})
