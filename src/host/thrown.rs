//! Whatever a fetch, a stream or a callback threw. It need not be an `Error`.

use super::value;
use crate::rules::{
    rejection::Cause,
    text::{holds_secret, one_line, redact},
};
use js_sys::Reflect;
use wasm_bindgen::JsValue;

/// These bound the walks, since causes can form a cycle.
const LONGEST_CHAIN: usize = 16;
const MOST_PROPERTIES: usize = 500;

fn text_at(target: &JsValue, key: &'static str) -> String {
    let field = value::get(target, key);
    field.as_string().or_else(|| field.as_f64().map(|_| value::display(&field))).unwrap_or_default()
}

/// The error, its causes and the members of any `AggregateError` among them.
pub fn chain(thrown: &JsValue) -> Vec<Cause> {
    let mut errors = vec![thrown.clone()];
    let mut causes = Vec::new();
    while let Some(error) = errors.get(causes.len()).filter(|_| causes.len() < LONGEST_CHAIN).cloned() {
        let [name, code, syscall] = ["name", "code", "syscall"].map(|key| text_at(&error, key));
        causes.push(Cause { name, code, syscall });
        let members = value::get(&error, "errors");
        let members =
            (0..value::length(&members).min(LONGEST_CHAIN as u32)).flat_map(|i| Reflect::get_u32(&members, i));
        errors.extend(members.chain([value::get(&error, "cause")]).filter(|next| !next.is_null_or_undefined()));
    }
    causes
}

fn message(thrown: &JsValue) -> String {
    value::get(thrown, "message").as_string().unwrap_or_else(|| value::display(thrown))
}

/// Its own message, then the code of its cause: `fetch failed (ECONNRESET)`. A `DOMException`'s 0 says nothing.
pub fn describe(thrown: &JsValue) -> String {
    let cause = value::get(thrown, "cause");
    let code = chain(thrown).into_iter().map(|cause| cause.code).find(|code| !code.is_empty() && code != "0");
    let detail = code.or_else(|| (!cause.is_null_or_undefined()).then(|| message(&cause)));
    one_line(&[message(thrown), detail.map(|detail| format!(" ({detail})")).unwrap_or_default()].concat())
}

/// `thrown` itself when the secret is certainly not in it, else a copy with only its message and code.
pub fn without_secret(thrown: &JsValue, secret: &str) -> JsValue {
    if is_clean(thrown, secret).unwrap_or(false) {
        return thrown.clone();
    }
    let copy = js_sys::Error::new(&redact(&describe(thrown), secret)).into();
    if let Some(cause) = chain(thrown).iter().find(|cause| !cause.code.is_empty()) {
        value::set(&copy, "code", &redact(&cause.code, secret).into());
    }
    copy
}

fn is_clean(thrown: &JsValue, secret: &str) -> Result<bool, JsValue> {
    let mut left = vec![thrown.clone()];
    let mut budget = MOST_PROPERTIES;
    while let Some(next) = left.pop() {
        if !value::is_object(&next) {
            if holds_secret(&value::display(&next), secret) {
                return Ok(false);
            }
            continue;
        }
        // A Map, a Request and their kin show `util.inspect` more than their properties.
        if !["Error", "Object", "Array", "DOMException"].contains(&value::kind(&next).as_str()) {
            return Ok(false);
        }
        left.push(value::get(&next, "message"));
        for key in Reflect::own_keys(&next)?.iter() {
            let Some(remaining) = budget.checked_sub(1) else { return Ok(false) };
            budget = remaining;
            left.extend([Reflect::get(&next, &key)?, key]);
        }
    }
    Ok(true)
}
