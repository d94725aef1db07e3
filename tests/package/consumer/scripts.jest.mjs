// Unit tests for Jest, whose fake timers also replace queueMicrotask, and whose tests run in a realm of their own.
import { createServer } from 'node:http'
import { afterEach, expect, it, jest } from '@jest/globals'
import { createApi, ForgejoError } from './forgejo-api.mjs'

const options = { base: 'http://127.0.0.1/api/v1', repository: 'acme/site', token: 'test-token' }
const reply = (status, body) => ({ ok: status < 300, status, text: async () => JSON.stringify(body) })
const answering = (body) => createApi({ ...options, fetchImpl: async () => reply(200, body) })

jest.setTimeout(15_000)
afterEach(() => {
  jest.useRealTimers()
})

// It comes first, so that the module is also loaded under the fakes.
it('settles under fake timers, and leaves none', async () => {
  jest.useFakeTimers()
  const comments = await answering([{ body: 'oi', user: { login: 'bot' } }]).listIssueComments(1)
  expect(comments).toStrictEqual([{ body: 'oi', user: 'bot' }])
  await expect(answering({}).getIssue('none')).rejects.toBeInstanceOf(ForgejoError)
  expect(jest.getTimerCount()).toBe(0)
})

it('settles on real timers afterwards', async () => {
  expect(await answering({ number: 1 }).getIssue(1)).toMatchObject({ number: 1 })
})

it('iterates and queues under fake timers', async () => {
  jest.useFakeTimers()
  const fetchImpl = async () => Response.json([{ name: 'v1' }], { headers: { 'x-total-count': '1' } })
  const api = createApi({ ...options, fetchImpl, maxConcurrency: 1 })
  async function firstTag() {
    for await (const { name } of api.iterate('GET /repos/{owner}/{repo}/tags')) return name
  }
  expect(await Promise.all([firstTag(), firstTag()])).toEqual(['v1', 'v1'])
})

it('times out and backs off by the fake clock', async () => {
  jest.useFakeTimers()
  const fetchImpl = jest.fn(async () => reply(200, { number: 1 })).mockReturnValueOnce(new Promise(() => {}))
  const call = createApi({ ...options, fetchImpl, jitter: false, onRetry() {} }).getIssue(1)
  await jest.advanceTimersByTimeAsync(60_299)
  expect(fetchImpl).toHaveBeenCalledTimes(1)
  await jest.advanceTimersByTimeAsync(1)
  expect(await call).toMatchObject({ number: 1 })
})

it('is not held up by a call that was left waiting on a fake timer', async () => {
  jest.useFakeTimers()
  createApi({ ...options, fetchImpl: async () => reply(502), onRetry() {} }).getIssue(1)
  await jest.advanceTimersByTimeAsync(1)
  jest.useRealTimers()
  expect(await answering({ number: 1 }).getIssue(1)).toMatchObject({ number: 1 })
})

it("takes the test's objects and Node's bytes through the real fetch", async () => {
  const server = createServer((request, response) => request.pipe(response))
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  const api = createApi({ ...options, base: `http://127.0.0.1:${server.address().port}` })
  try {
    expect(await api.request('/echo', { method: 'POST', body: { list: [1] } })).toStrictEqual({ list: [1] })
    for (const body of [Buffer.from('olá'), new Uint8Array(Buffer.from('olá')), new Blob(['olá'])]) {
      const upload = { params: { id: 1 }, query: { name: 'a.txt' }, body, as: 'text' }
      expect(await api.request('POST /repos/{owner}/{repo}/releases/{id}/assets', upload)).toContain('\r\n\r\nolá\r\n')
    }
  } finally {
    server.close().closeAllConnections()
  }
})
