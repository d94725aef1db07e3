// A user's script: one call over a real socket that is reset, then answers 502, then works.
import { createServer } from 'node:http'
import { createApi } from './forgejo-api.mjs'

let requests = 0
const server = createServer((request, response) => {
  if (++requests === 1) return request.socket.destroy()
  response.writeHead(requests === 2 ? 502 : 200).end(JSON.stringify({ number: 1, body: 'ação '.repeat(99) }))
})
server.listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}/api/v1`
  const { body } = await createApi({ base, repository: 'acme/site', token: 'test-token', backoffMs: 1 }).getIssue(1)
  console.log(`${body.slice(-5)}after ${requests} requests`)
  server.close()
  server.closeAllConnections()
})
