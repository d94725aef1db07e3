// The writes of a soak: what each sends, and how its copies are counted afterwards.
import { gitPush } from './git-push.mjs'
import { R } from './mock.mjs'
import { seeded } from './random.mjs'
import { until } from './server.mjs'

/** Each kind's share. Those that start git are rare, since they are slow. */
const WEIGHTS = {
  issue: 5,
  comment: 5,
  status: 2,
  milestone: 2,
  newLabel: 2,
  addLabel: 2,
  review: 2,
  upload: 2,
  deletion: 2,
  tag: 1,
  release: 1,
  branch: 1,
  newFile: 1,
  editFile: 1,
  pull: 1,
  merge: 1,
}
const KINDS = Object.keys(WEIGHTS)
const MAY_REPEAT = ['issue', 'comment', 'status', 'milestone']
const [BOARD, REVIEWED] = [1, 2]

/** The branches that a write of each kind needs, as commits. */
function branchesFor({ kind, key }) {
  const branch = (name) => ({ branch: name, from: 'main', message: 'start', files: { [name]: name } })
  if (kind === 'merge') return [branch(key), branch(`base-${key}`)]
  return ['newFile', 'editFile', 'pull'].includes(kind) ? [branch(key)] : []
}

/** Each maker prepares directly, and gives `send`, which may resolve the item's id, and `copies`, which lists ids. */
function makers(repo, { sha, readme }) {
  const read = new Map()
  const listed = (path, load = repo.all) => read.get(path) ?? read.set(path, load(path)).get(path)
  const idOf = (item) => item.number ?? item.id ?? item.sha ?? item.ref
  const having = async (items, wanted) => (await items).filter(wanted).map(idOf)
  const commits = (branch, message) =>
    having(repo.get(`/commits?sha=${branch}&stat=false`), ({ commit }) => commit.message.includes(message))
  const created = (path, options, [list, load], field, value) => ({
    send: async (api) => idOf(await api.request(`POST ${R}${path}`, options)),
    copies: () => having(listed(list, load), (item) => item[field] === value),
  })
  const ref = (path, body, name) => ({
    send: async (api) => void (await api.request(`POST ${R}${path}`, { body })),
    copies: () => having(listed('/git/refs', repo.get), (item) => item.ref === name),
  })
  const issue = `/issues/${BOARD}`
  const comments = () => listed(`${issue}/comments`, repo.get)
  return {
    issue: (title) => ({
      send: async (api) => (await api.createIssue({ title, body: `Ação: ${title}` })).number,
      copies: () => having(listed('/issues?type=issues'), (item) => item.title === title),
    }),
    comment: (text) => ({
      send: async (api) => (await api.addComment(BOARD, text)).id,
      copies: () => having(comments(), ({ body }) => body === text),
    }),
    status(context) {
      const options = { params: { sha }, body: { context, state: 'success' } }
      return created('/statuses/{sha}', options, [`/statuses/${sha}?sort=leastindex`], 'context', context)
    },
    milestone: (title) => created('/milestones', { body: { title } }, ['/milestones'], 'title', title),
    newLabel: (name) => created('/labels', { body: { name, color: '#aabbcc' } }, ['/labels'], 'name', name),
    async addLabel(name) {
      await repo.label(name)
      return {
        send: async (api) => void (await api.addLabels(BOARD, [name])),
        copies: () => having(listed(`${issue}/labels`, repo.get), (label) => label.name === name),
      }
    },
    review(body) {
      const options = { params: { index: REVIEWED }, body: { event: 'COMMENT', body } }
      return created('/pulls/{index}/reviews', options, [`/pulls/${REVIEWED}/reviews`], 'body', body)
    },
    upload(key) {
      const name = `${key}.bin`
      const options = { params: { index: REVIEWED }, query: { name }, body: new TextEncoder().encode(key) }
      return created('/issues/{index}/assets', options, [`/issues/${REVIEWED}/assets`, repo.get], 'name', name)
    },
    async deletion(body) {
      const { id } = await repo.post(`${issue}/comments`, { body })
      return {
        send: async (api) => void (await api.request(`DELETE ${R}/issues/comments/{id}`, { params: { id } })),
        copies: async () => ((await comments()).some((comment) => comment.id === id) ? [] : [id]),
      }
    },
    tag: (name) => ref('/tags', { tag_name: name, message: name }, `refs/tags/${name}`),
    release: (tag_name) => created('/releases', { body: { tag_name } }, ['/releases'], 'tag_name', tag_name),
    branch: (name) => ref('/branches', { new_branch_name: name }, `refs/heads/${name}`),
    newFile: (branch) => ({
      send: async (api) => (await api.createFile('novo.md', { message: branch, content: branch, branch })).commit.sha,
      copies: () => commits(branch, branch),
    }),
    editFile: (branch) => ({
      send: async (api) =>
        (await api.updateFile('README.md', { message: branch, content: branch, branch, sha: readme })).commit.sha,
      copies: () => commits(branch, branch),
    }),
    pull: (head) => ({
      send: async (api) => (await api.createPullRequest({ head, base: 'main', title: head })).number,
      copies: () => having(listed('/pulls?state=all'), (pull) => pull.title === head),
    }),
    async merge(head) {
      const { number } = await repo.post('/pulls', { head, base: `base-${head}`, title: head })
      return {
        ready: () => repo.mergeable(number),
        send: async (api) => void (await api.mergePullRequest(number, { style: 'squash' })),
        // By the base's commits: a merge can land, even twice, with its pull request still open.
        copies: () => commits(`base-${head}`, `(#${number})`),
      }
    },
  }
}

/**
 * `count` writes, with every kind among them. Identical writes are one object, listed several times in a row.
 * `mostWithGit` bounds the writes of each kind that starts git.
 */
export async function planWrites(server, repo, { count, seed, mostWithGit = Infinity }) {
  const random = seeded(`writes ${seed}`)
  const weighted = KINDS.flatMap((kind) => Array(WEIGHTS[kind]).fill(kind))
  const writes = []
  for (let made = 0; writes.length < count; made++) {
    const kind = KINDS[made] ?? random.pick(weighted)
    if (WEIGHTS[kind] === 1 && writes.filter((write) => write.kind === kind).length >= mostWithGit) continue
    const repeats = MAY_REPEAT.includes(kind) && random.next() < 0.15 ? 2 + random.below(3) : 1
    writes.push(...Array(Math.min(repeats, count - writes.length)).fill({ kind, key: `${kind}-${made}` }))
  }

  const branches = [{ kind: 'pull', key: 'reviewed' }, ...writes].flatMap(branchesFor)
  const first = { branch: 'main', message: 'start', files: { 'README.md': 'soak' } }
  gitPush(server, repo.options.repository, [first, ...branches])
  await until('the branches', async () => (await repo.send('GET', `/branches/${branches.at(-1).branch}`)).ok)
  await repo.post('/issues', { title: 'Quadro' })
  await repo.post('/pulls', { head: 'reviewed', base: 'main', title: 'reviewed' })
  const { sha: readme, last_commit_sha: sha } = await repo.get('/contents/README.md')
  const make = makers(repo, { sha, readme })
  for (const write of new Set(writes)) Object.assign(write, await make[write.kind](write.key))
  for (const { ready } of writes) await ready?.()

  // A lost merge is verified for longest, so none is left for the end.
  const place = new Map(writes.map((write, index) => [write, write.kind === 'merge' ? index / 3 : index]))
  return writes.sort((one, other) => place.get(one) - place.get(other))
}
