//! A timer that is cleared when dropped, since a live one keeps Node running.

use super::callback::Callback;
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
    fired: Callback,
    /// Gone once the timer has fired.
    handle: Option<JsValue>,
}

pub struct Expired;

impl Timer {
    pub fn new(ms: f64) -> Self {
        let fired = Callback::new();
        Self { handle: set_timeout(&fired.resolver(), ms.min(LONGEST_MS)).ok(), fired }
    }

    /// Runs `work` until this timer fires. One timer can bound several steps in turn.
    pub fn bound<F: Future + Unpin>(&mut self, work: F) -> impl Future<Output = Result<F::Output, Expired>> {
        race(work, self)
    }
}

/// Whether a transfer has moved since a [`StallTimer`] last asked.
#[derive(Clone, Default)]
pub struct Progress(Rc<Cell<bool>>);

impl Progress {
    pub fn note(&self) {
        self.0.set(true);
    }
}

/// Fires after a whole period with no progress.
pub struct StallTimer {
    timer: Timer,
    period_ms: f64,
    pub progress: Progress,
}

impl StallTimer {
    pub fn new(period_ms: f64, progress: Progress) -> Self {
        Self { timer: Timer::new(period_ms), period_ms, progress }
    }

    /// Like [`Timer::bound`].
    pub fn bound<F: Future + Unpin>(&mut self, work: F) -> impl Future<Output = Result<F::Output, Expired>> {
        race(work, self)
    }
}

fn race<F: Future + Unpin>(
    mut work: F,
    timer: &mut (impl Future + Unpin),
) -> impl Future<Output = Result<F::Output, Expired>> {
    poll_fn(move |context| match work.poll_unpin(context) {
        Poll::Ready(output) => Poll::Ready(Ok(output)),
        Poll::Pending => timer.poll_unpin(context).map(|_| Err(Expired)),
    })
}

impl Future for StallTimer {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        while self.timer.poll_unpin(context).is_ready() {
            if !self.progress.0.take() {
                return Poll::Ready(());
            }
            self.timer = Timer::new(self.period_ms);
        }
        Poll::Pending
    }
}

impl Future for Timer {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        if self.handle.is_some() && self.fired.poll_unpin(context).is_pending() {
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
