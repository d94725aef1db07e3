// Reading and writing files: whose write it is, LFS, branches, and modifyFile.
import assert from 'node:assert/strict'
import { fakeFile, lfsPointer } from '../support/fake-file.mjs'
import { late, lostAfter, lostBefore } from '../support/lossy.mjs'
import { client, failure, range, reply, reset, routes, status, sum } from '../support/mock.mjs'
import { pause, virtualTest as test } from '../support/virtual-time.mjs'

const create = ({ api }) => api.createFile('f', { content: 'new', message: 'm' })
const update = ({ api, shaOf }) => api.updateFile('f', { content: 'new', message: 'm', sha: shaOf('old') })
const increment = ({ api }) => api.modifyFile('f', (text) => `${Number(text) + 1}`, { message: 'Count' })

for (const [name, write, before] of [
  ['createFile', create, null],
  ['updateFile', update, 'old'],
]) {
  test(`${name} commits once, whatever is lost, in LFS too`, async () => {
    // 409 is Forgejo 12's answer to a stale sha. The last fate lands the first copy just ahead of the resend.
    for (const options of [{}, { lfs: true }, { staleStatus: 422 }]) {
      let first
      const held = (apply) => {
        first = apply
        return reset
      }
      for (const fates of [[lostAfter], [late(5000)], [lostBefore], [held, (apply) => first() && apply()]]) {
        const fake = fakeFile(before, fates, options)
        const { content, commit } = await write(fake)
        assert.deepEqual([content.sha, commit.sha, fake.commits.length], [fake.shaOf('new'), fake.commits[0].sha, 2])
      }
    }
  })

  test(`${name} does not claim the same bytes from an earlier or another commit`, async () => {
    for (const [message, secondsAgo] of [
      ['m', 8],
      ['Another worker', 0],
    ]) {
      const fake = fakeFile(before, [lostBefore])
      fake.commit('new', message, { secondsAgo })
      assert.deepEqual([(await failure(write(fake))).outcome, fake.commits.length], ['not-applied', 2])
    }
  })

  test(`${name} does not claim its message on other bytes`, async () => {
    const fake = fakeFile(before, [lostBefore])
    fake.commit('other', 'm')
    assert.deepEqual([(await failure(write(fake))).outcome, fake.text()], ['not-applied', 'other'])
  })

  test(`${name} finds its commit under one that restored the old content`, async () => {
    const undone = (apply) => {
      apply()
      fake.commit(before, 'Undo')
      return reset
    }
    const fake = fakeFile(before, [undone])
    assert.deepEqual([(await write(fake)).commit.sha, fake.commits.length], [fake.commits[1].sha, 3])
  })
}

test('a lost write with no message is found', async () => {
  const fake = fakeFile(null, [lostAfter])
  await fake.api.createFile('f', { content: 'new' })
  assert.equal(fake.writes().length, 1)
})

test('a write is read back from the default branch, whatever its name', async () => {
  const fake = fakeFile(null)
  await create(fake)
  assert.equal((await fake.api.getFileContents('f')).content, 'new')
})

test('a file in LFS reads as its bytes, with the sha that a write needs', async () => {
  const { api, shaOf } = fakeFile('a,b\nç,d\n', [], { lfs: true })
  assert.deepEqual(await api.getFileContents('f'), { content: 'a,b\nç,d\n', sha: shaOf('a,b\nç,d\n') })
  const { content } = await api.getFileContents('f', 'trunk', { encoding: 'bytes' })
  assert.equal(Buffer.from(content).toString(), 'a,b\nç,d\n')
})

test('an LFS object that is missing or cut is never returned as the file', async () => {
  for (const media of [lfsPointer('a,b\n'), 'a,']) {
    const { api } = fakeFile('a,b\n', [], { lfs: true, overrides: { 'GET /media/f': reply(200, media) } })
    assert.match((await failure(api.getFileContents('f'))).code, /^(BAD_RESPONSE|NETWORK)$/)
  }
})

test('writes to one branch go in turn and in order, even after a failure, and other branches do not wait', async () => {
  const { api, requests } = client(async ({ path }) => {
    await pause(100)
    return path === '/contents/2' ? status(422) : {}
  })
  const write = (name, branch) => api.createFile(name, { content: '', branch })
  const ends = await Promise.allSettled([...range(4, (n) => write(`${n}`, 'a')), write('other', 'b')])
  assert.equal(ends.filter(({ status }) => status === 'rejected').length, 1)
  assert.deepEqual(Object.fromEntries(requests.map(({ path, at }) => [path.split('/')[2], at])), {
    ...{ 1: 0, 2: 100, 3: 200, 4: 300 },
    other: 0,
  })
})

test('modifyFile creates a missing file, and ends its message with a trailer', async () => {
  const fake = fakeFile(null)
  const result = await fake.api.modifyFile('f', async (text) => `was ${text}`, { message: 'Start the log' })
  assert.deepEqual(result, { content: 'was null', sha: fake.shaOf('was null') })
  assert.match(fake.commits[0].message, /^Start the log\n\nForgejo-Api-Write: [\w-]{16,}\n?$/)
})

test('modifyFile writes nothing for unchanged text, or when change fails', async () => {
  const { api, writes, shaOf } = fakeFile('1')
  const mine = new RangeError('mine')
  assert.deepEqual(await api.modifyFile('f', (text) => text), { content: '1', sha: shaOf('1') })
  assert.equal(await failure(api.modifyFile('f', () => Promise.reject(mine))), mine)
  for (const returned of [undefined, null, 2, {}]) {
    await assert.rejects(
      api.modifyFile('f', () => returned),
      { code: 'INVALID_ARGUMENT' },
    )
  }
  assert.deepEqual(writes(), [])
})

test('modifyFile may use the client from within change', async () => {
  const { api } = client(({ method }) => (method === 'GET' ? { content: '', sha: 'a' } : { content: { sha: 'b' } }))
  const change = () => api.createFile('other', { content: '' }).then(() => 'x')
  assert.deepEqual(await api.modifyFile('f', change), { content: 'x', sha: 'b' })
})

for (const [name, answer] of [
  ...[409, 422, 500].map((code) => [code, reply(code, '{"message":""}')]),
  ['no reply', reset],
]) {
  test(`modifyFile starts again when it gets ${name} and a rival wrote the same bytes`, async () => {
    const beaten = () => {
      fake.commit('1', 'Count\n\nForgejo-Api-Write: rival')
      return answer
    }
    const fake = fakeFile('0', [beaten])
    assert.deepEqual([(await increment(fake)).content, fake.text()], ['2', '2'])
  })

  test(`modifyFile counts once when it gets ${name === 'no reply' ? name : `${name} for its resend`}`, async () => {
    const fake = fakeFile('0', name === 'no reply' ? [lostAfter] : [late(9000), () => pause(50).then(() => answer)])
    assert.deepEqual([(await increment(fake)).content, fake.text()], ['1', '1'])
  })
}

test('modifyFile counts once when a 500 hides a write that landed', async () => {
  const fake = fakeFile('0', [(apply) => apply() && status(500)])
  assert.deepEqual([(await increment(fake)).content, fake.text()], ['1', '1'])
})

test('a late write of modifyFile does not land twice on a file that returns to its old text', async () => {
  const fake = fakeFile('0', [late(5000)])
  await increment(fake)
  fake.commit('0', 'Reset')
  await pause(10_000)
  assert.deepEqual([fake.text(), fake.commits.length], ['0', 3])
})

test('modifyFile reports its late write, even if change would write nothing a second time', async () => {
  const [fake, texts] = [fakeFile('0', [late(4000)]), ['mine']]
  assert.equal((await fake.api.modifyFile('f', (text) => texts.pop() ?? text)).content, 'mine')
})

test('modifyFile gives up with CONFLICT, and does not retry a refusal', async () => {
  const alwaysBeaten = () => {
    fake.commit(`${fake.commits.length}00`, 'Rival')
    return status(409)
  }
  const fake = fakeFile('0', [], { overrides: { 'PUT /contents/f': alwaysBeaten } })
  await assert.rejects(increment(fake), { code: 'CONFLICT', outcome: 'not-applied' })
  const refused = fakeFile('0', [() => status(403)])
  assert.deepEqual([(await failure(increment(refused))).status, refused.writes().length], [403, 1])
})

test('eight workers on one counter, with lost and late replies, count exactly', async () => {
  const fake = fakeFile(
    null,
    range(12, (n) => [lostAfter, lostBefore, late(2000)][n % 3]),
  )
  await Promise.all(range(8, fake.join).map((worker) => increment(worker).then(() => increment(worker))))
  assert.deepEqual([fake.text(), fake.commits.length], ['16', 17])
})

test('modifyFile hands back a 413 or a 429 after one write', async () => {
  for (const code of [413, 429]) {
    const fake = fakeFile('0', [() => status(code, '', { 'retry-after': '30' })])
    const error = await failure(increment(fake))
    assert.deepEqual([error.status, error.outcome, fake.writes().length], [code, 'not-applied', 1])
  }
})

test("a write that the server refuses with a blank 500 fails quickly, and names the job's token", async () => {
  const refusing = reply(500, '{"message":"","url":"x"}')
  const fake = fakeFile('0', [], { overrides: { 'PUT /contents/f': refusing, 'POST /contents/f': refusing } })
  await assert.rejects(increment(fake), { status: 500, outcome: 'not-applied', message: /token pessoal/ })
  assert.deepEqual([fake.writes().length, fake.retries, sum(fake.sleeps) < 1000], [2, [], true])
  await assert.rejects(fake.api.createFile('f', { content: '' }), { status: 500, message: /token pessoal/ })
})

test("in an empty repository, Forgejo's [] is a missing file", async () => {
  const { api } = client(routes({ 'GET /contents/f': [], 'POST /contents/f': { content: { sha: 'a' } } }))
  await assert.rejects(api.getFileContents('f'), { code: 'HTTP', status: 404, message: /→ 404: / })
  assert.deepEqual(await api.modifyFile('f', (text) => `was ${text}`), { content: 'was null', sha: 'a' })
})
