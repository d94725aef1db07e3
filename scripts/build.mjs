// Builds pkg/forgejo-api.mjs and its typings.
import './setup.mjs'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { brotliCompressSync } from 'node:zlib'
import { seal } from './digest.mjs'
import { HANDS_OFF, header, shieldFromPrettier } from './header.mjs'
import { root, run } from './shell.mjs'
import { typings } from './typings.mjs'

const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo')
const rustupHome = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup')
const compiled = 'pkg/wasm/core_bg.wasm'
const optimized = 'pkg/wasm/optimized.wasm'

run(['cargo', 'fetch', '--locked'])
// Panic locations would otherwise carry this machine's paths.
const registries = readdirSync(join(cargoHome, 'registry', 'src')).map((name) =>
  join(cargoHome, 'registry', 'src', name),
)
const rustFlags = [
  '-Ctarget-feature=+simd128',
  // Node's stack of about 1 MB must run out before Rust's own does, since only that one is guarded.
  '-Clink-arg=-zstack-size=2097152',
  ...[root, cargoHome, rustupHome, ...registries].map((path) => `--remap-path-prefix=${path}=.`),
]
const packFlags = [
  '--release',
  '--target=web',
  '--no-pack',
  '--mode=no-install',
  '--out-dir=pkg/wasm',
  '--out-name=core',
]
run(['wasm-pack', 'build', ...packFlags, '--', '--locked'], { CARGO_ENCODED_RUSTFLAGS: rustFlags.join('\x1f') })
// A function is compiled whole at its first call, so rare paths must not be inlined into common ones.
// The lowest addresses are the far end of Rust's stack, which is never reached.
const optimizations = [
  '-Oz',
  '--one-caller-inline-max-function-size=200',
  '--low-memory-unused',
  '--reorder-functions-by-name',
  '--strip-debug',
  '--strip-producers',
]
run(['wasm-opt', ...optimizations, compiled, '-o', optimized])

const wasm = readFileSync(join(root, optimized))
const core = await import(pathToFileURL(join(root, 'pkg/wasm/core.js')).href)
core.initSync({ module: wasm })
// Spliced in last, so that it is not folded into lines with the code.
const PLACE = 'the compressed WebAssembly'
const embedded = { compressedWasm: PLACE, methodNames: core.methodNames() }
writeFileSync(join(root, 'pkg/wasm/embedded.json'), JSON.stringify(embedded))

// Imported only now, because setup may have just installed it.
const { build, transform } = await import('esbuild')
// Only generated code loses its names: ours appear in stack traces.
const glue = await transform(readFileSync(join(root, 'pkg/wasm/core.js'), 'utf8'), { format: 'esm', minify: true })
writeFileSync(join(root, 'pkg/wasm/core.js'), glue.code)
const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ['js/index.mjs'],
  alias: { 'embedded-core': './pkg/wasm/embedded.json' },
  inject: ['js/microtask.mjs'],
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  // Node prints the whole source line of an uncaught error.
  lineLimit: 200,
  legalComments: 'none',
  write: false,
})
const bundle = outputFiles[0].text.replaceAll('\\\n', '').split(`"${PLACE}"`)
if (bundle.length !== 2) throw new Error('The bundle does not have one place for the WebAssembly')
const compressed = `\n"${brotliCompressSync(wasm).toString('base64')}"\n`
const built = seal(header() + shieldFromPrettier(bundle.join(compressed)))
writeFileSync(join(root, 'pkg/forgejo-api.mjs'), built)
writeFileSync(join(root, 'pkg/forgejo-api.d.mts'), HANDS_OFF + typings())
console.log(`pkg/forgejo-api.mjs: ${Buffer.byteLength(built)} bytes`)
