//! A lock shared by any number of processes, made of comments.
//!
//! Each contender posts a flag, reads them all, and goes on only if no other is there. Two cannot both miss
//! the other's, in whatever order ids become visible. Whoever sees a lower id withdraws, so one is left.

use super::{Call, Reply, Request};
use crate::{
    error::{Result, phrases},
    host::{
        globals::{iso_time, parse_time_ms, steady_ms, unique_id},
        json::Json,
        promise,
        timer::Timer,
    },
    model::{issue::Flag, json::Listed},
    rules::marks,
};

const COMMENTS: &str = "issues/comments";
const FIRST_PAUSE_MS: f64 = 25.0;
const LONGEST_PAUSE_MS: f64 = 2000.0;
/// Of a lease, the part that the holder counts on. The rest covers rounded times and slow replies.
const SAFE_SHARE: f64 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// All contenders post on one issue.
    Issue,
    /// Each posts on an issue of its own.
    Repository,
}

pub struct Lock {
    call: Call,
    number: u64,
    key: String,
    reach: Reach,
    /// A flag older than this is taken for that of a dead process, and deleted.
    lease_ms: f64,
    flag: String,
    own_ids: Vec<u64>,
    /// When our latest flag was sent, on the steady clock.
    posted_ms: f64,
    /// The `since` that finds every live flag of the repository.
    since: Option<String>,
    was_beaten: bool,
    /// A flag was sent whose id we never learnt. It may be there, or land yet.
    may_have_stray: bool,
    /// What it guards may still be running on the server, so it is left to run out unless it is released.
    pub outlives_call: bool,
    pause_ms: f64,
}

impl Lock {
    pub fn new(call: &Call, number: u64, key: String, reach: Reach, lease_ms: f64) -> Self {
        Self {
            call: call.recovering(),
            flag: marks::flag(&key, &unique_id()),
            number,
            key,
            reach,
            lease_ms,
            own_ids: Vec::new(),
            posted_ms: 0.0,
            since: None,
            was_beaten: false,
            may_have_stray: false,
            outlives_call: false,
            pause_ms: FIRST_PAUSE_MS,
        }
    }

    /// False if another is ahead. Unless it is true, no flag of ours is left.
    pub async fn try_take(&mut self) -> Result<bool> {
        let taken = Box::pin(self.contend()).await;
        if !matches!(taken, Ok(true)) {
            self.was_beaten = true;
            self.release().await;
        }
        taken
    }

    async fn contend(&mut self) -> Result<bool> {
        // Each flag is a notification to somebody, so none is posted while it could not win.
        if self.was_beaten && self.since.is_some() && !self.rivals(self.reach).await?.is_empty() || !self.post().await?
        {
            return Ok(false);
        }
        loop {
            let lowest_rival = self.rivals(self.reach).await?.into_iter().min();
            match (self.own_ids.iter().min().filter(|_| self.is_fresh()), lowest_rival) {
                (Some(_), None) => return Ok(true),
                (Some(own), Some(rival)) if *own < rival => self.pause().await,
                _ => return Ok(false),
            }
        }
    }

    /// False if the flag may not be there.
    async fn post(&mut self) -> Result<bool> {
        let request = Request::new("POST", self.call.item_path("issues", self.number, "/comments")?);
        let request = Request { is_novel: true, ..request.json(&[("body", self.flag.as_str().into())]) };
        self.posted_ms = steady_ms();
        let posted = match self.call.send_raw(request).await {
            Ok(comment) => Json(comment),
            Err(error) if error.may_have_applied() => {
                self.may_have_stray = true;
                return Ok(false);
            }
            Err(error) if error.is_status(403) => return Err(error.noting(phrases::lock_needs_comments())),
            Err(error) => return Err(error),
        };
        self.own_ids.extend(posted.id("id"));
        self.since = iso_time(posted.time_ms("created_at").unwrap_or(0.0) - 2.0 * self.lease_ms);
        Ok(true)
    }

    /// The ids of the others' live flags. Dead ones are deleted, which tells their owners that they have lost.
    async fn rivals(&mut self, reach: Reach) -> Result<Vec<u64>> {
        let request = match reach {
            Reach::Issue => Request::get(self.call.item_path("issues", self.number, "/comments")?),
            Reach::Repository => {
                Request::get(self.call.path("/issues/comments")?).with_optional("since", self.since.as_deref())
            }
        };
        let (comments, clock) = self.call.read_list(request, Reply::list::<Flag>, u64::MAX).await?;
        let (mut own, mut rivals) = (Vec::new(), Vec::new());
        for flag in comments.iter().filter(|comment| marks::is_flag(&comment.body, &self.key)) {
            let Some(id) = flag.key() else { continue };
            let made_ms = parse_time_ms(&flag.created_at).filter(|ms| *ms > 0.0);
            let age_ms = made_ms.map(|made| clock.now_ms() - made);
            if flag.body.trim_end() == self.flag {
                own.push(id);
            } else if age_ms.is_none_or(|age_ms| age_ms <= self.lease_ms) {
                rivals.push(id);
            } else {
                self.call
                    .delete_item(COMMENTS, id)
                    .await
                    .or_else(|error| if self.call.is_permanent(&error) { Ok(()) } else { Err(error) })?;
            }
        }
        self.own_ids = own;
        Ok(rivals)
    }

    fn is_fresh(&self) -> bool {
        steady_ms() - self.posted_ms < self.lease_ms * SAFE_SHARE
    }

    /// Whether nobody has taken the lock over, as they may once the lease has run out.
    pub async fn is_still_held(&mut self) -> Result<bool> {
        if !self.is_fresh() {
            let held = self.own_ids.iter().max().copied();
            Box::pin(self.rivals(self.reach)).await?;
            return Ok(held.is_some_and(|id| self.own_ids.contains(&id)));
        }
        Ok(true)
    }

    /// A flag that cannot be deleted runs out by itself.
    pub async fn release(&mut self) {
        self.outlives_call = false;
        if self.may_have_stray {
            // For `own_ids`, which the reading renews.
            let _ = Box::pin(self.rivals(Reach::Issue)).await;
        }
        while let Some(id) = self.own_ids.last() {
            let _ = self.call.delete_item(COMMENTS, *id).await;
            self.own_ids.pop();
        }
    }

    /// Each is longer than the last.
    pub async fn pause(&mut self) {
        Timer::new(self.pause_ms).await;
        self.pause_ms = (self.pause_ms * 1.5).min(LONGEST_PAUSE_MS);
    }
}

/// A cancelled call must not hold the others up for its whole lease.
impl Drop for Lock {
    fn drop(&mut self) {
        for id in self.own_ids.drain(..).filter(|_| !self.outlives_call) {
            let call = self.call.with_retries(0);
            promise::detach(Box::pin(async move { drop(call.delete_item(COMMENTS, id).await) }));
        }
    }
}
