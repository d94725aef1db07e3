// What follows a merge that is refused, or whose reply is lost.
import assert from 'node:assert/strict'
import {
  BRANCH,
  checks,
  fakePull,
  green,
  MERGE,
  merged,
  open,
  PULL,
  pending,
  protection,
  STATUS,
} from '../support/fake-pull.mjs'
import { ago, failure, inTurn, never, range, rejection, reply, reset, sum, until } from '../support/mock.mjs'
import { elapsed, virtualTest as test } from '../support/virtual-time.mjs'

const refusal = (code, message) => reply(code, JSON.stringify({ message }))
const moved = { ...open, head: { ref: 'x', sha: 'def' } }
const MERGERS = {
  mergePullRequest: (api, options) => api.mergePullRequest(7, { style: 'squash', headSha: 'abc', ...options }),
  autoMerge: (api, options) => api.autoMerge(7, { style: 'squash', ...options }),
}

test('after a failed merge the PR decides', async () => {
  // Forgejo answers 403 or 500 when it has merged and cannot delete the branch.
  for (const answer of [...[403, 405, 409, 500, 502].map((code) => reply(code, 'no')), new Error('fetch failed')]) {
    const after = (pull) => fakePull({ [PULL]: inTurn(open, pull), [MERGE]: answer }, { retries: 0 })
    assert.equal((await after(merged).api.autoMerge(7)).merged, true)
    const { api, merges } = after(open)
    assert.deepEqual([(await failure(api.autoMerge(7))).method, merges().length], ['POST', 1])
  }
})

for (const [code, message] of [
  [409, 'head out of date'],
  [405, 'Please try again later'],
  [409, 'merge push out of date'],
  [409, "PushRejected with remote message: error: cannot lock ref 'refs/heads/main'"],
]) {
  test(`${code} ${message} goes back to waiting, and the new commit is the one merged`, async () => {
    const { api, merges } = fakePull((fake) => ({
      [STATUS]: inTurn(green, pending, green),
      [MERGE]: inTurn(() => {
        fake.pull = moved
        return refusal(code, message)
      }, fake.merge),
    }))
    assert.equal((await MERGERS.autoMerge(api)).merged, true)
    assert.deepEqual(
      merges().map(({ body }) => body),
      ['abc', 'def'].map((sha) => ({ Do: 'squash', head_commit_id: sha })),
    )
    assert.ok(merges()[1].at >= 15_000)
  })

  test(`${code} ${message} for ever ends at the deadline`, async () => {
    const { api, merges } = fakePull({ [MERGE]: refusal(code, message) })
    await assert.rejects(api.autoMerge(7, { timeoutMs: 100_000 }), { code: 'CHECKS_TIMEOUT' })
    assert.ok(merges().length < 50)
  })
}

test("a 405 for required checks adds the server's patterns to the caller's", async () => {
  const statuses = (ci, e2e) => checks({ ci, e2e })
  const { api, merges } = fakePull((fake) => ({
    [BRANCH]: protection('e2e'),
    [STATUS]: until(40_000, green, until(100_000, statuses('pending', 'success'), statuses('success', 'success'))),
    [MERGE]: inTurn(refusal(405, 'Not all required status checks successful'), fake.merge),
  }))
  assert.deepEqual([(await api.autoMerge(7)).merged, merges().length], [true, 2])
  assert.ok(merges()[1].at >= 100_000)
})

for (const [code, message, reason] of [
  [405, 'not allowed to merge [reason: Does not have enough approvals]', 'approvals'],
  [405, 'not allowed to merge [reason: There are requested changes]', 'changes-requested'],
  [405, 'not allowed to merge [reason: The head branch is behind the base branch]', 'behind'],
  [405, 'User not allowed to merge PR', 'permission'],
  [409, 'PushRejected with remote message: User permission denied for writing.', 'permission'],
  [409, 'PushRejected with remote message: user is not allowed to push to branch', 'permission'],
  [405, 'PR not in mergeable state', undefined],
]) {
  test(`the reason for "${message}" is ${reason}`, async () => {
    for (const merge of Object.values(MERGERS)) {
      const error = await failure(merge(fakePull({ [MERGE]: refusal(code, message) }).api))
      assert.deepEqual([error.code, error.reason, error.outcome], ['HTTP', reason, 'not-applied'])
      assert.ok(error.message.endsWith(`/pulls/7/merge → ${code}: ${JSON.stringify({ message })}`), error.message)
    }
  })
}

for (const [code, message] of [
  [409, 'PushRejected without remote error message'],
  [500, ''],
]) {
  test(`${code} "${message}" with nothing landed goes back to waiting, a few times at most`, async () => {
    const once = fakePull((fake) => ({ [MERGE]: inTurn(refusal(code, message), fake.merge) }))
    assert.deepEqual([(await once.api.autoMerge(7)).merged, once.merges().length], [true, 2])
    const always = fakePull({ [MERGE]: refusal(code, message) })
    const error = await failure(always.api.autoMerge(7))
    assert.deepEqual([error.status, error.outcome, always.merges().length], [code, 'not-applied', 5])
  })
}

test('after a 500, what has moved the base decides whether the merge is tried again', async () => {
  const files = (...names) => names.map((filename) => ({ filename }))
  for (const [commit, end, sends] of [
    [{ files: files('other.md') }, true, 2],
    [{ files: files('footer.md') }, 'unknown', 1],
    [{ commit: { message: 'Fix the footer (#7)' } }, 'applied', 1],
  ]) {
    const { api, merges } = fakePull((fake) => ({
      [MERGE]: inTurn(() => {
        fake.push('Some work')
        return refusal(500, '')
      }, fake.merge),
      'GET /commits': [
        { sha: 'base1', created: ago(), ...commit },
        { sha: 'base0', created: ago(3600) },
      ],
      'GET /pulls/7/files': files('footer.md'),
    }))
    const result = await api.autoMerge(7).then(
      ({ merged }) => merged,
      ({ outcome }) => outcome,
    )
    assert.deepEqual([result, merges().length], [end, sends])
  }
})

test('a blank 500 has the reason dependencies only while one is open', async () => {
  for (const [state, reason] of [['open', 'dependencies'], ['closed']]) {
    const dependencies = ({ query }) => (query.page > 1 ? [] : [{ id: 3, number: 3, state }])
    const { api } = fakePull({ [MERGE]: refusal(500, ''), 'GET /issues/7/dependencies': dependencies })
    const error = await failure(api.autoMerge(7))
    assert.deepEqual([error.status, error.reason], [500, reason])
  }
})

test("where rebase is forbidden, only a call with no style falls back on the repository's default", async () => {
  const forbidding = () =>
    fakePull((fake) => ({
      'GET /': { allow_rebase: false, allow_squash_merge: true, default_merge_style: 'squash' },
      [MERGE]: ({ body }) =>
        body.Do === 'squash'
          ? fake.merge()
          : refusal(405, 'rebase is not allowed an allowed merge style for this repository'),
    }))
  const { api, merges } = forbidding()
  assert.deepEqual([(await api.autoMerge(7)).merged, merges().map(({ body }) => body.Do)], [true, ['rebase', 'squash']])
  await assert.rejects(forbidding().api.autoMerge(7, { style: 'rebase' }), { status: 405 })
})

test('a server that is away right after the merge does not lose the verdict', async () => {
  const { api } = fakePull(
    { [PULL]: inTurn(open, ...range(3, () => rejection('ECONNREFUSED')), merged) },
    { retries: 0 },
  )
  assert.equal((await api.autoMerge(7)).merged, true)
})

test('a server that is away for the whole verification gets the merge again only if it had not merged', async () => {
  for (const [effect, sends] of [
    [() => {}, 2],
    [(fake) => fake.merge(), 1],
  ]) {
    const { api, merges } = fakePull((fake) => ({
      [PULL]: inTurn(fake.show, until(120_000, rejection('ECONNREFUSED'), fake.show)),
      [MERGE]: inTurn(() => {
        effect(fake)
        return reset
      }, fake.merge),
    }))
    assert.deepEqual([(await api.autoMerge(7)).merged, merges().length], [true, sends])
  }
})

/** The first merge loses its reply, and `effect` happens `lateMs` afterwards. A second one works. */
function lostMerge(effect, { lateMs = 0, lost = reset, ...options } = {}) {
  const first = (fake) => () => {
    setTimeout(() => effect(fake), lateMs)
    return lost
  }
  return fakePull((fake) => ({ [MERGE]: inTurn(first(fake), fake.merge), 'DELETE /branches/x': reply(204) }), options)
}

test('a lost merge that is verified past the deadline is finished, or says what happened', async () => {
  const landing = lostMerge((fake) => fake.merge(), { lateMs: 50_000 })
  assert.equal((await landing.api.autoMerge(7, { timeoutMs: 10_000 })).merged, true)
  await assert.rejects(lostMerge(() => {}).api.autoMerge(7, { timeoutMs: 10_000 }), {
    code: 'NETWORK',
    outcome: 'not-applied',
  })
})

test('a lost merge is not sent again if a check has failed during the verification', async () => {
  const { api, merges } = fakePull((fake) => ({
    [STATUS]: until(30_000, green, checks({ ci: 'failure' })),
    [MERGE]: inTurn(reset, fake.merge),
  }))
  assert.deepEqual([(await failure(api.autoMerge(7))).code, merges().length], ['CHECKS_FAILED', 1])
})

test("a lost merge that is retargeted during the verification waits for its new base's checks", async () => {
  const { api, merges } = fakePull(
    (fake) => ({
      [PULL]: until(30_000, fake.show, () => ({ ...fake.show(), base: { ref: 'next', sha: 'base0' } })),
      [BRANCH]: protection('ci'),
      'GET /branches/next': protection('e2e'),
      [MERGE]: inTurn(reset, fake.merge),
    }),
    { requiredContexts: undefined },
  )
  const { code } = await failure(api.autoMerge(7, { timeoutMs: 300_000 }))
  assert.deepEqual([code, merges().length], ['CHECKS_TIMEOUT', 1])
})

for (const [name, merge] of Object.entries(MERGERS)) {
  test(`${name} sends a commit's title and message`, async () => {
    const { api, merges } = fakePull()
    await merge(api, { title: 'Ação', message: 'a\nb' })
    const [{ body }] = merges()
    assert.deepEqual([body.MergeTitleField, body.MergeMessageField], ['Ação', 'a\nb'])
  })

  test(`${name} waits for a slow server, and returns once it has merged`, async () => {
    for (const lateMs of [0, 5000, 55_000]) {
      const [{ api, merges }, start] = [lostMerge((fake) => fake.merge(), { lateMs }), elapsed()]
      await merge(api)
      assert.equal(merges().length, 1)
      assert.ok(elapsed() - start < lateMs + 5000)
    }
  })

  test(`${name} resends only after 200 backoffs with the PR open and the base unmoved`, async () => {
    const { api, merges, sleeps } = lostMerge(() => {})
    await merge(api)
    assert.deepEqual([merges().length, sum(sleeps)], [2, 60_000])
  })

  test(`${name} does not resend after a timeout`, async () => {
    const { api, merges } = lostMerge(() => {}, { lost: never })
    assert.deepEqual([(await failure(merge(api))).outcome, merges().length], ['unknown', 1])
  })

  test(`${name} says so when the change is in the base and the PR is open`, async () => {
    for (const effect of [
      (fake) => fake.pushMerge(),
      (fake) => [fake.pushMerge(), fake.push('Other work')],
      (fake) => fake.push('Fix the footer (!7)'),
      (fake) => fake.push('Any title', 'abc'),
      (fake) => fake.pushRebased(),
      (fake) => fake.fastForward(),
    ]) {
      const { api, merges } = lostMerge(effect, { lateMs: 1200 })
      const { code, outcome, message } = await failure(merge(api))
      assert.deepEqual([code, outcome, merges().length], ['CONFLICT', 'applied', 1])
      assert.match(message, /aberto/)
    }
  })

  test(`${name} does not resend once the base has moved`, async () => {
    const { api, merges } = lostMerge((fake) => fake.push('Other work (#70)'))
    assert.deepEqual([(await failure(merge(api))).outcome, merges().length], ['unknown', 1])
  })

  // The head that the merged pull request shows, the squash's files, and how the call ends.
  for (const [title, head, squashed, end] of [
    ['a later commit that adds a file', moved.head, { 'footer.md': 'ours', 'new.md': 'theirs' }, 'not-applied'],
    [
      'a later commit, behind a stale ref',
      { ref: 'refs/pull/7/head', sha: 'abc' },
      { 'footer.md': 'theirs' },
      'unknown',
    ],
    ['our commit, whose branch is gone', { ref: 'refs/pull/7/head', sha: 'abc' }, { 'footer.md': 'ours' }, 'resolved'],
    ['our commit, with a push since', moved.head, { 'footer.md': 'ours' }, 'resolved'],
  ]) {
    test(`${name} is ${end} when its reply is lost and what was merged is ${title}`, async () => {
      const files = Object.keys(squashed).map((filename) => ({
        filename,
        status: filename === 'new.md' ? 'added' : 'modified',
      }))
      const { api, writes } = fakePull((fake) => ({
        [MERGE]: () => Object.assign(fake, { pull: { ...open, head } }).merge() && reset,
        'GET /git/commits/*': { files },
        'GET /contents/*': ({ segment, query }) => {
          const sha = (query.ref === 'abc' ? { 'footer.md': 'ours' } : squashed)[segment]
          return sha ? { sha } : reply(404, '{}')
        },
      }))
      const result = await merge(api, { deleteBranch: true }).then(
        () => 'resolved',
        ({ outcome }) => outcome,
      )
      assert.deepEqual([result, writes().length], [end, 1])
    })
  }

  test(`${name} finishes deleteBranch for a merge that a verification found`, async () => {
    for (const deleteBranch of [true, false]) {
      const { api, sent } = lostMerge((fake) => fake.merge())
      await merge(api, { deleteBranch })
      assert.equal(sent().includes('DELETE /branches/x'), deleteBranch)
    }
  })

  test(`${name} never deletes our branch of the same name as a fork's`, async () => {
    const fake = lostMerge(({ merge }) => merge())
    const side = (ref, id, owner) => ({ ref, sha: 'abc', repo_id: id, repo: { id, full_name: `${owner}/site` } })
    Object.assign(fake.pull, { head: side('x', 2, 'fork'), base: side('main', 1, 'acme') })
    await merge(fake.api, { deleteBranch: true })
    assert.ok(!fake.sent().includes('DELETE /branches/x'))
  })
}
