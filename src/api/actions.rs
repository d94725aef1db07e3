//! Forgejo Actions.

use crate::{
    client::{Call, Reply, Request},
    error::{Expected, Result},
    input::{Args, Input},
};
use js_sys::{Array, Object};
use wasm_bindgen::JsValue;

methods! { "workflowDispatch" => dispatch }

async fn dispatch(call: &Call, args: &Args) -> Result<JsValue> {
    let path = call.path(&format!("/actions/workflows/{}/dispatches", args.at(0, "file").segment()?))?;
    let options = args.at(1, "options");
    let git_ref = options.field("ref")?.optional(Input::name)?;
    let body = [
        ("ref", git_ref.as_deref().unwrap_or("main").into()),
        ("inputs", as_strings(&options.field("inputs")?)?),
    ];
    call.send(Request::new("POST", path).json(&body), Reply::raw_or_null).await
}

/// The server takes only strings.
fn as_strings(inputs: &Input) -> Result<JsValue> {
    let pairs = Array::new();
    for (key, input) in inputs.optional(Input::entries)?.unwrap_or_default() {
        if input.is_boolean() {
            return Err(input.refuse(Expected::SpelledBoolean));
        }
        pairs.push(&Array::of2(&key.into(), &input.scalar(Expected::DispatchInput)?.into()));
    }
    Ok(Object::from_entries(&pairs).unwrap_or_default().into())
}
