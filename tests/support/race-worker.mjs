// One process of a race. It makes the calls that its parent sends, and answers with what each gave.
import { createApi } from '../../pkg/forgejo-api.mjs'

const api = createApi({ ...JSON.parse(process.env.CLIENT_OPTIONS), onRetry() {} })

// A function cannot be sent to a process. Workers that read the same count write the same bytes and message.
const increment = (path) => api.modifyFile(path, (text) => `${Number(text) + 1}`, { message: 'Count' })
const methods = { ...api, increment }

process.on('message', async ({ id, method, args }) => {
  try {
    process.send({ id, value: await methods[method](...args) })
  } catch ({ name, code, status, outcome, message, requestId }) {
    process.send({ id, error: { name, code, status, outcome, message, requestId } })
  }
})
process.on('disconnect', () => process.exit())
process.send('ready')
