//! Awaiting what JavaScript returns, and tasks that nobody awaits.

use super::callback::Callback;
use futures_util::{
    FutureExt,
    future::{AbortHandle, LocalBoxFuture, abortable},
};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

// js-sys has these too, but does not catch what a caller's object may throw from them.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Promise)]
    fn resolve(value: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["Promise", "prototype", "then"], js_name = call)]
    fn then(promise: &JsValue, on_value: &Function, on_error: &Function) -> Result<(), JsValue>;
}

/// Like `await` on the result of a call: a promise, a plain value or a throw.
pub fn settled(returned: Result<JsValue, JsValue>) -> Callback {
    let callback = Callback::new();
    let (on_value, on_error) = (callback.resolver(), callback.rejecter());
    // `then` throws for anything but a promise.
    let subscribe = |promise: &JsValue| then(promise, &on_value, &on_error);
    if let Err(thrown) = returned.and_then(|value| subscribe(&value).or_else(|_| subscribe(&resolve(&value)?))) {
        callback.reject(thrown);
    }
    callback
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
