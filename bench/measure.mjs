// Medians of interleaved rounds, so that a slow spell of the machine falls on every client alike.
import { setImmediate as nextTurn } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'

const ROUND_MS = 40
const WARM_UP_MS = 400

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

const clocks = {
  wall: () => performance.now(),
  // Of the whole process, so the collector's and the compiler's threads count.
  cpu() {
    const { user, system } = process.cpuUsage()
    return (user + system) / 1000
  },
}

/**
 * @param {string[]} names
 * @param {number} rounds
 * @param {(name: string) => Promise<number> | number} sample
 * @returns {Promise<Record<string, number>>}
 */
export async function interleave(names, rounds, sample) {
  const samples = names.map(() => /** @type {number[]} */ ([]))
  for (let round = 0; round < rounds; round++) {
    // Rotated, so that no client always inherits the same neighbour's garbage.
    for (let turn = 0; turn < names.length; turn++) {
      const index = (turn + round) % names.length
      samples[index].push(await sample(names[index]))
    }
  }
  return Object.fromEntries(names.map((name, index) => [name, median(samples[index])]))
}

/** @typedef {Record<string, () => Promise<unknown>>} Tasks */

/** A comparison is fair only between tasks that give the same result. @param {Tasks} tasks */
async function checkAlike(tasks) {
  const names = Object.keys(tasks)
  const results = await Promise.all(names.map((name) => tasks[name]()))
  const odd = names.find((_, index) => !isDeepStrictEqual(results[index], results[names.indexOf('plain')]))
  if (odd) throw new Error(`${odd} gives another result than plain`)
}

/** Milliseconds for one call of each task, where a call is mostly waiting. @param {Tasks} tasks */
export async function timeOfSlowCall(tasks, rounds = 3) {
  await checkAlike(tasks)
  return interleave(Object.keys(tasks), rounds, async (name) => {
    const start = performance.now()
    await tasks[name]()
    return performance.now() - start
  })
}

/**
 * Milliseconds for one call of each task.
 * @param {Tasks} tasks
 * @param {keyof typeof clocks} clock
 * @param {number} rounds
 */
export async function timePerCall(tasks, clock, rounds) {
  await checkAlike(tasks)
  /** @type {Record<string, number>} */
  const callsPerRound = {}
  for (const [name, task] of Object.entries(tasks)) {
    let calls = 0
    const start = performance.now()
    for (; performance.now() - start < WARM_UP_MS; calls++) await task()
    callsPerRound[name] = Math.ceil((calls * ROUND_MS) / (performance.now() - start))
  }
  return interleave(Object.keys(tasks), rounds, async (name) => {
    await nextTurn()
    const start = clocks[clock]()
    for (let call = 0; call < callsPerRound[name]; call++) await tasks[name]()
    return (clocks[clock]() - start) / callsPerRound[name]
  })
}

/**
 * @template T, U
 * @param {Record<string, T>} record
 * @param {(value: T) => U} convert
 */
export const mapValues = (record, convert) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]))
