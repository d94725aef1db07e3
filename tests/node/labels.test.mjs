import assert from 'node:assert/strict'
import { test } from 'node:test'
import { client, status } from '../support/stand-in.mjs'

test('a scope excuses a missing name only when it is exclusive', async () => {
  const add = (exclusive) => client([[{ name: 'prio/low', exclusive }]]).api.addLabels(1, ['prio/high', 'prio/low'])
  assert.equal((await add(true)).length, 1)
  await assert.rejects(add(false), { code: 'UNKNOWN_LABEL', message: /prio\/high\. Aplicadas: prio\/low/ })
  await assert.rejects(client([[{ name: 'prio/low', exclusive: true }]]).api.addLabels(1, 'prio/hihg'), {
    code: 'UNKNOWN_LABEL',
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
  const restoreFails = client([held, done, [], refused])
  await assert.rejects(restoreFails.api.setLabels(1, { remove: 'a', add: 'c' }), {
    code: 'UNKNOWN_LABEL',
    outcome: 'unknown',
  })
})
