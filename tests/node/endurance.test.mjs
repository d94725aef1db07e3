// Each scenario runs in a process of its own, which must also exit by itself.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

const MIB = 2 ** 20

async function run(t, scenario) {
  const script = fileURLToPath(new URL('../support/endurance.mjs', import.meta.url))
  // Every timer in the scenarios is longer than this, so one left behind fails the test.
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--expose-gc', script, scenario], {
    timeout: 240_000,
  })
  assert.equal(stderr, '')
  t.diagnostic(stdout.trim())
  return JSON.parse(stdout)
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

test('an endless body is refused under a memory cap', async (t) => {
  const { ends, wasmBytes, peakBytes } = await run(t, 'endless body')
  assert.deepEqual(ends, { TOO_LARGE: 3, HTTP: 1, TIMEOUT: 1 })
  assert.ok(wasmBytes < 8 * MIB && peakBytes < 512 * MIB)
})
