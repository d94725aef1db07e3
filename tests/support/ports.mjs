import { randomInt } from 'node:crypto'
import { createServer } from 'node:net'

// Below the ports that Linux and macOS hand out by themselves.
const [LOWEST, COUNT] = [20_000, 6000]

const listen = (port) =>
  new Promise((resolve) => {
    const server = createServer().once('error', () => resolve(undefined))
    server.listen(port, '127.0.0.1', () => resolve(server))
  })

/**
 * A port for a program that binds it later, or again after a restart. Test files run side by side, so a port that is
 * merely free could be taken meanwhile. To claim one, a process holds the port `COUNT` above it until it exits.
 */
export async function reservePort() {
  for (;;) {
    const port = LOWEST + randomInt(COUNT)
    const claim = (await listen(port + COUNT))?.unref()
    const probe = claim && (await listen(port))
    if (probe) return new Promise((resolve) => probe.close(() => resolve(port)))
  }
}
