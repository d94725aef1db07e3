//! Reading a web stream of bytes, or a stand-in's `text()` as one chunk.

use super::{
    body::{BodyFault, Chunk},
    bytes,
    pending::{self, Pending},
    value::call_method,
};
use wasm_bindgen::prelude::*;
use web_sys::ReadableStream;

type Thrown<T> = Result<T, JsValue>;

// web-sys has these too, but does not catch what a stand-in may throw from them.
#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type Guarded;
    #[wasm_bindgen(catch, method, js_name = getReader)]
    fn get_reader(this: &Guarded) -> Thrown<Guarded>;
    #[wasm_bindgen(catch, method)]
    fn read(this: &Guarded) -> Thrown<JsValue>;
    #[wasm_bindgen(catch, method, getter)]
    fn done(this: &Guarded) -> Thrown<bool>;
    #[wasm_bindgen(catch, method, getter)]
    fn value(this: &Guarded) -> Thrown<JsValue>;
}

/// Dropped half read, it cancels the stream: a stand-in need not heed the abort signal.
pub struct Reader(Left);

enum Left {
    Chunks(Guarded),
    Text(web_sys::Response),
    Nothing,
}

impl Reader {
    pub fn of(stream: &ReadableStream) -> Thrown<Self> {
        stream.unchecked_ref::<Guarded>().get_reader().map(|reader| Self(Left::Chunks(reader)))
    }

    pub fn of_text(response: web_sys::Response) -> Self {
        Self(Left::Text(response))
    }

    /// Hands over chunks for as long as `take` returns true. Resolves whether the body has ended.
    pub async fn feed(&mut self, take: Box<dyn Fn(Chunk) -> bool>) -> Result<bool, BodyFault> {
        match &self.0 {
            Left::Chunks(reader) => {
                let (first, reader) = (reader.read(), reader.clone());
                let again = move |step: &JsValue| take(chunk_in(step)?).then(|| reader.read());
                let last = Pending::repeating(first, Some(Box::new(again))).await.map_err(BodyFault::Dropped)?;
                if !is_done(&last) {
                    return chunk_in(&last).map(|_| false).ok_or(BodyFault::NotABody);
                }
            }
            Left::Text(response) => {
                let text = Pending::of(response.text().map(JsValue::from)).await.map_err(BodyFault::Dropped)?;
                // `JSON.stringify(undefined)` is how many stand-ins say "no body".
                if !text.is_undefined() {
                    take(bytes::encode_utf8(&text).and_then(measure).ok_or(BodyFault::NotABody)?);
                }
            }
            Left::Nothing => {}
        }
        self.0 = Left::Nothing;
        Ok(true)
    }
}

fn is_done(step: &JsValue) -> bool {
    step.unchecked_ref::<Guarded>().done().ok() == Some(true)
}

fn chunk_in(step: &JsValue) -> Option<Chunk> {
    if is_done(step) { None } else { measure(step.unchecked_ref::<Guarded>().value().ok()?) }
}

fn measure(array: JsValue) -> Option<Chunk> {
    bytes::size(&array).map(|length| (array, length))
}

impl Drop for Reader {
    fn drop(&mut self) {
        if let Left::Chunks(reader) = &self.0 {
            pending::ignore(call_method(reader, "cancel"));
        }
    }
}
