//! Awaiting what JavaScript returns, and tasks that nobody awaits.

use futures_util::{
    FutureExt,
    future::{AbortHandle, LocalBoxFuture, abortable},
};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen]
extern "C" {
    // js-sys has this too, but does not catch what a caller's object may throw from it.
    #[wasm_bindgen(catch, js_namespace = Promise)]
    fn resolve(value: &JsValue) -> Result<Promise, JsValue>;
}

/// Like `await` on the result of a call: a promise, a plain value or a throw.
pub fn settled(returned: Result<JsValue, JsValue>) -> JsFuture {
    returned.and_then(|value| resolve(&value)).unwrap_or_else(|thrown| Promise::reject(&thrown)).into()
}

/// Swallows a throw or a later rejection. Left unhandled, that would end the caller's process.
pub fn ignore(returned: Result<JsValue, JsValue>) {
    drop(settled(returned));
}

/// Runs `task` with nobody waiting for it.
pub fn detach(task: LocalBoxFuture<'static, ()>) {
    spawn_local(task);
}

/// A task that runs by itself until this is dropped.
pub struct Background(AbortHandle);

impl Background {
    pub fn new(task: LocalBoxFuture<'static, ()>) -> Self {
        let (task, handle) = abortable(task);
        detach(Box::pin(task.map(drop)));
        Self(handle)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.0.abort();
    }
}
