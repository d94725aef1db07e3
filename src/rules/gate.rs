//! Whether a commit's statuses meet the required checks.

use super::{glob::Glob, settling::Settling};

const RUNS: &str = "/actions/runs/";

#[derive(Clone, Copy, Debug, Default)]
pub struct Check<'a> {
    pub context: &'a str,
    pub state: &'a str,
    pub description: &'a str,
    pub target_url: &'a str,
    pub created_at: &'a str,
    /// Absent without a timestamp, which counts as old.
    pub age_ms: Option<f64>,
    /// The caller's `ignoreContexts` cover it.
    pub is_ignored: bool,
}

impl<'a> Check<'a> {
    /// The Actions run that posted it: its repository's address, and its number.
    pub fn run(&self) -> Option<(&'a str, u64)> {
        let (repository, rest) = self.target_url.rsplit_once(RUNS)?;
        Some((repository, rest.split(['/', '?', '#']).next()?.parse().ok()?))
    }
}

/// An entry of `ignoreContexts` is a part of a context, and with a `*` also a pattern for all of it.
pub fn is_ignored(context: &str, entries: &[String]) -> bool {
    entries
        .iter()
        .any(|entry| context.contains(entry) || entry.contains('*') && Glob::new(entry.trim()).matches(context))
}

/// Any of these ends the wait, required or not.
pub fn failed(checks: &[Check]) -> Vec<String> {
    let has_failed = |check: &&Check| !check.is_ignored && matches!(check.state, "failure" | "error");
    checks.iter().filter(has_failed).map(|check| check.context.to_owned()).collect()
}

/// Branch protection names `CI / test (pull_request)`, but on a pushed commit the same job posts `CI / test (push)`.
pub fn also_on_push(pattern: &str) -> String {
    let widened = ["pull_request", "pull_request_target"].iter().find_map(|event| {
        let job = pattern.strip_suffix(&["(", event, ")"].concat())?;
        Some([job, "({push,", event, "})"].concat())
    });
    widened.unwrap_or_else(|| pattern.to_owned())
}

#[derive(Clone, Copy, Debug)]
pub struct Poll<'a> {
    pub sha: &'a str,
    /// Every status of the commit, less the running job's own.
    pub checks: &'a [Check<'a>],
    pub required: &'a [String],
    /// Patterns for which the server has refused a merge. It does not know what the caller ignores.
    pub enforced: &'a [String],
    pub now_ms: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Green,
    /// These required contexts ended in `warning`.
    Warned(Vec<String>),
    /// Contexts that have not passed, with their states, and required patterns that match nothing.
    Unmet {
        unfinished: Vec<(String, String)>,
        unmatched: Vec<String>,
    },
    /// All have passed, but a wildcard may yet match more.
    Settling {
        left_ms: f64,
    },
}

#[derive(Debug, Default)]
pub struct Gate {
    accepts_skipped: bool,
    settle_ms: f64,
    settling: Settling,
}

impl Gate {
    pub fn new(accepts_skipped: bool, settle_ms: f64) -> Self {
        Self { accepts_skipped, settle_ms, ..Self::default() }
    }

    pub fn judge(&mut self, poll: Poll) -> Verdict {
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

        let left_ms = self.settling.left_ms(poll.sha, &heeded, self.settle_ms, poll.now_ms);
        let warned: Vec<String> =
            unfinished.iter().filter(|(_, state)| state == "warning").map(|(context, _)| context.clone()).collect();
        if !warned.is_empty() {
            Verdict::Warned(warned)
        } else if !unfinished.is_empty() || !unmatched.is_empty() {
            Verdict::Unmet { unfinished, unmatched }
        } else if has_wildcard && left_ms > 0.0 {
            Verdict::Settling { left_ms }
        } else {
            Verdict::Green
        }
    }
}
