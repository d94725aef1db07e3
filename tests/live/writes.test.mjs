import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { deliverLate, faultyLine, skippedSleeps } from '../support/faulty-line.mjs'
import { liveServer } from '../support/live.mjs'
import { failure, R, range } from '../support/mock.mjs'
import { BOT, isGitea } from '../support/server.mjs'

const verdictOf = (call) =>
  call.then(
    () => 'succeeded',
    (error) => error.outcome,
  )

test('a write happens once', async (t) => {
  const { server, setUp } = await liveServer(t)
  const line = await faultyLine(t, server)

  // With no right to GET /user, an issue that the bot has opened tells its login.
  await server.bot.call('POST', `${(await setUp()).repo.path}/issues`, { title: 'Antiga' })

  async function withAnIssue() {
    const { repo, connect } = await setUp()
    await repo.post('/issues', { title: 'Quadro' })
    return {
      repo,
      connect: (options) => connect({ base: line.base, sleepImpl: skippedSleeps(), ...options }),
      authors: async () => (await repo.get('/issues/1/comments')).map(({ user }) => user.login),
    }
  }

  await t.test('a comment applied 3 s late is found as soon as it is there', async (t) => {
    const { connect, authors } = await withAnIssue()
    const sleepImpl = deliverLate(t, line, 3000)
    const { user } = await connect({ sleepImpl }).addComment(1, 'tarde')
    assert.deepEqual([user.login, line.sent, await authors()], [BOT, 1, [BOT]])
    assert.ok(sleepImpl.slept < 6000)
  })

  await t.test('so is one applied at the end of the window', async (t) => {
    const { connect, authors } = await withAnIssue()
    await connect({ sleepImpl: deliverLate(t, line, 8900) }).addComment(1, 'tarde')
    assert.deepEqual([line.sent, await authors()], [1, [BOT]])
  })

  await t.test(
    "an account's first comment is found if the server tells it its own rights, and never resent",
    async () => {
      const { repo, connect, authors } = await withAnIssue()
      const { login, token } = await repo.collaborator('newcomer')
      // Forgejo 9 does not, and then nothing tells this token whose it is.
      const { ok } = await (await server.account(login)).send('GET', `${repo.path}/collaborators/${login}/permission`)
      line.fail('reset after')
      const verdict = await verdictOf(connect({ token }).addComment(1, 'primeira'))
      assert.deepEqual([verdict, line.sent, await authors()], [ok ? 'succeeded' : 'unknown', 1, [login]])
    },
  )

  for (const scopes of ['write:repository,write:issue', 'write:issue', 'write:issue,read:user']) {
    await t.test(`another account's identical comment is not ours, with the scopes ${scopes}`, async () => {
      const { repo, connect, authors } = await withAnIssue()
      // An account that has written nothing yet, so that no earlier item gives its login away.
      const us = await repo.collaborator(`new-${repo.name}`, { scopes })
      const other = await repo.collaborator('other')
      const sleepImpl = skippedSleeps(1, () => other.post('/issues/1/comments', { body: '/retest' }))
      line.fail('reset before')
      const adding = connect({ token: us.token, sleepImpl }).addComment(1, '/retest')
      if (!scopes.includes('user')) {
        // Nothing tells such a token whose it is.
        assert.deepEqual([(await failure(adding)).outcome, await authors()], ['unknown', ['other']])
      } else {
        assert.deepEqual([(await adding).user.login, await authors()], [us.login, ['other', us.login]])
      }
    })
  }

  await t.test("ours is picked from beside another account's, by the author of our earlier write", async () => {
    const { repo, connect, authors } = await withAnIssue()
    const us = await repo.collaborator('commenter', { scopes: 'write:issue' })
    const other = await repo.collaborator('other')
    const api = connect({ token: us.token })
    line.fail('', 'reset after')
    await api.addComment(1, 'antes')
    await other.post('/issues/1/comments', { body: '/retest' })
    assert.equal((await api.addComment(1, '/retest')).user.login, us.login)
    assert.deepEqual(await authors(), [us.login, 'other', us.login])
  })

  await t.test("another account's identical issue is not ours", async () => {
    const { repo, connect } = await withAnIssue()
    const other = await repo.collaborator('other')
    const sleepImpl = skippedSleeps(1, () => other.post('/issues', { title: 'Falha', body: 'igual' }))
    line.fail('reset before')
    const { number } = await connect({ sleepImpl }).createIssue({ title: 'Falha', body: 'igual' })
    assert.deepEqual([number, (await repo.get('/issues/3')).user.login], [3, BOT])
  })

  await t.test('identical writes of one client each get a copy of their own', async () => {
    const { repo, connect } = await withAnIssue()
    const api = connect({ sleepImpl: undefined, backoffMs: 100 })
    const body = { title: 'v1' }
    line.fail('reset before', 'reset after', '', 'reset after')
    const results = await Promise.all(range(4, () => api.request(`POST ${R}/milestones`, { body })))
    const ids = (items) => items.map(({ id }) => id).sort()
    assert.deepEqual(ids(results), ids(await repo.get('/milestones')))
  })

  await t.test('an issue that differs from ours only in its labels, assignees or milestone is not ours', async () => {
    const { repo, connect } = await withAnIssue()
    const [, label] = [await repo.label('ours'), await repo.label('theirs')]
    const [, milestone] = [
      await repo.post('/milestones', { title: 'ours' }),
      await repo.post('/milestones', { title: 'theirs' }),
    ]
    await repo.collaborator('other')
    for (const [ours, theirs] of [
      [{ labels: ['ours'] }, { labels: [label.id] }],
      [{ assignees: [BOT] }, { assignees: ['other'] }],
      [{ milestone: 'ours' }, { milestone: milestone.id }],
    ]) {
      const [title] = Object.keys(ours)
      const sleepImpl = skippedSleeps(1, () => server.bot.call('POST', `${repo.path}/issues`, { title, ...theirs }))
      line.fail('reset before')
      await assert.rejects(connect({ sleepImpl }).createIssue({ title, ...ours }), { outcome: 'unknown' }, title)
    }
  })

  await t.test("of one client's issues that differ only in their assignee, neither takes the other's", async () => {
    const { repo, connect } = await withAnIssue()
    await repo.collaborator('other')
    const api = connect({ sleepImpl: undefined, backoffMs: 100 })
    const create = (login) =>
      api.createIssue({ title: 'Hours', assignees: [login] }).then(
        () => [login],
        ({ outcome }) => (outcome === 'unknown' ? [] : assert.fail(outcome)),
      )
    line.fail('reset before', 'reset after')
    const served = (await Promise.all([BOT, 'other'].map(create))).flat()
    const stored = (await repo.get('/issues')).flatMap(({ assignee }) => assignee?.login ?? [])
    assert.deepEqual(stored.sort(), served)
  })

  await t.test('a review with other line comments is not ours, and one with the same is', async () => {
    const { repo, connect } = await withAnIssue()
    const path = `/pulls/${(await repo.pull('topic')).number}/reviews`
    const review = (body) => ({
      event: 'COMMENT',
      body: 'lint',
      comments: [{ path: 'topic.txt', new_position: 1, body }],
    })
    const sleepImpl = skippedSleeps(1, () => server.bot.call('POST', repo.path + path, review('theirs')))
    line.fail('reset before', 'reset after')
    const { id } = await connect({ sleepImpl }).request(`POST ${R}${path}`, { body: review('ours') })
    const [{ body }] = await repo.get(`${path}/${id}/comments`)
    assert.deepEqual([body, (await repo.get(path)).length], ['ours', 2])
  })

  await t.test(
    'a label that is there just as it was asked for will do, and one of another colour is unknown',
    async () => {
      const { repo, connect } = await withAnIssue()
      const { id } = await repo.label('bug')
      const create = (color) => connect().request(`POST ${R}/labels`, { body: { name: 'bug', color } })
      line.fail('reset before', 'reset before')
      assert.equal((await create('#AABBCC')).id, id)
      await assert.rejects(create('#ff0000'), { outcome: 'unknown' })
      assert.deepEqual([line.sent, (await repo.get('/labels')).length], [2, 1])
    },
  )

  await t.test('an issue whose title a bot has edited is unknown and not resent', async () => {
    const { repo, connect } = await withAnIssue()
    const sleepImpl = skippedSleeps(1, () => repo.call('PATCH', '/issues/2', { title: '[triaged] Falha' }))
    line.fail('reset after')
    await assert.rejects(connect({ sleepImpl }).createIssue({ title: 'Falha', body: 'Log' }), { outcome: 'unknown' })
    assert.deepEqual([line.sent, (await repo.get('/issues')).length], [1, 2])
  })

  await t.test('so is a text that the server has cut or cleaned, which not every server does', async () => {
    const { repo, connect } = await withAnIssue()
    for (const [list, field, body] of [
      ['issues', 'title', { title: `${'Ação 😀 '.repeat(60)}fim`, body: 'Log' }],
      ['tags', 'message', { tag_name: 't1', target: 'main', message: '# v1\n\nnotes  \n\n\nmore' }],
      ['releases', 'name', { tag_name: 'v1', target_commitish: 'main', name: 'n'.repeat(300) }],
    ]) {
      line.fail('reset after')
      const verdict = await verdictOf(connect().request(`POST ${R}/${list}`, { body }))
      const [stored] = await repo.get(`/${list}`)
      const isWhole = stored[field].trim() === body[field]
      assert.deepEqual([list, verdict, line.sent], [list, isWhole ? 'succeeded' : 'unknown', 1])
    }
  })

  await t.test('a status on a branch name, a short sha or one in capitals is sent once', async () => {
    const { repo, connect } = await withAnIssue()
    const full = (await repo.get('/branches/main')).commit.id
    for (const sha of [full.slice(0, 8), full.toUpperCase(), 'main']) {
      line.fail('reset after')
      const posting = connect().request(`POST ${R}/statuses/{sha}`, {
        params: { sha },
        body: { context: sha, state: 'success' },
      })
      const end = await posting.then(
        ({ context }) => context,
        ({ outcome }) => outcome,
      )
      // Gitea lists no status under a sha in capitals.
      const isListed = !(isGitea && sha === full.toUpperCase())
      assert.deepEqual([end, line.sent], [isListed ? sha : 'unknown', 1], sha)
    }
  })

  await t.test('a status on a branch that moves on is unknown, and is not put on the new commit', async () => {
    const { repo, connect } = await withAnIssue()
    const api = connect({ sleepImpl: skippedSleeps(1, () => repo.commit({ 'untested.txt': 'x' })) })
    line.fail('reset after')
    const posting = api.request(`POST ${R}/statuses/main`, { body: { context: 'ci', state: 'success' } })
    assert.deepEqual([(await failure(posting)).outcome, line.sent], ['unknown', 1])
  })

  await t.test('a status that a newer one has replaced is not sent again', async () => {
    const { repo, connect } = await withAnIssue()
    const sha = (await repo.get('/branches/main')).commit.id
    const sleepImpl = skippedSleeps(1, () => repo.check(sha, 'ci', 'success'))
    line.fail('reset after')
    const body = { context: 'ci', state: 'pending' }
    await connect({ sleepImpl }).request(`POST ${R}/statuses/{sha}`, { params: { sha }, body })
    assert.equal((await repo.get(`/commits/${sha}/status`)).state, 'success')
  })

  await t.test('a tag that someone else put on another commit is not ours', async () => {
    const { repo, connect } = await withAnIssue()
    const elsewhere = await repo.commit({ 'a.txt': 'a' }, { new_branch: 'topic' })
    const sleepImpl = skippedSleeps(1, () => repo.post('/tags', { tag_name: 'v1', target: elsewhere }))
    line.fail('reset before')
    const tagging = connect({ sleepImpl }).request(`POST ${R}/tags`, { body: { tag_name: 'v1', target: 'main' } })
    assert.notEqual((await failure(tagging)).outcome, 'applied')
  })

  await t.test(
    'a branch that a cut write left in git alone is not made again, and one with a longer name is no bar',
    async () => {
      const { repo, connect } = await withAnIssue()
      const { id } = (await repo.get('/branches/main')).commit
      const create = (new_branch_name, leftInGit) => {
        const sleepImpl = skippedSleeps(1, () =>
          writeFileSync(join(repo.gitFolder, 'refs/heads', leftInGit), `${id}\n`),
        )
        line.fail('reset before')
        return connect({ sleepImpl }).request(`POST ${R}/branches`, { body: { new_branch_name } })
      }
      const verdict = await verdictOf(create('cut', 'cut'))
      // Some servers read a branch from git, and others from their database.
      const { ok } = await repo.send('GET', '/branches/cut')
      assert.deepEqual([verdict, line.sent], [ok ? 'succeeded' : 'unknown', 1])
      assert.deepEqual([(await create('topic', 'topic-2')).name, line.sent], ['topic', 2])
    },
  )

  await t.test('a release of which only the tag was made is sent again', async () => {
    const { repo, connect } = await withAnIssue()
    const sleepImpl = skippedSleeps(1, () => repo.post('/tags', { tag_name: 'v1', target: 'main' }))
    line.fail('reset before')
    const { id } = await connect({ sleepImpl }).request(`POST ${R}/releases`, { body: { tag_name: 'v1', name: 'Um' } })
    assert.deepEqual(
      (await repo.get('/releases')).map((release) => release.id),
      [id],
    )
  })

  await t.test('a concrete path is recovered like its route', async () => {
    const { repo, connect } = await withAnIssue()
    line.fail('reset after')
    const body = { name: 'nova', color: '#aabbcc' }
    const label = await connect().request(`${repo.path}/labels`, { method: 'POST', body })
    assert.deepEqual(await repo.get('/labels'), [label])
  })

  await t.test('a POST that the table lacks is not sent again', async () => {
    const { repo, connect } = await withAnIssue()
    const api = connect({ fetchImpl: fetch, token: server.token })
    line.fail('reset after')
    const posting = api.request(`${repo.path}/actions/runners/registration-token`, { method: 'POST' })
    assert.deepEqual([(await failure(posting)).outcome, line.sent], ['unknown', 1])
  })

  for (const [fault, copies, byDefault, recovered] of [
    ['502 before', 0, 'unknown', 'succeeded'],
    ['502 after', 1, 'unknown', 'succeeded'],
    ['500 after', 1, 'unknown', 'succeeded'],
    ['cut', 1, 'applied', 'succeeded'],
    ['504 after', 1, 'unknown', 'succeeded'],
    ['504 before', 0, 'unknown', 'unknown'],
    ['524 before', 0, 'unknown', 'unknown'],
    ['521 before', 0, 'not-applied', 'succeeded'],
  ]) {
    await t.test(`${fault}: ${byDefault} by default, ${recovered} with recoverWrites`, async () => {
      for (const [recoverWrites, verdict] of [
        [false, byDefault],
        [true, recovered],
      ]) {
        const { connect, authors } = await withAnIssue()
        line.fail(fault)
        const seen = await verdictOf(connect({ recoverWrites }).addComment(1, 'uma vez'))
        const isResent = verdict === 'succeeded' && copies === 0
        assert.deepEqual(
          [seen, line.sent, (await authors()).length],
          [verdict, isResent ? 2 : 1, isResent ? 1 : copies],
        )
      }
    })
  }
})
