// The server and the measured client, each in a process of its own.
import { execFileSync, fork } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url))

/** The JSON that a script in this folder prints. @param {string} script @param {string[]} args */
export const inNewProcess = (script, ...args) =>
  JSON.parse(execFileSync(process.execPath, [beside(script), ...args], { encoding: 'utf8' }))

/** @param {number} size @param {(base: string) => Promise<void>} use */
export async function overLoopback(size, use) {
  const server = fork(beside('http-server.mjs'), [`${size}`])
  const [{ port }] = await once(server, 'message')
  await use(`http://127.0.0.1:${port}/api/v1`).finally(() => server.kill())
}
