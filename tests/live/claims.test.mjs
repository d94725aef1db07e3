import assert from 'node:assert/strict'
import { test } from 'node:test'
import { startFaultProxy } from '../support/fault-proxy.mjs'
import { liveServer } from '../support/live.mjs'
import { range } from '../support/mock.mjs'
import { BOT, until } from '../support/server.mjs'
import { startWorker } from '../support/workers.mjs'

const SWAP = { from: 'ready', to: 'doing' }

// Side by side, so that the wait for a dead worker's lock is the file's only long one.
test('claimIssue, behind nginx', { concurrency: true }, async (t) => {
  const { server, setUp, checkedFetch } = await liveServer(t, { nginx: true })
  const { repo, api, connect } = await setUp()
  const ids = {}
  for (const name of ['ready', 'doing', 'bug']) ids[name] = (await repo.label(name)).id
  const newIssue = async (names = ['ready']) =>
    (await repo.post('/issues', { title: 'Task', labels: names.map((name) => ids[name]) })).number
  const state = async (n) => ({ labels: await repo.labelsOf(n), comments: await repo.get(`/issues/${n}/comments`) })
  const CLAIMED = { labels: ['doing'], comments: [] }

  /** Starts a claim in a process, and kills that once the server has taken its first `count` writes. */
  async function dieAfter(count, n) {
    let writes = 0
    const choose = ({ method }) => method !== 'GET' && ++writes === count && 'stall after'
    const proxy = await startFaultProxy(server, { choose, shiftMs: 0 })
    const worker = await startWorker({ ...repo.options, base: proxy.base })
    try {
      worker.call('claimIssue', n, SWAP)
      await until(`write ${count} of a claim`, () => writes === count)
      await proxy.settled()
    } finally {
      await worker.kill()
      await proxy.close()
    }
  }

  const cases = {
    async 'swaps the two labels, keeps the rest, and leaves nothing behind'() {
      const n = await newIssue(['ready', 'bug'])
      assert.equal(await api.claimIssue(n, SWAP), true)
      assert.equal(await api.claimIssue(n, SWAP), false)
      assert.deepEqual(await state(n), { labels: ['bug', 'doing'], comments: [] })
      assert.equal((await repo.get(`/issues/${n}`)).comments, 0)
    },

    async 'an issue without the first label is left alone'() {
      const n = await newIssue(['bug'])
      assert.equal(await api.claimIssue(n, SWAP), false)
      assert.deepEqual(await state(n), { labels: ['bug'], comments: [] })
    },

    async 'an issue that is put back can be claimed again'() {
      const n = await newIssue()
      assert.equal(await api.claimIssue(n, SWAP), true)
      await repo.call('PUT', `/issues/${n}/labels`, { labels: [ids.ready] })
      assert.equal(await api.claimIssue(n, SWAP), true)
      assert.deepEqual(await state(n), CLAIMED)
    },

    async 'a typo in the second label loses neither the first nor the lock'() {
      const n = await newIssue()
      await assert.rejects(api.claimIssue(n, { from: 'ready', to: 'dooing' }), { code: 'UNKNOWN_LABEL' })
      assert.deepEqual(await state(n), { labels: ['ready'], comments: [] })
    },

    async "exclusive labels and the organisation's can be swapped"() {
      const label = (name) => server.call('POST', '/orgs/acme/labels', { name, color: '#aabbcc', exclusive: true })
      const [todo] = [await label('state/todo'), await label('state/taken')]
      const { number } = await repo.post('/issues', { title: 'Task', labels: [todo.id] })
      // Forgejo 9 takes an organisation's label by its id only, which takes this scope to learn.
      const { token } = await server.account(BOT, 'write:issue,read:organization')
      assert.equal(await connect({ token }).claimIssue(number, { from: 'state/todo', to: 'state/taken' }), true)
      assert.deepEqual(await state(number), { labels: ['state/taken'], comments: [] })
    },

    async 'of five with one token scoped to issues, one wins'() {
      const { token, send } = await server.account(BOT, 'write:issue')
      for (const path of ['/user', `/repos/acme/${repo.name}`]) assert.equal((await send('GET', path)).status, 403)
      const n = await newIssue()
      const won = await Promise.all(range(5, () => connect({ token }).claimIssue(n, SWAP)))
      assert.deepEqual(won.sort(), [false, false, false, false, true])
      assert.deepEqual(await state(n), CLAIMED)
    },

    async 'of three accounts, one wins'() {
      const [n, clients] = [await newIssue(), []]
      for (const id of range(3)) clients.push(connect({ token: (await repo.collaborator(`worker${id}`)).token }))
      const won = await Promise.all(clients.map((client) => client.claimIssue(n, SWAP)))
      assert.deepEqual(won.sort(), [false, false, true])
      assert.deepEqual(await state(n), CLAIMED)
    },

    async 'a worker that is killed after any of its writes strands no issue'() {
      let writes = 0
      const fetchImpl = (url, init) => {
        if (init.method !== 'GET') writes++
        return checkedFetch(url, init)
      }
      await connect({ fetchImpl }).claimIssue(await newIssue(), SWAP)
      assert.ok(writes >= 3)

      async function takeOver(count) {
        const n = await newIssue()
        await dieAfter(count, n)
        const left = await state(n)
        assert.match(left.comments[0].body, /^<!-- forgejo-api:lock:claim:\S+ -->/)
        const won = await api.claimIssue(n, SWAP)
        assert.equal(won, left.labels.includes('ready'), `after write ${count}`)
        assert.deepEqual(await repo.labelsOf(n), ['doing'], `after write ${count}`)
        if (!won) return
        assert.deepEqual(await state(n), CLAIMED)
        const takenAt = (await repo.get(`/issues/${n}/timeline`)).findLast(({ type }) => type === 'label').created_at
        const blockedMs = Date.parse(takenAt) - Date.parse(left.comments[0].created_at)
        assert.ok(blockedMs >= 44_000, `the lock was broken after ${blockedMs} ms`)
      }
      await Promise.all(range(writes - 1, takeOver))
    },
  }
  await Promise.all(Object.entries(cases).map(([name, run]) => t.test(name, run)))
})
