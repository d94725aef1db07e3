//! Verifying a write that makes an item: in its list, or at its own path.

use super::{Lost, Match, Report, custom, sent::Sent};
use crate::{
    client::{Call, Clock, Reply, Request, history::newness},
    error::{Result, transfers},
    host::json::Json,
    routes::{
        self,
        writes::{Custom, Field, Find},
    },
    rules::{attempts::Finding, fingerprint, url},
};

const PAGE: u64 = 50;

/// Equal for writes that the server would store alike.
pub fn key(find: &Find, sent: &Sent) -> u64 {
    match find.custom {
        Some(Custom::Run) => fingerprint((&sent.request.path, sent.facts().at("inputs").stringify())),
        _ => key_of(find, sent, &|(own, _)| sent.text(own)),
    }
}

fn key_of(find: &Find, sent: &Sent, value_of: &dyn Fn((&str, &str)) -> Option<String>) -> u64 {
    let compared = find.fields.iter().filter_map(|field| match *field {
        Field::Key(own, its) | Field::Text(own, its) => Some(as_stored(own, value_of((own, its)))),
        Field::IfSent(..) => None,
    });
    fingerprint((&sent.request.path, compared.collect::<Vec<_>>()))
}

/// The item that a reply holds. Its author also tells us our login.
pub fn note_made(call: &Call, find: &Find, sent: &Sent, item: &Json) -> Option<u64> {
    let author = find.author.filter(|_| call.known_login().is_none()).and_then(|field| item.text(field));
    if let Some(login) = author.filter(|login| !login.is_empty()) {
        call.remember_login(login);
    }
    identity(sent, item).filter(|_| find.time.is_some() || !find.fields.is_empty())
}

fn identity(sent: &Sent, item: &Json) -> Option<u64> {
    // A review keeps its id when it is submitted, which is a write of its own.
    let is_pending = item.text_or_empty("state") == "PENDING";
    item.id("number").or_else(|| item.id("id")).map(|id| fingerprint((&sent.request.path, id, is_pending)))
}

pub async fn verify(call: &Call, find: &Find, sent: &Sent<'_>, lost: Lost) -> Result<Report> {
    let (items, clock) = match read(call, find, sent, lost).await {
        Err(error) if find.custom == Some(Custom::Run) => return custom::without_runs(call, error).await,
        Err(error) if call.is_missing(&error) => (Vec::new(), Reply::default().clock()),
        read => read?,
    };
    let mut best = None;
    for item in items {
        let mut likeness = age(find, sent, &item, &clock, lost).min(compare(call, find, sent, &item));
        if likeness != Match::No {
            likeness = likeness.min(custom::test(call, find, sent, &item).await?);
        }
        if likeness != Match::No {
            likeness = likeness.min(authorship(call, find, sent, &item).await?);
        }
        let is_taken = || identity(sent, &item).is_some_and(|item| call.client.recent.borrow().has_item(item));
        if likeness > best.as_ref().map_or(Match::No, |(best, _)| *best) && !is_taken() {
            best = Some((likeness, item));
        }
    }
    let may_be_anothers = find.time.is_some()
        && !sent.request.is_unique
        && call.client.recent.borrow().may_hide_item(key(find, sent), lost.first_sent_ms);
    Ok(match best {
        Some((Match::Yes, item)) if !may_be_anothers => {
            Report::Found(if find.is_reply { item } else { Json::default() })
        }
        None if !lost.is_last || custom::trusts_absence(call, find, sent).await? => Finding::Absent.into(),
        _ => Finding::Unclear.into(),
    })
}

/// The items at the row's path. Of a long list that is newest first, only the new ones.
async fn read(call: &Call, find: &Find, sent: &Sent<'_>, lost: Lost) -> Result<(Vec<Json>, Clock)> {
    let me = if find.at.contains("|me}") { call.login().await? } else { None };
    let (start, rest) = match find.at.split_at_checked(1) {
        Some((".", rest)) => (sent.request.path.as_str(), rest),
        Some(("R", rest)) => (sent.repository(), rest),
        _ => ("", find.at),
    };
    let filled = url::fill(rest, &mut |names| sent.text(names).or(me.clone()));
    let (path, query) = filled.map_err(|_| transfers::wrong_shape())?;
    let request = Request { query, ..Request::get([start, &path].concat()) };
    if routes::find("GET", &request.path).is_some_and(|route| route.is_list()) {
        return call.read_newest(request, PAGE, &|item, clock| age(find, sent, item, clock, lost) != Match::No).await;
    }
    call.send(&request, |reply| Ok((vec![Json(reply.raw()?)], reply.clock()))).await
}

/// Whether it was made since the first send.
fn age(find: &Find, sent: &Sent, item: &Json, clock: &Clock, lost: Lost) -> Match {
    let Some(field) = find.time.filter(|_| !sent.request.is_unique) else { return Match::Yes };
    // An import may set the time itself.
    if !sent.facts().at("updated_at").0.is_undefined() {
        return Match::Maybe;
    }
    match item.time_ms(field).or_else(|| item.time_ms("created_at")) {
        // Gitea's runs have no time of creation, but one that had already started is old.
        None => newness(item.time_ms("started_at"), clock, lost.first_sent_ms).min(Match::Maybe),
        made_ms => newness(made_ms, clock, lost.first_sent_ms),
    }
}

/// An item that differs only in part may be ours, since the server cuts long titles and bots edit them.
fn compare(call: &Call, find: &Find, sent: &Sent, item: &Json) -> Match {
    let (mut some_agree, mut all_agree) = (find.fields.len() == 1, true);
    for field in find.fields {
        let (Field::Key(own, its) | Field::Text(own, its) | Field::IfSent(own, its)) = *field;
        let given = sent.text(own);
        let is_left_out = given.is_none() && matches!(field, Field::IfSent(..));
        let agrees = is_left_out || as_stored(own, given) == as_stored(own, item.text(its));
        if !agrees && matches!(field, Field::Key(..)) {
            return Match::No;
        }
        (some_agree, all_agree) = (some_agree || agrees, all_agree && agrees);
    }
    if all_agree {
        return Match::Yes;
    }
    // Not so if it is just what another call of this client has asked for.
    let its_key = key_of(find, sent, &|(_, its)| item.text(its));
    let is_anothers = its_key != key(find, sent)
        && (call.client.turns.is_locked(its_key) || call.client.recent.borrow().has_key(its_key));
    if some_agree && !(is_anothers && find.time.is_some()) { Match::Maybe } else { Match::No }
}

/// A value of the write's `field`, in the form in which the server gives it back.
fn as_stored(field: &str, value: Option<String>) -> String {
    let value = value.unwrap_or_default();
    match (field, value.trim()) {
        ("color", color) => {
            let digits = color.trim_start_matches('#').to_ascii_lowercase();
            if digits.len() == 3 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits }
        }
        // A fork's head is sent as `owner:branch`.
        ("head", head) => head.rsplit(':').next().unwrap_or_default().to_owned(),
        ("draft" | "prerelease", "false") => String::new(),
        (_, text) => text.to_owned(),
    }
}

async fn authorship(call: &Call, find: &Find, sent: &Sent<'_>, item: &Json) -> Result<Match> {
    let author = find.author.filter(|_| !sent.request.is_unique).and_then(|field| item.text(field));
    let Some(author) = author else { return Ok(Match::Yes) };
    Ok(call.is_us(&author, &sent.request.path).await?.map_or(Match::Maybe, Match::sure))
}
