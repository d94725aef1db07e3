//! Getting a whole answer out of an unreliable network.

mod attempts;
mod call;
pub mod creation;
mod exchange;
pub mod pager;
mod recovery;
mod redirect;
mod reply;
mod request;

pub use call::{Call, Client};
pub use recovery::{Finding, Moment};
pub use reply::{Decoded, Reply};
pub use request::Request;
