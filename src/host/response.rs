//! What fetch resolved with: a `Response`, or a mock with only `status` and `text()`.

use super::{
    promise,
    reader::{BodyFault, Reader},
    value::{call_method, get},
};
use wasm_bindgen::prelude::*;
use web_sys::Headers;

type Thrown<T> = Result<T, JsValue>;

// web-sys has these too, but does not catch what a mock may throw from them.
#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type Guarded;
    #[wasm_bindgen(catch, method, getter)]
    fn status(this: &Guarded) -> Thrown<JsValue>;
    #[wasm_bindgen(catch, method, getter)]
    fn headers(this: &Guarded) -> Thrown<Option<Headers>>;
    #[wasm_bindgen(catch, method, getter)]
    fn body(this: &Guarded) -> Thrown<JsValue>;
    /// Empty in a `Response` that was made by its constructor.
    #[wasm_bindgen(catch, method, getter)]
    fn url(this: &Guarded) -> Thrown<JsValue>;
    #[wasm_bindgen(catch, method, js_name = get)]
    fn header(this: &Guarded, name: &JsValue) -> Thrown<JsValue>;
}

#[derive(Clone)]
pub struct Response {
    inner: Guarded,
    headers: Option<Headers>,
    pub status: u16,
}

impl Response {
    pub fn new(resolved: JsValue) -> Option<Self> {
        let inner: Guarded = resolved.unchecked_into();
        let status = match inner.status().ok()?.as_f64() {
            Some(status) => (100.0..1000.0).contains(&status).then_some(status as u16)?,
            None => get(&inner, "ok").is_truthy().then_some(200)?,
        };
        Some(Self { headers: inner.headers().ok().flatten(), inner, status })
    }

    /// Whether fetch made it, rather than a caller's code.
    pub fn is_fetched(&self) -> bool {
        self.inner.url().is_ok_and(|url| url.is_truthy())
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

    /// Empty ones for a mock that has none.
    pub fn headers(&self) -> JsValue {
        self.headers.clone().or_else(|| Headers::new().ok()).into()
    }

    /// Frees the connection without reading the body.
    pub fn discard(&self) {
        promise::ignore(self.inner.body().and_then(|stream| call_method(&stream, "cancel")));
    }

    pub fn reader(&self) -> Result<Reader, BodyFault> {
        let stream = self.inner.body().unwrap_or_default();
        match stream.is_object().then(|| Reader::of(&stream)) {
            Some(Ok(reader)) => Ok(reader),
            Some(Err(thrown)) if get(&stream, "getReader").is_function() => Err(BodyFault::Dropped(thrown)),
            _ if get(&self.inner, "text").is_function() => Ok(Reader::of_text(self.inner.clone().into())),
            _ => Err(BodyFault::NotABody),
        }
    }
}
