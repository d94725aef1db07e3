//! A stream that outlives the call that opened it, with that call's signals and errors.

use super::Call;
use crate::{
    error::Result,
    host::stream::{self, Producer, Sink},
};
use futures_util::{TryFutureExt, future::LocalBoxFuture};
use wasm_bindgen::JsValue;

/// See [`Producer::fill`].
type Fill<S> = for<'a> fn(&'a mut S, &'a Sink) -> LocalBoxFuture<'a, Result<()>>;

struct Guarded<S> {
    call: Call,
    state: S,
    fill: Fill<S>,
}

impl<S> Producer for Guarded<S> {
    fn fill<'a>(&'a mut self, sink: &'a Sink) -> LocalBoxFuture<'a, std::result::Result<(), JsValue>> {
        let Self { call, state, fill } = self;
        let work = Box::pin(fill(state, sink).map_ok(|()| JsValue::UNDEFINED));
        Box::pin(call.guard(work).map_ok_or_else(|error| Err(call.export(&error)), |_| Ok(())))
    }
}

impl Call {
    pub fn readable<S: 'static>(&self, state: S, fill: Fill<S>) -> Result<JsValue> {
        stream::readable(Box::new(Guarded { call: self.clone(), state, fill }))
    }
}
