//! How each write is recovered after a lost reply. Every POST has a row. Unless one says otherwise,
//! a PUT or PATCH is `Repeat` and a DELETE is `Done(404)`.

use super::Route;
use Field::*;
use Recovery::*;

#[derive(Clone, Copy, Debug)]
pub enum Recovery {
    /// A second send changes nothing more.
    Repeat,
    /// Likewise, and this status in answer to it shows that the first one worked.
    Done(u16),
    /// A deletion whose repeat gets a status that proves nothing, so its path is read.
    Gone,
    /// It makes an item that can be read back.
    Item(&'static Find),
    /// It makes a commit, which the branch's history shows.
    Commit,
    Merge,
    /// It is not resent once it may have arrived, and ends as `unknown`.
    Never,
}

/// Where a write's item shows up, and how it is known.
#[derive(Clone, Copy, Debug)]
pub struct Find {
    /// The list that holds the item, or the item's own path. A leading `.` is the path of the write.
    /// A placeholder takes the body's field, else the path's; `a|b` tries both, and `me` is our login.
    pub at: &'static str,
    pub fields: &'static [Field],
    pub custom: Option<Custom>,
    /// The item's field that names who made it.
    pub author: Option<&'static str>,
    /// The item's field that says when. Without one, an item that is just as it was asked for will do, whoever made it.
    pub time: Option<&'static str>,
    /// The lost reply held the item. Otherwise it was empty.
    pub is_reply: bool,
}

/// A field of the write, and the item's field that stores it.
#[derive(Clone, Copy, Debug)]
pub enum Field {
    /// If it differs, this is another item.
    Key(&'static str, &'static str),
    /// If it differs, this may be ours, edited since. Left out, it is stored empty.
    Text(&'static str, &'static str),
    /// Like `Text`, but left out, the server chooses.
    IfSent(&'static str, &'static str),
}

/// A test that comparing fields cannot make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Custom {
    /// The labels, assignees and milestone of an issue or a pull request.
    Triage,
    Branch,
    Tag,
    Status,
    Review,
    Run,
    /// The item's two fields agree.
    Agree(&'static str, &'static str),
    /// The review is dismissed, or is not.
    Dismissed(bool),
}

const fn find(at: &'static str, fields: &'static [Field]) -> Find {
    Find { at, fields, custom: None, author: None, time: None, is_reply: true }
}

impl Find {
    const fn custom(self, custom: Custom) -> Self {
        Self { custom: Some(custom), ..self }
    }

    const fn by(self, author: &'static str) -> Self {
        Self { author: Some(author), ..self }
    }

    const fn dated(self, time: &'static str) -> Self {
        Self { time: Some(time), ..self }
    }

    const fn with_empty_reply(self) -> Self {
        Self { is_reply: false, ..self }
    }
}

const USER: &str = "user.login";
const CREATED: &str = "created_at";
const REVIEW: &str = "R/pulls/{index}/reviews/{id}";
const NAME: Field = Key("name", "name");
const TITLE: Field = Text("title", "title");
const BODY: Field = Text("body", "body");
const DESCRIPTION: Field = Text("description", "description");

#[rustfmt::skip]
pub const ROWS: &[(&str, &[&str], Recovery)] = &[
    // Issues.
    ("POST", &["R/issues"], Item(&find(".?state=all&type=issues", &[TITLE, BODY]).custom(Custom::Triage).by(USER).dated(CREATED))),
    ("POST", &["R/issues/{index}/comments"], Item(&find(".", &[Key("body", "body")]).by(USER).dated(CREATED))),
    ("POST", &["R/issues/{index}/labels", "R/issues/{index}/deadline"], Repeat),
    ("POST", &["R/issues/{index}/reactions", "R/issues/comments/{id}/reactions"], Repeat),
    ("POST", &["R/issues/{index}/stopwatch/start", "R/issues/{index}/stopwatch/stop"], Done(409)),
    ("DELETE", &["R/issues/{index}/stopwatch/delete"], Done(409)),
    ("POST", &["R/labels", "/orgs/{org}/labels"], Item(&find(".", &[NAME, DESCRIPTION, Text("color", "color")]))),
    ("POST", &["R/milestones"], Item(&find(".?state=all", &[Key("title", "title"), DESCRIPTION]).dated(CREATED))),
    ("POST", &["R/issues/{index}/assets", "R/issues/comments/{id}/assets", "R/releases/{id}/assets"],
        Item(&find(".", &[NAME, IfSent("size", "size")]).dated(CREATED))),

    // Pull requests.
    ("POST", &["R/pulls"], Item(
        &find(".?state=all", &[Key("head", "head.ref"), Key("base", "base.ref"), TITLE]).custom(Custom::Triage).by(USER).dated(CREATED)
    )),
    ("POST", &["R/pulls/{index}/merge"], Merge),
    ("POST", &["R/pulls/{index}/requested_reviewers"], Repeat),
    ("POST", &["R/pulls/{index}/update"],
        Item(&find("R/pulls/{index}", &[]).custom(Custom::Agree("merge_base", "base.sha")).with_empty_reply())),
    // Submitting reuses the author's pending review, which may have been created long ago.
    ("POST", &["R/pulls/{index}/reviews", REVIEW],
        Item(&find(".", &[Key("body", "body")]).custom(Custom::Review).by(USER).dated("updated_at"))),
    ("POST", &["R/pulls/{index}/reviews/{id}/comments"],
        Item(&find(".", &[Key("body", "body"), Key("path", "path")]).by(USER).dated(CREATED))),
    ("POST", &["R/pulls/{index}/reviews/{id}/dismissals"], Item(&find(REVIEW, &[]).custom(Custom::Dismissed(true)))),
    ("POST", &["R/pulls/{index}/reviews/{id}/undismissals"], Item(&find(REVIEW, &[]).custom(Custom::Dismissed(false)))),

    // Commits, refs and releases.
    ("POST", &["R/contents", "R/contents/{filepath}", "R/diffpatch"], Commit),
    ("PUT", &["R/contents/{filepath}"], Commit),
    ("DELETE", &["R/contents/{filepath}"], Commit),
    ("POST", &["R/branches"], Item(&find("./{new_branch_name}", &[Key("new_branch_name", "name")]).custom(Custom::Branch))),
    // Forgejo answers 500 for a branch that is not there.
    ("DELETE", &["R/branches/{branch}"], Gone),
    ("POST", &["R/tags"],
        Item(&find("./{tag_name}", &[Key("tag_name", "name"), IfSent("message", "message")]).custom(Custom::Tag))),
    ("POST", &["R/releases"], Item(&find("./tags/{tag_name}", &[
        Key("tag_name", "tag_name"), IfSent("name", "name"), BODY, Text("draft", "draft"), Text("prerelease", "prerelease"),
    ]))),
    ("POST", &["R/statuses/{sha}"], Item(&find("R/commits/{sha}/statuses", &[
        Key("context", "context"), Key("state", "status"), Key("description", "description"), Key("target_url", "target_url"),
    ]).custom(Custom::Status).by("creator.login").dated(CREATED))),
    ("POST", &["R/branch_protections"],
        Item(&find("./{rule_name|branch_name}", &[Key("rule_name|branch_name", "rule_name")]).dated(CREATED))),
    ("POST", &["R/tag_protections"], Item(&find(".", &[Key("name_pattern", "name_pattern")]).dated(CREATED))),
    ("POST", &["R/git/notes/{sha}", "R/sync_fork", "R/sync_fork/{branch}"], Repeat),

    // Actions and hooks.
    ("POST", &["R/actions/workflows/{workflowfilename}/dispatches"], Item(
        &find("R/actions/runs?event=workflow_dispatch", &[])
            .custom(Custom::Run).by("trigger_user.login").dated("created").with_empty_reply()
    )),
    ("POST", &["R/actions/variables/{variablename}", "/orgs/{org}/actions/variables/{variablename}",
        "/user/actions/variables/{variablename}"], Item(&find(".", &[Text("value", "data")]).with_empty_reply())),
    ("POST", &["R/hooks", "/orgs/{org}/hooks", "/user/hooks"],
        Item(&find(".", &[Key("type", "type"), Key("config.url", "config.url")]).dated(CREATED))),

    // Repositories and accounts.
    ("POST", &["/user/repos", "/orgs/{org}/repos", "/org/{org}/repos", "/admin/users/{username}/repos",
        "/repos/{template_owner}/{template_repo}/generate"],
        Item(&find("/repos/{owner|org|username|me}/{name}", &[NAME]).dated(CREATED))),
    ("POST", &["R/forks"], Item(&find("/repos/{organization|me}/{name|repo}", &[Text("repo", "parent.name")]).dated(CREATED))),
    ("POST", &["/orgs", "/admin/users/{username}/orgs"], Item(&find("/orgs/{username}", &[DESCRIPTION]))),
    ("POST", &["/orgs/{org}/teams"], Item(&find(".", &[NAME, DESCRIPTION]))),
    ("POST", &["/admin/users"], Item(&find("/users/{username}", &[Text("email", "email")]))),
    ("POST", &["R/mirror-sync", "R/push_mirrors-sync", "R/convert", "R/avatar", "/orgs/{org}/avatar", "/user/avatar"], Repeat),
    ("POST", &["/packages/{owner}/{type}/{name}/-/link/{repo_name}", "/packages/{owner}/{type}/{name}/-/unlink"], Repeat),
    ("POST", &["/admin/users/{username}/quota/groups", "/user/gpg_key_verify"], Repeat),
    // These only render text.
    ("POST", &["/markdown", "/markdown/raw", "/markup"], Repeat),

    // Their replies hold a secret that no later read gives.
    ("POST", &["R/actions/runners", "/orgs/{org}/actions/runners", "/user/actions/runners", "/admin/actions/runners",
        "/user/applications/oauth2", "/users/{username}/tokens"], Never),
    // Nothing shows that these worked. A migrated repository shows long before it has, and goes if it fails.
    ("POST", &["R/hooks/{id}/tests", "/admin/hooks", "/admin/cron/{task}", "/repos/migrate",
        "R/transfer", "R/transfer/accept", "R/transfer/reject",
        "/activitypub/actor/inbox", "/activitypub/actor/outbox", "/activitypub/user-id/{user-id}/inbox",
        "/activitypub/repository-id/{repository-id}/inbox", "/activitypub/repository-id/{repository-id}/outbox",
        "/user/activitypub/follow"], Never),
    // Too rare to earn a verification of their own.
    ("POST", &["R/issues/{index}/pin", "R/issues/{index}/times", "R/issues/{index}/blocks", "R/issues/{index}/dependencies",
        "R/wiki/new", "R/push_mirrors", "R/keys", "/user/keys", "/admin/users/{username}/keys", "/user/gpg_keys", "/user/emails",
        "/admin/quota/groups", "/admin/quota/rules", "/admin/unadopted/{owner}/{repo}",
        "/orgs/{org}/rename", "/admin/users/{username}/rename"], Never),
    ("PATCH", &["R/branches/{branch}", "R/wiki/page/{pageName}"], Never),
    ("PUT", &["R/teams/{team}"], Never),
    ("DELETE", &["R/teams/{team}", "R/issues/{index}/blocks", "R/issues/{index}/dependencies"], Never),
];

pub fn row(route: &Route) -> Option<Recovery> {
    let names_it = |templates: &[&str]| templates.iter().any(|template| route.is(template));
    ROWS.iter().find(|(method, templates, _)| *method == route.method && names_it(templates)).map(|(.., row)| *row)
}

pub fn recovery(method: &str, route: Option<&Route>) -> Recovery {
    route.and_then(row).unwrap_or(match method {
        "POST" => Never,
        "DELETE" => Done(404),
        _ => Repeat,
    })
}

impl Recovery {
    /// Whether the write pushes to git, which an Actions job's own token may not do.
    pub fn is_push(self) -> bool {
        matches!(self, Commit | Merge | Item(Find { custom: Some(Custom::Branch), .. }))
    }
}
