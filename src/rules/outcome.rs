//! `error.outcome`: what a call that failed did to the server.

use super::failure::Outcome;

/// What a method does to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// One write, or several that are all sent together.
    Writes,
    /// Some writes wait for others. If it fails after one, it has stopped halfway.
    WritesInSteps,
}

/// The outcomes of a call's writes, put together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally(Option<Outcome>);

impl Tally {
    /// Writes that ended differently leave the call neither done nor safe to repeat.
    pub fn with(self, write: Outcome) -> Self {
        Self(Some(if self.0.is_none_or(|earlier| earlier == write) { write } else { Outcome::Unknown }))
    }

    pub fn outcome(self, effect: Effect) -> Option<Outcome> {
        match effect {
            Effect::Reads => None,
            Effect::Writes => self.0.or(Some(Outcome::NotApplied)),
            Effect::WritesInSteps => self.with(Outcome::NotApplied).0,
        }
    }
}
