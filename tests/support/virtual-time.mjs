// Tests in which time jumps to the next timer whenever nothing else can run, so a 45-minute wait takes milliseconds.
// Not for sockets or files: their work does not hold the clock back.
import { test } from 'node:test'

const START = Date.parse('2026-11-03T12:00:00Z')
let clock

/** Milliseconds since the running virtual test began. */
export const elapsed = () => clock.now
export const isVirtual = () => clock !== undefined
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

export function virtualTest(name, body) {
  test(name, async (t) => {
    const restore = install()
    try {
      await body(t)
    } finally {
      restore()
    }
  })
}

function install() {
  const real = { setTimeout, clearTimeout, wall: Date.now }
  const steadyStart = Math.ceil(performance.now())
  const [own, timers] = [{ now: 0 }, new Set()]
  let turn

  function fireNext() {
    turn = undefined
    if (timers.size === 0) return
    const next = [...timers].reduce((first, timer) => (timer.at < first.at ? timer : first))
    timers.delete(next)
    own.now = next.at
    turn = setImmediate(fireNext)
    next.callback()
  }

  clock = own
  Date.now = () => START + Math.floor(own.now)
  performance.now = () => steadyStart + own.now
  globalThis.clearTimeout = (timer) => timers.delete(timer) || real.clearTimeout(timer)
  globalThis.setTimeout = (callback, ms) => {
    const timer = { at: own.now + Math.max(1, ms || 0), callback }
    timers.add(timer)
    turn ??= setImmediate(fireNext)
    return timer
  }
  return () => {
    clearImmediate(turn)
    clock = undefined
    Date.now = real.wall
    delete performance.now
    Object.assign(globalThis, { setTimeout: real.setTimeout, clearTimeout: real.clearTimeout })
  }
}
