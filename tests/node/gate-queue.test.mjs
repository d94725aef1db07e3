// autoMerge with updateBranch, on several pull requests into one base.
import assert from 'node:assert/strict'
import { checks } from '../support/fake-pull.mjs'
import { fakeComments } from '../support/lossy.mjs'
import { failure, never, range, reply, status } from '../support/mock.mjs'
import { seeded } from '../support/random.mjs'
import { elapsed, pause, virtualTest as test } from '../support/virtual-time.mjs'

const CHECK_MS = 40_000
const enqueue = ({ api }, number, options) =>
  api.autoMerge(number, { updateBranch: true, requiredContexts: ['ci'], ...options })

/** Every PR starts behind the base. A head is named after its PR and the base that it holds. */
function queue(size, overrides, options) {
  const pulls = range(size, (number) => ({ number, holds: 'old', pushedAt: elapsed() - CHECK_MS, merged: false }))
  const head = ({ number, holds }) => `${number}on${holds}`
  const landings = []
  const base = () => `base${landings.length}`
  const onPull = (answer) => (request) => answer(pulls[Number.parseInt(request.segment, 10) - 1], request)
  const isChecked = (pull) => elapsed() - pull.pushedAt >= CHECK_MS
  const fake = fakeComments(
    [],
    ({ add, stored }) => ({
      'GET /issues/comments': stored,
      'POST /issues/*/comments': ({ body }) => add(body.body),
      'GET /pulls/*': onPull((pull) => ({
        number: pull.number,
        state: pull.merged ? 'closed' : 'open',
        merged: pull.merged,
        mergeable: true,
        merge_base: pull.holds,
        head: { sha: head(pull) },
        base: { ref: 'main', sha: base() },
      })),
      'GET /commits/*/status': onPull((pull) => checks({ ci: isChecked(pull) ? 'success' : 'pending' })),
      'POST /pulls/*/update': onPull((pull) => {
        if (pull.holds === base()) return status(500)
        Object.assign(pull, { holds: base(), pushedAt: elapsed() })
        return status(200)
      }),
      'POST /pulls/*/merge': onPull((pull, { body }) => {
        if (body.head_commit_id !== head(pull)) return status(409, 'head out of date')
        landings.push(pull.holds === base() && isChecked(pull) ? 'checked on its base' : 'unchecked')
        pull.merged = true
        return status(200)
      }),
      ...overrides,
    }),
    options,
  )
  return Object.assign(fake, { landings })
}

test('five at once are each checked on the base that they land on, and leave no lock comment', async () => {
  for (const round of range(20)) {
    const random = seeded(`queue/${round}`)
    const fake = queue(5, {}, { lag: () => pause(random.below(300)) })
    await Promise.all(range(5, (number) => enqueue(fake.join(), number)))
    assert.deepEqual([fake.landings, fake.stored], [Array(5).fill('checked on its base'), []], `round ${round}`)
  }
})

test('without updateBranch a PR that is behind is merged as it is', async () => {
  const { api, writes } = queue(1)
  await api.autoMerge(1, { requiredContexts: ['ci'] })
  assert.deepEqual(
    writes().map(({ line }) => line),
    ['POST /pulls/1/merge'],
  )
})

test('an update that conflicts or is forbidden ends the wait, with no merge', async () => {
  for (const [answer, code] of [
    [reply(409, '{"message":"merge failed because of conflict"}'), 'NOT_MERGEABLE'],
    [reply(403), 'HTTP'],
  ]) {
    const fake = queue(1, { 'POST /pulls/*/update': answer })
    await assert.rejects(enqueue(fake, 1), { code })
    assert.deepEqual([fake.landings, fake.stored], [[], []])
  }
})

test("a dead worker's lock comment holds up its own base for five minutes, and no other", async () => {
  for (const [key, isHeldUp] of [
    ['merge%2Fmain', true],
    ['merge%2Fnext', false],
  ]) {
    const [fake, start] = [queue(1), elapsed()]
    fake.add(`<!-- forgejo-api:lock:${key}:0123456789abcdef -->`)
    assert.equal((await enqueue(fake, 1)).merged, true)
    assert.deepEqual([elapsed() - start >= 299_000, elapsed() - start < 330_000], [isHeldUp, true])
  }
})

test('an update that keeps failing ends the wait with its error, long before the deadline', async () => {
  const error = await failure(enqueue(queue(1, { 'POST /pulls/*/update': reply(500) }), 1))
  assert.deepEqual([error.status, error.path.endsWith('/update'), elapsed() < 300_000], [500, true, true])
})

test("the lock comment stays while a merge may still be running, after a gateway's timeout or an abort", async () => {
  const controller = new AbortController()
  const aborting = () => {
    controller.abort('why')
    return never
  }
  for (const [answer, end] of [
    [reply(504), 'unknown'],
    [aborting, 'why'],
  ]) {
    const fake = queue(1, { 'POST /pulls/*/merge': answer })
    const error = await failure(enqueue(fake, 1, { signal: controller.signal }))
    await pause(1000)
    assert.deepEqual([error.outcome ?? error, fake.stored.length], [end, 1])
  }
})
