import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { CLEARLY_OLDER_MS, deliverLate, faultyLine, skippedSleeps } from '../support/faulty-line.mjs'
import { holdPushes } from '../support/held-push.mjs'
import { liveServer } from '../support/live.mjs'
import { failure, range } from '../support/mock.mjs'
import { STALE_SHA, until } from '../support/server.mjs'

const REFUSED = { status: 422, outcome: 'not-applied' }
const LFS = { '.gitattributes': '*.csv filter=lfs diff=lfs merge=lfs -text\n' }

test('a file is written once', async (t) => {
  const { server, setUp } = await liveServer(t)
  const line = await faultyLine(t, server)

  async function fresh(options) {
    const { repo, api, connect } = await setUp(options)
    return {
      repo,
      api,
      connect: (options) => connect({ base: line.base, sleepImpl: skippedSleeps(), ...options }),
      history: async (path) => (await repo.get(`/commits?stat=false&path=${path}`)).map(({ sha }) => sha),
      async put(path, text, message) {
        const { sha } = await repo.get(`/contents/${path}`)
        return repo.call('PUT', `/contents/${path}`, { sha, content: btoa(text), message })
      },
    }
  }

  await t.test('an earlier write of the same bytes and message is not ours', async () => {
    const { api, connect, history } = await fresh()
    const lock = { message: 'lock', content: 'held' }
    const edit = { message: 'edit', content: 'new', sha: (await api.getFileContents('README.md')).sha }
    await api.createFile('lock', lock)
    await api.updateFile('README.md', edit)
    await sleep(CLEARLY_OLDER_MS)
    for (const fault of ['reset before', 'reset after']) {
      line.fail(fault)
      await assert.rejects(connect().createFile('lock', lock), REFUSED)
      line.fail(fault)
      await assert.rejects(connect().updateFile('README.md', edit), STALE_SHA)
    }
    assert.deepEqual([(await history('lock')).length, (await history('README.md')).length], [1, 2])
  })

  for (const [what, theirs] of [
    ['message', { message: 'theirs', content: btoa('held') }],
    ['bytes', { message: 'lock', content: btoa('theirs') }],
  ]) {
    await t.test(`a lock that another worker takes meanwhile, with other ${what}, is not ours`, async () => {
      const { repo, connect } = await fresh()
      const sleepImpl = skippedSleeps(1, () => server.bot.call('POST', `${repo.path}/contents/lock`, theirs))
      line.fail('reset before')
      await assert.rejects(connect({ sleepImpl }).createFile('lock', { message: 'lock', content: 'held' }), REFUSED)
    })
  }

  await t.test('an update is not made again when someone restores the old content', async () => {
    const { repo, api, connect, history, put } = await fresh()
    await repo.commit({ 'a.txt': 'old' })
    const { sha } = await api.getFileContents('a.txt')
    const sleepImpl = skippedSleeps(1, () => put('a.txt', 'old', 'restore'))
    line.fail('reset after')
    const result = await connect({ sleepImpl }).updateFile('a.txt', { message: 'edit', content: 'new', sha })
    const commits = await history('a.txt')
    assert.deepEqual([commits.length, result.commit.sha, line.sent], [3, commits[1], 1])
    assert.equal((await repo.bytes('a.txt')).toString(), 'old')
  })

  await t.test('an update to the same bytes makes one empty commit, not two', async () => {
    const { repo, api, connect } = await fresh()
    const { content, sha } = await api.getFileContents('README.md')
    line.fail('reset after')
    await connect().updateFile('README.md', { message: 'touch', content, sha })
    assert.equal((await repo.get('/commits')).length, 2)
  })

  await t.test("a write with the server's own message is found, 5 s late", async (t) => {
    const { connect, history } = await fresh()
    const { commit } = await connect({ sleepImpl: deliverLate(t, line, 5000) }).createFile('a.txt', { content: 'x' })
    assert.deepEqual([line.sent, await history('a.txt')], [1, [commit.sha]])
  })

  await t.test("a commit that lands after the server's side was cut is found", async (t) => {
    const { repo, connect, history } = await fresh()
    const held = holdPushes(t, repo, 'pre-receive')
    line.fail({ fault: 'cut both', when: held.arrived })
    const sleepImpl = skippedSleeps(2000, async () => {
      await held.abandoned()
      held.release()
      await until('the commit', async () => (await repo.get('/commits')).length > 1)
    })
    const { commit } = await connect({ sleepImpl }).createFile('a.txt', { message: 'novo', content: 'x' })
    assert.deepEqual([line.sent, await history('a.txt')], [1, [commit.sha]])
  })

  await t.test('a file in LFS is read as its bytes, and survives an append', async () => {
    const { repo, api } = await fresh()
    await repo.commit(LFS)
    await repo.commit({ 'data.csv': 'nome\nação\n' })
    assert.match((await repo.bytes('data.csv')).toString(), /^version https:\/\/git-lfs/)
    const { content, sha } = await api.getFileContents('data.csv')
    await api.updateFile('data.csv', { content: `${content}fim\n`, sha })
    assert.equal(await (await repo.send('GET', '/media/data.csv')).text(), 'nome\nação\nfim\n')
  })

  await t.test('a write to LFS is found by its bytes', async () => {
    const { repo, connect, history } = await fresh()
    await repo.commit(LFS)
    const api = connect()
    line.fail('reset after', 'reset after')
    const created = await api.createFile('data.csv', { message: 'novo', content: 'a\n' })
    const updated = await api.updateFile('data.csv', { message: 'mais', content: 'a\nb\n', sha: created.content.sha })
    assert.deepEqual([line.sent, await history('data.csv')], [2, [updated.commit.sha, created.commit.sha]])
  })

  await t.test('reads, writes and verifications all use the default branch, whatever its name', async () => {
    const { repo, connect, history } = await fresh({ defaultBranch: 'trunk' })
    await repo.post('/branches', { new_branch_name: 'main' })
    const api = connect()
    line.fail('reset after')
    const { commit } = await api.createFile('a.txt', { message: 'novo', content: 'tronco' })
    assert.equal((await api.getFileContents('a.txt')).content, 'tronco')
    assert.deepEqual([line.sent, await history('a.txt')], [1, [commit.sha]])
    await assert.rejects(api.getFileContents('a.txt', 'main'), { status: 404 })
  })

  await t.test("one client's writes to a branch take turns, named or not", async () => {
    const { repo, api } = await fresh()
    const branches = [undefined, 'main', undefined, 'main']
    await Promise.all(branches.map((branch, index) => api.createFile(`${index + 1}.txt`, { content: 'x', branch })))
    assert.deepEqual(
      (await repo.get('/contents')).map(({ name }) => name),
      [...range(4, (n) => `${n}.txt`), 'README.md'],
    )
  })

  await t.test('modifyFile finds its write to a name that git takes for a pathspec', async () => {
    const { connect } = await fresh()
    line.fail('reset after')
    const { content } = await connect().modifyFile(':a.txt', (text) => `${text ?? ''}x`)
    assert.deepEqual([content, line.sent], ['x', 1])
  })

  await t.test("modifyFile on a tag fails at once, with the server's answer", async () => {
    const { repo, connect } = await fresh()
    await repo.post('/tags', { tag_name: 'v1', target: 'main' })
    line.fail()
    const modifying = connect().modifyFile('README.md', () => 'x', { branch: 'v1' })
    assert.equal((await failure(modifying)).status, 404)
    // Forgejo refuses the read already, and Gitea the write.
    assert.ok(line.sent <= 1)
  })
})
