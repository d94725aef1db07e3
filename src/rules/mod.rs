//! Decisions without I/O or JavaScript values, so that they can be tested natively.

pub mod attempts;
pub mod backoff;
pub mod config;
pub mod failure;
pub mod gate;
pub mod glob;
pub mod labels;
pub mod marks;
pub mod outcome;
pub mod own_status;
pub mod paging;
pub mod recent_writes;
pub mod recheck;
pub mod refusal;
pub mod rejection;
pub mod route;
pub mod secrets;
pub mod settling;
pub mod status_history;
pub mod text;
pub mod titles;
pub mod url;

use std::hash::{DefaultHasher, Hash, Hasher};

/// Stands in for a value that is only ever compared with others.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
