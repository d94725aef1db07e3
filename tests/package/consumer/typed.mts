// What users write must pass `tsc --strict`, and their mistakes must not.
import { createApi, ForgejoError, type ForgejoErrorCode, forgejoApi, withDefaults } from './forgejo-api.mjs'

export const seen: unknown[] = []
const api = createApi({
  token: undefined,
  fetchImpl: async (url, init) => {
    seen.push(url.endsWith('/issues'), init.headers.Authorization, JSON.parse(init.body))
    return { ok: true, status: 200, text: async () => '{}' }
  },
  sleepImpl: async (ms) => void seen.push(ms),
})
createApi({ fetchImpl: fetch })
createApi({ fetchImpl: (url, init) => fetch(url, init) })
withDefaults({ requiredContexts: ['CI*'] }).createApi()

export const title: string = (await api.listIssues({ labels: ['ready'] }))[0].title
export const text: string = (await api.getFileContents('a')).content
export const bytes: Uint8Array = (await api.getFileContents('a', 'main', { encoding: 'bytes' })).content
export const merged: boolean = (await forgejoApi.autoMerge('7', { log: console.log, style: 'squash' })).merged
export const tags: string[] = (await api.paginate<{ name: string }>('/tags')).map(({ name }) => name)

export function codeOf(error: unknown): ForgejoErrorCode | undefined {
  if (!(error instanceof ForgejoError)) return undefined
  // @ts-expect-error: no such code
  if (error.code === 'NOT_FOUND') return undefined
  return error.code
}

// @ts-expect-error: a number
createApi({ retries: '3' })
// @ts-expect-error: no sha
await api.updateFile('a', { content: '' })
