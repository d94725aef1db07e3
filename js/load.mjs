// Getting into the WebAssembly safely.
import { brotliDecompressSync } from 'node:zlib'
import { compressedWasm } from 'embedded-core'
import { initSync } from '../pkg/wasm/core.js'

/** As many arguments as fill 56 kB of stack. V8 wants 40 kB to compile a function, and our frames need the rest. */
const fillStack = Function.prototype.bind.apply(() => {}, /** @type {[unknown]} */ (new Array(7168).fill(0)))
/** @type {never[]} */
const NO_ARGUMENTS = []
let isLoaded = false

/**
 * Throws the `RangeError` now if the stack is nearly full. Thrown from inside the WebAssembly, it would skip
 * Rust's destructors and break every client.
 */
export function requireStack() {
  // A direct call could be inlined, and its arguments never pushed.
  Reflect.apply(fillStack, undefined, NO_ARGUMENTS)
}

export function load() {
  if (isLoaded) return
  initSync({ module: brotliDecompressSync(Buffer.from(compressedWasm, 'base64'), { chunkSize: 1 << 20 }) })
  isLoaded = true
}

/**
 * The one message that cannot come from Rust.
 * @param {unknown} cause
 * @param {unknown} locale The client's option, which goes before the environment.
 * @param {unknown} [defaultLocale] The project's default, which goes after it.
 */
export function loadFailure(cause, locale, defaultLocale) {
  const [portuguese, english] =
    typeof WebAssembly === 'undefined'
      ? [
          'Sem WebAssembly neste processo: rode o Node sem --jitless',
          'No WebAssembly in this process: run Node without --jitless',
        ]
      : [
          `O WebAssembly não carregou (${cause}): ele reserva uns 10 GB de memória virtual, confira ulimit -v`,
          `The WebAssembly did not load (${cause}): it reserves about 10 GB of address space, check ulimit -v`,
        ]
  const chosen = locale ?? (process.env.FORGEJO_API_LOCALE?.trim() || defaultLocale)
  return typeof chosen === 'string' && /^\s*en/i.test(chosen) ? english : portuguese
}
