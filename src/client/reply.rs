//! A 2xx reply with its whole body, and the ways to decode it.

use crate::{
    host::{
        globals::{parse_time_ms, wall_ms},
        output,
        response::Response,
    },
    model::json::{self, Malformed},
    rules::paging::Claims,
};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub type Decoded<T> = Result<T, Malformed>;

pub struct Reply {
    /// Absent when a look found the write, and `body` stands in for the lost reply.
    pub(super) response: Option<Response>,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn object<T: DeserializeOwned>(&self) -> Decoded<T> {
        json::object(&self.body)
    }

    pub fn list<T: DeserializeOwned>(&self) -> Decoded<Vec<T>> {
        json::list(&self.body)
    }

    /// Any JSON. Only a status that means "no content" excuses an empty body.
    pub fn raw(&self) -> Decoded<JsValue> {
        if matches!(self.status(), Some(204 | 205)) { self.raw_or_null() } else { output::raw(&self.body) }
    }

    /// For writes, whose success is often an empty 200.
    pub fn raw_or_null(&self) -> Decoded<JsValue> {
        if self.body.trim_ascii().is_empty() { Ok(JsValue::NULL) } else { output::raw(&self.body) }
    }

    pub(super) fn status(&self) -> Option<u16> {
        self.response.as_ref().map(|response| response.status)
    }

    pub fn claims(&self) -> Claims {
        let header = |name| self.response.as_ref()?.header(name);
        Claims {
            total: header("x-total-count").and_then(|total| total.trim().parse().ok()),
            has_next: header("link").map(|link| link.contains("rel=\"next\"") || link.contains("rel=next")),
        }
    }

    pub(super) fn server_now_ms(&self) -> f64 {
        self.response.as_ref().map_or_else(wall_ms, server_now_ms)
    }
}

/// The server's clock, or ours when a stand-in sends no `Date`.
pub(super) fn server_now_ms(response: &Response) -> f64 {
    response.header("date").and_then(|date| parse_time_ms(&date)).unwrap_or_else(wall_ms)
}
