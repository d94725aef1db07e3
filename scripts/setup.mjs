// Installs what the build and the tests need, where it is missing.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { output, root, run, toolsDir } from './shell.mjs'

const WASM_PACK_VERSION = '0.15.0'
const TARGET = 'wasm32-unknown-unknown'

if (!output(['rustup', 'target', 'list', '--installed']).includes(TARGET)) run(['rustup', 'target', 'add', TARGET])

// The command-line tool reads only modules made by its own version of the crate.
const lock = readFileSync(join(root, 'Cargo.lock'), 'utf8')
const bindgenVersion = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1]

for (const [command, crate, version] of [
  ['wasm-bindgen', 'wasm-bindgen-cli', bindgenVersion],
  ['wasm-pack', 'wasm-pack', WASM_PACK_VERSION],
]) {
  if (output([`${command}`, '--version']).trim() !== `${command} ${version}`) {
    run(['cargo', 'install', `${crate}@${version}`, '--locked', '--force', '--root', toolsDir])
  }
}

const installed = join(root, 'node_modules', '.package-lock.json')
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(join(root, 'package-lock.json')).mtimeMs) {
  run(['npm', 'ci'])
}
