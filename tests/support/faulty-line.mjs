// The fault proxy with a script: each write meets the next fault, and reads pass.
import { startFaultProxy } from './fault-proxy.mjs'

// Whatever dates a write by our own clock goes wrong.
const SHIFT_MS = -5 * 3_600_000

/** The server's times are whole seconds, so what was made in the last two cannot be told from a lost write. */
export const CLEARLY_OLDER_MS = 4000

export async function faultyLine(t, server, { shiftMs = SHIFT_MS } = {}) {
  let faults = []
  const line = {
    /** How many writes were sent since `fail`. */
    sent: 0,
    fail(...next) {
      faults = next
      line.sent = 0
    },
  }
  function choose({ method }) {
    if (method === 'GET') return undefined
    line.sent++
    return faults.shift()
  }
  const { base, settled, close } = await startFaultProxy(server, { choose, shiftMs })
  t.after(close)
  return Object.assign(line, { base, settled })
}

/** A `sleepImpl` that takes no time, and runs `action` when the sleeps add up to `ms`. `slept` is their sum. */
export function skippedSleeps(ms = Infinity, action = undefined) {
  async function sleepImpl(more) {
    const wasBefore = sleepImpl.slept < ms
    sleepImpl.slept += more
    if (wasBefore && sleepImpl.slept >= ms) await action()
  }
  sleepImpl.slept = 0
  return sleepImpl
}

/** The next write reaches the server once its client has slept for `ms`. Returns that client's `sleepImpl`. */
export function deliverLate(t, line, ms, effect = 'reset') {
  let deliver
  const due = new Promise((resolve) => {
    deliver = resolve
  })
  // A client that gave up early must fail its test, not hang it.
  t.after(deliver)
  line.fail({ fault: `${effect} late`, when: () => due })
  return skippedSleeps(ms, () => {
    deliver()
    return line.settled()
  })
}
