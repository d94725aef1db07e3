// Whole lists from a server that is not changing.
import assert from 'node:assert/strict'
import {
  BASE,
  client,
  collect,
  failure,
  httpDate,
  json,
  never,
  page,
  R,
  range,
  rowsOf,
  status,
} from '../support/stand-in.mjs'
import { pause, virtualTest as test } from '../support/virtual-time.mjs'

const rows = (count) => range(count, (n) => ({ id: count + 1 - n, number: count + 1 - n }))
const numbers = (items) => items.map(({ number }) => number)
/** Nothing has been updated lately, so a request with `since` gets no rows. */
const quiet =
  (items, { cap, headers = { 'x-total-count': items.length } } = {}) =>
  (request) =>
    request.query.since
      ? page([], request)
      : page(items, request, { cap, headers: Object.keys(headers).length ? { ...headers, date: httpDate() } : {} })

test('later pages come 24 at a time, in order whatever their arrival, and never from a Link', async () => {
  let [active, most] = [0, 0]
  const server = quiet(rows(2000), { headers: { 'x-total-count': 2000, link: '<http://127.0.0.1/x>; rel="next"' } })
  const { api, requests } = client(async (request) => {
    most = Math.max(most, ++active)
    await pause((request.query.page % 4) * 10)
    active--
    return server
  })
  assert.deepEqual(numbers(await api.listIssues()), numbers(rows(2000)))
  assert.deepEqual([most, requests.length, requests.every(({ url }) => url.startsWith(BASE))], [24, 41, true])
})

for (const [name, list] of Object.entries({
  listIssues: (api) => api.listIssues(),
  listPullRequests: (api) => api.listPullRequests(),
  'paginate on issues': (api) => api.paginate(`${R}/issues`),
  'paginate on releases': (api) => api.paginate(`${R}/releases`),
})) {
  test(`${name} returns everything, for one extra request at most, and none on one page`, async () => {
    for (const [count, cap, most] of [
      [0, 50, 1],
      [49, 50, 1],
      [50, 50, 1],
      [51, 50, 3],
      [100, 50, 3],
      [230, 50, 6],
      [7, 7, 1],
      [20, 7, 4],
    ]) {
      const { api, requests } = client(quiet(rows(count), { cap }))
      assert.deepEqual(numbers(await list(api)), numbers(rows(count)))
      assert.ok(requests.length <= most, `${count} rows took ${requests.length} requests`)
    }
  })
}

test('page counts in units of limit, or in 200s, and a far page is cheap', async () => {
  const { api, requests } = client(quiet(rows(1000)))
  assert.deepEqual(numbers(await api.listIssues({ limit: 10, page: 77 })), numbers(rows(1000).slice(760, 770)))
  assert.equal(requests.length, 2)
  for (const number of [1, 2]) {
    const expected = rows(1000).slice((number - 1) * 200, number * 200)
    assert.deepEqual(numbers(await api.listIssues({ page: number })), numbers(expected))
  }
})

test('without headers, under 30 items is the whole list, and more is read on', async () => {
  for (const [count, most] of [
    [29, 1],
    [50, 3],
    [120, 4],
  ]) {
    const { api, requests } = client(quiet(rows(count), { headers: {} }))
    assert.deepEqual(numbers(await api.listIssues()), numbers(rows(count)))
    assert.ok(requests.length <= most, `${count} rows took ${requests.length} requests`)
  }
})

test('paging ends whatever the headers claim', async () => {
  const claims = ['1e9', '-1', 'many', '3', '130', '9'.repeat(40), '18446744073709551615']
  for (const headers of [...claims.map((total) => ({ 'x-total-count': total })), { link: '<x>; rel="next"' }]) {
    const { api, requests } = client(quiet(rows(120), { headers }))
    assert.deepEqual(numbers(await api.listIssues()), numbers(rows(120)), JSON.stringify(headers))
    assert.ok(requests.length < 120, `${requests.length}`)
  }
  for (const headers of [{ 'x-total-count': claims.at(-1) }, { link: '<x>; rel="next"' }]) {
    const { api, requests } = client(() => json(rows(50), { headers }))
    const end = await api.listIssues().then(numbers, ({ code }) => code)
    if (end !== 'BAD_RESPONSE') assert.deepEqual(end, numbers(rows(50)))
    assert.ok(requests.length < 120, `${requests.length}`)
  }
  const endless = client(({ query }) =>
    json([{ number: Number(query.page) }], { headers: { link: '<x>; rel="next"' } }),
  )
  await assert.rejects(endless.api.listIssues(), { code: 'TOO_LARGE' })
})

test('one failed page fails the call and cancels its siblings', async () => {
  const { api, requests } = client((request) => ({ 1: quiet(rows(450)), 5: status(500) })[request.query.page] ?? never)
  assert.equal((await failure(api.listIssues())).status, 500)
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

const ALL = rows(60)
const CAP = 7
const capped = (request, items = ALL) => rowsOf(items, request, CAP)
const counted = (body, total = ALL.length, headers = {}) =>
  json(body, { headers: { 'x-total-count': total, ...headers } })
// Hides one row of the first page, and the whole of the third.
const isShown = ({ id }) => id !== 58 && !(id <= 46 && id >= 40)
const thinned = (request) => capped(request).filter(isShown)
const wrapped = (key, extra) => (request) => counted({ ...extra, [key]: capped(request) })
const countedInBody = (request) => ({ total_count: ALL.length, workflow_runs: capped(request) })
const TOPICS = range(20, (n) => `topic-${n}`)
const TAGS = range(40, (n) => ({ id: 'same-commit', name: `v${n}` }))
const TREE = range(2300, (n) => ({ path: `f${n}`, sha: 'same-blob' }))
const DEPENDENCIES = [...rows(9), { id: 0, number: 0, title: 'HIDDEN' }, { id: 0, number: 0, title: 'HIDDEN' }]

function tree({ query }) {
  const entries = rowsOf(TREE, { query: { page: query.page, limit: query.per_page ?? 1000 } }, 1000)
  // Forgejo calls every page of a long tree truncated.
  return counted(
    { sha: 'abc', tree: entries.length ? entries : null, truncated: entries.length > 0, total_count: 2300 },
    2300,
  )
}

function timeline(request) {
  const shown = request.query.page ? thinned(request) : ALL.filter(isShown)
  return counted(shown.length ? shown : null, shown.length)
}

// The path, its habit, the server, and the list if it is not ALL.
const IRREGULAR = [
  ['/repos/search', 'is wrapped', wrapped('data', { ok: true })],
  ['/users/search', 'is wrapped', wrapped('data', { ok: true })],
  ['/orgs/acme/teams/search', 'is wrapped', wrapped('data', { ok: true })],
  ['/topics/search', 'is wrapped', wrapped('topics')],
  [`${R}/actions/runs`, 'counts in its body', countedInBody],
  [`${R}/actions/tasks`, 'counts in its body', countedInBody],
  [`${R}/topics`, 'has strings for rows', (request) => counted({ topics: capped(request, TOPICS) }, 20), TOPICS],
  [`${R}/git/trees/abc`, 'takes per_page', tree, TREE],
  [
    `${R}/wiki/revisions/Home`,
    'takes no size',
    ({ query }) => counted({ count: 60, commits: capped({ query: { page: query.page } }) }),
  ],
  [
    `${R}/commits/abc/status`,
    'counts one page in its body',
    (request) =>
      capped(request).length ? counted({ total_count: CAP, statuses: capped(request) }) : { statuses: null },
  ],
  [
    `${R}/issues/1/dependencies`,
    'has no total, and placeholders',
    (request) => capped(request, DEPENDENCIES),
    DEPENDENCIES,
  ],
  [`${R}/issues/1/timeline`, 'has null pages in the middle', timeline, ALL.filter(isShown)],
  [
    `${R}/pulls/1/reviews`,
    'counts rows that it hides',
    (request) => counted(request.query.page ? thinned(request) : ALL.filter(isShown)),
    ALL.filter(isShown),
  ],
  ['/users/bot/repos', 'counts rows that it hides', (request) => counted(thinned(request)), ALL.filter(isShown)],
  [`${R}/wiki/pages`, 'counts rows that it hides', (request) => counted(thinned(request)), ALL.filter(isShown)],
  ['/users/bot/starred', 'has a total that is too high', (request) => counted(capped(request), 75)],
  [`${R}/stargazers`, 'has a total that is too low', (request) => counted(capped(request), 14)],
  [
    `${R}/push_mirrors`,
    'never links a next page',
    (request) => counted(capped(request), 60, { link: '<x>; rel="first"' }),
  ],
  [`${R}/branches`, 'is null when empty', () => counted(null, 0), []],
  [`${R}/issues/1/reactions`, 'is null when empty', () => counted(null, 0), []],
  [`${R}/issues/1/comments`, 'ignores paging', () => counted(ALL)],
  [`${R}/git/refs`, 'ignores paging', () => ALL],
  ['/unlisted', 'ignores paging', () => TAGS, TAGS],
  ['/unlisted', 'has no total', capped],
  ['/unlisted', "gives its page's length as the total", (request) => counted(capped(request), capped(request).length)],
  ['/unlisted', 'counts rows that it hides', (request) => counted(thinned(request)), ALL.filter(isShown)],
]

for (const [path, habit, server, expected = ALL] of IRREGULAR) {
  test(`${path.replace(R, '')} ${habit}`, async () => {
    const { api } = client(server)
    assert.deepEqual(await api.paginate(path), expected)
    assert.deepEqual(await api.paginate(path, { limit: 9 }), expected.slice(0, 9))
  })

  test(`${path.replace(R, '')} ${habit}, and is iterated`, async () => {
    assert.deepEqual(await collect(client(server).api.iterate(path)), expected)
  })
}
