// Every paged list that the server describes, read by someone who is no site admin, three rows at a time.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createApi } from '../../../pkg/forgejo-api.mjs'
import { fillLists, PAGE_CAP, R, READER, REPOSITORY } from '../../support/filled-lists.mjs'
import { liveServer } from '../../support/live.mjs'
import { servedRoutes, shape } from '../../support/served-routes.mjs'

const NOT_FILLED = {
  '/admin/cron': 'the server fills it',
  '/admin/unadopted': "needs repositories put on the server's disk",
  '/admin/hooks': 'the same handler as the other hooks',
  '/admin/actions/runs': 'the same handler as the other runs',
  '/admin/actions/jobs': 'the same handler as the other jobs',
  '/admin/actions/runners': 'the same handler as the other runners',
  [`${R}/actions/tasks`]: 'needs a runner',
  [`${R}/actions/artifacts`]: 'needs a runner',
  [`${R}/actions/runs/{run_id}/artifacts`]: 'needs a runner',
  [`${R}/push_mirrors`]: 'needs a second server',
  '/user/gpg_keys': 'needs GnuPG',
  '/users/{username}/gpg_keys': 'needs GnuPG',
  '/user/stopwatches': 'starting one stops the other',
  '/users/{username}/tokens': 'refuses a token',
}
const SWITCHED_OFF = /\/quota\//

/** A route that Forgejo lacks goes as a bare path. */
function target({ route, params, query, giteaOnly }) {
  if (!giteaOnly) return [`GET ${route}`, { params, query }]
  return [route.replace(/{(.+?)}/g, (placeholder, name) => params[name] ?? placeholder), { query }]
}

test('the list sweep', async (t) => {
  const { server, checkedFetch } = await liveServer(t, { pageCap: PAGE_CAP })
  const { served, unlessServed } = await servedRoutes(server)
  const lists = await fillLists(server)
  const readerToken = await server.newToken(READER, 'all')

  await t.test('leaves out no list without a reason', async () => {
    const isPaged = ({ route, parameters }) => route.startsWith('GET') && parameters.some(({ name }) => name === 'page')
    const paged = served.filter(isPaged).map(({ route }) => route.slice('GET '.length))
    const covered = [...lists.map(({ route }) => route), ...Object.keys(NOT_FILLED)].map(shape)
    assert.ok(paged.length > 90)
    assert.deepEqual(
      paged.filter((path) => !covered.includes(shape(path)) && !SWITCHED_OFF.test(path)),
      [],
    )
  })

  for (const list of lists) {
    await t.test(list.route, unlessServed(`GET ${list.route}`), async () => {
      const token = list.admin ? server.token : readerToken
      const fetchImpl = list.giteaOnly || list.unpagedOnForgejo ? fetch : checkedFetch
      const api = createApi({ base: server.base, repository: REPOSITORY, token, fetchImpl })
      const keys = (rows) => rows.map(list.keyOf).filter((key) => key !== undefined)
      const [route, options] = target(list)

      const whole = await api.paginate(route, options)
      assert.deepEqual(keys(whole).sort(), list.expected.toSorted())

      const iterated = []
      for await (const row of api.iterate(route, options)) iterated.push(row)
      assert.deepEqual(keys(iterated), keys(whole))

      const limit = PAGE_CAP + 1
      assert.equal((await api.paginate(route, { ...options, limit })).length, limit)
    })
  }
})
