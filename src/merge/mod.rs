//! Merging: now, or once the checks have passed.

mod auto;
mod now;
mod poll;
mod queue;
mod wait;

use crate::api::Method;

pub const RESOURCES: &[&[Method]] = &[now::METHODS, wait::METHODS, auto::METHODS];
