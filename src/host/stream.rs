//! A web `ReadableStream` that Rust fills. It brings backpressure and cancellation with it.

use crate::error::{Result, faults};
use futures_util::{
    FutureExt,
    future::{AbortHandle, LocalBoxFuture, abortable},
};
use js_sys::Promise;
use std::{cell::Cell, rc::Rc};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::{ReadableStream, ReadableStreamDefaultController};

pub trait Producer {
    /// Adds at least one item, or closes the stream. It is called again when the consumer has taken them all.
    fn fill<'a>(&'a mut self, sink: &'a Sink) -> LocalBoxFuture<'a, std::result::Result<(), JsValue>>;
}

/// Where items wait for the consumer. Once that has cancelled, they are dropped.
#[derive(Clone)]
pub struct Sink(ReadableStreamDefaultController);

impl Sink {
    pub fn push(&self, item: &JsValue) {
        let _ = self.0.enqueue_with_chunk(item);
    }

    pub fn close(&self) {
        let _ = self.0.close();
    }

    pub fn is_empty(&self) -> bool {
        self.0.desired_size() > Some(0.0)
    }
}

/// The stream's underlying source. It holds no `Sink` between pulls, so a stream that is dropped can be collected.
#[wasm_bindgen]
pub struct Source {
    /// Taken out while it fills, since a caller's code may then cancel it.
    producer: Rc<Cell<Option<Box<dyn Producer>>>>,
    filling: Cell<Option<AbortHandle>>,
}

#[wasm_bindgen]
impl Source {
    /// A `Result` for the same reason as `Core::call`.
    pub fn pull(&self, controller: ReadableStreamDefaultController) -> std::result::Result<Promise, JsValue> {
        let (home, producer) = (self.producer.clone(), self.producer.take());
        let (fill, filling) = abortable(async move {
            let Some(mut producer) = producer else { return Ok(JsValue::UNDEFINED) };
            producer.fill(&Sink(controller)).await?;
            home.set(Some(producer));
            Ok(JsValue::UNDEFINED)
        });
        self.filling.set(Some(filling));
        Ok(future_to_promise(fill.map(|filled| filled.unwrap_or(Ok(JsValue::UNDEFINED))).boxed_local()))
    }

    /// Dropping the producer aborts whatever request is under way.
    pub fn cancel(&self) {
        drop(self.producer.take());
        self.filling.take().iter().for_each(AbortHandle::abort);
    }
}

pub fn readable(producer: Box<dyn Producer>) -> Result<JsValue> {
    let source = JsValue::from(Source { producer: Rc::new(Cell::new(Some(producer))), filling: Cell::default() });
    let stream = ReadableStream::new_with_underlying_source(source.unchecked_ref());
    stream.map(JsValue::from).map_err(|_| faults::no_global("ReadableStream"))
}
