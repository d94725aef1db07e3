//! The look for a merge. The server pushes first and marks the pull request after, and a closed connection can
//! stop it in between. So an open pull request is not enough: the base must not have moved either.

use super::{Finding, Lost, commit::History, same::Match};
use crate::{
    client::{Call, Reply, Request},
    error::{Result, faults},
    host::json::Json,
    model::json::Malformed,
    rules::{attempts::LookResult, failure::Failure, url},
};

pub struct Look {
    /// Of the pull request.
    path: String,
    /// The request's fields, and `base_sha` if the sender knows where the base was.
    facts: Json,
    base_before: Option<String>,
    base_at_first_look: Option<String>,
}

impl Look {
    pub fn new(request: &Request) -> Self {
        let (facts, path) = (request.facts(), request.path.trim_end_matches("/merge").to_owned());
        Self {
            path,
            base_before: facts.text("base_sha").filter(|sha| !sha.is_empty()),
            facts,
            base_at_first_look: None,
        }
    }

    pub async fn run(&mut self, call: &Call, lost: Lost) -> Result<Finding> {
        let decode = |reply: &Reply| {
            let pull = Some(Json(reply.raw()?)).filter(|pull| pull.0.is_object() && pull.as_list().is_none());
            Ok((pull.ok_or(Malformed::WrongShape)?, reply.clock()))
        };
        let (pull, clock) = call.send(&Request::get(self.path.clone()), decode).await?;
        let number = pull.id("number").unwrap_or_default();
        if pull.is_true("merged") {
            let is_recent = pull.time_ms("merged_at").is_none_or(|ms| ms >= clock.earliest_ms(lost.first_sent_ms));
            if !is_recent || !self.has_merged_our_commit(call, &pull).await? {
                return Ok(Finding::Other(LookResult::Barred, Some(faults::merged_otherwise(number))));
            }
            return Ok(match self.finish(call, &pull).await {
                Ok(()) => Finding::Found(Json::default()),
                Err(error) => Finding::Other(LookResult::Stranded, Some(error)),
            });
        }
        if lost.failure == Failure::Status(500) && has_open_dependency(call, &self.path).await? {
            return Ok(LookResult::Barred.into());
        }
        let base_now = pull.text_or_empty("base.sha");
        let has_just_moved = *self.base_at_first_look.get_or_insert_with(|| base_now.clone()) != base_now;
        if !lost.is_last_look || self.base_before.as_ref() == Some(&base_now) {
            return Ok(LookResult::Absent.into());
        }

        let base = pull.text_or_empty("base.ref");
        let commits = Request::get([self.repository(), "/commits"].concat()).with("sha", &base);
        let has_moved = has_just_moved || self.base_before.is_some();
        let history = match History::read(call, commits, lost.first_sent_ms).await {
            Err(error) if call.is_transient(&error) => return Err(error),
            history => history.ok(),
        };
        let all = history.as_ref().map_or(&[][..], |history| &history.commits);
        let is_new = |commit: &&Json| match &self.base_before {
            Some(before) => commit.text_or_empty("sha") != *before,
            None => history.as_ref().is_some_and(|history| history.newness(commit) != Match::No),
        };
        let new: Vec<&Json> = all.iter().take_while(is_new).collect();
        // A fast-forward brings the head itself, with its old date.
        let head = self.head(&pull);
        Ok(
            if all.iter().any(|commit| commit.text_or_empty("sha") == head)
                || self.holds_change(call, &pull, &new).await?
            {
                Finding::Other(LookResult::Stranded, Some(faults::stranded_merge(number, &base)))
            } else if has_moved || !new.is_empty() {
                Finding::Other(LookResult::Unclear, Some(faults::base_moved(number, &base)))
            } else {
                LookResult::Absent.into()
            },
        )
    }

    /// Deletes the head branch if that was asked for: the server does it last, and so not when it is cut off.
    async fn finish(&self, call: &Call, pull: &Json) -> Result<()> {
        let repository = pull.text("head.repo.full_name").and_then(|name| url::Repository::parse(&name));
        let repository = repository.as_ref().map_or(self.repository(), |repository| &repository.path);
        // Commits pushed since the merge would be lost with it.
        let is_wanted =
            self.facts.is_true("delete_branch_after_merge") && pull.text_or_empty("head.sha") == self.head(pull);
        let branch = pull.text("head.ref").filter(|branch| is_wanted && !branch.starts_with("refs/"));
        let Some(branch) = branch.and_then(|branch| url::segments(&branch)) else { return Ok(()) };
        match call.insist(Request::new("DELETE", [repository, "/branches/", &branch].concat())).await {
            // The server too leaves a branch that it may not delete.
            Err(error) if !call.is_permanent(&error) => Err(error),
            _ => Ok(()),
        }
    }

    fn repository(&self) -> &str {
        url::repository_of(&self.path).unwrap_or_default()
    }

    fn head(&self, pull: &Json) -> String {
        self.facts
            .text("head_commit_id")
            .filter(|sha| !sha.is_empty())
            .unwrap_or_else(|| pull.text_or_empty("head.sha"))
    }

    /// `head.sha` follows the branch even after the merge, and only the pull request's own ref stays.
    async fn has_merged_our_commit(&self, call: &Call, pull: &Json) -> Result<bool> {
        let head = self.head(pull);
        if pull.text_or_empty("head.sha") == head {
            return Ok(true);
        }
        let path = [self.repository(), "/git/refs/pull/", &pull.text_or_empty("number"), "/head"].concat();
        let refs = call.read_if_allowed(Request::get(path)).await?.unwrap_or_default();
        Ok(refs.text("0.object.sha").or_else(|| refs.text("object.sha")) == Some(head))
    }

    /// Whether one of `commits` merges, squashes or rebases the pull request.
    async fn holds_change(&self, call: &Call, pull: &Json, commits: &[&Json]) -> Result<bool> {
        let (head, number) = (self.head(pull), pull.text_or_empty("number"));
        let subject =
            |commit: &Json| commit.text_or_empty("commit.message").lines().next().unwrap_or_default().to_owned();
        let names_it = |commit: &&Json| {
            commit.list("parents").iter().any(|parent| parent.text_or_empty("sha") == head)
                || ["(#", "(!"]
                    .iter()
                    .any(|opening| subject(commit).ends_with(&[opening, number.as_str(), ")"].concat()))
        };
        if commits.is_empty() || commits.iter().any(names_it) {
            return Ok(!commits.is_empty());
        }
        let read = async |part: &str| match call.read_all(Request::get([self.path.as_str(), part].concat())).await {
            Err(error) if call.is_transient(&error) => Err(error),
            rows => Ok(rows.unwrap_or_default()),
        };

        // Another pull request may have been squashed under the same title, but hardly with the same files.
        let title = self.facts.text("MergeTitleField").or_else(|| self.facts.text("mergetitlefield"));
        if let Some(squash) =
            commits.iter().find(|commit| title.as_deref().is_some_and(|title| title.trim() == subject(commit)))
        {
            let (ours, its) = (read("/files").await?, squash.list("files"));
            let is_in_squash = |file: &Json| its.iter().any(|other| other.text("filename") == file.text("filename"));
            return Ok(!ours.is_empty() && ours.iter().all(is_in_squash));
        }
        // A rebase keeps each commit's author, date and message.
        let authorship =
            |commit: &Json| (subject(commit), commit.text("commit.author.date"), commit.text("commit.author.email"));
        let originals: Vec<_> =
            read("/commits").await?.iter().map(authorship).filter(|(_, date, _)| date.is_some()).collect();
        Ok(commits.iter().any(|commit| originals.contains(&authorship(commit))))
    }
}

/// The server refuses such a merge with a 500, whose words only a site admin sees.
pub async fn has_open_dependency(call: &Call, pull_path: &str) -> Result<bool> {
    let Some((repository, number)) = pull_path.rsplit_once("/pulls/") else { return Ok(false) };
    match call.read_all(Request::get([repository, "/issues/", number, "/dependencies"].concat())).await {
        Ok(issues) => Ok(issues.iter().any(|issue| issue.text_or_empty("state") == "open")),
        Err(error) if call.is_transient(&error) => Err(error),
        Err(_) => Ok(false),
    }
}
