// Prints the tables of docs/speed.md. Arguments choose sections: headline, methods, memory.
// A further word keeps only the methods whose name contains it.
import { execFileSync, fork } from 'node:child_process'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { cpus } from 'node:os'
import { fileURLToPath } from 'node:url'
import { cases } from './cases.mjs'
import { clients } from './clients.mjs'
import { interleave, timePerCall } from './measure.mjs'
import { BASE, memoryFetch } from './server.mjs'

const OURS = '../pkg/forgejo-api.mjs'
/** Modules with a `createApi` that load nothing else. @type {Record<string, string>} */
const ALONE = { ours: OURS, plain: './plain.mjs', ky: './ky.mjs' }
const RIVALS = ['plain', 'plain + timeout', 'ky', 'Octokit', 'gitea-js']

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url))
/** @param {number} value */
const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en')
/** @param {number} ms */
const time = (ms) => (ms < 1 ? `${figure(ms * 1000)} µs` : `${figure(ms)} ms`)
/** @param {string[]} cells */
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)
/** @param {string[]} cells */
const table = (...cells) => console.log(`\n| ${cells.join(' | ')} |\n|${'---|'.repeat(cells.length)}`)
/** @param {string[]} args */
const freshProcess = (...args) => Number(execFileSync(process.execPath, [beside('fresh-process.mjs'), ...args]))

/** @param {number} size @param {(base: string) => Promise<void>} use */
async function overLoopback(size, use) {
  const server = fork(beside('http-server.mjs'), [`${size}`])
  const [{ port }] = await once(server, 'message')
  await use(`http://127.0.0.1:${port}/api/v1`).finally(() => server.kill())
}

/** @param {Record<string, any>} apis @param {(api: any) => Promise<unknown>} call */
const tasks = (apis, call) => Object.fromEntries(Object.entries(apis).map(([name, api]) => [name, () => call(api)]))

async function headline() {
  /** @param {string} title @param {Record<string, number>} ms */
  const report = (title, ms) =>
    row(
      title,
      time(ms.ours),
      ...RIVALS.map((name) => (ms[name] ? `${time(ms[name])} (${(ms.ours / ms[name]).toFixed(2)}×)` : '')),
    )
  let turn = 0
  // Ten issues in turn, for the ten body lengths.
  const getIssue = (/** @type {any} */ api) => api.getIssue(1 + (turn++ % 10))
  const tenIssues = async (/** @type {any} */ api) => {
    const issues = []
    for (let count = 0; count < 10; count++) issues.push(await getIssue(api))
    return issues
  }
  /** @param {Record<string, number>} ms */
  const each = (ms) => Object.fromEntries(Object.entries(ms).map(([name, total]) => [name, total / 10]))
  const listIssues = (/** @type {any} */ api) => api.listIssues({ limit: Number.POSITIVE_INFINITY })

  table('Measure', 'ours', ...RIVALS)
  const inMemory = clients(BASE, memoryFetch(50))
  report('CPU, `getIssue`', each(await timePerCall(tasks(inMemory, tenIssues), 'cpu', 41)))
  report('CPU, a page of 50 issues', await timePerCall(tasks(inMemory, listIssues), 'cpu', 41))
  report(
    'Wall, 1,000 issues at 50 ms a request',
    await timePerCall(tasks(clients(BASE, memoryFetch(1000, 50)), listIssues), 'wall', 3),
  )
  await overLoopback(50, async (base) => {
    report(
      'Wall, `getIssue` over loopback HTTP',
      each(await timePerCall(tasks(clients(base, fetch), tenIssues), 'wall', 41)),
    )
    report('Wall, 50 issues over loopback HTTP', await timePerCall(tasks(clients(base, fetch), listIssues), 'wall', 41))
    const first = (/** @type {string} */ name) => freshProcess('first', ALONE[name], base)
    report('Wall, import and first call in a new process', await interleave(Object.keys(ALONE), 21, first))
  })
  /** @type {Record<string, string[]>} */
  const modules = {
    ours: [OURS],
    plain: [ALONE.plain],
    ky: ['ky'],
    Octokit: ['@octokit/core', '@octokit/plugin-retry', '@octokit/plugin-paginate-rest'],
    'gitea-js': ['gitea-js'],
    empty: ['./empty.mjs'],
    created: ['./created.mjs'],
  }
  const imports = await interleave(Object.keys(modules), 21, (name) => freshProcess('import', ...modules[name]))
  report('Wall, import in a new process', imports)
  console.log(
    `\nAn empty module imports in ${time(imports.empty)}. Import and \`createApi\` take ${time(imports.created)}. The file is ${figure(statSync(beside(OURS)).size / 1000)} kB.`,
  )
}

/** @param {string} filter */
async function methods(filter) {
  table('Method', 'Input', 'ours', '÷ plain', '÷ plain + timeout')
  for (const { method, note = '', size = 1, latencyMs, args } of cases.filter(({ method }) =>
    method.includes(filter),
  )) {
    const [{ ours, plain, 'plain + timeout': timed }, input] = [clients(BASE, memoryFetch(size, latencyMs)), args()]
    const ms = await timePerCall(
      tasks({ ours, plain, timed }, (api) => api[method](...input)),
      latencyMs ? 'wall' : 'cpu',
      15,
    )
    row(
      `\`${method}\``,
      note,
      time(ms.ours),
      ...[ms.plain, ms.timed].map((other) => `${(ms.ours / other).toFixed(2)}×`),
    )
  }
}

async function memory() {
  table('Method', 'Input', 'ours', 'plain')
  for (const [index, { method, note = '', size = 1 }] of cases.entries()) {
    if (!(method === 'listIssues' ? size >= 1000 : size > 1_000_000)) continue
    await overLoopback(size, async (base) => {
      const peak = (/** @type {string} */ name) => freshProcess('peak', ALONE[name], base, `${index}`)
      const megabytes = await interleave(['ours', 'plain'], 3, peak)
      row(`\`${method}\``, note, `${figure(megabytes.ours)} MB`, `${figure(megabytes.plain)} MB`)
    })
  }
}

const words = process.argv.slice(2)
const sections = { headline, methods: () => methods(words.find((word) => !(word in sections)) ?? ''), memory }
console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}`)
for (const [name, section] of Object.entries(sections)) {
  if (words.length === 0 || words.includes(name)) await section()
}
