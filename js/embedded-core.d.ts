/** What the build takes from the compiled module and embeds. */
declare module 'embedded-core' {
  /** The WebAssembly, in Brotli and then base64. */
  export const compressedWasm: string
  /** The API's methods, in the order of the indices that `Core.call` takes. */
  export const methodNames: string[]
}
