// Where the description and the servers disagree. tests/live/types.test.mjs holds the result to Gitea's replies.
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
  ChangedFile: 'previous_filename',
  DeployKey: 'repository',
  IssueFormField: 'visible',
  PublicKey: 'key_type read_only title user',
  PullRequest: 'additions changed_files deletions review_comments',
  QuotaGroup: 'name',
  QuotaRuleInfo: 'name subjects',
  Repository: 'external_tracker external_wiki internal_tracker parent permissions repo_transfer',
}

/** Never sent by Gitea, in objects that both servers have. They are optional, so that code runs on either. */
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

/**
 * The type of a definition or of one field, where the description's is too wide or too narrow.
 * @type {Record<string, string>}
 */
export const TYPES = {
  CommitStatusState: "'pending' | 'success' | 'failure' | 'error' | 'warning' | 'skipped' | (string & {})",
  ReviewStateType: "'APPROVED' | 'PENDING' | 'COMMENT' | 'REQUEST_CHANGES' | 'REQUEST_REVIEW' | (string & {})",
  StateType: "'open' | 'closed'",
  'Activity.comment': `Schemas.Comment | ${COMMENT_WITHOUT_USER}`,
  'EditDeadlineOption.due_date': 'string | Date | null',
  'EditIssueOption.state': 'Schemas.StateType',
  'EditMilestoneOption.state': 'Schemas.StateType',
  'EditPullRequestOption.state': 'Schemas.StateType',
  'FileDeleteResponse.content': 'null',
  'FilesResponse.files': '(Schemas.ContentsResponse | null)[]',
  'IssueLabelsOption.labels': 'readonly string[] | readonly number[]',
  'NotificationSubject.state': "Schemas.StateType | 'merged' | ''",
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
