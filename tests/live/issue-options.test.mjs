// The options of creations and lists that go by name, and closeIssue.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { liveServer } from '../support/live.mjs'
import { range } from '../support/mock.mjs'
import { BOT } from '../support/server.mjs'

const triage = ({ labels, assignees, milestone }) => ({
  labels: labels.map(({ name }) => name).sort(),
  assignees: assignees?.map(({ login }) => login).sort(),
  milestone: milestone?.title,
})

test('labels, assignees and milestones by name', async (t) => {
  const { server, setUp } = await liveServer(t, { pageCap: 3 })
  await server.call('POST', '/orgs/acme/labels', { name: 'shared', color: '#aabbcc' })
  const { repo, api, connect } = await setUp()
  await repo.collaborator('developer')
  for (const name of ['2', ...range(7, (n) => `l${n}`)]) await repo.label(name)
  for (const title of ['v1', 'v1.0', 'v1.1', 'v1.2', '1', 'ação & mais']) await repo.post('/milestones', { title })
  const OPTIONS = { labels: ['2', 'l7'], assignees: [BOT, 'developer'], milestone: 'ação & mais' }
  const count = async () => (await repo.all('/issues?state=all')).length

  await t.test('createIssue applies all three', async () => {
    const issue = await api.createIssue({ title: 'Triaged', ...OPTIONS })
    assert.deepEqual(triage(await repo.get(`/issues/${issue.number}`)), OPTIONS)
    assert.deepEqual(issue.labels.map(({ name }) => name).sort(), OPTIONS.labels)
  })

  await t.test('a milestone is neither an id nor the start of a title', async () => {
    for (const milestone of ['1', 'v1']) {
      const { number } = await api.createIssue({ title: 'Planned', milestone })
      assert.equal((await repo.get(`/issues/${number}`)).milestone.title, milestone)
    }
  })

  await t.test("createIssue takes the organisation's label", async () => {
    const { token } = await server.account(BOT, 'write:issue,read:organization')
    const { number } = await connect({ token }).createIssue({ title: 'Shared', labels: 'shared' })
    assert.deepEqual(await repo.labelsOf(number), ['shared'])
  })

  await t.test('createPullRequest applies all three, and draft', async () => {
    await repo.commit({ a: 'a' }, { new_branch: 'topic' })
    const { number } = await api.createPullRequest({
      head: 'topic',
      base: 'main',
      title: 'Ação',
      draft: true,
      ...OPTIONS,
    })
    const stored = await repo.get(`/pulls/${number}`)
    assert.deepEqual([triage(stored), stored.draft], [OPTIONS, true])
    await api.markPullRequestReady(number)
    assert.equal((await repo.get(`/pulls/${number}`)).title, 'Ação')
  })

  await t.test('an unknown name creates nothing', async () => {
    await repo.commit({ b: 'b' }, { new_branch: 'unused' })
    const before = await count()
    for (const create of [
      api.createIssue,
      (pull) => api.createPullRequest({ head: 'unused', base: 'main', ...pull }),
    ]) {
      await assert.rejects(create({ title: 'x', labels: ['l1', 'L2'] }), { code: 'UNKNOWN_LABEL', message: /L2/ })
      await assert.rejects(create({ title: 'x', milestone: 'v9' }), { code: 'INVALID_ARGUMENT', message: /v9/ })
      await assert.rejects(create({ title: 'x', assignees: 'nobody-here' }), { status: 422, outcome: 'not-applied' })
    }
    assert.equal(await count(), before)
  })

  await t.test("the server drops a reader's labels and assignees, and we say so", async () => {
    const reader = connect({ token: (await repo.collaborator('visitor', { permission: 'read' })).token })
    const before = await count()
    await assert.rejects(reader.createIssue({ title: 'Labelled', labels: 'l1' }), { outcome: 'applied' })
    await assert.rejects(reader.createIssue({ title: 'Assigned', assignees: BOT }), { outcome: 'applied' })
    assert.equal(await count(), before + 2)
  })

  await t.test('closeIssue closes an issue or a pull request, also twice', async () => {
    for (const { number } of [await repo.post('/issues', { title: 'Done' }), await repo.pull('dropped')]) {
      for (const _ of range(2)) {
        const closed = await api.closeIssue(number)
        assert.deepEqual([closed.number, closed.state], [number, 'closed'])
      }
      assert.equal((await repo.get(`/issues/${number}`)).state, 'closed')
    }
    await assert.rejects(api.closeIssue(999), { status: 404, outcome: 'not-applied' })
  })

  await t.test('listIssues filters by assignee, milestone and time', async (t) => {
    const { repo, api } = await setUp()
    await repo.collaborator('developer')
    const milestone = async (title) => (await repo.post('/milestones', { title })).id
    const [plain, withComma] = [await milestone('v1'), await milestone('v1, v2')]
    for (const n of range(14)) {
      const assignees = n % 2 ? [] : ['developer']
      await repo.post('/issues', { title: `${n}`, assignees, milestone: [plain, withComma, 0][n % 3] })
    }
    const listed = async (options) => (await api.listIssues(options)).map(({ number }) => number)

    await t.test('alone and together', async () => {
      assert.deepEqual(await listed({ assignee: 'developer' }), [14, 12, 10, 8, 6, 4, 2])
      assert.deepEqual(await listed({ assignee: 'Developer', limit: 2, page: 2 }), [10, 8])
      assert.deepEqual(await listed({ assignee: BOT }), [])
      assert.deepEqual(await listed({ milestone: 'v1' }), [12, 9, 6, 3])
      assert.deepEqual(await listed({ assignee: 'developer', milestone: 'v1' }), [12, 6])
    })

    await t.test('an array in a query reaches the server whole, which reads one value of a repeated key', async () => {
      const milestones = [plain, withComma]
      assert.equal((await repo.all(`/issues?milestones=${plain}&milestones=${withComma}`)).length, 4)
      assert.equal((await api.paginate(`${repo.path}/issues`, { query: { milestones } })).length, 9)
    })

    await t.test('the server drops an unknown milestone and splits one at commas, and we do not', async () => {
      assert.equal((await repo.all('/issues?milestones=v9')).length, 14)
      assert.deepEqual(await listed({ milestone: 'v9' }), [])
      assert.deepEqual(await listed({ milestone: `${plain}` }), [])
      assert.deepEqual(await listed({ milestone: 'v1, v2' }), [13, 10, 7, 4, 1])
    })

    await t.test('since is inclusive, as a Date or as text with an offset', async () => {
      // The server's times are whole seconds.
      await sleep(1100)
      const since = (await repo.call('PATCH', '/issues/3', { title: 'Edited' })).updated_at
      await repo.call('PATCH', '/issues/9', { title: 'Edited' })
      assert.deepEqual(await listed({ since }), [9, 3])
      assert.deepEqual(await listed({ since: new Date(since) }), [9, 3])
    })
  })
})
