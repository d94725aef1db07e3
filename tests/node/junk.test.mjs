// Seeded junk in every option, argument and reply. Every call must settle, and the next one must work.
import assert from 'node:assert/strict'
import { createApi, ForgejoError } from '../../pkg/forgejo-api.mjs'
import { collect, json, OPTIONS, range } from '../support/mock.mjs'
import { seeded } from '../support/random.mjs'
import { virtualTest as test } from '../support/virtual-time.mjs'

const ROUNDS = 6000
const boom = () => {
  throw new Error('boom')
}
const cycle = { errors: [] }
Object.assign(cycle, { cause: cycle, self: cycle }).errors.push(cycle)
const revoked = Proxy.revocable({}, {})
revoked.revoke()
const detached = new Uint8Array(8)
structuredClone(detached.buffer, { transfer: [detached.buffer] })
const throwingOn = (target) => new Proxy(target, new Proxy({}, { get: () => boom }))

const JUNK = [
  ...[
    undefined,
    null,
    true,
    0,
    -0,
    -1,
    1,
    1.5,
    1e308,
    2 ** 53,
    Number.NaN,
    Number.POSITIVE_INFINITY,
    5n,
    Symbol('junk'),
  ],
  ...['', ' ', '7', '\ud800', 'a\0b', '../..', '%', '{[', '😀'.repeat(3000), '__proto__'],
  ...[
    [],
    [[]],
    ['a', null],
    new Array(2 ** 32 - 1),
    {},
    Object.create(null),
    new Map(),
    new Date(Number.NaN),
    detached,
    new Blob(['a']),
    new FormData(),
    new ReadableStream(),
    Object.create(Blob.prototype),
  ],
  ...[
    cycle,
    range(20_000).reduce((inner) => ({ inner }), {}),
    revoked.proxy,
    throwingOn({}),
    throwingOn([]),
    throwingOn(() => {}),
  ],
  ...[boom, async () => boom(), () => {}, { toString: boom, toJSON: boom, valueOf: boom }],
  { aborted: false, addEventListener: boom, removeEventListener: boom },
]
const OPTION_KEYS =
  'base repository token fetchImpl retries backoffMs jitter sleepImpl retryStatuses requestTimeoutMs maxResponseBytes signal onRetry userAgent requiredContexts ignoreContexts recoverWrites locale onResponse maxConcurrency settleMs acceptSkipped'.split(
    ' ',
  )
const GOOD_FIELDS = {
  ...{
    state: 'all',
    labels: 'a',
    limit: 70,
    page: 1,
    title: 't',
    body: undefined,
    head: 'h',
    base: 'b',
    add: 'a',
    remove: 'a',
  },
  ...{
    prefixes: 'x',
    style: 'merge',
    headSha: 'a',
    deleteBranch: true,
    ref: 'r',
    inputs: {},
    encoding: 'bytes',
    message: 'm',
  },
  ...{ content: 'c', branch: 'b', sha: 'a', rule_name: 'r', pollMs: 0, timeoutMs: 2, log() {}, signal: undefined },
  ...{ requiredContexts: '*', ignoreContexts: 'x', method: 'GET', query: {}, retries: 1 },
  ...{ settleMs: 0, acceptSkipped: true, updateBranch: false, draft: true, from: 'a', to: 'b', marker: 'm' },
  ...{ assignee: 'a', assignees: undefined, milestone: undefined, since: new Date(0), name: 'a', color: 'aabbcc' },
  ...{ description: 'd', params: {}, headers: {}, as: undefined },
  ...{ tag: 'v1', target: 'b', assets: [{ name: 'a', content: 'c' }], files: { a: 'c' }, update: true },
}
// Options that lead a method to other requests.
const VARIANTS = [
  { labels: undefined },
  { labels: undefined, milestone: 'a', assignees: 'a' },
  { updateBranch: true, requiredContexts: [] },
  ...['text', 'bytes', 'stream'].map((as) => ({ as })),
]
const METHODS = Object.keys(createApi())
const MERGED = { number: 1, merged: true, content: '', sha: 'a' }
const QUIET = { ...OPTIONS, retries: 1, sleepImpl() {}, onRetry() {} }

function everyArg(method, fields) {
  if (
    /^(listIssues|listPullRequests|createIssue|upsertPullRequest|createPullRequest|commitFiles|publishRelease)$/.test(
      method,
    )
  )
    return [fields]
  if (method === 'ensureLabels') return [[{ name: 'a', color: 'aabbcc', description: 'd' }], fields]
  if (method === 'modifyFile') return ['1', () => 'changed', fields]
  if (method === 'getFileContents') return ['1', 'a', fields]
  if (method === 'repo') return ['a/b']
  if (method === 'listBranchProtections') return []
  if (/^(getIssue|closeIssue|getPullRequest|list\w+)$/.test(method)) return ['1']
  return ['1', /^(addComment|addLabels|removeLabels)$/.test(method) ? 'a' : fields]
}

/** The keys of each method's options, as its refusal of another key lists them. */
const KEYS = {}
for (const method of METHODS) {
  const api = createApi({ ...QUIET, locale: 'en', fetchImpl: async () => json({}) })
  const end = await call(api, method, everyArg(method, { '?': 1 })).catch((error) => error)
  KEYS[method] = /only these keys: (.*), got/.exec(end?.message)?.[1].split(', ') ?? []
}

function goodArgs(method, fields = GOOD_FIELDS) {
  const taken = Object.entries(Object.getOwnPropertyDescriptors(fields)).filter(([key]) => KEYS[method].includes(key))
  const options = Object.defineProperties({}, Object.fromEntries(taken))
  return everyArg(method, fields).map((arg) => (arg === fields ? options : arg))
}

/** Any method as a promise, with its iterator or its stream read to the end. */
async function call(api, method, args) {
  if (method === 'repo') return api.repo(...args).getIssue(1)
  const result = await api[method](...args)
  return result?.[Symbol.asyncIterator] ? collect(result) : result
}

/** Counts how calls end, and checks that the client still works. */
function witness(t) {
  const ends = new Set()
  const healthy = createApi({ ...QUIET, fetchImpl: async () => json({ number: 1, title: 'viva' }) })
  t.after(() => assert.ok(ends.has('resolved') && ends.size > 2, [...ends].join()))
  return async (promise) => {
    const end = await promise.then(
      () => 'resolved',
      (error) => (error instanceof ForgejoError ? error.code : assert.fail(error)),
    )
    ends.add(end)
    assert.equal((await healthy.getIssue(1)).title, 'viva')
  }
}

test('junk options', async (t) => {
  t.mock.method(console, 'warn', () => {})
  const [random, settles] = [seeded('options'), witness(t)]
  for (const key of [...OPTION_KEYS, undefined]) {
    for (const junk of JUNK) {
      let calls = 0
      const fetchImpl = async () => json(MERGED, { status: calls++ ? 200 : 502 })
      const method = random.pick(['getIssue', 'waitForChecks'])
      const options = key ? { ...QUIET, backoffMs: 0, fetchImpl, [key]: junk } : junk
      // Left out, it would be the real fetch.
      if (key === 'fetchImpl') options.fetchImpl ??= fetchImpl
      await settles((async () => createApi(options)[method](1))())
    }
  }
})

test('junk arguments', async (t) => {
  const [random, settles] = [seeded('arguments'), witness(t)]
  const api = createApi({ ...QUIET, fetchImpl: async () => json(random.pick([MERGED, []])) })
  for (const _ of range(ROUNDS)) {
    const [method, key, junk] = [random.pick(METHODS), random.pick(Object.keys(GOOD_FIELDS)), random.pick(JUNK)]
    const field = random.pick([{ value: junk }, { value: [junk] }, { value: { key: junk } }, { get: boom }])
    const args = goodArgs(method, Object.defineProperty({ ...GOOD_FIELDS }, key, { ...field, enumerable: true }))
    if (random.next() < 0.4) args[random.below(args.length)] = junk
    // What modifyFile's function throws is the caller's own, and comes out as it is.
    if (method !== 'modifyFile' || args[1] !== junk || typeof junk !== 'function')
      await settles(call(api, method, args))
  }
})

test('junk replies', async (t) => {
  const [random, settles] = [seeded('replies'), witness(t)]
  const junk = () => random.pick(JUNK)
  const FIELDS =
    'id number title body state labels user head base merged mergeable draft statuses context status content size sha type created_at name login target_url commit message data workflow_runs total_count assignees milestone'.split(
      ' ',
    )
  const value = (depth) =>
    random.pick([
      null,
      true,
      -1,
      1,
      1e300,
      '',
      'a',
      '\ud800',
      'closed',
      ...(depth ? [() => record(depth - 1), () => [record(depth - 1)]] : []),
    ])
  const record = (depth) =>
    Object.fromEntries(
      range(3, () => [random.pick(FIELDS), value(depth)]).map(([key, v]) => [key, typeof v === 'function' ? v() : v]),
    )
  const text = () =>
    random.pick([
      () => JSON.stringify(record(2)),
      () => JSON.stringify(range(random.below(40), () => record(1))),
      () => JSON.stringify(record(2)).slice(0, random.below(30)),
      () => `{"a":${'['.repeat(20_000)}${']'.repeat(random.pick([0, 20_000]))}}`,
      () => Uint8Array.of(0x22, 0xff, 0x22),
    ])()
  const header = () => [
    random.pick(['x-total-count', 'link', 'retry-after', 'date', 'location', 'content-length']),
    random.pick([
      '',
      '-1',
      '0',
      '2',
      '1e99',
      '9'.repeat(19),
      'NaN',
      '<>; rel="next"',
      'http://[',
      '/x',
      'x'.repeat(9000),
    ]),
  ]
  const read = () => random.pick([junk(), { done: false, value: junk() }])
  const answers = [
    ...range(
      4,
      () => () =>
        new Response(text(), { status: random.pick([200, 200, 200, 302, 404, 502]), headers: range(2, header) }),
    ),
    junk,
    () => Promise.reject(junk()),
    () => Promise.reject(Object.assign(new Error('x'), { code: junk(), cause: junk(), errors: junk() })),
    () => ({
      status: random.pick([200, 502, junk()]),
      ok: junk(),
      headers: junk(),
      body: junk(),
      text: random.pick([junk, junk()]),
    }),
    () => ({
      status: 200,
      headers: { get: junk },
      body: { getReader: random.pick([junk, () => ({ read, cancel: junk() })]) },
    }),
  ]
  const apis = [{}, { recoverWrites: true, locale: 'en', onResponse() {} }].map((options) =>
    createApi({ ...QUIET, ...options, fetchImpl: () => random.pick(answers)() }),
  )
  for (const _ of range(ROUNDS)) {
    const [api, method] = [random.pick(apis), random.pick(METHODS)]
    await settles(call(api, method, goodArgs(method, { ...GOOD_FIELDS, ...random.pick(VARIANTS) })))
  }
})
