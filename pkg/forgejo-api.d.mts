/* eslint-disable */
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// biome-ignore-all assist: generated
/** The second argument of `fetchImpl`: always a plain object. */
export interface FetchInit {
  /** In capitals, and set for GET too. */
  method: string
  /** A plain object. `Authorization` is `token <token>`. */
  headers: { Authorization: string; 'Content-Type': string; 'User-Agent': string; 'X-Request-ID': string }
  /** JSON. Absent at run time when there is no body; typed as present so that tests can `JSON.parse` it. */
  body: string
  /** Aborts on a timeout, or when the call is cancelled. */
  signal: AbortSignal
  /** The client follows redirects itself. */
  redirect: 'manual'
}

/** What `fetchImpl` resolves with: a `Response`, or a stand-in with just these. */
export interface FetchReply {
  /** Read only when `status` is missing. */
  ok?: boolean
  /** The HTTP status. */
  status: number
  /** Read when there is no `body` stream. */
  text(): Promise<string> | string
}

/** What `onRetry` is told. */
export interface RetryEvent {
  /** The HTTP method. */
  method: string
  /** Relative to the base, with no query. */
  path: string
  /** The attempt that failed, from 1. */
  attempt: number
  /** How many there may be: `retries + 1`. */
  attempts: number
  /** Such as `HTTP 502` or `fetch failed (ECONNRESET)`. */
  reason: string
  /** The wait that follows. */
  delayMs: number
}

/** Each option may be left out, `undefined` or `null`: all three mean "not given". */
export type Optional<T> = { [Key in keyof T]?: T[Key] | null | undefined }

/** One name, or several. */
export type Names = string | readonly string[]

/** An issue or pull request number: a positive integer, or a string of digits. */
export type ItemNumber = number | string

/** The server's parsed JSON, or `null` when it sent none. */
// biome-ignore lint/suspicious/noExplicitAny: callers read any field of it, as they would after JSON.parse
export type Raw = any

/** Which statuses decide a wait. */
export interface GateOptions {
  /**
   * Globs that must each match at least one status, with every match passing.
   * @default the client's, else those of the base branch's protection
   */
  requiredContexts: Names
  /**
   * A status whose context contains one of these has no say.
   * @default the client's, else none
   */
  ignoreContexts: Names
}

/** The options of `createApi` and `withDefaults`. */
export interface ClientOptions extends GateOptions {
  /**
   * The API's URL, such as `https://git.example.org/api/v1`.
   * @default FORGEJO_API_URL, else FORGEJO_SERVER_URL or GITHUB_SERVER_URL plus /api/v1
   */
  base: string
  /**
   * `owner/name`.
   * @default FORGEJO_REPOSITORY, else GITHUB_REPOSITORY
   */
  repository: string
  /**
   * An access token.
   * @default FORGEJO_API_TOKEN, else GITHUB_TOKEN, read at each call
   */
  token: string
  /**
   * Makes each request.
   * @default the global fetch, looked up at each call
   */
  fetchImpl: (url: string, init: FetchInit) => Promise<FetchReply> | FetchReply
  /**
   * Attempts after the first.
   * @default 3
   */
  retries: number
  /**
   * The first wait. It doubles after each attempt.
   * @default 300
   */
  backoffMs: number
  /**
   * Varies each wait by up to 20% either way.
   * @default true
   */
  jitter: boolean
  /**
   * Does the waits between attempts, never those between polls.
   * @default a timer
   */
  sleepImpl: (ms: number) => unknown
  /**
   * Retried on GET. 429, if listed, is retried on every method.
   * @default [502, 503, 504]
   */
  retryStatuses: readonly number[]
  /**
   * For each attempt, headers and body together.
   * @default 60000
   */
  requestTimeoutMs: number
  /**
   * A larger reply rejects with `TOO_LARGE`.
   * @default 134217728 (128 MiB)
   */
  maxResponseBytes: number
  /**
   * Cancels every call of this client, which rejects with the signal's reason.
   * @default none
   */
  signal: AbortSignal
  /**
   * Called before each retry, in place of the warning.
   * @default a line through console.warn
   */
  onRetry: (event: RetryEvent) => unknown
  /**
   * The `User-Agent` header.
   * @default forgejo-api-wasm/<version>
   */
  userAgent: string
}

/** Options that cancel one call. */
export interface CancelOptions {
  /**
   * Cancels this call, which rejects with the signal's reason.
   * @default none
   */
  signal: AbortSignal
}

/** The options of `waitForChecks`. */
export interface WaitOptions extends GateOptions, CancelOptions {
  /**
   * When to give up. 0 makes a single poll.
   * @default 2700000 (45 minutes)
   */
  timeoutMs: number
  /**
   * The pause between polls.
   * @default 15000
   */
  pollMs: number
  /**
   * Gets one line for each poll that keeps waiting.
   * @default none
   */
  log: (line: string) => unknown
}

/** How to merge. */
export interface MergeOptions {
  /**
   * The kind of merge.
   * @default 'rebase'
   */
  style: 'merge' | 'rebase' | 'rebase-merge' | 'squash' | 'fast-forward-only' | 'manually-merged' | (string & {})
  /**
   * Deletes the head branch after the merge.
   * @default the server's choice
   */
  deleteBranch: boolean
}

/** The options of `mergePullRequest`. */
export interface MergeNowOptions extends MergeOptions {
  /**
   * The full sha that the head must still be.
   * @default whatever the head is
   */
  headSha: string
}

/** The options of `listPullRequests`. */
export interface ListOptions {
  /**
   * In any letter case.
   * @default 'open'
   */
  state: 'open' | 'closed' | 'all' | (string & {})
  /**
   * How many you get, however the server caps its pages. `Infinity` for all.
   * @default 200 for issues, 100 for pull requests
   */
  limit: number
}

/** The options of `listIssues`. */
export interface IssueListOptions extends ListOptions {
  /**
   * Exact names, in an array or separated by commas. Every issue returned has all of them.
   * @default none
   */
  labels: Names
  /**
   * Counted in units of `limit`.
   * @default 1
   */
  page: number
}

/** The changes of `setLabels`. */
export interface LabelChanges {
  /**
   * Added after the removals.
   * @default []
   */
  add: Names
  /**
   * Removed first.
   * @default []
   */
  remove: Names
}

/** The options of `markPullRequestReady`. */
export interface ReadyOptions {
  /**
   * The server's draft prefixes, matched in any letter case.
   * @default ['WIP:', '[WIP]']
   */
  prefixes: Names
}

/** The options of `workflowDispatch`. */
export interface DispatchOptions {
  /**
   * The branch or tag to run on.
   * @default 'main'
   */
  ref: string
  /**
   * Booleans are refused, since servers disagree on how to spell them.
   * @default {}
   */
  inputs: Record<string, string | number | null | undefined>
}

/** The options of `getFileContents`. */
export interface ReadOptions<Encoding> {
  /**
   * `'bytes'` gives a `Uint8Array`.
   * @default 'utf8'
   */
  encoding: Encoding
}

/** The commit that a file write makes. */
export interface CommitOptions {
  /**
   * The commit message.
   * @default the server's own
   */
  message: string
  /**
   * The branch to commit to.
   * @default the repository's default branch
   */
  branch: string
}

/** A value in a query. */
export type QueryValue = string | number | boolean

/** The options that `request` and `paginate` share. */
export interface QueryOptions extends CancelOptions {
  /**
   * Encoded for you. An array repeats its key.
   * @default none
   */
  query: Record<string, QueryValue | readonly QueryValue[] | null | undefined>
}

/** The options of `request`. */
export interface RequestOptions extends QueryOptions {
  /**
   * In any letter case.
   * @default 'GET'
   */
  method: 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE' | (string & {})
  /**
   * Sent through `JSON.stringify`.
   * @default none
   */
  body: unknown
  /**
   * With 0, a write is sent at most once.
   * @default the client's
   */
  retries: number
}

/** The options of `paginate`. */
export interface PaginateOptions extends QueryOptions {
  /**
   * How many items you get.
   * @default Infinity
   */
  limit: number
}

export interface Issue {
  number: number
  title: string
  body: string
  state: 'OPEN' | 'CLOSED'
  createdAt: string
  labels: { name: string; color: string }[]
}

export interface IssueComment {
  body: string
  /** The author's login. */
  user: string
}

export interface PullRequestSummary {
  number: number
  title: string
  /** A merged pull request is `'CLOSED'`. */
  state: 'OPEN' | 'CLOSED'
  body: string
  head: { ref: string; sha: string }
  base: { ref: string }
}

export interface PullRequest extends PullRequestSummary {
  merged: boolean
  /** False for a draft, for a conflict, and while the server rechecks. Checks play no part. */
  mergeable: boolean | null
  isDraft: boolean
}

export interface CommitStatus {
  context: string
  state: 'pending' | 'success' | 'failure' | 'error' | 'warning' | 'skipped' | (string & {})
}

export interface BranchProtection {
  rule_name: string
  branch_name: string
  enable_status_check: boolean
  status_check_contexts: string[]
  enable_push: boolean
  required_approvals: number
  dismiss_stale_approvals: boolean
}

export interface AutoMergeResult {
  /** Whether a merge was sent. */
  attempted: boolean
  merged: boolean
  pr: PullRequest
}

/** A client. Its methods work when destructured, and reject rather than throw. */
export interface ForgejoApi {
  /** Issues, newest first, without pull requests. */
  listIssues(options?: Optional<IssueListOptions>): Promise<Issue[]>
  /** One issue. */
  getIssue(number: ItemNumber): Promise<Issue>
  /** Opens an issue, once, even if the reply is lost. */
  createIssue(issue: { title: string; body?: string | null | undefined }): Promise<Issue>
  /** Adds labels by name. Rejects with `UNKNOWN_LABEL` if the server skips one. */
  addLabels(number: ItemNumber, names: Names): Promise<Raw>
  /** Removes the labels with exactly these names, where the issue has them. */
  removeLabels(number: ItemNumber, names: Names): Promise<void>
  /** Removes, then adds. If no name to add exists, puts back what it removed and rejects. */
  setLabels(number: ItemNumber, changes?: Optional<LabelChanges>): Promise<void>
  /** Comments on an issue or pull request, once, even if the reply is lost. */
  addComment(number: ItemNumber, body: string): Promise<Raw>
  /** Every comment, oldest first. */
  listIssueComments(number: ItemNumber): Promise<IssueComment[]>
  /** Pull requests, newest first. */
  listPullRequests(options?: Optional<ListOptions>): Promise<PullRequestSummary[]>
  /** One pull request. */
  getPullRequest(number: ItemNumber): Promise<PullRequest>
  /** Every file that a pull request changes. */
  listPullRequestFiles(number: ItemNumber): Promise<{ filename: string; status: string }[]>
  /** Opens a pull request. A title that starts `WIP:` makes it a draft. */
  createPullRequest(pull: {
    head: string
    base: string
    title: string
    body?: string | null | undefined
  }): Promise<{ number: number; title: string; htmlUrl: string }>
  /** Strips the draft prefixes from the title. Rejects if the pull request is still a draft. */
  markPullRequestReady(number: ItemNumber, options?: Optional<ReadyOptions>): Promise<Raw>
  /** Merges now, without looking at checks. */
  mergePullRequest(number: ItemNumber, options?: Optional<MergeNowOptions>): Promise<Raw>
  /** The latest status of every context of a commit. */
  listCommitStatuses(sha: string): Promise<CommitStatus[]>
  /** Starts a workflow, given its file name. After a lost reply it may start twice. */
  workflowDispatch(file: string, options?: Optional<DispatchOptions>): Promise<Raw>
  /** A file's exact text and its blob sha. `ref` defaults to `'main'`. */
  getFileContents(
    path: string,
    ref?: string | null,
    options?: Optional<ReadOptions<'utf8' | 'utf-8'>>,
  ): Promise<{ content: string; sha: string }>
  /** A file's bytes and its blob sha. `ref` defaults to `'main'`. */
  getFileContents(
    path: string,
    ref: string | null | undefined,
    options: ReadOptions<'bytes'>,
  ): Promise<{ content: Uint8Array; sha: string }>
  /** Commits a new file. */
  createFile(path: string, change: { content: string | Uint8Array } & Optional<CommitOptions>): Promise<Raw>
  /** Commits new content for the file whose blob is `sha`. */
  updateFile(
    path: string,
    change: { content: string | Uint8Array; sha: string } & Optional<CommitOptions>,
  ): Promise<Raw>
  /** Every protection rule. Needs an admin's token. */
  listBranchProtections(): Promise<BranchProtection[]>
  /** Creates the branch's rule, or edits it if it exists. */
  updateBranchProtection(branch: string, payload?: object): Promise<Raw>
  /** Edits the rule with this name. */
  editBranchProtection(rule: string, payload: object): Promise<Raw>
  /** Resolves when the pull request is green and mergeable, or is closed, merged or a draft. */
  waitForChecks(number: ItemNumber, options?: Optional<WaitOptions>): Promise<PullRequest>
  /** Waits for the checks, then merges exactly the commit that passed them. */
  autoMerge(number: ItemNumber, options?: Optional<WaitOptions & MergeOptions>): Promise<AutoMergeResult>
  /** Any endpoint under the base. `{owner}` and `{repo}` in `path` are filled in. */
  request<Result = Raw>(path: string, options?: Optional<RequestOptions>): Promise<Result>
  /** The items of every page of an endpoint that answers with an array. */
  paginate<Item = Raw>(path: string, options?: Optional<PaginateOptions>): Promise<Item[]>
}

export type ForgejoErrorCode =
  | 'HTTP'
  | 'NETWORK'
  | 'TIMEOUT'
  | 'BAD_RESPONSE'
  | 'TOO_LARGE'
  | 'UNKNOWN_LABEL'
  | 'CHECKS_FAILED'
  | 'CHECKS_TIMEOUT'
  | 'NOT_MERGEABLE'
  | 'CONFIG'
  | 'INVALID_ARGUMENT'

/** Every failure but a cancellation. Its message is Brazilian Portuguese, and nothing in it holds the token. */
export class ForgejoError extends Error {
  /** The kind of failure. */
  code: ForgejoErrorCode
  /** The HTTP status, if one came. */
  status?: number
  /** The reply's text, up to 1 MiB. */
  body?: string
  /** The HTTP method of the request that failed. */
  method?: string
  /** Its path, relative to the base, with no query. */
  path?: string
  /** How many attempts were made. */
  attempts?: number
  /** Its `X-Request-ID`. */
  requestId?: string
  /** What the host threw. */
  cause?: unknown
  /** What a failed write did to the server. */
  outcome?: 'not-applied' | 'applied' | 'unknown'
}

/** Makes a client. Throws at once on a bad option. */
export function createApi(options?: Optional<ClientOptions>): ForgejoApi

/** A client configured by the environment alone. */
export const forgejoApi: ForgejoApi

/** `createApi` and `forgejoApi` with a site's own defaults, which options and the environment override. */
export function withDefaults(defaults: Optional<ClientOptions>): {
  createApi: typeof createApi
  forgejoApi: ForgejoApi
}
