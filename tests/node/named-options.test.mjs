// Labels, milestones and people that are given by name: on creation, in filters, and in ensureLabels.
import assert from 'node:assert/strict'
import { fated, listing, lostAfter } from '../support/lossy.mjs'
import { client, range, reply, routes } from '../support/mock.mjs'
import { virtualTest as test } from '../support/virtual-time.mjs'

const ORG_LABELS = [{ id: 900, name: 'shared' }]
const MILESTONES = [
  { id: 4, title: 'v2', state: 'closed' },
  { id: 5, title: 'v20', state: 'open' },
]

function tracker(overrides, fates = []) {
  const labels = range(70, (id) => ({ id, name: `label ${id}` }))
  const created = ({ body }) => ({
    number: 1,
    title: body.title,
    draft: body.title.startsWith('WIP:'),
    labels: [...labels, ...ORG_LABELS].filter(({ id }) => body.labels?.includes(id)),
    assignees: body.assignees?.map((login) => ({ login: login.toLowerCase() })) ?? null,
    milestone: MILESTONES.find(({ id }) => id === body.milestone) ?? null,
  })
  const table = {
    'GET /labels': listing(labels),
    'GET /orgs/acme/labels': listing(ORG_LABELS),
    'GET /milestones': ({ query }) =>
      listing(MILESTONES.filter(({ state }) => ['all', state].includes(query.state ?? 'open'))),
    'POST /labels': fated(fates, ({ body }) => labels[labels.push({ id: labels.length + 1, ...body }) - 1]),
    'POST /issues': created,
    'POST /pulls': created,
    ...overrides,
  }
  return { labels, ...client(routes(table)) }
}

for (const [method, required] of [
  ['createIssue', { title: 't' }],
  ['createPullRequest', { title: 't', head: 'x', base: 'main' }],
]) {
  test(`${method} sends the ids of labels and a milestone, and the assignees, in one write`, async () => {
    const { api, writes } = tracker()
    await api[method]({ ...required, labels: ['label 66', 'shared'], assignees: ['Bot'], milestone: 'v2' })
    assert.deepEqual(
      writes().map(({ body }) => body),
      [{ ...required, labels: [66, 900], assignees: ['Bot'], milestone: 4 }],
    )
  })

  test(`${method} creates nothing when a name is unknown`, async () => {
    for (const overrides of [
      {},
      { 'GET /orgs/acme/labels': reply(404, '{}') },
      { 'GET /orgs/acme/labels': reply(403) },
    ]) {
      const { api, writes } = tracker(overrides)
      await assert.rejects(api[method]({ ...required, labels: ['label 1', 'LABEL 2'] }), {
        code: 'UNKNOWN_LABEL',
        message: /LABEL 2/,
      })
      await assert.rejects(api[method]({ ...required, milestone: 'v' }), { code: 'INVALID_ARGUMENT' })
      assert.deepEqual(writes(), [])
    }
  })

  test(`${method} says so when the server drops an option`, async () => {
    const bare = { number: 1, labels: [], assignees: null, milestone: null }
    const { api } = tracker({ 'POST /issues': bare, 'POST /pulls': bare })
    for (const option of [{ labels: 'label 1' }, { assignees: ['bot'] }, { milestone: 'v2' }]) {
      await assert.rejects(api[method]({ ...required, ...option }), { outcome: 'applied' })
    }
  })
}

test('a draft gets one prefix', async () => {
  for (const [title, draft, sent] of [
    ['t', true, 'WIP: t'],
    ['WIP: t', true, 'WIP: t'],
    ['t', false, 't'],
  ]) {
    const { api, writes } = tracker()
    await api.createPullRequest({ head: 'x', base: 'main', title, draft })
    assert.equal(writes()[0].body.title, sent)
  }
})

const ISSUES = [
  {
    number: 3,
    assignees: [{ login: 'other' }, { login: 'Bot' }],
    milestone: null,
    updated_at: '2026-01-01T08:59:59-03:00',
  },
  { number: 2, assignees: null, milestone: MILESTONES[0], updated_at: '2026-01-01T09:00:00-03:00' },
  { number: 1, assignees: [{ login: 'other' }], milestone: MILESTONES[1], updated_at: '2025-01-01T00:00:00Z' },
]

for (const [filter, key, expected] of [
  [{ assignee: 'bot' }, 'assigned_by', [3]],
  [{ milestone: 'v2' }, 'milestones', [2]],
  [{ since: '2026-01-01T12:00:00Z' }, 'since', [2]],
  [{ since: new Date('2026-01-01T11:00:00Z') }, 'since', [3, 2]],
]) {
  test(`listIssues(${JSON.stringify(filter)}) is sent, and holds even if the server ignores it`, async () => {
    const { api, requests } = tracker({ 'GET /issues': ISSUES })
    const numbers = (await api.listIssues(filter)).map(({ number }) => number)
    assert.deepEqual([numbers, key in requests.at(-1).query], [expected, true])
  })
}

test('an unknown milestone matches no issue, although the server drops the filter', async () => {
  assert.deepEqual(await tracker({ 'GET /issues': ISSUES }).api.listIssues({ milestone: 'v3' }), [])
})

test('ensureLabels creates only what is missing, once, and resolves each label in order', async () => {
  for (const fates of [[], [lostAfter]]) {
    const { api, labels, writes } = tracker({}, fates)
    const own = { name: 'new', color: '#aabbcc', description: 'd' }
    const wanted = [own, { name: 'shared' }, { name: 'label 66', color: '#000000' }, { name: 'plain' }, own]
    const ids = async () => (await api.ensureLabels(wanted)).map(({ id }) => id)
    assert.deepEqual([await ids(), await ids(), writes().length], [[71, 900, 66, 72, 71], [71, 900, 66, 72, 71], 2])
    assert.deepEqual(labels[70], { id: 71, ...own })
    assert.match(labels[71].color, /^#?[0-9a-f]{6}$/)
  }
})

test("ensureLabels works in a user's repository, and creates nothing while the organisation cannot be read", async () => {
  const ensure = (code) =>
    tracker({ 'GET /orgs/acme/labels': reply(code, '{}') }).api.ensureLabels([{ name: 'shared' }])
  assert.equal((await ensure(404))[0].id, 71)
  await assert.rejects(ensure(500), { status: 500 })
})
