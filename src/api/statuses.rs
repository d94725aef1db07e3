//! Commit statuses.

use crate::{
    client::{
        Call, Reply,
        pager::{List, rows},
    },
    error::Result,
    host::output,
    input::Args,
    model::status::{Combined, Status},
};
use wasm_bindgen::JsValue;

methods! { "listCommitStatuses" => list }

/// The latest status of each context. `commit` is an encoded path segment.
pub async fn read(call: &Call, commit: &str) -> Result<Vec<Status>> {
    let decode = |reply: &Reply| Ok(rows(reply.object::<Combined>()?.statuses, |_| true));
    call.read_list(List::whole(call.path(&format!("/commits/{commit}/status"))?), &decode).await
}

async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&read(call, &args.at(0, "sha").segment()?).await?)
}
