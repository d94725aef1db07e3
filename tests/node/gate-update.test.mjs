// The update of a branch that is behind, in autoMerge with updateBranch.
import assert from 'node:assert/strict'
import { fakePull, merged, open, PULL } from '../support/fake-pull.mjs'
import { failure, inTurn, reply, status } from '../support/mock.mjs'
import { elapsed, virtualTest as test } from '../support/virtual-time.mjs'

const UPDATE = 'POST /pulls/7/update'
const behind = { ...open, merge_base: 'older', base: { ref: 'main', sha: 'base0' } }
const updated = { ...behind, head: { sha: 'def' }, merge_base: 'base0', mergeable: null }

function updating(overrides, options) {
  const fake = fakePull({ [PULL]: behind, ...overrides }, options)
  const updates = () => fake.sent().filter((line) => line === UPDATE).length
  return { done: fake.api.autoMerge(7, { updateBranch: true }), updates }
}

for (const code of [409, 413, 422, 500, 502]) {
  test(`a ${code} with the pull request unchanged comes out as itself, after one request`, async () => {
    const { done, updates } = updating({ [UPDATE]: reply(code, '{"message":"no"}') })
    const error = await failure(done)
    assert.deepEqual([error.status, error.outcome, updates(), elapsed()], [code, 'not-applied', 1, 0])
    assert.match(error.path, /\/update$/)
  })
}

test('a failed update is no missed poll, even after polls that worked', async () => {
  const { done, updates } = updating({ [PULL]: inTurn(updated, behind), [UPDATE]: reply(503) })
  assert.deepEqual([(await failure(done)).status, updates()], [503, 1])
})

test("it is retried by the caller's options", async () => {
  for (const retries of [0, 2]) {
    const { done, updates } = updating({ [UPDATE]: reply(429) }, { retries, retryStatuses: [429] })
    assert.deepEqual([(await failure(done)).status, updates()], [429, retries + 1])
  }
})

test("losing to another writer's update, push or merge, or failing after its own has landed, goes back to waiting", async () => {
  for (const [code, next] of [
    [500, updated],
    [409, updated],
    [502, updated],
    [422, merged],
  ]) {
    const { done, updates } = updating({ [PULL]: inTurn(behind, next, merged), [UPDATE]: reply(code) })
    assert.deepEqual([(await done).merged, updates()], [true, 1])
  }
})

test('a merge_base that lags does not cause a second update', async () => {
  const lagging = { ...updated, merge_base: 'older' }
  const { done, updates } = updating({
    [PULL]: inTurn(behind, lagging, lagging, merged),
    'GET /commits': ({ query }) => (query.not === 'abc' ? [{ sha: 'base0' }] : []),
    [UPDATE]: () => status(200),
  })
  assert.deepEqual([(await done).merged, updates()], [true, 1])
})

test('an update that worked does not make a later failure applied', async () => {
  const { done } = updating({ [PULL]: inTurn(behind, updated), [UPDATE]: () => status(200) })
  await assert.rejects(done, { code: 'CHECKS_TIMEOUT', outcome: 'not-applied' })
})
