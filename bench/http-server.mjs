// The stand-in server on a loopback socket, in a process of its own. It ends with its parent.
import { createServer } from 'node:http'
import { router } from './server.mjs'

const route = router(Number(process.argv[2]))
const server = createServer((request, response) => {
  const { status, headers, body } = route(`${request.method}`, `${request.url}`)
  request.resume().on('end', () => response.writeHead(status, headers).end(body))
})
server.listen(0, '127.0.0.1', () => process.send?.(server.address()))
process.on('disconnect', () => process.exit())
