//! Did a write whose reply was lost land? Its route's row says where to read, and what to find there.

mod commit;
mod custom;
mod item;
pub mod merge;
mod sent;

use super::{Call, Reply, Request, semaphore::KeyGuard};
use crate::{
    error::{Code, Error, Result},
    host::{globals::steady_ms, json::Json},
    routes::{
        self,
        writes::{self, Recovery},
    },
    rules::{
        attempts::{Finding, Safety},
        failure::SERVER_ERROR,
        fingerprint,
        recent_writes::Write,
    },
};
use futures_util::future::LocalBoxFuture;
use sent::Sent;

/// How long a lost write is verified, in `backoffMs`. A merge's push can take a slow server most of a minute.
const WINDOW: f64 = 30.0;
pub const MERGE_WINDOW: f64 = 200.0;

pub enum Report {
    /// With what the lost reply would have held.
    Found(Json),
    /// With an error that says more than the lost attempt's, if there is one.
    Other(Finding, Option<Error>),
}

impl From<Finding> for Report {
    fn from(finding: Finding) -> Self {
        Self::Other(finding, None)
    }
}

/// The attempt that is verified.
#[derive(Clone, Copy)]
pub struct Lost {
    /// On the steady clock.
    pub first_sent_ms: f64,
    /// The API itself answered 500, so it is no longer at work on it.
    pub has_stopped: bool,
    /// "Not there" will be believed.
    pub is_last: bool,
}

impl Lost {
    pub fn new(error: &Error, first_sent_ms: f64, is_last: bool) -> Self {
        Self { first_sent_ms, has_stopped: error.is_status(SERVER_ERROR) && error.is_from_api(), is_last }
    }
}

/// How sure it is that something on the server is our write. Of several tests, the least holds.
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

/// What accompanies one write from before its first send to its end.
pub struct Verification<'a> {
    call: &'a Call,
    sent: Sent<'a>,
    pub recovery: Recovery,
    /// Equal for identical writes.
    key: u64,
    first_sent_ms: Option<f64>,
    /// Where the base was at a merge's first verification.
    first_base: Option<String>,
    /// What it made, once that is known.
    item: Option<u64>,
    pub may_have_landed: bool,
    _turns: Vec<KeyGuard>,
}

impl<'a> Verification<'a> {
    /// Waits for the write's turn.
    pub fn begin(call: &'a Call, request: &'a Request) -> LocalBoxFuture<'a, Box<Self>> {
        Box::pin(async move {
            let route = routes::find(request.method, &request.path);
            let sent = Sent::new(request, route);
            let recovery = match writes::recovery(request.method, route.as_ref()) {
                row @ (Recovery::Repeat | Recovery::Done(_)) => row,
                _ if request.has_other_identity() => Recovery::Never,
                Recovery::Merge if sent.facts().is_true("merge_when_checks_succeed") => Recovery::Never,
                row => row,
            };
            let (turns, mut held) = (&call.client.turns, Vec::new());
            let key = match recovery {
                Recovery::Item(find) => item::key(find, &sent),
                Recovery::Commit => commit::key(&sent),
                _ => fingerprint(&request.path),
            };
            match recovery {
                // Identical writes go in turn, so that each knows what the one before it made.
                // Gitea also makes every merge of a pull request that it is sent at once.
                Recovery::Item(_) | Recovery::Merge => held.push(turns.lock(key).await),
                // Of several pushes to a branch at once, the server fails all but one. An unnamed branch may be any.
                Recovery::Commit => {
                    let repository = fingerprint(sent.repository().to_ascii_lowercase());
                    if let Some(branch) = commit::branch(&sent) {
                        held.push(turns.share(repository).await);
                        held.push(turns.lock(fingerprint((repository, branch))).await);
                    } else {
                        held.push(turns.lock(repository).await);
                    }
                }
                _ => {}
            }
            let (first_sent_ms, first_base, item) = (None, None, None);
            Box::new(Self {
                call,
                sent,
                recovery,
                key,
                first_sent_ms,
                first_base,
                item,
                may_have_landed: false,
                _turns: held,
            })
        })
    }

    pub fn safety(&self) -> Safety {
        let verified =
            |window| Safety::Verified { window, resend: self.sent.request.resend, is_push: self.recovery.is_push() };
        match self.recovery {
            Recovery::Repeat => Safety::Harmless,
            Recovery::Done(status) => Safety::RefusedAs(status),
            // A second deletion does no harm, so there is no need to wait for the first.
            Recovery::Gone => verified(0.0),
            Recovery::Item(_) | Recovery::Commit => verified(WINDOW),
            Recovery::Merge => verified(MERGE_WINDOW),
            Recovery::Never => Safety::Unverifiable,
        }
    }

    pub fn note_send(&mut self) {
        self.first_sent_ms.get_or_insert_with(steady_ms);
        self.may_have_landed = true;
    }

    pub fn note_reply(&mut self, reply: &Reply) {
        let result = || Json(reply.raw_or_null().unwrap_or_default());
        self.item = match self.recovery {
            Recovery::Item(find) => item::note_made(self.call, find, &self.sent, &result()),
            Recovery::Commit => result().text("commit.sha").map(fingerprint),
            _ => None,
        };
    }

    pub async fn verify(&mut self, error: &Error, is_last: bool) -> Report {
        let lost = Lost::new(error, self.first_sent_ms.unwrap_or_default(), is_last);
        // Before the last, a reading that fails is simply followed by the next.
        let call = &if is_last { self.call.clone() } else { self.call.with_retries(0) };
        let report: Result<Report> = match self.recovery {
            Recovery::Item(find) => Box::pin(item::verify(call, find, &self.sent, lost)).await,
            Recovery::Commit => Box::pin(commit::verify(call, &self.sent, lost)).await,
            Recovery::Merge => Box::pin(merge::verify(call, self.sent.request, &mut self.first_base, lost)).await,
            Recovery::Gone => match call.read_json(self.sent.request.path.clone()).await {
                Err(error) if call.is_missing(&error) => Ok(Report::Found(Json::default())),
                read => read.map(|_| Finding::Absent.into()),
            },
            _ => Ok(Finding::Unanswerable.into()),
        };
        report.unwrap_or_else(|error| {
            let is_final = call.is_permanent(&error) || error.code == Code::WrongShape;
            if is_final { Finding::Unanswerable } else { Finding::Unclear }.into()
        })
    }
}

/// However the call ends, a cancellation included, and before the next identical write has its turn.
impl Drop for Verification<'_> {
    fn drop(&mut self) {
        if self.may_have_landed && matches!(self.recovery, Recovery::Item(_) | Recovery::Commit) {
            self.call.client.recent.borrow_mut().add(Write { key: self.key, item: self.item, ended_ms: steady_ms() });
        }
    }
}
