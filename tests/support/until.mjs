import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'

/** Resolves the first truthy result of `check`. */
export async function until(what, check, timeoutMs = 60_000) {
  const began = Date.now()
  // Ever less often, since on a busy machine the polls would slow down what they wait for.
  for (; Date.now() - began < timeoutMs; await sleep(Math.min(25 + (Date.now() - began) / 5, 1000))) {
    const value = await check()
    if (value) return value
  }
  assert.fail(`gave up waiting for ${what}`)
}
