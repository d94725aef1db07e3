// Every POST that the server and Forgejo both describe, and the deletes of what they make, through `request` on a faulty line.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { operations } from '../../support/api-description.mjs'
import { castOfAccounts, creations, QUIET_BASE } from '../../support/creations.mjs'
import { CLEARLY_OLDER_MS, faultyLine, skippedSleeps } from '../../support/faulty-line.mjs'
import { liveServer } from '../../support/live.mjs'
import { failure, R } from '../../support/mock.mjs'
import { servedRoutes, shape } from '../../support/served-routes.mjs'
import { BOT, skipOn } from '../../support/server.mjs'

const NOT_SWEPT = {
  [`POST ${R}/pulls/{index}/merge`]: 'has tests of its own',
  [`POST ${R}/actions/workflows/{workflowfilename}/dispatches`]: 'has tests of its own',
  [`POST ${R}/mirror-sync`]: 'needs a mirror',
  [`POST ${R}/transfer/accept`]: 'like the transfer',
  [`POST ${R}/transfer/reject`]: 'like the transfer',
  'POST /users/{username}/tokens': 'refuses a token',
  'POST /user/gpg_key_verify': 'needs GnuPG',
  [`POST ${R}/convert`]: 'needs a mirror',
  [`POST ${R}/sync_fork`]: 'needs a fork that is behind',
  [`POST ${R}/sync_fork/{branch}`]: 'needs a fork that is behind',
}
const SWITCHED_OFF = /\/(activitypub|quota)\//
const SERVER_FAULTS = {
  [`DELETE ${R}/pulls/{index}/requested_reviewers`]: skipOn({ 'forgejo>=16': 'it panics on this route' }),
}
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

function keysOf(result, { notListed = [] }) {
  if (!result || Array.isArray(result)) return typeof result
  return Object.keys(result)
    .filter((key) => !notListed.includes(key))
    .sort()
}

/** Writes that are safe to repeat, in an order that works: `[route, options, account]`. */
async function harmlessWrites(server, repo, accounts) {
  const { number: index, sha } = await repo.pull('harmless', { base: QUIET_BASE })
  const { id } = await accounts.bot.call('POST', `${repo.path}/issues/${index}/comments`, { body: 'x' })
  await repo.label('harmless')
  const tool = new URL('/api/packages/acme/generic/tool/1/tool.txt', server.base)
  await fetch(tool, { method: 'PUT', headers: { Authorization: `token ${server.token}` }, body: 'x' })
  const [ISSUE, PACKAGE] = [`${R}/issues/{index}`, '/packages/{owner}/{type}/{name}']
  const on = (body, params) => ({ params: { index, ...params }, body })
  const [heart, avatar, named] = [{ content: 'heart' }, { image: PIXEL }, { type: 'generic', name: 'tool' }]
  const both = (method, path, options, by) => [method, 'DELETE'].map((verb) => [`${verb} ${path}`, options, by])
  const withoutBody = ([set, [route, { params }, by]]) => [set, [route, { params }, by]]
  return [
    [`PATCH ${ISSUE}`, on({ title: 'outro' })],
    [`POST ${ISSUE}/deadline`, on({ due_date: '2040-01-01T00:00:00Z' })],
    ...withoutBody(both('POST', `${ISSUE}/labels`, on({ labels: ['harmless'] }))),
    ...both('POST', `${ISSUE}/reactions`, on(heart)),
    ...both('POST', `${R}/issues/comments/{id}/reactions`, { params: { id }, body: heart }),
    [`POST ${R}/git/notes/{sha}`, { params: { sha }, body: { message: 'Nota' } }],
    ...both('PUT', `${ISSUE}/subscriptions/{user}`, on(undefined, { user: BOT })),
    [`POST ${ISSUE}/stopwatch/start`, on()],
    [`POST ${ISSUE}/stopwatch/stop`, on()],
    [`POST ${ISSUE}/stopwatch/start`, on()],
    [`DELETE ${ISSUE}/stopwatch/delete`, on()],
    ...both('POST', `${R}/pulls/{index}/requested_reviewers`, on({ reviewers: [BOT] }), 'owner'),
    ...both('PUT', `${R}/topics/{topic}`, { params: { topic: 'topic' } }, 'owner'),
    ...both('PUT', '/user/starred/{owner}/{repo}', {}, 'owner'),
    ...withoutBody(
      both('PUT', `${R}/actions/secrets/{secretname}`, { params: { secretname: 'S' }, body: { data: 'x' } }, 'admin'),
    ),
    ...withoutBody(both('POST', `${R}/avatar`, { body: avatar }, 'owner')),
    ...withoutBody(both('POST', '/orgs/{org}/avatar', { params: { org: 'guild' }, body: avatar }, 'owner')),
    ...withoutBody(both('POST', '/user/avatar', { body: avatar }, 'owner')),
    [`POST ${PACKAGE}/-/link/{repo_name}`, { params: { ...named, repo_name: repo.name } }, 'admin'],
    [`POST ${PACKAGE}/-/unlink`, { params: named }, 'admin'],
    [`POST ${R}/push_mirrors-sync`, {}, 'owner'],
    ['POST /markdown', { body: { Text: '# Olá' } }, 'owner'],
    ['POST /markup', { body: { Text: '# Olá', Mode: 'markdown' } }, 'owner'],
    ['POST /markdown/raw', { body: '# Olá' }, 'owner'],
  ]
}

/** Writes that are not verified: `[route, options, account]`. Every address is this server's own. */
async function unverifiedWrites(server, repo, { owner }) {
  const hook = { type: 'gitea', active: false, config: { url: server.base, content_type: 'json' } }
  const { id } = await repo.post('/hooks', hook)
  const { clone_url } = await owner.call('POST', '/user/repos', { name: 'given', auto_init: true })
  const { number: index } = await repo.post('/issues', { title: 'pinned' })
  await server.call('POST', '/orgs/acme/teams', { name: 'crew', permission: 'read', units: ['repo.code'] })
  const runner = (path, params) => [`POST ${path}/actions/runners`, { params, body: { name: 'runner' } }, 'admin']
  return [
    [`POST ${R}/issues/{index}/pin`, { params: { index } }, 'owner'],
    ...['PUT', 'DELETE'].map((method) => [`${method} ${R}/teams/{team}`, { params: { team: 'crew' } }, 'admin']),
    ...[runner(R), runner('/orgs/{org}', { org: 'guild' }), runner('/user'), runner('/admin')],
    ['POST /user/applications/oauth2', { body: { name: 'app', redirect_uris: [server.base] } }, 'owner'],
    ['POST /repos/migrate', { body: { clone_addr: clone_url, repo_name: 'copy' } }, 'owner'],
    [`POST ${R}/transfer`, { params: { owner: 'owner', repo: 'given' }, body: { new_owner: 'guild' } }, 'owner'],
    [`POST ${R}/hooks/{id}/tests`, { params: { id } }, 'owner'],
    ['POST /admin/hooks', { body: hook }, 'admin'],
    ['POST /admin/cron/{task}', { params: { task: 'check_repo_stats' } }, 'admin'],
  ]
}

test('the write sweep', async (t) => {
  const { server, setUp } = await liveServer(t)
  const { repo, connect } = await setUp()
  const line = await faultyLine(t, server)
  const { served, unlessServed } = await servedRoutes(server)
  await repo.post('/branches', { new_branch_name: QUIET_BASE })
  const accounts = await castOfAccounts(server, repo)
  const harmless = await harmlessWrites(server, repo, accounts)
  const unverified = await unverifiedWrites(server, repo, accounts)
  const rows = await creations(server, repo, accounts)

  /** Through a new client, which knows neither its login nor any earlier write. */
  function send([route, options, by = 'bot'], fault, settings) {
    line.fail(fault)
    const api = connect({ base: line.base, token: accounts[by].token, sleepImpl: skippedSleeps(), ...settings })
    return api.request(route, options)
  }

  await t.test('leaves out no POST without a reason', async () => {
    const swept = [...rows.map(({ route }) => route), ...[...harmless, ...unverified].map(([route]) => route)]
    const covered = [...swept, ...Object.keys(NOT_SWEPT)].map(shape)
    const posts = served.map(({ route }) => shape(route)).filter((route) => route.startsWith('POST'))
    const shared = operations.map(({ route }) => route).filter((route) => posts.includes(shape(route)))
    assert.ok(shared.length > 70)
    assert.deepEqual(
      shared.filter((route) => !covered.includes(shape(route)) && !SWITCHED_OFF.test(route)),
      [],
    )
  })

  for (const write of harmless) {
    await t.test(
      `is safe to repeat: ${write[0]}`,
      { ...unlessServed(write[0]), ...SERVER_FAULTS[write[0]] },
      async () => {
        const sending = send(write, 'reset after')
        // A second link or unlink gets the same 400 as a bad one.
        await (write[0].includes('/packages/') ? assert.rejects(sending, { status: 400, outcome: 'unknown' }) : sending)
      },
    )
  }

  for (const write of unverified) {
    await t.test(
      `is not sent again: ${write[0]}`,
      { ...unlessServed(write[0]), ...SERVER_FAULTS[write[0]] },
      async () => {
        await assert.rejects(send(write, 'reset after'), { code: 'NETWORK', outcome: 'unknown' })
        assert.equal(line.sent, 1)
      },
    )
  }

  let names = 0
  const nameOf = ({ route, variant }) => [route, variant].filter(Boolean).join(', ')
  const made = new Map()

  for (const row of rows.filter(({ isUnverified }) => isUnverified)) {
    await t.test(`is unknown, and lands once: ${nameOf(row)}`, unlessServed(row.route), async () => {
      const { options, copies } = await row.prepare(`item-${++names}-x`)
      await assert.rejects(send([row.route, options, row.by], 'reset after'), { code: 'NETWORK', outcome: 'unknown' })
      assert.deepEqual([line.sent, (await copies()).length], [1, 1])
    })
  }

  for (const row of rows.filter(({ isUnverified }) => !isUnverified)) {
    await t.test(`ends as one copy: ${nameOf(row)}`, unlessServed(row.route), async () => {
      let healthy
      for (const [fault, sends, settings] of [
        ['', 1],
        ['reset after', 1],
        ['reset before', 2],
        ['502 after', 1, { recoverWrites: true }],
      ]) {
        const { options, copies } = await row.prepare(`item-${++names}-x`)
        const write = [row.route, options, row.by]
        const waiting = row.showsLate && fault.endsWith('after') && { sleepImpl: undefined }
        const result = await send(write, fault, { ...settings, ...waiting }).catch((error) =>
          assert.fail(`${fault}: ${error}`),
        )
        const found = await copies()
        made.set(row, { write, copies, at: Date.now() })
        assert.deepEqual({ fault, copies: found.length, sends: line.sent }, { fault, copies: 1, sends })
        if (row.idOf) assert.deepEqual([fault, row.idOf(result)], [fault, row.idOf(found[0])])
        healthy ??= keysOf(result, row)
        assert.deepEqual([fault, keysOf(result, row)], [fault, healthy])
      }
    })
  }

  for (const [row, { write, copies, at }] of made) {
    if (row.isState) continue
    if (row.isUndated) {
      await t.test(`takes a copy that is there just as asked: ${nameOf(row)}`, async () => {
        // A new one, since the branch that the earlier tags were put on has moved.
        const { options, copies } = await row.prepare(`item-${++names}-x`)
        for (const fault of ['', 'reset before']) await send([row.route, options, row.by], fault)
        assert.deepEqual([line.sent, (await copies()).length], [1, 1])
      })
      continue
    }
    await t.test(`does not adopt an older copy: ${nameOf(row)}`, async () => {
      await sleep(Math.max(0, at + CLEARLY_OLDER_MS - Date.now()))
      const [older] = await copies()
      const { result, error } = await send(write, 'reset before').then(
        (result) => ({ result }),
        (error) => ({ error }),
      )
      // The server either takes a second copy or refuses it.
      assert.equal((await copies()).length, error ? 1 : 2)
      if (error) assert.equal(error.code, 'HTTP', error)
      else if (row.idOf) assert.notEqual(row.idOf(result), row.idOf(older))
    })
  }

  for (const row of rows.filter(({ remove }) => remove)) {
    await t.test(`is deleted, though the reply is lost: ${nameOf(row)}`, unlessServed(row.route), async () => {
      const { options, copies } = await row.prepare(`item-${++names}-x`)
      await send([row.route, options, row.by])
      const [path, more, body] = row.remove((await copies())[0])
      const params = Object.entries({ ...options.params, ...more }).filter(([name]) => path.includes(`{${name}}`))
      const deleting = send(
        [`DELETE ${path}`, { params: Object.fromEntries(params), body }, row.removedBy ?? row.by],
        'reset after',
      )
      await (row.isRemovalUnverified ? assert.rejects(deleting, { outcome: 'unknown' }) : deleting)
      assert.deepEqual(await copies(), [])
    })
  }

  await t.test('a DELETE of what was never there still rejects', async () => {
    const error = await failure(send([`DELETE ${R}/milestones/{id}`, { params: { id: 99_999 } }]))
    assert.deepEqual([error.status, error.outcome], [404, 'not-applied'])
  })
})
