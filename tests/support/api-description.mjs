// Checks a request against what Forgejo documents, since no Forgejo runs in these tests.
import { readFileSync } from 'node:fs'

const { operations } = JSON.parse(readFileSync(new URL('../fixtures/forgejo-api.json', import.meta.url)))
const routes = Object.entries(operations).map(([route, keys]) => ({
  pattern: new RegExp(`^${route.replace(/{(filepath|branch)}/, '.+').replace(/{\w+}/g, '[^/]+')}$`),
  ...keys,
}))

/** What Forgejo would not know in this request: its route, or some query and body keys. */
export function undocumented(address, { method, body }) {
  const url = new URL(address)
  const route = `${method} ${url.pathname.replace('/api/v1', '')}`
  const known = routes.find(({ pattern }) => pattern.test(route))
  if (!known) return [route]
  return [
    ...[...url.searchParams.keys()].filter((key) => !known.query.includes(key)),
    ...Object.keys(JSON.parse(body ?? '{}')).filter((key) => !known.body.includes(key)),
  ].map((key) => `${route}: ${key}`)
}
