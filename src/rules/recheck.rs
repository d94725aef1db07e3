//! Telling a conflict from the server's recheck of a pull request, since `mergeable` is false during both.

use super::fingerprint;

/// A recheck takes about 2 s, and far longer among many open pull requests. A conflict lasts this many polls and ms.
const CONFLICT: (u32, f64) = (15, 3000.0);
/// Or else this many, if no move of the base is known to have started a recheck.
const CONFLICT_ON_STILL_BASE: (u32, f64) = (3, 30_000.0);

/// Polls in a row that found the same two commits green and not mergeable.
#[derive(Debug)]
struct Streak {
    commits: u64,
    since_ms: f64,
    polls: u32,
}

#[derive(Debug, Default)]
pub struct Recheck {
    first_base: Option<String>,
    streak: Option<Streak>,
}

impl Recheck {
    /// For every poll, whatever it shows.
    pub fn see_base(&mut self, base_sha: &str) {
        self.first_base.get_or_insert_with(|| base_sha.to_owned());
    }

    pub fn end_streak(&mut self) {
        self.streak = None;
    }

    /// Counts a poll that was green and not mergeable. A move of either branch starts a new recheck.
    pub fn is_conflict(&mut self, head_sha: &str, base_sha: &str, now_ms: f64) -> bool {
        let commits = fingerprint((head_sha, base_sha));
        self.streak.take_if(|streak| streak.commits != commits);
        let streak = self.streak.get_or_insert(Streak { commits, since_ms: now_ms, polls: 0 });
        streak.polls += 1;
        let has_lasted = |(polls, ms)| streak.polls >= polls && now_ms - streak.since_ms >= ms;
        has_lasted(CONFLICT) || self.first_base.as_deref() == Some(base_sha) && has_lasted(CONFLICT_ON_STILL_BASE)
    }
}
