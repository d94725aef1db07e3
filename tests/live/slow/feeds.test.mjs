// A feed is ordered by the second alone. SQLite breaks those ties the other way round from page 10 on, and
// PostgreSQL differently on every page.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { liveServer } from '../../support/live.mjs'
import { range } from '../../support/mock.mjs'

const FEED = 'GET /repos/{owner}/{repo}/activities/feeds'

test('a feed filled in a burst', { concurrency: true }, async (t) => {
  await Promise.all(
    ['sqlite', 'postgres'].map((database) => t.test(database, { concurrency: false }, (t) => burst(t, database))),
  )
})

async function burst(t, database) {
  const { setUp, checkedFetch } = await liveServer(t, { pageCap: 20, database })
  const { repo, connect } = await setUp()
  const { number } = await repo.post('/issues', { title: 'Talk' })
  const comment = (body) => repo.post(`/issues/${number}/comments`, { body })
  const old = range(230, (n) => `old ${n}`)
  // With more ties than a page holds, it would be luck whether any page ever shows a given row.
  for (const body of old) await Promise.all([comment(body), setTimeout(125)])

  for (const method of ['paginate', 'iterate']) {
    for (const eventsAt of [[], [2], [7], [11], [14], [3, 16, 29, 42]]) {
      await t.test(`${method}, with a new event before requests [${eventsAt}]`, async () => {
        let requests = 0
        async function fetchImpl(url, init) {
          if (eventsAt.includes(++requests)) await comment('new')
          return checkedFetch(url, init)
        }
        const bodies = []
        for await (const row of await connect({ fetchImpl })[method](FEED)) bodies.push(row.comment?.body)
        assert.deepEqual(bodies.filter((body) => body?.startsWith('old')).sort(), old.toSorted())
      })
    }
  }

  await t.test('iterate, while the loop deletes issues whose events it has been given', async () => {
    for (const _ of range(6)) await repo.post('/issues', { title: 'Spam' })
    const bodies = []
    for await (const { op_type, content, comment } of connect().iterate(FEED)) {
      bodies.push(comment?.body)
      if (op_type === 'create_issue' && content.includes('Spam')) {
        await repo.call('DELETE', `/issues/${content.match(/\d+/)}`)
      }
    }
    assert.deepEqual(bodies.filter((body) => body?.startsWith('old')).sort(), old.toSorted())
    assert.equal((await repo.all('/issues')).length, 1)
  })
}
