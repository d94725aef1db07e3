//! The merge gate: whether one poll's statuses let a commit through.

use super::{fingerprint, glob::Glob};

/// `mergeable` is also false during the server's recheck, which takes about 2 s.
const CONFLICT_POLLS: u32 = 3;
const CONFLICT_MS: f64 = 3000.0;

#[derive(Clone, Copy, Debug)]
pub struct Check<'a> {
    pub context: &'a str,
    pub state: &'a str,
}

impl Check<'_> {
    fn passed(&self) -> bool {
        matches!(self.state, "success" | "skipped")
    }
}

/// Which statuses have no say.
#[derive(Debug, Default)]
pub struct Ignored {
    pub substrings: Vec<String>,
    pub own_prefix: Option<String>,
}

impl Ignored {
    pub fn covers(&self, context: &str) -> bool {
        self.substrings.iter().any(|part| context.contains(part.as_str()))
            || self.own_prefix.as_deref().is_some_and(|prefix| context.starts_with(prefix))
    }
}

/// Any of these ends the wait, required or not.
pub fn failed(checks: &[Check]) -> Vec<String> {
    checks
        .iter()
        .filter(|check| matches!(check.state, "failure" | "error"))
        .map(|check| check.context.to_owned())
        .collect()
}

#[derive(Clone, Copy, Debug)]
pub struct Poll<'a> {
    pub sha: &'a str,
    /// Every status of the commit, less the ignored ones.
    pub checks: &'a [Check<'a>],
    pub required: &'a [String],
    pub mergeable: Option<bool>,
    pub now_ms: f64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Awaited {
    /// Contexts that have not passed, with their states, and required patterns that match nothing.
    Checks {
        unfinished: Vec<(String, String)>,
        unmatched: Vec<String>,
    },
    AnyCheck,
    SameChecksAgain,
    Mergeability,
    Recheck,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Green,
    Conflict,
    Wait(Awaited),
}

#[derive(Debug)]
struct Unmergeable {
    sha: String,
    since_ms: f64,
    polls: u32,
}

/// What earlier polls in a row have shown.
#[derive(Debug, Default)]
pub struct Gate {
    passing_set: Option<u64>,
    unmergeable: Option<Unmergeable>,
}

impl Gate {
    pub fn judge(&mut self, poll: Poll) -> Verdict {
        let earlier = std::mem::take(self);
        let mut awaited = unmet(poll);
        if awaited.is_none() && poll.required.is_empty() {
            // Nothing says which checks are to come, so the set must hold still. A sum ignores order.
            let contexts = poll.checks.iter().map(|check| fingerprint(check.context));
            self.passing_set = Some(contexts.fold(fingerprint(poll.sha), u64::wrapping_add));
            awaited = (self.passing_set != earlier.passing_set).then_some(Awaited::SameChecksAgain);
        }
        match (awaited, poll.mergeable) {
            (Some(awaited), _) => Verdict::Wait(awaited),
            (None, Some(true)) => Verdict::Green,
            (None, None) => Verdict::Wait(Awaited::Mergeability),
            (None, Some(false)) => {
                let fresh = || Unmergeable { sha: poll.sha.to_owned(), since_ms: poll.now_ms, polls: 0 };
                let run = earlier.unmergeable.filter(|run| run.sha == poll.sha).unwrap_or_else(fresh);
                let run = self.unmergeable.insert(Unmergeable { polls: run.polls + 1, ..run });
                let lasting = run.polls >= CONFLICT_POLLS && poll.now_ms - run.since_ms >= CONFLICT_MS;
                if lasting { Verdict::Conflict } else { Verdict::Wait(Awaited::Recheck) }
            }
        }
    }
}

fn unmet(Poll { checks, required, .. }: Poll) -> Option<Awaited> {
    if required.is_empty() && checks.is_empty() {
        return Some(Awaited::AnyCheck);
    }
    let globs: Vec<Glob> = required.iter().map(|pattern| Glob::new(pattern)).collect();
    let counts = |check: &Check| globs.is_empty() || globs.iter().any(|glob| glob.matches(check.context));
    let unfinished: Vec<_> = checks
        .iter()
        .filter(|check| !check.passed() && counts(check))
        .map(|check| (check.context.to_owned(), check.state.to_owned()))
        .collect();
    let unmatched: Vec<_> = (required.iter().zip(&globs))
        .filter(|(_, glob)| !checks.iter().any(|check| glob.matches(check.context)))
        .map(|(pattern, _)| pattern.clone())
        .collect();
    (!unfinished.is_empty() || !unmatched.is_empty()).then_some(Awaited::Checks { unfinished, unmatched })
}
