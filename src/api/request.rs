//! `request`: the whole API, through the same transport as the named methods.

use super::{
    lists,
    route::{self, HTTP_METHODS},
};
use crate::{
    client::{Body, Call, download, upload},
    error::{Result, expected, faults, transfers},
    host::{bytes, json::Json},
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
    let path = args.at(0, "path");
    let (mut request, other_origin) = route::target_anywhere(call, &path, &options, method)?;
    let form = options.option("as", |form| form.choice(&["json", "text", "bytes", "stream"]))?;
    let with_own_retries = options.option("retries", Input::count)?.map(|retries| call.with_retries(retries));
    let call = with_own_retries.as_ref().unwrap_or(call);
    let body = options.field("body")?;
    if body.is_given() && request.is_read() {
        return Err(body.refuse(expected::no_body));
    } else if let Some(origin) = other_origin {
        Box::pin(route::through_base(call, &path, &origin, &mut request)).await?;
    }

    let route = routes::find(request.method, &request.path).filter(|_| !request.is_outside_api);
    if body.is_given() || route.is_some_and(|route| route.body() == Format::Multipart) {
        upload::attach(&mut request, &body, route.map(|route| route.body()))?;
    }
    if route.is_some_and(|route| route.method == "PATCH" && route.is("R/wiki/page/{pageName}"))
        && !has_title(&request.body)
    {
        return Err(body.refuse_unquoted(transfers::wiki_title));
    }
    let usual = match route.map(|route| route.reply()) {
        _ if request.method == "HEAD" => "json",
        Some(Format::Text) => "text",
        Some(Format::Bytes) => "bytes",
        _ if request.is_outside_api => "bytes",
        _ => "json",
    };
    upload::load(&mut request.body, &body).await?;

    match form.unwrap_or(usual) {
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

/// The server reads a key in any letter case.
fn has_title(body: &Body) -> bool {
    let is_title = |(key, value): &(String, Json)| {
        key.eq_ignore_ascii_case("title") && value.as_text().is_some_and(|title| !title.trim().is_empty())
    };
    matches!(body, Body::Json(text) if Json::parse(text).fields().iter().any(is_title))
}
