// Checks a request against what Forgejo documents, since no Forgejo runs in these tests.
import { readFileSync } from 'node:fs'

const API = '/api/v1'
const MAY_HOLD_A_SLASH = /{(filepath|branch|ref|archive|basehead|head|tag)}/g

const literalLength = ({ route }) => route.replace(/{.+?}/g, '').length

/** Each of Forgejo's operations. `issues/comments` comes before `issues/{index}`, which would match it too. */
export const operations = readFileSync(new URL('../fixtures/request-keys.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => {
    const [method, path, ...keys] = line.split(' ')
    const route = `${method} ${path}`
    const pattern = route.replaceAll('.', '\\.').replace(MAY_HOLD_A_SLASH, '.+').replace(/{.+?}/g, '[^/]+')
    return { route, pattern: new RegExp(`^${pattern}$`), keys }
  })
  .sort((one, other) => literalLength(other) - literalLength(one))

/** What Forgejo would not know in this request: its route, or some query and body keys. */
export function undocumented(address, { method = 'GET', body } = {}) {
  const { pathname, searchParams } = new URL(address)
  if (!pathname.includes(`${API}/`)) return []
  const route = `${method} ${pathname.slice(pathname.indexOf(`${API}/`) + API.length)}`
  const known = operations.find(({ pattern }) => pattern.test(route))
  if (!known) return [route]
  return [
    ...[...searchParams.keys()].filter((key) => !known.keys.includes(`?${key}`)),
    ...jsonKeys(body).filter((key) => !known.keys.includes(`.${key}`)),
  ].map((key) => `${route}: ${key}`)
}

/** An upload or a text body has no keys. */
function jsonKeys(body) {
  if (typeof body !== 'string' || !body.startsWith('{')) return []
  try {
    return Object.keys(JSON.parse(body))
  } catch {
    return []
  }
}
