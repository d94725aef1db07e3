// Runs the project's tools from its root, with the pinned ones first on PATH.
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))
export const toolsDir = join(root, '.tools')

const PATH = [join(toolsDir, 'bin'), join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter)

/**
 * Ends this process if the command fails.
 * @param {string[]} commandLine
 * @param {Record<string, string>} [env]
 */
export function run([command, ...args], env) {
  console.log(`$ ${command} ${args.join(' ')}`)
  const options = { cwd: root, env: { ...process.env, PATH, ...env } }
  const { status, error } = spawnSync(command, args, { ...options, stdio: 'inherit' })
  if (error) console.error(`Could not run ${command}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 1)
}

/**
 * What the command prints, or '' if it fails or is missing.
 * @param {string[]} commandLine
 */
export function output([command, ...args]) {
  const options = { cwd: root, env: { ...process.env, PATH }, maxBuffer: 1 << 26 }
  const { status, stdout } = spawnSync(command, args, { ...options, encoding: 'utf8' })
  return status === 0 ? stdout : ''
}

/**
 * Node 20 and later versions read a folder or a glob differently, so they are given files.
 * @param {string} folder
 */
export const testsIn = (folder, prefix = '') =>
  readdirSync(join(root, folder))
    .filter((name) => name.startsWith(prefix) && name.endsWith('.test.mjs'))
    .map((name) => join(folder, name))

/**
 * @param {string[]} files
 * @param {{ node?: string, env?: Record<string, string> }} [options]
 */
export function runNodeTests(files, { node = process.execPath, env } = {}) {
  run([node, '--test', `--test-concurrency=${availableParallelism()}`, '--test-reporter=spec', ...files], env)
}
