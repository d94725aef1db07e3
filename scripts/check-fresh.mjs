// Fails when pkg/ was not built from the sources as they are now.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isSealed } from './digest.mjs'
import { root } from './shell.mjs'
import { typings } from './typings.mjs'

/** @param {string} path */
const read = (path) => readFileSync(join(root, path), 'utf8')

if (!isSealed(read('pkg/forgejo-api.mjs')) || !read('pkg/forgejo-api.d.mts').endsWith(typings())) {
  console.error('pkg/ is stale: run `npm run build:pkg` and commit it.')
  process.exit(1)
}
console.log('pkg/ matches the sources.')
