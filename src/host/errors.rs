//! An error as the caller gets it. Everything passes the token filter on its way out.

use super::{thrown, value};
use crate::{
    error::{Code, Error, Locale},
    rules::text::redact,
};
use js_sys::{Array, Reflect};
use wasm_bindgen::{JsCast, JsValue};

pub fn to_js(error: &Error, class: &JsValue, locale: Locale, token: &str) -> JsValue {
    if error.code == Code::Aborted {
        return error.cause.clone().unwrap_or_default();
    }
    let text = |text: &str| JsValue::from(redact(text, token));
    let arguments = Array::of1(&text(&error.message(locale)));
    if let Some(cause) = &error.cause {
        arguments.push(&value::object(&[("cause", thrown::without_secret(cause, token))]));
    }
    let class: &js_sys::Function = class.unchecked_ref();
    let js_error = Reflect::construct(class, &arguments).unwrap_or_else(|thrown| thrown);

    let request = error.request.as_ref();
    let fields = [
        ("code", Some(error.code.name().into())),
        ("status", error.status.map(JsValue::from)),
        ("body", error.body.as_deref().map(text)),
        ("method", request.map(|request| request.method.into())),
        ("path", request.map(|request| text(&request.path))),
        ("attempts", request.map(|request| request.attempts.into())),
        ("requestId", request.map(|request| request.id.as_str().into())),
        ("outcome", error.outcome.map(|outcome| outcome.name().into())),
        ("retryAfterMs", error.retry_after_ms.map(JsValue::from)),
        ("reason", error.reason.map(JsValue::from)),
    ];
    for (key, field) in fields {
        if let Some(field) = field {
            value::set(&js_error, key, &field);
        }
    }
    js_error
}
