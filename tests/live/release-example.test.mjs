import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { test } from 'node:test'
import { root } from '../../scripts/shell.mjs'
import { liveServer } from '../support/live.mjs'
import { project } from '../support/project.mjs'

test('the release example', async (t) => {
  const { server, setUp } = await liveServer(t)
  const { repo } = await setUp()
  const { write, run, env } = project(t)
  Object.assign(env, repo.env)
  const FILES = { 'site 1.tar.gz': randomBytes(2 << 20), 'SHA256SUMS.txt': Buffer.from('ação\n') }
  for (const [name, bytes] of Object.entries(FILES)) write(name, bytes)
  const release = (tag, files = Object.keys(FILES)) =>
    run(process.execPath, join(root, 'examples/release.mjs'), tag, ...files)

  async function merged(head, options) {
    const { number } = await repo.pull(head, options)
    await repo.mergeable(number)
    await repo.post(`/pulls/${number}/merge`, { Do: 'squash' })
  }

  await t.test('tags the default branch, and publishes notes and both assets', async () => {
    await merged('first', { title: 'Página inicial' })
    assert.match(release('v1.0.0'), /^Published http:.*\/releases\/tag\/v1\.0\.0\n$/)

    const { draft, body, assets } = await repo.get('/releases/tags/v1.0.0')
    assert.deepEqual([draft, body], [false, '- Página inicial (#1)'])
    assert.equal((await repo.get('/tags/v1.0.0')).commit.sha, (await repo.get('/git/commits/main')).sha)
    assert.deepEqual(assets.map(({ name }) => name).sort(), Object.keys(FILES).sort())
    for (const { name, browser_download_url: url } of assets) {
      const reply = await fetch(url, { headers: { Authorization: `token ${server.token}` } })
      assert.ok(FILES[name].equals(Buffer.from(await reply.arrayBuffer())), name)
    }
  })

  await t.test('the next notes hold only what has reached the branch since', async () => {
    await merged('second')
    await repo.call('PATCH', `/pulls/${(await repo.pull('dropped')).number}`, { state: 'closed' })
    await repo.post('/branches', { new_branch_name: 'next' })
    await merged('elsewhere', { base: 'next' })
    await merged('third')
    release('v1.1.0')
    assert.equal((await repo.get('/releases/latest')).body, '- third (#5)\n- second (#2)')
  })

  await t.test('a missing file, or a tag that exists, publishes nothing', async () => {
    assert.throws(() => release('v2.0.0', ['missing.zip']))
    assert.throws(() => release('v1.1.0'), /→ 409/)
    assert.deepEqual([(await repo.get('/tags')).length, (await repo.get('/releases')).length], [2, 2])
  })
})
