// A user's script: a small and a large file go up through a redirect, and again after they have shrunk on disk.
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { openAsBlob, truncateSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { createApi } from './forgejo-api.mjs'

let received
const server = createServer(async (request, response) => {
  received = await buffer(request).catch(() => undefined)
  if (request.url === '/moved') response.end('{}')
  else response.writeHead(307, { location: '/moved' }).end()
})
await once(server.listen(0, '127.0.0.1'), 'listening')
const base = `http://127.0.0.1:${server.address().port}/api/v1`
const api = createApi({ base, repository: 'acme/site', token: 'test-token', retries: 0 })
const upload = (body) => api.request('POST /repos/{owner}/{repo}/releases/1/assets', { body, query: { name: 'a' } })

for (const size of [1000, 20_000_000]) {
  const bytes = randomBytes(size)
  writeFileSync('a.bin', bytes)
  const file = await openAsBlob('a.bin')
  await upload(file)
  const first = received.includes(bytes) ? 'whole' : 'damaged'
  truncateSync('a.bin', size / 2)
  const second = await upload(file).then(
    () => 'accepted',
    ({ name }) => (name === 'ForgejoError' ? 'refused' : name),
  )
  console.log(`${size}: ${first}, then ${second}`)
}
server.close()
server.closeAllConnections()
