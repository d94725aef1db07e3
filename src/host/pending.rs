//! Futures that the host completes through a callback.
//!
//! `JsFuture` frees its closures only when the promise settles, and a stalled stand-in fetch never
//! does. Here a callback is one shared closure bound to a slot's number, so dropping the future frees
//! everything, and a late call finds no slot.

use futures_util::future::LocalBoxFuture;
use js_sys::Function;
use slab::Slab;
use std::{
    cell::{Cell, RefCell},
    pin::Pin,
    task::{Context, Poll, Waker},
};
use wasm_bindgen::prelude::*;

type Settled = Result<JsValue, JsValue>;

#[wasm_bindgen]
extern "C" {
    type Thenable;
    #[wasm_bindgen(catch, js_namespace = Promise, js_name = resolve)]
    fn promise_resolve(value: &JsValue) -> Result<Thenable, JsValue>;
    #[wasm_bindgen(catch, method)]
    fn then(this: &Thenable, on_value: &Function, on_error: &Function) -> Result<(), JsValue>;

    type Callback;
    #[wasm_bindgen(method)]
    fn bind(this: &Callback, receiver: Option<bool>, index: usize, serial: u32, fulfilled: bool) -> Function;
}

struct Slot {
    /// Tells this use of the slot from earlier ones.
    serial: u32,
    settled: Option<Settled>,
    waker: Option<Waker>,
}

thread_local! {
    static SLOTS: RefCell<Slab<Slot>> = const { RefCell::new(Slab::new()) };
    static SERIAL: Cell<u32> = const { Cell::new(0) };
    static SETTLE: Closure<dyn Fn(usize, u32, bool, JsValue)> = Closure::new(settle);
}

fn settle(index: usize, serial: u32, fulfilled: bool, value: JsValue) {
    let waker = SLOTS.with_borrow_mut(|slots| {
        let slot = slots.get_mut(index).filter(|slot| slot.serial == serial)?;
        slot.settled.get_or_insert(if fulfilled { Ok(value) } else { Err(value) });
        slot.waker.take()
    });
    if let Some(waker) = waker {
        waker.wake();
    }
}

pub struct Pending {
    index: usize,
    serial: u32,
}

impl Pending {
    pub fn new() -> Self {
        let serial = SERIAL.replace(SERIAL.get().wrapping_add(1));
        Self { index: SLOTS.with_borrow_mut(|slots| slots.insert(Slot { serial, settled: None, waker: None })), serial }
    }

    /// Like `await` on the result of a call: a promise, a plain value or a throw.
    pub fn of(returned: Settled) -> Self {
        let pending = Self::new();
        let subscribe = |value| promise_resolve(&value)?.then(&pending.callback(), &pending.bound(false));
        if let Err(thrown) = returned.and_then(subscribe) {
            settle(pending.index, pending.serial, false, thrown);
        }
        pending
    }

    /// A function that completes this future.
    pub fn callback(&self) -> Function {
        self.bound(true)
    }

    fn bound(&self, fulfilled: bool) -> Function {
        SETTLE.with(|settle| settle.as_ref().unchecked_ref::<Callback>().bind(None, self.index, self.serial, fulfilled))
    }
}

/// Swallows a throw or a later rejection. Left unhandled, that would end the caller's process.
pub fn ignore(returned: Settled) {
    drop(Pending::of(returned));
}

/// Runs `task` with nobody waiting for it.
pub fn detach(task: LocalBoxFuture<'static, ()>) {
    wasm_bindgen_futures::spawn_local(task);
}

impl Future for Pending {
    type Output = Settled;

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<Settled> {
        SLOTS.with_borrow_mut(|slots| {
            let Some(slot) = slots.get_mut(self.index) else { return Poll::Pending };
            if slot.settled.is_none() {
                slot.waker = Some(context.waker().clone());
            }
            slot.settled.take().map_or(Poll::Pending, Poll::Ready)
        })
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        // Dropped outside the borrow: the waker may own other slots.
        drop(SLOTS.with_borrow_mut(|slots| slots.try_remove(self.index)));
    }
}
