// An issue tracker that changes while it is read, in virtual time.
import { client, httpDate, json, range, rowsOf } from './mock.mjs'
import { elapsed, pause } from './virtual-time.mjs'

const CHANGES_A_SECOND = 10

/** Each makes one change or two. `head` picks an open issue near the head of the list. */
export const WORKLOADS = {
  'closed and reopened': ({ head, anyClosed, setState }) => {
    const reopened = anyClosed()
    setState(head(), 'closed')
    setState(reopened, 'open')
    return 2
  },
  'created and closed': ({ random, anyOpen, setState, create }) => {
    if (random.next() < 0.5) create()
    else setState(anyOpen(), 'closed')
    return 1
  },
}

/** A tracker with `size` open issues, and a tenth as many closed ones among them. */
export function busyTracker(size, workload, random) {
  const count = Math.round(size * 1.1)
  const newestFirst = range(count, (n) =>
    issue(count + 1 - n, n % 11 ? 'open' : 'closed', Date.now() - 3_600_000 - n * 1000),
  )
  const inState = (state) => newestFirst.filter((row) => state === 'all' || row.state === state)
  const untouched = new Set(inState('open').map(({ number }) => number))
  const actions = {
    random,
    head: () => random.pick(inState('open').slice(0, 50)),
    anyOpen: () => random.pick(inState('open')),
    anyClosed: () => random.pick(inState('closed')),
    create: () => newestFirst.unshift(issue(newestFirst.length + 1, 'open', Date.now())),
    setState(row, state) {
      untouched.delete(row.number)
      Object.assign(row, { state, updated_at: stamp(Date.now()) })
    },
  }

  const gap = (changes) => (-Math.log(1 - random.next()) * 1000 * changes) / CHANGES_A_SECOND
  let nextChangeAt = elapsed() + gap(1)
  function catchUp() {
    while (nextChangeAt <= elapsed()) nextChangeAt += gap(workload(actions))
  }

  async function server(request) {
    const { state = 'open', since } = request.query
    const matching = () => {
      catchUp()
      return inState(state).filter(({ updated_at }) => !since || updated_at >= stamp(Date.parse(since)))
    }
    const latency = 50 + random.below(151)
    const arrival = random.below(latency - 2)
    await pause(arrival)
    // The count and the rows are separate queries.
    const total = matching().length
    await pause(2)
    const response = json(rowsOf(matching(), request), { headers: { 'x-total-count': total, date: httpDate() } })
    await pause(latency - 2 - arrival)
    return response
  }

  return { ...client(server), untouched }
}

const stamp = (ms) => `${new Date(ms).toISOString().slice(0, 19)}Z`

function issue(number, state, createdMs) {
  const created_at = stamp(createdMs)
  return { id: number, number, state, created_at, updated_at: created_at }
}
