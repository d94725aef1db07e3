//! The kinds of failure.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Http,
    Network,
    Timeout,
    BadResponse,
    /// JSON, but not what this endpoint sends.
    WrongShape,
    ShiftingList,
    TooLarge,
    UnknownLabel,
    ChecksFailed,
    ChecksTimeout,
    NotMergeable,
    Conflict,
    Config,
    InvalidArgument,
    /// The caller gets the signal's reason, kept as the cause, and never this.
    Aborted,
}

impl Code {
    /// As `error.code` names it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Http => "HTTP",
            Self::Network | Self::Aborted => "NETWORK",
            Self::Timeout => "TIMEOUT",
            Self::BadResponse | Self::WrongShape | Self::ShiftingList => "BAD_RESPONSE",
            Self::TooLarge => "TOO_LARGE",
            Self::UnknownLabel => "UNKNOWN_LABEL",
            Self::ChecksFailed => "CHECKS_FAILED",
            Self::ChecksTimeout => "CHECKS_TIMEOUT",
            Self::NotMergeable => "NOT_MERGEABLE",
            Self::Conflict => "CONFLICT",
            Self::Config => "CONFIG",
            Self::InvalidArgument => "INVALID_ARGUMENT",
        }
    }
}
