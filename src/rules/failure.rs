//! The ways in which one attempt fails, and what each proves.

pub const NOT_FOUND: u16 = 404;
pub const TOO_MANY_REQUESTS: u16 = 429;
pub const SERVER_ERROR: u16 = 500;
const REQUEST_TIMEOUT: u16 = 408;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Fetch rejected, and its code proves that nothing left this machine.
    Unsent,
    /// We stopped the request before its end, and would stop another too.
    Refused,
    /// Fetch rejected with neither code nor cause, as only a mock does.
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

/// What a failed write did to the server. Of several attempts at one write, the greatest holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    NotApplied,
    Unknown,
    Applied,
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
    /// What this one attempt at a write did.
    pub(super) fn outcome(self) -> Outcome {
        match self {
            // 303 is how a server says "done, see over there".
            Self::Unsent | Self::Refused | Self::Status(300..=302 | 304..=499) => Outcome::NotApplied,
            // Cloudflare's codes for an origin that it could not reach.
            Self::Status(521 | 523 | 525 | 526 | 530) => Outcome::NotApplied,
            Self::BodyStalled | Self::BodyDropped | Self::BodyTooLarge => Outcome::Applied,
            _ => Outcome::Unknown,
        }
    }

    /// Whether a 2xx came, whatever became of its body.
    pub fn was_accepted(self) -> bool {
        self.outcome() == Outcome::Applied
    }

    /// The server, or a proxy in front of it, has more requests than it will take.
    pub fn is_overload(self) -> bool {
        matches!(self, Self::Status(TOO_MANY_REQUESTS | 503) | Self::TimedOut | Self::BodyStalled)
    }

    /// The server is unreachable, unwell or busy, and may be back soon.
    pub fn is_transient(self, retry_statuses: &[u16]) -> bool {
        match self {
            Self::Status(REQUEST_TIMEOUT | TOO_MANY_REQUESTS | 500..) => true,
            Self::Status(status) => retry_statuses.contains(&status),
            Self::Refused | Self::BodyTooLarge | Self::Unusable => false,
            _ => true,
        }
    }

    /// The server understood the request and will say no however often it is asked.
    pub fn is_permanent(self, retry_statuses: &[u16]) -> bool {
        matches!(self, Self::Status(400..=499)) && !self.is_transient(retry_statuses)
    }
}
