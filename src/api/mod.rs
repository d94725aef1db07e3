//! The methods, a file per resource or job. Each file lists its own in `METHODS`.

use crate::{client::Call, error::Result, input::Args};
use futures_util::future::LocalBoxFuture;
use wasm_bindgen::JsValue;

pub struct Method {
    pub name: &'static str,
    pub run: for<'a> fn(&'a Call, &'a Args) -> LocalBoxFuture<'a, Result<JsValue>>,
}

macro_rules! methods {
    ($($name:literal => $function:ident),+ $(,)?) => {
        pub const METHODS: &[$crate::api::Method] =
            &[$($crate::api::Method { name: $name, run: |call, args| Box::pin($function(call, args)) }),+];
    };
}
pub(crate) use methods;

mod actions;
mod any_endpoint;
mod claims;
mod comments;
mod files;
mod issue_labels;
mod issues;
mod labels;
pub mod protections;
pub mod pulls;
mod shared_files;
pub mod statuses;
mod triage;

pub const RESOURCES: &[&[Method]] = &[
    issues::METHODS,
    issue_labels::METHODS,
    labels::METHODS,
    claims::METHODS,
    comments::METHODS,
    pulls::METHODS,
    statuses::METHODS,
    actions::METHODS,
    files::METHODS,
    shared_files::METHODS,
    protections::METHODS,
    any_endpoint::METHODS,
];
