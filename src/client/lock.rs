//! A lock shared by any number of processes, made of comments.
//!
//! Each contender posts a lock comment, reads them all, and goes on only if no other is there. Two cannot both miss
//! the other's, in whatever order ids become visible. Whoever sees a lower id withdraws, so one is left.
//!
//! ```text
//!   post ──▶ read ──▶ no rival: held ──▶ release
//!             ▲ │
//!             │ ├──▶ a rival with a lower id: withdraw
//!             └─┘ only rivals with higher ids: wait for them to withdraw
//! ```

use super::{Call, Reply, Request};
use crate::{
    error::{Result, phrases},
    host::{
        globals::{iso_time, parse_time_ms, steady_ms, unique_id},
        json::Json,
        promise,
        timer::Timer,
    },
    model::{issue::LockComment, json::Listed},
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

/// Our latest lock comment.
#[derive(Clone, Copy)]
struct Posted {
    /// On the steady clock.
    sent_ms: f64,
    /// Added to the steady clock, it gives a time that the server has surely reached. It comes from our own
    /// comment's date, since a reply's `Date` may be that of a proxy whose clock is ahead.
    server_offset_ms: Option<f64>,
}

pub struct Lock {
    call: Call,
    number: u64,
    key: String,
    reach: Reach,
    /// A lock comment older than this is taken for that of a dead process, and deleted.
    lease_ms: f64,
    body: String,
    own_ids: Vec<u64>,
    posted: Option<Posted>,
    /// What it guards may still be running on the server, so it is left to run out unless it is released.
    pub outlives_call: bool,
    pause_ms: f64,
}

impl Lock {
    pub fn new(call: &Call, number: u64, key: String, reach: Reach, lease_ms: f64) -> Self {
        Self {
            call: call.untallied().persistent(),
            body: marks::lock(&key, &unique_id()),
            number,
            key,
            reach,
            lease_ms,
            own_ids: Vec::new(),
            posted: None,
            outlives_call: false,
            pause_ms: FIRST_PAUSE_MS,
        }
    }

    /// False if another is ahead. Unless it is true, no comment of ours is left.
    pub async fn try_take(&mut self) -> Result<bool> {
        let taken = Box::pin(self.contend()).await;
        if !matches!(taken, Ok(true)) {
            self.release().await;
        }
        taken
    }

    async fn contend(&mut self) -> Result<bool> {
        // Each comment is a notification to somebody, so no second one is posted while it could not win.
        if self.posted.is_some() && !self.rivals(self.reach).await?.is_empty() {
            return Ok(false);
        }
        self.post().await?;
        loop {
            let lowest_rival = self.rivals(self.reach).await?.into_iter().min();
            match (self.own_ids.iter().min().filter(|_| self.is_fresh()), lowest_rival) {
                (Some(_), None) => return Ok(true),
                (Some(own), Some(rival)) if *own < rival => self.pause().await,
                _ => return Ok(false),
            }
        }
    }

    async fn post(&mut self) -> Result<()> {
        let request = Request::new("POST", self.call.item_path("issues", self.number, "/comments")?);
        let request = Request { is_unique: true, ..request.json(&[("body", self.body.as_str().into())]) };
        let sent_ms = steady_ms();
        match self.call.send_raw(request).await.map(Json) {
            Ok(comment) => {
                self.own_ids.extend(comment.id("id"));
                let server_offset_ms = comment.time_ms("created_at").map(|made_ms| made_ms - steady_ms());
                self.posted = Some(Posted { sent_ms, server_offset_ms });
                Ok(())
            }
            Err(error) if error.is_status(403) => Err(error.noting(phrases::lock_needs_comments())),
            Err(error) => {
                if error.may_have_applied() {
                    // If it has landed, this finds its id for the release.
                    let _ = self.rivals(Reach::Issue).await;
                }
                Err(error)
            }
        }
    }

    /// The ids of the others' live comments. Dead ones are deleted, which tells their owners that they have lost.
    async fn rivals(&mut self, reach: Reach) -> Result<Vec<u64>> {
        let now_ms = self.posted.and_then(|posted| Some(steady_ms() + posted.server_offset_ms?));
        let request = match reach {
            Reach::Issue => Request::get(self.call.item_path("issues", self.number, "/comments")?),
            Reach::Repository => {
                let since = now_ms.and_then(|now_ms| iso_time(now_ms - 2.0 * self.lease_ms));
                Request::get(self.call.path("/issues/comments")?).with_optional("since", since.as_deref())
            }
        };
        let (comments, _) = self.call.read_list(request, Reply::list::<LockComment>, u64::MAX).await?;
        let (mut own, mut rivals) = (Vec::new(), Vec::new());
        for comment in comments.iter().filter(|comment| marks::is_lock(&comment.body, &self.key)) {
            let Some(id) = comment.key() else { continue };
            let made_ms = parse_time_ms(&comment.created_at).filter(|ms| *ms > 0.0);
            if comment.body.trim_end() == self.body {
                own.push(id);
            } else if now_ms.zip(made_ms).is_none_or(|(now_ms, made_ms)| now_ms - made_ms <= self.lease_ms) {
                rivals.push(id);
            } else if let Err(error) = self.call.delete_item(COMMENTS, id).await
                && !self.call.is_permanent(&error)
            {
                return Err(error);
            }
        }
        self.own_ids = own;
        Ok(rivals)
    }

    fn is_fresh(&self) -> bool {
        self.posted.is_some_and(|posted| steady_ms() - posted.sent_ms < self.lease_ms * SAFE_SHARE)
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

    /// A comment that cannot be deleted runs out by itself.
    pub async fn release(&mut self) {
        self.outlives_call = false;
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
