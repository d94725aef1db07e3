// The short run of the races. `npm run soak` has the long one.
import { test } from 'node:test'
import { liveServer } from '../../support/live.mjs'
import { DATABASES, RACES, runRace } from '../../support/races.mjs'

// Few issues at once, since this file shares the machine with others and its requests time out after 5 s.
const SHORT = { issues: 8, issuesAtOnce: 2, increments: 1, boards: 3, seed: 1 }

for (const database of DATABASES) {
  // Two at a time, since a race spends most of its time waiting out faults.
  test(`eight processes on ${database}`, { concurrency: 2 }, async (t) => {
    const { server } = await liveServer(t, { database })
    const run = ([name, race]) =>
      t.test(name, async (t) => t.diagnostic(JSON.stringify(await runRace(server, race, SHORT))))
    await Promise.all(Object.entries(RACES).map(run))
  })
}
