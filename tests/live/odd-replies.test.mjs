// Where Forgejo and Gitea answer in ways that a client could misread.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { faultyLine, skippedSleeps } from '../support/faulty-line.mjs'
import { liveServer } from '../support/live.mjs'
import { R } from '../support/mock.mjs'
import { BOT, PATIENT_POLL_MS } from '../support/server.mjs'

test('odd replies', async (t) => {
  const { server, setUp } = await liveServer(t)
  const line = await faultyLine(t, server)
  const { repo, api, connect } = await setUp()
  const lossy = () => connect({ base: line.base, sleepImpl: skippedSleeps() })

  await t.test('a lost deletion of a branch resolves', async () => {
    for (const fault of ['reset after', 'reset before']) {
      await repo.post('/branches', { new_branch_name: 'old/topic' })
      line.fail(fault)
      await lossy().request(`DELETE ${R}/branches/{branch}`, { params: { branch: 'old/topic' } })
      assert.equal((await repo.send('GET', '/branches/old/topic')).status, 404)
    }
  })

  await t.test("an organisation's label is added, and a typo beside its scope's label is refused", async () => {
    await server.call('POST', '/orgs/acme/labels', { name: 'shared', color: '#aabbcc' })
    for (const name of ['prio/high', 'prio/low']) await repo.label(name, { exclusive: true })
    const { token } = await server.account(BOT, 'write:repository,write:issue,read:organization')
    const [reader, { number }] = [connect({ token }), await api.createIssue({ title: 't' })]
    await reader.addLabels(number, ['shared', 'prio/high', 'prio/low'])
    assert.deepEqual(await repo.labelsOf(number), ['prio/low', 'shared'])
    await assert.rejects(reader.addLabels(number, ['prio/hihg', 'prio/low']), {
      code: 'UNKNOWN_LABEL',
      message: /hihg/,
    })
  })

  await t.test("an empty repository's files are missing", async () => {
    await server.call('POST', '/orgs/acme/repos', { name: 'empty', private: true })
    await server.call('PUT', `/repos/acme/empty/collaborators/${BOT}`, { permission: 'write' })
    const empty = api.repo('acme/empty')
    await assert.rejects(empty.getFileContents('a.md'), { code: 'HTTP', status: 404 })
    await empty.modifyFile('a.md', (text) => `was ${text}`)
    assert.equal((await empty.getFileContents('a.md')).content, 'was null')
  })

  await t.test('with a tag and a branch of one name, modifyFile counts once on the branch', async () => {
    const target = await repo.commit({ count: '0' }, { new_branch: 'v1' })
    await repo.post('/tags', { tag_name: 'v1', target })
    const increment = (client) => client.modifyFile('count', (text) => `${Number(text) + 1}`, { branch: 'v1' })
    for (const [index, fault] of [undefined, undefined, 'reset after', 'reset before'].entries()) {
      line.fail(fault)
      const result = await increment(lossy())
      const [tip] = await repo.get('/commits?sha=refs/heads/v1&limit=1&stat=false')
      const stored = await repo.get(`/contents/count?ref=${tip.sha}`)
      assert.deepEqual([result, atob(stored.content)], [{ content: `${index + 1}`, sha: stored.sha }, `${index + 1}`])
    }
    line.fail('reset after')
    await lossy().createFile('new.md', { content: 'x', message: 'Add', branch: 'v1' })
    assert.equal(line.sent, 1)
  })

  await t.test('a lost commit of ./docs/a.md lands once', async () => {
    line.fail('reset after')
    const files = [{ operation: 'create', path: './docs/a.md', content: btoa('a') }]
    const { commit } = await lossy().request(`POST ${R}/contents`, { body: { message: 'Add a', files } })
    assert.deepEqual([line.sent, (await repo.get('/branches/main')).commit.id], [1, commit.sha])
  })

  await t.test('a default autoMerge just after the base has moved merges once', async () => {
    const { number, sha } = await repo.pull('topic')
    await repo.check(sha, 'ci', 'success')
    await repo.mergeable(number)
    let before
    async function fetchImpl(url, init) {
      if (url.endsWith('/merge')) before ??= await repo.commit({ 'other.md': 'x' })
      return fetch(url, init)
    }
    const { merged } = await connect({ fetchImpl }).autoMerge(number, {
      requiredContexts: 'ci',
      pollMs: PATIENT_POLL_MS,
    })
    const [tip] = await repo.get('/commits?limit=1&stat=false')
    assert.deepEqual([merged, tip.parents.map((parent) => parent.sha)], [true, [before]])
  })
})
