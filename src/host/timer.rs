//! A timer that is cleared when dropped, since a live one keeps Node running.

use super::pending::Pending;
use futures_util::FutureExt;
use js_sys::Function;
use std::{
    future::poll_fn,
    pin::Pin,
    task::{Context, Poll},
};
use wasm_bindgen::prelude::*;

/// Beyond this, about 25 days, `setTimeout` fires at once.
const LONGEST_MS: f64 = i32::MAX as f64;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = setTimeout)]
    fn set_timeout(callback: &Function, ms: f64) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = clearTimeout)]
    fn clear_timeout(handle: &JsValue) -> Result<(), JsValue>;
}

pub struct Timer {
    pending: Pending,
    /// Gone once the timer has fired.
    handle: Option<JsValue>,
}

pub struct Expired;

impl Timer {
    pub fn new(ms: f64) -> Self {
        let pending = Pending::new();
        let handle = set_timeout(&pending.callback(), ms.min(LONGEST_MS)).ok();
        Self { pending, handle }
    }

    /// Runs `work` until this timer fires. One timer can bound several steps in turn.
    pub fn bound<F: Future + Unpin>(&mut self, mut work: F) -> impl Future<Output = Result<F::Output, Expired>> {
        poll_fn(move |context| match work.poll_unpin(context) {
            Poll::Ready(output) => Poll::Ready(Ok(output)),
            Poll::Pending => self.poll_unpin(context).map(|()| Err(Expired)),
        })
    }
}

impl Future for Timer {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        if self.handle.is_some() && self.pending.poll_unpin(context).is_pending() {
            return Poll::Pending;
        }
        self.handle = None;
        Poll::Ready(())
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        if let Some(handle) = &self.handle {
            let _ = clear_timeout(handle);
        }
    }
}
