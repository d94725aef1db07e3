// The long soak of writes in both modes, then the long races. Usage: npm run soak -- [writes | races] [calls] [seed]
import assert from 'node:assert/strict'
import { longRaces } from '../../support/races.mjs'
import { startServer } from '../../support/server.mjs'
import { soak } from '../../support/soak.mjs'

const IN_FLIGHT = 32
const MOST_FAILED_PERCENT = 7

async function longWrites(count = 1200, seed = 2027) {
  const server = await startServer()
  try {
    const run = (recoverWrites) => soak(server, { count, seed, inFlight: IN_FLIGHT, latestMs: 5000, recoverWrites })
    const [usual, recovering] = [await run(false), await run(true)]
    const row = (name) => [name, { default: usual.figures[name], recoverWrites: recovering.figures[name] }]
    console.table(Object.fromEntries(Object.keys(usual.figures).map(row)))

    const causes = {}
    for (const { kind, cause } of recovering.failures) {
      causes[kind] = { ...causes[kind], [cause]: (causes[kind]?.[cause] ?? 0) + 1 }
    }
    console.log('What failed with recoverWrites:')
    console.table(causes)

    assert.deepEqual([...usual.broken, ...recovering.broken], [])
    assert.ok(recovering.figures['failed %'] < MOST_FAILED_PERCENT, `${MOST_FAILED_PERCENT}% of calls or more failed`)
  } finally {
    await server.stop()
  }
}

const PARTS = { writes: longWrites, races: () => longRaces() }
const args = process.argv.slice(2)
const parts = Object.hasOwn(PARTS, args[0]) ? [PARTS[args.shift()]] : Object.values(PARTS)
const numbers = args.map(Number)
assert.ok(numbers.every(Number.isInteger), 'Usage: npm run soak -- [writes | races] [calls] [seed]')
for (const part of parts) await part(...numbers)
