//! What to send.

use crate::{
    host::{
        blob::{Blob, Part},
        json::Json,
        value,
    },
    rules::{attempts::Resend, url::Query},
};
use wasm_bindgen::JsValue;

/// Made once, however many attempts it takes.
#[derive(Clone)]
pub enum Body {
    None,
    Json(JsValue),
    Text(JsValue),
    /// A small upload, which fetch encodes.
    Form(Vec<(String, Part)>),
    /// One blob, or the parts of a large form, with the media type of the whole.
    Blobs(Vec<Blob>, String),
}

/// How the body of a good reply is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Into WebAssembly, to be decoded.
    Json,
    /// Into one array in JavaScript.
    Bytes,
    /// Not at all: the reply is handed over with its connection open.
    Stream,
}

#[derive(Clone)]
pub struct Request {
    pub method: &'static str,
    /// Encoded, and relative to the base.
    pub path: String,
    /// The path is relative to the base's origin instead.
    pub is_outside_api: bool,
    pub query: Query,
    pub headers: Vec<(String, String)>,
    pub body: Body,
    pub reading: Reading,
    /// What a verification compares with what it finds. Absent when that is the JSON body, not yet parsed.
    pub facts: Option<Json>,
    pub resend: Resend,
    /// It holds a nonce, so whatever a verification finds is its own.
    pub is_unique: bool,
    /// A 429, a 503 or a timeout is not retried, since the sender will ask for less at a time.
    pub yields_to_overload: bool,
}

impl Request {
    pub fn new(method: &'static str, path: String) -> Self {
        Self {
            method,
            path,
            is_outside_api: false,
            query: Query::default(),
            headers: Vec::new(),
            body: Body::None,
            reading: Reading::Json,
            facts: None,
            resend: Resend::EvenUnseen,
            is_unique: false,
            yields_to_overload: false,
        }
    }

    pub fn get(path: String) -> Self {
        Self::new("GET", path)
    }

    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.query.push(key, value);
        self
    }

    pub fn with_optional(self, key: &str, value: Option<&str>) -> Self {
        value.into_iter().fold(self, |request, value| request.with(key, value))
    }

    /// A JSON object of strings, numbers, booleans and lists of them. Fields that are `undefined` are left out.
    pub fn json(self, fields: &[(&'static str, JsValue)]) -> Self {
        let object = value::object(fields);
        let text = value::stringify(&object).unwrap_or_default();
        Self { facts: Some(Json(object)), ..self.json_text(text) }
    }

    pub fn json_text(self, text: JsValue) -> Self {
        Self { body: Body::Json(text), ..self }
    }

    pub fn is_read(&self) -> bool {
        matches!(self.method, "GET" | "HEAD")
    }

    pub(super) fn facts(&self) -> Json {
        self.facts.clone().unwrap_or_else(|| self.parsed_body())
    }

    /// With its keys in lower case, since the server reads them in any.
    pub(super) fn parsed_body(&self) -> Json {
        let Body::Json(text) = &self.body else { return Json::default() };
        let pair = |(key, field): (String, Json)| value::array([key.to_ascii_lowercase().into(), field.0]);
        Json(value::from_entries(&value::array(Json::parse(text).fields().into_iter().map(pair))).unwrap_or_default())
    }

    /// It speaks as another account than the token's, whose view a verification would not share.
    pub(super) fn has_other_identity(&self) -> bool {
        let is_identity = |name: &str| name.eq_ignore_ascii_case("sudo") || name.eq_ignore_ascii_case("authorization");
        self.headers.iter().chain(&self.query.0).any(|(name, _)| is_identity(name))
    }
}
