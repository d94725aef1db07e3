//! One value from a caller, read as the type that is wanted.

use crate::{
    error::{
        Code, Error, Message, Result,
        expected::{self, Expected},
        phrases,
    },
    host::{globals, signal::Signal, value},
    rules::{
        text::{fits_header, is_digits},
        url,
    },
};
use std::borrow::Cow;
use wasm_bindgen::JsValue;

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
/// Shorter than a token, so one passed in the wrong place is not echoed.
const LONGEST_QUOTED: u32 = 32;
/// Far beyond what a server takes, and far below what would exhaust the module's memory.
const LONGEST_TEXT: u32 = 32 << 20;

/// Where a value came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Option,
    Environment,
    Argument,
}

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
        if self.name.ends_with(']') {
            field.name = [&self.name, ".", key].concat().into();
        }
        if self.is_given() {
            if !self.value.is_object() || value::is_array(&self.value) {
                return Err(self.refuse_unquoted(expected::object));
            }
            field.value = value::try_get(&self.value, key).map_err(|thrown| field.unreadable(thrown))?;
        }
        Ok(field)
    }

    /// An option, unless it is left out.
    pub fn option<T>(&self, key: &'static str, read: fn(&Self) -> Result<T>) -> Result<Option<T>> {
        self.field(key)?.optional(read)
    }

    /// A text left in JavaScript, where a request's body is built.
    pub fn js_text(&self) -> Result<JsValue> {
        match value::text_length(&self.value) {
            Some(..=LONGEST_TEXT) => Ok(self.value.clone()),
            Some(_) => Err(self.refuse(expected::smaller)),
            None => Err(self.refuse(expected::text)),
        }
    }

    pub fn exact_text(&self) -> Result<String> {
        Ok(self.js_text()?.as_string().unwrap_or_default())
    }

    /// Exactly as given, and not blank.
    pub fn nonblank_text(&self) -> Result<String> {
        self.exact_text().ok().filter(|text| !text.trim().is_empty()).ok_or_else(|| self.refuse(expected::nonblank))
    }

    /// Trimmed, and not blank.
    pub fn trimmed_text(&self) -> Result<String> {
        Ok(self.nonblank_text()?.trim().to_owned())
    }

    /// A route or a path, or a `URL` as its text.
    pub fn address(&self) -> Result<String> {
        let is_url = self.value.is_object() && value::kind(&self.value) == "URL";
        if is_url { Ok(value::display(&self.value)) } else { self.trimmed_text() }
    }

    /// A name, encoded as one path segment.
    pub fn segment(&self) -> Result<String> {
        url::segment(&self.trimmed_text()?).ok_or_else(|| self.refuse(expected::path))
    }

    /// One of `choices`, in any letter case.
    pub fn choice(&self, choices: &'static [&'static str]) -> Result<&'static str> {
        let text = self.exact_text().unwrap_or_default();
        let chosen = choices.iter().find(|choice| choice.eq_ignore_ascii_case(text.trim()));
        chosen.copied().ok_or_else(|| self.invalid(expected::one_of(&choices.join(", ")), Some(self.describe())))
    }

    pub fn boolean(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.refuse(expected::boolean))
    }

    pub fn function(&self) -> Result<JsValue> {
        self.value.is_function().then(|| self.value.clone()).ok_or_else(|| self.refuse(expected::function))
    }

    pub fn signal(&self) -> Result<Signal> {
        Signal::new(&self.value).ok_or_else(|| self.refuse(expected::signal))
    }

    /// A number, or a string of digits, that `accept` allows.
    pub(super) fn number(&self, expected: Expected, accept: fn(f64) -> bool) -> Result<f64> {
        let digits =
            || self.exact_text().ok().filter(|text| is_digits(text.trim())).map(|text| value::number_of(&text));
        value::number(&self.value).or_else(digits).filter(|number| accept(*number)).ok_or_else(|| self.refuse(expected))
    }

    pub fn positive_integer(&self) -> Result<u64> {
        let accept = |number: f64| number.fract() == 0.0 && (1.0..=MAX_SAFE_INTEGER).contains(&number);
        Ok(self.number(expected::positive_integer, accept)? as u64)
    }

    pub fn count(&self) -> Result<u32> {
        Ok(self.number(expected::count, |number| number.fract() == 0.0 && number >= 0.0)? as u32)
    }

    /// `Infinity` becomes the largest count.
    pub fn limit(&self) -> Result<u64> {
        Ok(self.number(expected::limit, |number| number.floor() == number && number >= 1.0)? as u64)
    }

    pub fn duration_ms(&self) -> Result<f64> {
        self.number(expected::duration, |number| number >= 0.0)
    }

    pub fn header_text(&self) -> Result<String> {
        self.trimmed_text().ok().filter(|text| fits_header(text)).ok_or_else(|| self.refuse(expected::header_text))
    }

    /// A `Date` or an ISO date, as milliseconds.
    pub fn time_ms(&self) -> Result<f64> {
        // `Date.parse` also takes "3" and "1/2/2027", as it sees fit.
        let is_iso = |text: &String| text.split_once('-').is_some_and(|(year, _)| year.len() == 4 && is_digits(year));
        let text = self.date_text().or_else(|| self.trimmed_text().ok()).filter(is_iso);
        text.and_then(|text| globals::parse_time_ms(&text)).ok_or_else(|| self.refuse(expected::time))
    }

    pub(super) fn date_text(&self) -> Option<String> {
        (value::kind(&self.value) == "Date")
            .then(|| value::call_method(&self.value, "toISOString").ok()?.as_string())?
    }

    #[cold]
    pub fn refuse(&self, expected: Expected) -> Error {
        self.invalid(expected(), Some(self.describe()))
    }

    /// For a value that may hold a secret.
    #[cold]
    pub fn refuse_unquoted(&self, expected: Expected) -> Error {
        self.invalid(expected(), None)
    }

    pub fn invalid(&self, expected: Message, got: Option<Message>) -> Error {
        let (code, source) = self.blame();
        let message = phrases::invalid(source, &self.name, expected);
        Error::new(code, got.map(phrases::received).into_iter().fold(message, Message::followed_by))
    }

    pub(super) fn unreadable(&self, thrown: JsValue) -> Error {
        let (code, source) = self.blame();
        Error::new(code, phrases::unreadable(source, &self.name)).caused_by(thrown)
    }

    fn blame(&self) -> (Code, Message) {
        match self.from {
            Source::Option => (Code::Config, phrases::bad_option()),
            Source::Environment => (Code::Config, phrases::bad_variable()),
            Source::Argument => (Code::InvalidArgument, phrases::bad_argument()),
        }
    }

    /// Runs none of the value's own code.
    pub(super) fn describe(&self) -> Message {
        let value = &self.value;
        match value::text_length(value) {
            Some(..=LONGEST_QUOTED) => ["\"", &value::display(value), "\""].concat().as_str().into(),
            Some(_) => phrases::long_text(),
            None if value::is_array(value) => phrases::a_list(),
            None if value.is_object() => phrases::an_object(),
            None if value.is_function() => phrases::a_function(),
            None if value.is_symbol() || value.is_bigint() => phrases::other_type(),
            None => value::display(value).as_str().into(),
        }
    }
}
