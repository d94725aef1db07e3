// Prints the benchmark's tables. Arguments name the sections to run, by default all.
// A further word keeps only the rows whose name contains it, in the sections that list methods.
import { cpus } from 'node:os'
import { features } from './features.mjs'
import { jobs } from './jobs.mjs'
import { memory, transfers } from './large-calls.mjs'
import { methods } from './methods.mjs'
import { headline, loopback } from './rivals.mjs'
import { trips } from './round-trips.mjs'

const SECTIONS = { headline, loopback, jobs, trips, features, transfers, methods, memory }

const words = process.argv.slice(2)
const filter = words.find((word) => !(word in SECTIONS)) ?? ''
const chosen = Object.entries(SECTIONS).filter(([name]) => words.length === 0 || words.includes(name))
if (chosen.length === 0) {
  console.error(`Name a section: ${Object.keys(SECTIONS).join(', ')}.`)
  process.exit(1)
}
console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}`)
for (const [, section] of chosen) await section(filter)
