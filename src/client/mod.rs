//! The drivers that carry out what `rules` decides: getting a whole answer out of an unreliable network.

mod attempts;
mod call;
mod debug;
pub mod download;
mod exchange;
pub mod file;
pub mod history;
pub mod lock;
mod login;
pub mod pages;
mod redirect;
mod reply;
mod request;
pub mod semaphore;
mod streamed_body;
pub mod upload;
pub mod verify;

pub use call::{Call, Client};
pub use reply::{Clock, Decoded, Reply};
pub use request::{Body, Reading, Request};
