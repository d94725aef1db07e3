// Which server the live tests run on: the Forgejo or Gitea that SERVER_BIN names.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { findProgram } from './programs.mjs'

export const BINARY = findProgram('SERVER_BIN', ['forgejo', 'gitea'])

const banner = execFileSync(BINARY, ['--version'], { encoding: 'utf8' })
const [, name, version] = /^(forgejo|gitea) version v?(\d\S*)/i.exec(banner) ?? assert.fail(`unknown server: ${banner}`)

export const NAME = name.toLowerCase()
export const VERSION = version
export const MAJOR = Number.parseInt(version, 10)
export const isForgejo = NAME === 'forgejo'
export const isGitea = NAME === 'gitea'

/**
 * Options for a test that some servers cannot run, from a reason for each of them:
 * `skipOn({ gitea: 'it lists no runs', 'forgejo<11': 'it takes no label names' })`. `forgejo>=16` works too.
 */
export function skipOn(reasons) {
  for (const [servers, reason] of Object.entries(reasons)) {
    const [, name, sign, major] = /^(forgejo|gitea)(?:(<|>=)(\d+))?$/.exec(servers) ?? assert.fail(`bad key ${servers}`)
    const isInRange = !sign || (sign === '<' ? MAJOR < Number(major) : MAJOR >= Number(major))
    if (name === NAME && isInRange) return { skip: `${NAME} ${VERSION}: ${reason}` }
  }
  return {}
}
