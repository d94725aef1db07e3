// CPU for one call of each everyday method, beside the same job written on plain fetch and on ofetch.
import { cases } from './cases.mjs'
import { ACCOUNT, CLIENTS, newOfetch } from './clients.mjs'
import { mapValues, timePerCall } from './measure.mjs'
import { createApi as createPlain, methodsOver } from './plain.mjs'
import { ratio, row, table, time } from './report.mjs'
import { BASE, memoryFetch, quietServer } from './server.mjs'

/** @param {string} filter */
export async function methods(filter) {
  table('Method', 'Input', 'ours', '÷ plain', '÷ ofetch')
  for (const { method, note = '', size = 1, latencyMs, args } of cases) {
    if (!method.includes(filter)) continue
    const connection = { base: BASE, fetchImpl: memoryFetch(quietServer(size), latencyMs) }
    const http = await newOfetch(connection)
    const apis = {
      ours: await CLIENTS.ours(connection),
      plain: createPlain({ ...ACCOUNT, ...connection }),
      ofetch: methodsOver(async (path, method, body) => {
        const { _data = null, headers } = await http.raw(path, { method, body })
        return [_data, headers]
      }),
    }
    const input = args()
    const tasks = mapValues(apis, (api) => () => api[method](...input))
    const ms = await timePerCall(tasks, latencyMs ? 'wall' : 'cpu', 15)
    row(`\`${method}\``, note, time(ms.ours), ratio(ms.ours, ms.plain), ratio(ms.ours, ms.ofetch))
  }
}
