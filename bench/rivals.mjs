// The commonest reads, beside other clients. A ratio is our time divided by theirs.
import { statSync } from 'node:fs'
import { CLIENTS } from './clients.mjs'
import { interleave, mapValues, timeOfSlowCall, timePerCall } from './measure.mjs'
import { inNewProcess, overLoopback } from './processes.mjs'
import { figure, ratio, row, table, time } from './report.mjs'
import { BASE, memoryFetch, quietServer } from './server.mjs'

/** @import { Connection } from './clients.mjs' */

const NAMES = Object.keys(CLIENTS)
const RIVALS = NAMES.filter((name) => name !== 'ours')
/** Plain fetch and gitea-js do not. */
const RETRYING = ['ofetch', 'fetch-retry', 'ky', 'Octokit']
const COLUMNS = ['ours', 'Fastest rival that retries', ...RIVALS]
const ROUNDS = 41

/** @param {string} title @param {Record<string, number>} ms */
function report(title, ms) {
  const [fastest] = RETRYING.toSorted((one, other) => ms[one] - ms[other])
  const rivals = RIVALS.map((name) => `${time(ms[name])} (${ratio(ms.ours, ms[name])})`)
  row(title, time(ms.ours), `${fastest} (${ratio(ms.ours, ms[fastest])})`, ...rivals)
}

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
const timeListIssues = async (connection, clock) =>
  timePerCall(await tasks(connection, (api) => api.listIssues()), clock, ROUNDS)

/** @param {number} size @param {number} [latencyMs] */
const inMemory = (size, latencyMs) => ({ base: BASE, fetchImpl: memoryFetch(quietServer(size), latencyMs) })

export async function headline() {
  table('Measure', ...COLUMNS)
  report('CPU, `getIssue`', await timeGetIssue(inMemory(50), 'cpu'))
  report('CPU, a page of 50 issues', await timeListIssues(inMemory(50), 'cpu'))
  await overLoopback(50, async (base) => {
    const ms = await interleave(NAMES, 21, (name) => inNewProcess('cold-start.mjs', name, base))
    report('Wall, import to first reply in a new process', ms)
  })
  const timeFarList = async (/** @type {string} */ method) =>
    timeOfSlowCall(await tasks(inMemory(1000, 50), (api) => api[method]()))
  report('Wall, 1,000 issues at 50 ms a request', await timeFarList('listIssues'))
  report('Wall, the same through `iterate`', await timeFarList('loopOverIssues'))
  const { size } = statSync(new URL('../pkg/forgejo-api.mjs', import.meta.url))
  row('The file', `${figure(size / 1000)} kB`, '', ...RIVALS.map(() => ''))
}

export async function loopback() {
  table('Over loopback HTTP', ...COLUMNS)
  await overLoopback(50, async (base) => {
    report('Wall, `getIssue`', await timeGetIssue({ base }, 'wall'))
    report('Wall, a page of 50 issues', await timeListIssues({ base }, 'wall'))
  })
}
