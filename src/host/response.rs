//! What fetch resolved with: a `Response`, or a stand-in with only `status` and `text()`.

use super::{
    body::{Body, BodyFault, Chunk},
    pending,
    reader::Reader,
    timer::Timer,
    value::{self, call_method, get},
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};
use wasm_bindgen::prelude::*;
use web_sys::{Headers, ReadableStream};

type Thrown<T> = Result<T, JsValue>;

// web-sys has these too, but does not catch what a stand-in may throw from them.
#[wasm_bindgen]
extern "C" {
    type Guarded;
    #[wasm_bindgen(catch, method, getter)]
    fn status(this: &Guarded) -> Thrown<JsValue>;
    #[wasm_bindgen(catch, method, getter)]
    fn headers(this: &Guarded) -> Thrown<Option<Headers>>;
    #[wasm_bindgen(catch, method, js_name = get)]
    fn header(this: &Guarded, name: &JsValue) -> Thrown<JsValue>;
    #[wasm_bindgen(catch, method, getter)]
    fn body(this: &Guarded) -> Thrown<Option<ReadableStream>>;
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
        let status = match value::number(&guarded.status().ok()?) {
            Some(status) => (100.0..1000.0).contains(&status).then_some(status as u16)?,
            None => get(&resolved, "ok").is_truthy().then_some(200)?,
        };
        Some(Self { headers: guarded.headers().ok().flatten(), inner: resolved.unchecked_into(), status })
    }

    pub fn header(&self, name: &str) -> Option<String> {
        self.headers.as_ref()?.get(name).ok()?
    }

    /// Every reply is asked, so neither the name nor the value is copied across.
    pub fn declared_length(&self) -> Option<u64> {
        thread_local!(static NAME: JsValue = "content-length".into());
        let text = NAME.with(|name| self.headers.as_ref()?.unchecked_ref::<Guarded>().header(name).ok())?;
        let length = text.is_string().then(|| text.unchecked_into_f64())?;
        (length >= 0.0).then_some(length as u64)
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
        match stream.as_ref().map(Reader::of) {
            Some(Ok(reader)) => Ok(reader),
            Some(Err(thrown)) if stream.is_some_and(|stream| get(&stream, "getReader").is_function()) => {
                Err(BodyFault::Dropped(thrown))
            }
            _ if get(&self.inner, "text").is_function() => Ok(Reader::of_text(Clone::clone(&self.inner))),
            _ => Err(BodyFault::NotABody),
        }
    }

    /// Appends the body to `into`, which keeps what has arrived if this fails or is dropped.
    pub async fn read(&self, into: &Rc<RefCell<Body>>, has_moved: Option<Rc<Cell<bool>>>) -> Result<(), BodyFault> {
        let mut reader = self.reader()?;
        loop {
            let (body, has_moved) = (into.clone(), has_moved.clone());
            let take = move |chunk: Chunk| {
                has_moved.iter().filter(|_| chunk.1 > 0).for_each(|has_moved| has_moved.set(true));
                body.borrow_mut().push(chunk)
            };
            let has_ended = reader.feed(Box::new(take)).await?;
            into.borrow().check_size()?;
            if has_ended {
                return Ok(());
            }
            into.borrow_mut().join_recent()?;
            Timer::new(0.0).await;
        }
    }

    fn stream(&self) -> Option<ReadableStream> {
        self.inner.unchecked_ref::<Guarded>().body().ok()?
    }
}
