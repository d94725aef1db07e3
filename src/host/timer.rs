//! A timer that is cleared when dropped, since a live one keeps Node running.

use super::pending::Pending;
use futures_util::FutureExt;
use js_sys::Function;
use std::{
    cell::Cell,
    future::poll_fn,
    pin::Pin,
    rc::Rc,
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

/// A timer that starts again whenever a transfer has moved.
pub struct StallTimer {
    timer: Timer,
    tick_ms: f64,
    ticks: u32,
    quiet_ticks: u32,
    pub has_moved: Rc<Cell<bool>>,
}

impl StallTimer {
    /// It looks at `has_moved` `ticks` times in `ms`, and so is late by one tick at most.
    pub fn new(ms: f64, ticks: u32) -> Self {
        let tick_ms = ms / f64::from(ticks);
        Self { timer: Timer::new(tick_ms), tick_ms, ticks, quiet_ticks: 0, has_moved: Rc::default() }
    }

    /// Like [`Timer::bound`].
    pub fn bound<F: Future + Unpin>(&mut self, mut work: F) -> impl Future<Output = Result<F::Output, Expired>> {
        poll_fn(move |context| match work.poll_unpin(context) {
            Poll::Ready(output) => Poll::Ready(Ok(output)),
            Poll::Pending => self.poll_stalled(context).map(Err),
        })
    }

    fn poll_stalled(&mut self, context: &mut Context) -> Poll<Expired> {
        while self.timer.poll_unpin(context).is_ready() {
            self.quiet_ticks = if self.has_moved.take() { 0 } else { self.quiet_ticks + 1 };
            if self.quiet_ticks >= self.ticks {
                return Poll::Ready(Expired);
            }
            self.timer = Timer::new(self.tick_ms);
        }
        Poll::Pending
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
