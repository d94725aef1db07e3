//! The look for writes that add to a list: issues, comments and pull requests.

use super::{
    Call, Decoded, Finding, Moment, Reply, Request,
    pager::{AnyRow, List, row},
};
use crate::{
    error::{Fault, Result},
    host::globals::{parse_time_ms, steady_ms},
    model::{
        created::Created,
        json::{self, number_key},
    },
    rules::{
        failure::Outcome,
        paging::{Fit, Plan, Row},
        twins::{Claim, Entry, Ledger, Sighting, earliest_creation_ms},
        url::Query,
    },
};
use serde_json::value::RawValue;
use std::{
    cell::RefCell,
    future::poll_fn,
    task::{Poll, Waker},
};

/// Where a creation shows up: the path that it is posted to, read back.
pub enum Listing {
    /// Issues and pull requests, which share their numbers. Paged, newest first.
    Numbered(Query),
    /// Not paged.
    Comments,
}

pub struct Creation<'a> {
    pub listing: Listing,
    /// Equal for writes that the server would store alike.
    pub fingerprint: u64,
    pub is_same: &'a dyn Fn(&Created) -> bool,
}

#[derive(Default)]
pub(super) struct Books {
    numbered: Book,
    comments: Book,
}

#[derive(Default)]
struct Book {
    ledger: RefCell<Ledger>,
    /// Looks that wait for a twin's reply.
    waiting: RefCell<Vec<Waker>>,
}

impl Book {
    fn update<T>(&self, change: impl FnOnce(&mut Ledger) -> T) -> T {
        self.waiting.take().into_iter().for_each(Waker::wake);
        change(&mut self.ledger.borrow_mut())
    }
}

/// A call's entry in the ledger, given up however the call ends.
struct Ticket<'a> {
    book: &'a Book,
    entry: Entry,
    path: String,
    creation: Creation<'a>,
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.book.update(|ledger| ledger.leave(self.entry));
    }
}

/// An identical item: its id and its JSON.
type Match = (u64, Vec<u8>);

impl Call {
    pub async fn create<T>(
        &self,
        request: Request<'_>,
        creation: Creation<'_>,
        decode: fn(&Reply) -> Decoded<T>,
    ) -> Result<T> {
        let ticket = Ticket::new(self, request.path.clone(), creation);
        let look = async |call, moment| ticket.look(call, moment).await;
        let request = request.checked_by(&look);
        let result = self.send(request, |reply| decode(reply).inspect(|_| ticket.record(Some(reply)))).await;
        if result.as_ref().is_err_and(|error| error.outcome == Some(Outcome::Applied)) {
            ticket.record(None);
        }
        result
    }
}

impl<'a> Ticket<'a> {
    fn new(call: &'a Call, path: String, creation: Creation<'a>) -> Self {
        let book = match creation.listing {
            Listing::Numbered(_) => &call.client.books.numbered,
            Listing::Comments => &call.client.books.comments,
        };
        Self { book, entry: book.update(|ledger| ledger.enter(creation.fingerprint)), path, creation }
    }

    /// Notes that the write was applied, so that no twin takes it for its own.
    fn record(&self, reply: Option<&Reply>) {
        match reply.and_then(|reply| reply.object::<Created>().ok()) {
            Some(created) => self.book.update(|ledger| ledger.record_returned(self.entry, created.id())),
            None => {
                let now_ms = steady_ms();
                self.book.update(|ledger| ledger.record_orphan(self.entry, now_ms));
            }
        }
    }

    async fn look(&self, call: Call, moment: Moment) -> Result<Finding> {
        let finding = self.look_until_fresh(&call, moment).await;
        self.book.update(|ledger| ledger.end_look(self.entry));
        finding
    }

    async fn look_until_fresh(&self, call: &Call, moment: Moment) -> Result<Finding> {
        loop {
            let adoptions_before = self.book.update(|ledger| ledger.begin_look(self.entry));
            let began_ms = steady_ms();
            let matches = self.read_matches(call, moment).await?;
            let look_ms = steady_ms() - began_ms;
            if moment.settled && !matches.is_empty() {
                self.wait_for_twins().await;
            }
            let ids: Vec<u64> = matches.iter().map(|(id, _)| *id).collect();
            let first_sent_ms = moment.first_sent_ms;
            let sighting =
                Sighting { ids: &ids, adoptions_before, settled: moment.settled, first_sent_ms, look_ms };
            match self.book.update(|ledger| ledger.claim(self.entry, sighting)) {
                Claim::Adopted(adopted) => {
                    let json = matches.into_iter().find(|(id, _)| *id == adopted).map(|(_, json)| json);
                    return Ok(Finding::Landed(json.unwrap_or_default()));
                }
                Claim::Absent => return Ok(Finding::Absent),
                Claim::Ambiguous => return Err(Fault::AmbiguousWrite.into()),
                Claim::Stale => {}
            }
        }
    }

    /// What we have seen may be a twin's, whose reply is still on its way.
    async fn wait_for_twins(&self) {
        let latest = self.book.ledger.borrow().latest_serial();
        poll_fn(|context| {
            if !self.book.ledger.borrow_mut().has_twin_sending(self.entry, latest) {
                return Poll::Ready(());
            }
            self.book.waiting.borrow_mut().push(context.waker().clone());
            Poll::Pending
        })
        .await;
    }

    async fn read_matches(&self, call: &Call, moment: Moment) -> Result<Vec<Match>> {
        let (query, plan) = match &self.creation.listing {
            Listing::Numbered(query) => (query.clone(), Plan::Recent),
            Listing::Comments => (Query::default(), Plan::Unpaged),
        };
        call.read_list(List { path: self.path.clone(), query, plan }, &|reply| self.rows(reply, moment)).await
    }

    fn rows(&self, reply: &Reply, moment: Moment) -> Decoded<Vec<AnyRow>> {
        let earliest_ms = earliest_creation_ms(reply.server_now_ms(), steady_ms() - moment.first_sent_ms);
        let as_row = |json: &RawValue| {
            let item: Created = json::object(json.get().as_bytes())?;
            let key = number_key(item.id());
            Ok(match parse_time_ms(&item.created_at) {
                Some(created_ms) if created_ms < earliest_ms => Row { key, fit: Fit::Beyond },
                Some(_) if (self.creation.is_same)(&item) => {
                    row::<Match>(key, (item.id(), json.get().into()))
                }
                _ => Row { key, fit: Fit::Skip },
            })
        };
        json::parse::<Vec<&RawValue>>(&reply.body)?.into_iter().map(as_row).collect()
    }
}
