// Writes the route table, the operations' types and the tests' fixture from a server's API description.
// They hold its paths, names and types, and none of its sentences.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readDescription } from './api/description.mjs'
import { operationTypes } from './api/operation-types.mjs'
import { staleCorrections } from './api/stale-corrections.mjs'
import { requestKeyTable, routeTable } from './api/tables.mjs'
import { root } from './shell.mjs'

const [source] = process.argv.slice(2)
if (!source) {
  console.error('Usage: npm run generate -- <file or URL of swagger.v1.json>')
  process.exit(2)
}

const description = await readDescription(source)
for (const name of staleCorrections(description)) {
  console.warn(`scripts/api/corrections.mjs names ${name}, which this description lacks`)
}
const files = {
  'src/routes/operations.txt': routeTable(description),
  'js/operations.d.mts': operationTypes(description),
  'tests/fixtures/request-keys.txt': requestKeyTable(description),
}
for (const [path, text] of Object.entries(files)) {
  mkdirSync(dirname(join(root, path)), { recursive: true })
  writeFileSync(join(root, path), text)
  console.log(`${path}: ${description.operations.length} operations, ${Buffer.byteLength(text)} bytes`)
}
