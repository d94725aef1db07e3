import { once } from 'node:events'
import { createServer } from 'node:http'

/** Serves on a free loopback port. `close` also ends open connections. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections())
  return { port, origin: `http://127.0.0.1:${port}`, base: `http://127.0.0.1:${port}/api/v1`, close }
}

/** A port on which nothing listens. */
export async function closedPort() {
  const { port, close } = await serve()
  await close()
  return port
}
