// Clients in processes of their own, which share nothing but the server.
import { fork } from 'node:child_process'
import { once } from 'node:events'

/** `call(method, ...args)` resolves `{ value }` or `{ error }`, also when the process dies. */
export async function startWorker(options) {
  const env = { CLIENT_OPTIONS: JSON.stringify(options) }
  const child = fork(new URL('./race-worker.mjs', import.meta.url), { env, execArgv: [] })
  const died = once(child, 'exit').then(([code, signal]) => ({ error: { message: `exited with ${signal ?? code}` } }))
  const first = await Promise.race([once(child, 'message'), died])
  if (first.error) throw new Error(`A worker ${first.error.message}`)

  const answers = []
  child.on('message', ({ id, ...result }) => answers[id](result))
  function call(method, ...args) {
    const answered = new Promise((resolve) => child.send({ id: answers.push(resolve) - 1, method, args }, () => {}))
    return Promise.race([answered, died])
  }
  async function kill() {
    child.kill('SIGKILL')
    await died
  }
  return { call, kill }
}
