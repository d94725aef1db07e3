//! The look for a write that makes an item: in its list, or at its own path.

use super::{
    Finding, Lost, Sent,
    same::{self, Match},
    ticket::{Candidate, Ticket},
    verify::{is_in_git, verify},
};
use crate::{
    client::{Call, Clock, Reply, Request},
    error::{Result, transfers},
    host::json::Json,
    routes::{
        self,
        writes::{Answer, Find, Same},
    },
    rules::{attempts::LookResult, failure::Failure, fingerprint, text::is_hex, url},
};

const PAGE: u64 = 50;

/// For items with no id.
const IDENTIFYING: [&str; 7] =
    ["name", "remote_name", "email", "sub_url", "last_commit.sha", "state", "comments_count"];

pub struct Look<'a> {
    find: &'static Find,
    sent: Sent<'a>,
    ticket: Ticket<'a>,
    old: Old,
}

/// How the items that were there already are told from a new one.
enum Old {
    /// By this field, their time of creation.
    ByTime(&'static str),
    /// They are these.
    Listed(Vec<u64>),
    Unknown,
}

impl<'a> Look<'a> {
    pub async fn begin(call: &'a Call, find: &'static Find, sent: Sent<'a>) -> Self {
        let is_novel = sent.request.is_novel;
        // An import may set the time itself.
        let made = find.made.filter(|_| !is_novel && sent.facts.at("updated_at").0.is_undefined());
        let twins = same::twin_fingerprint(find, &sent);
        let ticket = Ticket::new(call, fingerprint(&sent.request.path), twins, made.is_some());
        let mut look = Self { find, sent, ticket, old: made.map_or(Old::Unknown, Old::ByTime) };
        if is_novel {
            look.old = Old::Listed(Vec::new());
        } else if made.is_none()
            && call.policy().retries > 0
            && let Ok((items, _)) = Box::pin(look.items(call, find.at, None)).await
        {
            let is_alike = |item: &&Json| same::test(find.same, &look.sent, item) != Match::No;
            look.old = Old::Listed(items.iter().filter(is_alike).map(|item| look.identity(item)).collect());
        }
        look
    }

    pub fn record(&self, call: &Call, result: &Json) {
        let is_item = result.0.is_object() && matches!(self.find.result, Answer::Item | Answer::Page(_));
        self.ticket.record(is_item.then(|| self.identity(result)));
        // A review may be submitted, and time tracked, for another account.
        let author = self.find.author.filter(|_| self.find.made.is_some() && call.known_login().is_none());
        if let Some(login) = author.and_then(|field| result.text(field)).filter(|login| !login.is_empty()) {
            call.remember_login(login);
        }
    }

    pub async fn run(&self, call: &Call, lost: Lost) -> Result<Finding> {
        match self.ticket.claim(lost, &|| Box::pin(self.candidates(call, lost))).await {
            // Only a server that has no list of runs gets a blind second dispatch.
            Err(error) if self.is_dispatch() && call.is_permanent(&error) && !call.is_missing(&error) => {
                Ok(LookResult::Unclear.into())
            }
            // A branch may have moved on from the commit that got the write.
            Ok(Finding::Other(LookResult::Absent, _)) if self.loose_ref().is_some_and(|name| !is_hex(&name)) => {
                Ok(LookResult::Unclear.into())
            }
            finding => finding,
        }
    }

    async fn candidates(&self, call: &Call, lost: Lost) -> Result<Vec<Candidate>> {
        let (mut items, mut earliest_ms) = self.items(call, self.find.at, Some(lost)).await?;
        if let Some(at) = self.find.at_ref.filter(|_| items.is_empty() && self.loose_ref().is_some()) {
            (items, earliest_ms) = self.items(call, at, Some(lost)).await?;
        }
        if self.find.removes {
            return self.removal(call, &items).await;
        }
        // Nothing shows, yet the server says that it exists, or git holds it.
        if items.is_empty()
            && lost.is_last_look
            && (lost.failure == Failure::Status(409) || is_in_git(call, self.find, &self.sent).await?)
        {
            return Ok(vec![Candidate { id: 0, likeness: Match::Maybe, result: Json::default() }]);
        }
        let mut candidates = Vec::new();
        for item in items {
            let mut likeness = self.newness(&item, earliest_ms);
            if likeness != Match::No {
                likeness = likeness.min(same::test(self.find.same, &self.sent, &item));
            }
            if likeness != Match::No {
                likeness = likeness.min(verify(call, self.find, &self.sent, &item).await?);
            }
            if likeness != Match::No {
                let (in_full, result) = self.answer(call, &item).await?;
                let candidate = Candidate { id: self.identity(&item), likeness: likeness.min(in_full), result };
                candidates.extend((in_full != Match::No).then_some(candidate));
            }
        }
        Ok(candidates)
    }

    /// The one candidate of a write that removes: that what was there before is not any more.
    async fn removal(&self, call: &Call, items: &[Json]) -> Result<Vec<Candidate>> {
        let is_still_there = items.iter().any(|item| same::test(self.find.same, &self.sent, item) != Match::No);
        let likeness = match &self.old {
            _ if is_still_there => return Ok(Vec::new()),
            Old::Listed(ids) if ids.is_empty() => return Ok(Vec::new()),
            old => Match::or_maybe(matches!(old, Old::Listed(_))),
        };
        Ok(vec![Candidate { id: 0, likeness, result: self.answer(call, &Json::default()).await?.1 }])
    }

    /// The items at the row's path, oldest first, and the earliest time that a new one can show.
    async fn items(&self, call: &Call, at: &str, lost: Option<Lost>) -> Result<(Vec<Json>, f64)> {
        let me = if at.contains("|me}") { call.login().await? } else { None };
        let tidy = |name: &str, value: String| {
            if name == "sha" && is_hex(&value) { value.to_ascii_lowercase() } else { value }
        };
        let request = self.resolve(at, &|name| self.sent.text(name).map(|value| tidy(name, value)).or(me.clone()))?;
        let earliest_ms = |clock: Option<&Clock>| {
            clock.zip(lost).map_or(f64::NEG_INFINITY, |(clock, lost)| clock.earliest_ms(lost.first_sent_ms))
        };
        let read = async {
            if !routes::find("GET", &request.path).is_some_and(|route| route.is_list()) {
                let (item, clock) = call.send(&request, |reply: &Reply| Ok((reply.raw()?, reply.clock()))).await?;
                return Ok((vec![Json(item)], earliest_ms(Some(&clock))));
            }
            let is_recent = |item: &Json, clock: &Clock| self.newness(item, earliest_ms(Some(clock))) == Match::Yes;
            let (mut items, clock) = call.read_newest(request, PAGE, &is_recent).await?;
            items.sort_by_key(|item| item.id("id"));
            Ok((items, earliest_ms(Some(&clock))))
        };
        match read.await {
            Err(error) if call.is_missing(&error) && !self.is_dispatch() => Ok((Vec::new(), 0.0)),
            read => read,
        }
    }

    fn newness(&self, item: &Json, earliest_ms: f64) -> Match {
        match &self.old {
            Old::ByTime(field) => match item.time_ms(field).or_else(|| item.time_ms("created_at")) {
                Some(made_ms) => Match::sure(made_ms >= earliest_ms),
                // Gitea's runs have no time of creation, but one that had already started is old.
                None if item.time_ms("started_at").is_some_and(|started_ms| started_ms < earliest_ms) => Match::No,
                None => Match::Maybe,
            },
            Old::Listed(ids) => Match::sure(!ids.contains(&self.identity(item))),
            Old::Unknown => Match::Maybe,
        }
    }

    /// What the call would resolve with, and whether that still passes the tests.
    async fn answer(&self, call: &Call, item: &Json) -> Result<(Match, Json)> {
        Ok(match self.find.result {
            Answer::Item => (Match::Yes, item.clone()),
            Answer::Nothing => (Match::Yes, Json::default()),
            Answer::Read(at) => {
                (Match::Yes, Json(call.send_raw(self.resolve(at, &|name| self.sent.param(name))?).await?))
            }
            Answer::Page(under) => {
                // It comes encoded, with `+` for a space.
                let name = url::decode(&item.text_or_empty("sub_url").replace('+', " "));
                let name = url::segment(&name).unwrap_or_default().replace("%20", "+");
                let page = call.read_json([&self.resolve(under, &|_| None)?.path, "/", &name].concat()).await?;
                (same::test(self.find.same, &self.sent, &page), page)
            }
        })
    }

    fn resolve(&self, at: &str, mut value_of: &dyn Fn(&str) -> Option<String>) -> Result<Request> {
        let (start, rest) = match at.split_at_checked(1) {
            Some((".", rest)) => (self.sent.request.path.as_str(), rest),
            Some(("R", rest)) => (self.sent.repository(), rest),
            _ => ("", at),
        };
        let (path, query) = url::fill(rest, &mut value_of).map_err(|_| transfers::wrong_shape())?;
        Ok(Request { query, ..Request::get([start, &path].concat()) })
    }

    /// A write may also change a review or a wiki page in place, which makes it new to a look.
    fn identity(&self, item: &Json) -> u64 {
        match item.id("number").or_else(|| item.id("id")) {
            Some(id) if !matches!(self.find.same, [Same::Review]) => id,
            id => fingerprint((id, IDENTIFYING.map(|field| item.text(field)))),
        }
    }

    /// The path's `{sha}`, if the row minds that it is a branch, or short, or in capitals.
    fn loose_ref(&self) -> Option<String> {
        let is_full = |sha: &String| matches!(sha.len(), 40 | 64) && is_hex(sha) && *sha == sha.to_ascii_lowercase();
        self.find.at_ref.and_then(|_| self.sent.param("sha")).filter(|sha| !is_full(sha))
    }

    fn is_dispatch(&self) -> bool {
        matches!(self.find.same, [Same::Run])
    }
}
