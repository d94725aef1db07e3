//! Awaiting what JavaScript returns.

pub use super::pending::{detach, ignore};

use super::pending::Pending;
use wasm_bindgen::JsValue;

/// Like `await` on the result of a call: a promise, a plain value or a throw.
pub fn settled(returned: Result<JsValue, JsValue>) -> impl Future<Output = Result<JsValue, JsValue>> + Unpin {
    Pending::of(returned)
}
