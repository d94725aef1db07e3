// Lists that change while they are read.
import assert from 'node:assert/strict'
import { busyTracker, WORKLOADS } from '../support/busy-tracker.mjs'
import { client, collect, json, page, R, range, rowsOf } from '../support/mock.mjs'
import { seeded } from '../support/random.mjs'
import { virtualTest as test } from '../support/virtual-time.mjs'

const listIssues = (api) => api.listIssues()
const iterate = (api) => collect(api.iterate(`${R}/issues`))

for (const [name, workload] of Object.entries(WORKLOADS)) {
  for (const [read, size, readings] of [
    [listIssues, 230, 500],
    [listIssues, 2000, 100],
    [iterate, 230, 100],
  ]) {
    test(`${read.name} on ${size} issues that are being ${name}`, async (t) => {
      const counts = { readings, lost: 0, repeatedOrOutOfOrder: 0, rejected: 0, requests: 0 }
      for (const reading of range(readings)) {
        const { api, requests, untouched } = busyTracker(size, workload, seeded(`${name}/${size}/${reading}`))
        const issues = await read(api).catch((error) => assert.equal(error.code, 'BAD_RESPONSE', error))
        counts.requests += requests.length
        if (!issues) {
          counts.rejected++
          continue
        }
        const numbers = issues.map(({ number }) => number)
        // Order is promised only to the issues that were there throughout.
        const ordered = numbers.filter((number) => untouched.has(number))
        for (const number of numbers) untouched.delete(number)
        if (untouched.size > 0) counts.lost++
        const isOutOfOrder = ordered.some((number, index) => number >= ordered[index - 1])
        if (isOutOfOrder || new Set(numbers).size < numbers.length) counts.repeatedOrOutOfOrder++
      }
      t.diagnostic(JSON.stringify(counts))
      assert.deepEqual([counts.lost, counts.repeatedOrOutOfOrder, counts.rejected], [0, 0, 0])
    })
  }
}

test('a release that is added or deleted between two pages hides and repeats no other', async () => {
  const lasting = range(130, (n) => ({ id: 200 - n }))
  for (const [before, after] of [
    [lasting, [{ id: 200 }, ...lasting]],
    [[{ id: 200 }, ...lasting], lasting],
    [
      [{ id: 200 }, ...lasting],
      [...lasting, { id: 1 }],
    ],
  ]) {
    const { api } = client([(request) => page(before, request), (request) => page(after, request)])
    const releases = await api.paginate(`${R}/releases`)
    assert.deepEqual(
      releases.filter(({ id }) => id < 200 && id > 1),
      lasting,
    )
  }
})

test('a milestone that leaves while another enters hides no other, though page 1 and the total stay', async () => {
  for (const read of [(api, path) => api.paginate(path), (api, path) => collect(api.iterate(path))]) {
    const before = range(200, (id) => ({ id }))
    const lasting = before.toSpliced(60, 1)
    const { api } = client([before, before, [...lasting, { id: 999 }]].map((rows) => (request) => page(rows, request)))
    const listed = await read(api, `${R}/milestones`)
    assert.deepEqual(
      listed.filter(({ id }) => id !== 61 && id !== 999),
      lasting,
    )
  }
})

test('labels and commits that keep growing are read whole', async () => {
  for (const [list, size, every, grow] of [
    ['labels', 500, 8, 'push'],
    ['commits', 200, 3, 'unshift'],
  ]) {
    const lasting = range(size, (id) => ({ id }))
    const rows = [...lasting]
    const { api, requests } = client((request) => {
      if (requests.length % every === 0) rows[grow]({ id: rows.length + 1 })
      return page(rows, request)
    })
    assert.deepEqual(
      (await api.paginate(`${R}/${list}`)).filter(({ id }) => id <= size),
      lasting,
    )
  }
})

test('a status that is posted between two pages does not hide a failed one', async () => {
  const statuses = range(70, (n) => ({ id: n, context: `job ${n}`, status: n === 60 ? 'failure' : 'success' }))
  const reposted = [{ ...statuses[59], id: 71 }, ...statuses.toSpliced(59, 1)]
  const combined = (rows) => (request) =>
    json({ statuses: rowsOf(rows, request) }, { headers: { 'x-total-count': 70 } })
  const seen = await client([combined(statuses), combined(reposted)]).api.listCommitStatuses('abc')
  assert.deepEqual([seen.length, seen.filter(({ state }) => state === 'failure').length], [70, 1])
})

test('a list that is different at every request is refused, after a bounded effort', async () => {
  for (const read of [listIssues, (api) => api.paginate(`${R}/releases`), (api) => api.paginate('/unlisted')]) {
    const { api, requests } = client((request) => {
      const first = requests.length * 1000
      return page(
        range(120, (n) => ({ id: first - n, number: first - n })),
        request,
      )
    })
    await assert.rejects(read(api), { code: 'BAD_RESPONSE' })
    assert.ok(requests.length < 500, `${requests.length}`)
  }
})
