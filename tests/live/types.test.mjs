// Holds the generated types to a real server: tsc is shown each call that it accepted, and what it answered.
import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { test } from 'node:test'
import { createApi, ForgejoError } from '../../pkg/forgejo-api.mjs'
import { FORGEJO_ONLY } from '../../scripts/api/corrections.mjs'
import { readDescription } from '../../scripts/api/description.mjs'
import { operations } from '../support/api-description.mjs'
import { tour } from '../support/api-tour.mjs'
import { project } from '../support/project.mjs'
import { isGitea, MAJOR, skipOn, startServer } from '../support/server.mjs'

const OUT_OF_REACH = {
  'federation is off': /activitypub|nodeinfo/,
  'Git hooks are off': /hooks\/git/,
  'the server has no signing key, and the test no private one': /signing-key|gpg_key_verify/,
  'they need a second server': /migrate|mirror-sync|push_mirrors/,
  "they need a folder put in the server's storage": /unadopted\//,
  'they need a job to have run': /actions\/artifacts\//,
  'it needs a mirror': /\/convert$/,
  ...(isGitea
    ? { 'Gitea cannot write a note': /git\/notes/ }
    : { 'Forgejo panics on these deprecated routes': /issues\/{index}\/comments\/{id}/ }),
  ...(MAJOR === 9 && { 'Forgejo 9 cannot write a note': /git\/notes/ }),
  'it races with the merge that it cancels': /^DELETE .*\/merge$/,
}
const FEATURES = '[quota]\nENABLED = true\n[repository]\nENABLE_FLAGS = true\n'

/** Gitea's Actions objects share little with Forgejo's, which the types say. */
const HAS_OTHER_FIELDS = /\/actions\/(runners(?!\/registration)|runs|artifacts)/
const REQUIRED_QUERY = {
  'GET /topics/search': { q: 'site' },
  'GET /user/quota/check': { subject: 'size:all' },
  'GET /orgs/{org}/quota/check': { subject: 'size:all' },
}

const inFull = (text) => text.replace(/(^| )R(?=\/|$)/, '$1/repos/{owner}/{repo}')
const withoutNames = (route) => route.replace(/{.+?}/g, '{}')

/** The tools of the tour, and the calls that they made. */
function recorder(server, routes) {
  const [password, known, calls] = [randomUUID(), new Map(), []]
  const api = createApi({ base: server.base, token: server.token, onRetry() {} })
  // Tokens are managed with a password only.
  const withPassword = createApi({
    base: server.base,
    token: false,
    fetchImpl: (url, init) =>
      fetch(url, { ...init, headers: { ...init.headers, Authorization: `Basic ${btoa(`member:${password}`)}` } }),
  })

  const has = (route) => routes.includes(inFull(route))

  function know(values) {
    for (const [key, value] of Object.entries(values)) known.set(inFull(key), value)
  }

  function paramsOf(path) {
    const found = [...path.matchAll(/{(.+?)}/g)].map(({ 0: placeholder, 1: name, index }) => [
      name,
      known.get(path.slice(0, index) + placeholder) ?? known.get(name),
    ])
    return found.length > 0 ? Object.fromEntries(found) : undefined
  }

  async function call(shortRoute, body, { params, query, as } = {}) {
    const route = inFull(shortRoute)
    if (!has(route)) return undefined
    const [method, path] = route.split(' ')
    const usual = paramsOf(path)
    const options = { params: usual && { ...usual, ...params }, query, body, headers: as && { Sudo: as } }
    const result = await (path.includes('/tokens') ? withPassword : api).request(route, options)
    if (method === 'POST' && result?.id && !known.has(`${path}/{id}`)) known.set(`${path}/{id}`, result.id)
    calls.push({ route, options, result })
    return result
  }

  async function tryEach(method, options) {
    // The longest first, so that a thing is deleted before what holds it.
    const depth = (route) => route.split('/').length
    const chosen = routes.filter((route) => route.startsWith(method)).sort((one, other) => depth(other) - depth(one))
    for (const route of chosen) {
      if (method === 'DELETE' && calls.some((made) => made.route === route)) continue
      if (Object.values(paramsOf(route.split(' ')[1]) ?? {}).includes(undefined)) continue
      await call(route, undefined, { query: REQUIRED_QUERY[route], ...options }).catch((error) => {
        if (!(error instanceof ForgejoError && error.code === 'HTTP')) throw error
      })
    }
  }

  return { server, password, has, know, call, tryEach, calls }
}

/** A line for tsc. JSON is a literal type too, and one that may have fields which the description lacks. */
function assertion({ route, options, result }, index) {
  const sent = JSON.stringify(options, (_, value) => (value instanceof Blob ? 'BLOB' : value))
  const received = result instanceof Uint8Array ? 'Bytes' : JSON.stringify(result)
  return [
    `const reply${index} = await api.request('${route}', ${sent.replace('"BLOB"', 'new Blob([])')})`,
    `accepts<typeof reply${index}, ${received}>()`,
  ].join('; ')
}

test("the types fit the server's replies", async (t) => {
  const server = await startServer({ extraSettings: FEATURES })
  t.after(server.stop)
  const described = await readDescription(new URL('/swagger.v1.json', server.base).href)
  const onServer = new Set(described.operations.map(({ route }) => withoutNames(route)))
  const shared = operations
    .map(({ route }) => route)
    .filter((route) => onServer.has(withoutNames(route)) && !(isGitea && HAS_OTHER_FIELDS.test(route)))
  const tools = recorder(server, shared)
  await tour(tools)

  await t.test('tsc accepts each call, and each reply as its result', (t) => {
    const { copy, write, typeCheck } = project(t)
    const lines = [
      "import { type Bytes, forgejoApi as api } from './forgejo-api.mjs'",
      'declare function accepts<Typed, Sent extends Typed>(): Sent',
      ...tools.calls.map(assertion),
    ]
    const routeAt = (_, line) => tools.calls[line - 3].route
    copy('pkg/forgejo-api.d.mts')
    write('typed.mts', lines.join('\n'))
    try {
      typeCheck()
    } catch ({ message }) {
      assert.fail(message.replace(/typed\.mts\((\d+),\d+\)/g, routeAt))
    }
  })

  await t.test('every typed operation of the server was called, but for those out of reach', (t) => {
    const called = new Set(tools.calls.map(({ route }) => route))
    const isOutOfReach = (route) => Object.values(OUT_OF_REACH).some((some) => some.test(route))
    t.diagnostic(`${tools.calls.length} calls of ${called.size} operations`)
    assert.deepEqual(
      shared.filter((route) => !called.has(route) && !isOutOfReach(route)),
      [],
    )
  })

  await t.test(
    "a field is excused as Forgejo's own only if Gitea's description lacks it",
    skipOn({ forgejo: 'it asks about Gitea' }),
    () => {
      const has = (name, field) => field in described.definitions[name].properties
      const excused = Object.entries(FORGEJO_ONLY).flatMap(([name, list]) => list.split(' ').map((key) => [name, key]))
      assert.deepEqual(
        excused.filter(([name, field]) => has(name, field)),
        [],
      )
    },
  )
})
