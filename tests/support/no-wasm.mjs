// Prints how each way in fails where WebAssembly cannot run. It avoids Node's fetch, which needs WebAssembly too.
import { createApi, ForgejoError, forgejoApi } from '../../pkg/forgejo-api.mjs'

const options = { base: 'http://127.0.0.1/api/v1', repository: 'acme/site', token: 'test-token', fetchImpl() {} }

async function failureOf(act) {
  try {
    await act()
  } catch (error) {
    return { isOurs: error instanceof ForgejoError, code: error.code, message: error.message }
  }
}

const failures = {
  created: await failureOf(() => createApi(options).getIssue(1)),
  english: await failureOf(() => createApi({ ...options, locale: 'en' }).getIssue(1)),
  byDefault: await failureOf(() => forgejoApi.getIssue('none')),
}
const isWasmBroken = await failureOf(() => new WebAssembly.Memory({ initial: 1 }))
console.log(JSON.stringify(isWasmBroken ? { failures } : {}))
