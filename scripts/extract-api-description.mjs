// Writes the part of Forgejo's API description that the tests check our requests against.
// Usage: node scripts/extract-api-description.mjs <Forgejo's swagger.v1.json>
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './shell.mjs'

const REPO = '/repos/{owner}/{repo}'
const USED =
  /^\/(issues(\/{index}(\/(labels|comments)(\/{identifier})?)?)?|pulls(\/{index}(\/(files|merge))?)?|commits\/{ref}\/status|actions\/workflows\/{\w+}\/dispatches|(contents|raw)\/{filepath}|branch_protections(\/{name})?|branches\/{branch})$/

const { info, paths, definitions } = JSON.parse(readFileSync(process.argv[2], 'utf8'))
const operations = Object.entries(paths)
  .filter(([path]) => path.startsWith(REPO) && USED.test(path.slice(REPO.length)))
  .flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => {
      /** @type {{ in: string, name: string, schema?: { $ref: string } }[]} */
      const parameters = operation.parameters
      const query = parameters.filter((parameter) => parameter.in === 'query').map(({ name }) => name)
      const schema = parameters
        .find((parameter) => parameter.in === 'body')
        ?.schema?.$ref.split('/')
        .at(-1)
      const body = schema ? Object.keys(definitions[schema].properties) : []
      return [`${method.toUpperCase()} ${path}`, { query, body }]
    }),
  )
const source = `Extracted from the API description of Forgejo ${info.version}, by the Forgejo authors, MIT licence.`
const description = { source, operations: Object.fromEntries(operations) }
writeFileSync(join(root, 'tests/fixtures/forgejo-api.json'), `${JSON.stringify(description, null, 2)}\n`)
