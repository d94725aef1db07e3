// Mixed writes through the fault proxy, then the server's state against what the calls reported.
import { startFaultProxy } from './fault-proxy.mjs'
import { newRepository } from './gitea.mjs'
import { seeded } from './random.mjs'

const IN_FLIGHT = 6
export const TIMEOUT_MS = 3000

/**
 * A write is `{ key, send, copies }`. Identical writes share a key; `copies` lists what the server holds of it.
 * Each maker does its own preparation directly.
 */
function makers(repo) {
  const read = new Map()
  const listed = (path, load = repo.all) => read.get(path) ?? read.set(path, load(path)).get(path)
  const having = async (items, wanted) => (await items).filter(wanted).map((item) => item.number ?? item.id ?? item.sha)
  const commits = (branch) =>
    having(repo.all(`/commits?sha=${branch}&stat=false`), ({ commit }) => commit.message.trim() === branch)
  return {
    issue: (text) => ({
      send: async (api) => (await api.createIssue({ title: text, body: `Ação: ${text}` })).number,
      copies: () => having(listed('/issues?type=issues'), ({ title }) => title === text),
    }),
    comment: (text) => ({
      send: async (api) => (await api.addComment(1, text)).id,
      copies: () => having(listed('/issues/1/comments', repo.get), ({ body }) => body === text),
    }),
    async label(name) {
      await repo.label(name)
      return {
        send: async (api) => void (await api.addLabels(1, [name])),
        copies: () => having(listed('/issues/1/labels', repo.get), (label) => label.name === name),
      }
    },
    async newFile(branch) {
      await repo.post('/branches', { new_branch_name: branch })
      const send = async (api) => void (await api.createFile('novo.md', { message: branch, content: branch, branch }))
      return { send, copies: () => commits(branch) }
    },
    async editFile(branch) {
      await repo.post('/branches', { new_branch_name: branch })
      const { sha } = await listed('/contents/README.md', repo.get)
      const send = async (api) =>
        void (await api.updateFile('README.md', { message: branch, content: branch, branch, sha }))
      return { send, copies: () => commits(branch) }
    },
    async pull(head) {
      await repo.commit({ [head]: head }, { new_branch: head })
      return {
        send: async (api) => (await api.createPullRequest({ head, base: 'main', title: head })).number,
        copies: () => having(listed('/pulls?state=all'), (pull) => pull.head.ref === head),
      }
    },
    async merge(head) {
      await repo.post('/branches', { new_branch_name: `base-${head}` })
      const { number } = await repo.pull(head, { base: `base-${head}` })
      return {
        ready: () => repo.mergeable(number),
        send: async (api) => void (await api.mergePullRequest(number)),
        copies: () => having(listed('/pulls?state=all'), (pull) => pull.number === number && pull.merged),
      }
    },
  }
}

async function plan(repo, count, seed) {
  const [random, make, writes] = [seeded(`writes ${seed}`), makers(repo), []]
  const kinds = [...Array(5).fill('issue'), ...Array(5).fill('comment'), ...Object.keys(make).slice(2)]
  await repo.post('/issues', { title: 'Quadro' })
  while (writes.length < count) {
    const kind = random.pick(kinds)
    const key = `${kind}-${writes.length}`
    const write = { key, ...(await make[kind](key)) }
    // Side by side in the queue, so that identical writes are in flight together.
    const repeats = ['issue', 'comment'].includes(kind) && random.next() < 0.15 ? 2 + random.below(3) : 1
    writes.push(...Array(repeats).fill(write))
  }
  writes.length = count
  for (const { ready } of writes) await ready?.()
  return writes
}

async function audit(reports) {
  const tally = {
    succeeded: 0,
    'not-applied': 0,
    applied: 0,
    unknown: 0,
    duplicates: 0,
    successWithoutWrite: 0,
    falseNotApplied: 0,
  }
  for (const [write, results] of reports) {
    const copies = await write.copies()
    const count = (verdict) => results.filter((result) => result.verdict === verdict).length
    for (const { verdict } of results) tally[verdict]++
    const ids = results.map(({ id }) => id).filter(Boolean)
    const wrongIds = ids.length - new Set(ids.filter((id) => copies.includes(id))).size
    const duplicates = Math.max(0, copies.length - results.length)
    tally.duplicates += duplicates
    tally.falseNotApplied += Math.max(0, copies.length - duplicates - (results.length - count('not-applied')))
    tally.successWithoutWrite += Math.max(wrongIds, count('succeeded') + count('applied') - copies.length)
  }
  return tally
}

/** `connect` makes the client under test from its options. */
export async function soak(gitea, connect, { count, seed }) {
  const repo = await newRepository(gitea)
  const queue = await plan(repo, count, seed)
  const reports = new Map(queue.map((write) => [write, []]))
  const proxy = await startFaultProxy(gitea, { seed })
  const api = connect({ ...repo.options, base: proxy.base })
  async function work() {
    for (let write = queue.shift(); write; write = queue.shift()) {
      const result = await write.send(api).then(
        (id) => ({ verdict: 'succeeded', id }),
        (error) => ({ verdict: error.outcome ?? 'unknown' }),
      )
      reports.get(write).push(result)
    }
  }
  await Promise.all(Array.from({ length: IN_FLIGHT }, work))
  await proxy.close()
  const identical = [...reports.values()].filter(({ length }) => length > 1).flat().length
  return { writes: count, identical, ...proxy.counts, ...(await audit(reports)) }
}
