// Runs every snippet of the manual, each on a repository of its own. The example host stands for the test's server.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { root } from '../../scripts/shell.mjs'
import { liveServer } from '../support/live.mjs'
import { project } from '../support/project.mjs'
import { BOT } from '../support/server.mjs'

const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)]

/** An outbound proxy that leads only to `server`. */
async function tunnelTo(t, server) {
  const proxy = createServer().on('connect', (_, socket) => {
    proxy.tunnels++
    const upstream = connect(server.port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'))
    for (const end of [socket, upstream]) end.on('error', () => {})
    socket.pipe(upstream).pipe(socket)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  t.after(() => proxy.close())
  return Object.assign(proxy, { tunnels: 0, url: `http://127.0.0.1:${proxy.address().port}` })
}

/** What the snippet takes to be there. */
async function prepare(repo, snippet) {
  await repo.label('in-progress')
  await repo.post('/issues', { title: 'Ação', labels: [(await repo.label('ready')).id] })
  if (snippet.includes('waitForCommit')) await repo.check('main', 'CI / test (push)', 'success')
  if (!snippet.includes('autoMerge')) return
  const { number, sha } = await repo.pull('topic')
  await repo.check(sha, 'CI / test (pull_request)', 'success')
  await repo.mergeable(number)
}

test("the manual's snippets", async (t) => {
  const { server, setUp } = await liveServer(t)
  const proxy = await tunnelTo(t, server)
  const team = { name: 'packagers', permission: 'write', units: ['repo.packages'] }
  await server.call('PUT', `/teams/${(await server.call('POST', '/orgs/acme/teams', team)).id}/members/${BOT}`)
  const packager = await server.account(BOT, 'write:package')

  const { folder, copy, write, env } = project(t)
  copy('pkg/forgejo-api.mjs', 'vendor/forgejo-api.mjs')
  for (const path of ['package.json', 'pkg/forgejo-api.mjs']) copy(path, `node_modules/forgejo-api-wasm/${path}`)
  copy('node_modules/undici', 'node_modules/undici')
  write('app.tgz', 'An archive')

  let count = 0
  for (const page of pages) {
    for (const [, language, snippet] of readFileSync(join(root, page), 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms)) {
      if (['sh', 'text'].includes(language)) continue
      await t.test(`${++count}, in ${page}`, async () => {
        const { repo } = await setUp()
        await prepare(repo, snippet)
        const local = snippet.replaceAll('https://git.example.org', new URL(server.base).origin)
        write('snippet.mjs', local.replaceAll('acme/site', repo.options.repository))
        const token = snippet.includes('/api/packages') && { FORGEJO_API_TOKEN: packager.token }
        const options = {
          cwd: folder,
          env: { ...env, ...repo.env, ...token, HTTPS_PROXY: proxy.url },
          timeout: 120_000,
        }
        const { stdout, stderr } = await promisify(execFile)(process.execPath, ['snippet.mjs'], options)
        assert.equal(stderr, '')
        const promised = /console\.log.* \/\/ (.+)/.exec(snippet)?.[1]
        if (promised) assert.equal(stdout.trim(), promised)
      })
    }
  }
  assert.ok(count >= 17 && proxy.tunnels > 0)
})
