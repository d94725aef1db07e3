/* eslint-disable */
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// biome-ignore-all assist: generated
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

// Generated by `npm run generate` from the API description of Forgejo 16.0.0-dev (the Forgejo authors, MIT licence).
/** For each route: the options of its own, what `request` resolves with and, for a list, one item. */
export interface Operations {
  'GET /activitypub/actor': {
    options: unknown
    result: Schemas.ActivityPub
  }
  'POST /activitypub/actor/inbox': {
    options: unknown
    result: null
  }
  'POST /activitypub/actor/outbox': {
    options: unknown
    result: Schemas.ForgeOutbox
  }
  'GET /activitypub/repository-id/{repository-id}': {
    options: { params: { 'repository-id': number } }
    result: Schemas.ActivityPub
  }
  'POST /activitypub/repository-id/{repository-id}/inbox': {
    options: { params: { 'repository-id': number }; body?: Schemas.ForgeLike | NotGiven }
    result: null
  }
  'POST /activitypub/repository-id/{repository-id}/outbox': {
    options: { params: { 'repository-id': number } }
    result: Schemas.ForgeOutbox
  }
  'GET /activitypub/user-id/{user-id}': {
    options: { params: { 'user-id': number } }
    result: Schemas.ActivityPub
  }
  'GET /activitypub/user-id/{user-id}/activities/{activity-id}': {
    options: { params: { 'user-id': number; 'activity-id': number } }
    result: Schemas.ActivityPub
  }
  'GET /activitypub/user-id/{user-id}/activities/{activity-id}/activity': {
    options: { params: { 'user-id': number; 'activity-id': number } }
    result: Schemas.ActivityPub
  }
  'POST /activitypub/user-id/{user-id}/inbox': {
    options: { params: { 'user-id': number } }
    result: null
  }
  'GET /activitypub/user-id/{user-id}/outbox': {
    options: { params: { 'user-id': number } }
    result: Schemas.ForgeOutbox
  }
  'GET /admin/actions/runners': {
    options: { query?: { visible?: boolean | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ActionRunner[]
    item: Schemas.ActionRunner
  }
  'POST /admin/actions/runners': {
    options: { body: Schemas.RegisterRunnerOptions }
    result: Schemas.RegisterRunnerResponse
  }
  'GET /admin/actions/runners/jobs': {
    options: { query?: { labels?: string | NotGiven } | NotGiven }
    result: Schemas.ActionRunJob[] | null
    item: Schemas.ActionRunJob
  }
  'GET /admin/actions/runners/registration-token': {
    options: unknown
    result: Schemas.RegistrationToken
  }
  'GET /admin/actions/runners/{runner_id}': {
    options: { params: { runner_id: number | string } }
    result: Schemas.ActionRunner
  }
  'DELETE /admin/actions/runners/{runner_id}': {
    options: { params: { runner_id: number | string } }
    result: null
  }
  'GET /admin/cron': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Cron[]
    item: Schemas.Cron
  }
  'POST /admin/cron/{task}': {
    options: { params: { task: string } }
    result: null
  }
  'GET /admin/emails': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Email[]
    item: Schemas.Email
  }
  'GET /admin/emails/search': {
    options: { query?: { q?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Email[]
    item: Schemas.Email
  }
  'GET /admin/hooks': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Hook[]
    item: Schemas.Hook
  }
  'POST /admin/hooks': {
    options: { body: Schemas.CreateHookOption }
    result: Schemas.Hook
  }
  'GET /admin/hooks/{id}': {
    options: { params: { id: number } }
    result: Schemas.Hook
  }
  'DELETE /admin/hooks/{id}': {
    options: { params: { id: number } }
    result: null
  }
  'PATCH /admin/hooks/{id}': {
    options: { params: { id: number }; body?: Schemas.EditHookOption | NotGiven }
    result: Schemas.Hook
  }
  'GET /admin/orgs': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Organization[]
    item: Schemas.Organization
  }
  'GET /admin/quota/groups': {
    options: unknown
    result: Schemas.QuotaGroupList
    item: Schemas.QuotaGroup
  }
  'POST /admin/quota/groups': {
    options: { body: Schemas.CreateQuotaGroupOptions }
    result: Schemas.QuotaGroup
  }
  'GET /admin/quota/groups/{quotagroup}': {
    options: { params: { quotagroup: string } }
    result: Schemas.QuotaGroup
  }
  'DELETE /admin/quota/groups/{quotagroup}': {
    options: { params: { quotagroup: string } }
    result: null
  }
  'PUT /admin/quota/groups/{quotagroup}/rules/{quotarule}': {
    options: { params: { quotagroup: string; quotarule: string } }
    result: null
  }
  'DELETE /admin/quota/groups/{quotagroup}/rules/{quotarule}': {
    options: { params: { quotagroup: string; quotarule: string } }
    result: null
  }
  'GET /admin/quota/groups/{quotagroup}/users': {
    options: { params: { quotagroup: string } }
    result: Schemas.User[]
    item: Schemas.User
  }
  'PUT /admin/quota/groups/{quotagroup}/users/{username}': {
    options: { params: { quotagroup: string; username: string } }
    result: null
  }
  'DELETE /admin/quota/groups/{quotagroup}/users/{username}': {
    options: { params: { quotagroup: string; username: string } }
    result: null
  }
  'GET /admin/quota/rules': {
    options: unknown
    result: Schemas.QuotaRuleInfo[]
    item: Schemas.QuotaRuleInfo
  }
  'POST /admin/quota/rules': {
    options: { body: Schemas.CreateQuotaRuleOptions }
    result: Schemas.QuotaRuleInfo
  }
  'GET /admin/quota/rules/{quotarule}': {
    options: { params: { quotarule: string } }
    result: Schemas.QuotaRuleInfo
  }
  'DELETE /admin/quota/rules/{quotarule}': {
    options: { params: { quotarule: string } }
    result: null
  }
  'PATCH /admin/quota/rules/{quotarule}': {
    options: { params: { quotarule: string }; body?: Schemas.EditQuotaRuleOptions | NotGiven }
    result: Schemas.QuotaRuleInfo
  }
  'GET /admin/runners/jobs': {
    options: { query?: { labels?: string | NotGiven } | NotGiven }
    result: Schemas.ActionRunJob[] | null
    item: Schemas.ActionRunJob
  }
  'GET /admin/runners/registration-token': {
    options: unknown
    result: Schemas.RegistrationToken
  }
  'GET /admin/unadopted': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven; pattern?: string | NotGiven } | NotGiven }
    result: string[]
    item: string
  }
  'POST /admin/unadopted/{owner}/{repo}': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'DELETE /admin/unadopted/{owner}/{repo}': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'GET /admin/users': {
    options: { query?: { source_id?: number | NotGiven; login_name?: string | NotGiven; is_2fa_enabled?: boolean | NotGiven; sort?: 'oldest' | 'newest' | 'alphabetically' | 'reversealphabetically' | 'recentupdate' | 'leastupdate' | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'POST /admin/users': {
    options: { body: Schemas.CreateUserOption }
    result: Schemas.User
  }
  'DELETE /admin/users/{username}': {
    options: { params: { username: string }; query?: { purge?: boolean | NotGiven } | NotGiven }
    result: null
  }
  'PATCH /admin/users/{username}': {
    options: { params: { username: string }; body?: Schemas.EditUserOption | NotGiven }
    result: Schemas.User
  }
  'GET /admin/users/{username}/emails': {
    options: { params: { username: string } }
    result: Schemas.Email[]
    item: Schemas.Email
  }
  'DELETE /admin/users/{username}/emails': {
    options: { params: { username: string }; body: Schemas.DeleteEmailOption }
    result: null
  }
  'POST /admin/users/{username}/keys': {
    options: { params: { username: string }; body: Schemas.CreateKeyOption }
    result: Schemas.PublicKey
  }
  'DELETE /admin/users/{username}/keys/{id}': {
    options: { params: { username: string; id: number } }
    result: null
  }
  'POST /admin/users/{username}/orgs': {
    options: { params: { username: string }; body: Schemas.CreateOrgOption }
    result: Schemas.Organization
  }
  'GET /admin/users/{username}/quota': {
    options: { params: { username: string } }
    result: Schemas.QuotaInfo
  }
  'POST /admin/users/{username}/quota/groups': {
    options: { params: { username: string }; body: Schemas.SetUserQuotaGroupsOptions }
    result: null
  }
  'POST /admin/users/{username}/rename': {
    options: { params: { username: string }; body: Schemas.RenameUserOption }
    result: null
  }
  'POST /admin/users/{username}/repos': {
    options: { params: { username: string }; body: Schemas.CreateRepoOption }
    result: Schemas.Repository
  }
  'GET /gitignore/templates': {
    options: unknown
    result: string[]
    item: string
  }
  'GET /gitignore/templates/{name}': {
    options: { params: { name: string } }
    result: Schemas.GitignoreTemplateInfo
  }
  'GET /label/templates': {
    options: unknown
    result: string[]
    item: string
  }
  'GET /label/templates/{name}': {
    options: { params: { name: string } }
    result: Schemas.LabelTemplate[]
    item: Schemas.LabelTemplate
  }
  'GET /licenses': {
    options: unknown
    result: Schemas.LicensesTemplateListEntry[]
    item: Schemas.LicensesTemplateListEntry
  }
  'GET /licenses/{name}': {
    options: { params: { name: string } }
    result: Schemas.LicenseTemplateInfo
  }
  'POST /markdown': {
    options: { body: Schemas.MarkdownOption }
    result: string
  }
  'POST /markdown/raw': {
    options: { body: string }
    result: string
  }
  'POST /markup': {
    options: { body: Schemas.MarkupOption }
    result: string
  }
  'GET /nodeinfo': {
    options: unknown
    result: Schemas.NodeInfo
  }
  'GET /notifications': {
    options: { query?: { all?: boolean | NotGiven; 'status-types'?: readonly ('unread' | 'read' | 'pinned')[] | NotGiven; 'subject-type'?: readonly ('issue' | 'pull' | 'repository')[] | NotGiven; since?: string | Date | NotGiven; before?: string | Date | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.NotificationThread[]
    item: Schemas.NotificationThread
  }
  'PUT /notifications': {
    options: { query?: { last_read_at?: string | Date | NotGiven; all?: boolean | NotGiven; 'status-types'?: readonly ('unread' | 'read' | 'pinned')[] | NotGiven; 'to-status'?: 'unread' | 'read' | 'pinned' | NotGiven } | NotGiven }
    result: Schemas.NotificationThread[] | null
  }
  'GET /notifications/new': {
    options: unknown
    result: Schemas.NotificationCount
  }
  'GET /notifications/threads/{id}': {
    options: { params: { id: number } }
    result: Schemas.NotificationThread
  }
  'PATCH /notifications/threads/{id}': {
    options: { params: { id: number }; query?: { 'to-status'?: 'unread' | 'read' | 'pinned' | NotGiven } | NotGiven }
    result: Schemas.NotificationThread | null
  }
  'POST /org/{org}/repos': {
    options: { params: { org: string }; body: Schemas.CreateRepoOption }
    result: Schemas.Repository
  }
  'GET /orgs': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Organization[]
    item: Schemas.Organization
  }
  'POST /orgs': {
    options: { body: Schemas.CreateOrgOption }
    result: Schemas.Organization
  }
  'GET /orgs/{org}': {
    options: { params: { org: string } }
    result: Schemas.Organization
  }
  'DELETE /orgs/{org}': {
    options: { params: { org: string } }
    result: null
  }
  'PATCH /orgs/{org}': {
    options: { params: { org: string }; body?: Schemas.EditOrgOption | NotGiven }
    result: Schemas.Organization
  }
  'GET /orgs/{org}/actions/runners': {
    options: { params: { org: string }; query?: { visible?: boolean | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ActionRunner[]
    item: Schemas.ActionRunner
  }
  'POST /orgs/{org}/actions/runners': {
    options: { params: { org: string }; body: Schemas.RegisterRunnerOptions }
    result: Schemas.RegisterRunnerResponse
  }
  'GET /orgs/{org}/actions/runners/jobs': {
    options: { params: { org: string }; query?: { labels?: string | NotGiven } | NotGiven }
    result: Schemas.ActionRunJob[] | null
    item: Schemas.ActionRunJob
  }
  'GET /orgs/{org}/actions/runners/registration-token': {
    options: { params: { org: string } }
    result: Schemas.RegistrationToken
  }
  'GET /orgs/{org}/actions/runners/{runner_id}': {
    options: { params: { org: string; runner_id: number | string } }
    result: Schemas.ActionRunner
  }
  'DELETE /orgs/{org}/actions/runners/{runner_id}': {
    options: { params: { org: string; runner_id: number | string } }
    result: null
  }
  'GET /orgs/{org}/actions/secrets': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Secret[]
    item: Schemas.Secret
  }
  'PUT /orgs/{org}/actions/secrets/{secretname}': {
    options: { params: { org: string; secretname: string }; body: Schemas.CreateOrUpdateSecretOption }
    result: null
  }
  'DELETE /orgs/{org}/actions/secrets/{secretname}': {
    options: { params: { org: string; secretname: string } }
    result: null
  }
  'GET /orgs/{org}/actions/variables': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ActionVariable[]
    item: Schemas.ActionVariable
  }
  'GET /orgs/{org}/actions/variables/{variablename}': {
    options: { params: { org: string; variablename: string } }
    result: Schemas.ActionVariable
  }
  'PUT /orgs/{org}/actions/variables/{variablename}': {
    options: { params: { org: string; variablename: string }; body: Schemas.UpdateVariableOption }
    result: null
  }
  'POST /orgs/{org}/actions/variables/{variablename}': {
    options: { params: { org: string; variablename: string }; body: Schemas.CreateVariableOption }
    result: null
  }
  'DELETE /orgs/{org}/actions/variables/{variablename}': {
    options: { params: { org: string; variablename: string } }
    result: null
  }
  'GET /orgs/{org}/activities/feeds': {
    options: { params: { org: string }; query?: { date?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Activity[]
    item: Schemas.Activity
  }
  'POST /orgs/{org}/avatar': {
    options: { params: { org: string }; body: Schemas.UpdateUserAvatarOption }
    result: null
  }
  'DELETE /orgs/{org}/avatar': {
    options: { params: { org: string } }
    result: null
  }
  'PUT /orgs/{org}/block/{username}': {
    options: { params: { org: string; username: string } }
    result: null
  }
  'GET /orgs/{org}/hooks': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Hook[]
    item: Schemas.Hook
  }
  'POST /orgs/{org}/hooks': {
    options: { params: { org: string }; body: Schemas.CreateHookOption }
    result: Schemas.Hook
  }
  'GET /orgs/{org}/hooks/{id}': {
    options: { params: { org: string; id: number } }
    result: Schemas.Hook
  }
  'DELETE /orgs/{org}/hooks/{id}': {
    options: { params: { org: string; id: number } }
    result: null
  }
  'PATCH /orgs/{org}/hooks/{id}': {
    options: { params: { org: string; id: number }; body?: Schemas.EditHookOption | NotGiven }
    result: Schemas.Hook
  }
  'GET /orgs/{org}/labels': {
    options: { params: { org: string }; query?: { sort?: 'mostissues' | 'leastissues' | 'reversealphabetically' | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Label[]
    item: Schemas.Label
  }
  'POST /orgs/{org}/labels': {
    options: { params: { org: string }; body: Schemas.CreateLabelOption }
    result: Schemas.Label
  }
  'GET /orgs/{org}/labels/{id}': {
    options: { params: { org: string; id: number } }
    result: Schemas.Label
  }
  'DELETE /orgs/{org}/labels/{id}': {
    options: { params: { org: string; id: number } }
    result: null
  }
  'PATCH /orgs/{org}/labels/{id}': {
    options: { params: { org: string; id: number }; body?: Schemas.EditLabelOption | NotGiven }
    result: Schemas.Label
  }
  'GET /orgs/{org}/list_blocked': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.BlockedUser[]
    item: Schemas.BlockedUser
  }
  'GET /orgs/{org}/members': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /orgs/{org}/members/{username}': {
    options: { params: { org: string; username: string } }
    result: null
  }
  'DELETE /orgs/{org}/members/{username}': {
    options: { params: { org: string; username: string } }
    result: null
  }
  'GET /orgs/{org}/public_members': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /orgs/{org}/public_members/{username}': {
    options: { params: { org: string; username: string } }
    result: null
  }
  'PUT /orgs/{org}/public_members/{username}': {
    options: { params: { org: string; username: string } }
    result: null
  }
  'DELETE /orgs/{org}/public_members/{username}': {
    options: { params: { org: string; username: string } }
    result: null
  }
  'GET /orgs/{org}/quota': {
    options: { params: { org: string } }
    result: Schemas.QuotaInfo
  }
  'GET /orgs/{org}/quota/artifacts': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.QuotaUsedArtifactList
    item: Schemas.QuotaUsedArtifact
  }
  'GET /orgs/{org}/quota/attachments': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.QuotaUsedAttachmentList
    item: Schemas.QuotaUsedAttachment
  }
  'GET /orgs/{org}/quota/check': {
    options: { params: { org: string }; query: { subject: string } }
    result: boolean
  }
  'GET /orgs/{org}/quota/packages': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.QuotaUsedPackageList
    item: Schemas.QuotaUsedPackage
  }
  'POST /orgs/{org}/rename': {
    options: { params: { org: string }; body: Schemas.RenameOrgOption }
    result: null
  }
  'GET /orgs/{org}/repos': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Repository[]
    item: Schemas.Repository
  }
  'POST /orgs/{org}/repos': {
    options: { params: { org: string }; body: Schemas.CreateRepoOption }
    result: Schemas.Repository
  }
  'GET /orgs/{org}/teams': {
    options: { params: { org: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Team[]
    item: Schemas.Team
  }
  'POST /orgs/{org}/teams': {
    options: { params: { org: string }; body: Schemas.CreateTeamOption }
    result: Schemas.Team
  }
  'GET /orgs/{org}/teams/search': {
    options: { params: { org: string }; query?: { q?: string | NotGiven; include_desc?: boolean | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: { data: Schemas.Team[]; ok: boolean }
    item: Schemas.Team
  }
  'PUT /orgs/{org}/unblock/{username}': {
    options: { params: { org: string; username: string } }
    result: null
  }
  'GET /packages/{owner}': {
    options: { params?: { owner?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven; type?: 'alpine' | 'cargo' | 'chef' | 'composer' | 'conan' | 'conda' | 'container' | 'cran' | 'debian' | 'generic' | 'go' | 'helm' | 'maven' | 'npm' | 'nuget' | 'pub' | 'pypi' | 'rpm' | 'rubygems' | 'swift' | 'vagrant' | NotGiven; q?: string | NotGiven } | NotGiven }
    result: Schemas.Package[]
    item: Schemas.Package
  }
  'POST /packages/{owner}/{type}/{name}/-/link/{repo_name}': {
    options: { params: { owner?: string | NotGiven; type: string; name: string; repo_name: string } }
    result: null
  }
  'POST /packages/{owner}/{type}/{name}/-/unlink': {
    options: { params: { owner?: string | NotGiven; type: string; name: string } }
    result: null
  }
  'GET /packages/{owner}/{type}/{name}/{version}': {
    options: { params: { owner?: string | NotGiven; type: string; name: string; version: string } }
    result: Schemas.Package
  }
  'DELETE /packages/{owner}/{type}/{name}/{version}': {
    options: { params: { owner?: string | NotGiven; type: string; name: string; version: string } }
    result: null
  }
  'GET /packages/{owner}/{type}/{name}/{version}/files': {
    options: { params: { owner?: string | NotGiven; type: string; name: string; version: string } }
    result: Schemas.PackageFile[]
    item: Schemas.PackageFile
  }
  'GET /repos/issues/search': {
    options: { query?: { state?: 'open' | 'closed' | 'all' | NotGiven; labels?: string | NotGiven; milestones?: string | NotGiven; q?: string | NotGiven; priority_repo_id?: number | NotGiven; type?: 'issues' | 'pulls' | NotGiven; since?: string | Date | NotGiven; before?: string | Date | NotGiven; assigned?: boolean | NotGiven; created?: boolean | NotGiven; mentioned?: boolean | NotGiven; review_requested?: boolean | NotGiven; reviewed?: boolean | NotGiven; owner?: string | NotGiven; team?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven; sort?: 'relevance' | 'latest' | 'oldest' | 'recentupdate' | 'leastupdate' | 'mostcomment' | 'leastcomment' | 'nearduedate' | 'farduedate' | NotGiven } | NotGiven }
    result: Schemas.Issue[]
    item: Schemas.Issue
  }
  'POST /repos/migrate': {
    options: { body: Schemas.MigrateRepoOptions }
    result: Schemas.Repository
  }
  'GET /repos/search': {
    options: { query?: { q?: string | NotGiven; topic?: boolean | NotGiven; includeDesc?: boolean | NotGiven; uid?: number | NotGiven; priority_owner_id?: number | NotGiven; team_id?: number | NotGiven; starredBy?: number | NotGiven; private?: boolean | NotGiven; is_private?: boolean | NotGiven; template?: boolean | NotGiven; archived?: boolean | NotGiven; mode?: 'fork' | 'source' | 'mirror' | 'collaborative' | NotGiven; exclusive?: boolean | NotGiven; sort?: 'alpha' | 'created' | 'updated' | 'size' | 'git_size' | 'lfs_size' | 'id' | 'stars' | 'forks' | NotGiven; order?: 'asc' | 'desc' | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.SearchResults
    item: Schemas.Repository
  }
  'GET /repos/{owner}/{repo}': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.Repository
  }
  'DELETE /repos/{owner}/{repo}': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'PATCH /repos/{owner}/{repo}': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body?: Schemas.EditRepoOption | NotGiven }
    result: Schemas.Repository
  }
  'GET /repos/{owner}/{repo}/actions/artifacts': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { name?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ActionArtifact[]
    item: Schemas.ActionArtifact
  }
  'GET /repos/{owner}/{repo}/actions/artifacts/{artifact_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; artifact_id: number } }
    result: Schemas.ActionArtifact
  }
  'DELETE /repos/{owner}/{repo}/actions/artifacts/{artifact_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; artifact_id: number } }
    result: null
  }
  'GET /repos/{owner}/{repo}/actions/artifacts/{artifact_id}/zip': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; artifact_id: number } }
    result: Bytes
  }
  'GET /repos/{owner}/{repo}/actions/runners': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { visible?: boolean | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ActionRunner[]
    item: Schemas.ActionRunner
  }
  'POST /repos/{owner}/{repo}/actions/runners': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.RegisterRunnerOptions }
    result: Schemas.RegisterRunnerResponse
  }
  'GET /repos/{owner}/{repo}/actions/runners/jobs': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { labels?: string | NotGiven } | NotGiven }
    result: Schemas.ActionRunJob[] | null
    item: Schemas.ActionRunJob
  }
  'GET /repos/{owner}/{repo}/actions/runners/registration-token': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.RegistrationToken
  }
  'GET /repos/{owner}/{repo}/actions/runners/{runner_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; runner_id: number | string } }
    result: Schemas.ActionRunner
  }
  'DELETE /repos/{owner}/{repo}/actions/runners/{runner_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; runner_id: number | string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/actions/runs': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven; event?: readonly string[] | NotGiven; status?: readonly ('unknown' | 'waiting' | 'running' | 'success' | 'failure' | 'cancelled' | 'skipped' | 'blocked')[] | NotGiven; run_number?: number | NotGiven; head_sha?: string | NotGiven; ref?: string | NotGiven; workflow_id?: string | NotGiven } | NotGiven }
    result: Schemas.ListActionRunResponse
    item: Schemas.ActionRun
  }
  'GET /repos/{owner}/{repo}/actions/runs/{run_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; run_id: number } }
    result: Schemas.ActionRun
  }
  'GET /repos/{owner}/{repo}/actions/runs/{run_id}/artifacts': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; run_id: number }; query?: { name?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ActionArtifact[]
    item: Schemas.ActionArtifact
  }
  'GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; run_id: number } }
    result: Schemas.ActionRunJob[]
    item: Schemas.ActionRunJob
  }
  'GET /repos/{owner}/{repo}/actions/secrets': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Secret[]
    item: Schemas.Secret
  }
  'PUT /repos/{owner}/{repo}/actions/secrets/{secretname}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; secretname: string }; body: Schemas.CreateOrUpdateSecretOption }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/actions/secrets/{secretname}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; secretname: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/actions/tasks': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven; status?: readonly ('unknown' | 'waiting' | 'running' | 'success' | 'failure' | 'cancelled' | 'skipped' | 'blocked')[] | NotGiven } | NotGiven }
    result: Schemas.ActionTaskResponse
    item: Schemas.ActionTask
  }
  'GET /repos/{owner}/{repo}/actions/variables': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ActionVariable[]
    item: Schemas.ActionVariable
  }
  'GET /repos/{owner}/{repo}/actions/variables/{variablename}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; variablename: string } }
    result: Schemas.ActionVariable
  }
  'PUT /repos/{owner}/{repo}/actions/variables/{variablename}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; variablename: string }; body: Schemas.UpdateVariableOption }
    result: null
  }
  'POST /repos/{owner}/{repo}/actions/variables/{variablename}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; variablename: string }; body: Schemas.CreateVariableOption }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/actions/variables/{variablename}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; variablename: string } }
    result: null
  }
  'POST /repos/{owner}/{repo}/actions/workflows/{workflowfilename}/dispatches': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; workflowfilename: string }; body: Schemas.DispatchWorkflowOption }
    result: Schemas.DispatchWorkflowRun | null
  }
  'GET /repos/{owner}/{repo}/activities/feeds': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { date?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Activity[]
    item: Schemas.Activity
  }
  'GET /repos/{owner}/{repo}/archive/{archive}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; archive: string } }
    result: Bytes
  }
  'GET /repos/{owner}/{repo}/assignees': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'POST /repos/{owner}/{repo}/avatar': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.UpdateRepoAvatarOption }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/avatar': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'GET /repos/{owner}/{repo}/branch_protections': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.BranchProtection[]
    item: Schemas.BranchProtection
  }
  'POST /repos/{owner}/{repo}/branch_protections': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body?: Schemas.CreateBranchProtectionOption | NotGiven }
    result: Schemas.BranchProtection
  }
  'GET /repos/{owner}/{repo}/branch_protections/{name}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; name: string } }
    result: Schemas.BranchProtection
  }
  'DELETE /repos/{owner}/{repo}/branch_protections/{name}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; name: string } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/branch_protections/{name}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; name: string }; body?: Schemas.EditBranchProtectionOption | NotGiven }
    result: Schemas.BranchProtection
  }
  'GET /repos/{owner}/{repo}/branches': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Branch[] | null
    item: Schemas.Branch
  }
  'POST /repos/{owner}/{repo}/branches': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateBranchRepoOption }
    result: Schemas.Branch
  }
  'GET /repos/{owner}/{repo}/branches/{branch}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; branch: string } }
    result: Schemas.Branch
  }
  'DELETE /repos/{owner}/{repo}/branches/{branch}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; branch: string } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/branches/{branch}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; branch: string }; body: Schemas.UpdateBranchRepoOption }
    result: null
  }
  'GET /repos/{owner}/{repo}/collaborators': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /repos/{owner}/{repo}/collaborators/{collaborator}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; collaborator: string } }
    result: null
  }
  'PUT /repos/{owner}/{repo}/collaborators/{collaborator}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; collaborator: string }; body?: Schemas.AddCollaboratorOption | NotGiven }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/collaborators/{collaborator}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; collaborator: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/collaborators/{collaborator}/permission': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; collaborator: string } }
    result: Schemas.RepoCollaboratorPermission
  }
  'GET /repos/{owner}/{repo}/commits': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: {
      /** A tag wins over a branch of the same name. `refs/heads/<name>` is always the branch. */
      sha?: string | NotGiven
      path?: string | NotGiven
      stat?: boolean | NotGiven
      verification?: boolean | NotGiven
      files?: boolean | NotGiven
      page?: number | NotGiven
      limit?: number | NotGiven
      not?: string | NotGiven
    } | NotGiven }
    result: Schemas.Commit[]
    item: Schemas.Commit
  }
  'GET /repos/{owner}/{repo}/commits/{ref}/status': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; ref: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.CombinedStatus
    item: Schemas.CommitStatus
  }
  'GET /repos/{owner}/{repo}/commits/{ref}/statuses': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; ref: string }; query?: { sort?: 'oldest' | 'recentupdate' | 'leastupdate' | 'leastindex' | 'highestindex' | NotGiven; state?: 'pending' | 'success' | 'error' | 'failure' | 'warning' | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.CommitStatus[]
    item: Schemas.CommitStatus
  }
  'GET /repos/{owner}/{repo}/commits/{sha}/pull': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string } }
    result: Schemas.PullRequest
  }
  'GET /repos/{owner}/{repo}/compare/{basehead}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; basehead: string } }
    result: Schemas.Compare
    item: Schemas.Commit
  }
  'GET /repos/{owner}/{repo}/contents': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { ref?: string | NotGiven } | NotGiven }
    result: Schemas.ContentsResponse[]
    item: Schemas.ContentsResponse
  }
  'POST /repos/{owner}/{repo}/contents': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.ChangeFilesOptions }
    result: Schemas.FilesResponse
  }
  'GET /repos/{owner}/{repo}/contents/{filepath}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; filepath: string }; query?: { ref?: string | NotGiven } | NotGiven }
    result: Schemas.ContentsResponse | Schemas.ContentsResponse[]
  }
  'PUT /repos/{owner}/{repo}/contents/{filepath}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; filepath: string }; body: Schemas.UpdateFileOptions }
    result: Schemas.FileResponse
  }
  'POST /repos/{owner}/{repo}/contents/{filepath}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; filepath: string }; body: Schemas.CreateFileOptions }
    result: Schemas.FileResponse
  }
  'DELETE /repos/{owner}/{repo}/contents/{filepath}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; filepath: string }; body: Schemas.DeleteFileOptions }
    result: Schemas.FileDeleteResponse
  }
  'POST /repos/{owner}/{repo}/convert': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.Repository
  }
  'POST /repos/{owner}/{repo}/diffpatch': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.UpdateFileOptions }
    result: Schemas.FileResponse
  }
  'GET /repos/{owner}/{repo}/editorconfig/{filepath}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; filepath: string }; query?: { ref?: string | NotGiven } | NotGiven }
    result: Record<string, string>
  }
  'GET /repos/{owner}/{repo}/flags': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: string[]
    item: string
  }
  'PUT /repos/{owner}/{repo}/flags': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.ReplaceFlagsOption }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/flags': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'GET /repos/{owner}/{repo}/flags/{flag}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; flag: string } }
    result: null
  }
  'PUT /repos/{owner}/{repo}/flags/{flag}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; flag: string } }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/flags/{flag}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; flag: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/forks': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Repository[]
    item: Schemas.Repository
  }
  'POST /repos/{owner}/{repo}/forks': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body?: Schemas.CreateForkOption | NotGiven }
    result: Schemas.Repository
  }
  'GET /repos/{owner}/{repo}/git/blobs': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query: { shas: string } }
    result: Schemas.GitBlob[]
    item: Schemas.GitBlob
  }
  'GET /repos/{owner}/{repo}/git/blobs/{sha}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string } }
    result: Schemas.GitBlob
  }
  'GET /repos/{owner}/{repo}/git/commits/{sha}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string }; query?: { stat?: boolean | NotGiven; verification?: boolean | NotGiven; files?: boolean | NotGiven } | NotGiven }
    result: Schemas.Commit
  }
  'GET /repos/{owner}/{repo}/git/commits/{sha}.{diffType}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string; diffType: 'diff' | 'patch' } }
    result: string
  }
  'GET /repos/{owner}/{repo}/git/notes/{sha}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string }; query?: { verification?: boolean | NotGiven; files?: boolean | NotGiven } | NotGiven }
    result: Schemas.Note
  }
  'POST /repos/{owner}/{repo}/git/notes/{sha}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string }; body: Schemas.NoteOptions }
    result: Schemas.Note
  }
  'DELETE /repos/{owner}/{repo}/git/notes/{sha}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/git/refs': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.Reference[]
    item: Schemas.Reference
  }
  'GET /repos/{owner}/{repo}/git/refs/{ref}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; ref: string } }
    result: Schemas.Reference[]
    item: Schemas.Reference
  }
  'GET /repos/{owner}/{repo}/git/tags/{sha}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string } }
    result: Schemas.AnnotatedTag
  }
  'GET /repos/{owner}/{repo}/git/trees/{sha}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string }; query?: { recursive?: boolean | NotGiven; page?: number | NotGiven; per_page?: number | NotGiven } | NotGiven }
    result: Schemas.GitTreeResponse
    item: Schemas.GitEntry
  }
  'GET /repos/{owner}/{repo}/hooks': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Hook[]
    item: Schemas.Hook
  }
  'POST /repos/{owner}/{repo}/hooks': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateHookOption }
    result: Schemas.Hook
  }
  'GET /repos/{owner}/{repo}/hooks/git': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.GitHook[]
    item: Schemas.GitHook
  }
  'GET /repos/{owner}/{repo}/hooks/git/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: string } }
    result: Schemas.GitHook
  }
  'DELETE /repos/{owner}/{repo}/hooks/git/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: string } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/hooks/git/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: string }; body?: Schemas.EditGitHookOption | NotGiven }
    result: Schemas.GitHook
  }
  'GET /repos/{owner}/{repo}/hooks/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: Schemas.Hook
  }
  'DELETE /repos/{owner}/{repo}/hooks/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/hooks/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; body?: Schemas.EditHookOption | NotGiven }
    result: Schemas.Hook
  }
  'POST /repos/{owner}/{repo}/hooks/{id}/tests': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; query?: { ref?: string | NotGiven } | NotGiven }
    result: null
  }
  'GET /repos/{owner}/{repo}/issue_config': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.IssueConfig
  }
  'GET /repos/{owner}/{repo}/issue_config/validate': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.IssueConfigValidation
  }
  'GET /repos/{owner}/{repo}/issue_templates': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.IssueTemplate[] | null
    item: Schemas.IssueTemplate
  }
  'GET /repos/{owner}/{repo}/issues': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: {
      state?: 'closed' | 'open' | 'all' | NotGiven
      /** Exact names, separated by commas. An issue must have all of them. */
      labels?: string | NotGiven
      q?: string | NotGiven
      /** With none, pull requests come too. */
      type?: 'issues' | 'pulls' | NotGiven
      milestones?: string | NotGiven
      /** By the time of the last update, not of creation. */
      since?: string | Date | NotGiven
      /** By the time of the last update, not of creation. */
      before?: string | Date | NotGiven
      created_by?: string | NotGiven
      /** The assignee's login, despite its name. */
      assigned_by?: string | NotGiven
      mentioned_by?: string | NotGiven
      page?: number | NotGiven
      limit?: number | NotGiven
      /** Ignored by Gitea, and by Forgejo before 11. */
      sort?: 'relevance' | 'latest' | 'oldest' | 'recentupdate' | 'leastupdate' | 'mostcomment' | 'leastcomment' | 'nearduedate' | 'farduedate' | NotGiven
    } | NotGiven }
    result: Schemas.Issue[]
    item: Schemas.Issue
  }
  'POST /repos/{owner}/{repo}/issues': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateIssueOption }
    result: Schemas.Issue
  }
  'GET /repos/{owner}/{repo}/issues/comments': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { since?: string | Date | NotGiven; before?: string | Date | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Comment[]
    item: Schemas.Comment
  }
  'GET /repos/{owner}/{repo}/issues/comments/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: Schemas.Comment | null
  }
  'DELETE /repos/{owner}/{repo}/issues/comments/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/issues/comments/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; body: Schemas.EditIssueCommentOption }
    result: Schemas.Comment | null
  }
  'GET /repos/{owner}/{repo}/issues/comments/{id}/assets': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: Schemas.Attachment[]
    item: Schemas.Attachment
  }
  'POST /repos/{owner}/{repo}/issues/comments/{id}/assets': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; query?: { name?: string | NotGiven; updated_at?: string | Date | NotGiven } | NotGiven; body: Upload }
    result: Schemas.Attachment
  }
  'GET /repos/{owner}/{repo}/issues/comments/{id}/assets/{attachment_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number; attachment_id: number } }
    result: Schemas.Attachment
  }
  'DELETE /repos/{owner}/{repo}/issues/comments/{id}/assets/{attachment_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number; attachment_id: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/issues/comments/{id}/assets/{attachment_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number; attachment_id: number }; body?: Schemas.EditAttachmentOptions | NotGiven }
    result: Schemas.Attachment
  }
  'GET /repos/{owner}/{repo}/issues/comments/{id}/reactions': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: Schemas.Reaction[] | null
    item: Schemas.Reaction
  }
  'POST /repos/{owner}/{repo}/issues/comments/{id}/reactions': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; body: Schemas.EditReactionOption }
    result: Schemas.Reaction
  }
  'DELETE /repos/{owner}/{repo}/issues/comments/{id}/reactions': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; body: Schemas.EditReactionOption }
    result: null
  }
  'GET /repos/{owner}/{repo}/issues/pinned': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.Issue[]
    item: Schemas.Issue
  }
  'GET /repos/{owner}/{repo}/issues/{index}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: Schemas.Issue
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/issues/{index}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body?: Schemas.EditIssueOption | NotGiven }
    result: Schemas.Issue
  }
  'GET /repos/{owner}/{repo}/issues/{index}/assets': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: Schemas.Attachment[]
    item: Schemas.Attachment
  }
  'POST /repos/{owner}/{repo}/issues/{index}/assets': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { name?: string | NotGiven; updated_at?: string | Date | NotGiven } | NotGiven; body: Upload }
    result: Schemas.Attachment
  }
  'GET /repos/{owner}/{repo}/issues/{index}/assets/{attachment_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; attachment_id: number } }
    result: Schemas.Attachment
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/assets/{attachment_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; attachment_id: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/issues/{index}/assets/{attachment_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; attachment_id: number }; body?: Schemas.EditAttachmentOptions | NotGiven }
    result: Schemas.Attachment
  }
  'GET /repos/{owner}/{repo}/issues/{index}/blocks': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Issue[]
    item: Schemas.Issue
  }
  'POST /repos/{owner}/{repo}/issues/{index}/blocks': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.IssueMeta }
    result: Schemas.Issue
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/blocks': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.IssueMeta }
    result: Schemas.Issue
  }
  'GET /repos/{owner}/{repo}/issues/{index}/comments': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { since?: string | Date | NotGiven; before?: string | Date | NotGiven } | NotGiven }
    result: Schemas.Comment[]
    item: Schemas.Comment
  }
  'POST /repos/{owner}/{repo}/issues/{index}/comments': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.CreateIssueCommentOption }
    result: Schemas.Comment
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/comments/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/issues/{index}/comments/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number }; body: Schemas.EditIssueCommentOption }
    result: Schemas.Comment | null | (Omit<Schemas.Comment, 'user'> & { user: null })
  }
  'POST /repos/{owner}/{repo}/issues/{index}/deadline': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.EditDeadlineOption }
    result: Schemas.IssueDeadline
  }
  'GET /repos/{owner}/{repo}/issues/{index}/dependencies': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Issue[]
    item: Schemas.Issue
  }
  'POST /repos/{owner}/{repo}/issues/{index}/dependencies': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.IssueMeta }
    result: Schemas.Issue
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/dependencies': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.IssueMeta }
    result: Schemas.Issue
  }
  'GET /repos/{owner}/{repo}/issues/{index}/labels': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: Schemas.Label[]
    item: Schemas.Label
  }
  'PUT /repos/{owner}/{repo}/issues/{index}/labels': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.IssueLabelsOption }
    result: Schemas.Label[]
  }
  'POST /repos/{owner}/{repo}/issues/{index}/labels': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.IssueLabelsOption }
    result: Schemas.Label[]
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/labels': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body?: Schemas.DeleteLabelsOption | NotGiven }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/labels/{identifier}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; identifier: number | string }; body?: Schemas.DeleteLabelsOption | NotGiven }
    result: null
  }
  'POST /repos/{owner}/{repo}/issues/{index}/pin': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/pin': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/issues/{index}/pin/{position}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; position: number } }
    result: null
  }
  'GET /repos/{owner}/{repo}/issues/{index}/reactions': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Reaction[] | null
    item: Schemas.Reaction
  }
  'POST /repos/{owner}/{repo}/issues/{index}/reactions': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.EditReactionOption }
    result: Schemas.Reaction
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/reactions': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.EditReactionOption }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/stopwatch/delete': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: null
  }
  'POST /repos/{owner}/{repo}/issues/{index}/stopwatch/start': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: null
  }
  'POST /repos/{owner}/{repo}/issues/{index}/stopwatch/stop': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: null
  }
  'GET /repos/{owner}/{repo}/issues/{index}/subscriptions': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /repos/{owner}/{repo}/issues/{index}/subscriptions/check': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: Schemas.WatchInfo
  }
  'PUT /repos/{owner}/{repo}/issues/{index}/subscriptions/{user}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; user: string } }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/subscriptions/{user}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; user: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/issues/{index}/timeline': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { since?: string | Date | NotGiven; page?: number | NotGiven; limit?: number | NotGiven; before?: string | Date | NotGiven } | NotGiven }
    result: Schemas.TimelineComment[] | null
    item: Schemas.TimelineComment
  }
  'GET /repos/{owner}/{repo}/issues/{index}/times': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { user?: string | NotGiven; since?: string | Date | NotGiven; before?: string | Date | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.TrackedTime[]
    item: Schemas.TrackedTime
  }
  'POST /repos/{owner}/{repo}/issues/{index}/times': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.AddTimeOption }
    result: Schemas.TrackedTime
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/times': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/issues/{index}/times/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number } }
    result: null
  }
  'GET /repos/{owner}/{repo}/keys': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { key_id?: number | NotGiven; fingerprint?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.DeployKey[]
    item: Schemas.DeployKey
  }
  'POST /repos/{owner}/{repo}/keys': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateKeyOption }
    result: Schemas.DeployKey
  }
  'GET /repos/{owner}/{repo}/keys/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: Schemas.DeployKey
  }
  'DELETE /repos/{owner}/{repo}/keys/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: null
  }
  'GET /repos/{owner}/{repo}/labels': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { sort?: 'mostissues' | 'leastissues' | 'reversealphabetically' | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Label[]
    item: Schemas.Label
  }
  'POST /repos/{owner}/{repo}/labels': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateLabelOption }
    result: Schemas.Label
  }
  'GET /repos/{owner}/{repo}/labels/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: Schemas.Label
  }
  'DELETE /repos/{owner}/{repo}/labels/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/labels/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; body?: Schemas.EditLabelOption | NotGiven }
    result: Schemas.Label
  }
  'GET /repos/{owner}/{repo}/languages': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Record<string, number>
  }
  'GET /repos/{owner}/{repo}/media/{filepath}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; filepath: string }; query?: { ref?: string | NotGiven } | NotGiven }
    result: Bytes
  }
  'GET /repos/{owner}/{repo}/milestones': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { state?: Schemas.StateType | 'all' | NotGiven; name?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Milestone[]
    item: Schemas.Milestone
  }
  'POST /repos/{owner}/{repo}/milestones': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateMilestoneOption }
    result: Schemas.Milestone
  }
  'GET /repos/{owner}/{repo}/milestones/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number | string } }
    result: Schemas.Milestone
  }
  'DELETE /repos/{owner}/{repo}/milestones/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number | string } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/milestones/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number | string }; body?: Schemas.EditMilestoneOption | NotGiven }
    result: Schemas.Milestone
  }
  'POST /repos/{owner}/{repo}/mirror-sync': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'GET /repos/{owner}/{repo}/new_pin_allowed': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.NewIssuePinsAllowed
  }
  'GET /repos/{owner}/{repo}/notifications': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { all?: boolean | NotGiven; 'status-types'?: readonly ('unread' | 'read' | 'pinned')[] | NotGiven; 'subject-type'?: readonly ('issue' | 'pull' | 'repository')[] | NotGiven; since?: string | Date | NotGiven; before?: string | Date | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.NotificationThread[]
    item: Schemas.NotificationThread
  }
  'PUT /repos/{owner}/{repo}/notifications': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { all?: boolean | NotGiven; 'status-types'?: readonly ('unread' | 'read' | 'pinned')[] | NotGiven; 'to-status'?: 'unread' | 'read' | 'pinned' | NotGiven; last_read_at?: string | Date | NotGiven } | NotGiven }
    result: Schemas.NotificationThread[] | null
  }
  'GET /repos/{owner}/{repo}/pulls': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: {
      state?: 'open' | 'closed' | 'all' | NotGiven
      sort?: 'oldest' | 'recentupdate' | 'recentclose' | 'leastupdate' | 'mostcomment' | 'leastcomment' | 'priority' | NotGiven
      /** A milestone's id, not its title. */
      milestone?: number | NotGiven
      /** Ids of labels, not their names. */
      labels?: readonly number[] | NotGiven
      poster?: string | NotGiven
      /** Ignored by Gitea, and by Forgejo before 16. */
      base?: string | NotGiven
      /** Ignored by Gitea, and by Forgejo before 16. */
      head?: string | NotGiven
      page?: number | NotGiven
      limit?: number | NotGiven
    } | NotGiven }
    result: Schemas.PullRequest[]
    item: Schemas.PullRequest
  }
  'POST /repos/{owner}/{repo}/pulls': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreatePullRequestOption }
    result: Schemas.PullRequest
  }
  'GET /repos/{owner}/{repo}/pulls/pinned': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.PullRequest[]
    item: Schemas.PullRequest
  }
  'GET /repos/{owner}/{repo}/pulls/{base}/{head}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; base: string; head: string } }
    result: Schemas.PullRequest
  }
  'GET /repos/{owner}/{repo}/pulls/{index}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: Schemas.PullRequest
  }
  'PATCH /repos/{owner}/{repo}/pulls/{index}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body?: Schemas.EditPullRequestOption | NotGiven }
    result: Schemas.PullRequest
  }
  'GET /repos/{owner}/{repo}/pulls/{index}.{diffType}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; diffType: 'diff' | 'patch' }; query?: { binary?: boolean | NotGiven } | NotGiven }
    result: string
  }
  'GET /repos/{owner}/{repo}/pulls/{index}/commits': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { page?: number | NotGiven; limit?: number | NotGiven; verification?: boolean | NotGiven; files?: boolean | NotGiven } | NotGiven }
    result: Schemas.Commit[]
    item: Schemas.Commit
  }
  'GET /repos/{owner}/{repo}/pulls/{index}/files': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { 'skip-to'?: string | NotGiven; whitespace?: 'ignore-all' | 'ignore-change' | 'ignore-eol' | 'show-all' | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ChangedFile[]
    item: Schemas.ChangedFile
  }
  'GET /repos/{owner}/{repo}/pulls/{index}/merge': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: null
  }
  'POST /repos/{owner}/{repo}/pulls/{index}/merge': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body: Schemas.MergePullRequestOption }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/pulls/{index}/merge': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number } }
    result: null
  }
  'POST /repos/{owner}/{repo}/pulls/{index}/requested_reviewers': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body?: Schemas.PullReviewRequestOptions | NotGiven }
    result: Schemas.PullReview[]
  }
  'DELETE /repos/{owner}/{repo}/pulls/{index}/requested_reviewers': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body?: Schemas.PullReviewRequestOptions | NotGiven }
    result: null
  }
  'GET /repos/{owner}/{repo}/pulls/{index}/reviews': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.PullReview[]
    item: Schemas.PullReview
  }
  'POST /repos/{owner}/{repo}/pulls/{index}/reviews': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; body?: Schemas.CreatePullReviewOptions | NotGiven }
    result: Schemas.PullReview
  }
  'GET /repos/{owner}/{repo}/pulls/{index}/reviews/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number } }
    result: Schemas.PullReview
  }
  'POST /repos/{owner}/{repo}/pulls/{index}/reviews/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number }; body?: Schemas.SubmitPullReviewOptions | NotGiven }
    result: Schemas.PullReview
  }
  'DELETE /repos/{owner}/{repo}/pulls/{index}/reviews/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number } }
    result: null
  }
  'GET /repos/{owner}/{repo}/pulls/{index}/reviews/{id}/comments': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number } }
    result: Schemas.PullReviewComment[]
    item: Schemas.PullReviewComment
  }
  'POST /repos/{owner}/{repo}/pulls/{index}/reviews/{id}/comments': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number }; body: Schemas.CreatePullReviewCommentOptions }
    result: Schemas.PullReviewComment
  }
  'GET /repos/{owner}/{repo}/pulls/{index}/reviews/{id}/comments/{comment}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number; comment: number } }
    result: Schemas.PullReviewComment
  }
  'DELETE /repos/{owner}/{repo}/pulls/{index}/reviews/{id}/comments/{comment}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number; comment: number } }
    result: null
  }
  'POST /repos/{owner}/{repo}/pulls/{index}/reviews/{id}/dismissals': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number }; body?: Schemas.DismissPullReviewOptions | NotGiven }
    result: Schemas.PullReview
  }
  'POST /repos/{owner}/{repo}/pulls/{index}/reviews/{id}/undismissals': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number; id: number } }
    result: Schemas.PullReview
  }
  'POST /repos/{owner}/{repo}/pulls/{index}/update': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; index: number }; query?: { style?: 'merge' | 'rebase' | NotGiven } | NotGiven }
    result: null
  }
  'GET /repos/{owner}/{repo}/push_mirrors': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.PushMirror[]
    item: Schemas.PushMirror
  }
  'POST /repos/{owner}/{repo}/push_mirrors': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreatePushMirrorOption }
    result: Schemas.PushMirror
  }
  'POST /repos/{owner}/{repo}/push_mirrors-sync': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'GET /repos/{owner}/{repo}/push_mirrors/{name}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; name: string } }
    result: Schemas.PushMirror
  }
  'DELETE /repos/{owner}/{repo}/push_mirrors/{name}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; name: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/raw/{filepath}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; filepath: string }; query?: { ref?: string | NotGiven } | NotGiven }
    result: Bytes
  }
  'GET /repos/{owner}/{repo}/releases': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { draft?: boolean | NotGiven; 'pre-release'?: boolean | NotGiven; q?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Release[]
    item: Schemas.Release
  }
  'POST /repos/{owner}/{repo}/releases': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateReleaseOption }
    result: Schemas.Release
  }
  'GET /repos/{owner}/{repo}/releases/latest': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.Release
  }
  'GET /repos/{owner}/{repo}/releases/tags/{tag}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; tag: string } }
    result: Schemas.Release
  }
  'DELETE /repos/{owner}/{repo}/releases/tags/{tag}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; tag: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/releases/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: Schemas.Release
  }
  'DELETE /repos/{owner}/{repo}/releases/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/releases/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; body?: Schemas.EditReleaseOption | NotGiven }
    result: Schemas.Release
  }
  'GET /repos/{owner}/{repo}/releases/{id}/assets': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: Schemas.Attachment[]
    item: Schemas.Attachment
  }
  'POST /repos/{owner}/{repo}/releases/{id}/assets': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; query?: { name?: string | NotGiven } | NotGiven; body: Upload }
    result: Schemas.Attachment
  }
  'GET /repos/{owner}/{repo}/releases/{id}/assets/{attachment_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number; attachment_id: number } }
    result: Schemas.Attachment
  }
  'DELETE /repos/{owner}/{repo}/releases/{id}/assets/{attachment_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number; attachment_id: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/releases/{id}/assets/{attachment_id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number; attachment_id: number }; body?: Schemas.EditAttachmentOptions | NotGiven }
    result: Schemas.Attachment
  }
  'GET /repos/{owner}/{repo}/reviewers': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /repos/{owner}/{repo}/signing-key.gpg': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: string
  }
  'GET /repos/{owner}/{repo}/stargazers': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /repos/{owner}/{repo}/statuses/{sha}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string }; query?: { sort?: 'oldest' | 'recentupdate' | 'leastupdate' | 'leastindex' | 'highestindex' | NotGiven; state?: 'pending' | 'success' | 'error' | 'failure' | 'warning' | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.CommitStatus[]
    item: Schemas.CommitStatus
  }
  'POST /repos/{owner}/{repo}/statuses/{sha}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; sha: string }; body: Schemas.CreateStatusOption }
    result: Schemas.CommitStatus
  }
  'GET /repos/{owner}/{repo}/subscribers': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /repos/{owner}/{repo}/subscription': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.WatchInfo
  }
  'PUT /repos/{owner}/{repo}/subscription': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.WatchInfo
  }
  'DELETE /repos/{owner}/{repo}/subscription': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'GET /repos/{owner}/{repo}/sync_fork': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.SyncForkInfo
  }
  'POST /repos/{owner}/{repo}/sync_fork': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'GET /repos/{owner}/{repo}/sync_fork/{branch}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; branch: string } }
    result: Schemas.SyncForkInfo
  }
  'POST /repos/{owner}/{repo}/sync_fork/{branch}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; branch: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/tag_protections': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.TagProtection[]
    item: Schemas.TagProtection
  }
  'POST /repos/{owner}/{repo}/tag_protections': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateTagProtectionOption }
    result: Schemas.TagProtection
  }
  'GET /repos/{owner}/{repo}/tag_protections/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: Schemas.TagProtection
  }
  'DELETE /repos/{owner}/{repo}/tag_protections/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/tag_protections/{id}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; id: number }; body?: Schemas.EditTagProtectionOption | NotGiven }
    result: Schemas.TagProtection
  }
  'GET /repos/{owner}/{repo}/tags': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Tag[]
    item: Schemas.Tag
  }
  'POST /repos/{owner}/{repo}/tags': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateTagOption }
    result: Schemas.Tag
  }
  'GET /repos/{owner}/{repo}/tags/{tag}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; tag: string } }
    result: Schemas.Tag
  }
  'DELETE /repos/{owner}/{repo}/tags/{tag}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; tag: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/teams': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.Team[]
    item: Schemas.Team
  }
  'GET /repos/{owner}/{repo}/teams/{team}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; team: string } }
    result: Schemas.Team
  }
  'PUT /repos/{owner}/{repo}/teams/{team}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; team: string } }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/teams/{team}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; team: string } }
    result: null
  }
  'GET /repos/{owner}/{repo}/times': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { user?: string | NotGiven; since?: string | Date | NotGiven; before?: string | Date | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.TrackedTime[]
    item: Schemas.TrackedTime
  }
  'GET /repos/{owner}/{repo}/times/{user}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; user: string } }
    result: Schemas.TrackedTime[]
    item: Schemas.TrackedTime
  }
  'GET /repos/{owner}/{repo}/topics': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.TopicName
    item: string
  }
  'PUT /repos/{owner}/{repo}/topics': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.RepoTopicOptions }
    result: null
  }
  'PUT /repos/{owner}/{repo}/topics/{topic}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; topic: string } }
    result: null
  }
  'DELETE /repos/{owner}/{repo}/topics/{topic}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; topic: string } }
    result: null
  }
  'POST /repos/{owner}/{repo}/transfer': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.TransferRepoOption }
    result: Schemas.Repository
  }
  'POST /repos/{owner}/{repo}/transfer/accept': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.Repository
  }
  'POST /repos/{owner}/{repo}/transfer/reject': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: Schemas.Repository
  }
  'POST /repos/{owner}/{repo}/wiki/new': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; body: Schemas.CreateWikiPageOptions }
    result: Schemas.WikiPage
  }
  'GET /repos/{owner}/{repo}/wiki/page/{pageName}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; pageName: string } }
    result: Schemas.WikiPage
  }
  'DELETE /repos/{owner}/{repo}/wiki/page/{pageName}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; pageName: string } }
    result: null
  }
  'PATCH /repos/{owner}/{repo}/wiki/page/{pageName}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; pageName: string }; body: Schemas.CreateWikiPageOptions }
    result: Schemas.WikiPage
  }
  'GET /repos/{owner}/{repo}/wiki/pages': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.WikiPageMetaData[]
    item: Schemas.WikiPageMetaData
  }
  'GET /repos/{owner}/{repo}/wiki/revisions/{pageName}': {
    options: { params: { owner?: string | NotGiven; repo?: string | NotGiven; pageName: string }; query?: { page?: number | NotGiven } | NotGiven }
    result: Schemas.WikiCommitList
    item: Schemas.WikiCommit
  }
  'POST /repos/{template_owner}/{template_repo}/generate': {
    options: { params: { template_owner: string; template_repo: string }; body: Schemas.GenerateRepoOption }
    result: Schemas.Repository
  }
  'GET /repositories/{id}': {
    options: { params: { id: number } }
    result: Schemas.Repository
  }
  'GET /settings/api': {
    options: unknown
    result: Schemas.GeneralAPISettings
  }
  'GET /settings/attachment': {
    options: unknown
    result: Schemas.GeneralAttachmentSettings
  }
  'GET /settings/repository': {
    options: unknown
    result: Schemas.GeneralRepoSettings
  }
  'GET /settings/ui': {
    options: unknown
    result: Schemas.GeneralUISettings
  }
  'GET /signing-key.gpg': {
    options: unknown
    result: string
  }
  'GET /signing-key.ssh': {
    options: unknown
    result: string
  }
  'GET /teams/{id}': {
    options: { params: { id: number } }
    result: Schemas.Team
  }
  'DELETE /teams/{id}': {
    options: { params: { id: number } }
    result: null
  }
  'PATCH /teams/{id}': {
    options: { params: { id: number }; body?: Schemas.EditTeamOption | NotGiven }
    result: Schemas.Team
  }
  'GET /teams/{id}/activities/feeds': {
    options: { params: { id: number }; query?: { date?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Activity[]
    item: Schemas.Activity
  }
  'GET /teams/{id}/members': {
    options: { params: { id: number }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /teams/{id}/members/{username}': {
    options: { params: { id: number; username: string } }
    result: Schemas.User
  }
  'PUT /teams/{id}/members/{username}': {
    options: { params: { id: number; username: string } }
    result: null
  }
  'DELETE /teams/{id}/members/{username}': {
    options: { params: { id: number; username: string } }
    result: null
  }
  'GET /teams/{id}/repos': {
    options: { params: { id: number }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Repository[]
    item: Schemas.Repository
  }
  'GET /teams/{id}/repos/{org}/{repo}': {
    options: { params: { id: number; org: string; repo?: string | NotGiven } }
    result: Schemas.Repository
  }
  'PUT /teams/{id}/repos/{org}/{repo}': {
    options: { params: { id: number; org: string; repo?: string | NotGiven } }
    result: null
  }
  'DELETE /teams/{id}/repos/{org}/{repo}': {
    options: { params: { id: number; org: string; repo?: string | NotGiven } }
    result: null
  }
  'GET /topics/search': {
    options: { query: { q: string; page?: number | NotGiven; limit?: number | NotGiven } }
    result: { topics: Schemas.TopicResponse[] }
    item: Schemas.TopicResponse
  }
  'GET /user': {
    options: unknown
    result: Schemas.User
  }
  'GET /user/actions/runners': {
    options: { query?: { visible?: boolean | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ActionRunner[]
    item: Schemas.ActionRunner
  }
  'POST /user/actions/runners': {
    options: { body: Schemas.RegisterRunnerOptions }
    result: Schemas.RegisterRunnerResponse
  }
  'GET /user/actions/runners/jobs': {
    options: { query?: { labels?: string | NotGiven } | NotGiven }
    result: Schemas.ActionRunJob[] | null
    item: Schemas.ActionRunJob
  }
  'GET /user/actions/runners/registration-token': {
    options: unknown
    result: Schemas.RegistrationToken
  }
  'GET /user/actions/runners/{runner_id}': {
    options: { params: { runner_id: number | string } }
    result: Schemas.ActionRunner
  }
  'DELETE /user/actions/runners/{runner_id}': {
    options: { params: { runner_id: number | string } }
    result: null
  }
  'PUT /user/actions/secrets/{secretname}': {
    options: { params: { secretname: string }; body: Schemas.CreateOrUpdateSecretOption }
    result: null
  }
  'DELETE /user/actions/secrets/{secretname}': {
    options: { params: { secretname: string } }
    result: null
  }
  'GET /user/actions/variables': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.ActionVariable[]
    item: Schemas.ActionVariable
  }
  'GET /user/actions/variables/{variablename}': {
    options: { params: { variablename: string } }
    result: Schemas.ActionVariable
  }
  'PUT /user/actions/variables/{variablename}': {
    options: { params: { variablename: string }; body: Schemas.UpdateVariableOption }
    result: null
  }
  'POST /user/actions/variables/{variablename}': {
    options: { params: { variablename: string }; body: Schemas.CreateVariableOption }
    result: null
  }
  'DELETE /user/actions/variables/{variablename}': {
    options: { params: { variablename: string } }
    result: null
  }
  'POST /user/activitypub/follow': {
    options: { body: Schemas.APRemoteFollowOption }
    result: null
  }
  'GET /user/applications/oauth2': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.OAuth2Application[]
    item: Schemas.OAuth2Application
  }
  'POST /user/applications/oauth2': {
    options: { body: Schemas.CreateOAuth2ApplicationOptions }
    result: Schemas.OAuth2Application
  }
  'GET /user/applications/oauth2/{id}': {
    options: { params: { id: number } }
    result: Schemas.OAuth2Application
  }
  'DELETE /user/applications/oauth2/{id}': {
    options: { params: { id: number } }
    result: null
  }
  'PATCH /user/applications/oauth2/{id}': {
    options: { params: { id: number }; body: Schemas.CreateOAuth2ApplicationOptions }
    result: Schemas.OAuth2Application
  }
  'POST /user/avatar': {
    options: { body: Schemas.UpdateUserAvatarOption }
    result: null
  }
  'DELETE /user/avatar': {
    options: unknown
    result: null
  }
  'PUT /user/block/{username}': {
    options: { params: { username: string } }
    result: null
  }
  'GET /user/emails': {
    options: unknown
    result: Schemas.Email[]
    item: Schemas.Email
  }
  'POST /user/emails': {
    options: { body: Schemas.CreateEmailOption }
    result: Schemas.Email[]
  }
  'DELETE /user/emails': {
    options: { body: Schemas.DeleteEmailOption }
    result: null
  }
  'GET /user/followers': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /user/following': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /user/following/{username}': {
    options: { params: { username: string } }
    result: null
  }
  'PUT /user/following/{username}': {
    options: { params: { username: string } }
    result: null
  }
  'DELETE /user/following/{username}': {
    options: { params: { username: string } }
    result: null
  }
  'GET /user/gpg_key_token': {
    options: unknown
    result: string
  }
  'POST /user/gpg_key_verify': {
    options: { body: Schemas.VerifyGPGKeyOption }
    result: Schemas.GPGKey
  }
  'GET /user/gpg_keys': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.GPGKey[]
    item: Schemas.GPGKey
  }
  'POST /user/gpg_keys': {
    options: { body: Schemas.CreateGPGKeyOption }
    result: Schemas.GPGKey
  }
  'GET /user/gpg_keys/{id}': {
    options: { params: { id: number } }
    result: Schemas.GPGKey
  }
  'DELETE /user/gpg_keys/{id}': {
    options: { params: { id: number } }
    result: null
  }
  'GET /user/hooks': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Hook[]
    item: Schemas.Hook
  }
  'POST /user/hooks': {
    options: { body: Schemas.CreateHookOption }
    result: Schemas.Hook
  }
  'GET /user/hooks/{id}': {
    options: { params: { id: number } }
    result: Schemas.Hook
  }
  'DELETE /user/hooks/{id}': {
    options: { params: { id: number } }
    result: null
  }
  'PATCH /user/hooks/{id}': {
    options: { params: { id: number }; body?: Schemas.EditHookOption | NotGiven }
    result: Schemas.Hook
  }
  'GET /user/keys': {
    options: { query?: { fingerprint?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.PublicKey[]
    item: Schemas.PublicKey
  }
  'POST /user/keys': {
    options: { body: Schemas.CreateKeyOption }
    result: Schemas.PublicKey
  }
  'GET /user/keys/{id}': {
    options: { params: { id: number } }
    result: Schemas.PublicKey
  }
  'DELETE /user/keys/{id}': {
    options: { params: { id: number } }
    result: null
  }
  'GET /user/list_blocked': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.BlockedUser[]
    item: Schemas.BlockedUser
  }
  'GET /user/orgs': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Organization[]
    item: Schemas.Organization
  }
  'GET /user/quota': {
    options: unknown
    result: Schemas.QuotaInfo
  }
  'GET /user/quota/artifacts': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.QuotaUsedArtifactList
    item: Schemas.QuotaUsedArtifact
  }
  'GET /user/quota/attachments': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.QuotaUsedAttachmentList
    item: Schemas.QuotaUsedAttachment
  }
  'GET /user/quota/check': {
    options: { query: { subject: string } }
    result: boolean
  }
  'GET /user/quota/packages': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.QuotaUsedPackageList
    item: Schemas.QuotaUsedPackage
  }
  'GET /user/repos': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven; order_by?: 'name' | 'id' | 'newest' | 'oldest' | 'recentupdate' | 'leastupdate' | 'reversealphabetically' | 'alphabetically' | 'reversesize' | 'size' | 'reversegitsize' | 'gitsize' | 'reverselfssize' | 'lfssize' | 'moststars' | 'feweststars' | 'mostforks' | 'fewestforks' | NotGiven } | NotGiven }
    result: Schemas.Repository[]
    item: Schemas.Repository
  }
  'POST /user/repos': {
    options: { body: Schemas.CreateRepoOption }
    result: Schemas.Repository
  }
  'GET /user/settings': {
    options: unknown
    result: Schemas.UserSettings
  }
  'PATCH /user/settings': {
    options: { body?: Schemas.UserSettingsOptions | NotGiven }
    result: Schemas.UserSettings
  }
  'GET /user/starred': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Repository[]
    item: Schemas.Repository
  }
  'GET /user/starred/{owner}/{repo}': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'PUT /user/starred/{owner}/{repo}': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'DELETE /user/starred/{owner}/{repo}': {
    options: { params?: { owner?: string | NotGiven; repo?: string | NotGiven } | NotGiven }
    result: null
  }
  'GET /user/stopwatches': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.StopWatch[]
    item: Schemas.StopWatch
  }
  'GET /user/subscriptions': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Repository[]
    item: Schemas.Repository
  }
  'GET /user/teams': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Team[]
    item: Schemas.Team
  }
  'GET /user/times': {
    options: { query?: { page?: number | NotGiven; limit?: number | NotGiven; since?: string | Date | NotGiven; before?: string | Date | NotGiven } | NotGiven }
    result: Schemas.TrackedTime[]
    item: Schemas.TrackedTime
  }
  'PUT /user/unblock/{username}': {
    options: { params: { username: string } }
    result: null
  }
  'GET /users/search': {
    options: { query?: { q?: string | NotGiven; uid?: number | NotGiven; sort?: 'oldest' | 'newest' | 'alphabetically' | 'reversealphabetically' | 'recentupdate' | 'leastupdate' | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: { data: Schemas.User[]; ok: boolean }
    item: Schemas.User
  }
  'GET /users/{username}': {
    options: { params: { username: string } }
    result: Schemas.User
  }
  'GET /users/{username}/activities/feeds': {
    options: { params: { username: string }; query?: { 'only-performed-by'?: boolean | NotGiven; date?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Activity[]
    item: Schemas.Activity
  }
  'GET /users/{username}/followers': {
    options: { params: { username: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /users/{username}/following': {
    options: { params: { username: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.User[]
    item: Schemas.User
  }
  'GET /users/{username}/following/{target}': {
    options: { params: { username: string; target: string } }
    result: null
  }
  'GET /users/{username}/gpg_keys': {
    options: { params: { username: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.GPGKey[]
    item: Schemas.GPGKey
  }
  'GET /users/{username}/heatmap': {
    options: { params: { username: string } }
    result: Schemas.UserHeatmapData[]
    item: Schemas.UserHeatmapData
  }
  'GET /users/{username}/keys': {
    options: { params: { username: string }; query?: { fingerprint?: string | NotGiven; page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.PublicKey[]
    item: Schemas.PublicKey
  }
  'GET /users/{username}/orgs': {
    options: { params: { username: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Organization[]
    item: Schemas.Organization
  }
  'GET /users/{username}/orgs/{org}/permissions': {
    options: { params: { username: string; org: string } }
    result: Schemas.OrganizationPermissions
  }
  'GET /users/{username}/repos': {
    options: { params: { username: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Repository[]
    item: Schemas.Repository
  }
  'GET /users/{username}/starred': {
    options: { params: { username: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Repository[]
    item: Schemas.Repository
  }
  'GET /users/{username}/subscriptions': {
    options: { params: { username: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.Repository[]
    item: Schemas.Repository
  }
  'GET /users/{username}/tokens': {
    options: { params: { username: string }; query?: { page?: number | NotGiven; limit?: number | NotGiven } | NotGiven }
    result: Schemas.AccessToken[]
    item: Schemas.AccessToken
  }
  'POST /users/{username}/tokens': {
    options: { params: { username: string }; body: Schemas.CreateAccessTokenOption }
    result: Schemas.AccessToken
  }
  'DELETE /users/{username}/tokens/{token}': {
    options: { params: { username: string; token: number | string } }
    result: null
  }
  'GET /version': {
    options: unknown
    result: Schemas.ServerVersion
  }
}

/** The server's own objects, as routes take and give them. */
export namespace Schemas {
  interface APRemoteFollowOption {
    target: string
  }
  interface AccessToken {
    id: number
    name: string
    /** Forgejo only. */
    repositories?: Schemas.RepositoryMeta[] | null
    scopes: string[] | null
    sha1: string
    token_last_eight: string
  }
  /** Forgejo's fields. Gitea answers with others. */
  interface ActionArtifact {
    archive_download_url: string
    created_at: string
    expired: boolean
    expires_at: string
    id: number
    name: string
    run_id: number
    size_in_bytes: number
    updated_at: string
  }
  /** Forgejo's fields. Gitea answers with others. */
  interface ActionRun {
    ScheduleID: number
    approved_by: number
    commit_sha: string
    created: string
    /** In nanoseconds, and left out while it is zero. */
    duration?: Schemas.Duration
    event: string
    event_payload: string
    html_url: string
    id: number
    /** The run's number, as in its URL. The API's paths take `id`. */
    index_in_repo: number
    is_fork_pull_request: boolean
    is_ref_deleted: boolean
    need_approval: boolean
    prettyref: string
    repository: Schemas.Repository
    started: string
    status: string
    stopped: string
    title: string
    trigger_event: string
    trigger_user: Schemas.User
    updated: string
    workflow_id: string
  }
  /** Forgejo's fields. Gitea answers with others. */
  interface ActionRunJob {
    attempt: number
    handle: string
    id: number
    name: string
    needs: string[] | null
    owner_id: number
    repo_id: number
    runs_on: string[] | null
    status: string
    task_id: number
  }
  /** Forgejo's fields. Gitea answers with others. */
  interface ActionRunner {
    description: string
    ephemeral: boolean
    id: number
    labels: string[] | null
    name: string
    owner_id: number
    repo_id: number
    status: 'offline' | 'idle' | 'active'
    uuid: string
    version: string
  }
  interface ActionTask {
    created_at: string
    display_title: string
    event: string
    head_branch: string
    head_sha: string
    id: number
    name: string
    run_number: number
    run_started_at: string
    status: string
    updated_at: string
    url: string
    workflow_id: string
  }
  interface ActionTaskResponse {
    total_count: number
    workflow_runs: Schemas.ActionTask[]
  }
  interface ActionVariable {
    data: string
    name: string
    owner_id: number
    repo_id: number
  }
  interface Activity {
    act_user: Schemas.User | null
    act_user_id: number
    comment: Schemas.Comment | (Omit<Schemas.Comment, 'user'> & { user: null }) | null
    comment_id: number
    content: string
    created: string
    id: number
    is_private: boolean
    op_type: 'create_repo' | 'rename_repo' | 'star_repo' | 'watch_repo' | 'commit_repo' | 'create_issue' | 'create_pull_request' | 'transfer_repo' | 'push_tag' | 'comment_issue' | 'merge_pull_request' | 'close_issue' | 'reopen_issue' | 'close_pull_request' | 'reopen_pull_request' | 'delete_tag' | 'delete_branch' | 'mirror_sync_push' | 'mirror_sync_create' | 'mirror_sync_delete' | 'approve_pull_request' | 'reject_pull_request' | 'comment_pull' | 'publish_release' | 'pull_review_dismissed' | 'pull_request_ready_for_review' | 'auto_merge_pull_request'
    ref_name: string
    repo: Schemas.Repository | null
    repo_id: number
    user_id: number
  }
  interface ActivityPub {
    '@context': string
  }
  interface AddCollaboratorOption {
    permission?: 'read' | 'write' | 'admin' | NotGiven
  }
  interface AddTimeOption {
    created?: string | Date | NotGiven
    /** In seconds. */
    time: number
    user_name?: string | NotGiven
  }
  interface AnnotatedTag {
    /** Forgejo only. */
    archive_download_count?: Schemas.TagArchiveDownloadCount
    message: string
    object: Schemas.AnnotatedTagObject
    sha: string
    tag: string
    tagger: Schemas.CommitUser
    url: string
    verification: Schemas.PayloadCommitVerification
  }
  interface AnnotatedTagObject {
    sha: string
    type: string
    url: string
  }
  interface Attachment {
    /** Outside the API. `request` takes it as it is, and resolves the bytes. */
    browser_download_url: string
    created_at: string
    download_count: number
    id: number
    name: string
    size: number
    /** Forgejo only. */
    type?: 'attachment' | 'external'
    uuid: string
  }
  interface BlockedUser {
    block_id: number
    created_at: string
  }
  interface Branch {
    commit: Schemas.PayloadCommit
    effective_branch_protection_name: string
    enable_status_check: boolean
    name: string
    protected: boolean
    required_approvals: number
    status_check_contexts: string[] | null
    user_can_merge: boolean
    user_can_push: boolean
  }
  interface BranchProtection {
    /** Forgejo only. */
    apply_to_admins?: boolean
    approvals_whitelist_teams: string[]
    approvals_whitelist_username: string[]
    block_on_official_review_requests: boolean
    block_on_outdated_branch: boolean
    block_on_rejected_reviews: boolean
    branch_name: string
    created_at: string
    dismiss_stale_approvals: boolean
    enable_approvals_whitelist: boolean
    enable_merge_whitelist: boolean
    enable_push: boolean
    enable_push_whitelist: boolean
    enable_status_check: boolean
    ignore_stale_approvals: boolean
    merge_whitelist_teams: string[]
    merge_whitelist_usernames: string[]
    protected_file_patterns: string
    push_whitelist_deploy_keys: boolean
    push_whitelist_teams: string[]
    push_whitelist_usernames: string[]
    require_signed_commits: boolean
    required_approvals: number
    rule_name: string
    status_check_contexts: string[] | null
    unprotected_file_patterns: string
    updated_at: string
  }
  interface ChangeFileOperation {
    /** Base64, not the text itself. */
    content?: string | NotGiven
    from_path?: string | NotGiven
    operation: 'create' | 'update' | 'delete'
    path: string
    /** The sha of the file's present blob, not of a commit. */
    sha?: string | NotGiven
  }
  interface ChangeFilesOptions {
    author?: Schemas.Identity | NotGiven
    branch?: string | NotGiven
    committer?: Schemas.Identity | NotGiven
    dates?: Schemas.CommitDateOptions | NotGiven
    files: readonly Schemas.ChangeFileOperation[]
    message?: string | NotGiven
    new_branch?: string | NotGiven
    signoff?: boolean | NotGiven
  }
  interface ChangedFile {
    additions: number
    changes: number
    contents_url: string
    deletions: number
    filename: string
    html_url: string
    previous_filename?: string
    raw_url: string
    status: string
  }
  interface CombinedStatus {
    commit_url: string
    repository: Schemas.Repository | null
    sha: string
    /** Covers only the statuses on this page, so it is no verdict on the commit. */
    state: Schemas.CommitStatusState
    statuses: Schemas.CommitStatus[] | null
    total_count: number
    url: string
  }
  interface Comment {
    assets: Schemas.Attachment[]
    body: string
    created_at: string
    html_url: string
    id: number
    issue_url: string
    original_author: string
    original_author_id: number
    pull_request_url: string
    updated_at: string
    user: Schemas.User
  }
  interface Commit {
    author: Schemas.User | null
    commit: Schemas.RepoCommit
    committer: Schemas.User | null
    created: string
    files: Schemas.CommitAffectedFiles[] | null
    html_url: string
    parents: Schemas.CommitMeta[]
    sha: string
    stats: Schemas.CommitStats | null
    url: string
  }
  interface CommitAffectedFiles {
    filename: string
    status: string
  }
  interface CommitDateOptions {
    author?: string | Date | NotGiven
    committer?: string | Date | NotGiven
  }
  interface CommitMeta {
    created: string
    sha: string
    url: string
  }
  interface CommitStats {
    additions: number
    deletions: number
    total: number
  }
  interface CommitStatus {
    context: string
    created_at: string
    creator: Schemas.User | null
    description: string
    id: number
    /** Sent as `state`. On Forgejo a skipped job is `'success'`, and a cancelled one `'failure'`. */
    status: Schemas.CommitStatusState
    target_url: string
    updated_at: string
    url: string
  }
  type CommitStatusState = 'pending' | 'success' | 'failure' | 'error' | 'warning' | 'skipped' | (string & {})
  interface CommitUser {
    date: string
    email: string
    name: string
  }
  interface Compare {
    commits: Schemas.Commit[]
    /** Forgejo only. */
    files?: Schemas.CommitAffectedFiles[]
    total_commits: number
  }
  interface ContentsResponse {
    _links: Schemas.FileLinksResponse
    /** Base64. Empty or `null` over 10 MiB, and only a pointer for a file in Git LFS. */
    content: string | null
    download_url: string | null
    encoding: string | null
    git_url: string | null
    html_url: string | null
    last_commit_sha: string
    /** Forgejo only. */
    last_commit_when?: string
    name: string
    path: string
    /** The blob's sha, not a commit's. */
    sha: string
    size: number
    submodule_git_url: string | null
    target: string | null
    type: string
    url: string
  }
  interface CreateAccessTokenOption {
    name: string
    repositories?: readonly Schemas.RepoTargetOption[] | NotGiven
    scopes?: readonly string[] | NotGiven
  }
  interface CreateBranchProtectionOption {
    apply_to_admins?: boolean | NotGiven
    approvals_whitelist_teams?: readonly string[] | NotGiven
    approvals_whitelist_username?: readonly string[] | NotGiven
    block_on_official_review_requests?: boolean | NotGiven
    block_on_outdated_branch?: boolean | NotGiven
    block_on_rejected_reviews?: boolean | NotGiven
    branch_name?: string | NotGiven
    dismiss_stale_approvals?: boolean | NotGiven
    enable_approvals_whitelist?: boolean | NotGiven
    enable_merge_whitelist?: boolean | NotGiven
    enable_push?: boolean | NotGiven
    enable_push_whitelist?: boolean | NotGiven
    enable_status_check?: boolean | NotGiven
    ignore_stale_approvals?: boolean | NotGiven
    merge_whitelist_teams?: readonly string[] | NotGiven
    merge_whitelist_usernames?: readonly string[] | NotGiven
    protected_file_patterns?: string | NotGiven
    push_whitelist_deploy_keys?: boolean | NotGiven
    push_whitelist_teams?: readonly string[] | NotGiven
    push_whitelist_usernames?: readonly string[] | NotGiven
    require_signed_commits?: boolean | NotGiven
    required_approvals?: number | NotGiven
    rule_name?: string | NotGiven
    status_check_contexts?: readonly string[] | NotGiven
    unprotected_file_patterns?: string | NotGiven
  }
  interface CreateBranchRepoOption {
    new_branch_name: string
    old_branch_name?: string | NotGiven
    old_ref_name?: string | NotGiven
  }
  interface CreateEmailOption {
    emails: readonly string[]
  }
  interface CreateFileOptions {
    author?: Schemas.Identity | NotGiven
    branch?: string | NotGiven
    committer?: Schemas.Identity | NotGiven
    /** Base64, not the text itself. */
    content: string
    dates?: Schemas.CommitDateOptions | NotGiven
    message?: string | NotGiven
    new_branch?: string | NotGiven
    signoff?: boolean | NotGiven
  }
  interface CreateForkOption {
    name?: string | NotGiven
    organization?: string | NotGiven
  }
  interface CreateGPGKeyOption {
    armored_public_key: string
    armored_signature?: string | NotGiven
  }
  interface CreateHookOption {
    active?: boolean | NotGiven
    authorization_header?: string | NotGiven
    branch_filter?: string | NotGiven
    config: Schemas.CreateHookOptionConfig
    events?: readonly string[] | NotGiven
    type: 'forgejo' | 'dingtalk' | 'discord' | 'gitea' | 'gogs' | 'msteams' | 'slack' | 'telegram' | 'feishu' | 'wechatwork' | 'packagist'
  }
  type CreateHookOptionConfig = Record<string, string>
  interface CreateIssueCommentOption {
    body: string
    updated_at?: string | Date | NotGiven
  }
  interface CreateIssueOption {
    assignee?: string | NotGiven
    assignees?: readonly string[] | NotGiven
    body?: string | NotGiven
    closed?: boolean | NotGiven
    due_date?: string | Date | NotGiven
    /** Ids of labels, not their names. */
    labels?: readonly number[] | NotGiven
    /** A milestone's id, not its title. */
    milestone?: number | NotGiven
    ref?: string | NotGiven
    title: string
  }
  interface CreateKeyOption {
    key: string
    read_only?: boolean | NotGiven
    title: string
  }
  interface CreateLabelOption {
    color: string
    description?: string | NotGiven
    exclusive?: boolean | NotGiven
    is_archived?: boolean | NotGiven
    name: string
  }
  interface CreateMilestoneOption {
    description?: string | NotGiven
    due_on?: string | Date | NotGiven
    state?: 'open' | 'closed' | NotGiven
    title: string
  }
  interface CreateOAuth2ApplicationOptions {
    confidential_client?: boolean | NotGiven
    name: string
    redirect_uris: readonly string[]
  }
  interface CreateOrUpdateSecretOption {
    data: string
  }
  interface CreateOrgOption {
    description?: string | NotGiven
    email?: string | NotGiven
    full_name?: string | NotGiven
    location?: string | NotGiven
    repo_admin_change_team_access?: boolean | NotGiven
    username: string
    visibility?: 'public' | 'limited' | 'private' | NotGiven
    website?: string | NotGiven
  }
  interface CreatePullRequestOption {
    assignee?: string | NotGiven
    assignees?: readonly string[] | NotGiven
    base: string
    body?: string | NotGiven
    due_date?: string | Date | NotGiven
    head: string
    /** Ids of labels, not their names. */
    labels?: readonly number[] | NotGiven
    /** A milestone's id, not its title. */
    milestone?: number | NotGiven
    /** A title that starts with `WIP:` makes a draft. There is no field for that. */
    title: string
  }
  interface CreatePullReviewComment {
    body: string
    /** A line number in the new file, not a position in the diff. */
    new_position?: number | NotGiven
    /** A line number in the old file, not a position in the diff. */
    old_position?: number | NotGiven
    path: string
  }
  type CreatePullReviewCommentOptions = Schemas.CreatePullReviewComment
  interface CreatePullReviewOptions {
    body?: string | NotGiven
    comments?: readonly Schemas.CreatePullReviewComment[] | NotGiven
    commit_id?: string | NotGiven
    /** `'APPROVED'`, where GitHub has `'APPROVE'`. With none, the review stays pending. */
    event?: 'APPROVED' | 'PENDING' | 'COMMENT' | 'REQUEST_CHANGES' | NotGiven
  }
  interface CreatePushMirrorOption {
    branch_filter?: string | NotGiven
    interval?: string | NotGiven
    remote_address: string
    remote_password?: string | NotGiven
    remote_username?: string | NotGiven
    sync_on_commit?: boolean | NotGiven
    use_ssh?: boolean | NotGiven
  }
  interface CreateQuotaGroupOptions {
    name: string
    rules?: readonly Schemas.CreateQuotaRuleOptions[] | NotGiven
  }
  interface CreateQuotaRuleOptions {
    limit?: number | NotGiven
    name: string
    subjects?: readonly string[] | NotGiven
  }
  interface CreateReleaseOption {
    body?: string | NotGiven
    draft?: boolean | NotGiven
    hide_archive_links?: boolean | NotGiven
    name?: string | NotGiven
    prerelease?: boolean | NotGiven
    tag_name: string
    /** Ignored if the tag exists, wherever that tag is. */
    target_commitish?: string | NotGiven
  }
  interface CreateRepoOption {
    auto_init?: boolean | NotGiven
    default_branch?: string | NotGiven
    description?: string | NotGiven
    gitignores?: string | NotGiven
    issue_labels?: string | NotGiven
    license?: string | NotGiven
    name: string
    object_format_name?: 'sha1' | 'sha256' | NotGiven
    private?: boolean | NotGiven
    readme?: string | NotGiven
    template?: boolean | NotGiven
    trust_model?: 'default' | 'collaborator' | 'committer' | 'collaboratorcommitter' | NotGiven
  }
  interface CreateStatusOption {
    context?: string | NotGiven
    description?: string | NotGiven
    state: 'pending' | 'success' | 'failure' | 'error' | 'warning' | 'skipped'
    target_url?: string | NotGiven
  }
  interface CreateTagOption {
    message?: string | NotGiven
    tag_name: string
    target?: string | NotGiven
  }
  interface CreateTagProtectionOption {
    name_pattern: string
    whitelist_teams?: readonly string[] | NotGiven
    whitelist_usernames?: readonly string[] | NotGiven
  }
  interface CreateTeamOption {
    can_create_org_repo?: boolean | NotGiven
    description?: string | NotGiven
    includes_all_repositories?: boolean | NotGiven
    name: string
    permission?: 'read' | 'write' | 'admin' | NotGiven
    units?: readonly string[] | NotGiven
    units_map?: Record<string, string> | NotGiven
  }
  interface CreateUserOption {
    created_at?: string | Date | NotGiven
    email: string
    full_name?: string | NotGiven
    login_name?: string | NotGiven
    must_change_password?: boolean | NotGiven
    password?: string | NotGiven
    restricted?: boolean | NotGiven
    send_notify?: boolean | NotGiven
    source_id?: number | NotGiven
    username: string
    visibility?: 'public' | 'limited' | 'private' | NotGiven
  }
  interface CreateVariableOption {
    value: string
  }
  interface CreateWikiPageOptions {
    /** Base64, not the text itself. */
    content_base64: string
    message?: string | NotGiven
    title?: string | NotGiven
  }
  interface Cron {
    exec_times: number
    name: string
    next: string
    prev: string
    schedule: string
  }
  interface DeleteEmailOption {
    emails: readonly string[]
  }
  interface DeleteFileOptions {
    author?: Schemas.Identity | NotGiven
    branch?: string | NotGiven
    committer?: Schemas.Identity | NotGiven
    dates?: Schemas.CommitDateOptions | NotGiven
    message?: string | NotGiven
    new_branch?: string | NotGiven
    /** The sha of the file's present blob, not of a commit. */
    sha: string
    signoff?: boolean | NotGiven
  }
  interface DeleteLabelsOption {
    updated_at?: string | Date | NotGiven
  }
  interface DeployKey {
    created_at: string
    fingerprint: string
    id: number
    key: string
    key_id: number
    read_only: boolean
    repository?: Schemas.Repository
    title: string
    url: string
  }
  interface DismissPullReviewOptions {
    message?: string | NotGiven
    priors?: boolean | NotGiven
  }
  interface DispatchWorkflowOption {
    /** Text only. For a boolean input, Forgejo before 14 reads `'on'` as true, and `'true'` as false. */
    inputs?: Record<string, string> | NotGiven
    ref: string
    return_run_info?: boolean | NotGiven
  }
  interface DispatchWorkflowRun {
    id: number
    jobs: string[]
    run_number: number
  }
  type Duration = number
  interface EditAttachmentOptions {
    browser_download_url?: string | NotGiven
    name?: string | NotGiven
  }
  interface EditBranchProtectionOption {
    apply_to_admins?: boolean | NotGiven
    approvals_whitelist_teams?: readonly string[] | NotGiven
    approvals_whitelist_username?: readonly string[] | NotGiven
    block_on_official_review_requests?: boolean | NotGiven
    block_on_outdated_branch?: boolean | NotGiven
    block_on_rejected_reviews?: boolean | NotGiven
    dismiss_stale_approvals?: boolean | NotGiven
    enable_approvals_whitelist?: boolean | NotGiven
    enable_merge_whitelist?: boolean | NotGiven
    enable_push?: boolean | NotGiven
    enable_push_whitelist?: boolean | NotGiven
    enable_status_check?: boolean | NotGiven
    ignore_stale_approvals?: boolean | NotGiven
    merge_whitelist_teams?: readonly string[] | NotGiven
    merge_whitelist_usernames?: readonly string[] | NotGiven
    protected_file_patterns?: string | NotGiven
    push_whitelist_deploy_keys?: boolean | NotGiven
    push_whitelist_teams?: readonly string[] | NotGiven
    push_whitelist_usernames?: readonly string[] | NotGiven
    require_signed_commits?: boolean | NotGiven
    required_approvals?: number | NotGiven
    status_check_contexts?: readonly string[] | NotGiven
    unprotected_file_patterns?: string | NotGiven
  }
  interface EditDeadlineOption {
    due_date: string | Date | null
  }
  interface EditGitHookOption {
    content?: string | NotGiven
  }
  interface EditHookOption {
    active?: boolean | NotGiven
    authorization_header?: string | NotGiven
    branch_filter?: string | NotGiven
    config?: Record<string, string> | NotGiven
    events?: readonly string[] | NotGiven
  }
  interface EditIssueCommentOption {
    body: string
    updated_at?: string | Date | NotGiven
  }
  interface EditIssueOption {
    assignee?: string | NotGiven
    /** Logins. They replace all the present assignees. */
    assignees?: readonly string[] | NotGiven
    body?: string | NotGiven
    due_date?: string | Date | NotGiven
    /** A milestone's id, not its title. */
    milestone?: number | NotGiven
    ref?: string | NotGiven
    state?: Schemas.StateType | NotGiven
    title?: string | NotGiven
    unset_due_date?: boolean | NotGiven
    updated_at?: string | Date | NotGiven
  }
  interface EditLabelOption {
    color?: string | NotGiven
    description?: string | NotGiven
    exclusive?: boolean | NotGiven
    is_archived?: boolean | NotGiven
    name?: string | NotGiven
  }
  interface EditMilestoneOption {
    description?: string | NotGiven
    due_on?: string | Date | NotGiven
    state?: Schemas.StateType | NotGiven
    title?: string | NotGiven
  }
  interface EditOrgOption {
    description?: string | NotGiven
    email?: string | NotGiven
    full_name?: string | NotGiven
    location?: string | NotGiven
    repo_admin_change_team_access?: boolean | NotGiven
    visibility?: 'public' | 'limited' | 'private' | NotGiven
    website?: string | NotGiven
  }
  interface EditPullRequestOption {
    allow_maintainer_edit?: boolean | NotGiven
    assignee?: string | NotGiven
    /** Logins. They replace all the present assignees. */
    assignees?: readonly string[] | NotGiven
    base?: string | NotGiven
    body?: string | NotGiven
    due_date?: string | Date | NotGiven
    /** Ids of labels, not their names. They replace all the present labels. */
    labels?: readonly number[] | NotGiven
    /** A milestone's id, not its title. */
    milestone?: number | NotGiven
    state?: Schemas.StateType | NotGiven
    /** A title that starts with `WIP:` makes a draft. There is no field for that. */
    title?: string | NotGiven
    unset_due_date?: boolean | NotGiven
  }
  interface EditQuotaRuleOptions {
    limit?: number | NotGiven
    subjects?: readonly string[] | NotGiven
  }
  interface EditReactionOption {
    content: string
  }
  interface EditReleaseOption {
    /** Empty text changes nothing. */
    body?: string | NotGiven
    draft?: boolean | NotGiven
    hide_archive_links?: boolean | NotGiven
    name?: string | NotGiven
    prerelease?: boolean | NotGiven
    tag_name?: string | NotGiven
    target_commitish?: string | NotGiven
  }
  interface EditRepoOption {
    allow_fast_forward_only_merge?: boolean | NotGiven
    allow_manual_merge?: boolean | NotGiven
    allow_merge_commits?: boolean | NotGiven
    allow_rebase?: boolean | NotGiven
    allow_rebase_explicit?: boolean | NotGiven
    allow_rebase_update?: boolean | NotGiven
    allow_squash_merge?: boolean | NotGiven
    archived?: boolean | NotGiven
    autodetect_manual_merge?: boolean | NotGiven
    default_allow_maintainer_edit?: boolean | NotGiven
    default_branch?: string | NotGiven
    default_delete_branch_after_merge?: boolean | NotGiven
    default_merge_style?: Schemas.MergePullRequestOption['Do'] | 'rebase-update-only' | NotGiven
    default_update_style?: 'merge' | 'rebase' | NotGiven
    description?: string | NotGiven
    enable_prune?: boolean | NotGiven
    external_tracker?: Schemas.ExternalTrackerInput | NotGiven
    external_wiki?: Schemas.ExternalWikiInput | NotGiven
    globally_editable_wiki?: boolean | NotGiven
    has_actions?: boolean | NotGiven
    has_issues?: boolean | NotGiven
    has_packages?: boolean | NotGiven
    has_projects?: boolean | NotGiven
    has_pull_requests?: boolean | NotGiven
    has_releases?: boolean | NotGiven
    has_wiki?: boolean | NotGiven
    ignore_whitespace_conflicts?: boolean | NotGiven
    internal_tracker?: Schemas.InternalTrackerInput | NotGiven
    mirror_interval?: string | NotGiven
    name?: string | NotGiven
    private?: boolean | NotGiven
    template?: boolean | NotGiven
    website?: string | NotGiven
    wiki_branch?: string | NotGiven
  }
  interface EditTagProtectionOption {
    name_pattern?: string | NotGiven
    whitelist_teams?: readonly string[] | NotGiven
    whitelist_usernames?: readonly string[] | NotGiven
  }
  interface EditTeamOption {
    can_create_org_repo?: boolean | NotGiven
    description?: string | NotGiven
    includes_all_repositories?: boolean | NotGiven
    name?: string | NotGiven
    permission?: 'read' | 'write' | 'admin' | NotGiven
    units?: readonly string[] | NotGiven
    units_map?: Record<string, string> | NotGiven
  }
  interface EditUserOption {
    active?: boolean | NotGiven
    admin?: boolean | NotGiven
    allow_create_organization?: boolean | NotGiven
    allow_git_hook?: boolean | NotGiven
    allow_import_local?: boolean | NotGiven
    description?: string | NotGiven
    email?: string | NotGiven
    full_name?: string | NotGiven
    hide_email?: boolean | NotGiven
    location?: string | NotGiven
    login_name?: string | NotGiven
    max_repo_creation?: number | NotGiven
    must_change_password?: boolean | NotGiven
    password?: string | NotGiven
    prohibit_login?: boolean | NotGiven
    pronouns?: string | NotGiven
    restricted?: boolean | NotGiven
    source_id?: number | NotGiven
    visibility?: 'public' | 'limited' | 'private' | NotGiven
    website?: string | NotGiven
  }
  interface Email {
    email: string
    primary: boolean
    user_id: number
    username: string
    verified: boolean
  }
  interface ExternalTracker {
    external_tracker_format: string
    external_tracker_regexp_pattern: string
    external_tracker_style: string
    external_tracker_url: string
  }
  interface ExternalTrackerInput {
    external_tracker_format?: string | NotGiven
    external_tracker_regexp_pattern?: string | NotGiven
    external_tracker_style?: string | NotGiven
    external_tracker_url?: string | NotGiven
  }
  interface ExternalWiki {
    external_wiki_url: string
  }
  interface ExternalWikiInput {
    external_wiki_url?: string | NotGiven
  }
  interface FileCommitResponse {
    author: Schemas.CommitUser
    committer: Schemas.CommitUser
    created: string
    html_url: string
    message: string
    parents: Schemas.CommitMeta[]
    sha: string
    tree: Schemas.CommitMeta
    url: string
  }
  interface FileDeleteResponse {
    commit: Schemas.FileCommitResponse
    content: null
    verification: Schemas.PayloadCommitVerification
  }
  interface FileLinksResponse {
    git: string
    html: string
    self: string
  }
  interface FileResponse {
    commit: Schemas.FileCommitResponse
    content: Schemas.ContentsResponse | null
    verification: Schemas.PayloadCommitVerification
  }
  interface FilesResponse {
    commit: Schemas.FileCommitResponse
    files: (Schemas.ContentsResponse | null)[]
    verification: Schemas.PayloadCommitVerification
  }
  type ForgeLike = Record<string, unknown>
  type ForgeOutbox = Record<string, unknown>
  interface GPGKey {
    can_certify: boolean
    can_encrypt_comms: boolean
    can_encrypt_storage: boolean
    can_sign: boolean
    created_at: string
    emails: Schemas.GPGKeyEmail[] | null
    expires_at: string
    id: number
    key_id: string
    primary_key_id: string
    public_key: string
    subkeys: Schemas.GPGKey[] | null
    verified: boolean
  }
  interface GPGKeyEmail {
    email: string
    verified: boolean
  }
  interface GeneralAPISettings {
    default_git_trees_per_page: number
    default_max_blob_size: number
    default_paging_num: number
    max_response_items: number
  }
  interface GeneralAttachmentSettings {
    allowed_types: string
    enabled: boolean
    max_files: number
    max_size: number
  }
  interface GeneralRepoSettings {
    /** Forgejo only. */
    forks_disabled?: boolean
    http_git_disabled: boolean
    lfs_disabled: boolean
    migrations_disabled: boolean
    mirrors_disabled: boolean
    stars_disabled: boolean
    time_tracking_disabled: boolean
  }
  interface GeneralUISettings {
    allowed_reactions: string[]
    custom_emojis: string[]
    default_theme: string
  }
  interface GenerateRepoOption {
    avatar?: boolean | NotGiven
    default_branch?: string | NotGiven
    description?: string | NotGiven
    git_content?: boolean | NotGiven
    git_hooks?: boolean | NotGiven
    labels?: boolean | NotGiven
    name: string
    owner: string
    private?: boolean | NotGiven
    protected_branch?: boolean | NotGiven
    topics?: boolean | NotGiven
    webhooks?: boolean | NotGiven
  }
  interface GitBlob {
    /** Base64, not the text itself. */
    content: string | null
    encoding: string | null
    sha: string
    size: number
    url: string
  }
  interface GitEntry {
    mode: string
    path: string
    sha: string
    size: number
    type: string
    url: string
  }
  interface GitHook {
    content?: string
    is_active: boolean
    name: string
  }
  interface GitObject {
    sha: string
    type: string
    url: string
  }
  interface GitTreeResponse {
    page: number
    sha: string
    total_count: number
    tree: Schemas.GitEntry[] | null
    /** On Forgejo, true on the last of several pages too. Go by `total_count`. */
    truncated: boolean
    url: string
  }
  interface GitignoreTemplateInfo {
    name: string
    source: string
  }
  interface Hook {
    active: boolean
    authorization_header: string
    branch_filter: string
    config: Record<string, string>
    /** Forgejo only. */
    content_type?: string
    created_at: string
    events: string[]
    id: number
    /** Forgejo only. */
    metadata?: unknown
    type: string
    updated_at: string
    /** Forgejo only. */
    url?: string
  }
  interface Identity {
    email?: string | NotGiven
    name?: string | NotGiven
  }
  interface InternalTracker {
    allow_only_contributors_to_track_time: boolean
    enable_issue_dependencies: boolean
    enable_time_tracker: boolean
  }
  interface InternalTrackerInput {
    allow_only_contributors_to_track_time?: boolean | NotGiven
    enable_issue_dependencies?: boolean | NotGiven
    enable_time_tracker?: boolean | NotGiven
  }
  interface Issue {
    assets: Schemas.Attachment[]
    assignee: Schemas.User | null
    assignees: Schemas.User[] | null
    body: string
    closed_at: string | null
    comments: number
    created_at: string
    due_date: string | null
    html_url: string
    /** Not the number that people see, and that paths take as `index`: that is `number`. */
    id: number
    is_locked: boolean
    labels: Schemas.Label[]
    milestone: Schemas.Milestone | null
    number: number
    original_author: string
    original_author_id: number
    pin_order: number
    pull_request: Schemas.PullRequestMeta | null
    ref: string
    repository: Schemas.RepositoryMeta
    state: Schemas.StateType
    title: string
    updated_at: string
    url: string
    user: Schemas.User
  }
  interface IssueConfig {
    blank_issues_enabled: boolean
    contact_links: Schemas.IssueConfigContactLink[] | null
  }
  interface IssueConfigContactLink {
    about: string
    name: string
    url: string
  }
  interface IssueConfigValidation {
    message: string
    valid: boolean
  }
  interface IssueDeadline {
    due_date: string
  }
  interface IssueFormField {
    attributes: Record<string, unknown> | null
    id: string
    type: Schemas.IssueFormFieldType
    validations: Record<string, unknown> | null
    visible?: Schemas.IssueFormFieldVisible[]
  }
  type IssueFormFieldType = string
  type IssueFormFieldVisible = string
  interface IssueLabelsOption {
    /** All names or all ids. The server skips an unknown one, and says nothing. */
    labels: readonly string[] | readonly number[]
    updated_at?: string | Date | NotGiven
  }
  interface IssueMeta {
    index: number
    owner: string
    repo: string
  }
  interface IssueTemplate {
    about: string
    body: Schemas.IssueFormField[] | null
    content: string
    file_name: string
    labels: Schemas.IssueTemplateLabels | null
    name: string
    ref: string
    title: string
  }
  type IssueTemplateLabels = string[]
  interface Label {
    /** Hexadecimal, with no `#`. */
    color: string
    description: string
    exclusive: boolean
    id: number
    is_archived: boolean
    name: string
    url: string
  }
  interface LabelTemplate {
    color: string
    description: string
    exclusive: boolean
    name: string
  }
  interface LicenseTemplateInfo {
    body: string
    implementation: string
    key: string
    name: string
    url: string
  }
  interface LicensesTemplateListEntry {
    key: string
    name: string
    url: string
  }
  interface ListActionRunResponse {
    total_count: number
    workflow_runs: Schemas.ActionRun[]
  }
  interface MarkdownOption {
    Context?: string | NotGiven
    Mode?: 'markdown' | 'comment' | 'gfm' | NotGiven
    Text: string
    Wiki?: boolean | NotGiven
  }
  interface MarkupOption {
    BranchPath?: string | NotGiven
    Context?: string | NotGiven
    FilePath?: string | NotGiven
    Mode?: 'markdown' | 'comment' | 'gfm' | 'file' | NotGiven
    Text: string
    Wiki?: boolean | NotGiven
  }
  interface MergePullRequestOption {
    Do: 'merge' | 'rebase' | 'rebase-merge' | 'squash' | 'fast-forward-only' | 'manually-merged'
    MergeCommitID?: string | NotGiven
    MergeMessageField?: string | NotGiven
    MergeTitleField?: string | NotGiven
    delete_branch_after_merge?: boolean | NotGiven
    force_merge?: boolean | NotGiven
    /** The full sha that the head must be. A scheduled merge ignores it. */
    head_commit_id?: string | NotGiven
    /** Waits only for the checks that branch protection requires. */
    merge_when_checks_succeed?: boolean | NotGiven
  }
  interface MigrateRepoOptions {
    auth_password?: string | NotGiven
    auth_token?: string | NotGiven
    auth_username?: string | NotGiven
    clone_addr: string
    description?: string | NotGiven
    issues?: boolean | NotGiven
    labels?: boolean | NotGiven
    lfs?: boolean | NotGiven
    lfs_endpoint?: string | NotGiven
    milestones?: boolean | NotGiven
    mirror?: boolean | NotGiven
    mirror_interval?: string | NotGiven
    private?: boolean | NotGiven
    pull_requests?: boolean | NotGiven
    releases?: boolean | NotGiven
    repo_name: string
    repo_owner?: string | NotGiven
    service?: 'git' | 'github' | 'gitea' | 'gitlab' | 'gogs' | 'onedev' | 'gitbucket' | 'codebase' | NotGiven
    uid?: number | NotGiven
    wiki?: boolean | NotGiven
  }
  interface Milestone {
    closed_at: string | null
    closed_issues: number
    created_at: string
    description: string
    due_on: string | null
    id: number
    open_issues: number
    state: Schemas.StateType
    title: string
    updated_at: string
  }
  interface NewIssuePinsAllowed {
    issues: boolean
    pull_requests: boolean
  }
  interface NodeInfo {
    metadata: Record<string, unknown>
    openRegistrations: boolean
    protocols: string[]
    services: Schemas.NodeInfoServices
    software: Schemas.NodeInfoSoftware
    usage: Schemas.NodeInfoUsage
    version: string
  }
  interface NodeInfoServices {
    inbound: string[]
    outbound: string[]
  }
  interface NodeInfoSoftware {
    homepage: string
    name: string
    repository: string
    version: string
  }
  interface NodeInfoUsage {
    localComments: number
    localPosts: number
    users: Schemas.NodeInfoUsageUsers
  }
  interface NodeInfoUsageUsers {
    activeHalfyear: number
    activeMonth: number
    total: number
  }
  interface Note {
    commit: Schemas.Commit
    message: string
  }
  interface NoteOptions {
    message: string
  }
  interface NotificationCount {
    new: number
  }
  interface NotificationSubject {
    html_url: string
    latest_comment_html_url: string
    latest_comment_url: string
    state: Schemas.StateType | 'merged' | ''
    title: string
    type: Schemas.NotifySubjectType
    url: string
  }
  interface NotificationThread {
    id: number
    pinned: boolean
    repository: Schemas.Repository
    subject: Schemas.NotificationSubject
    unread: boolean
    updated_at: string
    url: string
  }
  type NotifySubjectType = string
  interface OAuth2Application {
    client_id: string
    client_secret: string
    confidential_client: boolean
    created: string
    id: number
    name: string
    redirect_uris: string[]
  }
  interface Organization {
    avatar_url: string
    description: string
    email: string
    full_name: string
    id: number
    location: string
    name: string
    repo_admin_change_team_access: boolean
    username: string
    visibility: string
    website: string
  }
  interface OrganizationPermissions {
    can_create_repository: boolean
    can_read: boolean
    can_write: boolean
    is_admin: boolean
    is_owner: boolean
  }
  interface PRBranchInfo {
    label: string
    ref: string
    repo: Schemas.Repository | null
    repo_id: number
    sha: string
  }
  interface Package {
    created_at: string
    creator: Schemas.User
    html_url: string
    id: number
    name: string
    owner: Schemas.User
    repository: Schemas.Repository | null
    type: string
    version: string
  }
  interface PackageFile {
    /** Forgejo only. */
    Size?: number
    id: number
    md5: string
    name: string
    sha1: string
    sha256: string
    sha512: string
  }
  interface PayloadCommit {
    added: string[] | null
    author: Schemas.PayloadUser
    committer: Schemas.PayloadUser
    id: string
    message: string
    modified: string[] | null
    removed: string[] | null
    timestamp: string
    url: string
    verification: Schemas.PayloadCommitVerification
  }
  interface PayloadCommitVerification {
    payload: string
    reason: string
    signature: string
    signer: Schemas.PayloadUser | null
    verified: boolean
  }
  interface PayloadUser {
    email: string
    name: string
    username: string
  }
  interface Permission {
    admin: boolean
    pull: boolean
    push: boolean
  }
  interface PublicKey {
    created_at: string
    fingerprint: string
    id: number
    key: string
    key_type?: string
    read_only?: boolean
    title?: string
    url: string
    user?: Schemas.User
  }
  interface PullRequest {
    additions?: number
    allow_maintainer_edit: boolean
    assignee: Schemas.User | null
    assignees: Schemas.User[] | null
    base: Schemas.PRBranchInfo
    body: string
    changed_files?: number
    closed_at: string | null
    comments: number
    created_at: string
    deletions?: number
    diff_url: string
    draft: boolean
    due_date: string | null
    /** Forgejo only. */
    flow?: number
    head: Schemas.PRBranchInfo
    html_url: string
    /** Not the number that people see, and that paths take as `index`: that is `number`. */
    id: number
    is_locked: boolean
    labels: Schemas.Label[]
    merge_base: string
    merge_commit_sha: string | null
    /** False for a draft, for a conflict, and while the server rechecks. Checks play no part. */
    mergeable: boolean
    merged: boolean
    merged_at: string | null
    merged_by: Schemas.User | null
    milestone: Schemas.Milestone | null
    number: number
    patch_url: string
    pin_order: number
    requested_reviewers: Schemas.User[] | null
    requested_reviewers_teams: Schemas.Team[] | null
    review_comments?: number
    /** A merged pull request is `'closed'`. */
    state: Schemas.StateType
    title: string
    updated_at: string
    url: string
    user: Schemas.User
  }
  interface PullRequestMeta {
    draft: boolean
    html_url: string
    merged: boolean
    merged_at: string | null
  }
  interface PullReview {
    body: string
    comments_count: number
    commit_id: string
    dismissed: boolean
    html_url: string
    id: number
    official: boolean
    pull_request_url: string
    stale: boolean
    state: Schemas.ReviewStateType
    submitted_at: string
    team: Schemas.Team | null
    updated_at: string
    user: Schemas.User | null
  }
  interface PullReviewComment {
    body: string
    commit_id: string
    created_at: string
    diff_hunk: string
    html_url: string
    id: number
    original_commit_id: string
    original_position: number
    path: string
    position: number
    pull_request_review_id: number
    pull_request_url: string
    resolver: Schemas.User | null
    updated_at: string
    user: Schemas.User
  }
  interface PullReviewRequestOptions {
    reviewers?: readonly string[] | NotGiven
    team_reviewers?: readonly string[] | NotGiven
  }
  interface PushMirror {
    /** Forgejo only. */
    branch_filter?: string
    created: string
    interval: string
    last_error: string
    last_update: string | null
    /** Forgejo only. */
    public_key?: string
    remote_address: string
    remote_name: string
    repo_name: string
    sync_on_commit: boolean
  }
  interface QuotaGroup {
    name?: string
    rules: Schemas.QuotaRuleInfo[] | null
  }
  type QuotaGroupList = Schemas.QuotaGroup[]
  interface QuotaInfo {
    groups: Schemas.QuotaGroupList | null
    used: Schemas.QuotaUsed
  }
  interface QuotaRuleInfo {
    limit: number
    name?: string
    subjects?: string[]
  }
  interface QuotaUsed {
    size: Schemas.QuotaUsedSize
  }
  interface QuotaUsedArtifact {
    html_url: string
    name: string
    size: number
  }
  type QuotaUsedArtifactList = Schemas.QuotaUsedArtifact[]
  interface QuotaUsedAttachment {
    api_url: string
    contained_in: { api_url: string; html_url: string }
    name: string
    size: number
  }
  type QuotaUsedAttachmentList = Schemas.QuotaUsedAttachment[]
  interface QuotaUsedPackage {
    html_url: string
    name: string
    size: number
    type: string
    version: string
  }
  type QuotaUsedPackageList = Schemas.QuotaUsedPackage[]
  interface QuotaUsedSize {
    assets: Schemas.QuotaUsedSizeAssets
    git: Schemas.QuotaUsedSizeGit
    repos: Schemas.QuotaUsedSizeRepos
  }
  interface QuotaUsedSizeAssets {
    artifacts: number
    attachments: Schemas.QuotaUsedSizeAssetsAttachments
    packages: Schemas.QuotaUsedSizeAssetsPackages
  }
  interface QuotaUsedSizeAssetsAttachments {
    issues: number
    releases: number
  }
  interface QuotaUsedSizeAssetsPackages {
    all: number
  }
  interface QuotaUsedSizeGit {
    LFS: number
  }
  interface QuotaUsedSizeRepos {
    private: number
    public: number
  }
  interface Reaction {
    content: string
    created_at: string
    user: Schemas.User
  }
  interface Reference {
    object: Schemas.GitObject
    ref: string
    url: string
  }
  interface RegisterRunnerOptions {
    description?: string | NotGiven
    ephemeral?: boolean | NotGiven
    name: string
  }
  interface RegisterRunnerResponse {
    id: number
    token: string
    uuid: string
  }
  interface RegistrationToken {
    token: string
  }
  interface Release {
    /** Forgejo only. */
    archive_download_count?: Schemas.TagArchiveDownloadCount
    assets: Schemas.Attachment[]
    author: Schemas.User
    body: string
    created_at: string
    draft: boolean
    /** Forgejo only. */
    hide_archive_links?: boolean
    html_url: string
    id: number
    name: string
    prerelease: boolean
    published_at: string
    tag_name: string
    tarball_url: string
    target_commitish: string
    upload_url: string
    url: string
    zipball_url: string
  }
  interface RenameOrgOption {
    new_name: string
  }
  interface RenameUserOption {
    new_username: string
  }
  interface ReplaceFlagsOption {
    flags: readonly string[]
  }
  interface RepoCollaboratorPermission {
    permission: string
    role_name: string
    user: Schemas.User
  }
  interface RepoCommit {
    author: Schemas.CommitUser
    committer: Schemas.CommitUser
    message: string
    tree: Schemas.CommitMeta
    url: string
    verification: Schemas.PayloadCommitVerification | null
  }
  interface RepoTargetOption {
    name: string
    owner: string
  }
  interface RepoTopicOptions {
    topics: readonly string[]
  }
  interface RepoTransfer {
    doer: Schemas.User
    recipient: Schemas.User
    teams: Schemas.Team[] | null
  }
  interface Repository {
    allow_fast_forward_only_merge: boolean
    allow_merge_commits: boolean
    allow_rebase: boolean
    allow_rebase_explicit: boolean
    allow_rebase_update: boolean
    allow_squash_merge: boolean
    archived: boolean
    archived_at: string
    avatar_url: string
    clone_url: string
    created_at: string
    default_allow_maintainer_edit: boolean
    default_branch: string
    default_delete_branch_after_merge: boolean
    default_merge_style: string
    /** Forgejo only. */
    default_update_style?: string
    description: string
    empty: boolean
    external_tracker?: Schemas.ExternalTracker
    external_wiki?: Schemas.ExternalWiki
    fork: boolean
    forks_count: number
    full_name: string
    /** Forgejo only. */
    globally_editable_wiki?: boolean
    has_actions: boolean
    has_issues: boolean
    has_packages: boolean
    has_projects: boolean
    has_pull_requests: boolean
    has_releases: boolean
    has_wiki: boolean
    /** Forgejo only. */
    has_wiki_contents?: boolean
    html_url: string
    id: number
    ignore_whitespace_conflicts: boolean
    internal: boolean
    internal_tracker?: Schemas.InternalTracker
    language: string
    languages_url: string
    link: string
    mirror: boolean
    mirror_interval: string
    mirror_updated: string
    name: string
    object_format_name: 'sha1' | 'sha256'
    open_issues_count: number
    open_pr_counter: number
    original_url: string
    owner: Schemas.User
    parent?: Schemas.Repository | null
    permissions?: Schemas.Permission
    private: boolean
    release_counter: number
    repo_transfer?: Schemas.RepoTransfer | null
    size: number
    ssh_url: string
    stars_count: number
    template: boolean
    topics: string[] | null
    updated_at: string
    url: string
    watchers_count: number
    website: string
    /** Forgejo only. */
    wiki_branch?: string
    /** Forgejo only. */
    wiki_clone_url?: string
    /** Forgejo only. */
    wiki_ssh_url?: string
  }
  interface RepositoryMeta {
    full_name: string
    id: number
    name: string
    owner: string
  }
  type ReviewStateType = 'APPROVED' | 'PENDING' | 'COMMENT' | 'REQUEST_CHANGES' | 'REQUEST_REVIEW' | (string & {})
  interface SearchResults {
    data: Schemas.Repository[]
    ok: boolean
  }
  interface Secret {
    created_at: string
    name: string
  }
  interface ServerVersion {
    version: string
  }
  interface SetUserQuotaGroupsOptions {
    groups: readonly string[]
  }
  type StateType = 'open' | 'closed'
  interface StopWatch {
    created: string
    duration: string
    issue_index: number
    issue_title: string
    repo_name: string
    repo_owner_name: string
    seconds: number
  }
  interface SubmitPullReviewOptions {
    body?: string | NotGiven
    /** `'APPROVED'`, where GitHub has `'APPROVE'`. With none, the review stays pending. */
    event?: 'APPROVED' | 'PENDING' | 'COMMENT' | 'REQUEST_CHANGES' | NotGiven
  }
  interface SyncForkInfo {
    allowed: boolean
    base_commit: string
    commits_behind: number
    fork_commit: string
  }
  interface Tag {
    /** Forgejo only. */
    archive_download_count?: Schemas.TagArchiveDownloadCount
    commit: Schemas.CommitMeta
    /** For an annotated tag, the sha of the tag itself. The commit's is `commit.sha`. */
    id: string
    message: string
    name: string
    tarball_url: string
    zipball_url: string
  }
  interface TagArchiveDownloadCount {
    tar_gz: number
    zip: number
  }
  interface TagProtection {
    created_at: string
    id: number
    name_pattern: string
    updated_at: string
    whitelist_teams: string[]
    whitelist_usernames: string[]
  }
  interface Team {
    can_create_org_repo: boolean
    description: string
    id: number
    includes_all_repositories: boolean
    name: string
    organization: Schemas.Organization | null
    permission: 'none' | 'read' | 'write' | 'admin' | 'owner'
    units: string[] | null
    units_map: Record<string, string> | null
  }
  type TimeStamp = number
  interface TimelineComment {
    assignee: Schemas.User | null
    assignee_team: Schemas.Team | null
    body: string
    created_at: string
    dependent_issue: Schemas.Issue | null
    html_url: string
    id: number
    issue_url: string
    label: Schemas.Label | null
    milestone: Schemas.Milestone | null
    new_ref: string
    new_title: string
    old_milestone: Schemas.Milestone | null
    old_project_id: number
    old_ref: string
    old_title: string
    project_id: number
    pull_request_url: string
    ref_action: string
    ref_comment: Schemas.Comment | null
    ref_commit_sha: string
    ref_issue: Schemas.Issue | null
    removed_assignee: boolean
    resolve_doer: Schemas.User | null
    review_id: number
    tracked_time: Schemas.TrackedTime | null
    type: string
    updated_at: string
    user: Schemas.User
  }
  interface TopicName {
    topics: string[]
  }
  interface TopicResponse {
    created: string
    id: number
    repo_count: number
    topic_name: string
    updated: string
  }
  interface TrackedTime {
    created: string
    id: number
    issue: Schemas.Issue
    issue_id: number
    time: number
    user_id: number
    user_name: string
  }
  interface TransferRepoOption {
    new_owner: string
    team_ids?: readonly number[] | NotGiven
  }
  interface UpdateBranchRepoOption {
    name: string
  }
  interface UpdateFileOptions {
    author?: Schemas.Identity | NotGiven
    branch?: string | NotGiven
    committer?: Schemas.Identity | NotGiven
    /** Base64, not the text itself. */
    content: string
    dates?: Schemas.CommitDateOptions | NotGiven
    from_path?: string | NotGiven
    message?: string | NotGiven
    new_branch?: string | NotGiven
    /** The sha of the file's present blob, not of a commit. */
    sha: string
    signoff?: boolean | NotGiven
  }
  interface UpdateRepoAvatarOption {
    /** Base64. */
    image: string
  }
  interface UpdateUserAvatarOption {
    /** Base64. */
    image: string
  }
  interface UpdateVariableOption {
    name?: string | NotGiven
    value: string
  }
  interface User {
    active: boolean
    avatar_url: string
    created: string
    description: string
    email: string
    followers_count: number
    following_count: number
    full_name: string
    html_url: string
    id: number
    is_admin: boolean
    language: string
    last_login: string
    location: string
    login: string
    login_name: string
    prohibit_login: boolean
    /** Forgejo only. */
    pronouns?: string
    restricted: boolean
    source_id: number
    starred_repos_count: number
    visibility: string
    website: string
  }
  interface UserHeatmapData {
    contributions: number
    timestamp: Schemas.TimeStamp
  }
  interface UserSettings {
    description: string
    diff_view_style: string
    /** Forgejo only. */
    enable_repo_unit_hints?: boolean
    full_name: string
    hide_activity: boolean
    hide_email: boolean
    /** Forgejo only. */
    hide_pronouns?: boolean
    language: string
    location: string
    /** Forgejo only. */
    pronouns?: string
    theme: string
    website: string
  }
  interface UserSettingsOptions {
    description?: string | NotGiven
    diff_view_style?: string | NotGiven
    enable_repo_unit_hints?: boolean | NotGiven
    full_name?: string | NotGiven
    hide_activity?: boolean | NotGiven
    hide_email?: boolean | NotGiven
    hide_pronouns?: boolean | NotGiven
    language?: string | NotGiven
    location?: string | NotGiven
    pronouns?: string | NotGiven
    theme?: string | NotGiven
    website?: string | NotGiven
  }
  interface VerifyGPGKeyOption {
    armored_signature?: string | NotGiven
    key_id: string
  }
  interface WatchInfo {
    created_at: string
    ignored: boolean
    reason: unknown
    repository_url: string
    subscribed: boolean
    url: string
  }
  interface WikiCommit {
    author: Schemas.CommitUser
    commiter: Schemas.CommitUser
    message: string
    sha: string
  }
  interface WikiCommitList {
    commits: Schemas.WikiCommit[]
    count: number
  }
  interface WikiPage {
    commit_count: number
    /** Base64, not the text itself. */
    content_base64: string
    footer: string
    html_url: string
    last_commit: Schemas.WikiCommit
    sidebar: string
    sub_url: string
    title: string
  }
  interface WikiPageMetaData {
    html_url: string
    last_commit: Schemas.WikiCommit
    sub_url: string
    title: string
  }
}
