// Installs what the build and the tests need, where it is missing.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { output, root, run, toolsDir } from './shell.mjs'

const WASM_PACK_VERSION = '0.15.0'
const TARGET = 'wasm32-unknown-unknown'

if (!output(['rustup', 'target', 'list', '--installed']).includes(TARGET)) run(['rustup', 'target', 'add', TARGET])

// The command-line tool reads only modules made by its own version of the crate.
const lock = readFileSync(join(root, 'Cargo.lock'), 'utf8')
const bindgenVersion = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1]

const TOOLS = [
  { crate: 'wasm-bindgen-cli', version: bindgenVersion, commands: ['wasm-bindgen', 'wasm-bindgen-test-runner'] },
  { crate: 'wasm-pack', version: WASM_PACK_VERSION, commands: ['wasm-pack'] },
]

// Commands of the right version count wherever they are on PATH.
const missing = TOOLS.filter(({ version, commands }) =>
  commands.some((command) => output([command, '--version']).trim() !== `${command} ${version}`),
)
const scratch = join(toolsDir, 'target')
for (const { crate, version, commands } of missing) {
  const binaries = commands.map((command) => `--bin=${command}`)
  // Optimising them takes minutes, and would save seconds in a build.
  run(['cargo', 'install', `${crate}@${version}`, ...binaries, '--debug', '--locked', '--force', '--root', toolsDir], {
    CARGO_PROFILE_DEV_DEBUG: 'false',
    CARGO_TARGET_DIR: scratch,
  })
}
rmSync(scratch, { recursive: true, force: true })

const installed = join(root, 'node_modules', '.package-lock.json')
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(join(root, 'package-lock.json')).mtimeMs) {
  run(['npm', 'ci'])
}
