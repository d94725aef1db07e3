import assert from 'node:assert/strict'
import { test } from 'node:test'
import { liveServer } from '../../support/live.mjs'
import { soak } from '../../support/soak.mjs'

const SHORT = { count: 200, mostWithGit: 3, seed: 7, inFlight: 15, latestMs: 1000 }

// The faults make about 13% of the calls fail, and 4.7% with recoverWrites. By chance alone, 200 calls go past these
// bounds less than once in a thousand runs. `broken` also names each rejection that its own faults do not explain.
const MOST_FAILED_PERCENT = { false: 21, true: 10 }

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
