//! What a rejected fetch proves, judged by error codes and never by message text.

use super::failure::Failure;

/// One error of the rejection's chain: itself, its causes, the members of an `AggregateError`.
#[derive(Clone, Debug, Default)]
pub struct Cause {
    pub name: String,
    pub code: String,
    pub syscall: String,
}

const BEFORE_SENDING: &[&str] = &[
    "ECONNREFUSED",
    "ENOTFOUND",
    "EAI_AGAIN",
    "UND_ERR_CONNECT_TIMEOUT",
    "ERR_SSL_WRONG_VERSION_NUMBER",
    "ERR_SSL_PACKET_LENGTH_TOO_LONG",
    "UNABLE_TO_VERIFY_LEAF_SIGNATURE",
    "INVALID_CA",
    "HOSTNAME_MISMATCH",
    // Bun's names.
    "ConnectionRefused",
    "FailedToOpenSocket",
];

impl Cause {
    fn proves_unsent(&self) -> bool {
        BEFORE_SENDING.contains(&self.code.as_str())
            || self.code.contains("CERT")
            || self.code.ends_with("HANDSHAKE_FAILURE")
            // ETIMEDOUT and EHOSTUNREACH also happen on an open socket: only the system call tells.
            || matches!(self.syscall.as_str(), "connect" | "getaddrinfo")
    }

    /// The host's own timeout: as with ours, the server may still be at work.
    fn is_timeout(&self) -> bool {
        self.name == "TimeoutError" || self.code == "UND_ERR_HEADERS_TIMEOUT"
    }
}

pub fn classify(chain: &[Cause]) -> Failure {
    let coded: Vec<&Cause> = chain.iter().filter(|link| !link.code.is_empty()).collect();
    // An AggregateError repeats its first member's code without the system call.
    let proven = |link: &&Cause| coded.iter().any(|other| other.code == link.code && other.proves_unsent());
    if !coded.is_empty() && coded.iter().all(proven) {
        Failure::Unsent
    } else if chain.iter().any(Cause::is_timeout) {
        Failure::TimedOut
    } else if coded.is_empty() && chain.len() <= 1 {
        Failure::Unexplained
    } else {
        Failure::Lost
    }
}
