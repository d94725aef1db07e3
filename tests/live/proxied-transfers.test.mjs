// Downloads and routes on a server whose public address is a real nginx, while the client's base may be another.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { liveServer } from '../support/live.mjs'
import { serve } from '../support/loopback.mjs'
import { startNginx } from '../support/nginx.mjs'

const R = '/repos/{owner}/{repo}'
const FORMS = ['text', 'bytes', 'stream']
const download = async (api, path, as) => new Response(await api.request(path, { as })).text()

test('transfers behind nginx', async (t) => {
  const { server, nginx, setUp } = await liveServer(t, { nginx: true })
  const { repo, api, connect } = await setUp()

  await t.test('half a diff is not taken for the whole', async (t) => {
    const lines = Array.from({ length: 5000 }, (_, n) => `line ${n}\n`).join('')
    const { number } = await repo.pull('topic', { files: { 'a.txt': lines } })
    const path = `${R}/pulls/${number}.diff`
    const diff = await api.request(path)
    assert.ok(diff.endsWith('+line 4999\n'))

    // It dies in mid-reply as the server would, and nginx then ends its own chunks cleanly.
    let cuts
    const dying = await serve((_, response) => {
      const cut = cuts.shift()
      response.write(diff.slice(0, cut), () => (cut ? response.socket.end() : response.end()))
    })
    const proxy = await startNginx(dying)
    t.after(() => Promise.all([proxy.stop(), dying.close()]))
    cuts = [20_000]
    assert.equal(await (await fetch(proxy.base)).text(), diff.slice(0, 20_000))

    const proxied = connect({ base: proxy.base, fetchImpl: undefined })
    for (const as of FORMS) {
      cuts = []
      assert.equal(await download(proxied, path, as), diff)
      cuts = [20_000]
      if (as === 'stream') await assert.rejects(download(proxied, path, as), { code: 'NETWORK' })
      else assert.equal(await download(proxied, path, as), diff)
    }
  })

  await t.test("a proxy's page is not the archive", async (t) => {
    const wall = await startNginx(server, { inLocation: 'default_type text/html; return 200 "<h1>Sign in</h1>";' })
    t.after(wall.stop)
    for (const as of FORMS) {
      const reading = download(connect({ base: wall.base, fetchImpl: undefined }), `${R}/archive/main.zip`, as)
      await assert.rejects(reading, { code: 'BAD_RESPONSE', body: '<h1>Sign in</h1>' })
    }
  })

  await t.test('a browser_download_url is fetched through an internal base, also when it is HTML', async () => {
    const origins = new Set()
    const internal = connect({
      base: server.base,
      fetchImpl: (url, init) => origins.add(new URL(url).origin) && fetch(url, init),
    })
    const release = await repo.post('/releases', { tag_name: 'v1' })
    const issue = await repo.post('/issues', { title: 'Logs' })
    const page = '<!DOCTYPE html><html><body>Report</body></html>'
    for (const holder of [`releases/${release.id}`, `issues/${issue.number}`]) {
      const body = new File([page], 'ação #1.html', { type: 'text/html' })
      const url = (await internal.request(`POST ${R}/${holder}/assets`, { body })).browser_download_url
      assert.ok(url.startsWith(`${nginx.origin}/`))
      assert.equal(await download(internal, url), page)
    }
    assert.deepEqual([...origins], [new URL(server.base).origin])
  })

  await t.test('a file path with no ref is on the default branch, whatever other branches there are', async () => {
    const page = '<!DOCTYPE html><html><body>In the folder</body></html>'
    await repo.commit({ 'docs/README.md': 'in the folder', 'docs/index.html': page })
    await repo.post('/branches', { new_branch_name: 'docs' })
    for (const name of ['raw', 'media']) {
      const read = (filepath) => api.request(`GET ${R}/${name}/{filepath}`, { params: { filepath }, as: 'text' })
      assert.deepEqual([await read('docs/README.md'), await read('docs/index.html')], ['in the folder', page])
    }
  })

  await t.test('a wiki page is read and edited by its sub_url', async () => {
    const [route, titles] = [`${R}/wiki/page/{pageName}`, ['2027-01 C++ 100%', 'Instalação']]
    for (const title of titles) {
      const { sub_url } = await api.request(`POST ${R}/wiki/new`, { body: { title, content_base64: btoa('old') } })
      const edit = (body) => api.request(`PATCH ${route}`, { params: { pageName: sub_url }, body })
      await edit({ title, content_base64: btoa('new') })
      await assert.rejects(edit({ content_base64: btoa('untitled') }), { code: 'INVALID_ARGUMENT' })
      const page = await api.request(`GET ${route}`, { params: { pageName: sub_url } })
      assert.deepEqual([page.title, atob(page.content_base64)], [title, 'new'])
    }
    assert.deepEqual((await repo.get('/wiki/pages')).map(({ title }) => title).sort(), titles)
  })
})
