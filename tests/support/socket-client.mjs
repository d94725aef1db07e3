// A client of the built file on the host's real fetch, and the loopback server that it talks to.
import { buffer } from 'node:stream/consumers'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { serve } from './loopback.mjs'
import { OPTIONS } from './mock.mjs'

export const redirect = (status, location) => (_, response) => response.writeHead(status, { location }).end()
export const sending = (body, headers) => (_, response) => response.writeHead(200, headers).end(body)

/** Each handler answers one request, once its body has come. The last one repeats. */
export async function socketClient(t, handlers, options) {
  const seen = []
  const server = await serve(async (request, response) => {
    const { method, url, headers } = request
    const body = await buffer(request).catch(() => {})
    if (!body) return
    seen.push({ method, url, headers, body })
    handlers[Math.min(seen.length, handlers.length) - 1](request, response)
  })
  t.after(server.close)
  return { seen, server, api: createApi({ ...OPTIONS, base: server.base, backoffMs: 1, onRetry() {}, ...options }) }
}
