// Scenarios that need a process of their own: to measure it, to limit it, or to see it exit by itself.
import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

export const MIB = 2 ** 20
/** Longer than a scenario may run, so that a timer left behind fails its test. */
export const LONG_MS = 600_000

/** Resolves the JSON that a script in this folder prints, and its `stderr`. `ulimit` is that command's arguments. */
export async function runScenario(t, [script, ...args], { flags = ['--expose-gc'], ulimit } = {}) {
  const node = [process.execPath, ...flags, fileURLToPath(new URL(script, import.meta.url)), ...args]
  const [command, ...rest] = ulimit ? ['sh', '-c', `ulimit ${ulimit} && exec "$@"`, 'sh', ...node] : node
  const { stdout, stderr } = await promisify(execFile)(command, rest, { timeout: 240_000, maxBuffer: 64 * MIB })
  t.diagnostic(stdout.trim())
  return { ...JSON.parse(stdout), stderr }
}

/** Counts how calls end: 'resolved', or the error's code, or else its name. */
export function tally() {
  const ends = {}
  const count = (end) => {
    ends[end] = (ends[end] ?? 0) + 1
  }
  const settle = (call) =>
    call.then(
      () => count('resolved'),
      (error) => count(error.code ?? error.name ?? error),
    )
  return { ends, settle }
}

/** Call it before the first client is made. Its result tells the size of that client's WebAssembly memory. */
export function watchWasmMemory() {
  let memory
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) {
      super(...args)
      memory ??= this.exports.memory
    }
  }
  return () => memory.buffer.byteLength
}

/** The host frees its Response objects through finalizers, some collections later. */
export async function settledHeap() {
  for (let round = 0; round < 10; round++) {
    await sleep(20)
    globalThis.gc()
    // Without this, newer versions of V8 still count dead objects.
    globalThis.gc({ type: 'major', execution: 'sync', flavor: 'last-resort' })
  }
  return process.memoryUsage().heapUsed
}
