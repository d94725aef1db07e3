//! Did a write whose reply was lost land? Its route's row says where to look, and for what.

pub mod commit;
mod item;
pub mod merge;
mod same;
mod ticket;
mod verify;

pub(super) use ticket::Book;

use super::{Call, Reply, Request, semaphore::KeyGuard};
use crate::{
    error::{Code, Error, Result},
    host::{globals::steady_ms, json::Json},
    routes::{
        self,
        writes::{self, Recovery, SCHEDULED_MERGE},
    },
    rules::{
        attempts::{LookResult, Safety},
        failure::Failure,
        fingerprint, route, url,
    },
};
use futures_util::future::LocalBoxFuture;

/// How long a lost write is looked for, in `backoffMs`. A merge's push can take a slow server most of a minute.
pub const WINDOW: f64 = 30.0;
pub const MERGE_WINDOW: f64 = 200.0;

pub enum Finding {
    /// With what the lost reply would have held.
    Found(Json),
    /// With an error that says more than the lost attempt's, if there is one.
    Other(LookResult, Option<Error>),
}

impl From<LookResult> for Finding {
    fn from(result: LookResult) -> Self {
        Self::Other(result, None)
    }
}

/// The attempt that is looked for.
#[derive(Clone, Copy)]
pub struct Lost {
    /// On the steady clock.
    pub first_sent_ms: f64,
    pub failure: Failure,
    /// "Not there" will be believed.
    pub is_last_look: bool,
}

/// What a write said, in its body or else in its path.
struct Sent<'a> {
    request: &'a Request,
    template: &'static str,
    facts: Json,
}

impl Sent<'_> {
    fn param(&self, wanted: &str) -> Option<String> {
        let mut found = None;
        route::fit(self.template, &self.request.path, &mut |name, value| {
            if name == wanted {
                found = Some(url::decode(value));
            }
        });
        found
    }

    /// The first of `names`, separated by `|`, that is given and not empty.
    fn text(&self, names: &str) -> Option<String> {
        let given = |name| self.facts.text(name).filter(|text| !text.is_empty()).or_else(|| self.param(name));
        names.split('|').find_map(given)
    }

    fn repository(&self) -> &str {
        url::repository_of(&self.request.path).unwrap_or_default()
    }
}

enum Look<'a> {
    Item(item::Look<'a>),
    Commit(commit::Look<'a>),
    Merge(merge::Look),
}

/// What accompanies one write from before its first send to its end.
pub struct Watch<'a> {
    call: &'a Call,
    pub safety: Safety,
    look: Option<Look<'a>>,
    first_sent_ms: Option<f64>,
    _turn: Option<KeyGuard>,
}

impl<'a> Watch<'a> {
    pub fn begin(call: &'a Call, request: &'a Request) -> LocalBoxFuture<'a, Box<Self>> {
        Box::pin(async move {
            let route = routes::find(request.method, &request.path);
            let sent = || Sent { request, template: route.map_or("", |route| route.template), facts: request.facts() };
            let checked = |window| Safety::Checked { window, resend: request.resend };
            let mut turn = None;
            let (safety, look) = match writes::recovery(request.method, route.as_ref()) {
                Recovery::Repeat => (Safety::Harmless, None),
                Recovery::Done(status) => (Safety::RefusedAs(status), None),
                Recovery::Never => (Safety::Unchecked, None),
                _ if request.has_other_identity() => (Safety::Unchecked, None),
                Recovery::Merge if !request.facts().is_true("merge_when_checks_succeed") => {
                    // Gitea makes every merge of a pull request that it is sent at once.
                    turn = Some(call.client.turns.lock(fingerprint(&request.path)).await);
                    (checked(MERGE_WINDOW), Some(Look::Merge(merge::Look::new(request))))
                }
                Recovery::Commit => {
                    // Of several pushes to a branch at once, the server fails all but one.
                    let sent = sent();
                    turn = Some(call.client.turns.lock(fingerprint(sent.repository().to_ascii_lowercase())).await);
                    (checked(WINDOW), Some(Look::Commit(commit::Look::new(call, sent))))
                }
                row => {
                    let find = if let Recovery::Find(find) = row { find } else { &SCHEDULED_MERGE };
                    (checked(WINDOW), Some(Look::Item(item::Look::begin(call, find, sent()).await)))
                }
            };
            Box::new(Self { call, safety, look, first_sent_ms: None, _turn: turn })
        })
    }

    pub fn note_send(&mut self) {
        if self.look.is_some() {
            self.first_sent_ms.get_or_insert_with(steady_ms);
        }
    }

    /// Notes that the write was applied, so that no twin takes it for its own.
    pub fn record(&self, reply: Option<&Reply>) {
        let result = || Json(reply.and_then(|reply| reply.raw_or_null().ok()).unwrap_or_default());
        match &self.look {
            Some(Look::Item(look)) => look.record(self.call, &result()),
            Some(Look::Commit(look)) => look.record(&result()),
            _ => {}
        }
    }

    pub async fn look(&mut self, failure: Failure, is_last_look: bool) -> Finding {
        let lost = Lost { first_sent_ms: self.first_sent_ms.unwrap_or_default(), failure, is_last_look };
        // Before the last, a look that fails is simply followed by the next.
        let call = if is_last_look { self.call.clone() } else { self.call.with_retries(0) };
        let finding: Result<Finding> = match &mut self.look {
            Some(Look::Item(look)) => Box::pin(look.run(&call, lost)).await,
            Some(Look::Commit(look)) => Box::pin(look.run(&call, lost)).await,
            Some(Look::Merge(look)) => Box::pin(look.run(&call, lost)).await,
            None => Ok(LookResult::Unanswerable.into()),
        };
        finding.unwrap_or_else(|error| {
            let is_final = call.is_permanent(&error) || error.code == Code::WrongShape;
            if is_final { LookResult::Unanswerable } else { LookResult::Unclear }.into()
        })
    }
}
