//! Comments on issues and pull requests.

use crate::{
    client::{
        Call, Reply, Request,
        creation::{Creation, Listing},
    },
    error::Result,
    host::output,
    input::Args,
    model::{created::Created, issue::Comment},
    rules::fingerprint,
};
use wasm_bindgen::JsValue;

methods! { "addComment" => add, "listIssueComments" => list }

fn path(call: &Call, args: &Args) -> Result<String> {
    call.path(&format!("/issues/{}/comments", args.number()?))
}

async fn add(call: &Call, args: &Args) -> Result<JsValue> {
    let (path, body) = (path(call, args)?, args.at(1, "body"));
    let text = body.text()?;
    let creation = Creation {
        listing: Listing::Comments,
        fingerprint: fingerprint((&path, &text)),
        is_same: &|found: &Created| *found.body == text,
    };
    call.create(
        Request::new("POST", path).json(&[("body", body.checked_text()?)]),
        creation,
        Reply::raw_or_null,
    )
    .await
}

/// The server ignores paging here, and sends them all.
async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&call.send(Request::get(path(call, args)?), Reply::list::<Comment>).await?)
}
