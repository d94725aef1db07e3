//! Comparing a download with a file, in constant memory.

use super::{blob::Blob, bytes, promise, value};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// A file is opened anew for each slice, so small ones are slow.
const SLICE_BYTES: usize = 1 << 20;

/// Whether a `ReadableStream` has exactly the bytes of `blob`. It is cancelled at the first difference.
pub async fn stream_with_blob(stream: &JsValue, blob: &Blob) -> Result<bool, JsValue> {
    let reader = value::call_method(stream, "getReader")?;
    let is_same = read_alike(&reader, blob).await;
    promise::settled(value::call_method(&reader, "cancel")).await?;
    is_same
}

async fn read_alike(reader: &JsValue, blob: &Blob) -> Result<bool, JsValue> {
    let (mut received, mut start) = (Vec::new(), 0.0);
    loop {
        let chunk = value::get(&promise::settled(value::call_method(reader, "read")).await?, "value");
        let length = bytes::length(&chunk);
        if let Some(length) = length {
            bytes::append(&mut received, &chunk, length)?;
            if received.len() < SLICE_BYTES {
                continue;
            }
        }
        let end = start + received.len() as f64;
        let slice = blob.value().unchecked_ref::<web_sys::Blob>().slice_with_f64_and_f64(start, end)?;
        let expected = promise::settled(value::call_method(&slice, "arrayBuffer")).await?;
        if Uint8Array::new(&expected).to_vec() != received {
            return Ok(false);
        } else if length.is_none() {
            return Ok(end == blob.size());
        }
        received.clear();
        start = end;
    }
}
