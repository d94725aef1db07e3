//! `request`: the whole API, through the same transport as the named methods.

use super::{
    lists,
    route::{self, HTTP_METHODS, target},
};
use crate::{
    client::{Call, download, upload},
    error::{Result, expected, faults},
    host::bytes,
    input::{Args, Input},
    routes::{self, Format},
    rules::outcome::Effect,
};
use wasm_bindgen::JsValue;

methods! { "request" => request.options(1, &[route::KEYS, &["method", "body", "as", "retries"]]).effect(effect) }

/// By the method that the options or the route name, even if the call is then refused.
fn effect(args: &Args) -> Effect {
    let named = args.at(1, "options").option("method", Input::trimmed_text).ok().flatten();
    let text = named.or_else(|| args.at(0, "path").trimmed_text().ok()).unwrap_or_default().to_ascii_uppercase();
    if matches!(text.split(' ').next(), Some("POST" | "PUT" | "PATCH" | "DELETE")) {
        Effect::Writes
    } else {
        Effect::Reads
    }
}

async fn request(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(1, "options");
    let method = options.option("method", |method| method.choice(HTTP_METHODS))?;
    let mut request = target(call, &args.at(0, "path"), &options, method)?;
    let route = routes::find(request.method, &request.path).filter(|_| !request.is_outside_api);
    let body = options.field("body")?;
    if body.is_given() && request.is_read() {
        return Err(body.refuse(expected::no_body));
    } else if body.is_given() || route.is_some_and(|route| route.body() == Format::Multipart) {
        upload::attach(&mut request, &body, route.map(|route| route.body()))?;
    }
    let usual = match route.map(|route| route.reply()) {
        _ if request.method == "HEAD" => "json",
        Some(Format::Text) => "text",
        Some(Format::Bytes) => "bytes",
        _ if request.is_outside_api => "bytes",
        _ => "json",
    };
    let form = options.option("as", |form| form.choice(&["json", "text", "bytes", "stream"]))?.unwrap_or(usual);
    let with_own_retries = options.option("retries", Input::count)?.map(|retries| call.with_retries(retries));
    let call = with_own_retries.as_ref().unwrap_or(call);

    upload::load(&mut request.body, &body).await?;

    match form {
        "json" if request.method == "GET" => lists::guard_labels(&request, call.send_raw(request.clone()).await?),
        "json" => call.send_raw(request).await,
        "stream" => Box::pin(download::streamed(call, request)).await,
        "bytes" => Box::pin(download::whole(call, request)).await,
        _ => {
            let path = request.path.clone();
            let array = Box::pin(download::whole(call, request)).await?;
            bytes::array_to_text(&array).ok_or_else(|| faults::not_text(&path, "as"))
        }
    }
}
