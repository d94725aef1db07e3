//! A 2xx reply, and the ways to decode it.

use super::semaphore::Permit;
use crate::{
    error::FailedRequest,
    host::{
        bytes,
        fetch::AbortGuard,
        globals::{parse_time_ms, steady_ms, wall_ms},
        json::Json,
        output,
        response::Response,
    },
    model::json::{self, Listed, Malformed},
};
use serde::de::DeserializeOwned;
use std::cell::{Cell, OnceCell};
use wasm_bindgen::JsValue;

pub type Decoded<T> = Result<T, Malformed>;

#[derive(Default)]
pub struct Reply {
    /// Absent when a lost write was verified, and `body` stands in for the lost reply.
    pub(super) response: Option<Response>,
    pub body: Vec<u8>,
    /// In place of `body`, for `Reading::Bytes`.
    pub(super) array: Option<JsValue>,
    /// In place of `body`, for `Reading::Stream`.
    pub(super) connection: Cell<Option<AbortGuard>>,
    /// Likewise: the stream's permit, and the request to name if it breaks.
    pub(super) handover: Cell<Option<(Permit, FailedRequest)>>,
    parsed: OnceCell<Decoded<JsValue>>,
}

impl Reply {
    pub(super) fn of(response: Response) -> Self {
        Self { response: Some(response), ..Self::default() }
    }

    pub(super) fn standing_in(result: &Json) -> Self {
        Self { body: result.stringify().into_bytes(), ..Self::default() }
    }

    pub fn object<T: DeserializeOwned>(&self) -> Decoded<T> {
        json::object(&self.body)
    }

    /// An issue or a pull request, which without a number is some other object.
    pub fn numbered<T: DeserializeOwned + Listed>(&self) -> Decoded<T> {
        self.object().and_then(|item: T| item.key().map(|_| item).ok_or(Malformed::WrongShape))
    }

    pub fn list<T: DeserializeOwned>(&self) -> Decoded<Vec<T>> {
        json::list(&self.body)
    }

    /// Any JSON. Only a status that means "no content" excuses an empty body.
    pub fn raw(&self) -> Decoded<JsValue> {
        if matches!(self.status(), Some(204 | 205)) { self.raw_or_null() } else { self.parse() }
    }

    /// For writes, whose success is often an empty 200.
    pub fn raw_or_null(&self) -> Decoded<JsValue> {
        if self.body.trim_ascii().is_empty() { Ok(JsValue::NULL) } else { self.parse() }
    }

    fn parse(&self) -> Decoded<JsValue> {
        self.parsed.get_or_init(|| output::raw(&self.body)).clone()
    }

    /// As a `Uint8Array`.
    pub fn array(&self) -> JsValue {
        self.array.clone().or_else(|| bytes::to_array(&self.body)).unwrap_or_default()
    }

    pub(super) fn status(&self) -> Option<u16> {
        self.response.as_ref().map(|response| response.status)
    }

    pub(super) fn header(&self, name: &str) -> Option<String> {
        self.response.as_ref()?.header(name)
    }

    pub fn clock(&self) -> Clock {
        Clock { response: self.response.clone(), steady_ms: steady_ms() }
    }
}

/// The server's clock at the moment of a reply, or ours when a mock sends no `Date`.
#[derive(Clone)]
pub struct Clock {
    response: Option<Response>,
    steady_ms: f64,
}

impl Clock {
    pub fn now_ms(&self) -> f64 {
        let date = self.response.as_ref().and_then(|response| parse_time_ms(&response.header("date")?));
        date.unwrap_or_else(|| wall_ms() - (steady_ms() - self.steady_ms))
    }

    /// The earliest time that the server can show for something done since `since_ms` on our steady clock.
    pub fn earliest_ms(&self, since_ms: f64) -> f64 {
        // `Date` and `created_at` are both cut to the second.
        self.now_ms() - (self.steady_ms - since_ms) - 1000.0
    }
}
