//! Parsed JSON of any shape, left in JavaScript. For the rare paths, where a typed decoder would only add size.

use super::{globals::parse_time_ms, value};
use wasm_bindgen::JsValue;

#[derive(Clone, Default)]
pub struct Json(pub JsValue);

impl Json {
    /// A field, or one within it as in `user.login`. `undefined` if any step is missing.
    pub fn at(&self, path: &str) -> Self {
        Self(path.split('.').fold(self.0.clone(), |value, key| value::get(&value, key)))
    }

    /// A string, or a number or boolean as JavaScript writes it.
    pub fn text(&self, path: &str) -> Option<String> {
        self.at(path).as_text()
    }

    pub fn as_text(&self) -> Option<String> {
        let is_scalar = || !self.0.is_null_or_undefined() && !self.0.is_object();
        self.0.as_string().or_else(|| is_scalar().then(|| value::display(&self.0)))
    }

    pub fn text_or_empty(&self, path: &str) -> String {
        self.text(path).unwrap_or_default()
    }

    /// A number above zero.
    pub fn id(&self, path: &str) -> Option<u64> {
        self.at(path).0.as_f64().map(|id| id as u64).filter(|id| *id > 0)
    }

    pub fn is_true(&self, path: &str) -> bool {
        self.at(path).0 == JsValue::TRUE
    }

    /// The server writes "never" as the year 1 or 1970.
    pub fn time_ms(&self, path: &str) -> Option<f64> {
        parse_time_ms(&self.text(path)?).filter(|ms| *ms > 0.0)
    }

    /// `None` unless it is an array.
    pub fn as_list(&self) -> Option<Vec<Self>> {
        let items = value::is_array(&self.0).then(|| value::items(&self.0).ok())??;
        Some(items.into_iter().map(Self).collect())
    }

    pub fn list(&self, path: &str) -> Vec<Self> {
        self.at(path).as_list().unwrap_or_default()
    }

    pub fn fields(&self) -> Vec<(String, Self)> {
        let entries = self.0.is_object().then(|| value::entries(&self.0).ok()).flatten();
        entries.into_iter().flatten().map(|(key, value)| (key, Self(value))).collect()
    }

    pub fn parse(text: &JsValue) -> Self {
        Self(value::parse(text).unwrap_or_default())
    }

    pub fn stringify(&self) -> String {
        value::stringify(&self.0).ok().and_then(|text| text.as_string()).unwrap_or_default()
    }
}
