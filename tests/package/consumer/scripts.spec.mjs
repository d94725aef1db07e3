// Unit tests in the style that the scripts' own have, for Vitest.
import { createServer } from 'node:http'
import { afterEach, expect, it, vi } from 'vitest'
import { createApi, ForgejoError } from './forgejo-api.mjs'

const options = { base: 'http://127.0.0.1/api/v1', repository: 'acme/site', token: 'test-token' }
const reply = (status, body) => ({ ok: status < 300, status, text: async () => JSON.stringify(body) })

afterEach(() => {
  vi.restoreAllMocks()
  vi.useRealTimers()
})

it('sees spies on Math.random and console.warn', async () => {
  vi.spyOn(Math, 'random').mockReturnValue(0.5)
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const sleepImpl = vi.fn(async () => {})
  const fetchImpl = vi.fn().mockRejectedValue(new TypeError('fetch failed'))
  const call = createApi({ ...options, fetchImpl, sleepImpl, backoffMs: 100 }).getIssue(1)
  await expect(call).rejects.toThrow('fetch failed')
  await expect(call).rejects.toBeInstanceOf(ForgejoError)
  expect(sleepImpl.mock.calls.flat()).toEqual([100, 200, 400])
  expect(warn).toHaveBeenLastCalledWith(expect.stringContaining('tentativa 3/4'))
})

it('gives plain results', async () => {
  const fetchImpl = async () => reply(200, [{ body: 'oi', user: { login: 'bot' } }])
  expect(await createApi({ ...options, fetchImpl }).listIssueComments(1)).toStrictEqual([{ body: 'oi', user: 'bot' }])
})

it('follows fake timers', async () => {
  vi.useFakeTimers()
  const fetchImpl = async () => reply(200, { number: 1, head: { sha: 'abc' }, base: { ref: 'main' }, statuses: [] })
  const api = createApi({ ...options, fetchImpl, requiredContexts: ['ci'] })
  const wait = expect(api.waitForChecks(1)).rejects.toThrow('Timeout esperando checks')
  await vi.advanceTimersByTimeAsync(45 * 60_000)
  await wait
})

it('settles when microtasks are faked too', async () => {
  vi.useFakeTimers({ toFake: ['queueMicrotask', 'setTimeout', 'clearTimeout'] })
  const fetchImpl = async () => reply(200, { number: 1 })
  expect(await createApi({ ...options, fetchImpl }).getIssue(1)).toMatchObject({ number: 1 })
})

it('works with the real fetch', async () => {
  const server = createServer((request, response) => request.pipe(response))
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  const api = createApi({
    ...options,
    base: `http://127.0.0.1:${server.address().port}`,
    signal: new AbortController().signal,
  })
  expect(await api.createFile('a', { content: new Uint8Array([104, 105]) })).toEqual({ content: 'aGk=' })
  server.close()
})
