//! A client's callbacks and signal.
//!
//! They live in an object that JavaScript owns and lends to each call. Held from WebAssembly, a callback that
//! refers to its own client would form a cycle that the collector cannot see through.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Hooks;
    #[wasm_bindgen(method, getter, js_name = fetchImpl)]
    pub fn fetch(this: &Hooks) -> Option<Hook>;
    #[wasm_bindgen(method, getter, js_name = sleepImpl)]
    pub fn sleep(this: &Hooks) -> Option<Hook>;
    #[wasm_bindgen(method, getter, js_name = onRetry)]
    pub fn on_retry(this: &Hooks) -> Option<Hook>;
    #[wasm_bindgen(method, getter, js_name = onResponse)]
    pub fn on_response(this: &Hooks) -> Option<Hook>;
    #[wasm_bindgen(method, getter)]
    pub fn signal(this: &Hooks) -> Option<Hook>;

    pub type Hook;
}
