// The typings and the reference are written by hand, so they are held to the build here.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as built from '../../pkg/forgejo-api.mjs'
import { root } from '../../scripts/shell.mjs'
import { operations } from '../support/api-description.mjs'
import { project, tool } from '../support/project.mjs'

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')
const typings = read('pkg/forgejo-api.d.mts')

const methods = Object.keys(built.forgejoApi)
const codes = read('src/error/code.rs').match(/(?<=")[A-Z_]+(?=")/g)

/** The keys that a call takes, as it names them when it refuses another. */
async function keysTakenBy(call) {
  try {
    await call({ misspelt: 1 })
  } catch ({ message }) {
    return /só estas chaves: ([\w, ]+), recebeu/.exec(message)?.[1].split(', ')
  }
}
const options = await keysTakenBy(built.createApi)

/** Fails unless each union of strings holds exactly the names given for it. */
function assertUnions(t, unions) {
  const { copy, write, typeCheck } = project(t)
  const checks = Object.entries(unions).map(
    ([union, names]) => `;({ ${[...new Set(names)].map((name) => `'${name}': 0`)} }) satisfies Record<${union}, 0>`,
  )
  copy('pkg/forgejo-api.d.mts')
  write('typed.mts', ["import * as typed from './forgejo-api.mjs'", ...checks].join('\n'))
  assert.equal(typeCheck(), '')
}

test('the typings name exactly the exports, methods, options and codes that exist', (t) => {
  assertUnions(t, {
    'keyof typeof typed': Object.keys(built),
    'keyof typed.ForgejoApi': methods,
    'keyof typed.ClientOptions': options,
    'typed.ForgejoErrorCode': codes,
  })
})

test('the typings give each method exactly the keys that it takes', async (t) => {
  const api = built.createApi({
    base: 'http://127.0.0.1',
    repository: 'a/b',
    token: 'c',
    fetchImpl: () => Response.json([]),
  })
  const keysOf = (type) => `keyof NonNullable<${type}>`
  const argument = (method, position) => `Parameters<typed.ForgejoApi['${method}']>[${position}]`
  // Their last argument depends on the route.
  const ANY_ROUTE = { request: 'RequestOptions', paginate: 'PaginateOptions', iterate: 'PaginateOptions' }
  const unions = {
    [keysOf(`${argument('ensureLabels', 0)}[0]`)]: await keysTakenBy((label) => api.ensureLabels([label])),
    'keyof typed.ReleaseAsset': await keysTakenBy((asset) => api.publishRelease({ tag: 'v1', assets: [asset] })),
  }
  const withOptions = []
  for (const method of methods) {
    for (const position of [0, 1, 2]) {
      const keys = await keysTakenBy((options) => {
        const result = api[method](...Array(position), options)
        return method === 'iterate' ? result.next() : result
      })
      if (!keys?.includes('signal')) continue
      unions[keysOf(method in ANY_ROUTE ? `typed.${ANY_ROUTE[method]}` : argument(method, position))] = keys
      if (!(method in ANY_ROUTE)) withOptions.push(method)
    }
  }
  const takesSignal = (position) =>
    `'signal' extends ${keysOf(`[...Required<Parameters<typed.ForgejoApi[M]>>, 0, 0, 0][${position}]`)}`
  const named = `Exclude<keyof typed.ForgejoApi, '${Object.keys(ANY_ROUTE).join("' | '")}'>`
  const signalled = [0, 1, 2].map((position) => `keyof { [M in ${named} as ${takesSignal(position)} ? M : never]: 0 }`)
  assertUnions(t, { ...unions, [signalled.join(' | ')]: withOptions })
})

test('the typings and the route table agree on the routes, and on which give lists, text and bytes', (t) => {
  const rows = read('src/routes/operations.txt').trim().split('\n')
  const tagged = (pattern) => rows.filter((row) => pattern.test(row)).map((row) => row.split(' ', 2).join(' '))
  const giving = (type) =>
    `keyof { [R in typed.Route as typed.Operations[R]['result'] extends ${type} ? R : never]: 0 }`
  assert.deepEqual(operations.map(({ route }) => route).sort(), tagged(/./).sort())
  assertUnions(t, {
    'typed.Route': tagged(/./),
    'typed.ListRoute': tagged(/^GET .*( paged| array|\/compare\/)/),
    [giving('string')]: tagged(/ reply:text/),
    [giving('Uint8Array')]: tagged(/ reply:bytes/),
  })
})

test("what users write type-checks with Node's types in place of the DOM's, and with both", (t) => {
  const { copy, run } = project(t)
  const strict = ['--strict', '--exactOptionalPropertyTypes', '--noEmit', '--module', 'nodenext']
  const node = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')]
  copy('pkg/forgejo-api.d.mts')
  for (const lib of ['es2022', 'es2022,dom']) run(tool('tsc'), ...strict, ...node, '--lib', lib, 'typed.mts')
})

test('every method has a doc comment, and every option a default', () => {
  for (const method of methods) assert.match(typings, new RegExp(`\\*/\\n  ${method}[(<]`))
  const interfaces = typings.match(/^export interface \w+Options\b[^\n]*{\n.*?^}/gms)
  assert.ok(interfaces.length > 10)
  for (const text of interfaces) assert.equal(text.match(/@default/g).length, text.match(/^ {2}\w+\?:/gm).length, text)
})

test('the reference covers every method, option and code', () => {
  const reference = read('docs/reference.md')
  assert.deepEqual(
    [...methods, ...options, ...codes].filter((name) => !reference.includes(`\`${name}`)),
    [],
  )
})
