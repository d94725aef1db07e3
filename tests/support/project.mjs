// A user's project outside the checkout, with no Rust on its PATH.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { root } from '../../scripts/shell.mjs'

export const RETRIED = 'ação after 3 requests\n'
export const REQUIRED = 'issue 1, from the module that import gives\n'
export const canRequireModules = (run, node) => run(node, '-p', 'process.features.require_module') === 'true\n'
export const tool = (name) => join(root, 'node_modules', '.bin', name)

const folders = process.env.PATH.split(delimiter)
const PATH = folders
  .filter((folder) => !['cargo', 'rustc', 'wasm-pack'].some((name) => existsSync(join(folder, name))))
  .join(delimiter)

/** With `specifier`, the scripts import that. Without, the built file is copied beside them. */
export function project(t, specifier) {
  const folder = mkdtempSync(join(tmpdir(), 'consumer-'))
  t.after(() => rmSync(folder, { recursive: true }))
  const write = (name, text) => writeFileSync(join(folder, name), text)
  const copy = (path, name = path.split('/').at(-1)) =>
    cpSync(join(root, path), join(folder, name), { recursive: true })
  for (const name of readdirSync(join(root, 'tests/package/consumer'))) {
    const source = readFileSync(join(root, 'tests/package/consumer', name), 'utf8')
    write(name, source.replaceAll('./forgejo-api.mjs', specifier ?? '$&'))
  }
  write('package.json', '{ "private": true }')
  if (!specifier) copy('pkg/forgejo-api.mjs')
  const env = { PATH, HOME: folder, npm_config_offline: 'true', npm_config_update_notifier: 'false', DO_NOT_TRACK: '1' }
  function run(command, ...args) {
    try {
      return execFileSync(command, args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe', timeout: 120_000 })
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`)
    }
  }
  const typeCheck = () =>
    run(tool('tsc'), '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'typed.mts')
  return { folder, env, write, copy, run, typeCheck }
}
