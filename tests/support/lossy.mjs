// What may become of a write on its way to a scripted server.
import { ago, client, inTurn, never, page, reset, respond, routes, status } from './mock.mjs'

// A fate is given `apply`, which makes the write and returns its reply.
export const ok = (apply) => apply()
export const lostBefore = () => reset
export const answered = (answer) => (apply) => {
  apply()
  return answer
}
export const lostAfter = answered(reset)
export const stalledAfter = answered(never)
export const late =
  (ms, answer = reset) =>
  (apply) => {
    setTimeout(apply, ms)
    return answer
  }

/** A route whose requests meet `fates` in turn. Later ones go well. */
export function fated(fates, apply) {
  const next = inTurn(...fates, ok)
  return (request) => next()(() => apply(request))
}

/** Awaits `lag` on the way to the server, and again on the way back. */
const lagging = (server, lag) => async (request) => {
  await lag()
  const answer = await respond(server, request)
  await lag()
  return answer
}

export const BOT = { id: 1, login: 'bot' }
export const OTHER = { id: 2, login: 'other' }

/** Issue 1's comments, as seen by the account `bot`. `overrides` replaces routes, and may be a function of the fake. */
export function fakeComments(fates = [], overrides = {}, { lag, ...options } = {}) {
  let lastId = 0
  const stored = []
  const find = ({ segment }) => stored.find(({ id }) => id === Number(segment))
  const missing = () => status(404, '{}')
  const fake = {
    stored,
    add(body, { user = BOT, secondsAgo = 0 } = {}) {
      stored.push({ id: ++lastId, body, user, created_at: ago(secondsAgo), updated_at: ago(secondsAgo) })
      return stored.at(-1)
    },
    /** Another client of the same server. */
    join: () => client(lag ? lagging(server, lag) : server, options),
  }
  const server = routes({
    'GET /user': BOT,
    'GET /issues/1/comments': ({ query }) =>
      stored.filter(({ updated_at }) => !query.since || Date.parse(updated_at) >= Date.parse(query.since)),
    'POST /issues/1/comments': fated(fates, ({ body }) => fake.add(body.body)),
    'GET /issues/comments/*': (request) => find(request) ?? missing(),
    'PATCH /issues/comments/*': (request) => (find(request) ? Object.assign(find(request), request.body) : missing()),
    'DELETE /issues/comments/*': (request) => {
      if (!find(request)) return missing()
      stored.splice(stored.indexOf(find(request)), 1)
      return status(204)
    },
    ...(typeof overrides === 'function' ? overrides(fake) : overrides),
  })
  return Object.assign(fake, { server }, fake.join())
}

/** A paged route for a list that may change. */
export const listing = (items) => (request) => page(items, request)
