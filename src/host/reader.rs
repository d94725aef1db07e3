//! Reading a web stream of bytes, or a mock's `text()` as one chunk.

use super::{bytes, promise, value::call_method};
use wasm_bindgen::prelude::*;

type Thrown<T> = Result<T, JsValue>;

// web-sys has these too, but does not catch what a mock may throw from them.
#[wasm_bindgen]
extern "C" {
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

/// A `Uint8Array`, and its length.
pub type Chunk = (JsValue, usize);

pub enum BodyFault {
    Dropped(JsValue),
    TooLarge,
    NotABody,
}

/// Dropped half read, it cancels the stream: a mock need not heed the abort signal.
pub struct Reader(Left);

enum Left {
    Chunks(Guarded),
    Text(JsValue),
    Nothing,
}

impl Reader {
    pub fn of(stream: &JsValue) -> Thrown<Self> {
        stream.unchecked_ref::<Guarded>().get_reader().map(|reader| Self(Left::Chunks(reader)))
    }

    pub fn of_text(response: JsValue) -> Self {
        Self(Left::Text(response))
    }

    /// `None` at the end.
    pub async fn next(&mut self) -> Result<Option<Chunk>, BodyFault> {
        let array = match &self.0 {
            Left::Chunks(reader) => {
                let step: Guarded = promise::settled(reader.read()).await.map_err(BodyFault::Dropped)?.unchecked_into();
                if step.done().ok() == Some(true) {
                    self.0 = Left::Nothing;
                    return Ok(None);
                }
                step.value().ok()
            }
            Left::Text(response) => {
                let text = promise::settled(call_method(response, "text")).await.map_err(BodyFault::Dropped)?;
                self.0 = Left::Nothing;
                // `JSON.stringify(undefined)` is how many mocks say "no body".
                if text.is_undefined() {
                    return Ok(None);
                }
                bytes::encode_utf8(&text)
            }
            Left::Nothing => return Ok(None),
        };
        array.and_then(|array| bytes::length(&array).map(|length| Some((array, length)))).ok_or(BodyFault::NotABody)
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if let Left::Chunks(reader) = &self.0 {
            promise::ignore(call_method(reader, "cancel"));
        }
    }
}
