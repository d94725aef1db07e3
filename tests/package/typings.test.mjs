// The typings and the reference are written by hand, so they are held to the build here.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import * as built from '../../pkg/forgejo-api.mjs'
import { project } from '../support/project.mjs'

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')
const typings = read('pkg/forgejo-api.d.mts')

const methods = Object.keys(built.forgejoApi)
const codes = [
  ...new Set(
    read('src/error/fault.rs')
      .split('fn code')[1]
      .match(/(?<=")[A-Z_]+(?=")/g),
  ),
]
const options = []
built.createApi(new Proxy({}, { get: (_, key) => void options.push(key) }))

test('the typings name exactly the exports, methods, options and codes that exist', (t) => {
  const { copy, write, typeCheck } = project(t)
  const exactly = (names, type) =>
    `;({ ${[...new Set(names)].map((name) => `${name}: 0`)} }) satisfies Record<${type}, 0>`
  const checks = [
    exactly(Object.keys(built), 'keyof typeof typed'),
    exactly(methods, 'keyof typed.ForgejoApi'),
    exactly(options, 'keyof typed.ClientOptions'),
    exactly(codes, 'typed.ForgejoErrorCode'),
  ]
  copy('pkg/forgejo-api.d.mts')
  write('typed.mts', ["import * as typed from './forgejo-api.mjs'", ...checks].join('\n'))
  assert.equal(typeCheck(), '')
})

test('every method has a doc comment, and every option a default', () => {
  for (const method of methods) assert.match(typings, new RegExp(`\\*/\\n  ${method}[(<]`))
  const interfaces = typings.match(/^export interface \w+Options\b.*?^}/gms)
  assert.ok(interfaces.length > 10)
  for (const text of interfaces) assert.equal(text.match(/@default/g).length, text.match(/^ {2}\w+:/gm).length, text)
})

test('the reference covers every method, option and code', () => {
  const reference = read('docs/reference.md')
  assert.deepEqual(
    [...methods, ...options, ...codes].filter((name) => !reference.includes(`\`${name}`)),
    [],
  )
})
