//! A wildcard cannot say which checks are still to come, so a commit's statuses must hold still for a while.

use super::{fingerprint, gate::Check};

/// A job that waited for another gets its status a moment after that one ends.
const QUIET_MS: f64 = 3000.0;

/// When we first saw each status of one commit. A status is at least that old, whatever the clocks say.
#[derive(Debug, Default)]
pub struct Settling {
    sha: String,
    /// The server shows only a context's latest status, which hides how long the commit has had any.
    oldest_ms: Option<f64>,
    statuses: Vec<(u64, f64)>,
}

impl Settling {
    /// How much longer the statuses must stay as they are.
    pub fn left_ms(&mut self, sha: &str, checks: &[&Check], settle_ms: f64, now_ms: f64) -> f64 {
        if self.sha != sha {
            *self = Self { sha: sha.to_owned(), ..Self::default() };
        }
        let earlier = std::mem::take(&mut self.statuses);
        let mut newest_ms = f64::NEG_INFINITY;
        for check in checks {
            let key = fingerprint((check.context, check.state, check.created_at));
            let by_clock = check.age_ms.map_or(f64::NEG_INFINITY, |age_ms| now_ms - age_ms.max(0.0));
            // Only a young status is worth a place: a commit can have hundreds.
            let mut posted_ms = by_clock;
            if now_ms - by_clock < QUIET_MS {
                posted_ms = earlier.iter().find(|(seen, _)| *seen == key).map_or(by_clock, |(_, at)| by_clock.min(*at));
                self.statuses.push((key, posted_ms));
            }
            newest_ms = newest_ms.max(posted_ms);
            self.oldest_ms = Some(self.oldest_ms.map_or(posted_ms, |oldest_ms| oldest_ms.min(posted_ms)));
        }
        let settled_ms = (self.oldest_ms.unwrap_or(now_ms) + settle_ms).max(newest_ms + QUIET_MS);
        if settle_ms == 0.0 { 0.0 } else { (settled_ms - now_ms).max(0.0) }
    }
}
