// The old module's view of the client: its site's wrapper, and the bare replies of its unit tests.
import { withDefaults } from '../../pkg/forgejo-api.mjs'
import { BASE, REPO, TOKEN } from './mock.mjs'

const { createApi } = withDefaults({
  base: BASE,
  repository: 'acme/site',
  userAgent: 'acme-scripts/1.0',
  requiredContexts: ['CI (PR) / checks*'],
  ignoreContexts: ['PR Ready + auto-merge'],
})

export const bare = (body, status = 200) => ({
  status,
  text: async () => (typeof body === 'string' ? body : JSON.stringify(body)),
})

/** Serves `replies` in turn, and the last one again. An Error is rejected with. */
export function oldClient(replies, options) {
  const [calls, sleeps] = [[], []]
  async function fetchImpl(url, init) {
    const next = replies[Math.min(calls.length, replies.length - 1)]
    calls.push({ url, init })
    if (next instanceof Error) throw next
    return typeof next === 'function' ? next(url, init) : next
  }
  const api = createApi({ token: TOKEN, fetchImpl, sleepImpl: async (ms) => sleeps.push(ms), ...options })
  const sent = () => calls.map(({ url, init }) => `${init.method} ${url.replace(BASE + REPO, '').split('?')[0]}`)
  return { api, calls, sleeps, sent }
}
