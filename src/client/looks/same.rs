//! Whether an item on the server is what a write would have made.

use super::Sent;
use crate::{
    host::json::Json,
    routes::writes::{Find, Same},
    rules::{fingerprint, titles, url},
};

/// Of several tests, the least holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    No,
    Maybe,
    Yes,
}

impl Match {
    pub fn sure(is_same: bool) -> Self {
        if is_same { Self::Yes } else { Self::No }
    }

    /// For a test whose failure rules nothing out.
    pub fn or_maybe(is_same: bool) -> Self {
        if is_same { Self::Yes } else { Self::Maybe }
    }
}

pub fn test(tests: &[Same], sent: &Sent, item: &Json) -> Match {
    tests.iter().map(|same| test_one(*same, sent, item)).min().unwrap_or(Match::Yes)
}

/// Equal for writes that the server would store alike.
pub fn twin_fingerprint(find: &Find, sent: &Sent) -> u64 {
    let text = |field| sent.facts.text_or_empty(field);
    let place =
        url::fill(find.at.trim_start_matches(['.', 'R']), &mut |names| sent.text(names)).ok().map(|(path, _)| path);
    find.same.iter().fold(fingerprint((&sent.request.path, place)), |sum, same| {
        let part = match *same {
            Same::Text(field) => fingerprint(text(field).trim()),
            Same::Title(field) => fingerprint(titles::stable_start(&text(field))),
            Same::Name(field, _) => fingerprint(text(field).trim().to_ascii_lowercase()),
            Same::Head => fingerprint(branch_of(&text("head"))),
            Same::Review => fingerprint(text("body").trim()),
            Same::Run => fingerprint(sent.facts.at("inputs").stringify()),
            _ => 0,
        };
        sum.rotate_left(7) ^ part
    })
}

fn test_one(same: Same, sent: &Sent, item: &Json) -> Match {
    let (given, stored) = (|field| sent.text(field).unwrap_or_default(), |field| item.text_or_empty(field));
    let agree = |own, its| sent.text(own).zip(item.text(its)).is_none_or(|(own, its)| own.trim() == its.trim());
    match same {
        Same::Text(field) => Match::sure(sent.facts.text_or_empty(field).trim() == stored(field).trim()),
        Same::IfSent(own, its) => Match::sure(agree(own, its)),
        Same::Likely(own, its) => Match::or_maybe(agree(own, its)),
        Same::Name(own, its) => Match::sure(given(own).trim().eq_ignore_ascii_case(&stored(its))),
        Same::Title(field) => {
            Match::sure(sent.text(field).is_none_or(|title| titles::is_stored_as(&title, &stored(field))))
        }
        Same::TagMessage => {
            let (ours, its) = (given("message"), stored("message"));
            // A tag with no message shows its commit's.
            Match::sure(ours.is_empty() || kept_lines(&ours).eq(kept_lines(&its)))
        }
        Same::Color => {
            let digits = |color: String| color.trim().trim_start_matches('#').to_ascii_lowercase();
            let (ours, its) = (digits(given("color")), digits(stored("color")));
            Match::sure(ours.len() != its.len() || ours == its)
        }
        Same::Triage => Match::or_maybe(has_triage(sent, item)),
        Same::Head => Match::sure(branch_of(&given("head")) == stored("head.ref")),
        Same::Holds(field, value) => Match::sure(stored(field) == value),
        Same::Agree(one, other) => Match::sure(stored(one) == stored(other)),
        Same::Review => review(sent, item),
        Same::Run => run(sent, item),
        // It takes a request, so `verify` makes this test.
        Same::PointsAt(..) => Match::Yes,
    }
}

fn kept_lines(message: &str) -> impl Iterator<Item = &str> {
    message.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// With none at all it passes, since the server drops them for an account that may not triage.
fn has_triage(sent: &Sent, item: &Json) -> bool {
    let has_all = |field, key| {
        let held: Vec<String> = item.list(field).iter().map(|one| one.text_or_empty(key)).collect();
        let is_held =
            |wanted: &Json| held.iter().any(|one| one.eq_ignore_ascii_case(&wanted.as_text().unwrap_or_default()));
        held.is_empty() || sent.facts.list(field).iter().all(is_held)
    };
    has_all("labels", "id")
        && has_all("assignees", "login")
        && sent.facts.id("milestone").zip(item.id("milestone.id")).is_none_or(|(ours, its)| ours == its)
}

fn branch_of(head: &str) -> &str {
    head.rsplit(':').next().unwrap_or_default()
}

/// Line comments are stored one by one in a pending review, so one of those may be a write that was cut short.
fn review(sent: &Sent, item: &Json) -> Match {
    let event = sent.text("event").filter(|event| matches!(event.as_str(), "APPROVED" | "REQUEST_CHANGES" | "COMMENT"));
    let state = item.text_or_empty("state");
    let has_comments = item.id("comments_count").unwrap_or(0) >= sent.facts.list("comments").len() as u64;
    let is_same = state == event.as_deref().unwrap_or("PENDING")
        && has_comments
        && test_one(Same::Text("body"), sent, item) == Match::Yes;
    if state == "PENDING" { Match::or_maybe(is_same) } else { Match::sure(is_same) }
}

/// Forgejo names a run's workflow and ref in fields of their own, and Gitea as `file@ref`.
fn run(sent: &Sent, item: &Json) -> Match {
    let path = item.text_or_empty("path");
    let (file, git_ref) = path.split_once('@').unwrap_or((&path, ""));
    let workflow = item.at("workflow_id").0.as_string().unwrap_or_else(|| file.to_owned());
    let git_ref = item.text("prettyref").unwrap_or_else(|| git_ref.to_owned());
    let event = item.text("trigger_event").or_else(|| item.text("event")).unwrap_or_default();
    let short = |name: &str| name.trim_start_matches("refs/heads/").trim_start_matches("refs/tags/").to_owned();
    let is_blank_or = |shown: &str, wanted: &str| shown.is_empty() || shown == wanted;

    let shown = Json::parse(&item.at("event_payload").0).at("inputs").fields();
    // The payload holds only declared inputs, and a boolean as the server read it.
    let differs = |(key, given): &(String, Json)| {
        let stored = shown.iter().find(|(name, _)| name == key).and_then(|(_, stored)| stored.as_text());
        let given = given.as_text().unwrap_or_default();
        stored.is_some_and(|stored| stored != given && !given.is_empty() && !(given == "on" && stored == "true"))
    };
    let is_boolean = |(_, given): &(String, Json)| given.as_text().as_deref() == Some("true");
    let different: Vec<_> = sent.facts.at("inputs").fields().into_iter().filter(differs).collect();
    let is_same_run = is_blank_or(&event, "workflow_dispatch")
        && is_blank_or(workflow.rsplit('/').next().unwrap_or_default(), &sent.text("workflowfilename").unwrap_or_default())
        && is_blank_or(&short(&git_ref), &short(&sent.text("ref").unwrap_or_default()))
        // Forgejo 9 to 13 reads "true" as false.
        && different.iter().all(is_boolean);
    Match::sure(is_same_run).min(Match::or_maybe(!workflow.is_empty() && different.is_empty()))
}
