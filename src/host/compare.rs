//! Comparing a download with a file, in constant memory.

use super::{blob::Blob, bytes, promise, reader::Reader, value};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// A file is opened anew for each slice, so small ones are slow.
const SLICE_BYTES: usize = 1 << 20;

/// Whether a `ReadableStream` gives exactly the bytes of `blob`. It is read no further than the first difference.
pub async fn stream_with_blob(stream: &JsValue, blob: &Blob) -> Result<bool, JsValue> {
    let (mut reader, mut received, mut start) = (Reader::of(stream)?, Vec::new(), 0.0);
    loop {
        let Ok(chunk) = reader.next().await else { return Ok(false) };
        if let Some((chunk, length)) = &chunk {
            bytes::append(&mut received, chunk, *length)?;
            if received.len() < SLICE_BYTES {
                continue;
            }
        }
        let end = start + received.len() as f64;
        let slice = blob.value().unchecked_ref::<web_sys::Blob>().slice_with_f64_and_f64(start, end)?;
        let expected = promise::settled(value::call_method(&slice, "arrayBuffer")).await?;
        if Uint8Array::new(&expected).to_vec() != received {
            return Ok(false);
        } else if chunk.is_none() {
            return Ok(end == blob.size());
        }
        received.clear();
        start = end;
    }
}
