// Each creation that Forgejo or Gitea serves: how to make one, where its copies show, and how to delete it.
import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { R } from './mock.mjs'
import { BOT } from './server.mjs'

/** The base of the open pull requests. The server would check each of them again after every commit to it. */
export const QUIET_BASE = 'stable'

const OWNER = 'owner'
const ORG = { org: 'guild' }
const GPG_KEY = `-----BEGIN PGP PUBLIC KEY BLOCK-----

mDMEZZIAgBYJKwYBBAHaRw8BAQdAMwDl9onxG6z6309Tr7IjKDmQaOC/pfJEfCdO
0xIjIWW0FW93bmVyQGV4YW1wbGUuaW52YWxpZIiQBBMWCAA4FiEEWzxBA6PVQdvn
zMp/9/PwhSIepwsFAmWSAIACGwMFCwkIBwIGFQoJCAsCBBYCAwECHgECF4AACgkQ
9/PwhSIepwuYiQD/bjxbJ3Kuu6xlxVbH7SzNK5zunSBGrIzjqq3B9xwB138BALm5
WjJ2gvtydRmUB9OeZebkFdXKK5fQ6WAcdT4TRt0A
=UEjE
-----END PGP PUBLIC KEY BLOCK-----`

function sshKey() {
  const blob = Buffer.concat([Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20'), randomBytes(32)])
  return `ssh-ed25519 ${blob.toString('base64')}`
}

const [UNVERIFIED, UNDATED] = [{ isUnverified: true }, { isUndated: true }]
/** The server runs git for each commit that it lists, and again for each of these. */
const PLAIN = 'stat=false&files=false&verification=false'

const where = (field, value) => (row) => row[field] === value
const byId = (path, name = 'id') => ({ remove: ({ id }) => [`${path}/{${name}}`, { [name]: id }] })

/** The bot may only write to the repository. Its owner has every scope, and is no site admin. */
export async function castOfAccounts(server, repo) {
  const owner = await server.account(OWNER, 'all')
  await repo.collaborator(OWNER, { permission: 'admin' })
  await owner.call('POST', '/orgs', { username: ORG.org })
  return { bot: server.bot, owner, admin: server }
}

async function issueRows({ repo, add }) {
  const newIssue = async () => (await repo.post('/issues', { title: 'x' })).number
  const index = await newIssue()
  const comment = await (await repo.collaborator(BOT)).post(`/issues/${index}/comments`, { body: 'x' })
  const release = await repo.post('/releases', { tag_name: 'assets' })
  const named = (field, extra) => (name) => ({ body: { [field]: name, ...extra }, is: where(field, name) })

  add(`${R}/issues`, (title) => ({ body: { title, body: ` Ação ${title}\r\n` }, is: where('title', title) }), {
    remove: ({ number }) => [`${R}/issues/{index}`, { index: number }],
    removedBy: 'owner',
  })
  add(`${R}/issues/{index}/comments`, named('body'), { params: { index }, ...byId(`${R}/issues/comments`) })
  add(`${R}/labels`, named('name', { color: '#AABBCC' }), { ...UNDATED, ...byId(`${R}/labels`) })
  add('/orgs/{org}/labels', named('name', { color: 'abc' }), {
    by: 'owner',
    params: ORG,
    ...UNDATED,
    ...byId('/orgs/{org}/labels'),
  })
  add(`${R}/milestones`, named('title', { due_on: '2040-01-01T00:00:00Z' }), byId(`${R}/milestones`))
  add(`${R}/issues/{index}/times`, async () => ({ params: { index: await newIssue() }, body: { time: 90 } }), {
    ...UNVERIFIED,
    ...byId(`${R}/issues/{index}/times`),
  })
  for (const path of [`${R}/issues/{index}/blocks`, `${R}/issues/{index}/dependencies`]) {
    const body = { owner: 'acme', repo: repo.name, index }
    add(path, async () => ({ params: { index: await newIssue() }, body }), {
      ...UNVERIFIED,
      remove: () => [path, {}, body],
      isRemovalUnverified: true,
    })
  }
  for (const [path, params] of [
    [`${R}/issues/{index}/assets`, { index }],
    [`${R}/issues/comments/{id}/assets`, { id: comment.id }],
    [`${R}/releases/{id}/assets`, { id: release.id }],
  ]) {
    const upload = (name) => ({
      query: { name: `${name} é.bin` },
      body: Uint8Array.of(255, 0, 13, 10),
      is: (row) => row.name === `${name} é.bin` && row.size === 4,
    })
    add(path, upload, { params, ...byId(path, 'attachment_id') })
  }
}

async function pullRows({ repo, add, accounts }) {
  const REVIEWS = `${R}/pulls/{index}/reviews`
  const { number: index } = await repo.pull('reviewed', { base: QUIET_BASE })
  const reviews = `${repo.path}/pulls/${index}/reviews`
  const comments = [{ path: 'reviewed.txt', new_position: 1, body: 'linha' }]

  async function pull(head) {
    await repo.commit({ [head]: head }, { branch: QUIET_BASE, new_branch: head })
    return { body: { head, base: QUIET_BASE, title: head }, is: where('title', head) }
  }
  add(`${R}/pulls`, pull, { notListed: ['additions', 'changed_files', 'deletions'] })
  const review = (body) => ({
    body: { event: 'COMMENT', body, comments },
    is: (row) => row.body === body && row.comments_count === 1,
  })
  add(REVIEWS, review, { params: { index }, ...byId(REVIEWS) })
  add(REVIEWS, (body) => ({ body: { event: 'APPROVED', body }, is: where('body', body) }), {
    params: { index },
    variant: 'an approval',
  })
  add(
    REVIEWS,
    async () => {
      const pending = (await accounts.bot.call('GET', reviews)).find(where('state', 'PENDING'))
      if (pending) await accounts.bot.call('DELETE', `${reviews}/${pending.id}`)
      const is = (row) => row.state === 'PENDING' && row.comments_count === 1
      return { body: { event: 'PENDING', body: 'rascunho', comments }, is }
    },
    { params: { index }, variant: 'left pending', isState: true },
  )
  add(
    `${REVIEWS}/{id}`,
    async (body) => {
      const { id } = await accounts.bot.call('POST', reviews, { event: 'PENDING', body: 'rascunho', comments })
      return { params: { index, id }, body: { event: 'COMMENT', body }, is: where('body', body) }
    },
    { list: reviews, isState: true },
  )
  const { id: reviewId } = await accounts.bot.call('POST', reviews, { event: 'COMMENT', body: 'thread' })
  add(`${REVIEWS}/{id}/comments`, (body) => ({ body: { ...comments[0], body }, is: where('body', body) }), {
    params: { index, id: reviewId },
    ...byId(`${REVIEWS}/{id}/comments`, 'comment'),
  })
  for (const [action, dismissed] of [
    ['dismissals', true],
    ['undismissals', false],
  ]) {
    const make = async (message) => {
      const { id } = await accounts.bot.call('POST', reviews, { event: 'REQUEST_CHANGES', body: message })
      if (!dismissed) await accounts.owner.call('POST', `${reviews}/${id}/dismissals`, { message })
      const is = (row) => row.id === id && row.dismissed === dismissed
      return { params: { index, id }, body: dismissed ? { message } : undefined, is }
    }
    add(`${REVIEWS}/{id}/${action}`, make, { by: 'owner', list: reviews, isState: true })
  }
  add(
    `${R}/pulls/{index}/update`,
    async (head) => {
      const base = `base-${head}`
      await repo.commit({ [base]: base }, { branch: QUIET_BASE, new_branch: base })
      await repo.commit({ [head]: head }, { branch: QUIET_BASE, new_branch: head })
      const { number } = await repo.post('/pulls', { head, base, title: head })
      const is = ({ commit }) => commit.message.startsWith(`Merge branch '${base}' into ${head}`)
      return { params: { index: number }, list: `${repo.path}/commits?sha=${head}&${PLAIN}`, is }
    },
    { key: null, isState: true, showsLate: true },
  )
}

async function codeRows({ repo, add }) {
  const sha = (await repo.get('/branches/main')).commit.id
  const committed = (message, branch = 'main') => ({
    list: `${repo.path}/commits?sha=${branch}&${PLAIN}`,
    is: ({ commit }) => commit.message.trim() === message,
  })
  const COMMIT = { key: (result) => result.sha ?? result.commit.sha }
  const newFile = (path) => ({ operation: 'create', path, content: btoa(path) })

  add(
    `${R}/contents/{filepath}`,
    (message) => ({
      params: { filepath: `a b/${message}` },
      body: { message, content: 'w6k=' },
      ...committed(message),
    }),
    COMMIT,
  )
  const files = (message) => ({ message, files: [newFile(`${message}-1`), newFile(`${message}-2`)] })
  add(`${R}/contents`, (message) => ({ body: files(message), ...committed(message) }), COMMIT)
  add(`${R}/contents`, (name) => ({ body: { ...files(name), new_branch: name }, ...committed(name, name) }), {
    ...COMMIT,
    variant: 'on a new branch',
  })
  for (const method of ['PUT', 'DELETE']) {
    const make = async (message) => {
      const { content } = await repo.post(`/contents/${message}`, { content: btoa('old') })
      const body = { message, sha: content.sha, ...(method === 'PUT' && { content: btoa('new') }) }
      return { params: { filepath: message }, body, ...committed(message) }
    }
    add(`${R}/contents/{filepath}`, make, { ...COMMIT, method })
  }
  const patch = (name) =>
    `diff --git a/${name} b/${name}\nnew file mode 100644\n--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+x\n`
  add(
    `${R}/diffpatch`,
    (message) => ({ body: { message, content: patch(message), sha }, ...committed(message) }),
    COMMIT,
  )

  add(`${R}/branches`, (name) => ({ body: { new_branch_name: `new/${name}` }, is: where('name', `new/${name}`) }), {
    ...UNDATED,
    key: 'name',
    remove: ({ name }) => [`${R}/branches/{branch}`, { branch: name }],
  })
  add(
    `${R}/branches/{branch}`,
    async (name) => {
      await repo.post('/branches', { new_branch_name: `old-${name}` })
      return { params: { branch: `old-${name}` }, body: { name }, is: where('name', name) }
    },
    { method: 'PATCH', list: `${repo.path}/branches`, ...UNVERIFIED },
  )
  const TAG = { ...UNDATED, key: 'name', remove: ({ name }) => [`${R}/tags/{tag}`, { tag: name }] }
  add(
    `${R}/tags`,
    (name) => ({ body: { tag_name: name, target: 'main', message: 'Nota' }, is: where('name', name) }),
    TAG,
  )
  add(`${R}/tags`, (name) => ({ body: { tag_name: `v/${name}` }, is: where('name', `v/${name}`) }), {
    ...TAG,
    variant: 'with only a name',
  })
  const release = (extra) => (tag_name) => ({ body: { tag_name, ...extra }, is: where('tag_name', tag_name) })
  add(`${R}/releases`, release({ name: 'Versão', body: 'Notas' }), { ...UNDATED, ...byId(`${R}/releases`) })
  add(`${R}/releases`, release({ draft: true }), {
    ...UNDATED,
    variant: 'a draft',
    remove: ({ tag_name }) => [`${R}/releases/tags/{tag}`, { tag: tag_name }],
  })
  add(`${R}/statuses/{sha}`, (context) => ({ body: { context, state: 'success' }, is: where('context', context) }), {
    params: { sha },
  })

  const PAGES = { list: `${repo.path}/wiki/pages`, ...UNVERIFIED }
  const page = (name) => ({ title: `Página ${name}`, content_base64: btoa(name) })
  add(`${R}/wiki/new`, (name) => ({ body: page(name), is: where('title', page(name).title) }), PAGES)
  const word = (name) => name.replaceAll('-', '')
  add(`${R}/wiki/new`, (name) => ({ body: { ...page(name), title: word(name) }, is: where('title', word(name)) }), {
    ...PAGES,
    variant: 'titled as in its URL',
    remove: ({ title }) => [`${R}/wiki/page/{pageName}`, { pageName: title }],
  })
  add(
    `${R}/wiki/page/{pageName}`,
    async (name) => {
      const pageName = word(name)
      await repo.post('/wiki/new', { title: pageName, content_base64: btoa('old') })
      return { params: { pageName }, body: page(name), is: where('title', page(name).title) }
    },
    { ...PAGES, method: 'PATCH', variant: 'a rename' },
  )
}

function settingRows({ server, repo, add, accounts }) {
  const by = 'owner'
  add(
    `${R}/branch_protections`,
    (name) => ({ body: { rule_name: `${name}/*` }, is: where('rule_name', `${name}/*`) }),
    {
      by,
      key: 'rule_name',
      remove: ({ rule_name }) => [`${R}/branch_protections/{name}`, { name: rule_name }],
    },
  )
  add(
    `${R}/tag_protections`,
    (name) => ({ body: { name_pattern: name, whitelist_usernames: [OWNER] }, is: where('name_pattern', name) }),
    { by, ...byId(`${R}/tag_protections`) },
  )
  for (const [path, params, actor = by] of [[R, {}, 'admin'], ['/orgs/{org}', ORG], ['/user']]) {
    // Inactive, so that nothing is ever sent.
    const hook = (name) => ({
      body: { type: 'gitea', active: false, config: { url: `${server.base}/${name}`, content_type: 'json' } },
      is: ({ config }) => config.url.endsWith(`/${name}`),
    })
    add(`${path}/hooks`, hook, { by, params, ...byId(`${path}/hooks`) })
    // Only an owner of the repository's organisation may set its variables.
    const route = `${path}/actions/variables/{variablename}`
    const variable = (value) => ({
      params: { ...params, variablename: value.replaceAll('-', '_') },
      body: { value },
      is: where('name', value.replaceAll('-', '_').toUpperCase()),
    })
    const list = `${path.replace(R, repo.path).replace('{org}', ORG.org)}/actions/variables`
    add(route, variable, { by: actor, list, key: null, ...UNDATED, remove: () => [route, {}] })
  }
  const key = (title) => ({ body: { title, key: sshKey() }, is: where('title', title) })
  add(`${R}/keys`, key, { by, ...UNVERIFIED, ...byId(`${R}/keys`) })
  add('/user/keys', key, { by, ...UNVERIFIED, ...byId('/user/keys') })
  const ADMIN_KEYS = '/admin/users/{username}/keys'
  add(ADMIN_KEYS, key, {
    by: 'admin',
    params: { username: BOT },
    list: `/users/${BOT}/keys`,
    ...UNVERIFIED,
    ...byId(ADMIN_KEYS),
  })
  add(
    '/user/gpg_keys',
    async () => {
      const { call } = accounts.owner
      for (const { id } of await call('GET', '/user/gpg_keys')) await call('DELETE', `/user/gpg_keys/${id}`)
      return { body: { armored_public_key: GPG_KEY } }
    },
    { by, ...UNVERIFIED, ...byId('/user/gpg_keys') },
  )
  const email = (name) => ({
    body: { emails: [`${name}@example.invalid`] },
    is: where('email', `${name}@example.invalid`),
  })
  add('/user/emails', email, { by, ...UNVERIFIED, remove: ({ email }) => ['/user/emails', {}, { emails: [email] }] })
  const mirror = (name) => ({
    // With no interval, it is never synced.
    body: { remote_address: new URL(`/acme/${name}.git`, server.base).href, interval: '0' },
    is: ({ remote_address }) => remote_address.endsWith(`/${name}.git`),
  })
  add(`${R}/push_mirrors`, mirror, {
    by,
    ...UNVERIFIED,
    remove: ({ remote_name }) => [`${R}/push_mirrors/{name}`, { name: remote_name }],
  })
}

async function accountRows({ server, repo, add, accounts }) {
  const [owner, admin] = [{ by: 'owner' }, { by: 'admin' }]
  const [OWN, SHARED] = [{ list: `/users/${OWNER}/repos` }, { list: `/orgs/${ORG.org}/repos` }]
  const repository = (extra) => (name) => ({ body: { name, ...extra }, is: where('name', name) })
  const remove = ({ owner, name }) => [R, { owner: owner.login, repo: name }]
  add('/user/repos', repository(), { ...owner, ...OWN, remove })
  for (const path of ['/orgs/{org}/repos', '/org/{org}/repos'])
    add(path, repository(), { ...owner, ...SHARED, params: ORG })
  add('/admin/users/{username}/repos', repository(), { ...admin, ...OWN, params: { username: OWNER } })
  const template = await accounts.owner.call('POST', '/user/repos', { name: 'model', template: true, auto_init: true })
  add('/repos/{template_owner}/{template_repo}/generate', repository({ owner: ORG.org, git_content: true }), {
    ...owner,
    ...SHARED,
    params: { template_owner: OWNER, template_repo: template.name },
  })
  add(
    `${R}/forks`,
    async (name) => {
      await accounts.owner.call('POST', `/orgs/${ORG.org}/repos`, { name, auto_init: true })
      return { params: { owner: ORG.org, repo: name }, body: {} }
    },
    owner,
  )
  add(
    '/admin/unadopted/{owner}/{repo}',
    (name) => {
      execFileSync('cp', [
        '-Rp',
        join(server.repositories, OWNER, 'model.git'),
        join(repo.gitFolder, '..', `${name}.git`),
      ])
      return { params: { owner: 'acme', repo: name }, is: where('name', name) }
    },
    { ...admin, list: '/orgs/acme/repos', ...UNVERIFIED },
  )

  const org = (username) => ({ body: { username }, is: where('username', username) })
  add('/orgs', org, { ...owner, ...UNDATED, remove: ({ username }) => ['/orgs/{org}', { org: username }] })
  add('/admin/users/{username}/orgs', org, { ...admin, ...UNDATED, params: { username: OWNER }, list: '/orgs' })
  const team = (name) => ({ body: { name, permission: 'read', units: ['repo.code'] }, is: where('name', name) })
  add('/orgs/{org}/teams', team, { ...owner, ...UNDATED, params: ORG, ...byId('/teams') })
  const user = (username) => ({
    body: { username, email: `${username}@example.invalid`, password: randomBytes(12).toString('hex') },
    is: where('login', username),
  })
  add('/admin/users', user, {
    ...admin,
    ...UNDATED,
    remove: ({ login }) => ['/admin/users/{username}', { username: login }],
  })
  add(
    '/orgs/{org}/rename',
    async (name) => {
      await accounts.owner.call('POST', '/orgs', { username: `old-${name}` })
      return { params: { org: `old-${name}` }, body: { new_name: name }, is: where('username', name) }
    },
    { ...owner, list: '/orgs', ...UNVERIFIED },
  )
  add(
    '/admin/users/{username}/rename',
    async (name) => {
      await server.call('POST', '/admin/users', user(`old-${name}`).body)
      return { params: { username: `old-${name}` }, body: { new_username: name }, is: where('login', name) }
    },
    { ...admin, list: '/admin/users', ...UNVERIFIED },
  )
}

/** Every row of a list, or none if it does not exist yet. */
async function rowsAt(account, path) {
  const rows = []
  for (let page = 1; rows.length === (page - 1) * 50; page++) {
    const reply = await account.send('GET', `${path}${path.includes('?') ? '&' : '?'}limit=50&page=${page}`)
    if (reply.status !== 404) rows.push(...((await reply.json()) ?? []))
  }
  return rows
}

/**
 * Resolves a row for each creation. `prepare(name)` resolves the `options` of one request, and `copies()` of its item.
 * `idOf` names an item, unless the reply is not the item. One that `isState` sets a state, and makes no second item.
 * One that `showsLate` waits for a queue of the server's. An item found in a list lacks the keys `notListed`.
 * One that `isUndated` makes an item with no usable time, and one that `isUnverified` is too rare to be verified.
 * `remove(item)` gives the path, the further params and the body of its DELETE.
 */
export async function creations(server, repo, accounts) {
  const rows = []
  function add(path, make, { method = 'POST', by = 'bot', key = 'id', ...row } = {}) {
    async function prepare(name) {
      const { params = row.params, query, body, is = () => true, list = row.list } = await make(name)
      const values = { owner: 'acme', repo: repo.name, ...params }
      const listPath = list ?? path.replace(/{(.+?)}/g, (_, placeholder) => values[placeholder])
      return { options: { params, query, body }, copies: async () => (await rowsAt(accounts[by], listPath)).filter(is) }
    }
    const idOf = typeof key === 'string' ? (item) => item[key] : key
    rows.push({ ...row, route: `${method} ${path}`, by, idOf, prepare })
  }
  for (const addRows of [issueRows, pullRows, codeRows, settingRows, accountRows]) {
    await addRows({ server, repo, add, accounts })
  }
  return rows
}
