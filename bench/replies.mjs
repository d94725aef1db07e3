// Replies with every field that Gitea sends, accented text, and bodies from empty to a few kilobytes.

const SITE = 'https://git.example.org'
const REPO = `${SITE}/api/v1/repos/acme/site`
/** When everything was last changed: long before any run. */
export const TIME = '2024-11-03T14:07:21-03:00'
const WORDS = (
  'a o de que para com uma não revisão publicação página índice usuário configuração ação após até só então ' +
  'cache deploy build teste erro fila campo lista quando deve ser antes depois `npm` "aspas" — migração'
).split(' ')
const BODY_WORDS = [0, 12, 25, 40, 40, 60, 90, 150, 240, 600]

/** @param {number} seed @param {number} words */
export function prose(seed, words) {
  let state = seed * 7919 + 1
  const next = () => {
    state = (state * 48271) % 2147483647
    return state
  }
  return Array.from({ length: words }, () => WORDS[next() % WORDS.length] + (next() % 14 ? ' ' : '.\n\n')).join('')
}

/** @param {number} seed */
const body = (seed) => prose(seed, BODY_WORDS[(seed * 7) % BODY_WORDS.length])
/** @param {number} seed */
const title = (seed) => prose(seed, 7).replaceAll('\n', '')
/** @param {number} seed */
export const sha = (seed) => (seed * 2654435761).toString(16).repeat(8).slice(0, 40)
/** @param {string} names @param {unknown} value */
const all = (names, value) => Object.fromEntries(names.split(' ').map((name) => [name, value]))

/** @param {number} id */
export const user = (id) => ({
  id,
  login: `user${id}`,
  ...all('login_name full_name language location website description', ''),
  email: `user${id}@noreply.example.org`,
  avatar_url: `${SITE}/avatars/${sha(id).slice(0, 32)}`,
  html_url: `${SITE}/user${id}`,
  ...all('is_admin restricted active prohibit_login', false),
  ...all('last_login created', TIME),
  visibility: 'public',
  ...all('source_id followers_count following_count starred_repos_count', 0),
  username: `user${id}`,
})

export const repository = {
  id: 1,
  owner: user(1),
  name: 'site',
  full_name: 'acme/site',
  ...all('description language link original_url website avatar_url mirror_interval', ''),
  ...all('empty fork template mirror archived internal ignore_whitespace_conflicts allow_manual_merge', false),
  ...all('autodetect_manual_merge default_delete_branch_after_merge default_allow_maintainer_edit', false),
  ...all('private has_code has_issues has_wiki has_pull_requests has_projects has_releases has_packages', true),
  ...all('has_actions allow_merge_commits allow_rebase allow_rebase_explicit allow_squash_merge', true),
  ...all('allow_fast_forward_only_merge allow_rebase_update', true),
  ...all('languages_url html_url url ssh_url clone_url', REPO),
  ...all('size stars_count forks_count watchers_count open_issues_count open_pr_counter release_counter', 12),
  ...all('created_at updated_at archived_at mirror_updated', TIME),
  default_branch: 'main',
  default_merge_style: 'merge',
  object_format_name: 'sha1',
  permissions: all('admin push pull', true),
  internal_tracker: all('enable_time_tracker allow_only_contributors_to_track_time enable_issue_dependencies', true),
  ...all('topics licenses', []),
}

/** @param {number} id */
export const label = (id) => ({
  id,
  name: `área/${id}`,
  ...all('exclusive is_archived', false),
  color: sha(id).slice(0, 6),
  description: '',
  url: `${REPO}/labels/${id}`,
})

/** @param {number} number */
export const issue = (number) => ({
  id: number,
  url: `${REPO}/issues/${number}`,
  html_url: `${SITE}/acme/site/issues/${number}`,
  number,
  user: user(number % 5),
  ...all('original_author ref', ''),
  title: title(number),
  body: body(number),
  assets: [],
  labels: Array.from({ length: number % 4 }, (_, index) => label(index + 1)),
  ...all('milestone assignee assignees closed_at due_date pull_request', null),
  state: 'open',
  is_locked: false,
  ...all('created_at updated_at', TIME),
  repository: { id: 1, name: 'site', owner: 'acme', full_name: 'acme/site' },
  ...all('original_author_id comments time_estimate pin_order', 0),
})

/** @param {number} id */
export const comment = (id) => ({
  id,
  ...all('html_url issue_url', `${SITE}/acme/site/issues/1#issuecomment-${id}`),
  user: user(id % 5),
  ...all('pull_request_url original_author', ''),
  original_author_id: 0,
  body: body(id),
  assets: [],
  ...all('created_at updated_at', TIME),
})

/** @param {number} number */
export const pull = (number) => ({
  ...issue(number),
  ...all('diff_url patch_url', `${SITE}/acme/site/pulls/${number}.patch`),
  ...all('draft merged allow_maintainer_edit', false),
  ...all('merged_at merge_commit_sha merged_by', null),
  mergeable: true,
  base: { label: 'main', ref: 'main', sha: sha(1), repo_id: 1, repo: repository },
  head: { label: `topic-${number}`, ref: `topic-${number}`, sha: sha(number), repo_id: 1, repo: repository },
  merge_base: sha(1),
})

/** @param {number} id */
export const changedFile = (id) => ({
  filename: `src/páginas/módulo-${id}.ts`,
  status: 'changed',
  ...all('additions deletions changes', id % 40),
  ...all('html_url contents_url raw_url', `${SITE}/acme/site/src/commit/${sha(1)}/src/modulo-${id}.ts`),
})

/** @param {number} id */
export const status = (id) => ({
  id,
  status: 'success',
  target_url: `${SITE}/acme/site/actions/runs/${id}`,
  description: 'Successful in 41s',
  url: `${REPO}/statuses/${sha(1)}`,
  context: `CI / verificação ${id} (pull_request)`,
  creator: user(1),
  ...all('created_at updated_at', TIME),
})

/** @param {object[]} statuses */
export const combined = (statuses) => ({
  state: 'success',
  sha: sha(1),
  total_count: statuses.length,
  statuses,
  repository,
})

/** @param {number} id */
export const protection = (id) => ({
  ...all('branch_name rule_name', `release/${id}`),
  ...all('enable_push enable_status_check dismiss_stale_approvals', true),
  ...all('enable_push_whitelist enable_merge_whitelist enable_approvals_whitelist require_signed_commits', false),
  ...all('block_on_rejected_reviews block_on_official_review_requests block_on_outdated_branch', false),
  ...all('push_whitelist_usernames push_whitelist_teams merge_whitelist_usernames merge_whitelist_teams', []),
  status_check_contexts: ['CI / *'],
  required_approvals: 1,
  ...all('protected_file_patterns unprotected_file_patterns', ''),
  ...all('created_at updated_at', TIME),
})

/** @param {Buffer} bytes */
export const contents = (bytes) => ({
  ...all('name path', 'notas.md'),
  sha: sha(2),
  last_commit_sha: sha(3),
  type: 'file',
  size: bytes.length,
  encoding: 'base64',
  content: bytes.length > 10 << 20 ? null : bytes.toString('base64'),
  ...all('url html_url git_url download_url', `${REPO}/contents/notas.md?ref=main`),
})

export const fileWritten = {
  content: contents(Buffer.alloc(0)),
  commit: { url: REPO, sha: sha(3), created: TIME, author: user(1), committer: user(1), message: 'Atualiza notas' },
}

/** @param {number} size */
export const asset = (size) => ({
  id: 1,
  name: 'site.tar',
  size,
  download_count: 0,
  created_at: TIME,
  uuid: sha(1),
  browser_download_url: `${SITE}/attachments/${sha(1)}`,
})

/** Text of about this many bytes. @param {number} bytes */
export function textOf(bytes) {
  const paragraph = prose(3, 170)
  return paragraph.repeat(Math.ceil(bytes / Buffer.byteLength(paragraph)))
}
