// What `request` does after a lost connection, for each kind of write.
import assert from 'node:assert/strict'
import { answered, BOT, fated, late, lostAfter, lostBefore, OTHER } from '../support/lossy.mjs'
import {
  ago,
  client,
  failure,
  json,
  never,
  page,
  R,
  rejection,
  reply,
  reset,
  routes,
  status,
} from '../support/mock.mjs'
import { pause, virtualTest as test } from '../support/virtual-time.mjs'

const post = ({ api }, path, body, options) => api.request(path, { method: 'POST', body, ...options })
const served = (path) => path.replace(R, '')
const file = new Blob(['12345'])

// The path and body; then the row that the server makes, its keys for the time and the author, and the key of its own route.
const CREATIONS = [
  [`${R}/issues`, { title: 't', body: 'b' }, { number: 3, time: 'created_at', by: 'user' }],
  [`${R}/issues/1/comments`, { body: 'b' }, { time: 'created_at', by: 'user' }],
  [`${R}/labels`, { name: 'bug', color: '#AABBCC' }, { color: 'aabbcc' }],
  ['/orgs/acme/labels', { name: 'bug', color: 'aabbcc' }, {}],
  [`${R}/milestones`, { title: 'v2' }, { state: 'open', time: 'created_at' }],
  [
    `${R}/statuses/abc`,
    { context: 'ci', state: 'success' },
    { state: undefined, status: 'success', time: 'created_at', by: 'creator', list: '/commits/abc/statuses' },
  ],
  [
    `${R}/pulls/1/reviews`,
    { body: 'b', event: 'COMMENT' },
    { event: undefined, state: 'COMMENT', time: 'updated_at', by: 'user' },
  ],
  [
    `${R}/pulls/1/reviews/2/comments`,
    { body: 'b', path: 'a.md', new_position: 3 },
    { new_position: undefined, position: 3, time: 'created_at', by: 'user' },
  ],
  [
    `${R}/hooks`,
    { type: 'forgejo', config: { url: 'http://127.0.0.1/hook', content_type: 'json' } },
    { time: 'created_at' },
  ],
  [`${R}/tag_protections`, { name_pattern: 'v*' }, { time: 'created_at' }],
  [
    `${R}/releases`,
    { tag_name: 'v1', name: 'One' },
    { author: { id: -1, login: 'Ghost' }, draft: false, at: '/releases/tags/v1' },
  ],
  [
    `${R}/tags`,
    { tag_name: 'v1', message: 'm' },
    { tag_name: undefined, id: 'abc', name: 'v1', commit: { sha: 'abc' }, at: '/tags/v1' },
  ],
  [
    `${R}/branches`,
    { new_branch_name: 'x' },
    { new_branch_name: undefined, id: undefined, name: 'x', commit: { id: 'abc' }, at: '/branches/x' },
  ],
  ['/orgs/acme/teams', { name: 'docs' }, {}],
  ['/orgs/acme/repos', { name: 'docs' }, { time: 'created_at', at: '/repos/acme/docs' }],
  ...['releases/4', 'issues/1', 'issues/comments/2'].map((parent) => [
    `${R}/${parent}/assets?name=a.bin`,
    file,
    { name: 'a.bin', size: 5, time: 'created_at' },
  ]),
]

for (const [target, body, { time, by: author, at, list, ...fields }] of CREATIONS) {
  const path = served(target).split('?')[0]

  function collection(fates, options) {
    const rows = []
    const add = ({ secondsAgo = 0, user = BOT } = {}) => {
      const made = { ...(time && { [time]: ago(secondsAgo) }), ...(author && { [author]: user }) }
      rows.push(JSON.parse(JSON.stringify({ id: rows.length + 1, ...body, ...fields, ...made })))
      return rows.at(-1)
    }
    const table = {
      'GET /user': BOT,
      'GET /commits': ({ query }) => (query.sha === 'refs/heads/x' ? status(404, '{}') : [{ sha: 'abc' }]),
      [`GET ${list ?? path}`]: (request) => page(rows.toReversed(), request),
      [`GET ${at}`]: () => rows[0] ?? status(404, '{}'),
      [`POST ${path}`]: fated(fates, () => (at && rows.length ? status(409, '{}') : add())),
    }
    return { rows, add, ...client(routes(table), options) }
  }

  test(`POST ${path} happens once, and resolves with what landed`, async () => {
    for (const [fate, sends, options] of [
      [lostAfter, 1],
      [late(5000), 1],
      [lostBefore, 2],
      [answered(reply(502)), 1, { recoverWrites: true }],
    ]) {
      const fake = collection([fate], options)
      const result = await post(fake, target, body)
      assert.deepEqual([[result], fake.writes().length], [fake.rows, sends])
    }
  })

  test(`POST ${path} ${time ? 'does not claim' : 'is content with'} one that was already there`, async () => {
    for (const earlier of [{ secondsAgo: 60 }, ...(author ? [{ user: OTHER }] : [])]) {
      const fake = collection([lostBefore])
      fake.add(earlier)
      if (!time) assert.deepEqual([await post(fake, target, body), fake.writes().length], [fake.rows[0], 1])
      else if (at) assert.equal((await failure(post(fake, target, body))).outcome, 'not-applied')
      else assert.equal((await post(fake, target, body)).id, 2)
    }
  })

  test(`POST ${path} is one request when all goes well`, async () => {
    const fake = collection([])
    await post(fake, target, body)
    assert.equal(fake.requests.length, 1)
  })
}

test('a label of our name in another colour is neither claimed nor doubled', async () => {
  const fake = client(routes({ 'POST /labels': reset, 'GET /labels': [{ id: 1, name: 'bug', color: 'ff0000' }] }))
  const create = (color) => post(fake, `${R}/labels`, { name: 'bug', color })
  assert.equal((await failure(create('#00f'))).outcome, 'unknown')
  assert.deepEqual([(await create('#F00')).id, fake.writes().length], [1, 2])
})

test('a lost deletion of a branch resolves, though Forgejo answers a second one with 500', async () => {
  for (const fate of [lostAfter, lostBefore, late(310)]) {
    let isThere = true
    const remove = () => {
      const answer = isThere ? status(204) : status(500, '{"message":""}')
      isThere = false
      return answer
    }
    const slowly = (answer) => (request) => pause(20).then(() => answer(request))
    const show = () => (isThere ? { name: 'x' } : status(404, '{}'))
    const { api } = client(routes({ 'GET /branches/x': show, 'DELETE /branches/x': slowly(fated([fate], remove)) }))
    assert.deepEqual([await api.request(`DELETE ${R}/branches/x`), isThere], [null, false])
  }
})

test('a branch of our name that points at another commit is not claimed', async () => {
  const theirs = { name: 'x', commit: { id: 'def' } }
  const fake = client(routes({ 'POST /branches': reset, 'GET /branches/x': theirs, 'GET /commits': [{ sha: 'abc' }] }))
  const { outcome } = await failure(post(fake, `${R}/branches`, { new_branch_name: 'x' }))
  assert.deepEqual([outcome, fake.writes().length], ['unknown', 1])
})

test('a creation whose verification is refused is not resent', async () => {
  const fake = client(({ method }) => (method === 'GET' ? status(403) : reset))
  for (const [path, body] of [
    ['milestones', { title: 'v2' }],
    ['labels', { name: 'bug', color: 'aabbcc' }],
  ]) {
    assert.equal((await failure(post(fake, `${R}/${path}`, body))).outcome, 'unknown')
  }
  assert.equal(fake.writes().length, 2)
})

for (const [method, path, body] of [
  ['PATCH', `${R}/issues/1`, { state: 'closed' }],
  ['PUT', `${R}/topics/docs`],
  ['PUT', `${R}/issues/1/labels`, { labels: [1] }],
  ['POST', `${R}/issues/1/labels`, { labels: [1] }],
  ['POST', `${R}/issues/1/reactions`, { content: '+1' }],
  ['POST', '/markdown', { Text: 'a' }],
  ['DELETE', `${R}/labels/3`],
]) {
  test(`${method} ${served(path)} is harmless to repeat, so it is resent unverified`, async () => {
    const send = async (first, options) => {
      const { api, requests } = client([first, reply(204)], options)
      const outcome = await api.request(path, { method, body }).then(
        () => 'resolved',
        (error) => error.outcome,
      )
      return [outcome, requests.map((request) => request.method)]
    }
    assert.deepEqual(await send(reset), ['resolved', [method, method]])
    assert.deepEqual(await send(reply(502), { recoverWrites: true }), ['resolved', [method, method]])
    assert.deepEqual(await send(reply(504), { recoverWrites: true }), ['unknown', [method]])
    assert.deepEqual(await send(never), ['unknown', [method]])
  })
}

test("the API's 404 is a success only for a DELETE that may already have arrived", async () => {
  const remove = (...script) => client(script).api.request(`${R}/releases/3`, { method: 'DELETE' })
  assert.equal(await remove(reset, reply(404, '{"message":"not found"}')), null)
  assert.equal(await remove(reset, reply(404, 'null\n')), null)
  await assert.rejects(remove(reset, reply(404, '404 page not found')), { status: 404, outcome: 'unknown' })
  await assert.rejects(remove(reply(404, '{}')), { status: 404, outcome: 'not-applied' })
  await assert.rejects(remove(rejection('ECONNREFUSED'), reply(404, '{}')), { status: 404, outcome: 'not-applied' })
  await assert.rejects(remove(reset, reply(403)), { status: 403, outcome: 'unknown' })
})

for (const path of ['/not/in/the/description', `${R}/hooks/1/tests`, `${R}/issues/1/times`, `${R}/wiki/new`]) {
  test(`POST ${served(path)} cannot be checked, so it is resent only if it never left`, async () => {
    for (const [first, options] of [[reset], [reply(502), { recoverWrites: true }]]) {
      const fake = client([first, {}], options)
      assert.deepEqual([(await failure(post(fake, path))).outcome, fake.requests.length], ['unknown', 1])
    }
    assert.deepEqual(await post(client([rejection('ECONNREFUSED'), { id: 1 }]), path), { id: 1 })
  })
}

const NO_ROUTE = reply(404, '404 page not found')
const RUN = { id: 8, event: 'workflow_dispatch', trigger_event: 'workflow_dispatch' }
const forgejoRun = (fields) => ({
  ...RUN,
  workflow_id: 'd.yml',
  prettyref: 'main',
  created: ago(),
  trigger_user: BOT,
  event_payload: JSON.stringify({ inputs: { env: 'prod' }, ref: 'refs/heads/main' }),
  ...fields,
})
const giteaRun = () => ({
  id: 8,
  event: RUN.event,
  path: 'd.yml@refs/heads/main',
  head_branch: 'main',
  started_at: '1970-01-01T00:00:00Z',
})

// The server, the runs that it lists after the lost dispatch, then the outcome and the sends.
for (const [name, runs, outcome, sends] of [
  ['Forgejo 12 lists our run', () => [forgejoRun()], 'resolved', 1],
  ['Forgejo 12 lists none', () => [], 'resolved', 2],
  ['Forgejo 12 lists an older run', () => [forgejoRun({ created: ago(60) })], 'resolved', 2],
  ['Forgejo 12 lists another workflow', () => [forgejoRun({ workflow_id: 'other.yml' })], 'resolved', 2],
  [
    'Forgejo 12 lists another branch',
    () => [forgejoRun({ prettyref: 'next', event_payload: '{"inputs":{"env":"prod"},"ref":"refs/heads/next"}' })],
    'resolved',
    2,
  ],
  ['Forgejo 12 lists a push', () => [forgejoRun({ event: 'push', trigger_event: 'push' })], 'resolved', 2],
  ["Forgejo 12 lists another account's run", () => [forgejoRun({ trigger_user: OTHER })], 'resolved', 2],
  ['Forgejo 12 lists other inputs', () => [forgejoRun({ event_payload: '{"inputs":{"env":"test"}}' })], 'resolved', 2],
  ['Gitea lists a run with no date', () => [giteaRun()], 'unknown', 1],
  ['Gitea lists another workflow', () => [{ ...giteaRun(), path: 'other.yml@refs/heads/main' }], 'resolved', 2],
  ['Forgejo 11 has no list', undefined, 'resolved', 2],
  ['a proxy answers 404 to everything', undefined, 'unknown', 1],
]) {
  test(`a lost dispatch, where ${name}`, async () => {
    const rows = runs?.()
    const list = ({ query }) => json({ total_count: rows.length, workflow_runs: query.page > 1 ? [] : rows })
    const { api, writes } = client(
      routes({
        'GET /user': BOT,
        'GET /actions/runs': rows ? list : NO_ROUTE,
        'GET /version': name.includes('proxy') ? NO_ROUTE : { version: '11.0.1' },
        'POST /actions/workflows/d.yml/dispatches': fated([lostBefore], reply(204)),
      }),
    )
    const end = await api.workflowDispatch('d.yml', { inputs: { env: 'prod' } }).then(
      () => 'resolved',
      (error) => error.outcome,
    )
    assert.deepEqual([end, writes().length], [outcome, sends])
  })
}

test('a branch that git holds, and the server does not show, is never called not-applied', async () => {
  const run = client(routes({ 'POST /branches': reset, 'GET /commits': [{ sha: 'abc' }] }))
  const error = await failure(post(run, `${R}/branches`, { new_branch_name: 'topic' }))
  assert.deepEqual([error.outcome, run.writes().length], ['unknown', 1])
})
