// Mixed writes through the fault proxy, then the server's state against what the calls reported.
import { setTimeout as sleep } from 'node:timers/promises'
import { createApi, ForgejoError } from '../../pkg/forgejo-api.mjs'
import { startFaultProxy } from './fault-proxy.mjs'
import { causeOf, describe } from './rejections.mjs'
import { newRepository } from './server.mjs'
import { planWrites } from './soak-writes.mjs'

const TIMEOUT_MS = 5000
// A push can finish after its request was cut.
const LAST_PUSH_MS = 2000
// A verification is unclear when its own reads all fail, or when an identical write's copy may be the one that it sees.
const MOST_UNCLEAR = 0.04
const VERDICTS = ['succeeded', 'not-applied', 'applied', 'unknown']

async function verdictOf(call) {
  try {
    return { verdict: 'succeeded', id: await call }
  } catch (error) {
    const isOurs = error instanceof ForgejoError && VERDICTS.includes(error.outcome)
    return { verdict: isOurs ? error.outcome : 'foreign', error }
  }
}

/** How often one write's calls and its copies on the server disagree, in each way. */
function breaches(results, copies) {
  const count = (verdict) => results.filter((result) => result.verdict === verdict).length
  const ids = results.map(({ id }) => id).filter(Boolean)
  const wrongIds = ids.length - new Set(ids.filter((id) => copies.includes(id))).size
  const duplicates = Math.max(0, copies.length - results.length)
  return {
    duplicates,
    'success without its write': Math.max(wrongIds, count('succeeded') + count('applied') - copies.length),
    'false not-applied': Math.max(0, copies.length - duplicates - (results.length - count('not-applied'))),
    'exceptions with no outcome': count('foreign'),
  }
}

async function audit(reports) {
  const [figures, broken] = [Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0])), []]
  for (const [write, results] of reports) {
    const copies = await write.copies()
    for (const { verdict } of results) if (verdict in figures) figures[verdict]++
    for (const [name, count] of Object.entries(breaches(results, copies))) {
      figures[name] = (figures[name] ?? 0) + count
      const calls = results.map(({ verdict, id, error }) => `${verdict} ${error ?? id ?? ''}`).join('; ')
      if (count) broken.push(`${write.key}: ${name}. The calls: ${calls}. The server has [${copies}].`)
    }
  }
  return { figures, broken }
}

/** Resolves the `figures`, a line for each promise that was `broken`, and the `failures` with their causes. */
export async function soak(server, { count, seed, mostWithGit, inFlight, latestMs, ...options }) {
  const repo = await newRepository(server)
  const queue = await planWrites(server, repo, { count, seed, mostWithGit })
  const reports = new Map(queue.map((write) => [write, []]))
  const proxy = await startFaultProxy(server, { seed, latestMs })
  const client = { requestTimeoutMs: TIMEOUT_MS, ...options }
  const api = createApi({ ...repo.options, base: proxy.base, onRetry() {}, ...client })
  const failures = []
  async function work() {
    for (let write = queue.shift(); write; write = queue.shift()) {
      const result = await verdictOf(write.send(api))
      reports.get(write).push(result)
      if (result.error)
        failures.push({ kind: write.kind, error: result.error, cause: causeOf(result.error, proxy, client) })
    }
  }
  await Promise.all(Array.from({ length: inFlight }, work))
  await proxy.close()
  await sleep(LAST_PUSH_MS)

  const { figures, broken } = await audit(reports)
  const report = (cause) =>
    failures.filter((failure) => failure.cause === cause).map(({ kind, error }) => `${kind}: ${describe(error, proxy)}`)
  broken.push(...report(undefined).map((line) => `The faults do not explain ${line}`))
  const unclear = report('unclear')
  if (unclear.length > Math.ceil(count * MOST_UNCLEAR)) broken.push(...unclear.map((line) => `Too many like ${line}`))

  const planned = {
    calls: count,
    kinds: new Set([...reports.keys()].map(({ kind }) => kind)).size,
    identical: [...reports.values()].filter(({ length }) => length > 1).flat().length,
  }
  // What a busy machine makes time out says nothing about the client.
  const slow = report('slow server').length
  const failed = {
    slow,
    unclear: unclear.length,
    'failed %': Math.round((1000 * (failures.length - slow)) / count) / 10,
  }
  return { figures: { ...planned, ...proxy.counts, ...figures, ...failed }, broken, failures }
}
