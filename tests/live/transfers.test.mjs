// Bodies and replies that are not JSON, and clients for other repositories or with no token.
import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { openAsBlob } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { test } from 'node:test'
import { gunzipSync } from 'node:zlib'
import { startFaultProxy } from '../support/fault-proxy.mjs'
import { liveServer } from '../support/live.mjs'
import { project } from '../support/project.mjs'

const R = '/repos/{owner}/{repo}'
// On either side of 1 MiB, above which an upload is streamed.
const [SMALL, LARGE] = [randomBytes(3000), randomBytes(3 << 20)]

const assertBytes = (actual, expected) => assert.ok(expected.equals(actual), `got ${actual.length} other bytes`)

test('transfers', async (t) => {
  const { server, setUp } = await liveServer(t)
  const { repo, api, connect } = await setUp()
  const { folder, write } = project(t)

  const release = await repo.post('/releases', { tag_name: 'v1' })
  const issue = await repo.post('/issues', { title: 'Logs' })
  const comment = await api.addComment(issue.number, 'More logs')
  const HOLDERS = {
    release: [`${R}/releases/{id}/assets`, { id: release.id }],
    issue: [`${R}/issues/{index}/assets`, { index: issue.number }],
    comment: [`${R}/issues/comments/{id}/assets`, { id: comment.id }],
  }
  const BODIES = {
    FormData(bytes, name) {
      const body = new FormData()
      body.set('attachment', new Blob([bytes]), name)
      return { body }
    },
    File: (bytes, name) => ({ body: new File([bytes], name) }),
    Blob: (bytes, name) => ({ body: new Blob([bytes]), query: { name } }),
    Buffer: (bytes, name) => ({ body: bytes, query: { name } }),
    ArrayBuffer: (bytes, name) => ({ body: new Uint8Array(bytes).buffer, query: { name } }),
    'a view': (bytes, name) => ({
      body: Buffer.concat([SMALL, bytes, SMALL]).subarray(SMALL.length, -SMALL.length),
      query: { name },
    }),
    async openAsBlob(bytes, name) {
      write(name, bytes)
      return { body: await openAsBlob(join(folder, name)), query: { name } }
    },
  }

  const download = async (url) =>
    buffer((await fetch(url, { headers: { Authorization: `token ${server.token}` } })).body)
  async function stored([route, params], name) {
    const assets = await repo.get(route.replace(R, '').replace(/{.+}/, Object.values(params)[0]))
    return assets.filter((asset) => asset.name === name)
  }
  async function assertUploadedOnce(holder, asset, name, bytes) {
    const copies = await stored(holder, name)
    assert.deepEqual(
      copies.map(({ id }) => id),
      [asset.id],
    )
    assertBytes(await download(copies[0].browser_download_url), bytes)
  }
  /** A client that meets `fault` on its first request with this method. */
  async function faulted(t, method, fault, options) {
    let seen = 0
    const proxy = await startFaultProxy(server, { choose: (request) => request.method === method && !seen++ && fault })
    t.after(async () => {
      await proxy.close()
      assert.equal(proxy.counts.faulted, 1)
    })
    return connect({ base: proxy.base, backoffMs: 20, ...options })
  }

  for (const [owner, holder] of Object.entries(HOLDERS)) {
    const [route, params] = holder
    for (const [kind, bodyOf] of Object.entries(BODIES)) {
      await t.test(`${kind} goes up whole, to the ${owner}`, async () => {
        for (const bytes of [SMALL, LARGE]) {
          const name = `ação ${kind} ${owner} ${bytes.length}.bin`
          const asset = await api.request(`POST ${route}`, { params, ...(await bodyOf(bytes, name)) })
          await assertUploadedOnce(holder, asset, name, bytes)
        }
      })
    }

    for (const [fault, kind, bytes, options] of [
      ['reset after', 'FormData', SMALL],
      ['reset after', 'openAsBlob', LARGE],
      ['reset before', 'FormData', LARGE],
      ['reset before', 'Buffer', SMALL],
      ['502 after', 'Blob', SMALL, { recoverWrites: true }],
    ]) {
      await t.test(`${kind} is on the ${owner} once after "${fault}"`, async (t) => {
        const [api, name] = [await faulted(t, 'POST', fault, options), `${fault} ${kind} ${owner}.bin`]
        const asset = await api.request(`POST ${route}`, { params, ...(await BODIES[kind](bytes, name)) })
        await assertUploadedOnce(holder, asset, name, bytes)
      })
    }
  }

  await t.test('a bare path uploads too, and what has no name or is no file is not sent', async () => {
    const upload = (options) => api.request(`${R}/releases/${release.id}/assets`, { method: 'POST', ...options })
    await assertUploadedOnce(HOLDERS.release, await upload(BODIES.Buffer(SMALL, 'bare.bin')), 'bare.bin', SMALL)
    await assert.rejects(upload({ body: SMALL }), { code: 'INVALID_ARGUMENT' })
    await assert.rejects(upload({ body: new Blob([SMALL]).stream(), query: { name: 'x' } }), {
      code: 'INVALID_ARGUMENT',
    })
    assert.deepEqual(await stored(HOLDERS.release, 'x'), [])
  })

  await t.test("a private repository's browser_download_url gives bytes, or a stream of any size", async () => {
    for (const [route, params] of Object.values(HOLDERS)) {
      const asset = await api.request(`POST ${route}`, { params, ...BODIES.Blob(LARGE, 'ação #1.bin') })
      const url = asset.browser_download_url
      assertBytes(await api.request(url), LARGE)
      const frugal = connect({ maxResponseBytes: 1000 })
      assertBytes(await buffer(await frugal.request(url, { as: 'stream' })), LARGE)
      await assert.rejects(frugal.request(url), { code: 'TOO_LARGE' })
      await assert.rejects(connect({ token: false }).request(url), { status: 404 })
    }
  })

  const filepath = 'dados/ação #1.bin'
  const sha = await repo.commit({ [filepath]: LARGE })

  await t.test('raw and media give bytes, which are not text', async () => {
    for (const route of [`GET ${R}/raw/{filepath}`, `GET ${R}/media/{filepath}`]) {
      const bytes = await api.request(route, { params: { filepath }, query: { ref: sha } })
      assert.ok(bytes instanceof Uint8Array)
      assertBytes(bytes, LARGE)
      await assert.rejects(api.request(route, { params: { filepath }, as: 'text' }), { code: 'INVALID_ARGUMENT' })
    }
  })

  await t.test('an archive comes as bytes or as a stream', async () => {
    const [route, params] = [`GET ${R}/archive/{archive}`, { archive: 'main.tar.gz' }]
    const archive = Buffer.from(await api.request(route, { params }))
    assert.ok(gunzipSync(archive).includes(LARGE))
    assertBytes(await buffer(await api.request(route, { params, as: 'stream' })), archive)
  })

  await t.test('a cut download is read again', async (t) => {
    const api = await faulted(t, 'GET', 'cut')
    assertBytes(await api.request(`GET ${R}/raw/{filepath}`, { params: { filepath } }), LARGE)
  })

  await t.test('a cut stream errors', async (t) => {
    const api = await faulted(t, 'GET', 'cut', { retries: 0 })
    const reading = api.request(`GET ${R}/raw/{filepath}`, { params: { filepath }, as: 'stream' }).then(buffer)
    await assert.rejects(reading, { code: 'NETWORK' })
  })

  await t.test('diffs, patches and markdown are text', async () => {
    const { number: index, sha } = await repo.pull('topic', { files: { 'nota.txt': 'ação\n' } })
    const diff = await api.request(`GET ${R}/pulls/{index}.{diffType}`, { params: { index, diffType: 'diff' } })
    assert.match(diff, /^diff --git a\/nota\.txt.*\n\+ação\n$/s)
    assert.equal(await api.request(`${R}/pulls/${index}.diff`), diff)
    const patch = await api.request(`GET ${R}/git/commits/{sha}.{diffType}`, { params: { sha, diffType: 'patch' } })
    assert.ok(patch.startsWith(`From ${sha}`))

    const { request } = connect({ token: (await server.account('writer', 'write:misc')).token })
    assert.match(await request('POST /markdown', { body: { Text: '*ação*' } }), /<em>ação<\/em>/)
    assert.match(await request('POST /markdown/raw', { body: '*ação*' }), /<em>ação<\/em>/)
  })

  await t.test('headers reach the server', async () => {
    const part = await api.request(`GET ${R}/raw/{filepath}`, {
      params: { filepath: 'README.md' },
      headers: { Range: 'bytes=2-5' },
      as: 'text',
    })
    assert.equal(part, 'repo')
  })

  await t.test('token: false reads what is public, and nothing else', async () => {
    const { repo, connect } = await setUp()
    await repo.post('/issues', { title: 'Open to all' })
    const anonymous = connect({ token: false })
    await assert.rejects(anonymous.listIssues(), { status: 404 })
    await repo.call('PATCH', '', { private: false })
    assert.equal((await anonymous.listIssues())[0].title, 'Open to all')
    assertBytes(await anonymous.request(`${R}/raw/README.md`), await repo.bytes('README.md'))
    await assert.rejects(anonymous.addComment(1, 'Hello'), { status: 401, outcome: 'not-applied' })
  })

  await t.test('repo() works on another repository with the same settings', async () => {
    const [{ repo: other }, replies] = [await setUp(), []]
    const first = connect({ onResponse: ({ method, path, status }) => replies.push(`${method} ${path} ${status}`) })
    const second = first.repo(`acme/${other.name}`)
    await second.createIssue({ title: 'Elsewhere' })
    assert.deepEqual(replies, [`POST /repos/acme/${other.name}/issues 201`])
    assert.equal((await other.get('/issues/1')).title, 'Elsewhere')
    assert.equal((await second.request(`GET ${R}`)).name, other.name)
    assert.equal((await first.request(`GET ${R}`)).name, repo.name)
  })
})
