//! Commit statuses.

use crate::{
    client::{Call, Clock, Reply, Request},
    error::Result,
    host::output,
    input::Args,
    model::status::{Combined, HistoryRow, Status},
};
use std::cmp::Reverse;
use wasm_bindgen::JsValue;

methods! { "listCommitStatuses" => list }

/// The latest status of each context, and the server's clock then. `commit` is an encoded path segment.
pub async fn read(call: &Call, commit: &str) -> Result<(Vec<Status>, Clock)> {
    let request = Request::get(call.path(&["/commits/", commit, "/status"].concat())?);
    call.read_list(request, |reply| Ok(reply.object::<Combined>()?.statuses), u64::MAX).await
}

/// Every row that was posted, newest first.
pub async fn history(call: &Call, commit: &str) -> Result<Vec<HistoryRow>> {
    let request = Request::get(call.path(&["/commits/", commit, "/statuses"].concat())?);
    let (mut rows, _) = call.read_list(request, Reply::list::<HistoryRow>, u64::MAX).await?;
    rows.sort_by_key(|row| Reverse(row.id()));
    Ok(rows)
}

async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&read(call, &args.at(0, "sha").segment()?).await?.0)
}
