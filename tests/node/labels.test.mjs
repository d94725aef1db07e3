import assert from 'node:assert/strict'
import { test } from 'node:test'
import { client, reply, routes, status } from '../support/mock.mjs'

const PRIORITIES = [
  { id: 1, name: 'prio/high' },
  { id: 2, name: 'prio/low' },
]

test('a name may lose to another of its exclusive scope, but a typo there is refused', async () => {
  const { api } = client(routes({ 'POST /issues/1/labels': [PRIORITIES[1]], 'GET /labels': PRIORITIES }))
  assert.deepEqual(await api.addLabels(1, ['prio/high', 'prio/low']), [PRIORITIES[1]])
  await assert.rejects(api.addLabels(1, ['prio/hihg', 'prio/low']), {
    code: 'UNKNOWN_LABEL',
    message: /prio\/hihg\. Aplicadas: prio\/low/,
    outcome: 'applied',
  })
  await assert.rejects(api.addLabels(1, 'prio/hihg'), { code: 'UNKNOWN_LABEL', outcome: 'not-applied' })
})

test("Forgejo 9 is given an organisation's label by id", async () => {
  const shared = { id: 9, name: 'shared' }
  const add = ({ body }) => (body.labels.includes(shared.id) ? [shared] : [])
  const on = (labels) =>
    client(routes({ 'POST /issues/1/labels': add, 'GET /labels': [], 'GET /orgs/acme/labels': labels }))
  assert.deepEqual(await on([shared]).api.addLabels(1, 'shared'), [shared])
  await assert.rejects(on(reply(403)).api.addLabels(1, 'shared'), {
    code: 'UNKNOWN_LABEL',
    message: /read:organization/,
  })
})

test('on Forgejo 13, which tries the segment as a name first, id 7 does not remove the label named 7', async () => {
  let held = [
    { id: 7, name: 'bug' },
    { id: 8, name: '7' },
  ]
  const { api } = client(({ method, path }) => {
    const segment = path.split('/').at(-1)
    const target = held.find(({ name }) => name === segment) ?? held.find(({ id }) => id === Number(segment))
    if (method === 'DELETE') held = held.filter((label) => label !== target)
    return held
  })
  await api.removeLabels(1, 'bug')
  assert.deepEqual(held, [{ id: 8, name: '7' }])
})

test('a change that stopped halfway is never called not-applied', async () => {
  const held = [
    { id: 1, name: 'a' },
    { id: 2, name: 'b' },
  ]
  const [done, refused] = [() => status(204), () => status(403)]
  await assert.rejects(client([held, refused, done]).api.removeLabels(1, ['a', 'b']), {
    status: 403,
    outcome: 'unknown',
  })
  await assert.rejects(client([held, refused]).api.removeLabels(1, ['a', 'b']), { outcome: 'not-applied' })
  await assert.rejects(client([held, done, refused]).api.setLabels(1, { remove: 'a', add: 'c' }), {
    outcome: 'unknown',
  })
  const cutRemoval = client([held, reply(200, '{"')])
  await assert.rejects(cutRemoval.api.setLabels(1, { remove: 'a', add: 'c' }), { outcome: 'unknown' })
  const restoreFails = client([held, done, [], refused])
  await assert.rejects(restoreFails.api.setLabels(1, { remove: 'a', add: 'c' }), {
    code: 'UNKNOWN_LABEL',
    outcome: 'unknown',
  })
})
