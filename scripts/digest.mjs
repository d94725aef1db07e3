// Ties the built file to its sources. Comparing with a rebuild would fail on any other compiler version.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './shell.mjs'

const FILES = ['Cargo.toml', 'Cargo.lock', 'LICENSE', 'scripts/build.mjs', 'scripts/header.mjs']
const FOLDERS = ['src', 'js']
const MARK = '// Digest of the sources and this file: '

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => statSync(join(root, path)).isFile())

/**
 * The built file: `code`, and a last line with the digest.
 * @param {string} code
 */
export function seal(code) {
  const hash = createHash('sha256').update(code)
  for (const path of [...FILES, ...FOLDERS.flatMap(filesIn)].sort()) {
    hash.update(`\0${path}\0`).update(readFileSync(join(root, path)))
  }
  return `${code}${MARK}${hash.digest('hex')}\n`
}

/** @param {string} built */
export const isSealed = (built) => built === seal(built.slice(0, built.lastIndexOf(MARK)))
