//! Moving bytes and large texts across the boundary, one copy each way.

use super::value;
use wasm_bindgen::prelude::*;
use web_sys::{TextDecoder, TextDecoderOptions};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ArrayBuffer, js_name = isView)]
    fn is_view(value: &JsValue) -> bool;
    #[wasm_bindgen(catch, js_namespace = ["Uint8Array", "prototype", "set"], js_name = call)]
    fn copy(target: &mut [u8], source: &JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["Uint8Array", "prototype", "slice"], js_name = call)]
    fn copy_out(source: &[u8]) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["String", "prototype", "isWellFormed"], js_name = call)]
    fn string_is_well_formed(text: &JsValue) -> Result<bool, JsValue>;

    type Buffer;
    #[wasm_bindgen(static_method_of = Buffer, js_name = from)]
    fn over(memory: &JsValue, offset: usize, length: usize) -> Buffer;
    #[wasm_bindgen(method, js_name = toString)]
    fn to_text(this: &Buffer, encoding: &JsValue) -> JsValue;
    type Memory;
    #[wasm_bindgen(method, getter)]
    fn buffer(this: &Memory) -> JsValue;

    // web-sys hands these values over as Rust strings and vectors, which would copy them once more.
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(catch, method)]
    fn encode(this: &TextEncoder, text: &JsValue) -> Result<JsValue, JsValue>;
    type Decoder;
    #[wasm_bindgen(catch, method)]
    fn decode(this: &Decoder, bytes: &[u8]) -> Result<JsValue, JsValue>;
}

/// The length of a `Uint8Array` from any realm.
pub fn length(candidate: &JsValue) -> Option<usize> {
    let is_bytes = is_view(candidate) && value::get(candidate, "BYTES_PER_ELEMENT").as_f64() == Some(1.0);
    is_bytes.then(|| value::length(candidate) as usize)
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

/// The host decodes accented UTF-8 a character at a time. Converted here, it is only copied there.
/// `None` for text that would not gain: plain ASCII, too short to repay the calls, or too long to double.
pub fn accented_text(text: &str) -> Option<JsValue> {
    if !(128..1 << 20).contains(&text.len()) || text.is_ascii() {
        return None;
    }
    let mut units = vec![0; text.len()];
    let length = encoding_rs::mem::convert_str_to_utf16(text, &mut units);
    let encoding = value::constant("utf16le");
    // Nothing may allocate in WebAssembly between taking the memory's buffer and reading it.
    let memory = wasm_bindgen::memory().unchecked_into::<Memory>();
    Some(Buffer::over(&memory.buffer(), units.as_ptr().addr(), length * 2).to_text(&encoding))
}

/// `None` unless the bytes are UTF-8 and fit a string. A byte order mark is kept.
pub fn decode_utf8(bytes: &[u8]) -> Option<JsValue> {
    thread_local!(static DECODER: Option<TextDecoder> = {
        let options = TextDecoderOptions::new();
        value::set(&options, "ignoreBOM", &JsValue::TRUE);
        TextDecoder::new_with_label_and_options("utf-8", &options).ok()
    });
    accented_text(simdutf8::basic::from_utf8(bytes).ok()?)
        .or_else(|| DECODER.with(|decoder| decoder.as_ref()?.unchecked_ref::<Decoder>().decode(bytes).ok()))
}
