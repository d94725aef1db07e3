import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createApi, ForgejoError, withDefaults } from '../../pkg/forgejo-api.mjs'
import { client, failure, json, OPTIONS, reply, setEnv } from '../support/mock.mjs'

const LOCAL = 'http://127.0.0.1'
/** Answers with what it was sent. */
const fetchImpl = async (url, { headers }) =>
  json({ url, token: headers.Authorization?.slice(6), agent: headers['User-Agent'] })
const ask = (api) => api.request('/repos/{owner}/{repo}')
const site = withDefaults({ base: `${LOCAL}/site`, repository: 's/s', token: 'site', userAgent: 'site/1', fetchImpl })

test('precedence is option, environment, site default', async (t) => {
  assert.deepEqual(await ask(site.createApi()), { url: `${LOCAL}/site/repos/s/s`, token: 'site', agent: 'site/1' })
  setEnv(t, { GITHUB_SERVER_URL: `${LOCAL}/git/`, GITHUB_REPOSITORY: 'g/g', GITHUB_TOKEN: 'job', FORGEJO_API_URL: '' })
  assert.deepEqual(await ask(site.createApi({ base: null })), {
    url: `${LOCAL}/git/api/v1/repos/g/g`,
    token: 'job',
    agent: 'site/1',
  })
  setEnv(t, { FORGEJO_API_URL: `${LOCAL}/api//\n`, FORGEJO_REPOSITORY: 'f/f/\n', FORGEJO_API_TOKEN: ' own\n' })
  assert.deepEqual(await ask(site.createApi()), { url: `${LOCAL}/api/repos/f/f`, token: 'own', agent: 'site/1' })
  const given = site.createApi({
    base: 'HTTP://127.0.0.1/given',
    repository: 'o/o',
    token: 'given',
    userAgent: 'given/1',
  })
  assert.deepEqual(await ask(given), { url: `${LOCAL}/given/repos/o/o`, token: 'given', agent: 'given/1' })
})

test('base and repository are fixed at creation; token and fetch are looked up at each call', async (t) => {
  setEnv(t, { FORGEJO_API_URL: `${LOCAL}/then`, FORGEJO_REPOSITORY: 'then/then' })
  const { forgejoApi } = await import('../../pkg/forgejo-api.mjs?fresh')
  const created = createApi()
  setEnv(t, { FORGEJO_API_URL: `${LOCAL}/now`, FORGEJO_REPOSITORY: 'now/now', FORGEJO_API_TOKEN: 'now' })
  t.mock.method(globalThis, 'fetch', fetchImpl)
  for (const api of [forgejoApi, created]) {
    const { url, token } = await ask(api)
    assert.deepEqual([url, token], [`${LOCAL}/then/repos/then/then`, 'now'])
  }
})

test('a missing token, base or repository rejects the call, in that order', async () => {
  const get = (options) => createApi({ fetchImpl, ...options }).getIssue(1)
  await assert.rejects(get({}), { code: 'CONFIG', message: /Sem token.*FORGEJO_API_TOKEN/ })
  await assert.rejects(get({ token: 't' }), { code: 'CONFIG', message: /FORGEJO_API_URL/ })
  await assert.rejects(get({ token: 't', base: LOCAL }), { code: 'CONFIG', message: /FORGEJO_REPOSITORY/ })
  assert.equal((await createApi({ token: 't', base: LOCAL, fetchImpl }).request('/version')).url, `${LOCAL}/version`)
})

test('an empty token does not fall back to another identity', async (t) => {
  setEnv(t, { FORGEJO_API_TOKEN: '', GITHUB_TOKEN: 'job' })
  await assert.rejects(ask(site.createApi()), /Sem token/)
  setEnv(t, { FORGEJO_API_TOKEN: 'own' })
  await assert.rejects(ask(site.createApi({ token: '' })), /Sem token/)
})

test("GitHub's own host and tokens are never taken from the environment", async (t) => {
  for (const prefix of ['ghp_', 'ghs_', 'gho_', 'ghu_', 'github_pat_']) {
    setEnv(t, { GITHUB_TOKEN: `${prefix}abc` })
    await assert.rejects(ask(site.createApi()), /Sem token.*GitHub/)
  }
  setEnv(t, { GITHUB_SERVER_URL: 'https://GitHub.com/', FORGEJO_API_TOKEN: 'own' })
  assert.equal((await ask(site.createApi())).url, `${LOCAL}/site/repos/s/s`)
  await assert.rejects(ask(createApi({ fetchImpl })), /Sem servidor/)
})

test('a bad environment rejects the call and not the import, and no password is quoted', async (t) => {
  const base = 'http://user:hunter2@127.0.0.1/api/v1'
  setEnv(t, { FORGEJO_API_URL: base, FORGEJO_API_TOKEN: 't' })
  const { forgejoApi } = await import('../../pkg/forgejo-api.mjs?bad')
  const { message } = await failure(forgejoApi.getIssue(1))
  assert.ok(message.includes('FORGEJO_API_URL') && !message.includes('hunter2'))
  assert.throws(
    () => createApi({ base }),
    (error) => error instanceof ForgejoError && !error.stack.includes('hunter2'),
  )
})

test('bad options throw at once, with the caller in the stack', () => {
  assert.throws(() => createApi({ ...OPTIONS, retries: -1 }), {
    message: /^Retry inválido/,
    stack: /config\.test\.mjs/,
  })
  for (const [name, value] of [
    ['jitter', 1],
    ['recoverWrites', 'yes'],
    ['locale', 'fr'],
    ['onResponse', {}],
    ['maxConcurrency', 0],
    ['token', true],
    ['settleMs', -1],
    ['acceptSkipped', 'false'],
  ]) {
    assert.throws(() => withDefaults({ [name]: value }), { code: 'CONFIG', message: new RegExp(name) })
  }
})

test('a base or repository that was missing at import is looked for again at the call', async (t) => {
  const { forgejoApi } = await import('../../pkg/forgejo-api.mjs?early')
  const clients = [forgejoApi, createApi(), withDefaults({}).forgejoApi]
  t.mock.method(globalThis, 'fetch', fetchImpl)
  setEnv(t, { FORGEJO_API_TOKEN: 'late' })
  for (const api of clients) await assert.rejects(ask(api), /Sem servidor/)
  setEnv(t, { FORGEJO_API_URL: `${LOCAL}/late`, FORGEJO_REPOSITORY: 'late/late' })
  for (const api of clients) assert.equal((await ask(api)).url, `${LOCAL}/late/repos/late/late`)
})

test('a repository and a token work as people type them', async (t) => {
  const clean = await ask(site.createApi({ repository: 'acme/site', token: 'secret' }))
  for (const repository of ['"acme/site"', "'acme/site'"]) {
    assert.deepEqual(await ask(site.createApi({ repository, token: 'secret' })), clean, repository)
  }
  for (const token of [
    '"secret"',
    "'secret'",
    'token secret',
    'Bearer secret',
    ' "Bearer secret"\n',
    'bearer  secret',
  ]) {
    assert.deepEqual(await ask(site.createApi({ repository: 'acme/site.git', token })), clean, token)
    setEnv(t, { FORGEJO_API_TOKEN: token, FORGEJO_REPOSITORY: 'acme/site.git' })
    assert.deepEqual(await ask(site.createApi()), clean, token)
  }
  const { message } = await failure(client([reply(401, 'bad: secret')], { token: '"token secret"' }).api.getIssue(1))
  assert.match(message, /bad: \*\*\*$/)
  await assert.rejects(ask(site.createApi({ token: '""' })), { code: 'CONFIG' })
})

test('token: false sends no Authorization, whatever the environment has', async (t) => {
  setEnv(t, { FORGEJO_API_TOKEN: 'own' })
  const { api, requests } = client([{}], { token: false })
  await Promise.all([ask(api), ask(api.repo('acme/docs'))])
  assert.deepEqual(
    requests.map(({ init }) => 'Authorization' in init.headers),
    [false, false],
  )
})

test('repo() gives a whole client with the same settings, and leaves its parent alone', async () => {
  const parent = site.createApi({ userAgent: 'given/1' })
  const child = parent.repo('org/name.git')
  assert.deepEqual(Object.keys(child), Object.keys(parent))
  assert.deepEqual(await ask(child), { url: `${LOCAL}/site/repos/org/name`, token: 'site', agent: 'given/1' })
  assert.equal((await ask(child.repo('a/b'))).url, `${LOCAL}/site/repos/a/b`)
  assert.equal((await ask(parent)).url, `${LOCAL}/site/repos/s/s`)
  const homeless = createApi({ base: LOCAL, token: 't', fetchImpl })
  assert.equal((await ask(homeless.repo('a/b'))).url, `${LOCAL}/repos/a/b`)
  for (const name of [undefined, '', 'site', 'a/b/c', '../x', 7]) {
    assert.throws(() => parent.repo(name), { code: 'INVALID_ARGUMENT', stack: /config\.test\.mjs/ })
  }
})
