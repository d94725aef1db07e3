// A loopback server that fails in a different way at each of its first requests.
import { once } from 'node:events'
import { createServer } from 'node:http'

const ISSUES = JSON.stringify([
  { number: 2, title: 'Página de contato', state: 'open', labels: [{ name: 'ready' }] },
  { number: 1, title: 'Revisão do índice', state: 'open', labels: [{ name: 'ready' }] },
])

/** @type {[string, import('node:http').RequestListener][]} */
const SCRIPT = [
  ['resets the connection', (request) => request.socket.resetAndDestroy()],
  ['answers 502', (_, response) => response.writeHead(502).end('Bad Gateway')],
  ['cuts the body', (request, response) => response.write(ISSUES.slice(0, 40), () => request.socket.destroy())],
  ['answers', (_, response) => response.end(ISSUES)],
]
/** @type {(typeof SCRIPT)[number]} */
const AFTERWARDS = ['answers 403', (_, response) => response.writeHead(403).end('{"message":"token lacks scope"}')]

export async function startFlakyServer() {
  const script = [...SCRIPT]
  const server = createServer((request, response) => {
    const [what, act] = script.shift() ?? AFTERWARDS
    console.log(`  (the server gets a ${request.method} and ${what})`)
    act(request, response)
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address())
  return { base: `http://127.0.0.1:${port}/api/v1`, stop: () => server.close().closeAllConnections() }
}
