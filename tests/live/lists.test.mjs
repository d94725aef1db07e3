import assert from 'node:assert/strict'
import { test } from 'node:test'
import { liveServer } from '../support/live.mjs'
import { collect, R, range } from '../support/mock.mjs'
import { startNginx } from '../support/nginx.mjs'

const numbers = (items) => items.map(({ number }) => number)
const newestFirst = (count) => range(count).reverse()

const LIMITS = {
  '5 connections': ['limit_conn_zone $binary_remote_addr zone=clients:1m;', 'limit_conn clients 5;'],
  '5 requests a second': [
    'limit_req_zone $binary_remote_addr zone=clients:1m rate=5r/s;',
    'limit_req zone=clients burst=5; limit_req_status 429;',
  ],
}

for (const pageCap of [50, 17]) {
  test(`with a page cap of ${pageCap}`, async (t) => {
    const { server, setUp, checkedFetch } = await liveServer(t, { pageCap })
    const { repo, api, connect } = await setUp()
    const [ready, even] = [await repo.label('ready'), await repo.label('par')]
    const shared = await server.call('POST', '/orgs/acme/labels', { name: 'da-org', color: '#aabbcc' })
    for (const n of range(130)) {
      const labels = [ready.id, ...(n % 2 ? [] : [even.id]), ...(n % 40 ? [] : [shared.id])]
      await repo.post('/issues', { title: `Ação ${n}`, labels })
    }

    await t.test('the server caps a page silently, and we return all 130 issues', async () => {
      assert.equal((await repo.get('/issues?limit=200')).length, pageCap)
      assert.deepEqual(numbers(await api.listIssues()), newestFirst(130))
      assert.deepEqual(numbers(await api.paginate('/repos/{owner}/{repo}/issues')), newestFirst(130))
    })

    await t.test('limit is how many the caller gets, and page counts in units of it', async () => {
      for (const [limit, page] of [
        [60, 1],
        [60, 2],
        [60, 3],
        [7, 12],
        [200, 2],
      ]) {
        assert.deepEqual(
          numbers(await api.listIssues({ limit, page })),
          newestFirst(130).slice(limit * (page - 1), limit * page),
        )
      }
    })

    await t.test('the server drops the labels that it does not know from a filter, and we do not', async () => {
      // From Forgejo 15 it knows an organisation's labels.
      for (const name of ['nenhuma', 'READY']) {
        assert.equal((await repo.send('GET', `/issues?labels=${name}`)).headers.get('x-total-count'), '130')
      }
      assert.deepEqual(await api.listIssues({ labels: 'nenhuma' }), [])
      assert.deepEqual(await api.listIssues({ labels: 'READY' }), [])
      assert.deepEqual(numbers(await api.listIssues({ labels: ['da-org'] })), [120, 80, 40])
      assert.deepEqual(numbers(await api.listIssues({ labels: 'da-org', limit: 2, page: 2 })), [40])
      assert.equal((await api.listIssues({ labels: 'ready, par' })).length, 65)
    })

    await t.test('nor do the routes: a repository needs every label, and a search any', async () => {
      for (const [route, query, expected] of [
        [`${R}/issues`, { labels: 'nenhuma' }, []],
        [`${R}/issues`, { labels: 'ready,nenhuma' }, []],
        [`${R}/issues`, { labels: ['par', 'da-org'] }, [120, 80, 40]],
        [`${R}/issues`, { milestones: 'nenhum' }, []],
        ['/repos/issues/search', { labels: 'nenhuma' }, []],
        ['/repos/issues/search', { labels: 'nenhuma, da-org' }, [120, 80, 40]],
        ['/repos/issues/search', { labels: ['da-org', 'ready'] }, newestFirst(130)],
      ]) {
        assert.deepEqual(numbers(await api.paginate(route, { query })), expected)
        assert.deepEqual(numbers(await collect(api.iterate(route, { query }))), expected)
      }
      for (const route of [`${R}/issues`, '/repos/issues/search']) {
        await assert.rejects(api.request(route, { query: { labels: 'READY' } }), { code: 'UNKNOWN_LABEL' })
        assert.deepEqual(numbers(await api.request(route, { query: { labels: 'par', limit: 2 } })), [130, 128])
      }
    })

    // Under the usual cap, 130 issues are too few pages to meet a limit.
    for (const [name, [inHttp, inLocation]] of Object.entries(pageCap < 50 ? LIMITS : {})) {
      await t.test(`behind an nginx that allows ${name}`, async (t) => {
        const { base, stop } = await startNginx(server, { inHttp, inLocation })
        t.after(stop)
        const statuses = new Set()
        const limited = connect({ base, fetchImpl: fetch, onResponse: ({ status }) => statuses.add(status) })
        assert.deepEqual(numbers(await limited.listIssues()), newestFirst(130))
        assert.deepEqual(numbers(await collect(limited.iterate(`${R}/issues`))), newestFirst(130))
        assert.ok(statuses.has(503) || statuses.has(429), 'nginx refused nothing')
      })
    }

    await t.test('an issue closed between two pages hides no other', async () => {
      let closing
      const fetchImpl = async (url, init) => {
        if (url.includes('page=2')) closing ??= repo.call('PATCH', '/issues/130', { state: 'closed' })
        await closing
        return checkedFetch(url, init)
      }
      // Issue 130 was open for a part of the reading, so it may be listed or not.
      const others = numbers(await connect({ fetchImpl }).listIssues()).filter((number) => number !== 130)
      assert.deepEqual(others, newestFirst(129))
    })

    await t.test('the server reads CLOSED as open, and we do not', async () => {
      assert.equal((await repo.get('/issues?state=CLOSED'))[0].state, 'open')
      assert.deepEqual(
        (await api.listIssues({ state: 'CLOSED' })).map(({ number, state }) => [number, state]),
        [[130, 'CLOSED']],
      )
    })

    await t.test('comments are not paged', async () => {
      for (const n of range(60)) await repo.post('/issues/1/comments', { body: `c${n}` })
      assert.deepEqual(
        await api.listIssueComments(1),
        range(60, (n) => ({ body: `c${n}`, user: 'maintainer' })),
      )
      assert.equal((await connect({ fetchImpl: fetch }).paginate('/repos/{owner}/{repo}/issues/1/comments')).length, 60)
    })

    await t.test('the timeline reports its page as the total, and paginate still reads it all', async () => {
      const expected = (await repo.all('/issues/1/timeline')).map(({ id }) => id)
      assert.ok(expected.length > 60)
      const timeline = await connect({ fetchImpl: fetch }).paginate('/repos/{owner}/{repo}/issues/1/timeline')
      assert.deepEqual(
        timeline.map(({ id }) => id),
        expected,
      )
    })

    const names = range(120, (n) => `f${String(n).padStart(3, '0')}.txt`)
    const big = await repo.pull('big', { files: Object.fromEntries(names.map((name) => [name, name])) })

    await t.test('all 120 files of a pull request', async () => {
      assert.deepEqual(
        await api.listPullRequestFiles(big.number),
        names.map((filename) => ({ filename, status: 'added' })),
      )
    })

    await t.test('a failed check beyond the first page stops the merge', async () => {
      assert.deepEqual(await api.listCommitStatuses(big.sha), [])
      await repo.check(big.sha, 'oldest', 'failure')
      for (const n of range(69)) await repo.check(big.sha, `job${n}`, 'success')
      assert.equal((await repo.get(`/commits/${big.sha}/status`)).state, 'success')
      assert.equal((await api.listCommitStatuses(big.sha)).length, 70)
      await assert.rejects(api.autoMerge(big.number, { requiredContexts: 'job*' }), {
        code: 'CHECKS_FAILED',
        message: /oldest/,
      })
      assert.equal((await repo.get(`/pulls/${big.number}`)).merged, false)
    })

    await t.test('a status posted between two pages hides no other', async () => {
      let posting
      const fetchImpl = async (url, init) => {
        if (/page=[2-9]/.test(url)) posting ??= repo.check(big.sha, 'oldest', 'error')
        await posting
        return checkedFetch(url, init)
      }
      const statuses = await connect({ fetchImpl }).listCommitStatuses(big.sha)
      assert.equal(new Set(statuses.map(({ context }) => context)).size, 70)
      assert.equal(statuses.find(({ context }) => context === 'oldest').state, 'error')
    })

    await t.test('a pull request in a list', async () => {
      const [pull] = await api.listPullRequests()
      assert.deepEqual(pull, {
        number: 131,
        title: 'big',
        state: 'OPEN',
        body: '',
        head: { ref: 'big', sha: big.sha },
        base: { ref: 'main' },
      })
    })
  })
}
