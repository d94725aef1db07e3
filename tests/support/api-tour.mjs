// Calls nearly every operation that the server has and our types describe, on things both bare and filled in.
// `R` stands for `/repos/{owner}/{repo}`.
import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { isForgejo, until } from './server.mjs'

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=='
const LATER = '2099-01-01T00:00:00Z'
const WORKFLOW = 'on: [workflow_dispatch]\njobs:\n  job:\n    runs-on: none\n    steps:\n      - run: exit 0\n'
const ISSUE_FORM = 'name: Form\nabout: A form\nbody:\n  - type: input\n    attributes:\n      label: Version\n'

function sshKey() {
  const blob = Buffer.concat([Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20'), randomBytes(32)])
  return { title: randomBytes(4).toString('hex'), key: `ssh-ed25519 ${blob.toString('base64')}` }
}

async function accounts({ call, know, password }) {
  know({ owner: 'guild', repo: 'site', org: 'guild', username: 'member', user: 'member', collaborator: 'member' })
  for (const username of ['member', 'spare']) {
    const account = { username, email: `${username}@example.invalid`, password }
    await call('POST /admin/users', { ...account, must_change_password: false })
  }
  await call('POST /orgs', { username: 'guild' })
  await call('POST /orgs/{org}/repos', { name: 'site', default_branch: 'main' })
  const team = await call('POST /orgs/{org}/teams', { name: 'crew', permission: 'write', units: ['repo.code'] })
  know({ '/teams/{id}': team.id, team: 'crew', '/repositories/{id}': (await call('GET R')).id })
  await call('PUT R/collaborators/{collaborator}', { permission: 'write' })
}

async function people({ call, know }) {
  await call('PATCH /admin/users/{username}', { login_name: 'member', source_id: 0, full_name: 'Member' })
  await call('POST /admin/users/{username}/orgs', { username: 'club' })
  await call('POST /orgs/{org}/rename', { new_name: 'circle' }, { params: { org: 'club' } })
  await call('POST /admin/users/{username}/repos', { name: 'notes' })
  await call('POST /admin/users/{username}/keys', sshKey())
  await call('POST /admin/cron/{task}', undefined, { params: { task: 'deleted_branches_cleanup' } })
  await call('PATCH /orgs/{org}', { description: 'A guild' })
  await call('PATCH /teams/{id}', { description: 'A crew' })
  await call('PUT /teams/{id}/members/{username}')
  await call('PUT /teams/{id}/repos/{org}/{repo}')
  await call('PUT R/teams/{team}', undefined, {
    params: {
      team: (await call('POST /orgs/{org}/teams', { name: 'guests', units_map: { 'repo.code': 'read' } })).name,
    },
  })
  await call('PUT /orgs/{org}/public_members/{username}', undefined, { as: 'member' })
  await call('PUT /user/following/{username}')
  await call('PUT /user/following/{username}', undefined, { params: { username: 'maintainer' }, as: 'member' })
  for (const as of ['maintainer', 'member']) await call('PUT /user/starred/{owner}/{repo}', undefined, { as })
  await call('PUT R/subscription')
  await call('PATCH /user/settings', { location: 'Here' })
  await call('POST /user/emails', { emails: ['second@example.invalid'] })
  await call('POST /user/keys', sshKey())
  const armored_public_key = readFileSync(new URL('../fixtures/gpg-public-key.asc', import.meta.url), 'utf8')
  await call('POST /user/gpg_keys', { armored_public_key })
  const application = { name: 'app', redirect_uris: ['http://127.0.0.1/'] }
  await call('POST /user/applications/oauth2', application)
  await call('PATCH /user/applications/oauth2/{id}', application)
  await call('POST /users/{username}/tokens', { name: 'bot', scopes: ['read:user'] })
  know({ target: 'maintainer', token: 'bot' })
}

async function settings({ call, know, server }) {
  know({ secretname: 'SECRET', variablename: 'VARIABLE', topic: 'docs', '/licenses/{name}': 'MIT' })
  know({ '/gitignore/templates/{name}': 'Node', '/label/templates/{name}': 'Default' })
  for (const owner of ['R', '/orgs/{org}', '/user', '/admin']) {
    const config = { url: server.base, content_type: 'json', is_system_webhook: 'true' }
    await call(`POST ${owner}/hooks`, { type: 'gitea', active: false, config })
    await call(`PATCH ${owner}/hooks/{id}`, { branch_filter: 'main' })
    if (owner === '/admin') continue
    await call(`POST ${owner}/avatar`, { image: PIXEL })
    await call(`PUT ${owner}/actions/secrets/{secretname}`, { data: 'a' })
    await call(`POST ${owner}/actions/variables/{variablename}`, { value: 'a' })
    await call(`PUT ${owner}/actions/variables/{variablename}`, { value: 'b' })
    if (owner === '/user') continue
    await call(`POST ${owner}/labels`, { name: 'ready', color: '#aabbcc' })
    await call(`PATCH ${owner}/labels/{id}`, { description: 'Ready' })
  }
  await call('POST R/push_mirrors-sync')
  await call('PATCH R', { description: 'A site', template: true, has_actions: true })
  await call('PUT R/topics', { topics: ['site'] })
  await call('PUT R/topics/{topic}')
  await call('POST R/keys', sshKey())
  await call('POST R/branch_protections', { rule_name: 'stable' })
  know({ 'R/branch_protections/{name}': 'stable' })
  await call('PATCH R/branch_protections/{name}', { required_approvals: 1 })
  await call('POST R/tag_protections', { name_pattern: 'stable*', whitelist_usernames: ['member'] })
  await call('PATCH R/tag_protections/{id}', { name_pattern: 'final*' })
  await call('POST /markdown', { Text: '# Title' })
  await call('POST /markup', { Text: '# Title', Mode: 'markdown' })
  await call('POST /markdown/raw', '# Title')
}

async function code({ call, know, has }) {
  const files = Object.entries({
    '.editorconfig': '[*]\nindent_style = space\n',
    '.gitea/workflows/ci.yml': WORKFLOW,
    '.gitea/ISSUE_TEMPLATE/form.yml': ISSUE_FORM,
    '.gitea/ISSUE_TEMPLATE/plain.md': '---\nname: Plain\nabout: Text\n---\nText\n',
    'old.txt': 'old\n',
  }).map(([path, text]) => ({ operation: 'create', path, content: btoa(text) }))
  const first = await call('POST R/contents', { files })
  const removal = { operation: 'delete', path: 'old.txt', sha: first.files.at(-1).sha }
  await call('POST R/contents', { files: [removal], author: { name: 'Nobody', email: 'nobody@example.invalid' } })
  know({ filepath: 'main.js', branch: 'topic', ref: 'main', 'R/git/refs/{ref}': 'heads/main', archive: 'main.zip' })
  const created = await call('POST R/contents/{filepath}', { content: btoa('1\n') })
  const { content, commit } = await call('PUT R/contents/{filepath}', {
    content: btoa('2\n'),
    sha: created.content.sha,
  })
  know({ sha: commit.sha, 'R/git/blobs/{sha}': content.sha, diffType: 'diff', basehead: 'main...topic', tag: 'v1' })
  await call('GET R/contents/{filepath}', undefined, { params: { filepath: '.gitea' } })
  await call('GET R/commits', undefined, { query: { stat: false, verification: false, files: false } })
  await call('GET R/commits/{ref}/status')
  await call('POST R/statuses/{sha}', { state: 'success' })
  await call('POST R/hooks/{id}/tests')
  await call('POST R/branches', { new_branch_name: has('PATCH R/branches/{branch}') ? 'draft' : 'topic' })
  await call('PATCH R/branches/{branch}', { name: 'topic' }, { params: { branch: 'draft' } })
  const patch = '--- a/main.js\n+++ b/main.js\n@@ -1 +1 @@\n-2\n+3\n'
  await call('POST R/diffpatch', { content: patch, sha: content.sha, branch: 'topic' })
  await call(
    'POST R/actions/workflows/{workflowfilename}/dispatches',
    { ref: 'main', return_run_info: true },
    { params: { workflowfilename: 'ci.yml' } },
  )

  know({ 'R/git/tags/{sha}': (await call('POST R/tags', { tag_name: 'v1', message: 'First' })).id })
  await call('POST R/releases', { tag_name: 'v1' })
  await call('PATCH R/releases/{id}', { name: 'First' })
  know({ pageName: 'Home' })
  await call('POST R/wiki/new', { title: 'Home', content_base64: btoa('a') })
  await call('PATCH R/wiki/page/{pageName}', { title: 'Home', content_base64: btoa('b') })
}

async function copies({ call, know, server }) {
  await call('POST /user/repos', { name: 'own' })
  await call('POST /org/{org}/repos', { name: 'tracked' })
  const external_wiki = { external_wiki_url: 'https://example.invalid/wiki' }
  const external_tracker = { external_tracker_url: 'https://example.invalid/issues' }
  await call(
    'PATCH R',
    { has_wiki: true, has_issues: true, external_wiki, external_tracker },
    { params: { repo: 'tracked' } },
  )
  await call('POST R/forks', {}, { as: 'member' })
  know({ template_owner: 'guild', template_repo: 'site' })
  await call('POST /repos/{template_owner}/{template_repo}/generate', { owner: 'guild', name: 'copy', labels: true })
  const params = { owner: 'member', repo: 'notes' }
  for (const answer of ['reject', 'accept']) {
    await call('POST R/transfer', { new_owner: 'spare' }, { params, as: 'member' })
    await call(`POST R/transfer/${answer}`, undefined, { params, as: 'spare' })
  }

  const upload = { method: 'PUT', headers: { Authorization: `token ${server.token}` }, body: 'a' }
  await fetch(new URL('/api/packages/guild/generic/tool/v1/tool.txt', server.base), upload)
  know({ type: 'generic', name: 'tool', version: 'v1', repo_name: 'site' })
  await call('GET /packages/{owner}')
  await call('POST /packages/{owner}/{type}/{name}/-/link/{repo_name}')
}

async function issues({ call, know }) {
  const bare = await call('POST R/issues', { title: 'Bare' }, { as: 'member' })
  know({ index: bare.number })
  for (const list of ['timeline', 'reactions', 'labels', 'comments']) await call(`GET R/issues/{index}/${list}`)
  const milestone = await call('POST R/milestones', { title: 'v1' })
  await call('PATCH R/milestones/{id}', { due_on: LATER })
  const { id: label } = await call('GET R/labels/{id}')
  const full = { title: 'Full', assignees: ['member'], labels: [label], milestone: milestone.id, due_date: LATER }
  know({ index: (await call('POST R/issues', full)).number, identifier: label, position: 1 })
  await call('PATCH R/issues/{index}', { title: 'Filled' })
  await call('POST R/issues/{index}/deadline', { due_date: null })
  await call('PUT R/issues/{index}/labels', { labels: [label] })
  await call('POST R/issues/{index}/labels', { labels: ['ready'] })
  const { id } = await call('POST R/issues/{index}/comments', { body: `After #${bare.number}` })
  know({ 'R/issues/comments/{id}': id })
  await call('GET R/issues/comments/{id}/reactions')
  await call('PATCH R/issues/comments/{id}', { body: `See #${bare.number}` })
  if (!isForgejo) await call('PATCH R/issues/{index}/comments/{id}', { body: `Do see #${bare.number}` })
  for (const parent of ['R/issues/{index}', 'R/issues/comments/{id}', 'R/releases/{id}']) {
    const asset = await call(`POST ${parent}/assets`, new Blob(['a']), { query: { name: 'a.txt' } })
    know({ [`${parent}/assets/{attachment_id}`]: asset.id })
    await call(`PATCH ${parent}/assets/{attachment_id}`, { name: 'b.txt' })
    if (parent.includes('issues')) await call(`POST ${parent}/reactions`, { content: 'heart' })
  }
  await call('POST R/issues/{index}/dependencies', { owner: 'guild', repo: 'site', index: bare.number })
  const blocked = await call('POST R/issues', { title: 'Blocked' })
  await call('POST R/issues/{index}/blocks', { owner: 'guild', repo: 'site', index: blocked.number })
  await call('POST R/issues', { title: 'Closed', closed: true })
  await call('POST R/issues/{index}/pin')
  await call('PATCH R/issues/{index}/pin/{position}')
  await call('PUT R/issues/{index}/subscriptions/{user}', undefined, { params: { user: 'spare' } })
  await call('POST R/issues/{index}/times', { time: 60, user_name: 'member' })
  for (const action of ['start', 'stop', 'start']) await call(`POST R/issues/{index}/stopwatch/${action}`)
  await call('GET R/issues/{index}/timeline', undefined, { params: { index: bare.number } })
}

async function pulls({ call, know }) {
  const { number } = await call('POST R/pulls', { head: 'topic', base: 'main', title: 'Topic' }, { as: 'member' })
  know({ 'R/pulls/{index}': number, base: 'main', head: 'topic' })
  await call('PATCH R/pulls/{index}', { assignees: ['member'], due_date: LATER })
  await call('POST R/issues/{index}/pin', undefined, { params: { index: number } })
  await call('POST R/pulls/{index}/requested_reviewers', { reviewers: ['maintainer'], team_reviewers: ['Owners'] })
  const comments = [{ path: 'main.js', body: 'Why?', new_position: 1 }]
  await call('POST R/pulls/{index}/reviews', { body: 'Pending', comments })
  await call('POST R/pulls/{index}/reviews/{id}', { event: 'REQUEST_CHANGES', body: 'No' })
  await call('POST R/pulls/{index}/reviews/{id}/dismissals', { message: 'Answered' })
  await call('POST R/pulls/{index}/reviews/{id}/undismissals')
  await call('GET R/issues/{index}/timeline', undefined, { params: { index: number } })
  const [thread] = await until('a notification', async () => {
    const threads = await call('GET /notifications')
    return threads.length > 0 && threads
  })
  know({ '/notifications/threads/{id}': thread.id })
}

/** What only Forgejo has. */
async function forgejo({ call, know }) {
  know({ quotagroup: 'all', quotarule: 'roomy', flag: 'one' })
  const rule = { limit: -1, subjects: ['size:all'] }
  await call('POST /admin/quota/rules', { name: 'roomy', ...rule })
  await call('PATCH /admin/quota/rules/{quotarule}', rule)
  await call('POST /admin/quota/groups', { name: 'all' })
  await call('PUT /admin/quota/groups/{quotagroup}/rules/{quotarule}')
  await call('GET /admin/quota/groups/{quotagroup}/users')
  await call('POST /admin/users/{username}/quota/groups', { groups: ['all'] }, { params: { username: 'spare' } })
  await call('PUT /admin/quota/groups/{quotagroup}/users/{username}')
  await call('PUT R/flags', { flags: ['two'] })
  await call('PUT R/flags/{flag}')
  for (const owner of ['/user', '/orgs/{org}']) {
    await call(`PUT ${owner}/block/{username}`, undefined, { params: { username: 'spare' } })
    await call(`GET ${owner}/list_blocked`)
    await call(`PUT ${owner}/unblock/{username}`, undefined, { params: { username: 'spare' } })
  }
  for (const owner of ['R', '/orgs/{org}', '/user', '/admin']) {
    const runner = await call(`POST ${owner}/actions/runners`, { name: 'idle' })
    know({ [`${owner}/actions/runners/{runner_id}`]: runner?.id })
  }
  know({ run_id: (await call('GET R/actions/runs'))?.workflow_runs[0].id })
  await call('POST R/git/notes/{sha}', { message: 'A note' })
  await call('GET R/git/blobs', undefined, { query: { shas: (await call('GET R/contents/{filepath}')).sha } })
  const remark = await call('POST R/pulls/{index}/reviews/{id}/comments', {
    path: 'main.js',
    body: 'And?',
    new_position: 1,
  })
  know({ comment: remark.id })
  await call('POST /user/emails', { emails: ['third@example.invalid'] }, { as: 'member' })
  await call('DELETE /admin/users/{username}/emails', { emails: ['third@example.invalid'] })
  const fork = { params: { owner: 'member', branch: 'main' }, as: 'member' }
  await call('GET R/sync_fork/{branch}', undefined, fork)
  for (const [filepath, route] of [
    ['one', 'POST R/sync_fork/{branch}'],
    ['two', 'POST R/sync_fork'],
  ]) {
    await call('POST R/contents/{filepath}', { content: '' }, { params: { filepath } })
    await call(route, undefined, route.endsWith('}') ? fork : { ...fork, params: { owner: 'member' } })
  }
  await call('GET R/sync_fork', undefined, { ...fork, params: { owner: 'member' } })
}

async function endings({ call }) {
  const params = { filepath: 'extra.txt' }
  const { content } = await call('POST R/contents/{filepath}', { content: '' }, { params })
  await call('POST R/pulls/{index}/update')
  await call('DELETE R/contents/{filepath}', { sha: content.sha }, { params })
  // Forgejo 16 panics when asked to withdraw a team's request.
  await call(
    'DELETE R/pulls/{index}/requested_reviewers',
    isForgejo ? { reviewers: [] } : { team_reviewers: ['Owners'] },
  )
  // The server refuses a merge while it checks the moved branches.
  await until('the merge', () =>
    call('POST R/pulls/{index}/merge', { Do: 'squash' }).then(
      () => true,
      (error) => {
        if (error.status !== 405) throw error
      },
    ),
  )
  await call('GET R/pulls/{index}/merge')
  await call('GET R/commits/{sha}/pull', undefined, {
    params: { sha: (await call('GET R/pulls/{index}')).merge_commit_sha },
  })
  await call('GET R/issues', undefined, { query: { state: 'all' } })
  await call('PATCH R/milestones/{id}', { state: 'closed' })
  for (const route of ['PATCH /notifications/threads/{id}', 'PUT R/notifications', 'PUT /notifications'])
    await call(route)
  await call('POST /packages/{owner}/{type}/{name}/-/unlink')
  await call('POST /admin/users/{username}/rename', { new_username: 'renamed' }, { params: { username: 'spare' } })
  await call('DELETE /user/emails', { emails: ['second@example.invalid'] })
  for (const parent of ['R/issues/{index}', 'R/issues/comments/{id}']) {
    await call(`DELETE ${parent}/reactions`, { content: 'heart' })
  }
  for (const list of ['dependencies', 'blocks']) {
    const [{ number }] = await call(`GET R/issues/{index}/${list}`)
    await call(`DELETE R/issues/{index}/${list}`, { owner: 'guild', repo: 'site', index: number })
  }
}

/** Deletions that the sweep cannot make, since another of its routes deletes the same thing first. */
async function lastDeletions({ call, has }) {
  const idOf = async (route, body) => ({ params: { id: (await call(route, body)).id } })
  const comment = await idOf('POST R/issues/{index}/comments', { body: 'Brief' })
  await call('DELETE R/issues/comments/{id}', undefined, comment)
  await call('DELETE R/releases/{id}', undefined, await idOf('POST R/releases', { tag_name: 'v2' }))
  await call('DELETE /orgs/{org}/public_members/{username}', undefined, { as: 'member' })
  await call('DELETE R/issues/{index}/times/{id}')
  await call('POST R/issues/{index}/times', { time: 60 })
  await call('DELETE R/issues/{index}/times')
  await call('DELETE /orgs/{org}', undefined, { params: { org: has('POST /orgs/{org}/rename') ? 'circle' : 'club' } })
  await call('DELETE /admin/users/{username}', undefined, { params: { username: 'renamed' }, query: { purge: true } })
}

/**
 * `call(route, body, { params, query, as })` sends one request, as the login `as`, if the server `has` the route.
 * `know` gives placeholders their values, by name or by the path that ends in them. A list's first creation gives its `id`.
 * `tryEach(method)` sends every operation of that method, and passes over those that are refused. A DELETE is sent once.
 */
export async function tour(tools) {
  await accounts(tools)
  await tools.tryEach('GET')
  for (const fill of [people, settings, code, copies, issues, pulls]) await fill(tools)
  if (isForgejo) await forgejo(tools)
  await tools.tryEach('GET')
  await tools.tryEach('GET', { as: 'member' })
  await endings(tools)
  await lastDeletions(tools)
  await tools.tryEach('DELETE')
}
