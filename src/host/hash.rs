//! Hashes, by the host's Web Crypto.

use super::{bytes, promise};
use crate::error::{Result, faults};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["crypto", "subtle"])]
    fn digest(algorithm: &str, content: &JsValue) -> std::result::Result<JsValue, JsValue>;
}

/// In hexadecimal. `algorithm` is `SHA-1` or `SHA-256`.
pub async fn hex(algorithm: &str, content: &[u8]) -> Result<String> {
    let content = bytes::to_array(content).ok_or_else(faults::out_of_memory)?;
    let sum = promise::settled(digest(algorithm, &content)).await;
    let sum = sum.map_err(|thrown| faults::no_global("crypto.subtle").caused_by(thrown))?;
    Ok(Uint8Array::new(&sum).to_vec().iter().map(|byte| format!("{byte:02x}")).collect())
}
