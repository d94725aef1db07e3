//! Turning results into JavaScript values.

use super::{bytes, text, value};
use crate::{
    error::Result,
    model::json::{Malformed, Text},
};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

pub fn typed(result: &impl Serialize) -> Result<JsValue> {
    result.serialize(&Serializer::json_compatible()).map_err(|_| Malformed::WrongShape.into())
}

impl Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match text::to_js(self) {
            Some(text) => serde_wasm_bindgen::preserve::serialize(&text, serializer),
            None => serializer.serialize_str(self),
        }
    }
}

/// The body as `JSON.parse` reads it: the caller wants every field, and nothing builds them faster.
pub fn raw(body: &[u8]) -> std::result::Result<JsValue, Malformed> {
    bytes::decode_utf8(body).and_then(|text| value::parse(&text).ok()).ok_or_else(|| Malformed::diagnose(body))
}
