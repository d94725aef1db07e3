//! A branch's commits.

use super::{Call, Clock, Request, verify::Match};
use crate::{
    error::{Error, Result},
    host::{
        globals::{steady_ms, wall_ms},
        json::Json,
    },
};

/// The server runs git for each commit that it lists.
const PAGE: u64 = 15;
const EMPTY_REPOSITORY: u16 = 409;

/// Given a bare name, the server would prefer a tag of that name.
pub fn branch_ref(branch: &str) -> String {
    ["refs/heads/", branch].concat()
}

/// Lists the commits of `git_ref`, or of the default branch.
fn commits(repository: &str, git_ref: Option<&str>) -> Request {
    let request = Request::get([repository, "/commits"].concat()).with_optional("sha", git_ref);
    request.with("stat", "false").with("verification", "false")
}

fn has_no_commits(call: &Call, error: &Error) -> bool {
    call.is_missing(error) || error.is_status(EMPTY_REPOSITORY)
}

/// The commit that `git_ref`, or the default branch, is at. `None` if there is no such ref.
pub async fn tip(call: &Call, repository: &str, git_ref: Option<&str>) -> Result<Option<String>> {
    match call.send_raw(commits(repository, git_ref).with("files", "false").with("limit", "1")).await {
        Err(error) if has_no_commits(call, &error) => Ok(None),
        commits => Ok(Json(commits?).text("0.sha")),
    }
}

/// Newest first, back to `since_ms` on the steady clock and a little further, each with whether it is that new.
pub async fn since(call: &Call, repository: &str, branch: Option<&str>, since_ms: f64) -> Result<Vec<(Json, Match)>> {
    let age = |commit: &Json, clock: &Clock| {
        newness(commit.time_ms("commit.committer.date").or_else(|| commit.time_ms("created")), clock, since_ms)
    };
    let request = commits(repository, branch.map(branch_ref).as_deref());
    match call.read_newest(request, PAGE, &|commit, clock| age(commit, clock) != Match::No).await {
        Ok((commits, clock)) => Ok(commits.into_iter().map(|commit| (commit.clone(), age(&commit, &clock))).collect()),
        Err(error) if has_no_commits(call, &error) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

/// Whether something that the server dates `made_ms` was made since `since_ms` on the steady clock.
pub fn newness(made_ms: Option<f64>, clock: &Clock, since_ms: f64) -> Match {
    let by_our_clock = wall_ms() - (steady_ms() - since_ms) - 1000.0;
    match made_ms {
        Some(made_ms) if made_ms >= clock.earliest_ms(since_ms) => Match::Yes,
        Some(made_ms) if made_ms < by_our_clock => Match::No,
        // It has no time, or the reply's `Date` may be that of a proxy whose clock is ahead.
        _ => Match::Maybe,
    }
}

impl Call {
    /// The commit that `branch`, or the default one, is at. `None` if there is no such branch.
    pub async fn branch_tip(&self, branch: Option<&str>) -> Result<Option<String>> {
        tip(self, &self.repository()?.path, branch.map(branch_ref).as_deref()).await
    }
}
