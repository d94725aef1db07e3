// Sits between a client and Gitea on loopback, and breaks a share of the attempts.
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { serve } from './loopback.mjs'
import { seeded } from './random.mjs'

export const FAULTS = [
  'reset before',
  'reset after',
  'late',
  'cut',
  'stall before',
  'stall after',
  '502 before',
  '502 after',
]
const LATEST_MS = 300
const HOUR_MS = 3_600_000

/** Moves every time in the reply, as if the server's clock were wrong. */
function shiftClock(headers, text, shiftMs) {
  const shifted = (time) => new Date(Date.parse(time) + shiftMs)
  headers.date = shifted(headers.date).toUTCString()
  return text.replace(/(?<="(?:created|updated)_at":")[^"]+/g, (time) => shifted(time).toISOString())
}

/** `choose` names the fault for a request, if any. By default a seeded third are faulted. */
export async function startFaultProxy(gitea, { seed = 1, choose } = {}) {
  const random = seeded(seed)
  const counts = { attempts: 0, faulted: 0 }
  const working = new Set()

  async function handle(request, response) {
    const fault = choose ? choose(request) : random.next() < 1 / 3 && random.pick(FAULTS)
    const [shiftMs, lateMs] = [random.pick([-5, 0, 3]) * HOUR_MS, random.below(LATEST_MS)]
    counts.attempts++
    if (fault) counts.faulted++
    const body = await buffer(request)
    const breakOff = {
      reset: () => request.socket.resetAndDestroy(),
      stall() {},
      502: () => response.writeHead(502).end('Bad Gateway'),
    }[`${fault}`.split(' ')[0]]

    if (`${fault}`.endsWith('before')) return breakOff()
    if (fault === 'late') {
      request.socket.resetAndDestroy()
      await sleep(lateMs)
    }
    const reply = await gitea.send(request.method, request.url.replace('/api/v1', ''), undefined, {
      body: body.length ? body : undefined,
    })
    const { 'content-length': _length, 'transfer-encoding': _encoding, ...headers } = Object.fromEntries(reply.headers)
    const bytes = Buffer.from(shiftClock(headers, await reply.text(), shiftMs))
    if (breakOff) return breakOff()
    if (fault === 'late') return
    response.writeHead(reply.status, headers)
    if (fault === 'cut') response.write(bytes.subarray(0, bytes.length >> 1), () => request.socket.destroy())
    else response.end(bytes)
  }

  const server = await serve((request, response) => {
    const work = handle(request, response).catch(() => request.socket.destroy())
    working.add(work)
    work.then(() => working.delete(work))
  })
  const close = () => Promise.all(working).then(server.close)
  return { base: server.base, counts, close }
}
