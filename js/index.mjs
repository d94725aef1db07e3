// Shapes the WebAssembly's exports into the public module. Every decision is made in Rust.
import { methodNames } from 'embedded-core'
import { Core } from '../pkg/wasm/core.js'
import { load, loadFailure, requireStack } from './load.mjs'

/** @import { Iteration } from '../pkg/wasm/core.js' */
/** @import * as Public from './forgejo-api.d.mts' */
/** @typedef {Parameters<typeof Public.createApi>[0]} Options */
/** @typedef {{ signal?: AbortSignal }} Hooks Rust keeps a client's callbacks here, where the collector sees them. */

export class ForgejoError extends Error {
  /**
   * @param {string} [message]
   * @param {ErrorOptions & Record<string, unknown>} [fields]
   */
  constructor(message, fields) {
    super(message, fields)
    const { cause: _, ...rest } = fields ?? {}
    Object.assign(this, rest)
  }
}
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
 * @param {Options} options
 * @param {Options} defaults
 * @param {NodeJS.ProcessEnv} env
 * @param {Hooks} hooks
 */
function newCore(options, defaults, env, hooks) {
  requireStack()
  try {
    load()
  } catch (cause) {
    const message = loadFailure(cause, options?.locale, defaults?.locale)
    throw new ForgejoError(message, { cause, code: 'CONFIG' })
  }
  return new Core(options, defaults, env, hooks, ForgejoError)
}

/**
 * Nothing is sent before the first `next()`, so a `return()` before it has nothing to stop.
 * @param {Promise<Iteration>} opening
 * @param {(Hooks | undefined)[]} signalled
 */
async function* itemsOf(opening, signalled) {
  let iteration
  try {
    iteration = await opening
    for (let rows = await iteration.next(); rows.length > 0; rows = await iteration.next()) {
      for (const row of rows) {
        for (const owner of signalled) if (owner?.signal?.aborted) throw owner.signal.reason
        yield row
      }
    }
  } catch (error) {
    throw withCallerStack(error, withCallerStack)
  } finally {
    iteration?.free()
  }
}

/**
 * @param {() => Core} core
 * @param {Hooks} hooks
 * @returns {Public.ForgejoApi}
 */
function shape(core, hooks) {
  /** @type {Record<string, Function>} */
  const api = {}
  for (const [index, name] of methodNames.entries()) {
    api[name] = async (/** @type {unknown} */ first, /** @type {unknown} */ second, /** @type {unknown} */ third) => {
      try {
        requireStack()
        return await core().call(index, hooks, first, second, third)
      } catch (error) {
        throw withCallerStack(error, withCallerStack)
      }
    }
  }
  const openIteration = api.iterate
  api.iterate = (/** @type {unknown} */ path, /** @type {Hooks | undefined} */ options) => {
    const opening = openIteration(path, options)
    // The loop gets a rejection when it begins. Until then it must not count as unhandled.
    opening.catch(() => {})
    return itemsOf(opening, [hooks, options])
  }
  api.repo = function repo(/** @type {unknown} */ name) {
    try {
      requireStack()
      const other = core().repo(name)
      return shape(() => other, hooks)
    } catch (error) {
      throw withCallerStack(error, repo)
    }
  }
  return /** @type {Public.ForgejoApi} */ (/** @type {unknown} */ (api))
}

/** @param {Options} defaults */
function creator(defaults) {
  return /** @type {typeof Public.createApi} */ (
    function createApi(options) {
      try {
        const hooks = {}
        const core = newCore(options, defaults, process.env, hooks)
        return shape(() => core, hooks)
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
  defaultCore ??= newCore({}, {}, envAtImport, {})
  return defaultCore
}, {})
