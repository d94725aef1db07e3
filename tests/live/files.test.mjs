import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { liveServer } from '../support/live.mjs'
import { STALE_SHA } from '../support/server.mjs'

test('files', async (t) => {
  const { server, setUp, checkedFetch } = await liveServer(t)
  const { repo, api, connect } = await setUp()

  await t.test('text round-trips exactly, under any name', async () => {
    for (const [path, content] of [
      ['a#b.md', '\uFEFFação\r\n😀\r\n'],
      ['pasta/é 100%?.txt', ''],
      ['a+b&c=d', 'x'.repeat(999)],
    ]) {
      await api.createFile(path, { message: 'novo', content, branch: 'main' })
      assert.equal((await repo.bytes(path.split('/').map(encodeURIComponent).join('/'))).toString(), content)
      assert.equal((await api.getFileContents(path)).content, content)
    }
  })

  await t.test('bytes that are not UTF-8 are never passed off as text', async () => {
    const content = Uint8Array.of(0xff, 0xfe, 0, 0xe7)
    await api.createFile('logo.bin', { content })
    assert.deepEqual([...(await repo.bytes('logo.bin'))], [...content])
    await assert.rejects(api.getFileContents('logo.bin'), { message: /encoding: 'bytes'/ })
    assert.deepEqual((await api.getFileContents('logo.bin', 'main', { encoding: 'bytes' })).content, content)
  })

  await t.test('an 11 MB file is read whole, and survives a write-back', async () => {
    const text = 'linha de ação\n'.repeat(700_000)
    await repo.commit({ 'log.txt': text })
    assert.ok(!(await repo.get('/contents/log.txt')).content, 'the server leaves out so large a content')
    const { content, sha } = await api.getFileContents('log.txt')
    await api.updateFile('log.txt', { message: 'mais', content: `${content}fim\n`, branch: 'main', sha })
    assert.ok((await repo.bytes('log.txt')).toString() === `${text}fim\n`)
  })

  await t.test('a large file and its sha stay together while the branch moves', async () => {
    const before = await repo.get('/contents/log.txt')
    const fetchImpl = async (url, init) => {
      if (url.includes('/raw/'))
        await repo.call('PUT', '/contents/log.txt', { content: btoa('curto'), sha: before.sha })
      return checkedFetch(url, init)
    }
    const { content, sha } = await connect({ fetchImpl }).getFileContents('log.txt')
    assert.deepEqual([Buffer.byteLength(content), sha], [before.size, before.sha])
  })

  await t.test('an existing file or a stale sha is refused, and nothing changes', async () => {
    await assert.rejects(api.createFile('log.txt', { content: 'x' }), { status: 422, outcome: 'not-applied' })
    await assert.rejects(api.updateFile('log.txt', { content: 'x', sha: 'a'.repeat(40) }), STALE_SHA)
    assert.equal((await repo.bytes('log.txt')).toString(), 'curto')
  })

  await t.test('a path cannot reach another repository', async () => {
    const other = (await setUp()).repo
    const path = `../../${other.name}/contents/README.md`
    assert.equal((await repo.get(`/contents/${path}`)).name, 'README.md')
    await assert.rejects(api.getFileContents(path), { code: 'INVALID_ARGUMENT' })
  })

  await t.test('a directory and a symlink are not files', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'clone-'))
    t.after(() => rmSync(folder, { recursive: true }))
    const flags = [
      '-c',
      `http.extraHeader=Authorization: token ${server.token}`,
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.invalid',
    ]
    const git = (...args) => execFileSync('git', [...flags, ...args], { cwd: folder, stdio: 'pipe' })
    git('clone', `http://127.0.0.1:${server.port}/acme/${repo.name}.git`, '.')
    execFileSync('ln', ['-s', 'README.md', 'atalho'], { cwd: folder })
    git('add', '.')
    git('commit', '-m', 'atalho')
    git('push')
    await assert.rejects(api.getFileContents('atalho'), { message: /symlink/ })
    await assert.rejects(api.getFileContents('pasta'), { message: /diretório/ })
  })
})
