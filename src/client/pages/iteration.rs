//! A cursor that JavaScript holds. It outlives the call that made it, and keeps that call's signals and errors.

use super::{Cursor, downcast};
use crate::{
    client::Call,
    host::{json::Json, promise, value},
};
use futures_util::{
    FutureExt,
    future::{AbortHandle, abortable},
};
use js_sys::Promise;
use std::{cell::Cell, future::poll_fn, rc::Rc, task::Poll};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

/// Freeing it aborts the pages ahead.
#[wasm_bindgen]
pub struct Iteration(Rc<Shared>);

struct Shared {
    call: Call,
    /// Taken out while it is in use, and for good once it has failed.
    cursor: Cell<Option<Box<Cursor>>>,
    reading_ahead: Cell<Option<AbortHandle>>,
}

impl Iteration {
    pub fn new(call: &Call, cursor: Cursor) -> Self {
        Self(Rc::new(Shared { call: call.clone(), cursor: Some(cursor.into()).into(), reading_ahead: None.into() }))
    }
}

#[wasm_bindgen]
impl Iteration {
    /// An array of the next rows, empty at the end. Each call must wait for the one before.
    ///
    /// Never `Err`. Node 20 inlines a call that returns a bare reference, and crashes if it must then undo that.
    pub fn next(&self) -> Result<Promise, JsValue> {
        let shared = self.0.clone();
        shared.stop_reading_ahead();
        Ok(future_to_promise(
            async move {
                let rows = Box::pin(async {
                    let Some(mut cursor) = shared.cursor.take() else { return Ok(value::array([])) };
                    let rows = downcast::<Json>(cursor.next().await?);
                    shared.cursor.set(Some(cursor));
                    shared.read_ahead();
                    Ok(value::array(rows.into_iter().map(|row| row.0)))
                });
                shared.call.guard(rows).await.map_err(|error| shared.call.export(&error))
            }
            .boxed_local(),
        ))
    }
}

impl Drop for Iteration {
    fn drop(&mut self) {
        self.0.stop_reading_ahead();
        self.0.cursor.take();
    }
}

impl Shared {
    /// While the caller's loop is busy, somebody must take the replies, or they would time out.
    fn read_ahead(self: &Rc<Self>) {
        let shared = self.clone();
        let (task, handle) = abortable(async move {
            let pages = poll_fn(|context| {
                let Some(mut cursor) = shared.cursor.take() else { return Poll::Ready(Ok(JsValue::UNDEFINED)) };
                let progress = cursor.fetcher.read_ahead(&cursor.scan, context);
                shared.cursor.set(Some(cursor));
                progress.map(|()| Ok(JsValue::UNDEFINED))
            });
            if shared.call.guard(Box::pin(pages)).await.is_err() {
                shared.cursor.take();
            }
        });
        self.reading_ahead.set(Some(handle));
        promise::detach(Box::pin(task.map(drop)));
    }

    fn stop_reading_ahead(&self) {
        self.reading_ahead.take().inspect(AbortHandle::abort);
    }
}
