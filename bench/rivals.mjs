// The commonest reads, beside other clients. A ratio is our time divided by theirs.
import { statSync } from 'node:fs'
import { CLIENTS } from './clients.mjs'
import { interleave, mapValues, timePerCall } from './measure.mjs'
import { inNewProcess, overLoopback } from './processes.mjs'
import { figure, ratio, row, table, time } from './report.mjs'
import { BASE, memoryFetch, quietServer } from './server.mjs'

/** @import { Connection } from './clients.mjs' */

const NAMES = Object.keys(CLIENTS)
const RIVALS = NAMES.filter((name) => name !== 'ours')
const ROUNDS = 41

/** @param {string} title @param {Record<string, number>} ms */
const report = (title, ms) =>
  row(title, time(ms.ours), ...RIVALS.map((name) => `${time(ms[name])} (${ratio(ms.ours, ms[name])})`))

/** @param {Connection} connection @param {(api: any) => Promise<unknown>} call */
async function tasks(connection, call) {
  const apis = await Promise.all(NAMES.map((name) => CLIENTS[name](connection)))
  return Object.fromEntries(NAMES.map((name, index) => [name, () => call(apis[index])]))
}

/** The mean of ten issues, for the ten lengths of body. @param {Connection} connection @param {'cpu' | 'wall'} clock */
async function timeGetIssue(connection, clock) {
  const tenIssues = await tasks(connection, async (api) => {
    const issues = []
    for (let number = 1; number <= 10; number++) issues.push(await api.getIssue(number))
    return issues
  })
  return mapValues(await timePerCall(tenIssues, clock, ROUNDS), (ms) => ms / 10)
}

/** @param {Connection} connection @param {'cpu' | 'wall'} clock */
const timeListIssues = async (connection, clock, rounds = ROUNDS) =>
  timePerCall(await tasks(connection, (api) => api.listIssues()), clock, rounds)

/** @param {number} size @param {number} [latencyMs] */
const inMemory = (size, latencyMs) => ({ base: BASE, fetchImpl: memoryFetch(quietServer(size), latencyMs) })

export async function headline() {
  table('Measure', 'ours', ...RIVALS)
  report('CPU, `getIssue`', await timeGetIssue(inMemory(50), 'cpu'))
  report('CPU, a page of 50 issues', await timeListIssues(inMemory(50), 'cpu'))
  await overLoopback(50, async (base) => {
    const ms = await interleave(NAMES, 31, (name) => inNewProcess('cold-start.mjs', name, base))
    report('Wall, import to first reply in a new process', ms)
  })
  report('Wall, 1,000 issues at 50 ms a request', await timeListIssues(inMemory(1000, 50), 'wall', 3))
  const { size } = statSync(new URL('../pkg/forgejo-api.mjs', import.meta.url))
  row('The file', `${figure(size / 1000)} kB`, ...RIVALS.map(() => ''))
}

export async function loopback() {
  table('Over loopback HTTP', 'ours', ...RIVALS)
  await overLoopback(50, async (base) => {
    report('Wall, `getIssue`', await timeGetIssue({ base }, 'wall'))
    report('Wall, a page of 50 issues', await timeListIssues({ base }, 'wall'))
  })
}
