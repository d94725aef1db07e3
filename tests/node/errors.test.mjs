import assert from 'node:assert/strict'
import { test } from 'node:test'
import { inspect } from 'node:util'
import { runInNewContext } from 'node:vm'
import { ForgejoError } from '../../pkg/forgejo-api.mjs'
import { client, failure, REPO, rejection, reply, status, TOKEN } from '../support/mock.mjs'

test('an HTTP error has its exact message, its fields and the caller in its stack', async () => {
  const body = '😀'.repeat(500)
  const { api, requests } = client([() => status(404, body)])
  async function myScript() {
    await api.listIssues()
  }
  const error = await failure(myScript())
  assert.ok(error instanceof ForgejoError && error instanceof Error)
  assert.equal(error.message, `Forgejo API GET ${REPO}/issues → 404: ${'😀'.repeat(400)}`)
  const requestId = requests[0].init.headers['X-Request-ID']
  assert.deepEqual(
    { ...error },
    { code: 'HTTP', status: 404, body, method: 'GET', path: `${REPO}/issues`, attempts: 1, requestId },
  )
  assert.match(error.stack, /^ForgejoError: .*myScript/s)
})

test("a network error starts with the host's message and code, and keeps the cause", async () => {
  const cause = rejection('ECONNRESET')
  const error = await failure(client([cause]).api.getIssue(1))
  assert.match(error.message, /^fetch failed \(ECONNRESET\)/)
  assert.deepEqual([error.code, error.attempts, error.cause === cause], ['NETWORK', 4, true])
})

test('a fetch that throws at once, or rejects with a non-Error, is a rejected fetch', async () => {
  const throwing = () => {
    throw new Error('boom')
  }
  for (const fetchImpl of [throwing, () => Promise.reject('boom')]) {
    await assert.rejects(client([], { fetchImpl }).api.getIssue(1), { code: 'NETWORK', message: /^boom/, attempts: 4 })
  }
})

test('a reply and bytes from another realm are accepted', async () => {
  const fetchImpl = runInNewContext('async (url, init) => ({ ok: true, status: 200, text: async () => init.body })')
  const content = runInNewContext('Uint8Array.of(104, 105)')
  assert.deepEqual(await client([], { fetchImpl }).api.createFile('a', { content }), { content: 'aGk=' })
})

test('a page that is not JSON, or JSON of the wrong shape, is never an empty list', async () => {
  for (const text of [
    '<html>404</html>',
    '{"message":"ok"}',
    'null',
    '[null]',
    '[[]]',
    '[{"number":1,"title":5}]',
    '[{}]',
  ]) {
    const { api, requests } = client([() => status(200, text)])
    const error = await failure(api.listIssues())
    assert.deepEqual([error.code, error.body, requests.length], ['BAD_RESPONSE', text, 1])
    assert.doesNotMatch(error.message, /404/)
  }
  await assert.rejects(client([[]]).api.getIssue(1), { code: 'BAD_RESPONSE' })
})

test('a 2xx with no number is not an issue or a pull request', async () => {
  const { api } = client([{ message: 'hi' }])
  for (const call of [
    () => api.getIssue(1),
    () => api.getPullRequest(1),
    () => api.createIssue({ title: 't' }),
    () => api.createPullRequest({ head: 'x', base: 'main', title: 't' }),
    () => api.waitForChecks(1),
  ]) {
    const { code, outcome } = await failure(call())
    assert.deepEqual([code, outcome === 'not-applied'], ['BAD_RESPONSE', false])
  }
})

test('only a 404 or a page from a base that does not end in /api/v1 blames base', async () => {
  for (const [answer, isSuspect] of [
    [reply(404, 'Not found.'), true],
    [reply(200, '<!DOCTYPE html>'), true],
    [reply(403, 'no'), false],
    [{ message: 'hi' }, false],
  ]) {
    for (const base of ['http://127.0.0.1/git', 'http://127.0.0.1/git/api/v1/']) {
      const { message, status, body, code } = await failure(client([answer], { base }).api.listIssues())
      const isBlamed = isSuspect && base.endsWith('/git')
      assert.deepEqual([/\bbase\b/.test(message), message.includes('/api/v1')], [isBlamed, isBlamed], message)
      if (code === 'HTTP') assert.ok(message.startsWith(`Forgejo API GET ${REPO}/issues → ${status}: ${body}`))
    }
  }
})

test('a Cloudflare challenge is named', async () => {
  const { api } = client([() => status(403, '<html>', { 'cf-mitigated': 'challenge' })])
  await assert.rejects(api.getIssue(1), { code: 'HTTP', message: /→ 403: <html>.*Cloudflare/ })
})

test('the token is in no message, field, warning or cause', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {})
  const carrying = (extra) => Object.assign(new Error('failed'), extra)
  for (const answer of [
    () => status(401, `${'x'.repeat(380)}${TOKEN}`),
    () => status(200, `<p>${TOKEN}</p>`),
    () => status(302, '', { location: `http://127.0.0.2/${TOKEN}` }),
    new Error(`bad header: token ${TOKEN}`),
    ({ init }) => carrying({ config: { deep: [init.headers] } }),
    ({ init }) => carrying({ headers: new Headers(init.headers) }),
    carrying({ cause: new DOMException(TOKEN) }),
  ]) {
    const error = await failure(client([answer], { onRetry: null }).api.request(`/tokens/${TOKEN}`))
    const shown = inspect([error, warn.mock.calls.map((call) => call.arguments)], { depth: null, showHidden: true })
    assert.ok(!shown.includes(TOKEN.slice(0, 12)), shown)
  }
  const broken = await failure(client([], { token: 'first-half\nsecond-half' }).api.getIssue(1))
  assert.equal(broken.code, 'CONFIG')
  assert.doesNotMatch(inspect(broken), /-half/)
})

test('outcome tells what became of a failed write', async () => {
  const outcome = async (script, options) => (await failure(client(script, options).api.addLabels(1, 'a'))).outcome
  assert.equal(await outcome([rejection('ECONNREFUSED')]), 'not-applied')
  assert.equal(await outcome([() => status(403)]), 'not-applied')
  assert.equal(await outcome([() => status(500)]), 'unknown')
  assert.equal(await outcome([() => status(200, '<html>Sign in</html>')]), 'unknown')
  assert.equal(await outcome([rejection('ECONNRESET'), rejection('ECONNREFUSED')]), 'unknown')
  assert.equal(await outcome([rejection('ECONNRESET'), () => status(403)]), 'unknown')
  assert.equal(await outcome([() => status(200, '[{"na')]), 'applied')
  assert.equal(
    await outcome([rejection('ECONNRESET')], { sleepImpl: () => Promise.reject(new Error('no')) }),
    'unknown',
  )
  // Forgejo's answer when it has merged and may not delete the branch.
  await assert.rejects(client([() => status(403)]).api.mergePullRequest(1, { deleteBranch: true }), {
    outcome: 'unknown',
  })
})
