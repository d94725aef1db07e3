//! Handing text to JavaScript. The host decodes UTF-8 a character at a time, but only copies Latin-1 and UTF-16.
//!
//! With wasm-bindgen's own strings, a page of issues takes 7% more CPU.

use js_sys::JsString;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

/// Below this, the calls cost more than they save.
const SHORTEST: usize = 128;
/// Beyond this, the UTF-16 copy would hold on to too much WebAssembly memory.
const LONGEST_CONVERTED: usize = 1 << 20;

#[wasm_bindgen]
extern "C" {
    type Buffer;
    #[wasm_bindgen(static_method_of = Buffer)]
    fn from(memory: &JsValue) -> Buffer;
    #[wasm_bindgen(method, getter)]
    fn length(this: &Buffer) -> f64;
    #[wasm_bindgen(method, js_name = toString)]
    fn read(this: &Buffer, encoding: &JsString, start: usize, end: usize) -> JsValue;

    type Memory;
    #[wasm_bindgen(method, getter)]
    fn buffer(this: &Memory) -> JsValue;
}

thread_local! {
    static LATIN1: JsString = "latin1".into();
    static UTF16: JsString = "utf16le".into();
    static VIEW: RefCell<Buffer> = RefCell::new(view());
    static UNITS: RefCell<Vec<u16>> = const { RefCell::new(Vec::new()) };
}

fn view() -> Buffer {
    Buffer::from(&wasm_bindgen::memory().unchecked_into::<Memory>().buffer())
}

/// `None` for text that is better left to the host.
pub fn to_js(text: &str) -> Option<JsValue> {
    if text.len() < SHORTEST {
        return None;
    } else if text.is_ascii() {
        return Some(LATIN1.with(|encoding| read(encoding, text.as_bytes())));
    }
    (text.len() < LONGEST_CONVERTED).then(|| {
        UNITS.with_borrow_mut(|units| {
            units.resize(units.len().max(text.len()), 0);
            let length = encoding_rs::mem::convert_str_to_utf16(text, units);
            UTF16.with(|encoding| read(encoding, units.get(..length).unwrap_or_default()))
        })
    })
}

fn read<T>(encoding: &JsString, units: &[T]) -> JsValue {
    VIEW.with_borrow_mut(|buffer| {
        // A view is emptied when the memory grows.
        while buffer.length() == 0.0 {
            *buffer = view();
        }
        let range = units.as_ptr_range();
        buffer.read(encoding, range.start.addr(), range.end.addr())
    })
}
