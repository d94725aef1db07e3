//! The methods, a file per resource. Each file lists its own in `METHODS`.

use crate::{client::Call, error::Result, input::Args};
use futures_util::future::LocalBoxFuture;
use wasm_bindgen::JsValue;

pub struct Method {
    pub name: &'static str,
    pub run: for<'a> fn(&'a Call, &'a Args) -> LocalBoxFuture<'a, Result<JsValue>>,
}

macro_rules! methods {
    ($($name:literal => $function:ident),+ $(,)?) => {
        pub const METHODS: &[super::Method] =
            &[$(super::Method { name: $name, run: |call, args| Box::pin($function(call, args)) }),+];
    };
}

mod actions;
mod any_endpoint;
mod auto_merge;
mod comments;
mod files;
mod issues;
mod labels;
mod poll;
mod protections;
mod pulls;
mod statuses;
mod wait;

pub fn methods() -> impl Iterator<Item = &'static Method> {
    const RESOURCES: &[&[Method]] = &[
        issues::METHODS,
        labels::METHODS,
        comments::METHODS,
        pulls::METHODS,
        statuses::METHODS,
        actions::METHODS,
        files::METHODS,
        protections::METHODS,
        wait::METHODS,
        auto_merge::METHODS,
        any_endpoint::METHODS,
    ];
    RESOURCES.iter().copied().flatten()
}
