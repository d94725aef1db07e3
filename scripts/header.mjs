// What the built file says of itself, to readers and to tools, since it travels without its package.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { output, root } from './shell.mjs'

export const HANDS_OFF = `/* eslint-disable */
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// biome-ignore-all assist: generated
`

/** The crates linked into the module, one paragraph for each licence. */
function crateLicences() {
  const tree = ['cargo', 'tree', '--target=wasm32-unknown-unknown', '--edges=normal,no-proc-macro', '--prefix=none']
  const [, ...crates] = output([...tree, '--format={l}|{p}'])
    .trim()
    .split('\n')
  if (crates.length === 0) throw new Error('cargo tree listed no crates')
  /** @type {Map<string, Set<string>>} */
  const byLicence = new Map([['Apache-2.0 OR MIT', new Set(['the Rust standard library'])]])
  for (const line of crates.sort()) {
    const [terms, crate] = line.split('|')
    const licence = terms.includes('AND')
      ? terms
      : terms
          .split(/ OR |\//)
          .sort()
          .join(' OR ')
    byLicence.set(licence, (byLicence.get(licence) ?? new Set()).add(crate.split(' ')[0]))
  }
  return [...byLicence].map(([licence, names]) => `${licence}: ${[...names].join(', ')}`)
}

export function header() {
  const { name, version, license } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
  const copyright = /^Copyright .*/m.exec(readFileSync(join(root, 'LICENSE'), 'utf8'))?.[0]
  const paragraphs = [
    `${name} ${version}: a Forgejo API client, with its WebAssembly embedded. @generated, do not edit.`,
    `@license ${license}. ${copyright}. It contains, under their own licences:`,
    ...crateLicences(),
    '@noformat',
  ]
  const lines = paragraphs.flatMap((text) => text.match(/\S.{0,105}(?= |$)/g) ?? [])
  return `/*!\n${lines.map((line) => ` * ${line}\n`).join('')} */\n${HANDS_OFF}// @ts-nocheck\n`
}

/**
 * Prettier heeds a whole-file marker only when asked to, so the bundle is folded into two marked statements.
 * @param {string} bundle
 */
export function shieldFromPrettier(bundle) {
  const [statement, ...others] = bundle.match(/import\s*{[^}]*}\s*from\s*"[^"]+";/g) ?? []
  const [, body, exports] = /^(.*)export\s*({[\w\s,]+});\n$/s.exec(bundle.replace(`${statement}`, '')) ?? []
  if (!body || others.length > 0) throw new Error('The bundle is not one import, a body and one export list')
  const statements = [statement, `export const ${exports} = (function () {\n${body}return ${exports};\n})();`]
  return statements.map((statement) => `// prettier-ignore\n${statement}\n`).join('')
}
