/** What the build takes from the compiled module and embeds. */
declare module 'embedded-core' {
  /** The WebAssembly, deflated and in base64. */
  export const deflatedWasm: string
  /** The API's methods, in the order of the indices that `Core.call` takes. */
  export const methodNames: string[]
}
