/** The compiled module. The build resolves this name and embeds the file as base64. */
declare module 'embedded-wasm' {
  const base64: string
  export default base64
}
