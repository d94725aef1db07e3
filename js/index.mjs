// Loads the WebAssembly and shapes its exports. Every decision is made in Rust.
import { createRequire } from 'node:module'
import { deflatedWasm, methodNames } from 'embedded-core'
import { Core, initSync } from '../pkg/wasm/core.js'

/** @import * as Public from './forgejo-api.d.mts' */

export class ForgejoError extends Error {}
Object.defineProperty(ForgejoError.prototype, 'name', { value: 'ForgejoError', writable: true, configurable: true })

/**
 * An error is born deep in WebAssembly, where the stack says nothing of the caller.
 * @param {unknown} error
 * @param {Function} entry
 */
function withCallerStack(error, entry) {
  if (error instanceof ForgejoError) Error.captureStackTrace(error, entry)
  return error
}

let isLoaded = false

/**
 * @param {unknown} options
 * @param {unknown} defaults
 * @param {NodeJS.ProcessEnv} env
 */
function newCore(options, defaults, env) {
  if (!isLoaded) {
    // Required rather than imported, so that an import alone does not pay for zlib.
    const { inflateRawSync } = createRequire(process.execPath)('node:zlib')
    initSync({ module: inflateRawSync(Buffer.from(deflatedWasm, 'base64'), { chunkSize: 1 << 20 }) })
    isLoaded = true
  }
  return new Core(options, defaults, env, ForgejoError)
}

/** @param {() => Core} core */
function shape(core) {
  /** @type {Record<string, (...args: unknown[]) => Promise<unknown>>} */
  const api = {}
  for (const [index, name] of methodNames.entries()) {
    api[name] = async (first, second, third) => {
      try {
        return await core().call(index, first, second, third)
      } catch (error) {
        throw withCallerStack(error, withCallerStack)
      }
    }
  }
  return /** @type {Public.ForgejoApi} */ (/** @type {unknown} */ (api))
}

/** @param {unknown} defaults */
function creator(defaults) {
  return /** @type {typeof Public.createApi} */ (
    function createApi(options) {
      try {
        const core = newCore(options, defaults, process.env)
        return shape(() => core)
      } catch (error) {
        throw withCallerStack(error, createApi)
      }
    }
  )
}

export const createApi = creator({})

/** @type {typeof Public.withDefaults} */
export function withDefaults(defaults) {
  const createApi = creator(defaults)
  return { createApi, forgejoApi: createApi({}) }
}

// This client has no options to check, so the WebAssembly can wait for its first call.
const envAtImport = { ...process.env }
/** @type {Core | undefined} */
let defaultCore
export const forgejoApi = shape(() => {
  defaultCore ??= newCore({}, {}, envAtImport)
  return defaultCore
})
