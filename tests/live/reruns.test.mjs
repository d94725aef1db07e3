// The methods that finish what a dead job began: killed after each of their writes, and run by two processes at once.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { gitPush } from '../support/git-push.mjs'
import { liveServer } from '../support/live.mjs'
import { asAssets, assetsOf, killAfterEachWrite, watched } from '../support/reruns.mjs'
import { startWorker } from '../support/workers.mjs'

const ROUNDS = Number(process.env.RACE_ROUNDS ?? 2)

test('jobs that run again', async (t) => {
  const { server, setUp, checkedFetch } = await liveServer(t)
  const { repo, api, connect } = await setUp()
  const heads = Array.from({ length: 3 + ROUNDS }, (_, index) => `head-${index + 1}`)
  gitPush(server, repo.options.repository, [
    { branch: 'main', message: 'First', files: { kept: 'kept', edited: 'old', removed: 'old' } },
    ...heads.map((branch) => ({ branch, from: 'main', message: branch, files: { [branch]: branch } })),
  ])
  await server.flushQueues()
  const main = (await repo.get('/branches/main')).commit.id
  const killing = (prepare) => killAfterEachWrite(connect, checkedFetch, prepare)
  const workers = await Promise.all([1, 2].map(() => startWorker(repo.options)))
  t.after(() => Promise.all(workers.map(({ kill }) => kill())))
  async function both(method, ...args) {
    const results = await Promise.all(workers.map(({ call }) => call(method, ...args)))
    assert.deepEqual(results.map(({ error }) => error).filter(Boolean), [])
    return results.map(({ value }) => value)
  }

  const assets = asAssets({ 'a.txt': 'new a', 'b.txt': 'new b' })
  async function assertReleased(tag, others = []) {
    const [release, ...more] = (await repo.all('/releases')).filter(({ tag_name }) => tag_name === tag)
    assert.deepEqual([release.draft, release.body, more], [false, 'Notes', []])
    assert.deepEqual(await assetsOf(server, release), ['a.txt: new a', 'b.txt: new b', ...others])
    assert.equal((await repo.get(`/tags/${tag}`)).commit.sha, main)
    return release
  }
  const ids = ({ id, assets }) => [id, ...assets.map(({ id }) => id).sort()]

  await t.test('a new release, killed after each write, is a draft until it is whole', async () => {
    const kills = await killing((round) => {
      const tag = `new-${round}`
      return {
        job: (api) => api.publishRelease({ tag, target: 'main', body: 'Notes', assets }),
        async whenDead() {
          const release = await repo.get(`/releases/tags/${tag}`)
          assert.ok(release.draft || release.assets.length === 2)
        },
        check: async (result) => assert.deepEqual(ids(result), ids(await assertReleased(tag))),
      }
    })
    assert.equal(kills, 4)
  })

  await t.test('a release whose assets change, killed after each write, never lacks one', async () => {
    const kills = await killing(async (round) => {
      const tag = `changed-${round}`
      await api.publishRelease({ tag, assets: asAssets({ 'a.txt': 'old a', 'b.txt': 'older b', 'c.txt': 'c' }) })
      return {
        job: (api) => api.publishRelease({ tag, body: 'Notes', assets }),
        async whenDead() {
          const release = await repo.get(`/releases/tags/${tag}`)
          assert.deepEqual([release.draft, new Set(release.assets.map(({ name }) => name)).size], [false, 3])
        },
        check: async (result) => assert.deepEqual(ids(result), ids(await assertReleased(tag, ['c.txt: c']))),
      }
    })
    assert.equal(kills, 5)
  })

  await t.test('two processes publish one release, and neither loses an asset', async () => {
    for (let round = 1; round <= ROUNDS; round++) {
      const tag = `raced-${round}`
      await both('publishRelease', { tag, target: main, assets: asAssets({ 'a.txt': 'old a' }) })
      await both('publishRelease', { tag, target: main, body: 'Notes', assets })
      await assertReleased(tag)
    }
  })

  const files = { kept: 'kept', edited: 'new', removed: null, 'docs/added.md': 'ação', absent: null }
  async function assertCommitted(branch) {
    const commit = await repo.get(`/git/commits/${encodeURIComponent(branch)}`)
    assert.equal(commit.parents[0].sha, main)
    assert.deepEqual(commit.files.map(({ filename }) => filename).sort(), ['docs/added.md', 'edited', 'removed'])
    assert.equal(`${await repo.bytes('docs/added.md', branch)}`, 'ação')
    return commit.sha
  }

  await t.test('a commit to a new branch, killed after each write, is made once', async () => {
    for (const [name, from, writes] of [
      ['branch', 'main', 1],
      ['commit', main, 2],
    ]) {
      const kills = await killing((round) => {
        const branch = `from-${name}/${round}`
        return {
          job: (api) => api.commitFiles({ branch, from, message: 'Edit', files }),
          check: async (result) =>
            assert.deepEqual(result, { sha: await assertCommitted(branch), changed: round !== writes }),
        }
      })
      assert.equal(kills, writes)
    }
  })

  await t.test('two processes make one commit', async () => {
    for (let round = 1; round <= ROUNDS; round++) {
      const branch = `both-${round}`
      if (round % 2) await repo.post('/branches', { new_branch_name: branch })
      const results = await both('commitFiles', { branch, message: 'Edit', files })
      const sha = await assertCommitted(branch)
      assert.deepEqual([results[0].sha, results[1].sha, results.some(({ changed }) => changed)], [sha, sha, true])
    }
  })

  async function theOpenPull(head) {
    const [pull, ...more] = (await repo.all('/pulls?state=open')).filter((pull) => pull.head.ref === head)
    assert.deepEqual(more, [])
    return pull
  }

  await t.test('a pull request, killed after it is opened or edited, is there once', async () => {
    const job = (head, title) => (api) => api.upsertPullRequest({ head, base: 'main', title, body: title })
    const check = (head, title) => async (result) => {
      const pull = await theOpenPull(head)
      assert.deepEqual([result.number, result.title, pull.title, pull.body], [pull.number, title, title, title])
    }
    const opening = await killing((round) => ({ job: job(heads[round], 'One'), check: check(heads[round], 'One') }))
    const editing = await killing((round) => ({ job: job(heads[round], 'Two'), check: check(heads[round], 'Two') }))
    assert.deepEqual([opening, editing], [1, 1])
  })

  await t.test('two processes leave one pull request open, and both resolve it', async () => {
    for (const head of heads.slice(3)) {
      const results = await both('upsertPullRequest', { head, base: 'main', title: 'Raced', body: 'Text' })
      const { number } = await theOpenPull(head)
      assert.deepEqual([results[0].number, results[1].number], [number, number])
      await both('upsertPullRequest', { head, base: 'main', title: 'Edited', body: 'New text' })
      assert.equal((await theOpenPull(head)).body, 'New text')
    }
  })

  const labels = (scope) => [
    { name: `${scope}/old`, color: '#00AABB' },
    { name: `${scope}/one`, description: 'One' },
    { name: `${scope}/two`, color: '#123' },
  ]
  async function assertLabels(scope, result) {
    const stored = (await repo.all('/labels')).filter(({ name }) => name.startsWith(`${scope}/`))
    assert.deepEqual(result, stored)
    assert.deepEqual(
      stored.map(({ color, description }) => `${color} ${description}`),
      ['00aabb Kept', 'ededed One', '112233 '],
    )
  }

  await t.test('a label sync, killed after each write, ends with one label of each name', async () => {
    const kills = await killing(async (round) => {
      await repo.label(`killed${round}/old`, { description: 'Kept' })
      return {
        job: (api) => api.ensureLabels(labels(`killed${round}`), { update: true }),
        check: (result) => assertLabels(`killed${round}`, result),
      }
    })
    assert.equal(kills, 3)
  })

  await t.test('two processes sync the same labels', async () => {
    for (let round = 1; round <= ROUNDS; round++) {
      await repo.label(`raced${round}/old`, { description: 'Kept' })
      for (const result of await both('ensureLabels', labels(`raced${round}`), { update: true })) {
        await assertLabels(`raced${round}`, result)
      }
    }
  })

  await t.test('a job that had finished writes nothing', async () => {
    const { api, writes } = watched(connect)
    await api.publishRelease({ tag: 'new-1', target: 'main', body: 'Notes', assets })
    await api.commitFiles({ branch: 'from-branch/1', from: 'main', files })
    await api.upsertPullRequest({ head: heads[1], base: 'main', title: 'Two', body: 'Two' })
    await api.ensureLabels(labels('killed1'), { update: true })
    assert.deepEqual(writes(), [])
  })
})
