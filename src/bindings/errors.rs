//! An error as the caller gets it. Everything passes the token filter on its way out.

use crate::{
    error::{Error, Fault},
    host::{thrown, value},
    rules::text::redact,
};
use js_sys::{Array, Function, Reflect};
use wasm_bindgen::JsValue;

pub fn to_js(error: &Error, class: &Function, token: &str) -> JsValue {
    if matches!(error.fault, Fault::Aborted) {
        return error.cause.clone().unwrap_or_default();
    }
    let text = |text: &str| JsValue::from(redact(text, token));
    let arguments = Array::of1(&text(&error.message()));
    if let Some(cause) = &error.cause {
        arguments.push(&value::object(&[("cause", thrown::without_secret(cause, token))]));
    }
    let js_error = Reflect::construct(class, &arguments).unwrap_or_else(|thrown| thrown);

    let origin = error.origin.as_ref();
    let fields = [
        ("code", Some(error.fault.code().into())),
        ("status", error.status.map(JsValue::from)),
        ("body", error.body.as_deref().map(text)),
        ("method", origin.map(|origin| origin.method.into())),
        ("path", origin.map(|origin| text(&origin.path))),
        ("attempts", origin.map(|origin| origin.attempts.into())),
        ("requestId", origin.map(|origin| origin.request_id.as_str().into())),
        ("outcome", error.outcome.map(|outcome| outcome.name().into())),
    ];
    for (key, field) in fields {
        if let Some(field) = field {
            value::set(&js_error, key, &field);
        }
    }
    js_error
}
