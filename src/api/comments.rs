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
use serde::Serialize;
use wasm_bindgen::JsValue;

methods! { "addComment" => add, "listIssueComments" => list }

fn path(call: &Call, args: &Args) -> Result<String> {
    call.path(&format!("/issues/{}/comments", args.number()?))
}

async fn add(call: &Call, args: &Args) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Body<'a> {
        body: &'a str,
    }
    let (path, text) = (path(call, args)?, args.at(1, "body").text()?);
    let creation = Creation {
        listing: Listing::Comments,
        fingerprint: fingerprint((&path, &text)),
        is_same: &|found: &Created| *found.body == text,
    };
    call.create(Request::new("POST", path).json(&Body { body: &text }), creation, Reply::raw_or_null).await
}

/// The server ignores paging here, and sends them all.
async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&call.send(Request::get(path(call, args)?), Reply::list::<Comment>).await?)
}
