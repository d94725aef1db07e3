//! What to send.

use super::{Call, Finding, Moment};
use crate::{
    error::Result,
    host::value,
    rules::{failure::Operation, url::Query},
};
use futures_util::future::LocalBoxFuture;
use wasm_bindgen::JsValue;

/// A write's "did it land?" check. The `Call` that it gets makes single attempts.
pub trait Look {
    fn look(&self, call: Call, moment: Moment) -> LocalBoxFuture<'_, Result<Finding>>;
}

impl<F: AsyncFn(Call, Moment) -> Result<Finding>> Look for F {
    fn look(&self, call: Call, moment: Moment) -> LocalBoxFuture<'_, Result<Finding>> {
        Box::pin(self(call, moment))
    }
}

pub struct Request<'a> {
    pub(super) method: &'static str,
    /// Encoded, and relative to the base.
    pub(super) path: String,
    pub(super) query: Query,
    /// A JavaScript string, made once however many attempts it takes.
    pub(super) body: Option<JsValue>,
    pub(super) look: Option<&'a dyn Look>,
}

impl<'a> Request<'a> {
    pub fn new(method: &'static str, path: String) -> Self {
        Self { method, path, query: Query::default(), body: None, look: None }
    }

    pub fn get(path: String) -> Self {
        Self::new("GET", path)
    }

    pub fn query(self, query: Query) -> Self {
        Self { query, ..self }
    }

    /// A JSON object. Fields that are `undefined` are left out.
    pub fn json(self, fields: &[(&'static str, JsValue)]) -> Self {
        self.json_text(value::json_object(fields))
    }

    pub fn json_text(self, body: JsValue) -> Self {
        Self { body: Some(body), ..self }
    }

    pub fn checked_by(self, look: &'a dyn Look) -> Self {
        Self { look: Some(look), ..self }
    }

    pub fn is_read(&self) -> bool {
        matches!(self.method, "GET" | "HEAD")
    }

    pub(super) fn operation(&self, retries: u32) -> Operation {
        match self.look {
            _ if self.is_read() => Operation::Read,
            // `retries: 0` promises one request in all.
            Some(_) if retries > 0 => Operation::CheckedWrite,
            _ => Operation::Write,
        }
    }
}
