// One server for a test file. Every request that our client makes is also checked against Forgejo's description.
import assert from 'node:assert/strict'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { undocumented } from './api-description.mjs'
import { startNginx } from './nginx.mjs'
import { reservePort } from './ports.mjs'
import { newRepository, startServer } from './server.mjs'

/**
 * Takes the options of `startServer`. With `nginx`, true or the options of `startNginx`, the clients reach the server
 * through an nginx, which is also its public address.
 */
export async function liveServer(t, { nginx: nginxOptions, ...settings } = {}) {
  const publicPort = nginxOptions && (await reservePort())
  const server = await startServer({ rootUrl: publicPort && `http://127.0.0.1:${publicPort}/`, ...settings })
  const unknownToForgejo = []
  let nginx
  t.after(async () => {
    await nginx?.stop()
    await server.stop()
    assert.deepEqual(unknownToForgejo, [])
  })
  if (nginxOptions) nginx = await startNginx(server, { ...nginxOptions, port: publicPort })

  const checkedFetch = (url, init) => {
    unknownToForgejo.push(...undocumented(url, init))
    return fetch(url, init)
  }
  /** A new repository, and clients that act on it as the bot. Takes the options of `newRepository`. */
  async function setUp(repositoryOptions) {
    const repo = await newRepository(server, { base: nginx?.base, ...repositoryOptions })
    const connect = (options) => createApi({ ...repo.options, fetchImpl: checkedFetch, onRetry() {}, ...options })
    return { repo, connect, api: connect() }
  }
  return { server, nginx, setUp, checkedFetch }
}
