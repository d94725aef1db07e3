// Jobs that die partway, and what a release holds afterwards.
import assert from 'node:assert/strict'

/**
 * Kills a job after its first write, then another after its second, and so on until one finishes.
 * `prepare(round)` resolves `{ job(api), whenDead(), check(result) }`. `check` gets the result of the run that follows.
 * Resolves how many jobs were killed.
 */
export async function killAfterEachWrite(connect, send, prepare) {
  for (let allowed = 1; ; allowed++) {
    const { job, whenDead, check } = await prepare(allowed)
    const [death, sent] = [new AbortController(), []]
    async function fetchImpl(url, init) {
      if (init.method === 'GET') return send(url, init)
      if (sent.length < allowed) sent.push(send(url, { ...init, signal: undefined }))
      if (sent.length < allowed) return sent.at(-1)
      await Promise.all(sent)
      death.abort()
      throw death.signal.reason
    }
    const result = await job(connect({ fetchImpl, signal: death.signal })).catch((error) => {
      if (error !== death.signal.reason) throw error
    })
    if (!death.signal.aborted) {
      await check(result)
      return allowed - 1
    }
    await whenDead?.()
    await check(await job(connect()))
  }
}

/** A client, and the method and path of each of its requests. */
export function watched(connect, options) {
  const requests = []
  const api = connect({ onResponse: ({ method, path }) => requests.push(`${method} ${path}`), ...options })
  return { api, requests, writes: () => requests.filter((line) => !line.startsWith('GET')) }
}

/** Each asset as `name: text`, in order of name. */
export async function assetsOf(server, release) {
  const read = async ({ name, uuid }) => {
    const headers = { Authorization: `token ${server.token}` }
    const reply = await fetch(new URL(`/attachments/${uuid}`, server.base), { headers })
    assert.ok(reply.ok, name)
    return `${name}: ${await reply.text()}`
  }
  return (await Promise.all(release.assets.map(read))).sort()
}

export const asAssets = (contents) => Object.entries(contents).map(([name, content]) => ({ name, content }))
