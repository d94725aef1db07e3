// Loads the WebAssembly and shapes its exports. Every decision is made in Rust.
import { Core, initSync, methodNames } from '../pkg/wasm/core.js'
import wasmBase64 from 'embedded-wasm'

/** @import * as Public from './forgejo-api.d.mts' */

initSync({ module: Buffer.from(wasmBase64, 'base64') })
const names = methodNames()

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

/**
 * @param {Core} core
 * @param {number} index
 * @returns {(first?: unknown, second?: unknown, third?: unknown) => Promise<unknown>}
 */
const method = (core, index) => async (first, second, third) => {
  try {
    return await core.call(index, first, second, third)
  } catch (error) {
    throw withCallerStack(error, withCallerStack)
  }
}

/** @type {typeof Public.withDefaults} */
export function withDefaults(defaults) {
  /** @type {typeof Public.createApi} */
  function createApi(options) {
    try {
      const core = new Core(options, defaults, ForgejoError)
      const api = Object.fromEntries(names.map((name, index) => [name, method(core, index)]))
      return /** @type {Public.ForgejoApi} */ (/** @type {unknown} */ (api))
    } catch (error) {
      throw withCallerStack(error, createApi)
    }
  }
  return { createApi, forgejoApi: createApi({}) }
}

export const { createApi, forgejoApi } = withDefaults({})
