//! Futures that the host completes through a callback.
//!
//! `JsFuture` frees its closures only when the promise settles, and a stalled stand-in fetch never
//! does. Here a callback is one shared closure bound to a slot's number, so dropping the future frees
//! everything, and a late call finds no slot.

use futures_util::{
    FutureExt,
    future::{AbortHandle, LocalBoxFuture, abortable},
};
use js_sys::Function;
use slab::Slab;
use std::{
    cell::{Cell, RefCell},
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};
use wasm_bindgen::prelude::*;

type Settled = Result<JsValue, JsValue>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Promise, js_name = resolve)]
    fn promise_resolve(value: &JsValue) -> Result<JsValue, JsValue>;
    /// Throws for anything but a promise.
    #[wasm_bindgen(catch, js_namespace = ["Promise", "prototype", "then"], js_name = call)]
    fn promise_then(promise: &JsValue, on_value: &Function, on_error: &Function) -> Result<(), JsValue>;

    type Callback;
    #[wasm_bindgen(method)]
    fn bind(this: &Callback, receiver: Option<bool>, index: usize, serial: u32, fulfilled: bool) -> Function;
}

struct Slot {
    /// Tells this use of the slot from earlier ones.
    serial: u32,
    settled: Option<Settled>,
    waker: Option<Waker>,
    repeat: Option<Rc<Repeat>>,
}

/// Given a value, either makes another call and returns its result, or lets the value complete the future.
pub type Again = Box<dyn Fn(&JsValue) -> Option<Settled>>;

struct Repeat {
    again: Again,
    callbacks: Callbacks,
}

struct Callbacks {
    on_value: Function,
    on_error: Function,
}

impl Callbacks {
    fn subscribe(&self, returned: Settled) -> Result<(), JsValue> {
        let (returned, then) = (returned?, |promise: &JsValue| promise_then(promise, &self.on_value, &self.on_error));
        then(&returned).or_else(|_| then(&promise_resolve(&returned)?))
    }
}

thread_local! {
    static SLOTS: RefCell<Slab<Slot>> = const { RefCell::new(Slab::new()) };
    static SERIAL: Cell<u32> = const { Cell::new(0) };
    static SETTLE: Closure<dyn Fn(usize, u32, bool, JsValue)> = Closure::new(settle);
}

fn settle(index: usize, serial: u32, fulfilled: bool, value: JsValue) {
    let repeat = SLOTS.with_borrow(|slots| slots.get(index).filter(|slot| slot.serial == serial)?.repeat.clone());
    let repeat = repeat.filter(|_| fulfilled);
    let settled = match repeat.and_then(|repeat| Some(repeat.callbacks.subscribe((repeat.again)(&value)?))) {
        Some(Ok(())) => return,
        Some(Err(thrown)) => Err(thrown),
        None if fulfilled => Ok(value),
        None => Err(value),
    };
    let waker = SLOTS.with_borrow_mut(|slots| {
        let slot = slots.get_mut(index).filter(|slot| slot.serial == serial)?;
        slot.settled.get_or_insert(settled);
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
        let slot = Slot { serial, settled: None, waker: None, repeat: None };
        Self { index: SLOTS.with_borrow_mut(|slots| slots.insert(slot)), serial }
    }

    /// Like `await` on the result of a call: a promise, a plain value or a throw.
    pub fn of(returned: Settled) -> Self {
        Self::repeating(returned, None)
    }

    /// A loop of awaits that leaves its task asleep: waking that costs more than moving a chunk.
    pub fn repeating(first: Settled, again: Option<Again>) -> Self {
        let pending = Self::new();
        let callbacks = Callbacks { on_value: pending.callback(), on_error: pending.bound(false) };
        if let Err(thrown) = callbacks.subscribe(first) {
            settle(pending.index, pending.serial, false, thrown);
        } else if let Some(again) = again {
            let repeat = Some(Rc::new(Repeat { again, callbacks }));
            SLOTS.with_borrow_mut(|slots| slots.get_mut(pending.index).map(|slot| slot.repeat = repeat));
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
