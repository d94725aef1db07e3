import assert from 'node:assert/strict'
import { test } from 'node:test'
import { liveServer } from '../../support/live.mjs'
import { soak } from '../../support/soak.mjs'

const SHORT = { count: 200, mostWithGit: 3, seed: 7, inFlight: 15, latestMs: 1000 }

// Four faults in 27 end a write by default, and one in 27 does with recoverWrites. The bounds are about three standard
// deviations above that for 200 calls. `broken` also names each rejection that its own faults do not explain.
const MOST_FAILED_PERCENT = { false: 24, true: 11 }

// Side by side, since most of the time goes in waiting.
test('a short soak', { concurrency: true }, async (t) => {
  const { server, checkedFetch } = await liveServer(t)
  const run = (recoverWrites) =>
    t.test(`recoverWrites: ${recoverWrites}`, async (t) => {
      const { figures, broken } = await soak(server, { ...SHORT, recoverWrites, fetchImpl: checkedFetch })
      t.diagnostic(JSON.stringify(figures))
      assert.deepEqual(broken, [])
      assert.ok(figures.kinds >= 10 && figures.faulted > 60 && figures.identical > 0)
      assert.ok(figures['failed %'] <= MOST_FAILED_PERCENT[recoverWrites])
    })
  await Promise.all([run(false), run(true)])
})
