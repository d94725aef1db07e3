// Pull request 7, from head `abc` into `main`, with its checks, its base's history and its merge.
import { ago, client, routes, status } from './mock.mjs'

export const open = { number: 7, state: 'open', mergeable: true, head: { ref: 'x', sha: 'abc' }, base: { ref: 'main' } }
export const merged = { ...open, state: 'closed', merged: true }

/** From `{ context: state }`, where a state may be a whole row. */
export const checks = (states) => ({
  statuses: Object.entries(states).map(([context, row]) => ({
    context,
    ...(typeof row === 'string' ? { status: row } : row),
  })),
})
export const green = checks({ ci: 'success' })
export const pending = checks({ ci: 'pending' })
export const protection = (...patterns) => ({ enable_status_check: true, status_check_contexts: patterns })

export const PULL = 'GET /pulls/7'
export const STATUS = 'GET /commits/*/status'
export const HISTORY = 'GET /commits/*/statuses'
export const MERGE = 'POST /pulls/7/merge'
export const BRANCH = 'GET /branches/main'

const commit = (sha, message, parents, secondsAgo = 0) => {
  const person = { name: 'bot', email: 'bot@example.org', date: ago(secondsAgo) }
  return {
    sha,
    created: person.date,
    parents: parents.map((parent) => ({ sha: parent })),
    commit: { message: `${message}\n`, author: person, committer: person },
  }
}

/** `overrides` replaces routes, and may be a function of the fake. Unless it says otherwise, all is green. */
export function fakePull(overrides = {}, options = {}) {
  const history = [commit('base0', 'Start', [], 3600)]
  const own = commit('abc', 'Fix the footer', ['base0'], 600)
  const fake = {
    pull: { ...open, title: 'Fix the footer', merge_base: 'base0' },
    /** Adds a commit to the base. */
    push: (message, ...parents) => {
      history.unshift(commit(`base${history.length}`, message, [history[0].sha, ...parents]))
    },
    /** A rebase keeps the commit's author, date and message. */
    pushRebased: () =>
      history.unshift({
        ...own,
        sha: 'rebased',
        created: ago(),
        parents: [{ sha: history[0].sha }],
        commit: { ...own.commit, committer: { date: ago() } },
      }),
    fastForward: () => history.unshift(own),
    /** The first half of a merge: the push, with the PR still open. */
    pushMerge: () => fake.push('Fix the footer (#7)'),
    merge: () => {
      fake.pushMerge()
      fake.pull = { ...fake.pull, state: 'closed', merged: true, merge_commit_sha: history[0].sha }
      return status(200)
    },
    show: () => ({ ...fake.pull, base: { ...fake.pull.base, sha: history[0].sha } }),
    merges: () => fake.requests.filter(({ line }) => line === MERGE),
  }
  const table = {
    [PULL]: fake.show,
    [STATUS]: green,
    [MERGE]: fake.merge,
    [BRANCH]: () => ({ name: 'main', commit: { id: history[0].sha, timestamp: history[0].created } }),
    'GET /commits': ({ query }) => (query.page > 1 ? [] : history),
    'GET /pulls/7/commits': ({ query }) => (query.page > 1 ? [] : [own]),
    'GET /git/commits/*': ({ segment }) => [own, ...history].find(({ sha }) => sha === segment) ?? status(404),
    ...(typeof overrides === 'function' ? overrides(fake) : overrides),
  }
  return Object.assign(fake, client(routes(table), { requiredContexts: ['ci*'], ...options }))
}
