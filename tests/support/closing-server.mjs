// A worker that serves on loopback. On a message it closes its connections, and then wakes the thread that asked.
import { createServer } from 'node:http'
import { workerData as closed, parentPort } from 'node:worker_threads'

const server = createServer((_, response) => response.end('{"number":1}'))
server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port))

parentPort.on('message', () => {
  server.closeAllConnections()
  setTimeout(() => {
    Atomics.store(closed, 0, 1)
    Atomics.notify(closed, 0)
  }, 200)
})
