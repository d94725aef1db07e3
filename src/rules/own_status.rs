//! Which status is the running job's own. It stays pending for as long as the job waits.
//!
//! Neither sign of it is sure. A job with a `name:` posts under that name, which the environment does not give. And
//! runs of one workflow share a context, so our row may carry another run's number. So the job's status is the only
//! pending one with either sign, or is not known.

use super::gate::Check;

#[derive(Debug, Default)]
pub struct Job {
    /// How its context begins, unless the job has a name of its own.
    pub context_prefix: Option<String>,
    /// Its repository, as `owner/name`, and the number of its run.
    pub run: Option<(String, String)>,
}

impl Job {
    /// Its place among `checks`. `event` is what started the run.
    pub fn own(&self, checks: &[Check], event: Option<&str>) -> Option<usize> {
        let pending: Vec<(usize, &Check)> = checks
            .iter()
            .enumerate()
            .filter(|(_, check)| check.state == "pending" && self.may_own(check, event))
            .collect();
        let mut heeded = pending.iter().filter(|(_, check)| !check.is_ignored);
        match (&pending[..], heeded.next(), heeded.next()) {
            ([(only, _)], ..) => Some(*only),
            // An ignored status could be the job's, and this one a real check: so the name must agree.
            (_, Some((left, check)), None) if self.is_named_like(check, event) => Some(*left),
            _ => None,
        }
    }

    fn may_own(&self, check: &Check, event: Option<&str>) -> bool {
        let (Some((repository, own_number)), Some((address, number))) = (&self.run, check.run()) else {
            return self.is_named_like(check, event);
        };
        let as_path = |text: &str| ["/", text].concat().to_ascii_lowercase();
        as_path(address).ends_with(&as_path(repository))
            && (own_number.parse() == Ok(number) || self.is_named_like(check, event))
    }

    fn is_named_like(&self, check: &Check, event: Option<&str>) -> bool {
        self.context_prefix.as_deref().is_some_and(|prefix| check.context.trim_start().starts_with(prefix))
            && event.is_none_or(|event| check.context.ends_with(&["(", event, ")"].concat()))
    }
}
