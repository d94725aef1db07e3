//! How each write is recovered after a lost reply. Every POST has a row. Unless one says otherwise,
//! a PUT or PATCH is `Repeat` and a DELETE is `Done(404)`.

use super::Route;
use Same::*;

#[derive(Clone, Copy, Debug)]
pub enum Recovery {
    /// A second send changes nothing more.
    Repeat,
    /// Likewise, and this status in answer to it shows that the first one worked.
    Done(u16),
    /// It makes an item that can be read back.
    Find(&'static Find),
    /// It makes a commit, which the branch's history shows.
    Commit,
    Merge,
    /// Nothing shows it, or its reply holds a secret that no later read gives.
    Never,
}

#[derive(Clone, Copy, Debug)]
pub struct Find {
    /// The list that holds the item, or the item's own path. A leading `.` is the path of the write.
    /// A placeholder takes the body's field, else the path's; `a|b` tries both, and `me` is our login.
    pub at: &'static str,
    pub same: &'static [Same],
    /// The item's field that names who made it.
    pub author: Option<&'static str>,
    /// The item's time of creation. Without one, what is already there is read before the first send.
    pub made: Option<&'static str>,
    pub result: Answer,
    /// The write makes the item go, or stop passing the tests, instead.
    pub removes: bool,
    /// In place of `at`, when the path's `{sha}` is not a full one.
    pub at_ref: Option<&'static str>,
    /// The write's field that names the branch that it makes.
    pub branch: Option<&'static str>,
}

/// A test of an item against the write. The first name is the write's field, and the second the item's.
#[derive(Clone, Copy, Debug)]
pub enum Same {
    /// A text of one name on both sides. Left out, it is stored empty.
    Text(&'static str),
    /// Left out, the server chooses.
    IfSent(&'static str, &'static str),
    /// In any letter case.
    Name(&'static str, &'static str),
    /// Stored in a form that we cannot always predict, so a difference rules nothing out.
    Likely(&'static str, &'static str),
    /// The server cuts a long one. Left out, it chooses.
    Title(&'static str),
    /// Git drops its comment lines and some of its blanks.
    TagMessage,
    Color,
    /// Labels, assignees and milestone.
    Triage,
    /// A fork's head is sent as `owner:branch`, and listed as `branch`.
    Head,
    /// The item points at the commit that the write's ref names.
    PointsAt(&'static str, &'static str),
    /// The item's field has this value.
    Holds(&'static str, &'static str),
    /// Two fields of the item agree.
    Agree(&'static str, &'static str),
    /// A review's state and count of comments.
    Review,
    /// A run's workflow, ref and inputs.
    Run,
}

/// What stands in for the lost reply.
#[derive(Clone, Copy, Debug)]
pub enum Answer {
    Item,
    Nothing,
    /// What this path gives.
    Read(&'static str),
    /// The item in full, under this path and its `sub_url`. It must pass the same tests.
    Page(&'static str),
}

const fn find(at: &'static str, same: &'static [Same]) -> Find {
    Find { at, same, author: None, made: None, result: Answer::Item, removes: false, at_ref: None, branch: None }
}

impl Find {
    const fn by(self, author: &'static str) -> Self {
        Self { author: Some(author), ..self }
    }

    const fn made(self, field: &'static str) -> Self {
        Self { made: Some(field), ..self }
    }

    const fn dated(self) -> Self {
        self.made("created_at")
    }

    const fn by_ref(self, at: &'static str) -> Self {
        Self { at_ref: Some(at), ..self }
    }

    const fn branch(self, field: &'static str) -> Self {
        Self { branch: Some(field), ..self }
    }

    const fn removed(self) -> Self {
        Self { removes: true, ..self }
    }

    const fn answers(self, result: Answer) -> Self {
        Self { result, ..self }
    }
}

macro_rules! found {
    ($find:expr) => {
        Recovery::Find(&$find)
    };
}

const USER: &str = "user.login";
const REVIEW: &str = "R/pulls/{index}/reviews/{id}";

const DEPENDENCY: Find =
    find(".", &[Name("index", "number"), Name("repo", "repository.name")]).answers(Answer::Read("R/issues/{index}"));
const TEAM_ACCESS: Find = find(".", &[]).answers(Answer::Nothing);

/// A merge that is only scheduled shows in the timeline alone.
pub const SCHEDULED_MERGE: Find = find("R/issues/{index}/timeline", &[Holds("type", "pull_scheduled_merge")])
    .by(USER)
    .dated()
    .answers(Answer::Nothing);

#[rustfmt::skip]
pub const ROWS: &[(&str, &[&str], Recovery)] = &[
    // Issues.
    ("POST", &["R/issues"], found!(find(".?state=all&type=issues", &[Title("title"), Text("body"), Triage]).by(USER).dated())),
    ("POST", &["R/issues/{index}/comments"], found!(find(".", &[Text("body")]).by(USER).dated())),
    ("POST", &["R/issues/{index}/labels", "R/issues/{index}/deadline"], Recovery::Repeat),
    ("POST", &["R/issues/{index}/pin"], found!(find("R/issues/{index}", &[Holds("pin_order", "0")]).removed().answers(Answer::Nothing))),
    ("POST", &["R/issues/{index}/reactions", "R/issues/comments/{id}/reactions"], Recovery::Repeat),
    ("POST", &["R/issues/{index}/stopwatch/start", "R/issues/{index}/stopwatch/stop"], Recovery::Done(409)),
    ("DELETE", &["R/issues/{index}/stopwatch/delete"], Recovery::Done(409)),
    ("POST", &["R/issues/{index}/times"], found!(find(".", &[Text("time")]).by("user_name"))),
    ("POST", &["R/issues/{index}/blocks", "R/issues/{index}/dependencies"], found!(DEPENDENCY)),
    ("DELETE", &["R/issues/{index}/blocks", "R/issues/{index}/dependencies"], found!(DEPENDENCY.removed())),
    ("POST", &["R/labels", "/orgs/{org}/labels"], found!(find(".", &[Text("name"), Text("description"), Color]))),
    ("POST", &["R/milestones"], found!(find(".?state=all", &[Text("title"), Text("description")]).dated())),
    ("POST", &["R/issues/{index}/assets", "R/issues/comments/{id}/assets", "R/releases/{id}/assets"], found!(
        find(".", &[Text("name"), IfSent("size", "size")]).dated()
    )),

    // Pull requests.
    ("POST", &["R/pulls"], found!(find(".?state=all", &[Title("title"), Head, IfSent("base", "base.ref")]).by(USER).dated())),
    ("POST", &["R/pulls/{index}/merge"], Recovery::Merge),
    ("POST", &["R/pulls/{index}/requested_reviewers"], Recovery::Repeat),
    ("POST", &["R/pulls/{index}/update"], found!(
        find("R/pulls/{index}", &[Agree("merge_base", "base.sha")]).answers(Answer::Nothing)
    )),
    // Submitting reuses the author's pending review, which may be old.
    ("POST", &["R/pulls/{index}/reviews", REVIEW], found!(find(".", &[Review]).by(USER))),
    ("POST", &["R/pulls/{index}/reviews/{id}/comments"], found!(find(".", &[Text("body"), Text("path")]).by(USER).dated())),
    ("POST", &["R/pulls/{index}/reviews/{id}/dismissals"], found!(find(REVIEW, &[Holds("dismissed", "true")]))),
    ("POST", &["R/pulls/{index}/reviews/{id}/undismissals"], found!(find(REVIEW, &[Holds("dismissed", "false")]))),

    // Commits, refs and releases.
    ("POST", &["R/contents", "R/contents/{filepath}", "R/diffpatch"], Recovery::Commit),
    ("PUT", &["R/contents/{filepath}"], Recovery::Commit),
    ("DELETE", &["R/contents/{filepath}"], Recovery::Commit),
    ("POST", &["R/branches"], found!(
        find("./{new_branch_name}", &[PointsAt("old_ref_name|old_branch_name", "commit.id")]).branch("new_branch_name")
    )),
    ("PATCH", &["R/branches/{branch}"], found!(find("R/branches/{name}", &[]).answers(Answer::Nothing))),
    ("POST", &["R/tags"], found!(find("./{tag_name}", &[TagMessage, PointsAt("target", "commit.sha")]))),
    // On a tag that exists, a release can take the tag's time.
    ("POST", &["R/releases"], found!(find("./tags/{tag_name}", &[Title("name"), Text("body")]).by("author.login"))),
    ("POST", &["R/statuses/{sha}"], found!(
        find(".", &[Text("context"), Name("state", "status"), Text("description"), Text("target_url")])
            .by_ref("R/commits/{sha}/statuses")
            .by("creator.login")
            .dated()
    )),
    ("POST", &["R/branch_protections"], found!(find("./{rule_name|branch_name}", &[]).dated())),
    ("POST", &["R/tag_protections"], found!(find(".", &[Text("name_pattern")]).dated())),
    ("POST", &["R/git/notes/{sha}", "R/sync_fork", "R/sync_fork/{branch}"], Recovery::Repeat),
    ("POST", &["R/wiki/new"], found!(
        find("R/wiki/pages", &[Text("title"), IfSent("content_base64", "content_base64")]).answers(Answer::Page("R/wiki/page"))
    )),
    ("PATCH", &["R/wiki/page/{pageName}"], found!(find("R/wiki/pages", &[
        Likely("title|pageName", "title"), IfSent("content_base64", "content_base64")
    ]).answers(Answer::Page("R/wiki/page")))),

    // Actions and hooks.
    ("POST", &["R/actions/workflows/{workflowfilename}/dispatches"], found!(
        find("R/actions/runs?event=workflow_dispatch", &[Run]).by("trigger_user.login").made("created").answers(Answer::Nothing)
    )),
    ("POST", &["R/actions/variables/{variablename}", "/orgs/{org}/actions/variables/{variablename}",
        "/user/actions/variables/{variablename}"], found!(find(".", &[Likely("value", "data")]).answers(Answer::Nothing))),
    ("POST", &["R/hooks", "/orgs/{org}/hooks", "/user/hooks"], found!(
        find(".", &[Text("type"), Text("config.url")]).dated()
    )),
    // The list leaves out the default hooks that this makes.
    ("POST", &["/admin/hooks"], Recovery::Never),
    ("POST", &["R/hooks/{id}/tests", "/admin/cron/{task}"], Recovery::Never),
    ("POST", &["R/actions/runners", "/orgs/{org}/actions/runners", "/user/actions/runners", "/admin/actions/runners",
        "/user/applications/oauth2", "/users/{username}/tokens"], Recovery::Never),

    // Repositories.
    ("POST", &["/user/repos", "/orgs/{org}/repos", "/org/{org}/repos", "/admin/users/{username}/repos",
        "/repos/{template_owner}/{template_repo}/generate"], found!(
        find("/repos/{owner|org|username|me}/{name}", &[Name("name", "name")]).dated()
    )),
    ("POST", &["R/forks"], found!(find("/repos/{organization|me}/{name|repo}", &[Name("repo", "parent.name")]).dated())),
    ("POST", &["/admin/unadopted/{owner}/{repo}"], found!(find("/repos/{owner}/{repo}", &[]).answers(Answer::Nothing))),
    // The repository shows long before the migration has worked, and goes if it fails.
    ("POST", &["/repos/migrate"], Recovery::Never),
    ("POST", &["R/transfer", "R/transfer/accept", "R/transfer/reject"], Recovery::Never),
    ("PUT", &["R/teams/{team}"], found!(TEAM_ACCESS)),
    ("DELETE", &["R/teams/{team}"], found!(TEAM_ACCESS.removed())),
    ("POST", &["R/push_mirrors"], found!(find(".", &[Likely("remote_address", "remote_address")]).made("created"))),
    ("POST", &["R/mirror-sync", "R/push_mirrors-sync", "R/convert"], Recovery::Repeat),
    ("POST", &["/packages/{owner}/{type}/{name}/-/link/{repo_name}", "/packages/{owner}/{type}/{name}/-/unlink"], Recovery::Repeat),

    // Accounts.
    ("POST", &["/orgs", "/admin/users/{username}/orgs"], found!(find("/orgs/{username}", &[Text("description")]))),
    ("POST", &["/orgs/{org}/teams"], found!(find(".", &[Name("name", "name"), Text("description")]))),
    ("POST", &["/admin/users"], found!(find("/users/{username}", &[]))),
    ("POST", &["/orgs/{org}/rename"], found!(find("/orgs/{new_name}", &[]).answers(Answer::Nothing))),
    ("POST", &["/admin/users/{username}/rename"], found!(find("/users/{new_username}", &[]).answers(Answer::Nothing))),
    ("POST", &["R/keys", "/user/keys"], found!(find(".", &[Text("title")]).dated())),
    ("POST", &["/admin/users/{username}/keys"], found!(find("/users/{username}/keys", &[Text("title")]).dated())),
    ("POST", &["/user/gpg_keys"], found!(find(".", &[]))),
    ("POST", &["/user/emails"], found!(find(".", &[Name("emails.0", "email")]).answers(Answer::Read(".")))),
    ("POST", &["/admin/quota/groups", "/admin/quota/rules"], found!(find("./{name}", &[]))),
    ("POST", &["/admin/users/{username}/quota/groups", "/user/gpg_key_verify"], Recovery::Repeat),
    ("POST", &["R/avatar", "/orgs/{org}/avatar", "/user/avatar"], Recovery::Repeat),

    // These only render text.
    ("POST", &["/markdown", "/markdown/raw", "/markup"], Recovery::Repeat),
    ("POST", &["/activitypub/actor/inbox", "/activitypub/actor/outbox", "/activitypub/user-id/{user-id}/inbox",
        "/activitypub/repository-id/{repository-id}/inbox", "/activitypub/repository-id/{repository-id}/outbox",
        "/user/activitypub/follow"], Recovery::Never),
];

pub fn row(route: &Route) -> Option<Recovery> {
    let names_it = |templates: &[&str]| templates.iter().any(|template| route.is(template));
    ROWS.iter().find(|(method, templates, _)| *method == route.method && names_it(templates)).map(|(.., row)| *row)
}

pub fn recovery(method: &str, route: Option<&Route>) -> Recovery {
    route.and_then(row).unwrap_or(match method {
        "POST" => Recovery::Never,
        "DELETE" => Recovery::Done(404),
        _ => Recovery::Repeat,
    })
}
