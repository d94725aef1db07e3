// Sits between a client and the server on loopback, and breaks a share of the attempts.
import { request as httpRequest } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { serve } from './loopback.mjs'
import { seeded } from './random.mjs'

/**
 * What the client gets (a reset, no reply, or any status), then when: `before` the server hears of the request, `after`
 * it has answered, or at once with the request passed on `late`. `cut` ends the reply halfway through its body, and
 * `cut both` closes both connections while the server works.
 */
export const FAULTS = [
  'reset before',
  'reset after',
  'reset late',
  'cut',
  'cut both',
  'stall before',
  'stall after',
  '502 before',
  '502 after',
]
const HOUR_MS = 3_600_000
const LATEST_CUT_MS = 400
const HOP_BY_HOP = ['connection', 'keep-alive', 'transfer-encoding', 'content-length', 'accept-encoding']
// A due date is the user's, not the clock's. Years before 2000 stand for "never".
const CLOCK_TIME = /(?<!"due_(?:on|date)":")(?<=":")2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d(?=(?:Z|[+-]\d\d:\d\d)")/g

const endToEnd = (headers) => Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.includes(name)))

/** A server whose clock is wrong by `shiftMs`, in what it says and in what it is asked. */
function wrongClock(shiftMs) {
  const moved = (time, byMs) => new Date(Date.parse(time) + byMs)
  return {
    path(path) {
      return path.replace(/(?<=[?&](?:since|before|until)=)[^&]+/g, (text) => {
        const time = moved(decodeURIComponent(text), -shiftMs)
        return shiftMs && time.getTime() ? time.toISOString() : text
      })
    },
    reply({ status, headers, body }) {
      for (const name of ['date', 'last-modified']) headers[name] &&= moved(headers[name], shiftMs).toUTCString()
      if (!headers['content-type']?.includes('json')) return { status, headers, body }
      const text = body.toString().replace(CLOCK_TIME, (time) => moved(`${time}Z`, shiftMs).toISOString().slice(0, 19))
      return { status, headers, body: Buffer.from(text) }
    },
  }
}

/**
 * `choose(request, body)` gives a request's fault, if any: a name, or `{ fault, when }`, where `when()` resolves at the
 * moment to pass on a late request, or to cut both sides. By default a seeded `share` is faulted, up to `latestMs` late.
 * `attempts` has `{ id, method, url, body, fault, status, serverMs }` for each. `serverMs` is Infinity until it is answered.
 */
export async function startFaultProxy(server, options = {}) {
  const { seed = 1, share = 1 / 3, latestMs = 5000, shiftMs, choose } = options
  const random = seeded(seed)
  const clock = wrongClock(shiftMs ?? random.pick([-5, 0, 3]) * HOUR_MS)
  const counts = { attempts: 0, faulted: 0 }
  const [attempts, working] = [[], new Set()]

  /** On a connection of its own, so that closing it touches no other request. */
  function forward({ method, url, headers }, attempt, cutWhen) {
    const { body } = attempt
    const target = { host: '127.0.0.1', port: server.port, agent: false, method, path: clock.path(url) }
    const sent = performance.now()
    attempt.serverMs = Infinity
    return new Promise((resolve, reject) => {
      const upstream = httpRequest({ ...target, headers: endToEnd(headers) }, (reply) => {
        Object.assign(attempt, { serverMs: performance.now() - sent, status: reply.statusCode })
        const head = { status: reply.statusCode, headers: endToEnd(reply.headers) }
        resolve(buffer(reply).then((bytes) => clock.reply({ ...head, body: bytes })))
      })
      if (body.length) upstream.setHeader('content-length', body.length)
      upstream.on('error', reject).end(body, () => cutWhen?.().finally(() => upstream.destroy()))
    })
  }

  async function handle(request, response) {
    const body = await buffer(request)
    const chosen = choose ? await choose(request, body) : random.next() < share && random.pick(FAULTS)
    const fault = chosen?.fault ?? (chosen || '')
    const when = chosen?.when ?? (() => sleep(random.below(fault === 'cut both' ? LATEST_CUT_MS : latestMs)))
    const attempt = { id: request.headers['x-request-id'], method: request.method, url: request.url, body, fault }
    attempts.push(attempt)
    counts.attempts++
    if (fault) counts.faulted++

    const [effect, moment] = fault.split(' ')
    function breakOff() {
      if (Number(effect)) response.writeHead(Number(effect)).end('The gateway failed')
      else if (effect !== 'stall') request.socket.resetAndDestroy()
    }
    if (moment === 'before') return breakOff()
    if (moment === 'late') {
      breakOff()
      await when()
      return forward(request, attempt)
    }
    if (moment === 'both') return forward(request, attempt, when).then(breakOff, breakOff)
    const reply = await forward(request, attempt)
    if (moment === 'after') return breakOff()
    response.writeHead(reply.status, reply.headers)
    if (fault !== 'cut') return response.end(reply.body)
    // A 204 has no body to cut, and writing to it would send nothing.
    if (reply.status === 204) return request.socket.destroy()
    response.write(reply.body.subarray(0, reply.body.length >> 1), () => request.socket.destroy())
  }

  const proxy = await serve((request, response) => {
    const work = handle(request, response).catch(() => request.socket.destroy())
    working.add(work)
    work.then(() => working.delete(work))
  })
  /** Resolves once every late request has reached the server and been answered. */
  const settled = () => Promise.all(working)
  const attemptsOf = (requestId) => attempts.filter(({ id }) => id === requestId)
  return { base: proxy.base, counts, attempts, attemptsOf, settled, close: () => settled().then(proxy.close) }
}
