//! The tests of an item that take requests of their own.

use super::{Sent, same::Match};
use crate::{
    client::{Call, Request},
    error::Result,
    host::json::Json,
    routes::writes::{Find, Same},
    rules::url,
};

pub async fn verify(call: &Call, find: &Find, sent: &Sent<'_>, item: &Json) -> Result<Match> {
    let mut likeness = match find.author.filter(|_| !sent.request.is_novel) {
        Some(field) => is_by_us(call, sent, item, field).await?,
        None => Match::Yes,
    };
    for same in find.same {
        likeness = likeness.min(match *same {
            _ if likeness == Match::No => break,
            Same::PointsAt(own, its) => is_tip(call, sent, own, item.text(its)).await?,
            Same::Review => has_line_comments(call, sent, item).await?,
            _ => Match::Yes,
        });
    }
    Ok(likeness)
}

/// A write that was cut off can leave its branch in git, and out of the database that `/branches` reads.
pub async fn is_in_git(call: &Call, find: &Find, sent: &Sent<'_>) -> Result<bool> {
    let name = find.branch.and_then(|field| sent.text(field)).map(|branch| ["refs/heads/", &branch].concat());
    let Some(path) = name.as_deref().and_then(url::segments) else { return Ok(false) };
    let refs =
        call.read_if_allowed(Request::get([sent.repository(), "/git/", &path].concat())).await?.unwrap_or_default();
    // The server gives all that begin with the name.
    Ok(refs.as_list().unwrap_or_else(|| vec![refs]).iter().any(|found| found.text("ref") == name))
}

/// A write may also name the account that it is made for, in the same field.
async fn is_by_us(call: &Call, sent: &Sent<'_>, item: &Json, field: &str) -> Result<Match> {
    let Some(author) = item.text(field) else { return Ok(Match::Yes) };
    Ok(match sent.text(field) {
        Some(named) => Match::sure(named.eq_ignore_ascii_case(&author)),
        None => call.is_us(&author, &sent.request.path).await?.map_or(Match::Maybe, Match::sure),
    })
}

/// The ref that `field` names may have moved on since, so another commit rules nothing out.
async fn is_tip(call: &Call, sent: &Sent<'_>, field: &str, commit: Option<String>) -> Result<Match> {
    let tip = Request::get([sent.repository(), "/commits"].concat()).with("limit", "1").with("stat", "false");
    let tip = call.read_if_allowed(tip.with_optional("sha", sent.text(field).as_deref())).await?;
    Ok(Match::or_maybe(tip.and_then(|commits| commits.text("0.sha")) == commit))
}

async fn has_line_comments(call: &Call, sent: &Sent<'_>, review: &Json) -> Result<Match> {
    let ours = sent.facts.list("comments");
    if ours.is_empty() {
        return Ok(Match::Yes);
    }
    let path = [&sent.request.path, "/", &review.text_or_empty("id"), "/comments"].concat();
    let stored = call.read_json(path).await?.as_list().unwrap_or_default();
    let is_alike = |one: &Json, other: &Json| ["path", "body"].iter().all(|field| one.text(field) == other.text(field));
    let has_all = ours.iter().all(|own| stored.iter().any(|other| is_alike(own, other)));
    Ok(if review.text_or_empty("state") == "PENDING" { Match::or_maybe(has_all) } else { Match::sure(has_all) })
}
