// modifyFile, upsertComment and ensureLabels, one case at a time. races.test.mjs has them under contention.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { startFaultProxy } from '../support/fault-proxy.mjs'
import { liveServer } from '../support/live.mjs'
import { range } from '../support/mock.mjs'
import { BOT } from '../support/server.mjs'

const increment = (text) => `${Number(text) + 1}`

test('shared files, sticky comments and labels', async (t) => {
  const { server, setUp, checkedFetch } = await liveServer(t, { pageCap: 5 })
  const messages = async (repo, branch = 'main') =>
    (await repo.all(`/commits?sha=${branch}&stat=false`)).map(({ commit }) => commit.message)
  async function overwrite(repo, path, text) {
    const { sha } = await repo.get(`/contents/${path}`)
    await repo.call('PUT', `/contents/${path}`, { sha, content: btoa(text), message: 'Count' })
  }

  await t.test('modifyFile creates, edits, and writes nothing for unchanged text', async () => {
    const { repo, api } = await setUp({ defaultBranch: 'trunk' })
    const [path, seen] = ['notas/ação #1.md', []]
    const append = async (text) => {
      seen.push(text)
      return `${text ?? ''}olá\r\n`
    }
    await api.modifyFile(path, append, { message: 'First' })
    const edited = await api.modifyFile(path, append, { message: 'Second' })
    const { sha } = await repo.get(`/contents/notas/${encodeURIComponent('ação #1.md')}`)
    assert.deepEqual(seen, [null, 'olá\r\n'])
    assert.deepEqual(edited, { content: 'olá\r\nolá\r\n', sha })
    assert.deepEqual(await api.modifyFile(path, (text) => text), edited)

    const [second, first, ...older] = await messages(repo, 'trunk')
    assert.match(first, /^First\n\nForgejo-Api-Write: \S+\n$/)
    assert.match(second, /^Second\n\nForgejo-Api-Write: \S+\n$/)
    assert.equal(older.length, 1)
  })

  await t.test('modifyFile keeps to its branch, and a missing branch is not a missing file', async () => {
    const { repo, api } = await setUp()
    await repo.commit({ count: '4' }, { new_branch: 'data/v1' })
    await api.modifyFile('count', increment, { branch: 'data/v1' })
    assert.equal(`${await repo.bytes('count', 'data/v1')}`, '5')
    await assert.rejects(api.modifyFile('count', increment, { branch: 'nowhere' }), { code: 'HTTP', status: 404 })
    assert.equal((await messages(repo)).length, 1)
  })

  await t.test('modifyFile starts again when someone else creates or edits the file first', async () => {
    const { repo, connect } = await setUp()
    const [rivals, seen] = [[() => repo.commit({ count: '10' }), () => overwrite(repo, 'count', '20')], []]
    async function change(text) {
      await rivals[seen.push(text) - 1]?.()
      return increment(text)
    }
    assert.equal((await connect({ backoffMs: 20 }).modifyFile('count', change)).content, '21')
    assert.deepEqual(seen, [null, '10', '20'])
    assert.equal(`${await repo.bytes('count')}`, '21')
  })

  await t.test('modifyFile gives up with CONFLICT when it always loses', async () => {
    const { repo, connect } = await setUp()
    await repo.commit({ count: '0' })
    async function change(text) {
      await overwrite(repo, 'count', increment(text))
      return 'mine'
    }
    await assert.rejects(connect({ backoffMs: 1 }).modifyFile('count', change), {
      code: 'CONFLICT',
      outcome: 'not-applied',
    })
    assert.match(`${await repo.bytes('count')}`, /^\d+$/)
  })

  for (const [fault, rivalFirst] of [
    ['reset before', true],
    ['reset after', true],
    ['reset after', false],
  ]) {
    const rival = rivalFirst ? 'a rival that wrote the same bytes' : 'no rival'
    await t.test(`modifyFile counts once after "${fault}", with ${rival}`, async (t) => {
      const { repo, connect } = await setUp()
      await repo.commit({ count: '0' })
      let writes = 0
      async function choose({ method }) {
        if (method === 'GET' || ++writes > 1) return
        if (rivalFirst) await overwrite(repo, 'count', '1')
        return fault
      }
      const proxy = await startFaultProxy(server, { choose })
      t.after(proxy.close)
      const api = connect({ base: proxy.base, backoffMs: 20 })
      const { content } = await api.modifyFile('count', increment, { message: 'Count' })
      assert.deepEqual([content, `${await repo.bytes('count')}`], rivalFirst ? ['2', '2'] : ['1', '1'])
    })
  }

  await t.test('modifyFile reports a protected branch as it is', async () => {
    const { repo, api } = await setUp()
    await repo.post('/branch_protections', { rule_name: 'main' })
    await assert.rejects(api.modifyFile('count', increment), { code: 'HTTP', status: 403, outcome: 'not-applied' })
  })

  const { repo, api, connect } = await setUp()
  const newIssue = async () => (await repo.post('/issues', { title: 'Board' })).number
  const comments = async (n) => (await repo.get(`/issues/${n}/comments`)).map(({ user, body }) => [user.login, body])
  const sticky = (marker, body) => `<!-- forgejo-api:sticky:${marker} -->\n${body}`

  await t.test('upsertComment keeps one comment for each marker, from any client', async () => {
    const n = await newIssue()
    const created = await api.upsertComment(n, { marker: 'ci', body: 'Running' })
    await api.upsertComment(n, { marker: 'ci-2', body: 'Other' })
    const edited = await connect().upsertComment(n, { marker: 'ci', body: 'Passed' })
    assert.deepEqual([edited.id, edited.body], [created.id, sticky('ci', 'Passed')])
    assert.deepEqual(await comments(n), [
      [BOT, sticky('ci', 'Passed')],
      [BOT, sticky('ci%2D2', 'Other')],
    ])
  })

  for (const scopes of ['write:issue', 'write:issue,write:repository', 'write:issue,read:user']) {
    await t.test(`upsertComment leaves another account's comment alone, with ${scopes}`, async () => {
      const [n, { token }] = [await newIssue(), await server.account(BOT, scopes)]
      await repo.post(`/issues/${n}/comments`, { body: sticky('ci', 'Not yours') })
      for (const body of ['First', 'Second']) await connect({ token }).upsertComment(n, { marker: 'ci', body })
      assert.deepEqual(await comments(n), [
        ['maintainer', sticky('ci', 'Not yours')],
        [BOT, sticky('ci', 'Second')],
      ])
    })
  }

  await t.test('the server hides the whole mark, and a mark in a body is only text', async () => {
    const n = await newIssue()
    const { body } = await api.upsertComment(n, { marker: 'a --> b\n--!> c', body: 'Shown' })
    const html = await (await server.send('POST', '/markdown', { Text: body, Mode: 'comment' })).text()
    assert.match(html, /^\s*<p[^>]*>Shown<\/p>\s*$/)

    await api.upsertComment(n, { marker: 'quote', body: sticky('ci', 'Quoted') })
    await api.upsertComment(n, { marker: 'ci', body: 'Real' })
    assert.deepEqual((await comments(n)).slice(1), [
      [BOT, sticky('quote', sticky('ci', 'Quoted'))],
      [BOT, sticky('ci', 'Real')],
    ])
  })

  await t.test('first calls of upsertComment that all found nothing end with one comment', async () => {
    const n = await newIssue()
    const held = []
    async function fetchImpl(url, init) {
      if (init.method === 'POST' && held.length < 4) {
        await new Promise((release) => held.push(release) === 4 && held.map((each) => each()))
      }
      return checkedFetch(url, init)
    }
    await Promise.all(range(4, (id) => connect({ fetchImpl }).upsertComment(n, { marker: 'ci', body: `From ${id}` })))
    assert.match((await comments(n)).join('|'), /^bot,<!-- forgejo-api:sticky:ci -->\nFrom \d$/)
  })

  await t.test('ensureLabels creates only what the repository and its organisation lack', async () => {
    const { repo, connect } = await setUp()
    for (const n of range(11)) await repo.label(`old${n}`)
    const shared = await server.call('POST', '/orgs/acme/labels', { name: 'shared', color: '#aabbcc' })
    const api = connect({ token: (await server.account(BOT, 'write:issue,write:repository,read:organization')).token })
    const wanted = [
      { name: 'new', color: '#112233', description: 'Novo' },
      { name: 'old9', color: '#000000' },
      { name: 'shared' },
      { name: 'plain' },
    ]
    const labels = await api.ensureLabels(wanted)
    assert.deepEqual(
      labels.map(({ name }) => name),
      ['new', 'old9', 'shared', 'plain'],
    )
    assert.deepEqual([labels[0].color, labels[0].description], ['112233', 'Novo'])
    assert.deepEqual([labels[1].color, labels[2].id], ['aabbcc', shared.id])
    assert.deepEqual(await api.ensureLabels(wanted), labels)
    assert.equal((await repo.all('/labels')).length, 13)
  })

  await t.test("ensureLabels works in a user's own repository", async () => {
    const owner = await server.account('solo', 'write:user,write:repository,write:issue,read:organization')
    await owner.call('POST', '/user/repos', { name: 'notes' })
    await connect({ token: owner.token, repository: 'solo/notes' }).ensureLabels([{ name: 'bug' }, { name: 'bug' }])
    assert.equal((await owner.call('GET', '/repos/solo/notes/labels')).length, 1)
  })

  await t.test('ensureLabels works with a token that may not read the organisation', async () => {
    assert.equal((await server.bot.send('GET', '/orgs/acme/labels')).status, 403)
    const [{ id }] = await api.ensureLabels([{ name: 'mine' }])
    assert.equal((await repo.get(`/labels/${id}`)).name, 'mine')
  })
})
