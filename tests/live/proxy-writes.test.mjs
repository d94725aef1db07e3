// Writes and claims behind an nginx that loses its server, or whose clock is wrong.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { skippedSleeps } from '../support/faulty-line.mjs'
import { liveServer } from '../support/live.mjs'
import { failure, R, range, reset } from '../support/mock.mjs'
import { startNginx } from '../support/nginx.mjs'

test('writes behind a proxy', async (t) => {
  const { server, setUp } = await liveServer(t, { nginx: true })
  const { repo, api, connect } = await setUp()
  for (const name of ['ready', 'doing']) await repo.label(name)
  const readyIssue = async () => (await api.createIssue({ title: 't', labels: 'ready' })).number

  // What Traefik answers while it has no route to the server.
  const routeless = await startNginx(server, {
    inLocation: "default_type text/plain; return 404 '404 page not found';",
  })
  t.after(routeless.stop)

  /** The first request that `isCut` loses its reply, whether or not it `arrives`, and the proxy then loses its server. */
  function losingServer(isCut, arrives) {
    let isLost = false
    async function fetchImpl(url, init) {
      if (isLost) return fetch(url.replace(repo.options.base, routeless.base), init)
      isLost = isCut(url, init)
      if (!isLost) return fetch(url, init)
      if (arrives) await (await fetch(url, init)).text()
      throw reset
    }
    return connect({ fetchImpl, sleepImpl: skippedSleeps() })
  }

  await t.test("the proxy's 404 does not make a deletion succeed", async () => {
    const { id } = await repo.label('kept')
    const deleting = losingServer(() => true, false).request(`DELETE ${R}/labels/{id}`, { params: { id } })
    await assert.rejects(deleting, { status: 404, outcome: 'unknown' })
  })

  await t.test('nor a comment that landed not-applied', async () => {
    const number = await readyIssue()
    const { outcome } = await failure(losingServer(() => true, true).addComment(number, 'Once'))
    assert.deepEqual([outcome, (await repo.get(`/issues/${number}/comments`)).length], ['unknown', 1])
  })

  await t.test('nor a claim won while the issue is still ready', async () => {
    const number = await readyIssue()
    const worker = losingServer((url, { method }) => method === 'DELETE' && url.includes('/labels/'), false)
    await assert.rejects(worker.claimIssue(number, { from: 'ready', to: 'doing' }), { outcome: 'unknown' })
    assert.deepEqual(await repo.labelsOf(number), ['doing', 'ready'])
  })

  await t.test('with its clock a minute ahead, one of four workers wins a claim', async () => {
    async function fetchImpl(url, init) {
      const reply = await fetch(url, init)
      const headers = new Headers(reply.headers)
      headers.set('date', new Date(Date.now() + 60_000).toUTCString())
      return new Response(reply.body, { status: reply.status, headers })
    }
    const number = await readyIssue()
    const wins = await Promise.all(
      range(4, () => connect({ fetchImpl }).claimIssue(number, { from: 'ready', to: 'doing' })),
    )
    assert.deepEqual([wins.filter(Boolean).length, await repo.labelsOf(number)], [1, ['doing']])
  })
})
