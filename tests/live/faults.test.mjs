import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { startFaultProxy } from '../support/fault-proxy.mjs'
import { CLEARLY_OLDER_MS, skippedSleeps } from '../support/faulty-line.mjs'
import { liveServer } from '../support/live.mjs'

// Side by side, since most of the time goes in waiting.
test('under faults', { concurrency: true }, async (t) => {
  const shared = await liveServer(t)
  const cases = []

  for (const fault of ['reset before', 'reset after', 'reset late', 'stall after']) {
    cases.push(
      t.test(`every verified write ends in one copy and a success: ${fault}`, async (t) => {
        const { server, setUp } = shared
        const { repo, connect } = await setUp()
        const seen = new Set()
        const choose = ({ method, headers: { 'x-request-id': id } }) =>
          method !== 'GET' && !seen.has(id) && seen.add(id) && fault
        const proxy = await startFaultProxy(server, { choose, latestMs: 1000 })
        t.after(proxy.close)
        // What never arrives is verified during the whole window, a minute for the merge.
        const sleepImpl = fault === 'reset before' ? skippedSleeps() : undefined
        const api = connect({
          base: proxy.base,
          requestTimeoutMs: fault === 'stall after' ? 3000 : undefined,
          sleepImpl,
        })

        const issue = await api.createIssue({ title: ' Ação 😀 ', body: ' corpo\r\n' })
        const comment = await api.addComment(issue.number, ' igual\r\n')
        const again = await api.addComment(issue.number, ' igual\r\n')
        await repo.post('/branches', { new_branch_name: 'topic' })
        const created = await api.createFile('a.md', { content: 'um', branch: 'topic' })
        const updated = await api.updateFile('a.md', { content: 'dois', branch: 'topic', sha: created.content.sha })
        const pull = await api.createPullRequest({ head: 'topic', base: 'main', title: 'Tópico' })
        await repo.mergeable(pull.number)
        if (fault === 'reset before') await sleep(CLEARLY_OLDER_MS)
        await api.mergePullRequest(pull.number)

        assert.deepEqual(
          (await repo.get('/issues?state=all')).map(({ number }) => number),
          [pull.number, issue.number],
        )
        assert.deepEqual(
          (await repo.get('/issues/1/comments')).map(({ id }) => id),
          [comment.id, again.id],
        )
        assert.deepEqual((await repo.get('/commits?sha=topic')).map(({ sha }) => sha).slice(0, -1), [
          updated.commit.sha,
          created.commit.sha,
        ])
        assert.equal((await repo.bytes('a.md')).toString(), 'dois')
        assert.equal(proxy.counts.faulted, 7)
      }),
    )
  }

  for (const [moment, isTheMoment] of [
    ['while the checks run', (_, requests) => requests === 3],
    ['just before the merge', (url) => url.endsWith('/merge')],
  ]) {
    cases.push(
      t.test(`the server is killed for 20 s ${moment}, and the PR still merges once`, async (t) => {
        const { server, setUp, checkedFetch } = await liveServer(t)
        const { repo, connect } = await setUp()
        const { number, sha } = await repo.pull('topic')
        await repo.check(sha, 'ci', moment.includes('checks') ? 'pending' : 'success')
        await repo.mergeable(number)
        let [requests, merges, outage] = [0, 0]
        async function restart() {
          await sleep(20_000)
          await server.start()
          await repo.check(sha, 'ci', 'success')
        }
        const fetchImpl = async (url, init) => {
          if (!outage && isTheMoment(url, ++requests)) {
            await server.kill()
            outage = restart()
          }
          const reply = await checkedFetch(url, init)
          if (url.endsWith('/merge') && reply.ok) merges++
          return reply
        }
        const result = await connect({ fetchImpl }).autoMerge(number, {
          requiredContexts: 'ci',
          pollMs: 500,
          timeoutMs: 90_000,
        })
        await outage
        assert.deepEqual([result.merged, merges, Boolean(outage)], [true, 1, true])
        assert.equal((await repo.get('/commits?sha=main')).length, 2)
      }),
    )
  }
  await Promise.all(cases)
})
