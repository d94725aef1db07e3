// A tracker that changes during the reading.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { liveServer } from '../support/live.mjs'
import { collect, R, range } from '../support/mock.mjs'
import { seeded } from '../support/random.mjs'

const numbers = (items) => items.map(({ number }) => number)

const ISSUES = [`GET ${R}/issues`, { query: { type: 'issues' } }]
const READERS = {
  listIssues: (api) => api.listIssues(),
  paginate: (api) => api.paginate(...ISSUES),
  iterate: (api) => collect(api.iterate(...ISSUES)),
}

/** Each of `steady` is there, newest first, and nothing is there twice. */
function assertWhole(listed, steady) {
  assert.deepEqual(
    listed.filter((number) => steady.includes(number)),
    steady.toSorted((one, other) => other - one),
  )
  assert.equal(new Set(listed).size, listed.length)
}

test('lists that change', async (t) => {
  const { server, setUp, checkedFetch } = await liveServer(t, { pageCap: 7 })

  async function tracker(count) {
    const { repo, api, connect } = await setUp()
    const ready = await repo.label('ready')
    for (const n of range(count)) await repo.post('/issues', { title: `${n}`, labels: [ready.id] })
    const setState = (n, state) => repo.call('PATCH', `/issues/${n}`, { state })
    /** A client whose requests each wait for `change(ordinal)`, one change at a time. */
    function disturbed(change) {
      let [requests, changing] = [0]
      async function fetchImpl(url, init) {
        const ordinal = ++requests
        changing = Promise.resolve(changing).then(() => change(ordinal))
        await changing
        return checkedFetch(url, init)
      }
      return connect({ fetchImpl })
    }
    return { repo, api, setState, disturbed }
  }

  for (const [name, read] of Object.entries(READERS)) {
    const { repo, setState, disturbed } = await tracker(40)

    await t.test(`${name}: one closes near the head and an older one reopens, so the totals agree`, async () => {
      await setState(2, 'closed')
      const swap = (ordinal) => ordinal === 2 && Promise.all([setState(39, 'closed'), setState(2, 'open')])
      const steady = range(40).filter((n) => n !== 2 && n !== 39)
      assertWhole(numbers(await read(disturbed(swap))), steady)
    })

    await t.test(`${name}: an issue is deleted, which moves no time`, async () => {
      const steady = numbers(await repo.all('/issues')).filter((n) => n !== 38)
      const remove = (ordinal) => ordinal === 2 && repo.call('DELETE', '/issues/38')
      assertWhole(numbers(await read(disturbed(remove))), steady)
    })

    await t.test(`${name}: an issue is closed, reopened or created at every third request`, async () => {
      const random = seeded(name)
      for (const _ of range(5)) {
        const open = numbers(await repo.all('/issues'))
        const [closed, touched] = [numbers(await repo.all('/issues?state=closed')), new Set()]
        async function change(ordinal) {
          if (ordinal % 3 !== 2) return
          const [n, state] = random.pick([[random.pick(open), 'closed'], [random.pick(closed), 'open'], []])
          touched.add(n)
          await (n ? setState(n, state) : repo.post('/issues', { title: 'New' }))
        }
        const listed = numbers(await read(disturbed(change)))
        assertWhole(
          listed,
          open.filter((n) => !touched.has(n)),
        )
      }
    })
  }

  await t.test('a label moves from a new issue to an old one', async () => {
    const { repo, disturbed } = await tracker(30)
    const relabel = (n, labels) => repo.call('PUT', `/issues/${n}/labels`, { labels })
    await relabel(1, [])
    const move = (ordinal) => ordinal === 2 && Promise.all([relabel(30, []), relabel(1, ['ready'])])
    assertWhole(numbers(await disturbed(move).listIssues({ labels: 'ready' })), range(29).slice(1))
  })

  await t.test('a pull request closes near the head and an older one reopens', async () => {
    const { repo, setState, disturbed } = await tracker(0)
    await repo.commit({ a: 'a' }, { new_branch: 'topic' })
    for (const n of range(10)) {
      await repo.post('/branches', { new_branch_name: `b${n}`, old_ref_name: 'topic' })
      await repo.post('/pulls', { head: `b${n}`, base: 'main', title: `${n}` })
    }
    await setState(1, 'closed')
    const swap = (ordinal) => ordinal === 2 && Promise.all([setState(10, 'closed'), setState(1, 'open')])
    assertWhole(numbers(await disturbed(swap).listPullRequests()), range(9).slice(1))
  })

  for (const [which, isClosed] of Object.entries({ each: () => true, 'every third': (n) => n % 3 === 0 })) {
    await t.test(`closing ${which} issue while iterating skips none`, async () => {
      const [{ repo, api }, seen] = [await tracker(45), []]
      for await (const { number } of api.iterate(...ISSUES)) {
        seen.push(number)
        if (isClosed(number)) await api.closeIssue(number)
      }
      assert.deepEqual(seen, range(45).reverse())
      assert.deepEqual(
        numbers(await repo.all('/issues')),
        seen.filter((n) => !isClosed(n)),
      )
    })
  }

  for (const method of ['paginate', 'iterate']) {
    await t.test(`${method}: a repository leaves the second page as another enters the last`, async () => {
      const { token, login, call } = await server.account(method, 'write:user,write:repository')
      const names = range(24, (n) => `r${100 + n}`)
      for (const name of names) await call('POST', '/user/repos', { name })
      const [leaver] = names.splice(9, 1)
      let [requests, last] = [0]
      async function swapThenFetch(url, init) {
        if (++requests === 3) {
          await call('DELETE', `/repos/${login}/${leaver}`)
          await call('POST', '/user/repos', { name: 'r200' })
        }
        return checkedFetch(url, init)
      }
      // One request at a time, so that the second page is read before the swap and the third after.
      const fetchImpl = (url, init) => (last = Promise.resolve(last).then(() => swapThenFetch(url, init)))
      const api = (await setUp()).connect({ token, fetchImpl })
      const listed = (await collect(await api[method](`/users/${login}/repos`))).map(({ name }) => name)
      assert.deepEqual(listed.filter((name) => names.includes(name)).sort(), names)
    })
  }

  await t.test('a variable that is edited between two pages comes once, though it has no id', async () => {
    const { token, call } = await server.account('keeper', 'write:user')
    const names = range(20, (n) => `V${100 + n}`)
    for (const name of names) await call('POST', `/user/actions/variables/${name}`, { value: '0' })
    let edits = 0
    async function fetchImpl(url, init) {
      const value = `${++edits}`
      for (const name of names) await call('PUT', `/user/actions/variables/${name}`, { value })
      return checkedFetch(url, init)
    }
    const api = (await setUp()).connect({ token, fetchImpl })
    for (const method of ['iterate', 'paginate']) {
      const listed = await collect(await api[method]('/user/actions/variables'))
      assert.deepEqual(listed.map(({ name }) => name).sort(), names)
    }
  })

  await t.test('removing each dependency while iterating skips none, though the list has no total', async () => {
    const [{ repo, api }, seen] = [await tracker(41), []]
    const link = (method, index) =>
      repo.call(method, '/issues/41/dependencies', { owner: 'acme', repo: repo.name, index })
    for (const n of range(40)) await link('POST', n)
    for await (const { number } of api.iterate(`${R}/issues/41/dependencies`)) {
      seen.push(number)
      await link('DELETE', number)
    }
    assert.deepEqual(seen.sort(), range(40).sort())
  })
})
