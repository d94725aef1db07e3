//! Inputs with parts: lists, queries, headers, file paths and file contents.

use super::Input;
use crate::{
    error::{
        Result,
        expected::{self, Expected},
    },
    host::{bytes, value},
    rules::{
        text::{fits_header, is_header_name},
        url::Query,
    },
};
use wasm_bindgen::JsValue;

const LONGEST_LIST: u32 = 10_000;
/// In base64, this still fits a JavaScript string.
const LARGEST_FILE: usize = 256 << 20;

impl Input {
    pub(super) fn part(&self, name: &str, value: JsValue) -> Self {
        Self { value, name: [&self.name, name].concat().into(), from: self.from }
    }

    /// The items of an array. Anything else is a list of one.
    pub fn items(&self) -> Result<Vec<Self>> {
        if !value::is_array(&self.value) {
            return Ok(vec![self.part("", self.value.clone())]);
        }
        let length = value::length(&self.value);
        if length > LONGEST_LIST {
            return Err(self.refuse(expected::smaller));
        }
        let item = |index| Ok(self.part(&format!("[{index}]"), value::item(&self.value, index)?));
        (0..length).map(|index| item(index).map_err(|thrown| self.unreadable(thrown))).collect()
    }

    fn require_plain_object(&self) -> Result<()> {
        // A Map or URLSearchParams has no keys, and would pass for an empty object.
        if value::kind(&self.value) == "Object" { Ok(()) } else { Err(self.refuse(expected::plain_object)) }
    }

    /// For an object of options, which may be left out. A misspelt key would otherwise be ignored, and the call do
    /// something other than what was meant.
    pub fn refuse_other_keys(&self, groups: &[&[&str]]) -> Result<()> {
        if !self.is_given() {
            return Ok(());
        } else if !matches!(value::kind(&self.value).as_str(), "Object" | "Module") {
            return Err(self.refuse_unquoted(expected::object));
        }
        let entries = value::entries(&self.value).map_err(|thrown| self.unreadable(thrown))?;
        let is_known = |key: &str| groups.iter().any(|group| group.contains(&key));
        match entries.iter().find(|(key, value)| !is_known(key) && !value.is_undefined()) {
            Some((key, _)) => {
                let got = self.part("", key.into()).describe();
                Err(self.invalid(expected::known_keys(&groups.concat().join(", ")), Some(got)))
            }
            None => Ok(()),
        }
    }

    /// The properties of a plain object, less those not given.
    pub fn entries(&self) -> Result<Vec<(String, Self)>> {
        let mut entries = self.all_entries()?;
        entries.retain(|(_, input)| input.is_given());
        Ok(entries)
    }

    fn all_entries(&self) -> Result<Vec<(String, Self)>> {
        self.require_plain_object()?;
        let entries = value::entries(&self.value).map_err(|thrown| self.unreadable(thrown))?;
        Ok(entries.into_iter().map(|(key, value)| (key.clone(), self.part(&[".", &key].concat(), value))).collect())
    }

    fn texts(&self, tidy: fn(&str) -> &str) -> Result<Vec<String>> {
        if !self.value.is_string() && !value::is_array(&self.value) {
            return Err(self.refuse(expected::texts));
        }
        let mut texts = Vec::new();
        for item in self.items()? {
            let text = item.exact_text()?;
            if !text.trim().is_empty() {
                texts.push(tidy(&text).to_owned());
            }
        }
        Ok(texts)
    }

    /// A string or an array of them: trimmed, blanks left out.
    pub fn names(&self) -> Result<Vec<String>> {
        self.texts(str::trim)
    }

    /// Like [`Self::names`], but spaces at the ends are part of what is searched for.
    pub fn substrings(&self) -> Result<Vec<String>> {
        self.texts(trim_line_breaks)
    }

    /// Like [`Self::names`], but a lone string is split at its commas.
    pub fn comma_separated(&self) -> Result<Vec<String>> {
        if !self.value.is_string() {
            return self.names();
        }
        Ok(self.exact_text()?.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect())
    }

    pub fn is_boolean(&self) -> bool {
        self.value.as_bool().is_some()
    }

    /// A string, or a finite number or a boolean as JavaScript writes it.
    pub fn scalar(&self, expected: Expected) -> Result<String> {
        if self.is_boolean() || self.value.as_f64().is_some_and(f64::is_finite) {
            return Ok(value::display(&self.value));
        }
        self.exact_text().map_err(|_| self.refuse(expected))
    }

    /// An array repeats its key.
    pub fn query(&self) -> Result<Query> {
        let mut query = Query::default();
        for (key, input) in self.entries()? {
            for item in input.items()? {
                query.push(&key, &item.scalar(expected::query_value).or_else(|error| item.date_text().ok_or(error))?);
            }
        }
        Ok(query)
    }

    /// The values of a route's placeholders. An `undefined` one is refused: taken for left out, a mistaken `repo`
    /// would mean the client's own.
    pub fn params(&self) -> Result<Vec<(String, String)>> {
        let mut params = Vec::new();
        for (name, input) in self.all_entries()? {
            let text = input.scalar(expected::text_or_number)?;
            let text = if name == "filepath" { trim_line_breaks(&text) } else { text.trim() };
            params.push((name, text.to_owned()));
        }
        Ok(params)
    }

    /// From a plain object or a `Headers`. A bad value is not quoted, since it may be a secret.
    pub fn headers(&self) -> Result<Vec<(String, String)>> {
        let mut plain = self.part("", self.value.clone());
        if value::kind(&self.value) == "Headers" {
            plain.value = value::from_entries(&self.value).map_err(|thrown| self.unreadable(thrown))?;
        }
        let mut headers = Vec::new();
        for (name, input) in plain.entries()? {
            let text = input.scalar(expected::text_or_number)?.trim().to_owned();
            if !is_header_name(&name) {
                return Err(input.refuse_unquoted(expected::header_name));
            } else if !fits_header(&text) {
                return Err(input.refuse_unquoted(expected::header_text));
            }
            headers.push((name, text));
        }
        Ok(headers)
    }

    /// A shallow copy of a plain object, with `extra` set over it.
    pub fn copy_with(&self, extra: &[(&'static str, JsValue)]) -> Result<Self> {
        self.optional(Self::require_plain_object)?;
        let copy = value::shallow_copy(&self.value).map_err(|thrown| self.unreadable(thrown))?;
        extra.iter().for_each(|(key, value)| value::set(&copy, key, value));
        Ok(self.part("", copy))
    }

    /// Spaces may belong to a file's name, so only line breaks are trimmed.
    pub fn file_path(&self) -> Result<String> {
        Ok(trim_line_breaks(&self.nonblank_text()?).to_owned())
    }

    /// Bytes, or text as UTF-8. A lone surrogate has no UTF-8 form, and would not read back the same.
    pub fn content(&self) -> Result<Vec<u8>> {
        let encoded = bytes::is_well_formed(&self.value).then(|| bytes::encode_utf8(&self.value)).flatten();
        let source = encoded.as_ref().unwrap_or(&self.value);
        let length = bytes::length(source).ok_or_else(|| self.refuse(expected::content))?;
        let mut content = Vec::new();
        if length > LARGEST_FILE || content.try_reserve_exact(length).is_err() {
            return Err(self.refuse(expected::smaller));
        }
        bytes::append(&mut content, source, length).map_err(|thrown| self.unreadable(thrown))?;
        Ok(content)
    }
}

fn trim_line_breaks(text: &str) -> &str {
    text.trim_matches(['\r', '\n'])
}
