// What `publishRelease`, `commitFiles` and `upsertPullRequest` may find on a real server.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { faultyLine } from '../../support/faulty-line.mjs'
import { gitPush } from '../../support/git-push.mjs'
import { liveServer } from '../../support/live.mjs'
import { range } from '../../support/mock.mjs'
import { asAssets, assetsOf, watched } from '../../support/reruns.mjs'
import { BOT } from '../../support/server.mjs'

test('what a job may find', async (t) => {
  const { server, setUp } = await liveServer(t)
  const { repo, api, connect } = await setUp()
  const tipOf = async (branch) => (await repo.get(`/branches/${branch}`)).commit.id
  const taggedAt = async (tag) => (await repo.get(`/tags/${tag}`)).commit.sha
  const first = await tipOf('main')
  const second = await repo.commit({ 'second.txt': '2' })
  const assets = asAssets({ 'a.txt': 'a' })
  const folder = mkdtempSync(join(tmpdir(), 'rerun-'))
  t.after(() => rmSync(folder, { recursive: true }))
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', `http.extraHeader=Authorization: token ${server.token}`, '-c', 'user.name=test', ...args],
      { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, EMAIL: 'test@example.invalid' }, stdio: 'pipe' },
    )

  await t.test('a tag that exists, annotated or not, is used where it is and never moved', async () => {
    for (const [tag, message] of [
      ['light', ''],
      ['app/annotated', 'A message'],
    ]) {
      await repo.post('/tags', { tag_name: tag, target: first, message })
      await assert.rejects(api.publishRelease({ tag, target: 'main', assets }), {
        code: 'CONFLICT',
        outcome: 'not-applied',
      })
      const { id } = await api.publishRelease({ tag, target: first.slice(0, 10), assets })
      for (const target of [undefined, tag]) assert.equal((await api.publishRelease({ tag, target, assets })).id, id)
      assert.equal(await taggedAt(tag), first)
    }
  })

  await t.test('a tag that is only in git, as after a release that was cut', async () => {
    writeFileSync(join(repo.gitFolder, 'refs/tags/cut'), `${first}\n`)
    await assert.rejects(api.publishRelease({ tag: 'cut', target: second }), { code: 'CONFLICT' })
    const release = await api.publishRelease({ tag: 'cut', target: first, assets })
    assert.deepEqual([release.draft, release.name, await taggedAt('cut')], [false, 'cut', first])
  })

  await t.test('a draft that was left for another commit goes to the target that is given now', async () => {
    const { id } = await repo.post('/releases', { tag_name: 'left', target_commitish: first, draft: true })
    assert.equal((await api.publishRelease({ tag: 'left', target: second })).id, id)
    assert.equal(await taggedAt('left'), second)
  })

  await t.test('a tag that differs only in letter case is not taken for ours', async () => {
    await assert.rejects(api.publishRelease({ tag: 'LEFT', assets }), { code: 'CONFLICT', outcome: 'not-applied' })
  })

  await t.test('an unknown target leaves no draft', async () => {
    const rejected = api.publishRelease({ tag: 'nowhere', target: 'mian' })
    await assert.rejects(rejected, { code: 'INVALID_ARGUMENT', outcome: 'not-applied', message: /"mian"/ })
    assert.equal((await repo.send('GET', '/releases/tags/nowhere')).status, 404)
  })

  await t.test('only the fields that are given change, and notes can be emptied', async () => {
    const fields = ({ name, body, prerelease }) => [name, body.trim(), prerelease]
    await api.publishRelease({ tag: 'fields', name: 'One', body: 'Notes', prerelease: true })
    assert.deepEqual(fields(await api.publishRelease({ tag: 'fields', name: 'Two' })), ['Two', 'Notes', true])
    const emptied = await api.publishRelease({ tag: 'fields', body: '', prerelease: false })
    assert.deepEqual(fields(emptied), ['Two', '', false])
  })

  await t.test('a large file is uploaded again only if a byte of it differs', async () => {
    const [file, text] = [join(folder, 'large'), randomBytes(2 << 20).toString('hex')]
    async function uploadsOf(content) {
      writeFileSync(file, content)
      const { api, writes } = watched(connect)
      const assets = asAssets({ 'ação "1".bin': await openAsBlob(file), empty: new Uint8Array() })
      const release = await api.publishRelease({ tag: 'large', assets })
      assert.ok((await assetsOf(server, release)).join() === `ação "1".bin: ${content},empty: `)
      return writes().filter((line) => line.endsWith('/assets')).length
    }
    assert.deepEqual(
      [await uploadsOf(text), await uploadsOf(text), await uploadsOf(`${text.slice(0, -1)}!`)],
      [2, 0, 1],
    )
  })

  await t.test('each write of each job is lost in turn, and is still made once', async (t) => {
    const line = await faultyLine(t, server)
    const api = connect({ base: line.base })
    const losing = (job) => {
      line.fail(...range(3, () => 'reset after'))
      return job
    }
    const release = await losing(api).publishRelease({ tag: 'lost', target: 'main', assets })
    assert.deepEqual([release.draft, await assetsOf(server, release)], [false, ['a.txt: a']])
    const commit = await losing(api).commitFiles({ branch: 'lost-branch', files: { './a/b': 'b', 'second.txt': null } })
    assert.deepEqual(commit, { sha: await tipOf('lost-branch'), changed: true })
    assert.equal((await repo.get(`/git/commits/${commit.sha}`)).parents[0].sha, second)
    const pull = await losing(api).upsertPullRequest({ head: 'lost-branch', base: 'main', title: 'Lost' })
    assert.deepEqual([pull.number, (await repo.all('/pulls?state=all')).length], [1, 1])
  })

  await t.test('a branch wins over a tag of the same name', async () => {
    await repo.post('/branches', { new_branch_name: 'v1' })
    await repo.post('/tags', { tag_name: 'v1', target: first })
    const files = { 'second.txt': 'edited' }
    const { sha } = await api.commitFiles({ branch: 'v1', files })
    assert.equal((await repo.get(`/git/commits/${sha}`)).parents[0].sha, second)
    assert.deepEqual(await api.commitFiles({ branch: 'refs/heads/v1', files }), { sha, changed: false })
    const next = await api.commitFiles({ branch: 'after-v1', from: 'v1', files: { more: '' } })
    assert.equal((await repo.get(`/git/commits/${next.sha}`)).parents[0].sha, sha)
    await api.publishRelease({ tag: 'v1.1', target: 'v1' })
    assert.equal(await taggedAt('v1.1'), sha)
  })

  await t.test('a missing branch is created even if there is nothing to commit, and from a tag too', async () => {
    const unchanged = await api.commitFiles({ branch: 'same', from: 'app/annotated', files: { 'second.txt': null } })
    assert.deepEqual([unchanged, await tipOf('same')], [{ sha: first, changed: false }, first])
    await assert.rejects(api.commitFiles({ branch: 'never', from: 'mian', files: { a: '' } }), { message: /"mian"/ })
  })

  await t.test('an executable stays one, and a folder is not a file', async () => {
    git('clone', new URL(`/${repo.options.repository}.git`, server.base).href, 'clone')
    writeFileSync(join(folder, 'clone/run.sh'), 'old', { mode: 0o755 })
    for (const command of ['add .', 'commit -m Script', 'push origin HEAD:refs/heads/script']) {
      git('-C', 'clone', ...command.split(' '))
    }
    await server.flushQueues()
    const { sha } = await api.commitFiles({ branch: 'script', files: { './run.sh': 'new', '/a b//ç#?.md': '' } })
    const { tree } = await repo.get(`/git/trees/${sha}?recursive=true`)
    assert.equal(tree.find(({ path }) => path === 'run.sh').mode, '100755')
    assert.deepEqual(await api.commitFiles({ branch: 'script', files: { 'a b/ç#?.md': '' } }), { sha, changed: false })
    await assert.rejects(api.commitFiles({ branch: 'script', files: { 'a b': null } }), { code: 'INVALID_ARGUMENT' })
  })

  await t.test('a file in Git LFS is known by its pointer', async () => {
    const commit = (files) => api.commitFiles({ branch: 'lfs', files })
    await commit({ '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n' })
    const content = randomBytes(5000)
    const { sha } = await commit({ 'a.bin': content })
    assert.match(`${await repo.bytes('a.bin', 'lfs')}`, /^version https/)
    assert.deepEqual(await commit({ 'a.bin': content }), { sha, changed: false })
    assert.equal((await commit({ 'a.bin': randomBytes(5000) })).changed, true)
  })

  for (const format of ['sha1', 'sha256']) {
    await t.test(`an empty ${format} repository gets its first commit, and then a release`, async () => {
      await server.call('POST', '/orgs/acme/repos', { name: format, object_format_name: format, private: true })
      await server.call('PUT', `/repos/acme/${format}/collaborators/${BOT}`, { permission: 'write' })
      const { commitFiles, publishRelease } = api.repo(`acme/${format}`)
      await assert.rejects(commitFiles({ branch: 'trunk', files: { a: null } }), { code: 'INVALID_ARGUMENT' })
      const files = { 'docs/a.md': 'a', b: null }
      const { sha, changed } = await commitFiles({ branch: 'trunk', files })
      assert.deepEqual([sha.length, changed], [format === 'sha1' ? 40 : 64, true])
      assert.deepEqual(await commitFiles({ branch: 'trunk', files }), { sha, changed: false })
      assert.equal((await publishRelease({ tag: 'v1', target: sha })).draft, false)
    })
  }

  await t.test('in a large tree, neither every page nor every file is read', async () => {
    const { repo, connect } = await setUp()
    const paths = range(5000, (id) => `src/${id % 250}/${id}.txt`)
    const stored = Object.fromEntries(paths.map((path) => [path, 'same']))
    gitPush(server, repo.options.repository, [{ branch: 'main', message: 'Many', files: stored }])
    await server.flushQueues()
    for (const count of [1, 200]) {
      const { api, requests } = watched(connect)
      const files = { ...Object.fromEntries(paths.slice(-count).map((path) => [path, 'same'])), [paths[count]]: 'new' }
      const { sha } = await api.commitFiles({ files })
      assert.deepEqual(
        (await repo.get(`/git/commits/${sha}`)).files.map(({ filename }) => filename),
        [paths[count]],
      )
      t.diagnostic(`${count + 1} files: ${requests.length} requests`)
      assert.ok(requests.length < 25, `${requests.length} requests`)
    }
  })

  await t.test("a pull request's labels, assignees, milestone and draft are brought into line", async () => {
    await Promise.all([repo.label('one'), repo.label('two'), repo.post('/milestones', { title: 'v1' })])
    const { number: closed } = await repo.pull('bot/update')
    await repo.call('PATCH', `/pulls/${closed}`, { state: 'closed' })
    const { api, writes } = watched(connect)
    const upsert = (more) => api.upsertPullRequest({ head: 'bot/update', base: 'main', title: 'Update', ...more })
    const fields = (pull) => [
      pull.labels.map(({ name }) => name),
      pull.assignees?.length ?? 0,
      pull.milestone?.title,
      pull.draft,
      pull.body,
    ]

    const opened = await upsert({ labels: 'one', draft: true, body: 'Text' })
    assert.deepEqual([opened.number, ...fields(opened)], [closed + 1, ['one'], 0, undefined, true, 'Text'])
    const full = { head: 'acme:bot/update', labels: 'two', assignees: '@BOT', milestone: 'v1' }
    for (const _ of [1, 2]) assert.deepEqual(fields(await upsert(full)), [['two'], 1, 'v1', false, 'Text'])
    assert.deepEqual(fields(await upsert({ labels: [], assignees: [], body: '' })), [[], 0, 'v1', false, ''])
    assert.equal(writes().length, 3)
  })

  await t.test("a fork's branch of the same name has a pull request of its own", async () => {
    const { number } = await repo.pull('shared')
    await server.bot.call('POST', `${repo.path}/forks`, {})
    const upsert = (head) => api.upsertPullRequest({ head, base: 'main', title: head })
    const fromFork = (await upsert('bot:shared')).number
    assert.deepEqual([(await upsert('shared')).number, (await upsert('bot:shared')).number], [number, fromFork])
    assert.notEqual(fromFork, number)
  })
})
