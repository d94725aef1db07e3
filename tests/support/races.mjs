// Eight processes race on one account through the fault proxy. The server's state is then held against their answers.
import assert from 'node:assert/strict'
import { FAULTS, startFaultProxy } from './fault-proxy.mjs'
import { auditQueue, QUEUED, startCi } from './merge-queue.mjs'
import { range } from './mock.mjs'
import { seeded } from './random.mjs'
import { causeOf, describe } from './rejections.mjs'
import { newRepository, startServer } from './server.mjs'
import { startWorker } from './workers.mjs'

export const DATABASES = ['sqlite', 'postgres']

const WORKERS = 8
const FAULTED_SHARE = 1 / 10
const CLIENT = { recoverWrites: true, retries: 6, backoffMs: 100, requestTimeoutMs: 5000, locale: 'en' }

/** A server cut off in a merge or an update leaves the pull request half done, which no client can finish. */
function chooser(seed) {
  const random = seeded(`races ${seed}`)
  return ({ url }) => {
    const faults = /\/(merge|update)\b/.test(url) ? FAULTS.filter((fault) => fault !== 'cut both') : FAULTS
    return random.next() < FAULTED_SHARE && random.pick(faults)
  }
}

/** With `recoverWrites` and six retries, a call may reject only for a timeout, or for a refusal that it cannot read. */
const EXCUSES = ['timeout', 'slow server', 'cut refusal']

/** Calls again after a rejection, as a worker's next run would. A worker's `call` throws for one with no excuse. */
async function persist(call) {
  for (let tries = 0; tries < 5; tries++) {
    const { value, error } = await call()
    if (!error) return value
  }
  assert.fail('a call rejected five times')
}

async function claims({ repo, workers, settled, overdue }, { issues, issuesAtOnce }) {
  const ready = await repo.label('ready')
  await repo.label('doing')
  for (const n of range(issues)) await repo.post('/issues', { title: `Task ${n}`, labels: [ready.id] })

  const [queue, winners, inDoubt] = [range(issues), [], new Set()]
  async function claimOnce(worker, n) {
    const answer = await worker.call('claimIssue', n, { from: 'ready', to: 'doing' })
    if (['unknown', 'applied'].includes(answer.error?.outcome)) inDoubt.add(n)
    return answer
  }
  async function raceForEach() {
    for (let n = queue.shift(); n; n = queue.shift()) {
      const claim = (worker) => persist(() => claimOnce(worker, n))
      winners[n - 1] = (await Promise.all(workers.map(claim))).filter(Boolean).length
    }
  }
  await Promise.all(range(issuesAtOnce, raceForEach))
  await settled()

  const notOnce = range(issues, (issue) => ({ issue, winners: winners[issue - 1] })).filter((row) => row.winners !== 1)
  // A winner whose swap times out rejects, and it then says that the swap may have been made.
  assert.deepEqual(
    notOnce.filter(({ issue, winners }) => winners > 1 || !inDoubt.has(issue)),
    [],
  )
  const labels = (await repo.all('/issues')).map((issue) => issue.labels.map(({ name }) => name).join())
  assert.deepEqual(labels, Array(issues).fill('doing'))
  const locks = (await repo.get('/issues/comments')).map(({ body }) => body)
  assert.deepEqual(
    locks.filter((lock) => !overdue().some(({ body }) => body.includes(lock))),
    [],
  )
  return `${issues - notOnce.length} of ${issues} claimed once, ${locks.length} overdue lock comments left`
}

async function counter({ repo, workers, settled }, { increments }) {
  const counts = []
  let inDoubt = 0
  async function incrementOnce(worker) {
    const answer = await worker.call('increment', 'count.txt')
    if (answer.cause === 'slow server') inDoubt++
    return answer
  }
  async function count(worker) {
    for (const _ of range(increments)) counts.push(Number((await persist(() => incrementOnce(worker))).content))
  }
  await Promise.all(workers.map(count))
  await settled()

  // Only a write that the server was still working on can land after its call has rejected.
  const [end, made] = [Number(await repo.bytes('count.txt')), WORKERS * increments]
  assert.ok(end >= made && end <= made + inDoubt, `${made} increments, and ${inDoubt} in doubt, end at ${end}`)
  assert.equal(new Set(counts.filter((count) => count >= 1 && count <= end)).size, made, `the calls gave ${counts}`)
  return `ends at ${end}`
}

async function stickyComment({ repo, workers, settled }, { boards }) {
  for (const n of range(boards)) {
    await repo.post('/issues', { title: `Board ${n}` })
    const upsert = (worker, id) => persist(() => worker.call('upsertComment', n, { marker: 'ci', body: `From ${id}` }))
    await Promise.all(workers.map(upsert))
  }
  await settled()

  for (const n of range(boards)) {
    const bodies = (await repo.get(`/issues/${n}/comments`)).map(({ body }) => body)
    assert.equal(bodies.length, 1, `issue ${n} has ${JSON.stringify(bodies)}`)
    assert.match(bodies[0], /\nFrom \d$/)
  }
  return `one comment on each of ${boards}`
}

async function mergeQueue({ repo, workers, settled }) {
  const start = (await repo.get('/branches/main')).commit.id
  const pulls = []
  for (const n of range(5)) pulls.push(await repo.pull(`topic${n}`))

  // With more workers than pull requests, three of them are merged by two workers at once.
  const merge = (worker, index) => persist(() => worker.call('autoMerge', pulls[index % pulls.length].number, QUEUED))
  const ci = startCi(repo)
  const results = await Promise.all(workers.map(merge)).finally(ci.stop)
  await settled()

  assert.deepEqual(
    results.map(({ merged }) => merged),
    Array(WORKERS).fill(true),
  )
  await auditQueue(repo, { start, passed: ci.passed, pulls })
  return `5 merged, ${ci.passed.size} heads checked`
}

export const RACES = { 'merge queue': mergeQueue, claims, counter, 'sticky comment': stickyComment }

/** Runs one of `RACES` in a new repository, and resolves its figures. Rejects if a promise was broken. */
export async function runRace(server, race, { seed, ...sizes }) {
  const repo = await newRepository(server)
  const choose = chooser(`${seed} ${race.name}`)
  const proxy = await startFaultProxy(server, { seed, latestMs: 500, choose })
  /** The attempts that the server finished only after the client had given up on them. */
  const overdue = () => proxy.attempts.filter(({ serverMs }) => serverMs > CLIENT.requestTimeoutMs)
  const processes = await Promise.all(
    range(WORKERS, () => startWorker({ ...repo.options, ...CLIENT, base: proxy.base })),
  )
  const [errors, started] = [[], performance.now()]
  let calls = 0
  const counted = (worker) => ({
    async call(...args) {
      calls++
      const { value, error } = await worker.call(...args)
      if (!error) return { value }
      errors.push(describe(error, proxy))
      const cause = causeOf(error, proxy, CLIENT)
      // A rival can delete a sticky comment as a duplicate before its lost write is verified.
      const wasDeleted = cause === 'unclear' && args[0] === 'upsertComment' && error.outcome !== 'not-applied'
      assert.ok(EXCUSES.includes(cause) || wasDeleted, `${args[0]} rejected, and the faults do not explain it`)
      return { error, cause }
    },
  })
  try {
    const result = await race({ repo, workers: processes.map(counted), settled: proxy.settled, overdue }, sizes)
    const { attempts: requests, faulted } = proxy.counts
    const seconds = Math.round((performance.now() - started) / 1000)
    return { result, calls, rejected: errors.length, requests, faulted, seconds }
  } catch (cause) {
    throw new Error(`${cause.message}\nThe last calls that rejected:\n${errors.slice(-10).join('\n')}`, { cause })
  } finally {
    await Promise.all(processes.map((worker) => worker.kill()))
    await proxy.close()
  }
}

/** Every race at full size on both databases. Prints a table, and rejects if any race failed. */
export async function longRaces({ seed = 2027 } = {}) {
  const [rows, failures] = [{}, []]
  for (const database of DATABASES) {
    const server = await startServer({ database })
    for (const [name, race] of Object.entries(RACES)) {
      const sizes = { issues: 100, issuesAtOnce: 20, increments: 4, boards: 5, seed }
      rows[`${name}, ${database}`] = await runRace(server, race, sizes).catch((error) => {
        failures.push(error)
        return { result: 'FAILED' }
      })
    }
    await server.stop()
  }
  console.table(rows)
  if (failures.length > 0) throw new AggregateError(failures, 'A race broke its promise')
}
