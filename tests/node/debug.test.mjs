// What NODE_DEBUG=forgejo-api prints. The variable is read once, so each case has a process of its own.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { test } from 'node:test'
import { R, REPO, TOKEN } from '../support/mock.mjs'

/** The lines that `calls` prints, with no times. Each is the arguments of a `request`. */
function printed(calls, { NODE_DEBUG = 'forgejo-api', answers = '[{}]' } = {}) {
  const script = `
    import { client, reply, reset } from '${new URL('../support/mock.mjs', import.meta.url)}'
    const { api } = client(${answers}, { locale: 'en' })
    for (const call of ${JSON.stringify(calls)}) await api.request(...call).catch(() => {})`
  const args = ['--input-type=module', '--eval', script]
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', env: { NODE_DEBUG } })
  assert.deepEqual([status, stdout], [0, ''], stderr)
  return stderr
    .split('\n')
    .slice(0, -1)
    .map((line) => line.replace(/^\[forgejo-api\] (.*?) \d+ms/, '$1').replace(REPO, ''))
}

test('each attempt prints one line', () => {
  const calls = [
    [`${R}/issues`, { query: { q: 'a b\n' } }],
    [`POST ${R}/issues`, { body: { title: 'a\u2028b', body: 'ç'.repeat(500) } }],
  ]
  assert.deepEqual(printed(calls, { answers: '[reset, reply(502), [], reply(422)]' }), [
    'GET /issues?q=a%20b%0A → fetch failed (ECONNRESET)',
    'GET /issues?q=a%20b%0A → 502',
    'GET /issues?q=a%20b%0A → 200',
    `POST /issues → 422 {"title":"a b","body":"${'ç'.repeat(177)}…`,
  ])
})

test("the variable is read as for Node's own sections", () => {
  for (const [NODE_DEBUG, lines] of Object.entries({ 'other,FORGEJO-API': 1, 'forgejo*': 1, forgejo: 0, '': 0 })) {
    assert.equal(printed([['/version']], { NODE_DEBUG }).length, lines, NODE_DEBUG)
  }
})

test('neither the token nor another secret is printed', () => {
  const carriers = [
    `PUT ${R}/actions/secrets/A`,
    'PUT /orgs/acme/actions/secrets/A',
    `POST ${R}/actions/variables/A`,
    `POST ${R}/actions/workflows/a.yml/dispatches`,
    `POST ${R}/hooks`,
    `POST ${R}/push_mirrors`,
    `POST ${R}/keys`,
    'POST /repos/migrate',
    'POST /admin/users',
    'PATCH /admin/users/a',
    'POST /users/a/tokens',
    'POST /user/gpg_key_verify',
    'POST /user/applications/oauth2',
    'POST /unlisted',
  ]
  const calls = [
    ...carriers.map((route) => [route, { body: { data: 'hunter2' } }]),
    [`PATCH ${R}`, { body: { mirror: { Password: 'hunter2' } } }],
    [`/x/${TOKEN}`, { query: { access_token: 'hunter2', client_secret: 'hunter2', q: TOKEN } }],
    [`PATCH ${R}/issues/1`, { body: { body: `${'a'.repeat(175)}${TOKEN}` } }],
  ]
  const lines = printed(calls).filter((line) => !line.startsWith('GET') || line.startsWith('GET /x'))
  assert.equal(lines.length, calls.length)
  assert.doesNotMatch(lines.join('\n'), new RegExp(`hunter2|${TOKEN.slice(0, 8)}`))
  assert.equal(lines.at(-2), 'GET /x/***?access_token=***&client_secret=***&q=*** → 200')
})
