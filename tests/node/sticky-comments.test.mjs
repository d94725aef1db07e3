import assert from 'node:assert/strict'
import { fakeComments, late, lostAfter, lostBefore, OTHER } from '../support/lossy.mjs'
import { failure, range, reply } from '../support/mock.mjs'
import { seeded } from '../support/random.mjs'
import { pause, virtualTest as test } from '../support/virtual-time.mjs'

const mark = (encoded) => `<!-- forgejo-api:sticky:${encoded} -->\n`
const upsert = ({ api }, body, marker = 'size') => api.upsertComment(1, { marker, body })
const bodies = ({ stored }) => stored.map(({ body }) => body)

test('the first call creates, later ones edit, and each marker has its own comment', async () => {
  const fake = fakeComments()
  const first = await upsert(fake, '1 kB')
  await upsert(fake, 'other', 'size-gzip')
  const second = await upsert(fake.join(), '2 kB')
  assert.deepEqual([second, second.id], [fake.stored[0], first.id])
  assert.deepEqual(bodies(fake), [`${mark('size')}2 kB`, `${mark('size%2Dgzip')}other`])
})

test('a stored mark is read, also after a browser has saved it with CRLF', async () => {
  for (const ending of ['\n', '\r\n']) {
    const fake = fakeComments()
    fake.add(`<!-- forgejo-api:sticky:a%20b -->${ending}old`, { secondsAgo: 86_400 })
    await upsert(fake, 'new', 'a b')
    assert.deepEqual(bodies(fake), [`${mark('a%20b')}new`])
  }
})

for (const [name, overrides] of [
  ['a known login', {}],
  ['a token that may not read its login', { 'GET /user': reply(403) }],
]) {
  test(`with ${name}, another account's comment is never touched, and ours stays one`, async () => {
    const fake = fakeComments([], overrides)
    fake.add(`${mark('size')}theirs`, { user: OTHER })
    for (const body of ['first', 'second']) await upsert(fake.join(), body)
    assert.deepEqual(bodies(fake), [`${mark('size')}theirs`, `${mark('size')}second`])
  })

  test(`with ${name}, racing first calls end with one comment`, async () => {
    for (const round of range(50)) {
      const random = seeded(`sticky/${round}`)
      const fates = range(round % 3, () => random.pick([lostAfter, lostBefore, late(2000)]))
      const fake = fakeComments(fates, overrides, { lag: () => pause(random.below(200)) })
      const ends = await Promise.allSettled(range(8, (n) => upsert(fake.join(), `worker ${n}`)))
      // With no login, a comment whose reply was lost cannot be told from another account's.
      const failed = ends.filter(({ reason }) => reason).map(({ reason }) => reason.outcome)
      assert.ok(
        failed.length <= (overrides['GET /user'] ? fates.length : 0) && failed.every((end) => end === 'unknown'),
      )
      if (failed.length > 0) await upsert(fake.join(), 'again')
      assert.equal(fake.stored.length, 1, `round ${round}`)
    }
  })
}

test('a marker cannot break out of the mark, nor a body pass for another mark', async () => {
  const fake = fakeComments()
  const markers = ['a --> b', 'a\n', 'a--!>', '--', 'a%0A', 'ação']
  for (const marker of markers) await upsert(fake, `${mark('size')}<!-- forgejo-api:lock:claim:0 -->`, marker)
  const before = bodies(fake)
  for (const body of before) assert.match(body, /^<!-- forgejo-api:sticky:[\w%.~-]+ -->\n/)
  await upsert(fake, 'mine')
  assert.deepEqual([before.length, bodies(fake)], [markers.length, [...before, `${mark('size')}mine`]])
})

test('a comment that is deleted before its edit is made anew', async () => {
  const fake = fakeComments([], ({ stored }) => ({
    'PATCH /issues/comments/*': () => stored.pop() && reply(404, '{}'),
  }))
  fake.add(`${mark('size')}old`)
  await upsert(fake, 'new')
  assert.deepEqual(bodies(fake), [`${mark('size')}new`])
})

test('a 429, or a 502 with no retries, comes out after one write', async () => {
  const limited = fakeComments([], { 'PATCH /issues/comments/*': reply(429, '', { 'retry-after': '30' }) })
  limited.add(`${mark('size')}old`)
  const { status, retryAfterMs, outcome } = await failure(upsert(limited, 'new'))
  assert.deepEqual([status, retryAfterMs, outcome, limited.writes().length], [429, 30_000, 'not-applied', 1])
  const away = fakeComments([() => reply(502)], {}, { retries: 0 })
  assert.deepEqual([(await failure(upsert(away, 'new'))).outcome, away.writes().length], ['unknown', 1])
})
