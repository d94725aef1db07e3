import assert from 'node:assert/strict'
import { test } from 'node:test'
import { inspect } from 'node:util'
import { liveServer } from '../support/live.mjs'
import { failure, range } from '../support/mock.mjs'

test('issues and labels, behind nginx', async (t) => {
  const { server, setUp } = await liveServer(t, { nginx: true })
  const { repo, api, connect } = await setUp()
  for (const name of ['ready', 'doing', '2', ...range(10, (n) => `l${n}`)]) await repo.label(name)
  for (const name of ['prio/high', 'prio/low']) await repo.label(name, { exclusive: true })
  const newIssue = async () => (await repo.post('/issues', { title: 'x' })).number

  await t.test('an issue round-trips', async () => {
    const body = ' Linha 1\r\nLinha 2 — ação 😀\n'
    const issue = await api.createIssue({ title: 'Revisão', body })
    const stored = await repo.get(`/issues/${issue.number}`)
    assert.equal(stored.body, body)
    assert.match(stored.created_at, /-03:00$/)
    assert.deepEqual(await api.getIssue(issue.number), {
      number: 1,
      title: 'Revisão',
      body,
      state: 'OPEN',
      createdAt: stored.created_at,
      labels: [],
    })
  })

  await t.test('the server answers 200 to an unknown label, and we reject', async () => {
    const n = await newIssue()
    assert.deepEqual(await repo.post(`/issues/${n}/labels`, { labels: ['raedy'] }), [])
    await assert.rejects(api.addLabels(n, ['ready', 'raedy']), {
      code: 'UNKNOWN_LABEL',
      message: /raedy.*Aplicadas: ready/,
      outcome: 'applied',
    })
    assert.deepEqual(await repo.labelsOf(n), ['ready'])
  })

  await t.test('a typo in setLabels loses no label', async () => {
    const n = await newIssue()
    await api.addLabels(n, 'ready')
    await assert.rejects(api.setLabels(n, { remove: ['ready'], add: ['dooing'] }), {
      code: 'UNKNOWN_LABEL',
      outcome: 'not-applied',
    })
    assert.deepEqual(await repo.labelsOf(n), ['ready'])
  })

  await t.test('of two exclusive labels one wins, and that is no error', async () => {
    const n = await newIssue()
    await api.addLabels(n, ['prio/high', 'prio/low'])
    assert.deepEqual(await repo.labelsOf(n), ['prio/low'])
  })

  await t.test('a label named like the id of another is kept apart from it', async () => {
    const n = await newIssue()
    await api.addLabels(n, ['2', 'doing'])
    assert.equal((await repo.get(`/issues/${n}/labels`)).find(({ name }) => name === 'doing').id, 2)
    await api.removeLabels(n, 'doing')
    assert.deepEqual(await repo.labelsOf(n), ['2'])
  })

  await t.test('ten labels go side by side, also from two calls at once', async () => {
    const [n, names] = [await newIssue(), range(10, (id) => `l${id}`)]
    await api.addLabels(n, [...names, 'ready'])
    await Promise.all([api.removeLabels(n, names), api.removeLabels(n, [...names, 'doing'])])
    assert.deepEqual(await repo.labelsOf(n), ['ready'])
  })

  await t.test('a rejected token is not in the error', async () => {
    const token = 'f'.repeat(40)
    const error = await failure(connect({ token }).getIssue(1))
    assert.equal(error.status, 401)
    assert.ok(!inspect(error, { depth: null }).includes(token))
  })

  await t.test('request reaches the rest of the API', async () => {
    const { request } = connect({ fetchImpl: fetch })
    await request('/repos/{owner}/{repo}/milestones', { method: 'post', body: { title: 'v1 & mais' } })
    assert.equal((await repo.get('/milestones'))[0].title, 'v1 & mais')
    assert.equal((await request('/repos/{owner}/{repo}/milestones', { query: { name: 'v1 & mais' } })).length, 1)
    assert.deepEqual(await request('/version'), await server.call('GET', '/version'))
  })

  await t.test('after a rename the server redirects, and a comment still lands', async () => {
    await repo.call('PATCH', '', { name: 'renamed' })
    const { status } = await repo.send('POST', '/issues/1/comments', { body: 'x' }, { redirect: 'manual' })
    assert.ok([301, 307].includes(status))
    await api.addComment(1, 'depois da mudança')
    const comments = await server.call('GET', '/repos/acme/renamed/issues/1/comments')
    assert.deepEqual(
      comments.map(({ body }) => body),
      ['depois da mudança'],
    )
  })
})
