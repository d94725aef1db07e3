// The methods that can be run again, in the races and refusals that a real server cannot be made to give on cue.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { client, inTurn, page, range, reply, routes, status } from '../support/mock.mjs'
import { asAssets } from '../support/reruns.mjs'

const [OLD, NEW, OURS] = ['a', 'b', 'c'].map((digit) => digit.repeat(40))
const missing = reply(404, '{"message":"not found"}')
const refusal = (code) => reply(code, '{"message":""}')

/** Release 1 of tag v1. As for the job's own token, its assets cannot be downloaded. */
function fakeRelease(fields = {}, overrides = () => ({})) {
  const release = { id: 1, tag_name: 'v1', draft: false, assets: [], ...fields }
  let lastId = 10
  const add = (name) => release.assets[release.assets.push({ id: ++lastId, name, size: 3, uuid: `u${lastId}` }) - 1]
  const server = routes({
    'GET /releases/tags/v1': release,
    'GET /releases/1': release,
    'GET /commits': [{ sha: NEW }],
    'PATCH /releases/1': ({ body }) => Object.assign(release, body),
    'POST /releases/1/assets': ({ query }) => add(query.name),
    'DELETE /releases/1/assets/*': ({ segment }) => {
      release.assets = release.assets.filter(({ id }) => id !== Number(segment))
      return status(204)
    },
    ...overrides({ release, add }),
  })
  return { release, ...client(server) }
}
const stored = () => ({ assets: [{ id: 5, uuid: 'old', name: 'a', size: 3 }] })
const publish = (api, more) => api.publishRelease({ tag: 'v1', assets: asAssets({ a: 'new' }), ...more })
const idsIn = ({ assets }) => assets.map(({ id }) => id)

test('an asset of the same name and size is replaced, unless a download shows the same bytes', async () => {
  for (const [download, ids] of [
    [missing, [11]],
    [reply(200, 'old'), [11]],
    [reply(200, 'ne'), [11]],
    [reply(200, 'newer'), [11]],
    [reply(200, 'new'), [5]],
  ]) {
    const { api } = fakeRelease(stored(), () => ({ 'GET /attachments/old': download }))
    assert.deepEqual(idsIn(await publish(api)), ids)
  }
})

test('an old asset stays if its successor is refused, and a draft stays a draft', async () => {
  const { api, release } = fakeRelease({ ...stored(), draft: true }, () => ({
    'POST /releases/1/assets': refusal(413),
  }))
  await assert.rejects(publish(api), { status: 413, outcome: 'not-applied' })
  assert.deepEqual([idsIn(release), release.draft], [[5], true])
})

test('an upload that is answered with the old asset proves nothing', async () => {
  const { api } = fakeRelease(stored(), ({ release }) => ({ 'POST /releases/1/assets': release.assets[0] }))
  await assert.rejects(publish(api), { code: 'CONFLICT' })
})

test("a draft's old assets go before it is published", async () => {
  const { api, writes } = fakeRelease({ ...stored(), draft: true })
  await publish(api)
  assert.deepEqual(
    writes().map(({ method }) => method),
    ['POST', 'DELETE', 'PATCH'],
  )
})

test('a release whose asset another process has just replaced with other bytes is a conflict', async () => {
  const racing = (theirs) =>
    fakeRelease({}, ({ add }) => ({
      'POST /releases/1/assets': () => [add('a'), add('a')][0],
      'GET /attachments/u12': reply(200, theirs),
    })).api
  await assert.rejects(publish(racing('odd')), { code: 'CONFLICT', message: /"a"/ })
  assert.deepEqual(idsIn(await publish(racing('new'))), [12])
})

test("of ours and another process's asset of the same name, the newer stays", async () => {
  for (const ours of [0, 1]) {
    const { api } = fakeRelease({}, ({ add }) => ({ 'POST /releases/1/assets': () => [add('a'), add('a')][ours] }))
    assert.deepEqual(idsIn(await publish(api)), [12])
  }
})

test('assets go five at a time', async () => {
  let [moving, most] = [0, 0]
  const { api } = fakeRelease({}, ({ add }) => ({
    async 'POST /releases/1/assets'({ query }) {
      most = Math.max(most, ++moving)
      await sleep(200)
      moving--
      return add(query.name)
    },
  }))
  const release = await publish(api, { assets: range(12, (id) => ({ name: `${id}`, content: new Uint8Array(id) })) })
  assert.deepEqual([release.assets.length, most], [12, 5])
})

test('the loser of a race for the draft, or for the tag, goes on with what the winner made', async () => {
  const { api } = fakeRelease({ draft: true }, ({ release }) => ({
    'GET /releases/tags/v1': inTurn(missing, release),
    'POST /releases': refusal(500),
    'PATCH /releases/1': inTurn(refusal(500), ({ body }) => Object.assign(release, body)),
    'GET /tags/v1': inTurn(missing, { commit: { sha: NEW } }),
  }))
  assert.equal((await publish(api, { target: 'main' })).draft, false)
})

test('with no race, a refusal to create or to publish comes out as itself, after one request', async () => {
  for (const [route, table] of [
    ['POST /releases', { 'GET /releases/tags/v1': missing }],
    ['PATCH /releases/1', {}],
  ]) {
    const { api, writes } = fakeRelease({ draft: true }, () => ({ ...table, [route]: refusal(422) }))
    await assert.rejects(api.publishRelease({ tag: 'v1' }), { status: 422, outcome: 'not-applied' })
    assert.equal(writes().length, 1)
  }
})

test('a tag that somebody makes elsewhere during the uploads is a conflict', async () => {
  const { api } = fakeRelease({ draft: true }, () => ({ 'GET /tags/v1': inTurn(missing, { commit: { sha: OLD } }) }))
  await assert.rejects(publish(api, { target: 'main' }), { code: 'CONFLICT', outcome: 'unknown' })
})

const blobSha = (text) => createHash('sha1').update(`blob ${text.length}\0${text}`).digest('hex')
function treeOf(files) {
  const tree = Object.entries(files).map(([path, text]) => ({ path, type: 'blob', sha: blobSha(text) }))
  return { tree, total_count: tree.length }
}
const committed = (parent, sha = OURS) => ({ commit: { sha, parents: [{ sha: parent }] } })
const tips = (...shas) => inTurn(...shas.map((sha) => [{ sha }]))

test('200 files take three requests, and only those that differ are sent', async () => {
  const before = Object.fromEntries(range(200, (id) => [`docs/${id}/a.md`, `${id}`]))
  const { api, requests } = client([[{ sha: OLD }], treeOf(before), committed(OLD)])
  const files = { ...before, 'docs/1/a.md': 'ação', 'docs/2/a.md': null, './new': Uint8Array.of(255), absent: null }
  assert.deepEqual(await api.commitFiles({ branch: 'main', message: 'Edit', files }), { sha: OURS, changed: true })
  assert.equal(requests.length, 3)
  assert.deepEqual(requests[2].body, {
    branch: 'main',
    message: 'Edit',
    files: [
      { operation: 'update', path: 'docs/1/a.md', sha: blobSha('1'), content: 'YcOnw6Nv' },
      { operation: 'delete', path: 'docs/2/a.md', sha: blobSha('2') },
      { operation: 'create', path: 'new', content: '/w==' },
    ],
  })
})

test('a refused commit is made again only if the branch has moved', async () => {
  const commit = (tip, answer) => {
    const server = routes({ 'GET /commits': tip, 'GET /git/trees/*': treeOf({}), 'POST /contents': answer })
    const { api, writes } = client(server)
    return { result: api.commitFiles({ branch: 'main', files: { a: 'a' } }), writes }
  }
  assert.equal((await commit(tips(OLD, NEW), inTurn(refusal(409), committed(NEW))).result).sha, OURS)
  for (const [tip, code] of [
    [tips(OLD), 500],
    [tips(OLD), 422],
    [tips(OLD, NEW), 413],
  ]) {
    const { result, writes } = commit(tip, refusal(code))
    await assert.rejects(result, { code: 'HTTP', status: code })
    assert.equal(writes().length, 1)
  }
  const restless = commit(tips(...range(99, String)), refusal(409))
  await assert.rejects(restless.result, { code: 'CONFLICT', outcome: 'not-applied' })
})

test('a file that was left out, and that another commit changed just before ours, is put right', async () => {
  const { api, writes } = client(
    routes({
      'GET /commits': tips(OLD),
      'GET /git/trees/*': ({ segment }) => treeOf(segment === OLD ? { a: '0', b: '0' } : { a: '1', b: 'theirs' }),
      'POST /contents': inTurn(committed(NEW), committed(OURS, 'last')),
    }),
  )
  assert.deepEqual(await api.commitFiles({ files: { a: '1', b: '0' } }), { sha: 'last', changed: true })
  assert.deepEqual(
    writes().map(({ body }) => body.files.map(({ path }) => path)),
    [['a'], ['b']],
  )
})

test('a slip is refused before any request', async () => {
  const { api, requests } = client(missing)
  const badFiles = [undefined, new Map([['a', '']]), { a: undefined }, { a: 1 }, { '../a': '' }, { '.': '' }]
  const clashes = [
    { a: '1', './a': '2' },
    { 'a/b': '', a: '' },
  ]
  const badAssets = [[{ name: 'a' }], [{ name: 'a', path: 'a' }], [{ content: '' }], asAssets({ a: '', ' a': '' })]
  for (const call of [
    ...[...badFiles, ...clashes].map((files) => () => api.commitFiles({ files })),
    ...badAssets.map((assets) => () => publish(api, { assets })),
    () => api.publishRelease({ tag_name: 'v1' }),
    () => api.publishRelease({ tag: '..' }),
    () => api.upsertPullRequest({ head: 'a', title: 'No base' }),
    () => api.ensureLabels([{ name: 'a' }], { update: 'yes' }),
  ]) {
    await assert.rejects(call, { code: 'INVALID_ARGUMENT', outcome: 'not-applied' })
  }
  assert.deepEqual(requests, [])
})

const PULL = { head: 'topic', base: 'main', title: 'Ours' }
const pull = (number, title, more) => ({
  number,
  title,
  head: { ref: 'topic', repo_id: 1 },
  base: { ref: 'main', repo_id: 1 },
  ...more,
})

test("a pull request that lost the race is closed or never made, and the winner's is edited", async () => {
  for (const [created, open, closed] of [
    [pull(2, 'Ours'), [pull(2, 'Ours'), pull(1, 'Theirs')], ['PATCH /pulls/2 {"state":"closed"}']],
    [refusal(409), [pull(1, 'Theirs')], []],
  ]) {
    const { api, writes } = client(
      routes({
        'GET /pulls': inTurn([], open),
        'POST /pulls': created,
        'PATCH /pulls/*': ({ segment, body }) => pull(Number(segment), '', body),
      }),
    )
    assert.deepEqual(await api.upsertPullRequest(PULL), pull(1, 'Ours'))
    const edits = writes().map(({ line, init }) => `${line} ${init.body}`)
    assert.deepEqual(edits.slice(1), [...closed, 'PATCH /pulls/1 {"title":"Ours"}'])
  }
})

test('an edit that the server refused is worked out again, if another changed the body meanwhile', async () => {
  const upsert = (bodyNow) => {
    const { api, writes } = client(
      routes({
        'GET /pulls': [pull(1, 'Ours', { body: 'Old' })],
        'GET /pulls/1': pull(1, 'Ours', { body: bodyNow }),
        'PATCH /pulls/1': inTurn(refusal(400), ({ body }) => pull(1, 'Ours', body)),
      }),
    )
    return api.upsertPullRequest({ ...PULL, body: 'New' }).then(({ body }) => [body, writes().length])
  }
  assert.deepEqual(await upsert('New'), ['New', 1])
  assert.deepEqual(await upsert('Theirs'), ['New', 2])
  await assert.rejects(upsert('Old'), { status: 400 })
})

test('a pull request of another head, base or repository is not ours', async () => {
  const others = [
    pull(3, '', { head: { ref: 'other', repo_id: 1 } }),
    pull(2, '', { base: { ref: 'next', repo_id: 1 } }),
    pull(1, '', { head: { ref: 'topic', repo_id: 2 } }),
  ]
  const { api, writes } = client(routes({ 'GET /pulls': others, 'POST /pulls': refusal(422) }))
  await assert.rejects(api.upsertPullRequest(PULL), { status: 422, outcome: 'not-applied' })
  assert.equal(writes().length, 1)
})

test("`update` edits the given fields that differ, and none of an organisation's labels", async () => {
  const label = (id, name) => ({ id, name, color: 'aabbcc', description: 'Old', exclusive: false })
  const own = [label(1, 'same'), label(2, 'other')]
  const { api, writes } = client(
    routes({
      'GET /labels': own,
      'GET /orgs/acme/labels': [label(3, 'shared')],
      'PATCH /labels/2': ({ body }) => ({ ...own[1], ...body }),
    }),
  )
  const labels = [
    { name: 'same', color: '#ABC', exclusive: false },
    { name: 'other', color: 'aabbcc', description: '' },
    { name: 'shared', description: 'New' },
  ]
  const descriptions = async (options) => (await api.ensureLabels(labels, options)).map((one) => one.description)
  assert.deepEqual(await descriptions(), ['Old', 'Old', 'Old'])
  assert.deepEqual(await descriptions({ update: true }), ['Old', '', 'Old'])
  assert.deepEqual(
    writes().map(({ body }) => body),
    [{ description: '' }],
  )
})

test('200 new labels take a request each, and a few readings', async () => {
  const labels = []
  const { api, requests, writes } = client(
    routes({
      'GET /labels': (request) => page(labels, request),
      'POST /labels': ({ body }) => labels[labels.push({ id: labels.length + 1, ...body }) - 1],
    }),
  )
  assert.equal((await api.ensureLabels(range(200, (id) => ({ name: `${id}` })))).length, 200)
  assert.equal(writes().length, 200)
  assert.ok(requests.length < 220, `${requests.length} requests`)
})
