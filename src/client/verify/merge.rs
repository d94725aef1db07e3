//! Verifying a merge. The server pushes first and marks the pull request after, and a closed connection can
//! stop it in between. So an open pull request is not enough: the base must not hold its change either.

use super::{Lost, Match, Report};
use crate::{
    client::{Call, Clock, Decoded, Reply, Request, file::Place, history},
    error::{Result, faults},
    host::json::Json,
    model::json::Malformed,
    rules::{attempts::Finding, url},
};

/// A merge that may have landed, beside its pull request as it is now.
pub struct Inquiry<'a> {
    call: &'a Call,
    /// Of the pull request.
    path: &'a str,
    /// The request's fields, and `base_sha` if the sender knows where the base was.
    facts: Json,
    pull: Json,
    lost: Lost,
}

pub fn decode_pull(reply: &Reply) -> Decoded<(Json, Clock)> {
    let pull = Some(Json(reply.raw()?)).filter(|pull| pull.0.is_object() && pull.as_list().is_none());
    Ok((pull.ok_or(Malformed::WrongShape)?, reply.clock()))
}

/// `first_base` keeps where the base was at the first verification.
pub(super) async fn verify(
    call: &Call,
    merge: &Request,
    first_base: &mut Option<String>,
    lost: Lost,
) -> Result<Report> {
    let (pull, clock) = call.send(&Request::get(pull_path(merge).to_owned()), decode_pull).await?;
    let base = pull.text_or_empty("base.sha");
    let has_base_moved = *first_base.get_or_insert_with(|| base.clone()) != base;
    match Inquiry::new(call, merge, pull, lost).judge(&clock).await? {
        Report::Other(Finding::Absent, _) if has_base_moved && !lost.has_stopped => Ok(Finding::Unclear.into()),
        report => Ok(report),
    }
}

fn pull_path(merge: &Request) -> &str {
    merge.path.trim_end_matches("/merge")
}

impl<'a> Inquiry<'a> {
    pub fn new(call: &'a Call, merge: &'a Request, pull: Json, lost: Lost) -> Self {
        Self { call, path: pull_path(merge), facts: merge.facts(), pull, lost }
    }

    /// `clock` is that of the reply that gave the pull request.
    pub async fn judge(&self, clock: &Clock) -> Result<Report> {
        if !self.pull.is_true("merged") {
            return if self.lost.is_last { self.judge_base().await } else { Ok(Finding::Absent.into()) };
        }
        let merged_ms = self.pull.time_ms("merged_at");
        let is_old = history::newness(merged_ms, clock, self.lost.first_sent_ms) == Match::No;
        Ok(match if is_old { Match::No } else { self.has_merged_our_commit().await? } {
            Match::No => Report::Other(Finding::Superseded, Some(faults::merged_otherwise(self.number()))),
            Match::Maybe => Report::Other(Finding::Unclear, Some(faults::merged_by_someone(self.number()))),
            Match::Yes => match self.delete_branch().await {
                Ok(()) => Report::Found(Json::default()),
                Err(error) => Report::Other(Finding::PartlyApplied, Some(error)),
            },
        })
    }

    /// For a pull request that is not marked as merged.
    async fn judge_base(&self) -> Result<Report> {
        let before = self.facts.text("base_sha").filter(|sha| !sha.is_empty());
        if before.is_some() && before == self.pull.text("base.sha") {
            return Ok(Finding::Absent.into());
        }
        let base = self.pull.text_or_empty("base.ref");
        let commits = history::since(self.call, self.repository(), Some(&base), self.lost.first_sent_ms).await;
        // A history that cannot be read must not pass for "the server cannot be asked", after which a merge is resent.
        let Ok(commits) = commits else { return Ok(Finding::Unclear.into()) };
        let is_new = |(commit, newness): &&(Json, Match)| match before {
            Some(_) => commit.text("sha") != before,
            None => *newness != Match::No,
        };
        let new: Vec<&Json> = commits.iter().take_while(is_new).map(|(commit, _)| commit).collect();
        // A fast-forward brings the head itself, with its old date.
        let has_head = commits.iter().any(|(commit, _)| commit.text_or_empty("sha") == self.head());
        Ok(match if has_head { Match::Yes } else { self.holds_change(&new).await } {
            Match::Yes => Report::Other(Finding::PartlyApplied, Some(faults::partly_merged(self.number(), &base))),
            // After a 500 the base has mostly moved because we lost a race for it.
            Match::No if self.lost.has_stopped && !commits.is_empty() || new.is_empty() && before.is_none() => {
                Finding::Absent.into()
            }
            _ => Report::Other(Finding::Unclear, Some(faults::base_moved(self.number(), &base))),
        })
    }

    /// Whether one of `commits` merges, squashes or rebases the pull request.
    async fn holds_change(&self, commits: &[&Json]) -> Match {
        let subject =
            |commit: &Json| commit.text_or_empty("commit.message").lines().next().unwrap_or_default().to_owned();
        let endings = ["(#", "(!"].map(|opening| [opening, &self.number().to_string(), ")"].concat());
        let names_it =
            |commit: &&Json| self.has_our_head(commit) || endings.iter().any(|end| subject(commit).ends_with(end));
        if commits.is_empty() || commits.iter().any(names_it) {
            return Match::sure(!commits.is_empty());
        }
        let read = async |part: &str| self.call.read_all(Request::get([self.path, part].concat())).await;

        // A rebase keeps each commit's author, date and message.
        let authorship =
            |commit: &Json| (subject(commit), commit.text("commit.author.date"), commit.text("commit.author.email"));
        let Ok(originals) = read("/commits").await else { return Match::Maybe };
        let originals: Vec<_> = originals.iter().map(authorship).filter(|(_, date, _)| date.is_some()).collect();
        if commits.iter().any(|commit| originals.contains(&authorship(commit))) {
            return Match::Yes;
        }

        // A squash may have any title, but touches only the pull request's files.
        let Ok(files) = read("/files").await else { return Match::Maybe };
        let title = self.facts.text("MergeTitleField").or_else(|| self.facts.text("mergetitlefield"));
        let is_ours = |its: &Json| files.iter().any(|file| file.text("filename") == its.text("filename"));
        let likeness = |commit: &&Json| match commit.list("files") {
            touched if touched.is_empty() || !touched.iter().all(is_ours) => Match::No,
            _ => Match::or_maybe(title.as_deref().map(str::trim) == Some(&subject(commit))),
        };
        commits.iter().map(likeness).max().unwrap_or(Match::No)
    }

    /// `head.sha` follows the branch even after the merge. Once that is deleted it comes from the pull request's own
    /// ref, which lags behind a push. So only a live branch at our commit, or the merge commit itself, is proof.
    async fn has_merged_our_commit(&self) -> Result<Match> {
        let shows_our_head = self.pull.text_or_empty("head.sha") == self.head();
        let is_pinned = self.facts.text("head_commit_id").is_some_and(|sha| !sha.is_empty());
        if shows_our_head && (self.head_branch().is_some() || !is_pinned) {
            return Ok(Match::Yes);
        }
        let Some(sha) = self.pull.text("merge_commit_sha").and_then(|sha| url::segment(&sha)) else {
            return Ok(Match::Maybe);
        };
        let request = Request::get([self.repository(), "/git/commits/", &sha].concat()).with("stat", "false");
        let commit = self.call.read_if_allowed(request).await?.unwrap_or_default();
        if sha == self.head() || self.has_our_head(&commit) {
            return Ok(Match::Yes);
        } else if commit.list("parents").len() > 1 && self.facts.text_or_empty("Do") == "merge" {
            return Ok(Match::No);
        }
        // A squash or a rebase of our commit leaves each file as we have it, unless the base had changed it too.
        let mut likeness = Match::or_maybe(!commit.list("files").is_empty());
        for file in commit.list("files") {
            let name = file.text_or_empty("filename");
            match (self.blob(&name, &self.head()).await?, self.blob(&name, &sha).await?) {
                (ours, merged) if ours == merged => {}
                (None, Some(_)) if file.text_or_empty("status") == "added" => return Ok(Match::No),
                _ => likeness = Match::Maybe,
            }
        }
        Ok(likeness)
    }

    async fn blob(&self, name: &str, commit: &str) -> Result<Option<String>> {
        let Some(place) = Place::new(self.repository(), name.to_owned(), None) else { return Ok(None) };
        let entry = self.call.read_if_allowed(Request::get(place.path("contents")).with("ref", commit)).await?;
        Ok(entry.and_then(|entry| entry.text("sha")))
    }

    /// If that was asked for. The server does it last, and so not when it is cut off.
    async fn delete_branch(&self) -> Result<()> {
        let fork = self.pull.text("head.repo.full_name").and_then(|name| url::Repository::parse(&name));
        let repository = fork.as_ref().map_or(self.repository(), |repository| &repository.path);
        // Commits pushed since the merge would be lost with it.
        let is_wanted =
            self.facts.is_true("delete_branch_after_merge") && self.pull.text_or_empty("head.sha") == self.head();
        let branch = self.head_branch().filter(|_| is_wanted).and_then(|branch| url::segments(&branch));
        let Some(branch) = branch else { return Ok(()) };
        let call = self.call.untallied().recovering();
        match call.send_raw(Request::new("DELETE", [repository, "/branches/", &branch].concat())).await {
            // The server too leaves a branch that it may not delete.
            Err(error) if !call.is_permanent(&error) => Err(error),
            _ => Ok(()),
        }
    }

    fn has_our_head(&self, commit: &Json) -> bool {
        commit.list("parents").iter().any(|parent| parent.text_or_empty("sha") == self.head())
    }

    /// The commit that we asked to merge.
    fn head(&self) -> String {
        let pinned = self.facts.text("head_commit_id").filter(|sha| !sha.is_empty());
        pinned.unwrap_or_else(|| self.pull.text_or_empty("head.sha"))
    }

    /// `None` once it is deleted.
    fn head_branch(&self) -> Option<String> {
        Some(self.pull.text_or_empty("head.ref")).filter(|branch| !branch.starts_with("refs/"))
    }

    fn number(&self) -> u64 {
        self.pull.id("number").unwrap_or_default()
    }

    fn repository(&self) -> &str {
        url::repository_of(self.path).unwrap_or_default()
    }
}
