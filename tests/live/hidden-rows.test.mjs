// Lists in which the server counts, or pages over, rows that it then hides from the reader.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { liveServer } from '../support/live.mjs'
import { range } from '../support/mock.mjs'
import { BOT } from '../support/server.mjs'

const R = '/repos/{owner}/{repo}'
const PAGE_CAP = 3
// Whether each row is shown: a short page, an empty one, a full one, and a hidden row last.
const SHOWN = [true, false, true, false, false, false, true, true, true, true, false]
const rows = SHOWN.map((isShown, index) => ({ isShown, name: `row${String.fromCharCode(97 + index)}` }))
const shownNames = rows.filter(({ isShown }) => isShown).map(({ name }) => name)

test('hidden rows', async (t) => {
  const { server, setUp } = await liveServer(t, { pageCap: PAGE_CAP })
  const { repo, connect } = await setUp()
  const reader = await server.account(BOT, 'read:user,read:organization,read:repository,read:issue')
  const api = connect({ token: reader.token })
  const inRepository = `/repos/acme/${repo.name}`

  async function assertLists(route, params, keyOf, expected = shownNames) {
    const iterated = []
    for await (const row of api.iterate(`GET ${route}`, { params })) iterated.push(row)
    for (const list of [await api.paginate(`GET ${route}`, { params }), iterated]) {
      assert.deepEqual(list.map(keyOf).filter(Boolean).sort(), expected)
    }
  }
  async function firstPage(path) {
    const reply = await reader.send('GET', `${path}?page=1&limit=${PAGE_CAP}`)
    return { length: (await reply.json()).length, total: Number(reply.headers.get('x-total-count')) }
  }

  await t.test("other people's pending reviews", async () => {
    const { number } = await repo.pull('topic')
    for (const { isShown, name } of rows) {
      const reviewer = await repo.collaborator(name)
      await reviewer.post(`/pulls/${number}/reviews`, { event: isShown ? 'COMMENT' : 'PENDING', body: name })
    }
    assert.deepEqual(await firstPage(`${inRepository}/pulls/${number}/reviews`), { length: 2, total: rows.length })
    await assertLists(`${R}/pulls/{index}/reviews`, { index: number }, ({ body }) => body)
  })

  await t.test("private repositories among a user's, an organisation's and the starred", async () => {
    const owner = await server.account('collector', 'all')
    await owner.call('POST', '/orgs', { username: 'guild' })
    for (const { isShown, name } of rows) {
      for (const at of ['/user', '/orgs/guild']) await owner.call('POST', `${at}/repos`, { name, private: !isShown })
      await owner.call('PUT', `/user/starred/collector/${name}`)
    }
    for (const path of ['/users/collector/repos', '/orgs/guild/repos']) {
      assert.deepEqual(await firstPage(path), { length: 2, total: rows.length })
    }
    assert.equal((await firstPage('/users/collector/starred')).total, rows.length)
    const nameOf = ({ name }) => name
    await assertLists('/users/{username}/repos', { username: 'collector' }, nameOf)
    await assertLists('/users/{username}/starred', { username: 'collector' }, nameOf)
    await assertLists('/orgs/{org}/repos', { org: 'guild' }, nameOf)
  })

  await t.test('a list that is nearly all hidden is read no further than its `Link` goes', async () => {
    const owner = await server.account('hermit', 'all')
    for (const n of range(12)) await owner.call('POST', '/user/repos', { name: `r${n}`, private: n !== 8 })
    let requests = 0
    const counting = connect({ token: reader.token, fetchImpl: (url, init) => ++requests && fetch(url, init) })
    const names = (await counting.paginate('/users/hermit/repos')).map(({ name }) => name)
    assert.deepEqual({ names, requests }, { names: ['r8'], requests: (2 * 12) / PAGE_CAP })
  })

  await server.call('POST', '/orgs/acme/repos', { name: 'secret', private: true })
  const secretIssue = (body) => server.call('POST', '/repos/acme/secret/issues', { title: 'Secret', body })

  await t.test('a timeline with mentions from a repository that the reader cannot see', async () => {
    const { number } = await repo.post('/issues', { title: 'Mentioned' })
    for (const { isShown, name } of rows) {
      if (isShown) await repo.post(`/issues/${number}/comments`, { body: name })
      else await secretIssue(`See acme/${repo.name}#${number}`)
    }
    assert.equal(await reader.call('GET', `${inRepository}/issues/${number}/timeline?page=2&limit=${PAGE_CAP}`), null)
    await assertLists(`${R}/issues/{index}/timeline`, { index: number }, ({ body }) => body)
  })

  await t.test('dependencies and blocked issues in that repository', async () => {
    const [waiting, blocking] = [await repo.post('/issues', { title: 'a' }), await repo.post('/issues', { title: 'b' })]
    for (const { isShown, name } of rows) {
      const issue = await (isShown ? repo.post('/issues', { title: name }) : secretIssue())
      const other = { owner: 'acme', repo: issue.repository.name, index: issue.number }
      await repo.post(`/issues/${waiting.number}/dependencies`, other)
      await repo.post(`/issues/${blocking.number}/blocks`, other)
    }
    await assertLists(`${R}/issues/{index}/blocks`, { index: blocking.number }, ({ title }) => title)

    // Each hidden dependency comes as the same blank row, so here two whole pages are alike.
    for (const _ of range(4)) {
      const { number: index } = await secretIssue()
      await repo.post(`/issues/${waiting.number}/dependencies`, { owner: 'acme', repo: 'secret', index })
    }
    const expected = [...Array(9).fill('blank'), ...shownNames]
    const titleOf = ({ id, title }) => (id === 0 ? 'blank' : title)
    await assertLists(`${R}/issues/{index}/dependencies`, { index: waiting.number }, titleOf, expected)
  })
})
