//! Forgejo Actions.

use crate::{
    client::{Call, Request},
    error::{Result, expected},
    host::value,
    input::{Args, Input},
};
use wasm_bindgen::JsValue;

methods! { "workflowDispatch" => dispatch.writes().options(1, &[&["ref", "inputs"]]) }

async fn dispatch(call: &Call, args: &Args) -> Result<JsValue> {
    let path = call.path(&["/actions/workflows/", &args.at(0, "file").segment()?, "/dispatches"].concat())?;
    let options = args.at(1, "options");
    let git_ref = options.option("ref", Input::trimmed_text)?;
    let body =
        [("ref", git_ref.as_deref().unwrap_or("main").into()), ("inputs", as_strings(&options.field("inputs")?)?)];
    call.send_raw(Request::new("POST", path).json(&body)).await
}

/// The server takes only strings.
fn as_strings(inputs: &Input) -> Result<JsValue> {
    let mut texts = Vec::new();
    for (key, input) in inputs.optional(Input::entries)?.unwrap_or_default() {
        if input.is_boolean() {
            return Err(input.refuse(expected::spelled_boolean));
        }
        texts.push((key, input.scalar(expected::text_or_number)?));
    }
    Ok(value::object_of_texts(&texts))
}
