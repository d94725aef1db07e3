// Every error, warning and poll line in both languages. Bad arguments are in arguments.test.mjs.
import assert from 'node:assert/strict'
import { createApi, withDefaults } from '../../pkg/forgejo-api.mjs'
import { fakeFile } from '../support/fake-file.mjs'
import { checks, fakePull, green, MERGE, open, PULL, pending, STATUS } from '../support/fake-pull.mjs'
import { ago, client, failure, inTurn, json, never, PORTUGUESE, R, reply, reset, status } from '../support/mock.mjs'
import { virtualTest as test } from '../support/virtual-time.mjs'

const on = (script, call, extra) => (options) => call(client(script, { ...options, ...extra }).api)
const merging = (overrides, extra) => (options) =>
  fakePull(overrides, { ...options, ...extra }).api.autoMerge(7, { timeoutMs: 20_000, log: console.warn })
const getIssue = (api) => api.getIssue(1)
const comment = (api) => api.addComment(1, 'x')
const pushedThenLost = (effect) => (fake) => ({
  [MERGE]: () => {
    effect(fake)
    return reset
  },
})

for (const [name, provoke] of Object.entries({
  'a bad option': async (options) => createApi({ ...options, jitter: 'x'.repeat(500) }),
  'bad retries': async (options) => createApi({ ...options, retries: -1 }),
  'a bad base': async (options) => createApi({ ...options, base: [] }),
  'no token': on([], getIssue, { token: '' }),
  'a broken token': on([], getIssue, { token: 'a b' }),
  'no base': on([], getIssue, { base: null }),
  'no repository': on([], getIssue, { repository: null }),
  'a failed sleepImpl': on([reset], getIssue, { sleepImpl: () => Promise.reject(new Error('x')) }),
  'a lost read': on([reset], getIssue),
  'a lost write': on([reset], comment),
  'a write that is not there': on(({ method }) => (method === 'GET' ? [] : reset), comment),
  'a cut write': on([reply(201, '{"i')], comment),
  'a timeout': on([never], getIssue),
  'a page': on([reply(200, '<html>')], getIssue),
  'another shape': on([[]], getIssue),
  'a base with no /api/v1': on([reply(404)], getIssue, { base: 'http://127.0.0.1' }),
  'a challenge': on([reply(403, '', { 'cf-mitigated': 'challenge' })], getIssue),
  'no response': on([], getIssue, { fetchImpl: async () => 5 }),
  'a redirect': on([reply(302, '', { location: 'http://[' })], getIssue),
  'a redirect loop': on([reply(302, '', { location: '/x' })], getIssue),
  'a large reply': on([{ number: 1 }], getIssue, { maxResponseBytes: 2 }),
  'an unknown label': on([[]], (api) => api.addLabels(1, 'x')),
  'an unknown milestone': on([[]], (api) => api.createIssue({ title: 't', milestone: 'x' })),
  'a dropped assignee': on([{ number: 1, assignees: [] }], (api) => api.createIssue({ title: 't', assignees: ['x'] })),
  'a directory': on([[]], (api) => api.getFileContents('f')),
  'a binary file': on([{ content: '/w==', sha: 'a' }], (api) => api.getFileContents('f')),
  'a binary diff': on([reply(200, Uint8Array.of(255))], (api) => api.request(`${R}/pulls/1.diff`)),
  'a lasting draft': on([{ number: 1, title: 't', draft: true }], (api) => api.markPullRequestReady(1)),
  'a contested file': (options) => {
    const fake = fakeFile('0', [], {
      ...options,
      overrides: { 'PUT /contents/f': () => fake.commit(`${Date.now()}`, 'x') ?? status(409) },
    })
    return fake.api.modifyFile('f', () => 'x')
  },
  'a red check': merging({ [STATUS]: checks({ ci: 'failure' }) }),
  'no named check': merging({}, { requiredContexts: [] }),
  'missing checks': merging({ [STATUS]: pending }, { requiredContexts: ['ci', 'e2e'] }),
  'skipped checks': merging({ [STATUS]: checks({ ci: 'skipped' }) }),
  'unsettled checks': merging({ [STATUS]: () => checks({ ci: { status: 'success', created_at: ago() } }) }),
  'a partial list of checks': merging({ [STATUS]: () => json(green, { headers: { 'x-total-count': 2 } }) }),
  'an unknown mergeable': merging({ [PULL]: { ...open, mergeable: null } }),
  'a conflict': merging({ [PULL]: { ...open, mergeable: false } }),
  'an outage': merging(() => ({ [STATUS]: inTurn(pending, reset) })),
  'a silent server': merging({ [PULL]: never }),
  'a moving head': merging({ [MERGE]: reply(409, 'head out of date') }),
  'a merge that is put off': merging({ [MERGE]: reply(405, 'Please try again later') }),
  'a half-done merge': merging(pushedThenLost((fake) => fake.pushMerge())),
  'a base that moved': merging(pushedThenLost((fake) => fake.push('x'))),
})) {
  test(name, async (t) => {
    const warn = t.mock.method(console, 'warn', () => {})
    async function linesIn(locale) {
      warn.mock.resetCalls()
      const { message } = await failure(provoke({ locale, onRetry: null }))
      return [message, ...warn.mock.calls.map((call) => call.arguments[0])]
    }
    const [portuguese, english] = [await linesIn(undefined), await linesIn('en')]
    assert.equal(english.length, portuguese.length)
    for (const [index, line] of english.entries()) {
      assert.doesNotMatch(line, PORTUGUESE)
      assert.notEqual(line, portuguese[index])
    }
  })
}

test('each client keeps its own language, from its site or its parent, while others run', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {})
  const options = { retries: 1, onRetry: null }
  const english = client([reset], options, withDefaults({ locale: 'en' }).createApi).api
  const clients = [english, client([reset], { ...options, locale: 'pt-BR' }).api, english.repo('a/b')]
  const errors = await Promise.all(clients.map((api) => failure(api.getIssue(1))))
  assert.deepEqual(
    errors.map(({ message }) => PORTUGUESE.test(message)),
    [false, true, false],
  )
  assert.deepEqual(
    warn.mock.calls.map(({ arguments: [line] }) => line.match(/\w+ 1\/2/)[0]),
    ['attempt 1/2', 'tentativa 1/2', 'attempt 1/2'],
  )
})
