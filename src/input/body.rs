//! The body that a caller gives to a request.

use super::Input;
use crate::{
    error::{Result, expected},
    host::{
        blob::{self, Blob, Part},
        bytes, value,
    },
};
use wasm_bindgen::JsValue;

/// Bounds the walk of a body whose getters give something else the second time.
const MOST_VALUES: u32 = 10_000_000;

pub enum Payload {
    Form(Vec<(String, Part)>),
    Bytes(Blob),
    /// Any other value.
    Data,
}

impl Input {
    pub fn payload(&self) -> Result<Payload> {
        let payload = match Blob::from_value(&self.value) {
            Some(blob) => blob.map(Payload::Bytes),
            None if value::kind(&self.value) == "FormData" => blob::parts_of(&self.value).map(Payload::Form),
            None => Ok(Payload::Data),
        };
        payload.map_err(|thrown| self.unreadable(thrown))
    }

    /// As a JSON string. What `JSON.stringify` would change without a word is refused.
    pub fn json(&self) -> Result<JsValue> {
        // Before the JSON is made, since that of a stream or of a large Buffer is costly, or fails for another reason.
        self.json_parts(&self.value)?;
        let json = value::stringify(&self.value).map_err(|thrown| self.refuse(expected::json).caused_by(thrown))?;
        let mut left = vec![self.value.clone()];
        for _ in 0..MOST_VALUES {
            let Some(next) = left.pop() else { break };
            left.extend(self.json_parts(&next)?);
        }
        if json.is_string() { Ok(json) } else { Err(self.refuse(expected::json)) }
    }

    /// The values within `part`, if JSON keeps all that it holds.
    fn json_parts(&self, part: &JsValue) -> Result<Vec<JsValue>> {
        let has_method = |name| value::get(part, name).is_function();
        let parts = if !part.is_object() {
            let is_lost =
                part.is_function() || part.is_symbol() || part.as_f64().is_some_and(|number| !number.is_finite());
            (!is_lost).then(Vec::new)
        } else if bytes::is_view(part) || has_method("pipe") {
            None
        } else if has_method("toJSON") {
            let is_invalid_date =
                value::kind(part) == "Date" && value::call_method(part, "toJSON").is_ok_and(|json| json.is_null());
            (!is_invalid_date).then(Vec::new)
        } else if value::is_array(part) || value::kind(part) == "Object" {
            let entries = value::entries(part).map_err(|thrown| self.unreadable(thrown))?;
            Some(entries.into_iter().map(|(_, value)| value).collect())
        } else {
            None
        };
        parts.ok_or_else(|| self.refuse_unquoted(expected::plain_json))
    }
}
