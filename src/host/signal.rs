//! A caller's `AbortSignal`.
//!
//! All the calls that share a signal share one listener, since Node warns of a leak from the
//! eleventh. It goes with the last of them.

use super::{callback::Callback, value};
use crate::error::{Result, faults};
use futures_util::{
    FutureExt,
    future::{Either, LocalBoxFuture, Shared, WeakShared, select},
};
use js_sys::{Function, WeakMap};
use slab::Slab;
use std::{
    cell::RefCell,
    pin::Pin,
    task::{Context, Poll},
};
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;

thread_local! {
    static LISTENERS: RefCell<Slab<Option<WeakShared<Listener>>>> = const { RefCell::new(Slab::new()) };
    /// From a signal to its place in `LISTENERS`.
    static PLACES: WeakMap = WeakMap::new();
}

#[derive(Clone)]
pub struct Signal(AbortSignal);

impl Signal {
    pub fn new(candidate: &JsValue) -> Option<Self> {
        let is_signal = value::get(candidate, "aborted").as_bool().is_some()
            && value::get(candidate, "addEventListener").is_function();
        is_signal.then(|| Self(candidate.clone().unchecked_into()))
    }

    /// Runs `work` until the signal aborts. Dropping it then cancels its fetches and timers.
    pub async fn guard(signal: Option<&Self>, work: LocalBoxFuture<'_, Result<JsValue>>) -> Result<JsValue> {
        let Some(signal) = signal else { return work.await };
        if value::get(&signal.0, "aborted").is_falsy()
            && let Either::Right((result, _)) = select(signal.aborted(), work).await
        {
            return result;
        }
        Err(faults::aborted().caused_by(value::get(&signal.0, "reason")))
    }

    fn aborted(&self) -> Shared<Listener> {
        let place = PLACES.with(|places| places.get(&self.0).as_f64());
        let existing =
            place.and_then(|place| LISTENERS.with_borrow(|all| all.get(place as usize)?.as_ref()?.upgrade()));
        existing.unwrap_or_else(|| {
            let place = LISTENERS.with_borrow_mut(|all| all.insert(None));
            let called = Callback::new();
            let callback = called.resolver();
            let _ = self.0.add_event_listener_with_callback("abort", &callback);
            PLACES.with(|places| places.set(&self.0, &place.into()));
            let shared = Listener { signal: self.0.clone(), place, callback, called }.shared();
            LISTENERS.with_borrow_mut(|all| all.get_mut(place).map(|entry| *entry = shared.downgrade()));
            shared
        })
    }
}

struct Listener {
    signal: AbortSignal,
    place: usize,
    callback: Function,
    called: Callback,
}

impl Future for Listener {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        self.called.poll_unpin(context).map(drop)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        PLACES.with(|places| places.delete(&self.signal));
        LISTENERS.with_borrow_mut(|all| all.try_remove(self.place));
        let _ = self.signal.remove_event_listener_with_callback("abort", &self.callback);
    }
}
