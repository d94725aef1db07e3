//! The retry table: what follows a failed attempt.
//!
//! A read is safe to repeat. A write is repeated blindly only when it cannot have arrived or when
//! there is no way to look for it, and never after a timeout, since it may still be running.

pub const TOO_MANY_REQUESTS: u16 = 429;
const REQUEST_TIMEOUT: u16 = 408;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Fetch rejected, and its code proves that nothing left this machine.
    Unsent,
    /// Fetch rejected with neither code nor cause, as only a stand-in does.
    Unexplained,
    /// Fetch rejected, perhaps after the server had the request.
    Lost,
    /// No status came in time.
    TimedOut,
    /// A 2xx whose body did not end in time.
    BodyStalled,
    /// A 2xx whose body ended early.
    BodyDropped,
    /// A 2xx whose body is over the limit.
    BodyTooLarge,
    /// No response, or a 2xx that is not what was asked for: a proxy's page says nothing of the server.
    Unusable,
    /// Any other status, a redirect that we do not follow included.
    Status(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Read,
    /// A write that is harmless to repeat, or that leaves nothing to look for.
    Write,
    /// A write with a "did it land?" check.
    CheckedWrite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Retry,
    LookThenResend,
    LookOnly,
    Fail,
}

/// What a failed write did to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    NotApplied,
    Applied,
    Unknown,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::NotApplied => "not-applied",
            Self::Applied => "applied",
            Self::Unknown => "unknown",
        }
    }
}

impl Failure {
    pub fn next_step(self, operation: Operation, retry_statuses: &[u16]) -> Step {
        use {Failure::*, Operation::*};
        match (self, operation) {
            (Status(status), Read) | (Status(status @ TOO_MANY_REQUESTS), _)
                if retry_statuses.contains(&status) =>
            {
                Step::Retry
            }
            (Status(_) | BodyTooLarge | Unusable, _) => Step::Fail,
            (_, Read) | (Unsent | Unexplained, _) | (Lost, Write) => Step::Retry,
            (Lost, CheckedWrite) => Step::LookThenResend,
            (TimedOut | BodyStalled, CheckedWrite) => Step::LookOnly,
            (TimedOut | BodyStalled, Write) | (BodyDropped, _) => Step::Fail,
        }
    }

    /// What this one attempt at a write did.
    pub fn outcome(self) -> Outcome {
        match self {
            // 303 is how a server says "done, see over there".
            Self::Unsent | Self::Status(300..=302 | 304..=499) => Outcome::NotApplied,
            Self::BodyStalled | Self::BodyDropped | Self::BodyTooLarge => Outcome::Applied,
            _ => Outcome::Unknown,
        }
    }

    /// The server is unreachable or unwell, and may be back soon.
    pub fn is_outage(self, retry_statuses: &[u16]) -> bool {
        matches!(self, Self::Status(500..)) || self.next_step(Operation::Read, retry_statuses) == Step::Retry
    }

    /// The server understood the request and will say no however often it is asked.
    pub fn is_refusal(self, retry_statuses: &[u16]) -> bool {
        matches!(self, Self::Status(status @ 400..=499)
            if ![REQUEST_TIMEOUT, TOO_MANY_REQUESTS].contains(&status) && !retry_statuses.contains(&status))
    }
}
