import assert from 'node:assert/strict'
import { getEventListeners } from 'node:events'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { client, collect, failure, json, never, OPTIONS, page, R, range, reply } from '../support/mock.mjs'
import { elapsed, pause, virtualTest as test } from '../support/virtual-time.mjs'

const ISSUES = `${R}/issues`
const rows = (count) => range(count, (n) => ({ id: count + 1 - n, number: count + 1 - n }))
const serving = (items) => (request) => page(items, request)
const pagesOf = (requests) => requests.map(({ query }) => Number(query.page))

test('it reads no more than two pages ahead of a slow loop', async () => {
  const { api, requests } = client((request) => pause(50).then(() => page(rows(1000), request)))
  let seen = 0
  for await (const _ of api.iterate(ISSUES)) {
    await pause(10)
    if (++seen === 40) assert.deepEqual(pagesOf(requests), [1, 2, 3])
    if (seen === 120) break
  }
  assert.deepEqual(pagesOf(requests), [1, 2, 3, 4])
})

for (const [count, roundTrips] of [
  [1000, 3],
  [2000, 4],
]) {
  test(`a loop that keeps up has ${count} issues in ${roundTrips} round trips`, async () => {
    const { api } = client((request) => pause(50).then(() => page(rows(count), request)))
    assert.deepEqual(await collect(api.iterate(ISSUES)), rows(count))
    assert.equal(elapsed(), roundTrips * 50)
  })
}

test('a loop that turns slow has no more than 32 pages waiting for it', async () => {
  const { api, requests } = client((request) => pause(50).then(() => page(rows(5000), request)))
  for await (const { id } of api.iterate(ISSUES)) {
    if (id > 4000) continue
    await pause(600_000)
    break
  }
  assert.ok(requests.length <= 26 + 32, `${requests.length}`)
})

for (const last of [1, 50]) {
  test(`a break at row ${last} wastes two requests at most`, async () => {
    const { api, requests } = client((request) => pause(50).then(() => page(rows(500), request)))
    for await (const { id } of api.iterate(ISSUES)) if (id === 501 - last) break
    await pause(600_000)
    assert.ok(requests.length <= 3, `${requests.length}`)
  })
}

test('return before the first next sends nothing', async () => {
  const { api, requests } = client(serving(rows(500)))
  const iterator = api.iterate(ISSUES)
  await iterator.return()
  await pause(600_000)
  assert.deepEqual([await iterator.next(), requests], [{ done: true, value: undefined }, []])
})

test('break cancels the pages ahead, and leaves no listener', async () => {
  const { signal } = new AbortController()
  const { api, requests } = client([serving(rows(500)), never], { signal })
  for await (const _ of api.iterate(ISSUES)) {
    await pause(10)
    break
  }
  await pause(10)
  assert.deepEqual(getEventListeners(signal, 'abort'), [])
  await pause(600_000)
  assert.deepEqual(
    requests.slice(1).map(({ init }) => init.signal.aborted),
    [true, true],
  )
})

test('an abort cancels the pages ahead while the loop is busy', async () => {
  const controller = new AbortController()
  const { api, requests } = client([serving(rows(500)), never])
  const iterator = api.iterate(ISSUES, { signal: controller.signal })
  await iterator.next()
  await pause(10)
  controller.abort('why')
  await pause(10)
  assert.deepEqual(
    requests.slice(1).map(({ init }) => init.signal.aborted),
    [true, true],
  )
  assert.equal(await failure(iterator.next()), 'why')
})

test('break ends the loop cleanly, though the pages ahead have failed', async () => {
  const { api, requests } = client([serving(rows(500)), reply(500)])
  for await (const _ of api.iterate(ISSUES)) {
    await pause(10)
    break
  }
  assert.equal(requests.length, 3)
})

test("it takes paginate's options", async () => {
  const { api, requests } = client(serving(rows(500)))
  const options = { params: { repo: 'docs' }, query: { state: 'all' }, headers: { Sudo: 'bot' }, limit: 60 }
  assert.deepEqual(await collect(api.iterate(`GET ${ISSUES}`, options)), rows(500).slice(0, 60))
  assert.deepEqual(pagesOf(requests), [1, 2])
  for (const { path, query, init } of requests) {
    assert.deepEqual(
      [path, query.state, new Headers(init.headers).get('sudo')],
      ['/repos/acme/docs/issues', 'all', 'bot'],
    )
  }
})

test('a failed page comes after the items before it, and ends the iteration', async () => {
  const iterator = client([serving(rows(500)), reply(500)]).api.iterate(ISSUES)
  let seen = 0
  await assert.rejects(
    async () => {
      for await (const _ of iterator) await pause(++seen)
    },
    { code: 'HTTP', status: 500 },
  )
  assert.deepEqual([seen, (await iterator.next()).done], [50, true])
})

test('an abort rejects with its reason', async () => {
  const controller = new AbortController()
  setTimeout(() => controller.abort('why'), 100)
  const { api } = client([serving(rows(500)), never])
  assert.equal(await failure(collect(api.iterate(ISSUES, { signal: controller.signal }))), 'why')
})

test('calls of next that overlap get the items in order', async () => {
  const iterator = client(serving(rows(120))).api.iterate(ISSUES)
  const results = await Promise.all(range(122, () => iterator.next()))
  assert.deepEqual(
    results.map(({ value }) => value),
    [...rows(120), undefined, undefined],
  )
})

test("a slow consumer does not time out the page ahead, nor hold up the client's other calls", async () => {
  const { api, retries } = client(({ path }) => (path === '/issues' ? serving(rows(120)) : { number: 1 }), {
    maxConcurrency: 1,
  })
  let seen = 0
  for await (const _ of api.iterate(ISSUES)) await Promise.all([api.getIssue(++seen), pause(10_000)])
  assert.deepEqual([seen, retries], [120, []])
})

for (const [name, change] of Object.entries({
  'closing each issue': (open, issue) => open.filter(({ id }) => id !== issue.id),
  'closing every third issue': (open, issue) => open.filter(({ id }) => id !== issue.id || id % 3),
  'creating an issue for each': (open) => [{ id: open.length + 1, number: open.length + 1 }, ...open],
  'creating five issues for each': (open) => [...rows(open.length + 5).slice(0, 5), ...open],
})) {
  test(`${name} while iterating loses and repeats none`, async () => {
    let open = rows(430)
    const { api } = client((request) => page(open, request))
    const seen = []
    for await (const issue of api.iterate(ISSUES)) {
      seen.push(issue)
      open = change(open, issue)
      await pause(10)
    }
    assert.deepEqual(seen, rows(430))
  })
}

for (const pauseMs of [0, 1, 10]) {
  test(`replacing each issue with two new ones, ${pauseMs} ms apart, yields the old ones only`, async () => {
    let [open, highest] = [rows(430), 430]
    const { api } = client((request) => pause(20).then(() => page(open, request)))
    const seen = []
    for await (const issue of api.iterate(ISSUES)) {
      await pause(30 * !seen.length + pauseMs)
      seen.push(issue)
      open = [...range(2, () => ({ id: ++highest })).reverse(), ...open.filter(({ id }) => id !== issue.id)]
    }
    assert.deepEqual(seen, rows(430))
  })
}

for (const [name, keeps] of Object.entries({ 'answering each comment': true, 'reposting each comment': false })) {
  test(`${name} comes to an end, though the new ones join the tail`, async () => {
    let [stored, highest] = [rows(430).reverse(), 430]
    const { api } = client((request) => page(stored, request))
    const seen = []
    for await (const { id } of api.iterate(`${ISSUES}/comments`, { limit: 2000 })) {
      seen.push(id)
      stored = [...stored.filter((row) => keeps || row.id !== id), { id: ++highest }]
      await pause(10)
    }
    // It may get the new rows of its first four pages, before a page shows that the list grows.
    assert.deepEqual([seen.slice(0, 430), seen.length <= 430 + 4 * 50], [range(430), true])
  })
}

// As when each label is renamed, or each pull request gets a comment.
for (const [list, query] of [['labels'], ['pulls', { sort: 'leastupdate' }]]) {
  test(`${list} that each move to the end once handled are all seen`, async () => {
    let stored = rows(120)
    const { api } = client((request) => page(stored, request))
    const seen = []
    for await (const row of api.iterate(`${R}/${list}`, { query })) {
      seen.push(row.id)
      stored = [...stored.filter(({ id }) => id !== row.id), row]
      await pause(10)
    }
    assert.deepEqual(seen.sort(), range(120).sort())
  })
}

test('a row with no id does not come again after its consumer has edited it', async () => {
  const settings = range(120, (n) => ({ name: `setting${n}`, value: 'old' }))
  const seen = []
  for await (const { name } of client(serving(settings)).api.iterate(`${R}/undescribed`)) {
    seen.push(name)
    settings.find((setting) => setting.name === name).value = 'new'
  }
  assert.deepEqual(
    seen,
    settings.map(({ name }) => name),
  )
})

test('memory stays flat over 100,000 items', async (t) => {
  setFlagsFromString('--expose-gc')
  const gc = runInNewContext('gc')
  const [total, body] = [100_000, 'x'.repeat(500)]
  async function fetchImpl(url) {
    const query = new URL(url).searchParams
    const size = Math.min(50, query.get('limit'))
    const ids = range(size, (n) => total + 1 - (query.get('page') - 1) * size - n)
    const items = ids.filter((id) => id > 0).map((id) => ({ id, number: id, body }))
    return json(items, { headers: { 'x-total-count': total } })
  }
  async function used() {
    await pause(1)
    gc()
    const { heapUsed, external } = process.memoryUsage()
    return heapUsed + external
  }
  const marks = []
  let seen = 0
  for await (const _ of createApi({ ...OPTIONS, fetchImpl }).iterate(ISSUES)) {
    if (++seen % 10_000 === 0) marks.push(await used())
  }
  const growthMb = (marks.at(-1) - marks[1]) / 2 ** 20
  t.diagnostic(`grew by ${growthMb.toFixed(1)} MB`)
  // Keeping the items would take over 40 MB.
  assert.deepEqual([seen, growthMb < 8], [total, true])
})
