// The examples that can be run again, each run twice.
import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { test } from 'node:test'
import { root } from '../../scripts/shell.mjs'
import { liveServer } from '../support/live.mjs'
import { project } from '../support/project.mjs'
import { assetsOf } from '../support/reruns.mjs'

test('the release and bump examples', async (t) => {
  const { server, setUp } = await liveServer(t)
  const { repo } = await setUp()
  const { write, run, env } = project(t)
  Object.assign(env, repo.env)
  const example = (name, ...args) => run(process.execPath, join(root, `examples/${name}.mjs`), ...args)
  const FILES = { 'SHA256SUMS.txt': 'ação\n', 'site 1.tar.gz': randomBytes(1 << 20).toString('hex') }
  for (const [name, text] of Object.entries(FILES)) write(name, text)
  const release = (tag, ref, files = Object.keys(FILES)) => example('release', tag, ref, ...files)
  const passed = await repo.commit({ VERSION: '1.0.0\n' })
  await repo.check(passed, 'CI / test (push)', 'success')

  await t.test('a second bump finds its commit and its pull request, and a third finds them merged', async () => {
    const printed = example('bump-version', '1.1.0')
    assert.match(printed, /^See http:.*\/pulls\/1\n$/)
    assert.equal(example('bump-version', '1.1.0'), printed)
    assert.equal((await repo.get('/pulls/1/commits')).length, 1)

    await repo.mergeable(1)
    await repo.post('/pulls/1/merge', { Do: 'squash' })
    assert.equal(`${await repo.bytes('VERSION')}`, '1.1.0\n')
    assert.equal(example('bump-version', '1.1.0'), 'main is at 1.1.0 already.\n')
    assert.equal((await repo.all('/pulls?state=all')).length, 1)
  })

  await t.test('a missing file, or a failed check, publishes nothing', async () => {
    await repo.check((await repo.get('/branches/main')).commit.id, 'CI / test (push)', 'failure')
    assert.throws(() => release('v1.0.0', passed, ['missing.zip']))
    assert.throws(() => release('v1.1.0', 'main'), /Checks falharam/)
    assert.deepEqual([await repo.get('/tags'), await repo.get('/releases')], [[], []])
  })

  await t.test('a second release finds the first, with its tag and both assets', async () => {
    const printed = release('v1.0.0', passed)
    assert.match(printed, /^Published http:.*\/releases\/tag\/v1\.0\.0\n$/)
    const first = await repo.get('/releases/tags/v1.0.0')
    assert.equal(release('v1.0.0', passed), printed)

    const [second, ...others] = await repo.get('/releases')
    const ids = ({ assets }) => assets.map(({ id }) => id)
    assert.deepEqual([second.draft, ids(second), others], [false, ids(first), []])
    assert.equal((await repo.get('/tags/v1.0.0')).commit.sha, passed)
    assert.deepEqual(
      await assetsOf(server, second),
      Object.entries(FILES).map((file) => file.join(': ')),
    )
  })
})
