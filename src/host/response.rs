//! What fetch resolved with: a `Response`, or a stand-in with only `ok`, `status` and `text()`.

use super::{
    body::{Body, BodyFault},
    bytes,
    pending::{self, Pending},
    timer::Timer,
    value::{call_method, constant, get},
};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::ReadableStreamDefaultReader;

/// An always-ready stream of tiny chunks would fill the heap, and starve the timers that could stop it.
const CHUNKS_BETWEEN_PAUSES: u64 = 16_384;

pub struct Response {
    inner: web_sys::Response,
    pub status: u16,
}

impl Response {
    pub fn new(resolved: JsValue) -> Option<Self> {
        let status = match get(&resolved, "status").as_f64() {
            Some(status) => (100.0..1000.0).contains(&status).then_some(status as u16)?,
            None => get(&resolved, "ok").is_truthy().then_some(200)?,
        };
        Some(Self { inner: resolved.unchecked_into(), status })
    }

    pub fn header(&self, name: &'static str) -> Option<String> {
        let headers = Some(get(&self.inner, "headers")).filter(JsValue::is_object)?;
        get(&headers, "get").unchecked_ref::<Function>().call1(&headers, &constant(name)).ok()?.as_string()
    }

    /// Frees the connection without reading the body.
    pub fn discard(&self) {
        let body = get(&self.inner, "body");
        if body.is_object() {
            pending::ignore(call_method(&body, "cancel"));
        }
    }

    /// Appends the body to `into`, which keeps what has arrived if this fails or is dropped.
    pub async fn read(&self, into: &mut Body) -> Result<(), BodyFault> {
        let stream = get(&self.inner, "body");
        if !get(&stream, "getReader").is_function() {
            return self.read_text(into).await;
        }
        let reader = call_method(&stream, "getReader").map_err(BodyFault::Dropped)?;
        let mut reader = Reader { inner: reader.unchecked_into(), finished: false };
        for chunks in 1_u64.. {
            let step = Pending::of(call_method(&reader.inner, "read")).await.map_err(BodyFault::Dropped)?;
            if get(&step, "done").is_truthy() {
                break;
            }
            into.push(get(&step, "value"))?;
            if chunks % CHUNKS_BETWEEN_PAUSES == 0 {
                into.gather()?;
                Timer::new(0.0).await;
            }
        }
        reader.finished = true;
        Ok(())
    }

    async fn read_text(&self, into: &mut Body) -> Result<(), BodyFault> {
        if !get(&self.inner, "text").is_function() {
            return Err(BodyFault::NotABody);
        }
        let text = Pending::of(call_method(&self.inner, "text")).await.map_err(BodyFault::Dropped)?;
        // `JSON.stringify(undefined)` is how many stand-ins say "no body".
        if text.is_undefined() {
            return Ok(());
        }
        into.push(bytes::encode_utf8(&text).ok_or(BodyFault::NotABody)?)
    }
}

/// Cancels a stream left half read: a stand-in need not heed the abort signal.
struct Reader {
    inner: ReadableStreamDefaultReader,
    finished: bool,
}

impl Drop for Reader {
    fn drop(&mut self) {
        if !self.finished {
            pending::ignore(call_method(&self.inner, "cancel"));
        }
    }
}
