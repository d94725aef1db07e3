//! The console, looked up at each use so that a test's spy sees the call.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = console, js_name = warn)]
    fn console_warn(line: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = console, js_name = error)]
    fn console_error(line: &str) -> Result<(), JsValue>;
}

pub fn warn(line: &str) {
    let _ = console_warn(line);
}

pub fn error(line: &str) {
    let _ = console_error(line);
}
