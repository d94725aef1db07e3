//! The tests of an item that comparing fields cannot make.

use super::{Match, Report, sent::Sent};
use crate::{
    client::{Call, Request, history},
    error::{Error, Result},
    host::json::Json,
    routes::writes::{Custom, Find},
    rules::{attempts::Finding, failure::NOT_FOUND, text::is_hex},
};

pub async fn test(call: &Call, find: &Find, sent: &Sent<'_>, item: &Json) -> Result<Match> {
    Ok(match find.custom {
        Some(Custom::Triage) => Match::or_maybe(has_triage(sent, item)),
        Some(Custom::Branch) => {
            let branch = || sent.text("old_branch_name").map(|branch| history::branch_ref(&branch));
            points_at(call, sent, sent.text("old_ref_name").or_else(branch), item.text("commit.id")).await?
        }
        Some(Custom::Tag) => points_at(call, sent, sent.text("target"), item.text("commit.sha")).await?,
        Some(Custom::Review) => review(call, sent, item).await?,
        Some(Custom::Run) => run(sent, item),
        Some(Custom::Agree(one, other)) => Match::sure(item.text(one) == item.text(other)),
        Some(Custom::Dismissed(wanted)) => Match::sure(item.is_true("dismissed") == wanted),
        Some(Custom::Status) | None => Match::Yes,
    })
}

/// Whether the write has left nothing, given that its item does not show.
pub async fn trusts_absence(call: &Call, find: &Find, sent: &Sent<'_>) -> Result<bool> {
    Ok(match find.custom {
        // A branch may have moved on from the commit that got the status, and Gitea files one under a sha in
        // capitals where no list shows it.
        Some(Custom::Status) => {
            sent.param("sha").is_some_and(|name| is_hex(&name) && name == name.to_ascii_lowercase())
        }
        // A write that was cut off can leave its branch in git, and out of the database that `/branches` reads.
        Some(Custom::Branch) => {
            let git_ref = sent.text("new_branch_name").map(|branch| history::branch_ref(&branch));
            history::tip(call, sent.repository(), git_ref.as_deref()).await?.is_none()
        }
        // Line comments are stored one by one in a pending review, which a resend would add to.
        Some(Custom::Review) if !sent.facts().list("comments").is_empty() => {
            let mut is_clear = true;
            for review in call.read_all(Request::get(sent.request.path.clone())).await? {
                let is_pending = review.text_or_empty("state") == "PENDING";
                is_clear &= !is_pending || stored_comments(call, sent, &review).await? == 0;
            }
            is_clear
        }
        _ => true,
    })
}

/// The list of runs could not be read. Only a server that has no such list gets a blind second dispatch.
pub async fn without_runs(call: &Call, error: Error) -> Result<Report> {
    // Forgejo words a route that it lacks as some proxies do, so it must show that it is there.
    let lacks_list =
        error.is_status(NOT_FOUND) && (call.is_missing(&error) || call.read_json("/version".to_owned()).await.is_ok());
    Ok(if lacks_list { Finding::Unanswerable } else { Finding::Unclear }.into())
}

fn has_triage(sent: &Sent, item: &Json) -> bool {
    let has_all = |field, key| {
        let held: Vec<String> = item.list(field).iter().map(|one| one.text_or_empty(key)).collect();
        let is_held =
            |wanted: &Json| held.iter().any(|one| one.eq_ignore_ascii_case(&wanted.as_text().unwrap_or_default()));
        sent.facts().list(field).iter().all(is_held)
    };
    has_all("labels", "id")
        && has_all("assignees", "login")
        && sent.facts().id("milestone").is_none_or(|ours| item.id("milestone.id") == Some(ours))
}

/// `git_ref` may have moved on since, so another commit rules nothing out.
async fn points_at(call: &Call, sent: &Sent<'_>, git_ref: Option<String>, commit: Option<String>) -> Result<Match> {
    Ok(Match::or_maybe(history::tip(call, sent.repository(), git_ref.as_deref()).await? == commit))
}

async fn review(call: &Call, sent: &Sent<'_>, review: &Json) -> Result<Match> {
    let event = sent.text("event").filter(|event| matches!(event.as_str(), "APPROVED" | "REQUEST_CHANGES" | "COMMENT"));
    let is_same_kind = review.text_or_empty("state") == event.as_deref().unwrap_or("PENDING");
    let wanted = sent.facts().list("comments").len();
    Ok(Match::sure(is_same_kind && (wanted == 0 || stored_comments(call, sent, review).await? == wanted)))
}

/// How many of the write's line comments `review` has.
async fn stored_comments(call: &Call, sent: &Sent<'_>, review: &Json) -> Result<usize> {
    let path = [&sent.request.path, "/", &review.text_or_empty("id"), "/comments"].concat();
    let stored = call.read_json(path).await?.as_list().unwrap_or_default();
    let is_alike = |one: &Json, other: &Json| ["path", "body"].iter().all(|field| one.text(field) == other.text(field));
    Ok(sent.facts().list("comments").iter().filter(|own| stored.iter().any(|other| is_alike(own, other))).count())
}

/// Forgejo names a run's workflow and ref in fields of their own, and Gitea as `file@ref`.
fn run(sent: &Sent, run: &Json) -> Match {
    let path = run.text_or_empty("path");
    let (file, git_ref) = path.split_once('@').unwrap_or((&path, ""));
    let workflow = run.at("workflow_id").0.as_string().unwrap_or_else(|| file.to_owned());
    let git_ref = run.text("prettyref").unwrap_or_else(|| git_ref.to_owned());
    let event = run.text("trigger_event").or_else(|| run.text("event")).unwrap_or_default();
    let short = |name: &str| name.trim_start_matches("refs/heads/").trim_start_matches("refs/tags/").to_owned();
    let is_blank_or = |shown: &str, wanted: &str| shown.is_empty() || shown == wanted;
    let is_same_workflow = is_blank_or(&event, "workflow_dispatch")
        && is_blank_or(
            workflow.rsplit('/').next().unwrap_or_default(),
            &sent.text("workflowfilename").unwrap_or_default(),
        )
        && is_blank_or(&short(&git_ref), &short(&sent.text("ref").unwrap_or_default()));

    // The payload holds only declared inputs, and a boolean as the server read it.
    let shown = Json::parse(&run.at("event_payload").0).at("inputs").fields();
    let inputs = sent.facts().at("inputs").fields().into_iter().map(|(key, given)| {
        let stored = shown.iter().find(|(name, _)| *name == key).and_then(|(_, stored)| stored.as_text());
        match (given.as_text().unwrap_or_default().as_str(), stored.as_deref()) {
            ("", _) | (_, None) | ("on", Some("true")) => Match::Yes,
            (given, Some(stored)) if given == stored => Match::Yes,
            // Forgejo 9 to 13 reads any other spelling as false, even "true".
            (given, Some("false")) if given != "on" => Match::Maybe,
            _ => Match::No,
        }
    });
    inputs.fold(Match::sure(is_same_workflow).min(Match::or_maybe(!workflow.is_empty())), Match::min)
}
