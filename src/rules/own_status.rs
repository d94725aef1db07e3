//! Which status is the running job's own. It stays pending for as long as the job waits.
//!
//! A running job is pending, and is one job: so it is the only pending status of its run, or is not known.

use super::gate::Check;

const RUNS: &str = "/actions/runs/";

#[derive(Debug, Default)]
pub struct Job {
    /// How its context begins, unless the job has a name of its own.
    pub context_prefix: Option<String>,
    /// Its repository, as `owner/name`, and the number of its run.
    pub run: Option<(String, String)>,
}

impl Job {
    /// Its place among `checks`.
    pub fn own(&self, checks: &[Check]) -> Option<usize> {
        let pending: Vec<(usize, &Check)> =
            checks.iter().enumerate().filter(|(_, check)| check.state == "pending" && self.may_own(check)).collect();
        let mut heeded = pending.iter().filter(|(_, check)| !check.is_ignored);
        match (&pending[..], heeded.next(), heeded.next()) {
            ([(only, _)], ..) => Some(*only),
            // An ignored status could be the job's, and this one a real check: so the name must agree.
            (_, Some((left, check)), None) if self.is_named_like(check) => Some(*left),
            _ => None,
        }
    }

    fn may_own(&self, check: &Check) -> bool {
        match (&self.run, check.target_url.rsplit_once(RUNS)) {
            (Some((repository, number)), Some((before, after))) => {
                after.split(['/', '?', '#']).next() == Some(number)
                    && format!("/{before}")
                        .to_ascii_lowercase()
                        .ends_with(&format!("/{repository}").to_ascii_lowercase())
            }
            _ => self.is_named_like(check),
        }
    }

    fn is_named_like(&self, check: &Check) -> bool {
        self.context_prefix.as_deref().is_some_and(|prefix| check.context.trim_start().starts_with(prefix))
    }
}
