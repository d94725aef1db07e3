import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { BASE, client, failure, json, never, page, range, status } from '../support/stand-in.mjs'

const ALL = { limit: Number.POSITIVE_INFINITY }
const issues = (count) => range(count, (number) => ({ number }))
const numbers = (items) => items.map(({ number }) => number)

test('later pages come eight at a time, in order whatever their arrival, and never from a Link', async () => {
  let [active, most] = [0, 0]
  const { api, requests } = client(async (request) => {
    most = Math.max(most, ++active)
    await sleep(request.query.page % 4)
    active--
    return page(issues(1000), request, { headers: { 'x-total-count': 1000, link: '<http://127.0.0.2/x>; rel="next"' } })
  })
  assert.deepEqual(numbers(await api.listIssues(ALL)), range(1000))
  assert.deepEqual([most, requests.length, requests.every(({ url }) => url.startsWith(BASE))], [8, 20, true])
})

test('a far page costs two requests', async () => {
  const { api, requests } = client((request) => page(issues(1000), request))
  assert.deepEqual(
    numbers(await api.listIssues({ limit: 10, page: 77 })),
    range(10, (n) => 760 + n),
  )
  assert.equal(requests.length, 2)
})

test('without headers, under 30 items is the whole list, and more is read on', async () => {
  for (const [count, expectedRequests] of [
    [29, 1],
    [50, 2],
    [120, 3],
  ]) {
    const { api, requests } = client((request) => page(issues(count), request, { headers: {} }))
    assert.deepEqual([numbers(await api.listIssues()), requests.length], [range(count), expectedRequests])
  }
})

test('an endpoint that ignores paging gives each item once', async () => {
  const tags = range(40, (n) => ({ id: 'same-commit', name: `v${n}` }))
  assert.deepEqual(await client([tags]).api.paginate('/tags'), tags)
})

test('a timeline is read to its empty page, however thin the others', async () => {
  const pages = [[{ id: 1 }], [{ id: 2 }, { id: 3 }], null]
  const { api } = client(pages.map((items) => () => json(items, { headers: { 'x-total-count': items?.length ?? 0 } })))
  assert.deepEqual(await api.paginate('/repos/{owner}/{repo}/issues/1/timeline'), pages.flat().slice(0, 3))
})

test('a list that keeps shifting is read three times, then refused', async () => {
  let count = 60
  const { api, requests } = client((request) => page(issues(count++), request))
  await assert.rejects(api.listIssues(), { code: 'BAD_RESPONSE', message: /três leituras/ })
  assert.equal(requests.length, 6)
})

test('paging ends whatever the headers claim', async () => {
  for (const total of ['1e9', '-1', 'many', '3', '9'.repeat(40)]) {
    const { api } = client((request) => page(issues(120), request, { headers: { 'x-total-count': total } }))
    assert.deepEqual(numbers(await api.listIssues(ALL)), range(120), total)
  }
  for (const headers of [{ 'x-total-count': '18446744073709551615' }, { link: '<x>; rel="next"' }]) {
    for (const script of [(request) => page(issues(120), request, { headers }), () => json(issues(50), { headers })]) {
      const { api, requests } = client(script)
      await assert.rejects(api.listIssues(ALL), { code: 'BAD_RESPONSE' })
      assert.ok(requests.length < 60)
    }
  }
  const endless = client(({ query }) =>
    json([{ number: Number(query.page) }], { headers: { link: '<x>; rel="next"' } }),
  )
  await assert.rejects(endless.api.listIssues(ALL), { code: 'TOO_LARGE' })
})

test('one failed page fails the call and cancels its siblings', async () => {
  const { api, requests } = client(
    (request) => ({ 1: page(issues(1000), request), 5: status(500) })[request.query.page] ?? never(),
  )
  assert.equal((await failure(api.listIssues(ALL))).status, 500)
  assert.deepEqual(
    requests.filter(({ init }) => init.signal.aborted).map(({ query }) => Number(query.page)),
    [2, 3, 4, 6, 7, 8, 9],
  )
})

test('a label with a comma is filtered here, since the server would split it', async () => {
  const { api, requests } = client([
    [
      { number: 1, labels: [{ name: 'a' }, { name: 'b' }] },
      { number: 2, labels: [{ name: 'a,b' }] },
    ],
  ])
  assert.deepEqual([numbers(await api.listIssues({ labels: ['a,b'] })), requests[0].query.labels], [[2], undefined])
})
