// The mock server on a loopback socket, in a process of its own. It ends with its parent.
import { createServer } from 'node:http'
import { pipeline } from 'node:stream'
import { asset } from './replies.mjs'
import { json, quietServer } from './server.mjs'

const size = Number(process.argv[2])
const answer = quietServer(size)

function* attachment() {
  const chunk = Buffer.alloc(1 << 20)
  for (let left = size; left > 0; left -= chunk.length) yield chunk.subarray(0, left)
}

const server = createServer((request, response) => {
  const { method = '', url = '' } = request
  let received = 0
  request.on('data', (chunk) => {
    received += chunk.length
  })
  request.on('end', () => {
    if (url.startsWith('/attachments/')) {
      return pipeline(attachment, response.writeHead(200, { 'content-length': size }), () => {})
    }
    const { status, headers, body } = url.includes('/assets') ? json(asset(received)) : answer(method, url)
    response.writeHead(status, headers).end(body)
  })
})
server.listen(0, '127.0.0.1', () => process.send?.(server.address()))
process.on('disconnect', () => process.exit())
