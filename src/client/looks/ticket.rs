//! A write's entry in the client's ledger of twins.

use super::{Finding, Lost, same::Match};
use crate::{
    client::Call,
    error::Result,
    host::{globals::steady_ms, json::Json},
    rules::{
        attempts::LookResult,
        twins::{Claim, Entry, Ledger, Look, Phase},
    },
};
use futures_util::future::LocalBoxFuture;
use std::{
    cell::RefCell,
    future::poll_fn,
    task::{Poll, Waker},
};

#[derive(Default)]
pub struct Book {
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

/// Something on the server that may be the lost write.
pub struct Candidate {
    pub id: u64,
    pub likeness: Match,
    /// What the call resolves with if it is.
    pub result: Json,
}

/// Given up however the call ends.
pub struct Ticket<'a> {
    book: &'a Book,
    entry: Entry,
    /// Candidates are picked by their time of creation, not by a reading from before the first send.
    is_dated: bool,
}

impl<'a> Ticket<'a> {
    pub fn new(call: &'a Call, list: u64, fingerprint: u64, is_dated: bool) -> Self {
        let book = &call.client.book;
        Self { book, entry: book.update(|ledger| ledger.enter(list, fingerprint)), is_dated }
    }

    pub fn record(&self, id: Option<u64>) {
        let now_ms = steady_ms();
        self.book.update(|ledger| ledger.record(self.entry, id, now_ms));
    }

    /// Picks this call's own among what `read` gives, oldest first.
    pub async fn claim<'r>(
        &self,
        lost: Lost,
        read: &dyn Fn() -> LocalBoxFuture<'r, Result<Vec<Candidate>>>,
    ) -> Result<Finding> {
        self.set_phase(if lost.failure.was_accepted() { Phase::LookingForAccepted } else { Phase::Looking });
        loop {
            let (records_before, began_ms) = (self.book.ledger.borrow().records(), steady_ms());
            let candidates = read().await?;
            // A slow look reads a stale `Date`, and so reaches that much further back.
            let since_ms = self.is_dated.then(|| lost.first_sent_ms - (steady_ms() - began_ms));
            let is_sure = |candidate: &&Candidate| candidate.likeness == Match::Yes;
            let ids: Vec<u64> = candidates.iter().filter(is_sure).map(|candidate| candidate.id).collect();
            if lost.is_last_look && !candidates.is_empty() {
                self.wait_for_twins().await;
            }
            let look = Look { ids: &ids, records_before, is_last: lost.is_last_look, since_ms, now_ms: steady_ms() };
            let raises_doubt = |candidate: &Candidate| {
                !(is_sure(&candidate) || self.is_dated && self.book.ledger.borrow().is_taken(self.entry, candidate.id))
            };
            match self.book.update(|ledger| ledger.claim(self.entry, look)) {
                Claim::Adopted(id) => {
                    let adopted = candidates.into_iter().find(|candidate| candidate.id == id);
                    return Ok(Finding::Found(adopted.map(|candidate| candidate.result).unwrap_or_default()));
                }
                Claim::Stale => {}
                Claim::Absent if !candidates.iter().any(raises_doubt) => {
                    if lost.is_last_look && !lost.failure.was_accepted() {
                        self.set_phase(Phase::Sending);
                    }
                    return Ok(LookResult::Absent.into());
                }
                Claim::Absent | Claim::Ambiguous => return Ok(LookResult::Unclear.into()),
            }
        }
    }

    fn set_phase(&self, phase: Phase) {
        self.book.update(|ledger| ledger.set_phase(self.entry, phase));
    }

    /// What we have seen may be a twin's, whose reply is still on its way.
    async fn wait_for_twins(&self) {
        let latest = self.book.ledger.borrow().latest_serial();
        poll_fn(|context| {
            if !self.book.ledger.borrow().has_twin_sending(self.entry, latest) {
                return Poll::Ready(());
            }
            self.book.waiting.borrow_mut().push(context.waker().clone());
            Poll::Pending
        })
        .await;
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.book.update(|ledger| ledger.leave(self.entry));
    }
}
