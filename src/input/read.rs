//! One value from a caller, read as the type that is wanted.

use crate::{
    error::{Error, Expected, Fault, Result, Source, notices::kinds},
    host::{signal::Signal, value},
    rules::{
        text::{is_digits, one_line},
        url,
    },
};
use js_sys::JsString;
use std::borrow::Cow;
use wasm_bindgen::{JsCast, JsValue};

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
/// Shorter than a token, so one passed in the wrong place is not echoed.
const LONGEST_QUOTED: u32 = 32;
/// Far beyond what a server takes, and far below what would exhaust the module's memory.
const LONGEST_TEXT: u32 = 32 << 20;

pub struct Input {
    pub(super) value: JsValue,
    pub(super) name: Cow<'static, str>,
    pub(super) from: Source,
}

impl Input {
    pub fn new(value: JsValue, name: &'static str, from: Source) -> Self {
        Self { value, name: name.into(), from }
    }

    /// `undefined` and `null` both mean "not given".
    pub fn is_given(&self) -> bool {
        !self.value.is_null_or_undefined()
    }

    pub fn optional<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        self.is_given().then(|| read(self)).transpose()
    }

    /// A property of this object of options, which may itself be left out.
    pub fn field(&self, key: &'static str) -> Result<Self> {
        let mut field = Self::new(JsValue::UNDEFINED, key, self.from);
        if self.is_given() {
            if !self.value.is_object() || value::is_array(&self.value) {
                return Err(self.refuse_unquoted(Expected::Object));
            }
            field.value = value::try_get(&self.value, key).map_err(|thrown| field.unreadable(thrown))?;
        }
        Ok(field)
    }

    /// A text left in JavaScript, where a request's body is built.
    pub fn checked_text(&self) -> Result<JsValue> {
        match self.text_length() {
            Some(..=LONGEST_TEXT) => Ok(self.value.clone()),
            Some(_) => Err(self.refuse(Expected::Smaller)),
            None => Err(self.refuse(Expected::Text)),
        }
    }

    /// Exactly as given.
    pub fn text(&self) -> Result<String> {
        Ok(self.checked_text()?.as_string().unwrap_or_default())
    }

    /// Exactly as given, and not blank.
    pub fn title(&self) -> Result<String> {
        self.text().ok().filter(|text| !text.trim().is_empty()).ok_or_else(|| self.refuse(Expected::Name))
    }

    /// Trimmed, and not blank.
    pub fn name(&self) -> Result<String> {
        Ok(self.title()?.trim().to_owned())
    }

    /// A name, encoded as one path segment.
    pub fn segment(&self) -> Result<String> {
        url::segment(&self.name()?).ok_or_else(|| self.refuse(Expected::Path))
    }

    /// One of `choices`, in any letter case.
    pub fn choice(&self, choices: &'static [&'static str]) -> Result<&'static str> {
        let text = self.text().unwrap_or_default();
        let chosen = choices.iter().find(|choice| choice.eq_ignore_ascii_case(text.trim()));
        chosen.copied().ok_or_else(|| self.refuse(Expected::OneOf(choices)))
    }

    pub fn boolean(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.refuse(Expected::Boolean))
    }

    pub fn function(&self) -> Result<JsValue> {
        self.value.is_function().then(|| self.value.clone()).ok_or_else(|| self.refuse(Expected::Function))
    }

    pub fn signal(&self) -> Result<Signal> {
        Signal::new(&self.value).ok_or_else(|| self.refuse(Expected::Signal))
    }

    /// A number, or a string of digits, that `accept` allows.
    pub(super) fn number(&self, expected: Expected, accept: fn(f64) -> bool) -> Result<f64> {
        let digits =
            || self.text().ok().filter(|text| is_digits(text.trim())).map(|text| value::number_of(&text));
        self.value
            .as_f64()
            .or_else(digits)
            .filter(|number| accept(*number))
            .ok_or_else(|| self.refuse(expected))
    }

    pub fn positive_integer(&self) -> Result<u64> {
        let accept = |number: f64| number.fract() == 0.0 && (1.0..=MAX_SAFE_INTEGER).contains(&number);
        Ok(self.number(Expected::PositiveInteger, accept)? as u64)
    }

    pub fn count(&self) -> Result<u32> {
        Ok(self.number(Expected::Count, |number| number.fract() == 0.0 && number >= 0.0)? as u32)
    }

    /// `Infinity` becomes the largest count.
    pub fn limit(&self) -> Result<u64> {
        Ok(self.number(Expected::Limit, |number| number.floor() == number && number >= 1.0)? as u64)
    }

    pub fn duration_ms(&self) -> Result<f64> {
        self.number(Expected::Duration, |number| number >= 0.0)
    }

    pub fn refuse(&self, expected: Expected) -> Error {
        self.invalid(expected, Some(self.describe()))
    }

    /// For a value that may hold a secret.
    pub(super) fn refuse_unquoted(&self, expected: Expected) -> Error {
        self.invalid(expected, None)
    }

    fn invalid(&self, expected: Expected, got: Option<String>) -> Error {
        Fault::Invalid { from: self.from, name: one_line(&self.name), expected, got }.into()
    }

    pub(super) fn unreadable(&self, thrown: JsValue) -> Error {
        Error::from(Fault::Unreadable { from: self.from, name: one_line(&self.name) }).caused_by(thrown)
    }

    fn text_length(&self) -> Option<u32> {
        self.value.is_string().then(|| self.value.unchecked_ref::<JsString>().length())
    }

    /// Runs none of the value's own code.
    pub(super) fn describe(&self) -> String {
        let value = &self.value;
        match self.text_length() {
            Some(..=LONGEST_QUOTED) => return format!("\"{}\"", one_line(&value::display(value))),
            Some(_) => kinds::LONG_TEXT,
            None if value::is_array(value) => kinds::LIST,
            None if value.is_object() => kinds::OBJECT,
            None if value.is_function() => kinds::FUNCTION,
            None if value.is_symbol() || value.is_bigint() => kinds::OTHER,
            None => return value::display(value),
        }
        .to_owned()
    }
}
