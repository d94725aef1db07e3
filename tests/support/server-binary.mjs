// Which server the live tests run on: the Forgejo or Gitea that SERVER_BIN names.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { findProgram } from './programs.mjs'
import { serverHome, withinReach } from './unprivileged.mjs'

export const BINARY = findProgram('SERVER_BIN', ['forgejo', 'gitea'])

const home = serverHome('version')
// Some builds of Forgejo start their web server when asked for `--version`.
const help = execFileSync(withinReach(BINARY, home), ['--help'], { ...home.options, encoding: 'utf8', timeout: 60_000 })
rmSync(home.folder, { recursive: true })
const [, name, version] =
  /NAME:\s+(forgejo|gitea)\b.*?VERSION:\s+v?(\d\S*)/is.exec(help) ?? assert.fail(`unknown server: ${help}`)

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
