import assert from 'node:assert/strict'
import { test } from 'node:test'
import { liveServer } from '../../support/live.mjs'
import { soak } from '../../support/soak.mjs'

// A busy machine has 5 s to apply a late write before the client stops looking.
const SHORT = { count: 70, seed: 7, inFlight: 10, latestMs: 1000, backoffMs: 200 }

// Side by side, since most of the time goes in waiting.
test('a short soak', { concurrency: true }, async (t) => {
  const { server, checkedFetch } = await liveServer(t)
  const run = (recoverWrites) =>
    t.test(`recoverWrites: ${recoverWrites}`, async (t) => {
      const { figures, broken } = await soak(server, { ...SHORT, recoverWrites, fetchImpl: checkedFetch })
      t.diagnostic(JSON.stringify(figures))
      assert.deepEqual(broken, [])
      assert.ok(figures.kinds >= 10 && figures.faulted > 20 && figures.identical > 0)
      // Too few calls to hold to the long soak's 7%.
      assert.ok(figures['failed %'] < (recoverWrites ? 25 : 45))
    })
  await Promise.all([run(false), run(true)])
})
