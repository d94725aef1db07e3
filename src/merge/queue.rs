//! Taking turns to merge into one base. A merge cannot name the base's commit, so only a lock keeps that from moving.

use super::update::lacks_base;
use crate::{
    api::pulls,
    client::{
        Call,
        lock::{Lock, Reach},
    },
    error::Result,
    model::pull::Pull,
};

/// Longer than a merge and all its recovery.
const LEASE_MS: f64 = 300_000.0;

pub struct Queue<'a> {
    call: &'a Call,
    number: u64,
    /// A base, and the lock on it.
    lock: Option<(String, Lock)>,
}

impl<'a> Queue<'a> {
    pub fn new(call: &'a Call, number: u64) -> Self {
        Self { call, number, lock: None }
    }

    /// True with the lock held and the pull request still as it was checked.
    pub async fn take_turn(&mut self, green: &Pull) -> Result<bool> {
        let (call, number, base) = (self.call, self.number, &*green.base.r#ref);
        self.lock.take_if(|(locked, _)| locked != base);
        let new_lock =
            || (base.clone(), Lock::new(call, number, ["merge/", base].concat(), Reach::Repository, LEASE_MS));
        let (_, lock) = self.lock.get_or_insert_with(new_lock);
        let is_ours = async { Ok(lock.try_take().await? && is_still_on_its_base(call, number, green).await?) }.await;
        match is_ours {
            Ok(true) => lock.outlives_call = true,
            _ => self.end_turn().await,
        }
        is_ours
    }

    pub async fn end_turn(&mut self) {
        if let Some((_, lock)) = &mut self.lock {
            Box::pin(lock.release()).await;
        }
    }
}

/// Whether neither branch has moved, and the head holds all of the base. `merge_base` lags behind a forced push.
async fn is_still_on_its_base(call: &Call, number: u64, green: &Pull) -> Result<bool> {
    let now = pulls::read(call, number).await?;
    if (&now.head.sha, &now.base.sha, &now.base.r#ref) != (&green.head.sha, &green.base.sha, &green.base.r#ref) {
        return Ok(false);
    }
    Ok(lacks_base(call, &now).await? != Some(true))
}
