import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'

/** Resolves the first truthy result of `check`. */
export async function until(what, check, timeoutMs = 60_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(50)) {
    const value = await check()
    if (value) return value
  }
  assert.fail(`gave up waiting for ${what}`)
}
