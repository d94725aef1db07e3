// Prints the milliseconds from a client's import to its first reply. Usage: cold-start.mjs <client> <base>
import { CLIENTS } from './clients.mjs'

const [name, base] = process.argv.slice(2)
const start = performance.now()
await (await CLIENTS[name]({ base })).getIssue(2)
console.log(performance.now() - start)
process.exit()
