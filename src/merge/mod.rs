//! Merging: now, or once the checks have passed.

mod auto;
mod commit;
mod judge;
mod now;
mod pacer;
mod poll;
mod queue;
mod update;
mod wait;

use crate::api::Method;

pub const RESOURCES: &[&[Method]] = &[now::METHODS, wait::METHODS, commit::METHODS, auto::METHODS];
