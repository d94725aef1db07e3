//! Moving bytes and large texts across the boundary, one copy each way.

use super::{reader::Chunk, text, value};
use wasm_bindgen::prelude::*;
use web_sys::{TextDecoder, TextDecoderOptions};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ArrayBuffer, js_name = isView)]
    pub fn is_view(value: &JsValue) -> bool;
    #[wasm_bindgen(catch, js_namespace = ["Uint8Array", "prototype", "set"], js_name = call)]
    fn copy(target: &mut [u8], source: &JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["Uint8Array", "prototype", "slice"], js_name = call)]
    fn copy_out(source: &[u8]) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["String", "prototype", "isWellFormed"], js_name = call)]
    fn string_is_well_formed(text: &JsValue) -> Result<bool, JsValue>;

    type View;
    #[wasm_bindgen(catch, constructor, js_class = Uint8Array)]
    fn of_length(length: usize) -> Result<View, JsValue>;
    #[wasm_bindgen(catch, method)]
    fn set(this: &View, source: &JsValue, offset: usize) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, method, getter, js_name = BYTES_PER_ELEMENT)]
    fn element_size(this: &View) -> Result<u32, JsValue>;
    #[wasm_bindgen(catch, method, getter, js_name = byteLength)]
    fn byte_length(this: &View) -> Result<usize, JsValue>;

    // web-sys hands these values over as Rust strings and vectors, which would copy them once more.
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(catch, method)]
    fn encode(this: &TextEncoder, text: &JsValue) -> Result<JsValue, JsValue>;
    type Decoder;
    #[wasm_bindgen(catch, method)]
    fn decode(this: &Decoder, bytes: &[u8]) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, method, js_name = decode)]
    fn decode_array(this: &Decoder, bytes: &JsValue) -> Result<JsValue, JsValue>;
}

thread_local!(static DECODER: Option<TextDecoder> = {
    let options = TextDecoderOptions::new();
    value::set(&options, "ignoreBOM", &JsValue::TRUE);
    options.set_fatal(true);
    TextDecoder::new_with_label_and_options("utf-8", &options).ok()
});

/// The length of a `Uint8Array` from any realm.
pub fn length(candidate: &JsValue) -> Option<usize> {
    let view = candidate.unchecked_ref::<View>();
    (is_view(candidate) && view.element_size().ok() == Some(1)).then(|| view.byte_length().ok())?
}

/// One array of all these. They never enter WebAssembly.
pub fn join(chunks: &[Chunk]) -> Result<Chunk, JsValue> {
    let joined = View::of_length(chunks.iter().map(|(_, length)| length).sum())?;
    let length = chunks.iter().try_fold(0, |at, (chunk, length)| joined.set(chunk, at).map(|()| at + length))?;
    Ok((joined.into(), length))
}

/// Like [`decode_utf8`], for bytes that are still in JavaScript.
pub fn array_to_text(array: &JsValue) -> Option<JsValue> {
    DECODER.with(|decoder| decoder.as_ref()?.unchecked_ref::<Decoder>().decode_array(array).ok())
}

pub fn append(into: &mut Vec<u8>, source: &JsValue, length: usize) -> Result<(), JsValue> {
    let start = into.len();
    into.resize(start + length, 0);
    copy(into.get_mut(start..).unwrap_or_default(), source)
}

pub fn to_array(bytes: &[u8]) -> Option<JsValue> {
    copy_out(bytes).ok()
}

/// Whether it is a string without lone surrogates.
pub fn is_well_formed(text: &JsValue) -> bool {
    text.is_string() && string_is_well_formed(text).unwrap_or(false)
}

pub fn encode_utf8(text: &JsValue) -> Option<JsValue> {
    text.is_string().then(|| TextEncoder::new().encode(text).ok())?
}

/// `None` unless the bytes are UTF-8 and fit a string. A byte order mark is kept.
pub fn decode_utf8(bytes: &[u8]) -> Option<JsValue> {
    text::to_js(simdutf8::basic::from_utf8(bytes).ok()?)
        .or_else(|| DECODER.with(|decoder| decoder.as_ref()?.unchecked_ref::<Decoder>().decode(bytes).ok()))
}
