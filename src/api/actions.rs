//! Forgejo Actions.

use crate::{
    client::{Call, Reply, Request},
    error::{Expected, Result},
    input::{Args, Input},
};
use serde::{Serialize, Serializer};
use wasm_bindgen::JsValue;

methods! { "workflowDispatch" => dispatch }

fn as_object<S: Serializer>(
    pairs: &[(String, String)],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// The server takes only strings.
fn spell((key, input): (String, Input)) -> Result<(String, String)> {
    if input.is_boolean() {
        return Err(input.refuse(Expected::SpelledBoolean));
    }
    Ok((key, input.scalar(Expected::DispatchInput)?))
}

async fn dispatch(call: &Call, args: &Args) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Body {
        r#ref: String,
        #[serde(serialize_with = "as_object")]
        inputs: Vec<(String, String)>,
    }
    let path = call.path(&format!("/actions/workflows/{}/dispatches", args.at(0, "file").segment()?))?;
    let options = args.at(1, "options");
    let inputs = options.field("inputs")?.optional(Input::entries)?.unwrap_or_default();
    let body = Body {
        r#ref: options.field("ref")?.optional(Input::name)?.unwrap_or_else(|| "main".to_owned()),
        inputs: inputs.into_iter().map(spell).collect::<Result<_>>()?,
    };
    call.send(Request::new("POST", path).json(&body), Reply::raw_or_null).await
}
