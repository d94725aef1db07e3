// How `request` turns a route and its options into a request, and the reply into a result.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { BASE, client, collect, R, REPO, reply, TOKEN } from '../support/mock.mjs'

for (const [route, options, expected] of [
  [`PATCH ${R}/issues/{index}`, { params: { index: 7 }, body: {} }, `PATCH ${REPO}/issues/7`],
  [`${R}/issues/{index}`, { method: 'DELETE', params: { index: '7' } }, `DELETE ${REPO}/issues/7`],
  [`GET ${R}`, { params: { owner: 'org', repo: 'name' } }, 'GET /repos/org/name'],
  [
    `GET ${R}/contents/{filepath}`,
    { params: { filepath: 'a b/ç#?%2F.md' } },
    `GET ${REPO}/contents/a%20b/%C3%A7%23%3F%252F.md`,
  ],
  [
    `GET ${R}/branch_protections/{name}`,
    { params: { name: 'release/*' } },
    `GET ${REPO}/branch_protections/release%2F%2A`,
  ],
  [`GET ${R}/pulls/{index}.{diffType}`, { params: { index: 7, diffType: 'diff' } }, `GET ${REPO}/pulls/7.diff`],
  ['GET /users/{username}', { params: { username: '{owner}/x' } }, 'GET /users/%7Bowner%7D%2Fx'],
  ...['raw', 'media'].flatMap((name) => {
    const [route, params] = [`GET ${R}/${name}/{filepath}`, { filepath: 'docs/a.md' }]
    return [
      [route, { params }, `GET ${REPO}/${name}/docs/a.md?ref=HEAD`],
      [route, { params, query: { ref: '' } }, `GET ${REPO}/${name}/docs/a.md?ref=HEAD`],
      [route, { params, query: { ref: 'v1' } }, `GET ${REPO}/${name}/docs/a.md?ref=v1`],
    ]
  }),
  [`GET ${R}/raw/main/a.md`, {}, `GET ${REPO}/raw/main/a.md`],
  ...[
    ['Instala%C3%A7%C3%A3o', 'Instala%C3%A7%C3%A3o'],
    ['Instalação', 'Instala%C3%A7%C3%A3o'],
    ['a-b+c%2Bd.-', 'a-b%20c%2Bd.-'],
    ['C++ 100%', 'C%2B%2B%20100%25'],
    ['a%2Fb', 'a%2Fb'],
  ].flatMap(([pageName, sent]) => [
    [`GET ${R}/wiki/page/{pageName}`, { params: { pageName } }, `GET ${REPO}/wiki/page/${sent}`],
    [`GET ${R}/wiki/revisions/${pageName}`, {}, `GET ${REPO}/wiki/revisions/${sent}`],
  ]),
  ['GET /unlisted/{id}', { params: { id: 'a/b' } }, 'GET /unlisted/a%2Fb'],
  ['/x', { query: { since: new Date(0), draft: false } }, 'GET /x?since=1970-01-01T00%3A00%3A00.000Z&draft=false'],
  ['/repos/issues/search', { query: { labels: ['a', 'b c'] } }, 'GET /repos/issues/search?labels=a%2Cb%20c'],
  [`${BASE}/version?a=1`, { query: { b: 2 } }, 'GET /version?a=1&b=2'],
]) {
  test(`${route} is sent as ${expected}`, async () => {
    const { api, requests } = client([{}])
    await api.request(route, options)
    assert.deepEqual(
      requests.map(({ method, url }) => `${method} ${url.replace(BASE, '')}`),
      [expected],
    )
  })
}

test('an edit of a wiki page with no title is refused, as is a name that climbs', async () => {
  const { api, sent } = client([{}])
  const edit = (pageName, body) => api.request(`PATCH ${R}/wiki/page/{pageName}`, { params: { pageName }, body })
  for (const body of [{ content_base64: 'YQ==' }, { title: ' ' }]) {
    await assert.rejects(edit('Home', body), { code: 'INVALID_ARGUMENT', message: /title.*unnamed/ })
  }
  await assert.rejects(edit('%2E%2E', { title: 'Home' }), { code: 'INVALID_ARGUMENT' })
  assert.deepEqual(sent(), [])
})

test('onResponse gets the query as it was sent, without the token', async () => {
  const queries = []
  const { api } = client([{}], { onResponse: ({ query }) => queries.push(query) })
  await api.request('/x')
  await api.request('/x?a=1', { query: { q: 'é &', token: TOKEN } })
  assert.deepEqual(queries, ['', 'a=1&q=%C3%A9%20%26&token=***'])
})

test('owner and repo in params need no repository', async () => {
  const { api } = client([{ id: 1 }], { repository: null })
  assert.deepEqual(await api.request(`GET ${R}`, { params: { owner: 'a', repo: 'b' } }), { id: 1 })
})

test("an owner or repo in params that has no value is refused, not taken for the client's own", async () => {
  const { api, requests } = client([{}])
  for (const params of [{ owner: undefined }, { repo: null }]) {
    await assert.rejects(api.request(`DELETE ${R}`, { params }), { code: 'INVALID_ARGUMENT' })
  }
  assert.deepEqual(requests, [])
})

test('a URL object is read like its text, and a write to a full URL is told that only a GET may', async () => {
  const { api, sent } = client([{}])
  const url = new URL(`${BASE}/version`)
  await api.request(url)
  await assert.rejects(api.request(url, { method: 'POST' }), { code: 'INVALID_ARGUMENT', message: /só serve para GET/ })
  assert.deepEqual(sent(), ['GET /version'])
})

test('headers are added to every attempt of one call, and replace ours in any case', async () => {
  const { api, requests } = client([reply(502), {}])
  await api.request('/x', { headers: { Sudo: 'bot', 'user-agent': 'mine/1', 'X-None': undefined } })
  await api.request('/x')
  const seen = requests.map(({ init }) =>
    ['sudo', 'authorization', 'x-none'].map((name) => new Headers(init.headers).get(name)),
  )
  assert.deepEqual(
    seen,
    ['bot', 'bot', null].map((sudo) => [sudo, `token ${TOKEN}`, null]),
  )
  assert.equal(new Headers(requests[1].init.headers).get('user-agent'), 'mine/1')
})

test('a body may hold what JSON writes faithfully', async () => {
  const { api, requests } = client([{}])
  const body = {
    due_date: new Date(0),
    own: { toJSON: () => 1 },
    unset: undefined,
    none: null,
    bare: Object.create(null),
  }
  await api.request(`PATCH ${R}/issues/1`, { body })
  assert.equal(requests[0].init.body, JSON.stringify(body))
})

const CONTENT = '\uFEFF{"ação":1}\r\n'
const bytes = new TextEncoder().encode(CONTENT)

for (const [route, options, expected] of [
  ...['pulls/7.diff', 'pulls/7.patch', 'git/commits/abc.diff', 'signing-key.gpg', 'actions/jobs/1/logs'].map((path) => [
    `${R}/${path}`,
    {},
    CONTENT,
  ]),
  ['POST /markdown', { body: { Text: 'a' } }, CONTENT],
  ['POST /markdown/raw', { body: '# a' }, CONTENT],
  ...['raw/a/b.json', 'media/a.json', 'archive/main.zip', 'actions/artifacts/1/zip'].map((path) => [
    `${R}/${path}`,
    {},
    bytes,
  ]),
  ['http://127.0.0.1/attachments/1', {}, bytes],
  [`${R}/raw/a.json`, { as: 'text' }, CONTENT],
  [`${R}/issues/7`, { as: 'text' }, CONTENT],
  [`${R}/pulls/7.diff`, { as: 'bytes' }, bytes],
]) {
  test(`${route.replace(R, '')} ${JSON.stringify(options)} gives ${expected === bytes ? 'bytes' : 'text'}`, async () => {
    assert.deepEqual(await client([reply(200, CONTENT)]).api.request(route, options), expected)
  })
}

test("as: 'json' parses a file, and as: 'stream' gives a web stream", async () => {
  const { api } = client([reply(200, '{"a":1}')])
  assert.deepEqual(await api.request(`${R}/raw/a.json`, { as: 'json' }), { a: 1 })
  const stream = await api.request(`${R}/raw/a.json`, { as: 'stream' })
  assert.ok(stream instanceof ReadableStream)
  assert.equal(`${Buffer.concat(await collect(stream))}`, '{"a":1}')
})

test('an empty file is empty in every form, and is not taken for a cut', async () => {
  const { api, requests } = client([reply(200)])
  const read = (as) => api.request(`${R}/raw/empty`, { as })
  assert.deepEqual(
    [await read('text'), await read('bytes'), Buffer.concat(await collect(await read('stream'))).length],
    ['', new Uint8Array(), 0],
  )
  assert.equal(requests.length, 3)
})

test('text that is not UTF-8 rejects, and a refusal is an error in every form', async () => {
  const { api } = client([reply(200, Uint8Array.of(0x61, 0xe7))])
  await assert.rejects(api.request(`${R}/pulls/7.diff`), { message: /UTF-8.*bytes/ })
  for (const as of ['text', 'bytes', 'stream']) {
    await assert.rejects(client([reply(404, 'no')]).api.request('/x', { as }), {
      code: 'HTTP',
      status: 404,
      body: 'no',
    })
  }
})
