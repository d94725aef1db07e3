//! A Rust stream as a web `ReadableStream`, which brings backpressure and cancellation with it.

use crate::error::{Result, faults};
use futures_util::{FutureExt, StreamExt, stream::LocalBoxStream};
use js_sys::Promise;
use std::{
    cell::Cell,
    future::poll_fn,
    rc::Rc,
    task::{Poll, Waker},
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::{ReadableStream, ReadableStreamDefaultController};

type Items = LocalBoxStream<'static, std::result::Result<JsValue, JsValue>>;

#[derive(Default)]
struct Shared {
    /// Taken out while it is polled, since a caller's code may then cancel it.
    items: Cell<Option<Items>>,
    is_cancelled: Cell<bool>,
    puller: Cell<Option<Waker>>,
}

/// The stream's underlying source.
#[wasm_bindgen]
pub struct Source(Rc<Shared>);

#[wasm_bindgen]
impl Source {
    pub fn pull(&self, controller: ReadableStreamDefaultController) -> Promise {
        let shared = self.0.clone();
        // It goes on while the consumer keeps up, which spares each item a promise of its own.
        let pulled = poll_fn(move |context| {
            while let Some(mut items) = shared.items.take() {
                match items.poll_next_unpin(context) {
                    _ if shared.is_cancelled.get() => {}
                    Poll::Pending => {
                        shared.items.set(Some(items));
                        shared.puller.set(Some(context.waker().clone()));
                        return Poll::Pending;
                    }
                    Poll::Ready(None) => controller.close()?,
                    Poll::Ready(Some(item)) => {
                        controller.enqueue_with_chunk(&item?)?;
                        shared.items.set(Some(items));
                    }
                }
                if controller.desired_size() <= Some(0.0) {
                    break;
                }
            }
            Poll::Ready(Ok(JsValue::UNDEFINED))
        });
        future_to_promise(pulled.boxed_local())
    }

    /// Dropping the items aborts whatever request is under way.
    pub fn cancel(&self) {
        self.0.is_cancelled.set(true);
        drop(self.0.items.take());
        self.0.puller.take().into_iter().for_each(Waker::wake);
    }
}

/// It reads one item ahead of its consumer.
pub fn readable(items: Items) -> Result<JsValue> {
    let source = JsValue::from(Source(Rc::new(Shared { items: Cell::new(Some(items)), ..Shared::default() })));
    let stream = ReadableStream::new_with_underlying_source(source.unchecked_ref());
    stream.map(JsValue::from).map_err(|_| faults::no_global("ReadableStream"))
}
