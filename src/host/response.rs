//! What fetch resolved with: a `Response`, or a stand-in with only `status` and `text()`.

use super::{
    body::{Body, BodyFault, Chunk},
    bytes,
    pending::{self, Pending},
    timer::Timer,
    value::{call_method, get},
};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::Headers;

/// An always-ready stream of tiny chunks would fill the heap, and starve the timers that could stop it.
const CHUNKS_BETWEEN_PAUSES: u64 = 16_384;

type Thrown<T> = Result<T, JsValue>;

// web-sys has these too, but does not catch what a stand-in may throw from them.
#[wasm_bindgen]
extern "C" {
    type Guarded;
    #[wasm_bindgen(catch, method, getter)]
    fn status(this: &Guarded) -> Thrown<JsValue>;
    #[wasm_bindgen(catch, method, getter)]
    fn headers(this: &Guarded) -> Thrown<Option<Headers>>;
    #[wasm_bindgen(catch, method, getter)]
    fn body(this: &Guarded) -> Thrown<Option<Guarded>>;
    #[wasm_bindgen(catch, method, js_name = getReader)]
    fn get_reader(this: &Guarded) -> Thrown<Guarded>;
    #[wasm_bindgen(catch, method)]
    fn read(this: &Guarded) -> Thrown<JsValue>;
    #[wasm_bindgen(catch, method, getter)]
    fn done(this: &Guarded) -> Thrown<bool>;
    #[wasm_bindgen(catch, method, getter)]
    fn value(this: &Guarded) -> Thrown<JsValue>;
}

#[derive(Clone)]
pub struct Response {
    inner: web_sys::Response,
    headers: Option<Headers>,
    pub status: u16,
}

impl Response {
    pub fn new(resolved: JsValue) -> Option<Self> {
        let guarded = resolved.unchecked_ref::<Guarded>();
        let status = match guarded.status().ok()?.as_f64() {
            Some(status) => (100.0..1000.0).contains(&status).then_some(status as u16)?,
            None => get(&resolved, "ok").is_truthy().then_some(200)?,
        };
        Some(Self { headers: guarded.headers().ok().flatten(), inner: resolved.unchecked_into(), status })
    }

    pub fn header(&self, name: &str) -> Option<String> {
        self.headers.as_ref()?.get(name).ok()?
    }

    /// Empty ones for a stand-in that has none.
    pub fn headers(&self) -> JsValue {
        self.headers.clone().or_else(|| Headers::new().ok()).into()
    }

    /// Frees the connection without reading the body.
    pub fn discard(&self) {
        if let Some(stream) = self.stream() {
            pending::ignore(call_method(&stream, "cancel"));
        }
    }

    pub fn reader(&self) -> Result<Reader, BodyFault> {
        let stream = self.stream();
        match stream.as_ref().map(Guarded::get_reader) {
            Some(Ok(reader)) => Ok(Reader(Left::Chunks(reader))),
            Some(Err(thrown)) if stream.is_some_and(|stream| get(&stream, "getReader").is_function()) => {
                Err(BodyFault::Dropped(thrown))
            }
            _ if get(&self.inner, "text").is_function() => Ok(Reader(Left::Text(Clone::clone(&self.inner)))),
            _ => Err(BodyFault::NotABody),
        }
    }

    /// Appends the body to `into`, which keeps what has arrived if this fails or is dropped.
    pub async fn read(&self, into: &mut Body, has_moved: &Cell<bool>) -> Result<(), BodyFault> {
        let mut reader = self.reader()?;
        let mut chunks = 0_u64;
        while let Some(chunk) = reader.next().await? {
            has_moved.set(has_moved.get() || chunk.1 > 0);
            into.push(chunk)?;
            chunks += 1;
            if chunks.is_multiple_of(CHUNKS_BETWEEN_PAUSES) {
                into.join_recent()?;
                Timer::new(0.0).await;
            }
        }
        Ok(())
    }

    fn stream(&self) -> Option<Guarded> {
        self.inner.unchecked_ref::<Guarded>().body().ok()?
    }
}

/// Dropped half read, it cancels the stream: a stand-in need not heed the abort signal.
pub struct Reader(Left);

enum Left {
    Chunks(Guarded),
    Text(web_sys::Response),
    Nothing,
}

impl Reader {
    pub async fn next(&mut self) -> Result<Option<Chunk>, BodyFault> {
        let asked = match &self.0 {
            Left::Chunks(reader) => reader.read(),
            Left::Text(response) => response.text().map(JsValue::from),
            Left::Nothing => return Ok(None),
        };
        let answer = Pending::of(asked).await.map_err(BodyFault::Dropped)?;
        let step = answer.unchecked_ref::<Guarded>();
        let chunk = match self.0 {
            Left::Chunks(_) if step.done().ok() != Some(true) => step.value().ok(),
            // `JSON.stringify(undefined)` is how many stand-ins say "no body".
            Left::Text(_) if !answer.is_undefined() => {
                self.0 = Left::Nothing;
                bytes::encode_utf8(&answer)
            }
            _ => {
                self.0 = Left::Nothing;
                return Ok(None);
            }
        };
        let measured = chunk.and_then(|chunk| bytes::length(&chunk).map(|length| (chunk, length)));
        measured.map(Some).ok_or(BodyFault::NotABody)
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if let Left::Chunks(reader) = &self.0 {
            pending::ignore(call_method(reader, "cancel"));
        }
    }
}
