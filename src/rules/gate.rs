//! The merge gate: whether one poll's statuses let a commit through.

use super::{fingerprint, glob::Glob, settling::FirstSights};

/// `mergeable` is also false during the server's recheck: about 2 s, and far longer among many open pull requests.
/// So it must stay false for this many polls and this long.
const CONFLICT: (u32, f64) = (15, 3000.0);
/// Or else this, if no move of the base is known to have started a recheck.
const CONFLICT_ON_STILL_BASE: (u32, f64) = (3, 30_000.0);

#[derive(Clone, Copy, Debug, Default)]
pub struct Check<'a> {
    pub context: &'a str,
    pub state: &'a str,
    pub target_url: &'a str,
    pub created_at: &'a str,
    /// By the server's clock. Absent without a timestamp, which counts as old.
    pub age_ms: Option<f64>,
    /// The caller's `ignoreContexts` cover it.
    pub is_ignored: bool,
}

/// Any of these ends the wait, required or not.
pub fn failed(checks: &[Check]) -> Vec<String> {
    let has_failed = |check: &&Check| !check.is_ignored && matches!(check.state, "failure" | "error");
    checks.iter().filter(has_failed).map(|check| check.context.to_owned()).collect()
}

#[derive(Clone, Copy, Debug)]
pub struct Poll<'a> {
    pub sha: &'a str,
    pub base_sha: &'a str,
    /// Every status of the commit, less the running job's own.
    pub checks: &'a [Check<'a>],
    pub required: &'a [String],
    /// Patterns for which the server has refused a merge. It does not know what the caller ignores.
    pub enforced: &'a [String],
    pub mergeable: Option<bool>,
    pub now_ms: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Awaited {
    /// Contexts that have not passed, with their states, and required patterns that match nothing.
    Checks {
        unfinished: Vec<(String, String)>,
        unmatched: Vec<String>,
    },
    MoreChecks {
        left_ms: f64,
    },
    Mergeability,
    Recheck,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Green,
    /// These required contexts ended in `warning`.
    Warned(Vec<String>),
    Conflict,
    Wait(Awaited),
}

#[derive(Debug)]
struct Unmergeable {
    /// Of the head and the base: a move of either starts a new recheck.
    commits: u64,
    since_ms: f64,
    polls: u32,
}

#[derive(Debug, Default)]
pub struct Gate {
    accepts_skipped: bool,
    settle_ms: f64,
    first_sights: FirstSights,
    /// What the latest polls in a row have shown.
    unmergeable: Option<Unmergeable>,
    first_base: Option<u64>,
}

impl Gate {
    pub fn new(accepts_skipped: bool, settle_ms: f64) -> Self {
        Self { accepts_skipped, settle_ms, ..Self::default() }
    }

    /// "In a row" does not reach across a poll that showed nothing.
    pub fn miss_poll(&mut self) {
        self.unmergeable = None;
    }

    pub fn judge(&mut self, poll: Poll) -> Verdict {
        let (earlier, base) = (self.unmergeable.take(), fingerprint(poll.base_sha));
        let is_base_still = *self.first_base.get_or_insert(base) == base;
        if let Some(verdict) = self.judge_checks(poll) {
            return verdict;
        }
        match poll.mergeable {
            Some(true) => Verdict::Green,
            None => Verdict::Wait(Awaited::Mergeability),
            Some(false) => {
                let commits = fingerprint((poll.sha, poll.base_sha));
                let fresh = Unmergeable { commits, since_ms: poll.now_ms, polls: 0 };
                let run = earlier.filter(|run| run.commits == commits).unwrap_or(fresh);
                let run = self.unmergeable.insert(Unmergeable { polls: run.polls + 1, ..run });
                let has_lasted = |(polls, ms)| run.polls >= polls && poll.now_ms - run.since_ms >= ms;
                let is_conflict = has_lasted(CONFLICT) || is_base_still && has_lasted(CONFLICT_ON_STILL_BASE);
                if is_conflict { Verdict::Conflict } else { Verdict::Wait(Awaited::Recheck) }
            }
        }
    }

    /// `None` when they are green.
    fn judge_checks(&mut self, poll: Poll) -> Option<Verdict> {
        let all: Vec<&Check> = poll.checks.iter().collect();
        let heeded: Vec<&Check> = poll.checks.iter().filter(|check| !check.is_ignored).collect();
        let (mut unfinished, mut unmatched, mut has_wildcard) = (Vec::new(), Vec::new(), false);
        for (patterns, checks) in [(poll.required, &heeded), (poll.enforced, &all)] {
            for pattern in patterns {
                let glob = Glob::new(pattern);
                has_wildcard |= !glob.is_literal();
                let matches: Vec<_> = checks.iter().filter(|check| glob.matches(check.context)).collect();
                if matches.is_empty() && !unmatched.contains(pattern) {
                    unmatched.push(pattern.clone());
                }
                // A job is also skipped on a draft, or when one that it needs has failed.
                let skips_pass = self.accepts_skipped || matches.iter().any(|check| check.state == "success");
                for check in matches {
                    let has_passed = check.state == "success" || check.state == "skipped" && skips_pass;
                    if !has_passed && !unfinished.iter().any(|(context, _)| context == check.context) {
                        unfinished.push((check.context.to_owned(), check.state.to_owned()));
                    }
                }
            }
        }

        let left_ms = self.first_sights.left_ms(poll.sha, &heeded, self.settle_ms, poll.now_ms);
        let warned: Vec<String> =
            unfinished.iter().filter(|(_, state)| state == "warning").map(|(context, _)| context.clone()).collect();
        if !warned.is_empty() {
            Some(Verdict::Warned(warned))
        } else if !unfinished.is_empty() || !unmatched.is_empty() {
            Some(Verdict::Wait(Awaited::Checks { unfinished, unmatched }))
        } else {
            (has_wildcard && left_ms > 0.0).then_some(Verdict::Wait(Awaited::MoreChecks { left_ms }))
        }
    }
}
