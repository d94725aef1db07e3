//! Commit statuses.

use crate::{
    client::{Call, Clock, Request},
    error::Result,
    host::output,
    input::Args,
    model::status::{Combined, Status},
};
use wasm_bindgen::JsValue;

methods! { "listCommitStatuses" => list }

/// The latest status of each context, and the server's clock then. `commit` is an encoded path segment.
pub async fn read(call: &Call, commit: &str) -> Result<(Vec<Status>, Clock)> {
    let request = Request::get(call.path(&["/commits/", commit, "/status"].concat())?);
    call.read_list(request, |reply| Ok(reply.object::<Combined>()?.statuses), u64::MAX).await
}

async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&read(call, &args.at(0, "sha").segment()?).await?.0)
}
