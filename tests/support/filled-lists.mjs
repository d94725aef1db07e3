// Fills each of the server's lists past two pages, and says what was put in it.
import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { gitPush } from './git-push.mjs'
import { range } from './mock.mjs'
import { isForgejo, MAJOR, until } from './server.mjs'

export const PAGE_CAP = 3
export const READER = 'reader'
export const REPOSITORY = 'guild/site'
export const R = '/repos/{owner}/{repo}'

const COUNT = 7
const SITE = `/repos/${REPOSITORY}`
const named = (prefix, count = COUNT) => range(count, (n) => `${prefix}${n}`)
const USERS = named('user')

function sshKey() {
  const blob = Buffer.concat([Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20'), randomBytes(32)])
  return `ssh-ed25519 ${blob.toString('base64')}`
}

/** Calls as `login`, by default the reader, who owns the organisation and is no site admin. */
function actor(server) {
  const call = (method, path, body, login = READER) =>
    server.call(method, `${path}${path.includes('?') ? '&' : '?'}sudo=${login}`, body)
  const post = (path, body, login) => call('POST', path, body, login)
  return {
    get: (path) => call('GET', path),
    post,
    put: (path, body, login) => call('PUT', path, body, login),
    /** Posts `body(name)` for each name, and returns the names. */
    async postEach(path, names, body) {
      for (const name of names) await post(path, body(name))
      return names
    },
    /** Waits for what the server's queues add after the request that caused it. */
    counted: (path, total) =>
      until(
        `${total} rows in ${path}`,
        async () => {
          const reply = await server.send('GET', `${path}${path.includes('?') ? '&' : '?'}sudo=${READER}&page=1`)
          const body = await reply.json()
          return Number(body?.total_count ?? reply.headers.get('x-total-count')) === total
        },
        120_000,
      ),
  }
}

async function people({ server, post, put, postEach, list }) {
  const blocked = named('blocked')
  for (const username of [READER, ...USERS, ...blocked]) {
    const account = { username, email: `${username}@example.invalid`, password: randomBytes(12).toString('hex') }
    await server.call('POST', '/admin/users', { ...account, must_change_password: false })
  }
  const among = (names) => (row) => names.find((name) => name === (row.login ?? row.username))
  list('/users/search', 'login', USERS, { query: { q: 'user' } })
  list(['/admin/users', '/admin/emails'], among(USERS), USERS, { admin: true })
  list('/admin/emails/search', 'username', USERS, { admin: true, query: { q: 'user' } })

  const orgs = await postEach('/orgs', ['guild', ...named('org')], (username) => ({ username }))
  list(['/user/orgs', '/users/{username}/orgs'], 'username', orgs)
  list('/orgs', among(orgs), orgs)
  list('/admin/orgs', among(orgs), orgs, { admin: true })

  const team = (name) => ({ name, permission: 'write', units: ['repo.code', 'repo.issues', 'repo.pulls'] })
  const { id } = await post('/orgs/guild/teams', { ...team('crew'), includes_all_repositories: true })
  const teams = named('team')
  // The search finds only one's own teams.
  for (const name of teams) await put(`/teams/${(await post('/orgs/guild/teams', team(name))).id}/members/${READER}`)
  list('/orgs/{org}/teams', 'name', ['Owners', 'crew', ...teams])
  list('/orgs/{org}/teams/search', 'name', teams, { query: { q: 'team' } })
  list('/user/teams', 'name', [...orgs.map(() => 'Owners'), ...teams])

  for (const user of USERS) {
    await put(`/teams/${id}/members/${user}`)
    await put(`/orgs/guild/public_members/${user}`, undefined, user)
    await put(`/user/following/${user}`)
    await put(`/user/following/${READER}`, undefined, user)
  }
  list('/teams/{id}/members', 'login', USERS, { params: { id } })
  list('/orgs/{org}/members', 'login', [READER, ...USERS])
  list('/orgs/{org}/public_members', 'login', USERS)
  for (const kind of ['followers', 'following']) list([`/user/${kind}`, `/users/{username}/${kind}`], 'login', USERS)

  const verb = isForgejo ? 'block' : 'blocks'
  for (const user of blocked) for (const owner of ['/user', '/orgs/guild']) await put(`${owner}/${verb}/${user}`)
  list(['/user/blocks', '/orgs/{org}/blocks'], 'login', blocked, { giteaOnly: true })
  const blockedIds = await Promise.all(blocked.map(async (user) => (await server.call('GET', `/users/${user}`)).id))
  list(['/user/list_blocked', '/orgs/{org}/list_blocked'], 'block_id', blockedIds)
  return id
}

async function repositories({ post, put, postEach, list }, teamId) {
  await post('/orgs/guild/repos', { name: 'site', default_branch: 'main' })
  const shared = ['site', ...(await postEach('/orgs/guild/repos', named('shared'), (name) => ({ name })))]
  const own = await postEach('/user/repos', named('own'), (name) => ({ name }))
  list('/orgs/{org}/repos', 'name', shared)
  list('/teams/{id}/repos', 'name', shared, { params: { id: teamId } })
  list('/users/{username}/repos', 'name', own)
  list(['/user/repos', '/user/subscriptions', '/users/{username}/subscriptions'], 'name', [...shared, ...own])
  list('/repos/search', 'name', own, { query: { q: 'own' } })

  for (const name of own) await put(`/user/starred/${READER}/${name}`)
  list(['/user/starred', '/users/{username}/starred'], 'name', own)

  for (const user of USERS) {
    await put(`${SITE}/collaborators/${user}`, { permission: 'write' })
    await put(`/user/starred/${REPOSITORY}`, undefined, user)
    await put(`${SITE}/subscription`, undefined, user)
  }
  list([`${R}/collaborators`, `${R}/stargazers`], 'login', USERS)
  list(`${R}/subscribers`, 'login', [READER, ...USERS])

  const topics = named('topic')
  await put(`${SITE}/topics`, { topics })
  list(`${R}/topics`, (row) => row, topics)
  list('/topics/search', 'topic_name', topics, { query: { q: 'topic' } })
}

async function settings({ server, post, put, postEach, list }) {
  // Inactive, so that nothing is ever sent.
  const hook = (name) => ({
    type: 'gitea',
    active: false,
    config: { url: `${server.base}/${name}`, content_type: 'json' },
  })
  const owners = { [R]: SITE, '/orgs/{org}': '/orgs/guild', '/user': '/user' }
  for (const [route, path] of Object.entries(owners)) {
    list(
      `${route}/hooks`,
      ({ config }) => config.url.split('/').at(-1),
      await postEach(`${path}/hooks`, named('h'), hook),
    )
    for (const name of named('V')) await post(`${path}/actions/variables/${name}`, { value: name })
    list(`${route}/actions/variables`, 'name', named('V'))
    const runners = named('runner')
    if (isForgejo && MAJOR >= 15) {
      await postEach(`${path}/actions/runners`, runners, (name) => ({ name }))
      list(`${route}/actions/runners`, 'name', runners, { query: { visible: false } })
    }
    if (path === '/user') continue
    for (const name of named('S')) await put(`${path}/actions/secrets/${name}`, { data: name })
    list(`${route}/actions/secrets`, 'name', named('S'))
    list(
      `${route}/labels`,
      'name',
      await postEach(`${path}/labels`, named('l'), (name) => ({ name, color: '#aabbcc' })),
    )
  }
  list(`${R}/milestones`, 'title', await postEach(`${SITE}/milestones`, named('m'), (title) => ({ title })))

  const key = (title) => ({ title, key: sshKey() })
  list(`${R}/keys`, 'title', await postEach(`${SITE}/keys`, named('deploy'), key))
  list(['/user/keys', '/users/{username}/keys'], 'title', await postEach('/user/keys', named('key'), key))

  const application = (name) => ({ name, redirect_uris: [server.base] })
  list('/user/applications/oauth2', 'name', await postEach('/user/applications/oauth2', named('app'), application))

  for (const version of named('v')) {
    const url = new URL(`/api/packages/guild/generic/tool/${version}/tool.txt`, server.base)
    const reply = await fetch(url, {
      method: 'PUT',
      headers: { Authorization: `token ${server.token}` },
      body: version,
    })
    assert.equal(reply.status, 201)
  }
  list('/packages/{owner}', 'version', named('v'))
  const params = { type: 'generic', name: 'tool' }
  list('/packages/{owner}/{type}/{name}', 'version', named('v'), { params, giteaOnly: true })
}

async function code({ server, get, post, postEach, counted, list }) {
  const commit = (branch, name, from) => ({ branch, from, message: name, files: { [name]: name } })
  const [history, changes, branches] = [named('base'), named('change'), named('branch')]
  gitPush(server, REPOSITORY, [
    ...history.map((name) => commit('main', name)),
    ...changes.map((name, index) => commit('topic', name, index === 0 && 'main')),
    ...branches.map((name) => commit(name, name, 'main')),
  ])
  await counted(`${SITE}/branches`, COUNT + 2)
  const message = (row) => row.commit.message.trim()
  list(`${R}/branches`, 'name', ['main', 'topic', ...branches])
  list(`${R}/commits`, message, history)

  const pull = (head) => ({ head, base: 'main', title: head })
  const params = { index: (await post(`${SITE}/pulls`, pull('topic'))).number }
  list(`${R}/pulls`, 'title', ['topic', ...(await postEach(`${SITE}/pulls`, branches, pull))])
  list(`${R}/pulls/{index}/commits`, message, changes, { params })
  list(`${R}/pulls/{index}/files`, 'filename', changes, { params })
  const review = (body) => ({ event: 'COMMENT', body })
  const reviews = await postEach(`${SITE}/pulls/${params.index}/reviews`, named('review'), review)
  list(`${R}/pulls/{index}/reviews`, 'body', reviews, { params })

  const sha = (await get(`${SITE}/branches/main`)).commit.id
  const contexts = await postEach(`${SITE}/statuses/${sha}`, named('ci'), (context) => ({ context, state: 'success' }))
  list(`${R}/statuses/{sha}`, 'context', contexts, { params: { sha } })
  list([`${R}/commits/{ref}/statuses`, `${R}/commits/{ref}/status`], 'context', contexts, { params: { ref: sha } })

  const tags = await postEach(`${SITE}/releases`, named('v'), (tag_name) => ({ tag_name, target_commitish: 'main' }))
  list(`${R}/releases`, 'tag_name', tags)
  list(`${R}/tags`, 'name', tags)

  for (const user of USERS) await post(`${SITE}/forks`, {}, user)
  list(`${R}/forks`, (row) => row.owner.login, USERS)

  // A tree's page is 1,000 entries, and a wiki page's history is 50, whatever the cap.
  const entries = named('file', 2005)
  const files = Object.fromEntries(entries.map((name) => [name, '']))
  gitPush(server, 'guild/shared1', [{ branch: 'main', message: 'wide', files }])
  await counted('/repos/guild/shared1/branches', 1)
  list(`${R}/git/trees/{sha}`, 'path', entries, { params: { repo: 'shared1', sha: 'main' } })

  const page = (title) => ({ title, content_base64: btoa(title) })
  list(`${R}/wiki/pages`, 'title', await postEach(`${SITE}/wiki/new`, named('Page'), page))
  await post('/repos/guild/shared1/wiki/new', page('Home'))
  const edits = named('edit', 105)
  const edit = (text) => ({ branch: 'main', message: text, files: { 'Home.md': text } })
  gitPush(server, 'guild/shared1.wiki', edits.map(edit))
  const home = { params: { repo: 'shared1', pageName: 'Home' } }
  list(`${R}/wiki/revisions/{pageName}`, (row) => row.message.trim(), edits, home)
}

async function issues({ post, put, postEach, counted, list }, teamId) {
  // In a repository that they do not watch, since a watcher counts as subscribed and gets no row.
  await post(`/repos/${READER}/own1/issues`, { title: 'watched' })
  for (const user of USERS) await put(`/repos/${READER}/own1/issues/1/subscriptions/${user}`, undefined, user)
  list(`${R}/issues/{index}/subscriptions`, 'login', USERS, { params: { owner: READER, repo: 'own1', index: 1 } })

  // A short feed: from page 10 on, the server orders the rows of one second differently, and repeats or drops some.
  const quiet = await postEach('/repos/guild/shared3/issues', named('quiet'), (title) => ({ title }))
  const about = ({ content }) => content.match(/quiet\d+/)?.[0]
  list(`${R}/activities/feeds`, about, quiet, { params: { repo: 'shared3' } })

  const [titles, numbers] = [named('issue'), []]
  for (const title of titles) numbers.push((await post(`${SITE}/issues`, { title }, USERS[0])).number)
  const opened = ({ op_type, content }) => (op_type === 'create_issue' ? content.match(/issue\d+/)?.[0] : undefined)
  list(['/orgs/{org}/activities/feeds', '/users/{username}/activities/feeds'], opened, titles)
  list('/teams/{id}/activities/feeds', opened, titles, { params: { id: teamId } })
  await counted('/notifications?subject-type=issue', COUNT)
  const query = { 'subject-type': ['issue'] }
  list(['/notifications', `${R}/notifications`], (row) => row.subject.title, titles, { query })

  const [hub, blocker] = [
    await post(`${SITE}/issues`, { title: 'hub' }),
    await post(`${SITE}/issues`, { title: 'blocker' }),
  ]
  const filter = { query: { type: 'issues' } }
  list(`${R}/issues`, 'title', [...titles, 'hub', 'blocker'], filter)
  list('/repos/issues/search', 'title', [...titles, 'hub', 'blocker', 'watched', ...quiet], filter)

  const [at, params] = [`${SITE}/issues/${hub.number}`, { index: hub.number }]
  const comments = await postEach(`${at}/comments`, named('comment'), (body) => ({ body }))
  list(`${R}/issues/comments`, 'body', comments)
  list(`${R}/issues/{index}/comments`, 'body', comments, { params })
  list(`${R}/issues/{index}/timeline`, (row) => (row.type === 'comment' ? row.body : undefined), comments, { params })

  const other = (index) => ({ owner: 'guild', repo: 'site', index })
  await postEach(`${at}/dependencies`, numbers, other)
  await postEach(`${SITE}/issues/${blocker.number}/blocks`, numbers, other)
  list(`${R}/issues/{index}/dependencies`, 'title', titles, { params })
  list(`${R}/issues/{index}/blocks`, 'title', titles, { params: { index: blocker.number } })

  for (const user of USERS) await post(`${at}/reactions`, { content: 'heart' }, user)
  list(`${R}/issues/{index}/reactions`, (row) => row.user.login, USERS, { params })

  const times = await postEach(`${at}/times`, range(COUNT), (time) => ({ time }))
  list([`${R}/times`, '/user/times'], 'time', times)
  list(`${R}/issues/{index}/times`, 'time', times, { params })
}

/** With no runner, the runs and their jobs stay queued. */
async function actions({ server, get, counted, list }) {
  const [workflows, jobs] = [named('flow'), named('job')]
  const job = (name) => `  ${name}:\n    runs-on: none\n    steps:\n      - run: exit 0\n`
  const workflow = (name, index) => [
    `.gitea/workflows/${name}.yml`,
    `on: push\njobs:\n${(index === 0 ? jobs : [name]).map(job).join('')}`,
  ]
  const everyJob = [...jobs, ...workflows.slice(1)]
  for (const repository of ['guild/shared2', `${READER}/own2`]) {
    gitPush(server, repository, [{ branch: 'main', message: 'CI', files: Object.fromEntries(workflows.map(workflow)) }])
    if (!isForgejo) await counted(`/repos/${repository}/actions/jobs`, everyJob.length)
    else if (MAJOR >= 12) await counted(`/repos/${repository}/actions/runs`, workflows.length)
  }
  const [params, file] = [{ repo: 'shared2' }, (run) => (run.path ?? run.workflow_id).split('.')[0]]
  list(`${R}/actions/runs`, file, workflows, { params })
  list(['/orgs/{org}/actions/runs', '/user/actions/runs'], file, workflows, { giteaOnly: true })
  list(`${R}/actions/jobs`, 'name', everyJob, { params, giteaOnly: true })
  list(['/orgs/{org}/actions/jobs', '/user/actions/jobs'], 'name', everyJob, { giteaOnly: true })
  // Forgejo does not page a run's jobs.
  if (isForgejo) return
  const { workflow_runs: runs } = await get('/repos/guild/shared2/actions/runs')
  const { id } = runs.find((run) => file(run) === workflows[0])
  list(`${R}/actions/runs/{run_id}/jobs`, 'name', jobs, { params: { ...params, run_id: id }, unpagedOnForgejo: true })
}

/**
 * Resolves `{ route, keyOf, expected, params, query, admin, giteaOnly, unpagedOnForgejo }` for each list.
 * `keyOf` gives `undefined` for a row that the server added by itself.
 */
export async function fillLists(server) {
  const lists = []
  function list(routes, key, expected, options) {
    const keyOf = typeof key === 'string' ? (row) => row[key] ?? null : key
    for (const route of [routes].flat()) {
      const usual = Object.entries({ org: 'guild', username: READER }).filter(([name]) => route.includes(`{${name}}`))
      lists.push({ route, keyOf, expected, ...options, params: { ...Object.fromEntries(usual), ...options?.params } })
    }
  }
  const tools = { server, ...actor(server), list }
  const teamId = await people(tools)
  for (const fill of [repositories, settings, code, actions, issues]) await fill(tools, teamId)
  return lists
}
