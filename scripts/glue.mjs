// wasm-bindgen runs each import that may throw through a closure and an `apply`, both made anew at every call.
// A plain `try` does the same, and takes a twenty-fifth off the CPU of a small request.

const WRAPPED = /function\(\) \{ return handleError\(function \((.*?)\) \{(.*?)\}, arguments\); \}/gs

/** @param {string} glue The JavaScript that wasm-bindgen generated. */
export function withPlainCatches(glue) {
  const unwrapped = glue.replace(WRAPPED, 'function($1) { try {$2} catch (thrown) { handOver(thrown); } }')
  if (unwrapped.includes('return handleError(')) throw new Error("wasm-bindgen's glue has changed its form")
  return `${unwrapped}
function handOver(thrown) {
  wasm.__wbindgen_exn_store(addToExternrefTable0(thrown));
}
`
}
