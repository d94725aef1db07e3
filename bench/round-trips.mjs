// The requests of each method's first call on a healthy server, and how many round trips they take.
// Requests that are in flight together share a round trip.
import { setTimeout as sleep } from 'node:timers/promises'
import { cases } from './cases.mjs'
import { pullRequests } from './changing-servers.mjs'
import { CLIENTS } from './clients.mjs'
import { FEATURES } from './features.mjs'
import { JOBS } from './jobs.mjs'
import { amount, row, table } from './report.mjs'
import { BASE, memoryFetch, quietServer } from './server.mjs'

/** @import { Server } from './server.mjs' */
/** @typedef {{ name: string, input: string, servers: () => Server, ours: (api: any) => Promise<unknown> }} Trial */

/** Long enough for a client to send all that it can without a reply. */
const GATHER_MS = 30
const LARGEST_SIZE = 10_000

/** @param {Trial} trial */
async function count({ servers, ours }) {
  const answer = memoryFetch(servers())
  const counts = { requests: 0, roundTrips: 0 }
  /** @type {Promise<void> | undefined} */
  let trip
  /** @param {string} url @param {RequestInit} init */
  async function fetchImpl(url, init) {
    counts.requests++
    trip ??= sleep(GATHER_MS).then(() => {
      counts.roundTrips++
      trip = undefined
    })
    return (await Promise.all([answer(url, init), trip]))[0]
  }
  await ours(await CLIENTS.ours({ base: BASE, fetchImpl: /** @type {typeof fetch} */ (fetchImpl) }))
  return counts
}

/** @returns {Trial[]} */
const trials = () => [
  ...cases
    .filter(({ size = 1, latencyMs }) => size <= LARGEST_SIZE && !latencyMs)
    .map(({ method, note = '', size = 1, args }) => ({
      name: `\`${method}\``,
      input: note,
      servers: () => quietServer(size),
      ours: (/** @type {any} */ api) => api[method](...args()),
    })),
  ...FEATURES.map(([name, size, unit, newJob]) => ({ name, input: amount(size, unit), ...newJob(size) })),
  ...JOBS.slice(0, -1).map(([method, input, , newJob]) => ({ name: `\`${method}\``, input, ...newJob() })),
  {
    name: '`upsertPullRequest`',
    input: 'a new one',
    servers: pullRequests(),
    ours: (api) => api.upsertPullRequest({ head: 'topic-2', base: 'main', title: 'Revisão' }),
  },
]

/** @param {string} filter */
export async function trips(filter) {
  table('Method', 'Input', 'Requests', 'Round trips')
  for (const trial of trials().filter(({ name }) => name.includes(filter))) {
    const { requests, roundTrips } = await count(trial)
    row(trial.name, trial.input, `${requests}`, `${roundTrips}`)
  }
}
