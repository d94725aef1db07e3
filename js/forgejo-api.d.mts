import type { Operations, Schemas } from './operations.d.mts'

export type * from './operations.d.mts'

/** The second argument of `fetchImpl`: always a plain object. */
export interface FetchInit {
  /** In capitals, and set for GET too. */
  method: string
  /** A plain object. `Authorization` is `token <token>`, and absent with `token: false` or on another origin. */
  headers: {
    Authorization: string
    'Content-Type': string
    'User-Agent': string
    'X-Request-ID': string
    [name: string]: string
  }
  /**
   * JSON text, or absent. An upload is a `FormData` or a `Blob` up to 1 MiB, and a `ReadableStream` above that.
   * Typed loosely, so that tests can `JSON.parse` it.
   */
  body: Raw
  /** Aborts on a timeout, or when the call is cancelled. */
  signal: AbortSignal
  /** The client follows redirects itself. */
  redirect: 'manual'
}

/** What `fetchImpl` resolves with: a `Response`, or a mock with just these. */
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
  /** How long the server is checked for this write before any resend. 0 if it is not. */
  verifyMs: number
}

/** What `onResponse` is told. */
export interface ResponseEvent {
  /** The HTTP method. */
  method: string
  /** Relative to the base, with no query. */
  path: string
  /** The query, as it was sent, without its `?`. Empty if there was none. */
  query: string
  /** The HTTP status. */
  status: number
  /** The attempt that it answers, from 1. */
  attempt: number
  /** How long the reply took to come. */
  durationMs: number
  /** The request's `X-Request-ID`. */
  requestId: string
  /** The reply's headers. */
  headers: Headers
}

/** The same as leaving an option out. */
export type NotGiven = null | undefined

/** Each option may be left out, `undefined` or `null`: all three mean "not given". */
export type Optional<T> = { [Key in keyof T]?: T[Key] | NotGiven }

/** A word in small letters, in capitals, or with a capital first. */
type AnyCase<Word extends string> = Word | Uppercase<Word> | Capitalize<Word>

/** One name, or several. */
export type Names = string | readonly string[]

/** An issue or pull request number: a positive integer, or a string of digits. */
export type ItemNumber = number | string

/** The parsed JSON of a bare path, which no description types, or `null` when the server sent none. */
// biome-ignore lint/suspicious/noExplicitAny: callers read any field of it, as they would after JSON.parse
export type Raw = any

/** Which statuses decide a wait. */
export interface GateOptions {
  /**
   * Globs that must each match a `success`, with every match passing. Exact names are the safest.
   * @default the client's, else those of the base branch's protection; with none, a wait rejects with `CONFIG`
   */
  requiredContexts?: Names | NotGiven
  /**
   * A status whose context contains one of these, or matches it as a glob, has no say.
   * @default the client's, else none
   */
  ignoreContexts?: Names | NotGiven
  /**
   * Lets a required pattern pass when all that it matches was skipped.
   * @default the client's, else false
   */
  acceptSkipped?: boolean | NotGiven
  /**
   * With a wildcard, how long the commit must have had statuses, since more may be coming. 0 turns this off.
   * @default the client's, else 30000
   */
  settleMs?: number | NotGiven
}

/** The options of `createApi` and `withDefaults`. */
export interface ClientOptions extends GateOptions {
  /**
   * The API's URL, such as `https://git.example.org/api/v1`.
   * @default FORGEJO_API_URL, else FORGEJO_SERVER_URL or GITHUB_SERVER_URL plus /api/v1
   */
  base?: string | NotGiven
  /**
   * `owner/name`.
   * @default FORGEJO_REPOSITORY, else GITHUB_REPOSITORY
   */
  repository?: string | NotGiven
  /**
   * An access token, or `false` to read public data with none.
   * @default FORGEJO_API_TOKEN, else GITHUB_TOKEN, read at each call
   */
  token?: string | false | NotGiven
  /**
   * Makes each request.
   * @default the global fetch, looked up at each call
   */
  fetchImpl?: ((url: string, init: FetchInit) => Promise<FetchReply> | FetchReply) | NotGiven
  /**
   * Attempts after the first.
   * @default 3
   */
  retries?: number | NotGiven
  /**
   * The first wait. It doubles after each attempt. A lost write is checked for during 30 of these, a merge 200.
   * @default 300
   */
  backoffMs?: number | NotGiven
  /**
   * Varies each wait by up to 20% either way.
   * @default true
   */
  jitter?: boolean | NotGiven
  /**
   * Does the waits between attempts, never those between polls.
   * @default a timer
   */
  sleepImpl?: ((ms: number) => unknown) | NotGiven
  /**
   * Retried on GET. 429, if listed, is retried on every method.
   * @default [502, 503, 504]
   */
  retryStatuses?: readonly number[] | NotGiven
  /**
   * Treats a write's 5xx or cut reply like a lost connection: checks whether it landed, and resends it where that is safe.
   * @default false
   */
  recoverWrites?: boolean | NotGiven
  /**
   * Requests in flight at once, shared with the clients that `repo` makes. Waiting for a turn uses no timeout.
   * @default 32
   */
  maxConcurrency?: number | NotGiven
  /**
   * For each attempt, headers and body together. An upload or download that keeps moving is not ended by it.
   * @default 60000
   */
  requestTimeoutMs?: number | NotGiven
  /**
   * A larger reply rejects with `TOO_LARGE`, unless it is read as a stream.
   * @default 134217728 (128 MiB)
   */
  maxResponseBytes?: number | NotGiven
  /**
   * Cancels every call of this client, which rejects with the signal's reason.
   * @default none
   */
  signal?: AbortSignal | NotGiven
  /**
   * Called before each retry, in place of the warning.
   * @default a line through console.warn
   */
  onRetry?: ((event: RetryEvent) => unknown) | NotGiven
  /**
   * Called with each reply, whatever its status.
   * @default none
   */
  onResponse?: ((event: ResponseEvent) => unknown) | NotGiven
  /**
   * The language of errors, warnings and poll lines.
   * @default 'pt-BR'
   */
  locale?: 'pt-BR' | 'en' | NotGiven
  /**
   * The `User-Agent` header.
   * @default forgejo-api-wasm/<version>
   */
  userAgent?: string | NotGiven
}

/** Options that cancel one call. */
export interface CancelOptions {
  /**
   * Cancels this call, which rejects with the signal's reason.
   * @default none
   */
  signal?: AbortSignal | NotGiven
}

/** The options of `waitForChecks` and `waitForCommit`. */
export interface WaitOptions extends GateOptions, CancelOptions {
  /**
   * When to give up. 0 makes a single poll.
   * @default 2700000 (45 minutes)
   */
  timeoutMs?: number | NotGiven
  /**
   * The pause between polls.
   * @default 15000
   */
  pollMs?: number | NotGiven
  /**
   * Gets one line for each poll that keeps waiting.
   * @default none
   */
  log?: ((line: string) => unknown) | NotGiven
}

/** How to merge. */
export interface MergeOptions {
  /**
   * The kind of merge.
   * @default 'rebase'; where that is forbidden, `autoMerge` uses the repository's default
   */
  style?: 'merge' | 'rebase' | 'rebase-merge' | 'squash' | 'fast-forward-only' | 'manually-merged' | NotGiven
  /**
   * Deletes the head branch after the merge.
   * @default the server's choice
   */
  deleteBranch?: boolean | NotGiven
  /**
   * The first line of a squash or merge commit.
   * @default the server's own
   */
  title?: string | NotGiven
  /**
   * The rest of that commit's text.
   * @default the server's own
   */
  message?: string | NotGiven
}

/** The options of `autoMerge`. */
export interface AutoMergeOptions extends WaitOptions, MergeOptions {
  /**
   * Updates a pull request that is behind its base, and waits for the new head's checks. Such calls form a queue,
   * through a comment on the pull request, so the token needs to write issues.
   * @default false
   */
  updateBranch?: boolean | NotGiven
}

/** The options of `mergePullRequest`. */
export interface MergeNowOptions extends MergeOptions, CancelOptions {
  /**
   * The full sha that the head must still be.
   * @default whatever the head is
   */
  headSha?: string | NotGiven
}

/** The options of `listPullRequests`. */
export interface ListOptions extends CancelOptions {
  /**
   * In any letter case.
   * @default 'open'
   */
  state?: AnyCase<'open' | 'closed' | 'all'> | NotGiven
  /**
   * How many you get, however the server caps its pages. `Infinity` for all.
   * @default Infinity, or 200 when `page` is given
   */
  limit?: number | NotGiven
}

/** The options of `listIssues`. */
export interface IssueListOptions extends ListOptions {
  /**
   * Exact names, in an array or separated by commas. Every issue returned has all of them.
   * @default none
   */
  labels?: Names | NotGiven
  /**
   * Only issues assigned to this login.
   * @default anyone's
   */
  assignee?: string | NotGiven
  /**
   * Only issues in the milestone with this title.
   * @default any
   */
  milestone?: string | NotGiven
  /**
   * Only issues updated at or after this time: a `Date`, or ISO text.
   * @default any time
   */
  since?: Date | string | NotGiven
  /**
   * Counted in units of `limit`.
   * @default 1
   */
  page?: number | NotGiven
}

/** What `createIssue` and `createPullRequest` take besides a title. */
export interface NewIssueOptions extends CancelOptions {
  /**
   * Markdown.
   * @default none
   */
  body?: string | NotGiven
  /**
   * Exact names. An unknown one rejects with `UNKNOWN_LABEL` before anything is created.
   * @default none
   */
  labels?: Names | NotGiven
  /**
   * Logins.
   * @default none
   */
  assignees?: Names | NotGiven
  /**
   * A milestone's title. An unknown one rejects before anything is created.
   * @default none
   */
  milestone?: string | NotGiven
}

/** What `createPullRequest` takes besides a title and its branches. */
export interface NewPullRequestOptions extends NewIssueOptions {
  /**
   * Opens it as a draft, by starting its title with `WIP:`.
   * @default false
   */
  draft?: boolean | NotGiven
}

/** What a label of `ensureLabels` may have besides its name. */
export interface LabelOptions {
  /**
   * Hexadecimal, such as `#00aabb`.
   * @default a grey
   */
  color?: string | NotGiven
  /**
   * Shown beside the name.
   * @default none
   */
  description?: string | NotGiven
  /**
   * An issue may have only one such label of a scope, as in `prio/high` and `prio/low`.
   * @default false
   */
  exclusive?: boolean | NotGiven
}

/** The options of `ensureLabels`. */
export interface EnsureLabelsOptions extends CancelOptions {
  /**
   * Also edits the repository's existing labels, in the fields that are given. An organisation's are left alone.
   * @default false
   */
  update?: boolean | NotGiven
}

/** The changes of `setLabels`. */
export interface LabelChanges extends CancelOptions {
  /**
   * Added after the removals.
   * @default []
   */
  add?: Names | NotGiven
  /**
   * Removed first.
   * @default []
   */
  remove?: Names | NotGiven
}

/** The options of `markPullRequestReady`. */
export interface ReadyOptions extends CancelOptions {
  /**
   * The server's draft prefixes, matched in any letter case.
   * @default ['WIP:', '[WIP]']
   */
  prefixes?: Names | NotGiven
}

/** The options of `workflowDispatch`. */
export interface DispatchOptions extends CancelOptions {
  /**
   * The branch or tag to run on.
   * @default 'main'
   */
  ref?: string | NotGiven
  /**
   * Booleans are refused, since servers disagree on how to spell them.
   * @default {}
   */
  inputs?: Record<string, string | number | null | undefined> | NotGiven
}

/** The options of `getFileContents`. */
export interface ReadOptions<Encoding> extends CancelOptions {
  /**
   * `'bytes'` gives a `Uint8Array`.
   * @default 'utf8'
   */
  encoding?: Encoding | NotGiven
}

/** The commit that a file write makes. */
export interface CommitOptions extends CancelOptions {
  /**
   * The commit message.
   * @default the server's own
   */
  message?: string | NotGiven
  /**
   * The branch to commit to.
   * @default the repository's default branch
   */
  branch?: string | NotGiven
}

/** What `commitFiles` takes besides its files. */
export interface CommitFilesOptions extends CommitOptions {
  /**
   * The branch that `branch` is created from, if it is missing.
   * @default the repository's default branch
   */
  from?: string | NotGiven
}

/** A file of a release. */
export interface ReleaseAsset {
  /** The name that it is downloaded under. */
  name: string
  /** Text is sent as UTF-8. A `Blob` from `fs.openAsBlob` is sent in constant memory. */
  content: Blob | Uint8Array | ArrayBuffer | string
}

/** What `publishRelease` takes besides a tag. A release that exists keeps whatever is not given. */
export interface ReleaseOptions extends CancelOptions {
  /**
   * The branch or commit to tag. If the tag exists at another commit, the call rejects with `CONFLICT`.
   * @default wherever the tag is, else the repository's default branch
   */
  target?: string | NotGiven
  /**
   * The release's title.
   * @default the tag
   */
  name?: string | NotGiven
  /**
   * The release notes, in Markdown. The server cannot empty notes that it has.
   * @default none
   */
  body?: string | NotGiven
  /**
   * Marks the release as not ready for production.
   * @default false
   */
  prerelease?: boolean | NotGiven
  /**
   * Each replaces any asset of its name. Other assets stay.
   * @default []
   */
  assets?: readonly ReleaseAsset[] | NotGiven
}

/** The settings of a protection rule that only Gitea has. Forgejo ignores them. */
export interface GiteaProtection {
  block_admin_merge_override: boolean
  enable_force_push: boolean
  enable_force_push_allowlist: boolean
  force_push_allowlist_deploy_keys: boolean
  force_push_allowlist_teams: readonly string[]
  force_push_allowlist_usernames: readonly string[]
  priority: number
}

/** The payload of `updateBranchProtection` and `editBranchProtection`. */
export type ProtectionPayload = Schemas.CreateBranchProtectionOption & Optional<GiteaProtection> & CancelOptions

/** A value in a query. A `Date` is sent as ISO text. */
export type QueryValue = string | number | boolean | Date

/** A method and a path from Forgejo's description, such as `'GET /repos/{owner}/{repo}/tags'`. */
export type Route = keyof Operations

/** A route that `paginate` and `iterate` can read. */
export type ListRoute = { [Key in Route]: Operations[Key] extends { item: unknown } ? Key : never }[Route]

/** A `Uint8Array`, spelt so that every version of TypeScript lets it into a `Blob`. */
export type Bytes = ReturnType<Uint8Array['slice']>

/** A file to send. A `Blob` or bytes become the form's `attachment`, named by `query.name` or the `File`'s name. */
export type Upload = FormData | Blob | Uint8Array | ArrayBuffer

/** What `request` resolves with for each value of `as` but `'json'`. */
export interface ReplyForms {
  /** Rejects if the reply is not UTF-8. */
  text: string
  bytes: Bytes
  /** Errors if the download is cut. Read it to its end, or cancel it. */
  stream: ReadableStream<Bytes> & AsyncIterable<Bytes>
}

/** A value of `as`. */
export type ReplyForm = 'json' | keyof ReplyForms

/** The options that every call of `request`, `paginate` and `iterate` takes. */
export interface CallOptions extends CancelOptions {
  /**
   * Added to the client's own.
   * @default none
   */
  headers?: Record<string, string> | NotGiven
}

/** What a route types for itself, and a bare path leaves open. */
export interface QueryOptions extends CallOptions {
  /**
   * Fill the path's `{placeholders}`, percent-encoded for you. A missing or unused one rejects.
   * @default the client's `owner` and `repo`
   */
  params?: Record<string, string | number | NotGiven> | NotGiven
  /**
   * Encoded for you. An array repeats its key.
   * @default none
   */
  query?: Record<string, QueryValue | readonly QueryValue[] | NotGiven> | NotGiven
}

/** The options of `request` that a route and a bare path share. */
export interface SendOptions<Form = ReplyForm> extends CallOptions {
  /**
   * The form of the result.
   * @default 'text' on text routes, 'bytes' on downloads and on URLs outside the API, else 'json'
   */
  as?: Form | NotGiven
  /**
   * With 0, a write is sent at most once.
   * @default the client's
   */
  retries?: number | NotGiven
}

/** The options of `request` with a bare path. */
export interface RequestOptions<Form = ReplyForm> extends QueryOptions, SendOptions<Form> {
  /**
   * In any letter case.
   * @default 'GET'
   */
  method?: AnyCase<'get' | 'head' | 'post' | 'put' | 'patch' | 'delete'> | NotGiven
  /**
   * Sent as JSON, or as the upload or text that the route takes. What JSON would mangle, such as a `Map`, rejects.
   * @default none
   */
  body?: unknown | NotGiven
}

/** The options of `paginate` and `iterate` that a route and a bare path share. */
export interface TakeOptions extends CallOptions {
  /**
   * How many items you get.
   * @default Infinity
   */
  limit?: number | NotGiven
}

/** The options of `paginate` and `iterate` with a bare path. */
export interface PaginateOptions extends QueryOptions, TakeOptions {}

/** The options of `request` with a route. */
export type RouteOptions<Target extends Route, Form = ReplyForm> = Operations[Target]['options'] & SendOptions<Form>

/** The options of `paginate` and `iterate` with a route. The client chooses the pages. */
export type ListRouteOptions<Target extends Route> = Operations[Target]['options'] &
  TakeOptions &
  Optional<{ query: { page?: never; limit?: never; per_page?: never } }>

/** The last argument, which may be left out only if nothing in it is required. */
type LastArgument<Options> = Record<never, never> extends Options ? [options?: Options] : [options: Options]

/** Text that starts with a method must be a known route, so that a misspelt one is not taken for a bare path. */
type KnownOrBare<Target extends string, Known> = Target extends Known | `/${string}` | `http${string}`
  ? Target
  : Record<never, never> extends Record<Target, 0>
    ? Target
    : Target extends `${string} /${string}`
      ? Known
      : Target

type RequestArguments<Target, Form> = [Target] extends [Route]
  ? LastArgument<RouteOptions<Target, Form>>
  : [options?: RequestOptions<Form>]

type UsualResult<Target, Result> = Target extends Route ? Operations[Target]['result'] : Result

/** With no `as`, `Form` is every form. A text or a file that is read as JSON is the caller's to type. */
type RequestResult<Target, Form, Result> = ReplyForm extends Form
  ? UsualResult<Target, Result>
  : Form extends keyof ReplyForms
    ? ReplyForms[Form]
    : UsualResult<Target, Result> extends string | Bytes
      ? Result
      : UsualResult<Target, Result>

type ListArguments<Target> = [Target] extends [Route]
  ? LastArgument<ListRouteOptions<Target>>
  : [options?: PaginateOptions]

type ListItem<Target, Item> = Target extends ListRoute ? Operations[Target]['item'] : Item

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

/** The server's reply to a file write. */
export interface FileWritten extends Schemas.FileResponse {
  content: Schemas.ContentsResponse
}

export interface AutoMergeResult {
  /** Whether a merge was sent. */
  attempted: boolean
  merged: boolean
  pr: PullRequest
}

/** A client. Its methods work when destructured, and all but `repo` reject rather than throw. */
export interface ForgejoApi {
  /** Issues, newest first, without pull requests. */
  listIssues(options?: IssueListOptions): Promise<Issue[]>
  /** One issue. */
  getIssue(number: ItemNumber): Promise<Issue>
  /** Opens an issue, once, even if the reply is lost. */
  createIssue(issue: { title: string } & NewIssueOptions): Promise<Issue>
  /** Closes an issue or pull request. */
  closeIssue(number: ItemNumber): Promise<Schemas.Issue>
  /** Swaps label `from` for `to`. Resolves `true` for exactly one of any number of callers, `false` for the rest. */
  claimIssue(number: ItemNumber, labels: { from: string; to: string } & CancelOptions): Promise<boolean>
  /** Creates the labels that neither the repository nor its organisation has. Resolves each one asked for, in order. */
  ensureLabels(
    labels: readonly ({ name: string } & LabelOptions)[],
    options?: EnsureLabelsOptions,
  ): Promise<Schemas.Label[]>
  /** Adds labels by name. Rejects with `UNKNOWN_LABEL` if the server skips one. */
  addLabels(number: ItemNumber, names: Names): Promise<Schemas.Label[]>
  /** Removes the labels with exactly these names, where the issue has them. */
  removeLabels(number: ItemNumber, names: Names): Promise<void>
  /** Removes, then adds. If no name to add exists, puts back what it removed and rejects. */
  setLabels(number: ItemNumber, changes?: LabelChanges): Promise<void>
  /** Comments on an issue or pull request, once, even if the reply is lost. */
  addComment(number: ItemNumber, body: string): Promise<Schemas.Comment>
  /** Keeps one comment of this account for `marker`, which is hidden in it: creates it, or edits it. */
  upsertComment(number: ItemNumber, comment: { marker: string; body: string } & CancelOptions): Promise<Schemas.Comment>
  /** Every comment, oldest first. */
  listIssueComments(number: ItemNumber): Promise<IssueComment[]>
  /** Pull requests, newest first. */
  listPullRequests(options?: ListOptions): Promise<PullRequestSummary[]>
  /** One pull request. */
  getPullRequest(number: ItemNumber): Promise<PullRequest>
  /** Every file that a pull request changes. */
  listPullRequestFiles(number: ItemNumber): Promise<{ filename: string; status: string }[]>
  /** Opens a pull request, once, even if the reply is lost. */
  createPullRequest(
    pull: { head: string; base: string; title: string } & NewPullRequestOptions,
  ): Promise<{ number: number; title: string; htmlUrl: string }>
  /** Opens a pull request, or edits the open one for this head and base in the fields that are given. */
  upsertPullRequest(
    pull: { head: string; base: string; title: string } & NewPullRequestOptions,
  ): Promise<Schemas.PullRequest>
  /** Strips the draft prefixes from the title. Rejects if the pull request is still a draft. */
  markPullRequestReady(number: ItemNumber, options?: ReadyOptions): Promise<Schemas.PullRequest>
  /** Merges now, without looking at checks. */
  mergePullRequest(number: ItemNumber, options?: MergeNowOptions): Promise<null>
  /** The latest status of every context of a commit. */
  listCommitStatuses(sha: string): Promise<CommitStatus[]>
  /** Starts a workflow, given its file name. After a lost reply it checks for the run, where the server lists runs. */
  workflowDispatch(file: string, options?: DispatchOptions): Promise<Schemas.DispatchWorkflowRun | null>
  /** A file's exact text, from Git LFS too, and its blob sha. `ref` defaults to the repository's default branch. */
  getFileContents(
    path: string,
    ref?: string | null,
    options?: ReadOptions<'utf8' | 'utf-8'>,
  ): Promise<{ content: string; sha: string }>
  /** A file's bytes, from Git LFS too, and its blob sha. `ref` defaults to the repository's default branch. */
  getFileContents(
    path: string,
    ref: string | null | undefined,
    options: ReadOptions<'bytes'> & { encoding: 'bytes' },
  ): Promise<{ content: Bytes; sha: string }>
  /** Commits a new file. */
  createFile(path: string, change: { content: string | Uint8Array } & CommitOptions): Promise<FileWritten>
  /** Commits new content for the file whose blob is `sha`. */
  updateFile(path: string, change: { content: string | Uint8Array; sha: string } & CommitOptions): Promise<FileWritten>
  /**
   * Commits what `change` makes of a file's text, which is `null` for a missing file. Starts again if someone else
   * wrote first, and rejects with `CONFLICT` if that keeps happening. Unchanged text writes nothing.
   */
  modifyFile(
    path: string,
    change: (text: string | null) => string | PromiseLike<string>,
    options?: CommitOptions,
  ): Promise<{ content: string; sha: string }>
  /**
   * Makes one commit that gives each path its text or bytes, or deletes it for `null`. Files that are already so are
   * left out, and if all are, nothing is committed. `sha` is the commit that the branch is left at.
   */
  commitFiles(
    commit: { files: Record<string, string | Uint8Array | null> } & CommitFilesOptions,
  ): Promise<{ sha: string; changed: boolean }>
  /** Ends with one published release for the tag, and one asset of each name. Finishes what an earlier call began. */
  publishRelease(release: { tag: string } & ReleaseOptions): Promise<Schemas.Release>
  /** Every protection rule. Needs an admin's token. */
  listBranchProtections(): Promise<BranchProtection[]>
  /** Creates the branch's rule, or edits it if it exists. */
  updateBranchProtection(branch: string, payload?: ProtectionPayload): Promise<Schemas.BranchProtection>
  /** Edits the rule with this name. */
  editBranchProtection(rule: string, payload: ProtectionPayload): Promise<Schemas.BranchProtection>
  /** Resolves when the pull request is green and mergeable, or is closed, merged or a draft. */
  waitForChecks(number: ItemNumber, options?: WaitOptions): Promise<PullRequest>
  /** Resolves when the checks of the commit that `ref` names at the start have passed. */
  waitForCommit(ref: string, options?: WaitOptions): Promise<{ sha: string }>
  /** Waits for the checks, then merges exactly the commit that passed them. */
  autoMerge(number: ItemNumber, options?: AutoMergeOptions): Promise<AutoMergeResult>
  /**
   * Any endpoint. A route, such as `'GET /repos/{owner}/{repo}/tags'`, is typed. A bare path under the base is not,
   * nor is a full URL on the base's origin, nor any call that names `Result`.
   */
  request<Result = Raw, Target extends Route | (string & {}) = string, Form extends ReplyForm = ReplyForm>(
    target: KnownOrBare<Target, Route>,
    ...options: RequestArguments<Target, Form>
  ): Promise<RequestResult<Target, Form, Result>>
  /** The items of every page of a list, given its route or a bare path. A list inside an object is unwrapped. */
  paginate<Item = Raw, Target extends ListRoute | (string & {}) = string>(
    target: KnownOrBare<Target, ListRoute>,
    ...options: ListArguments<Target>
  ): Promise<ListItem<Target, Item>[]>
  /** The same items as `paginate`, with each page read when the loop needs it. */
  iterate<Item = Raw, Target extends ListRoute | (string & {}) = string>(
    target: KnownOrBare<Target, ListRoute>,
    ...options: ListArguments<Target>
  ): AsyncIterableIterator<ListItem<Target, Item>>
  /** A client for the repository `owner/name`, with the same settings. Throws at once on a bad name. */
  repo(repository: string): ForgejoApi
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
  | 'CONFLICT'
  | 'CONFIG'
  | 'INVALID_ARGUMENT'

/** Every failure but a cancellation. Its message is in the client's `locale`, and nothing in it holds the token. */
export class ForgejoError extends Error {
  /** For mocks in your own tests. The error keeps each field that it is given. */
  constructor(message?: string, fields?: Partial<Omit<ForgejoError, 'name' | 'message' | 'stack'>>)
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
  /** The wait that the server's `Retry-After` asked for. */
  retryAfterMs?: number
  /** Why the server refused a merge. */
  reason?: 'approvals' | 'changes-requested' | 'behind' | 'dependencies' | 'permission'
  /** What the host threw. */
  cause?: unknown
  /** What a failed write did to the server. */
  outcome?: 'not-applied' | 'applied' | 'unknown'
}

/** Makes a client. Throws at once on a bad option. */
export function createApi(options?: ClientOptions): ForgejoApi

/** A client configured by the environment alone. */
export const forgejoApi: ForgejoApi

/** `createApi` and `forgejoApi` with your project's own defaults, which options and the environment override. */
export function withDefaults(defaults: ClientOptions): {
  createApi: typeof createApi
  forgejoApi: ForgejoApi
}
