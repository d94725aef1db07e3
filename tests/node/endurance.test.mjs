// Each scenario runs in a process of its own, which must also exit by itself.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { MIB, runScenario } from '../support/scenario.mjs'

async function run(t, scenario) {
  const result = await runScenario(t, ['endurance.mjs', scenario])
  assert.equal(result.stderr, '')
  return result
}

for (const scenario of ['200,000 calls', '1,000 at once']) {
  test(`${scenario}, failures and aborts among them, leave nothing behind`, async (t) => {
    const { ends, wasmGrowth, heapGrowth, listeners, timers } = await run(t, scenario)
    assert.deepEqual(Object.keys(ends).sort(), [
      'CHECKS_FAILED',
      'HTTP',
      'INVALID_ARGUMENT',
      'NETWORK',
      'aborted',
      'resolved',
    ])
    assert.deepEqual([listeners, timers], [0, 0])
    assert.ok(wasmGrowth <= MIB / 8 && heapGrowth < MIB)
  })
}

test('iterate keeps memory flat over 100,000 items', async (t) => {
  const { inOrder, wasmGrowth, heapGrowth } = await run(t, 'long iteration')
  assert.equal(inOrder, 100_000)
  // It keeps a few bytes of each item, to repeat none.
  assert.ok(wasmGrowth < 4 * MIB && heapGrowth < MIB)
})

test('an endless body is refused under a memory cap', async (t) => {
  const { ends, wasmBytes, peakBytes } = await run(t, 'endless body')
  assert.deepEqual(ends, { TOO_LARGE: 3, HTTP: 1, TIMEOUT: 1 })
  assert.ok(wasmBytes < 8 * MIB && peakBytes < 512 * MIB)
})
