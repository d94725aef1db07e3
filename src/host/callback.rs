//! A future that ends when JavaScript calls a function: for timers and listeners.
//!
//! With a promise and a `JsFuture` for its timer, a small request takes 7% more CPU. A `Closure` of its own would
//! throw if called after its drop, as a real timer is when a test's fake `clearTimeout` has missed it. So each function
//! here is one shared closure bound to a slot's number, and a late call finds no slot.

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
    fn bind(this: &Unbound, receiver: Option<bool>, index: usize, serial: u32) -> Function;
}

struct Slot {
    /// Tells this use of the slot from earlier ones.
    serial: u32,
    /// Taken by the call.
    waker: Option<Waker>,
}

thread_local! {
    static SLOTS: RefCell<Slab<Slot>> = const { RefCell::new(Slab::new()) };
    static SERIAL: Cell<u32> = const { Cell::new(0) };
    static WAKE: Closure<dyn Fn(usize, u32)> = Closure::new(wake);
}

fn wake(index: usize, serial: u32) {
    let waker = SLOTS.with_borrow_mut(|slots| slots.get_mut(index).filter(|slot| slot.serial == serial)?.waker.take());
    waker.into_iter().for_each(Waker::wake);
}

pub struct Called(usize);

/// The function, and the future of its first call.
pub fn callback() -> (Function, Called) {
    let serial = SERIAL.replace(SERIAL.get().wrapping_add(1));
    let index = SLOTS.with_borrow_mut(|slots| slots.insert(Slot { serial, waker: Some(Waker::noop().clone()) }));
    (WAKE.with(|wake| wake.as_ref().unchecked_ref::<Unbound>().bind(None, index, serial)), Called(index))
}

impl Future for Called {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        let replace = |waker: &mut Waker| std::mem::replace(waker, context.waker().clone());
        let earlier = SLOTS.with_borrow_mut(|slots| slots.get_mut(self.0)?.waker.as_mut().map(replace));
        if earlier.is_some() { Poll::Pending } else { Poll::Ready(()) }
    }
}

impl Drop for Called {
    fn drop(&mut self) {
        // Dropped outside the borrow: the waker may own other slots.
        drop(SLOTS.with_borrow_mut(|slots| slots.try_remove(self.0)));
    }
}
