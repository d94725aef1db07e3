//! A future that JavaScript completes by calling a function: for promises, timers and listeners.
//!
//! `JsFuture` makes two closures for each wait, and registers each with the collector. A small request then takes 7%
//! more CPU for its promises, and 7% more for its timer. Here each function is one shared closure bound to a slot's
//! number, so dropping the future frees everything, and a late call finds no slot.

use js_sys::Function;
use slab::Slab;
use std::{
    cell::{Cell, RefCell},
    pin::Pin,
    task::{Context, Poll, Waker},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Unbound;
    #[wasm_bindgen(method)]
    fn bind(this: &Unbound, receiver: Option<bool>, index: usize, serial: u32, is_ok: bool) -> Function;
}

struct Slot {
    /// Tells this use of the slot from earlier ones.
    serial: u32,
    result: Option<Result<JsValue, JsValue>>,
    waker: Option<Waker>,
}

thread_local! {
    static SLOTS: RefCell<Slab<Slot>> = const { RefCell::new(Slab::new()) };
    static SERIAL: Cell<u32> = const { Cell::new(0) };
    static COMPLETE: Closure<dyn Fn(usize, u32, bool, JsValue)> = Closure::new(complete);
}

fn complete(index: usize, serial: u32, is_ok: bool, value: JsValue) {
    let waker = SLOTS.with_borrow_mut(|slots| {
        let slot = slots.get_mut(index).filter(|slot| slot.serial == serial)?;
        slot.result.get_or_insert(if is_ok { Ok(value) } else { Err(value) });
        slot.waker.take()
    });
    waker.into_iter().for_each(Waker::wake);
}

/// Ends with the argument of the first call to one of its functions.
pub struct Callback {
    index: usize,
    serial: u32,
}

impl Callback {
    pub fn new() -> Self {
        let serial = SERIAL.replace(SERIAL.get().wrapping_add(1));
        Self { index: SLOTS.with_borrow_mut(|slots| slots.insert(Slot { serial, result: None, waker: None })), serial }
    }

    pub fn resolver(&self) -> Function {
        self.function(true)
    }

    pub fn rejecter(&self) -> Function {
        self.function(false)
    }

    pub fn reject(&self, thrown: JsValue) {
        complete(self.index, self.serial, false, thrown);
    }

    fn function(&self, is_ok: bool) -> Function {
        COMPLETE.with(|shared| shared.as_ref().unchecked_ref::<Unbound>().bind(None, self.index, self.serial, is_ok))
    }
}

impl Future for Callback {
    type Output = Result<JsValue, JsValue>;

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        SLOTS.with_borrow_mut(|slots| {
            let Some(slot) = slots.get_mut(self.index) else { return Poll::Pending };
            if slot.result.is_none() {
                slot.waker = Some(context.waker().clone());
            }
            slot.result.take().map_or(Poll::Pending, Poll::Ready)
        })
    }
}

impl Drop for Callback {
    fn drop(&mut self) {
        // Dropped outside the borrow: the waker may own other slots.
        drop(SLOTS.with_borrow_mut(|slots| slots.try_remove(self.index)));
    }
}
