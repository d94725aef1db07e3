// Where the description and the servers disagree. tests/live/types.test.mjs holds the result to real replies.
// The description marks no field of a reply as present or nullable. Here each is present and not null, unless listed.

const R = '/repos/{owner}/{repo}'
const COMMENT_WITHOUT_USER = "(Omit<Schemas.Comment, 'user'> & { user: null })"

/** Sent as `null` at times: Go writes a nil pointer, list or map so. */
export const NULLABLE = {
  AccessToken: 'repositories scopes',
  ActionRunJob: 'needs runs_on',
  ActionRunner: 'labels',
  Activity: 'act_user comment repo',
  Branch: 'status_check_contexts',
  BranchProtection: 'status_check_contexts',
  CombinedStatus: 'repository statuses',
  Commit: 'author committer files stats',
  CommitStatus: 'creator',
  ContentsResponse: 'content download_url encoding git_url html_url submodule_git_url target',
  FileResponse: 'content',
  GitBlob: 'content encoding',
  GitTreeResponse: 'tree',
  GPGKey: 'emails subkeys',
  Issue: 'assignee assignees closed_at due_date milestone pull_request',
  IssueConfig: 'contact_links',
  IssueFormField: 'attributes validations',
  IssueTemplate: 'body labels',
  Milestone: 'closed_at due_on',
  Package: 'repository',
  PayloadCommit: 'added modified removed',
  PayloadCommitVerification: 'signer',
  PRBranchInfo: 'repo',
  PullRequest: `assignee assignees closed_at due_date merge_commit_sha merged_at merged_by milestone
    requested_reviewers requested_reviewers_teams`,
  PullRequestMeta: 'merged_at',
  PullReview: 'team user',
  PullReviewComment: 'resolver',
  PushMirror: 'last_update',
  QuotaGroup: 'rules',
  QuotaInfo: 'groups',
  RepoCommit: 'verification',
  Repository: 'parent repo_transfer topics',
  RepoTransfer: 'teams',
  Team: 'organization units units_map',
  TimelineComment: `assignee assignee_team dependent_issue label milestone old_milestone ref_comment ref_issue
    resolve_doer tracked_time`,
}

/** Left out of a reply at times. */
export const OMITTED = {
  ActionRun: 'duration',
  ChangedFile: 'previous_filename',
  DeployKey: 'repository',
  GitHook: 'content',
  IssueFormField: 'visible',
  PublicKey: 'key_type read_only title user',
  PullRequest: 'additions changed_files deletions review_comments',
  QuotaGroup: 'name',
  QuotaRuleInfo: 'name subjects',
  Repository: 'external_tracker external_wiki internal_tracker parent permissions repo_transfer',
}

/** Never sent by Gitea, in objects that both servers have. They are optional, so that code runs on either,
 * and on Forgejo 9, which lacks some too. */
export const FORGEJO_ONLY = {
  AccessToken: 'repositories',
  AnnotatedTag: 'archive_download_count',
  Attachment: 'type',
  BranchProtection: 'apply_to_admins',
  Compare: 'files',
  ContentsResponse: 'last_commit_when',
  GeneralRepoSettings: 'forks_disabled',
  Hook: 'content_type metadata url',
  PackageFile: 'Size',
  PullRequest: 'flow',
  PushMirror: 'branch_filter public_key',
  Release: 'archive_download_count hide_archive_links',
  Repository: 'default_update_style globally_editable_wiki has_wiki_contents wiki_branch wiki_clone_url wiki_ssh_url',
  Tag: 'archive_download_count',
  User: 'pronouns',
  UserSettings: 'enable_repo_unit_hints hide_pronouns pronouns',
}

/** Where Gitea has the route but an object of its own. These keep Forgejo's fields, and say so. */
export const OTHER_IN_GITEA = ['ActionArtifact', 'ActionRun', 'ActionRunJob', 'ActionRunner']

/** Keys without which a write is refused, or does nothing or harm. Each entry replaces the description's list. */
export const REQUIRED = {
  APRemoteFollowOption: 'target',
  CreateEmailOption: 'emails',
  CreateMilestoneOption: 'title',
  CreateOAuth2ApplicationOptions: 'name redirect_uris',
  CreatePullRequestOption: 'base head title',
  CreatePullReviewComment: 'body path',
  CreatePushMirrorOption: 'remote_address',
  CreateQuotaGroupOptions: 'name',
  CreateQuotaRuleOptions: 'name',
  CreateStatusOption: 'state',
  CreateTagProtectionOption: 'name_pattern',
  CreateWikiPageOptions: 'content_base64',
  DeleteEmailOption: 'emails',
  EditReactionOption: 'content',
  EditTeamOption: '',
  IssueLabelsOption: 'labels',
  IssueMeta: 'index owner repo',
  MarkdownOption: 'Text',
  MarkupOption: 'Text',
  NoteOptions: 'message',
  ReplaceFlagsOption: 'flags',
  RepoTopicOptions: 'topics',
  UpdateRepoAvatarOption: 'image',
  UpdateUserAvatarOption: 'image',
}

const REVIEW_EVENT = "'APPROVED' | 'PENDING' | 'COMMENT' | 'REQUEST_CHANGES'"
const STATUS_STATE = "'pending' | 'success' | 'failure' | 'error' | 'warning' | 'skipped'"
const VISIBILITY = "'public' | 'limited' | 'private'"
const NOTIFICATION_STATUS = "'unread' | 'read' | 'pinned'"

/**
 * The type of a definition or of one field, where the description's is too wide or too narrow.
 * What is sent takes known words only, since the server reads any other as its default. Replies may hold newer ones.
 * @type {Record<string, string>}
 */
export const TYPES = {
  CommitStatusState: `${STATUS_STATE} | (string & {})`,
  ReviewStateType: `${REVIEW_EVENT} | 'REQUEST_REVIEW' | (string & {})`,
  StateType: "'open' | 'closed'",
  'Activity.comment': `Schemas.Comment | ${COMMENT_WITHOUT_USER}`,
  'CreatePullReviewOptions.event': REVIEW_EVENT,
  'CreateStatusOption.state': STATUS_STATE,
  'CreateUserOption.visibility': VISIBILITY,
  'EditDeadlineOption.due_date': 'string | Date | null',
  'EditIssueOption.state': 'Schemas.StateType',
  'EditMilestoneOption.state': 'Schemas.StateType',
  'EditPullRequestOption.state': 'Schemas.StateType',
  'EditRepoOption.default_merge_style': "Schemas.MergePullRequestOption['Do'] | 'rebase-update-only'",
  'EditRepoOption.default_update_style': "'merge' | 'rebase'",
  'EditUserOption.visibility': VISIBILITY,
  'FileDeleteResponse.content': 'null',
  'FilesResponse.files': '(Schemas.ContentsResponse | null)[]',
  'IssueLabelsOption.labels': 'readonly string[] | readonly number[]',
  'MarkdownOption.Mode': "'markdown' | 'comment' | 'gfm'",
  'MarkupOption.Mode': "'markdown' | 'comment' | 'gfm' | 'file'",
  'NotificationSubject.state': "Schemas.StateType | 'merged' | ''",
  'SubmitPullReviewOptions.event': REVIEW_EVENT,
}

/**
 * The type of a key of a query, keyed by the path and `?key`, for every method that has it.
 * @type {Record<string, string>}
 */
export const QUERY_TYPES = {
  '/notifications?status-types': `readonly (${NOTIFICATION_STATUS})[]`,
  '/notifications?to-status': NOTIFICATION_STATUS,
  '/notifications/threads/{id}?to-status': NOTIFICATION_STATUS,
  '/repos/search?mode': "'fork' | 'source' | 'mirror' | 'collaborative'",
  [`${R}/milestones?state`]: "Schemas.StateType | 'all'",
  [`${R}/notifications?status-types`]: `readonly (${NOTIFICATION_STATUS})[]`,
  [`${R}/notifications?to-status`]: NOTIFICATION_STATUS,
}

const BASE64 = 'Base64, not the text itself.'
const BLOB_SHA = "The sha of the file's present blob, not of a commit."
const LABEL_IDS = 'Ids of labels, not their names.'
const MILESTONE_ID = "A milestone's id, not its title."
const ALL_ASSIGNEES = 'Logins. They replace all the present assignees.'
const DRAFT_TITLE = 'A title that starts with `WIP:` makes a draft. There is no field for that.'
const SUBMITTED = "`'APPROVED'`, where GitHub has `'APPROVE'`. With none, the review stays pending."

/**
 * A comment for each field, or key of a query, that is not what it seems.
 * @type {Record<string, string>}
 */
export const NOTES = {
  'ActionRun.duration': 'In nanoseconds, and left out while it is zero.',
  'ActionRun.index_in_repo': "The run's number, as in its URL. The API's paths take `id`.",
  'AddTimeOption.time': 'In seconds.',
  'Attachment.browser_download_url': 'Outside the API. `request` takes it as it is, and resolves the bytes.',
  'ChangeFileOperation.content': BASE64,
  'ChangeFileOperation.sha': BLOB_SHA,
  'CombinedStatus.state': 'Covers only the statuses on this page, so it is no verdict on the commit.',
  'CommitStatus.status': "Sent as `state`. On Forgejo a skipped job is `'success'`, and a cancelled one `'failure'`.",
  'ContentsResponse.content': 'Base64. Empty or `null` over 10 MiB, and only a pointer for a file in Git LFS.',
  'ContentsResponse.sha': "The blob's sha, not a commit's.",
  'CreateFileOptions.content': BASE64,
  'CreateIssueOption.labels': LABEL_IDS,
  'CreateIssueOption.milestone': MILESTONE_ID,
  'CreatePullRequestOption.labels': LABEL_IDS,
  'CreatePullRequestOption.milestone': MILESTONE_ID,
  'CreatePullRequestOption.title': DRAFT_TITLE,
  'CreatePullReviewComment.new_position': 'A line number in the new file, not a position in the diff.',
  'CreatePullReviewComment.old_position': 'A line number in the old file, not a position in the diff.',
  'CreatePullReviewOptions.event': SUBMITTED,
  'CreateReleaseOption.target_commitish': 'Ignored if the tag exists, wherever that tag is.',
  'CreateWikiPageOptions.content_base64': BASE64,
  'DeleteFileOptions.sha': BLOB_SHA,
  'DispatchWorkflowOption.inputs':
    "Text only. For a boolean input, Forgejo before 14 reads `'on'` as true, and `'true'` as false.",
  'EditIssueOption.assignees': ALL_ASSIGNEES,
  'EditIssueOption.milestone': MILESTONE_ID,
  'EditPullRequestOption.assignees': ALL_ASSIGNEES,
  'EditPullRequestOption.labels': `${LABEL_IDS} They replace all the present labels.`,
  'EditPullRequestOption.milestone': MILESTONE_ID,
  'EditPullRequestOption.title': DRAFT_TITLE,
  'EditReleaseOption.body': 'Empty text changes nothing.',
  'GitBlob.content': BASE64,
  'GitTreeResponse.truncated': 'On Forgejo, true on the last of several pages too. Go by `total_count`.',
  'Issue.id': 'Not the number that people see, and that paths take as `index`: that is `number`.',
  'IssueLabelsOption.labels': 'All names or all ids. The server skips an unknown one, and says nothing.',
  'Label.color': 'Hexadecimal, with no `#`.',
  'MergePullRequestOption.head_commit_id': 'The full sha that the head must be. A scheduled merge ignores it.',
  'MergePullRequestOption.merge_when_checks_succeed': 'Waits only for the checks that branch protection requires.',
  'PullRequest.id': 'Not the number that people see, and that paths take as `index`: that is `number`.',
  'PullRequest.mergeable': 'False for a draft, for a conflict, and while the server rechecks. Checks play no part.',
  'PullRequest.state': "A merged pull request is `'closed'`.",
  'SubmitPullReviewOptions.event': SUBMITTED,
  'Tag.id': "For an annotated tag, the sha of the tag itself. The commit's is `commit.sha`.",
  'UpdateFileOptions.content': BASE64,
  'UpdateFileOptions.sha': BLOB_SHA,
  'UpdateRepoAvatarOption.image': 'Base64.',
  'UpdateUserAvatarOption.image': 'Base64.',
  'WikiPage.content_base64': BASE64,
  [`${R}/commits?sha`]: 'A tag wins over a branch of the same name. `refs/heads/<name>` is always the branch.',
  [`${R}/issues?assigned_by`]: "The assignee's login, despite its name.",
  [`${R}/issues?before`]: 'By the time of the last update, not of creation.',
  [`${R}/issues?labels`]: 'Exact names, separated by commas. An issue must have all of them.',
  [`${R}/issues?since`]: 'By the time of the last update, not of creation.',
  [`${R}/issues?sort`]: 'Ignored by Gitea, and by Forgejo before 11.',
  [`${R}/issues?type`]: 'With none, pull requests come too.',
  [`${R}/pulls?base`]: 'Ignored by Gitea, and by Forgejo before 16.',
  [`${R}/pulls?head`]: 'Ignored by Gitea, and by Forgejo before 16.',
  [`${R}/pulls?labels`]: LABEL_IDS,
  [`${R}/pulls?milestone`]: MILESTONE_ID,
}

/**
 * The type of a path parameter, keyed by the path that ends in it.
 * @type {Record<string, string>}
 */
export const PARAMS = {
  [`${R}/issues/{index}/labels/{identifier}`]: 'number | string',
  [`${R}/milestones/{id}`]: 'number | string',
  '/admin/actions/runners/{runner_id}': 'number | string',
  '/orgs/{org}/actions/runners/{runner_id}': 'number | string',
  [`${R}/actions/runners/{runner_id}`]: 'number | string',
  '/user/actions/runners/{runner_id}': 'number | string',
  '/users/{username}/tokens/{token}': 'number | string',
}

/**
 * What else an operation resolves with. Go writes some empty lists as `null`, and fetch drops a 205's body.
 * @type {Record<string, string>}
 */
export const OTHER_RESULTS = {
  [`GET ${R}/contents/{filepath}`]: 'Schemas.ContentsResponse[]',
  [`PATCH ${R}/issues/{index}/comments/{id}`]: COMMENT_WITHOUT_USER,
  [`GET ${R}/branches`]: 'null',
  [`GET ${R}/issue_templates`]: 'null',
  [`GET ${R}/issues/{index}/timeline`]: 'null',
  [`GET ${R}/issues/{index}/reactions`]: 'null',
  [`GET ${R}/issues/comments/{id}/reactions`]: 'null',
  [`GET ${R}/actions/runners/jobs`]: 'null',
  'GET /admin/actions/runners/jobs': 'null',
  'GET /admin/runners/jobs': 'null',
  'GET /orgs/{org}/actions/runners/jobs': 'null',
  'GET /user/actions/runners/jobs': 'null',
  'PUT /notifications': 'null',
  [`PUT ${R}/notifications`]: 'null',
  'PATCH /notifications/threads/{id}': 'null',
}

/**
 * The list inside a reply that is not paged. A paged reply's list is its only array.
 * @type {Record<string, string>}
 */
export const LIST_KEYS = {
  [`GET ${R}/compare/{basehead}`]: 'commits',
}
