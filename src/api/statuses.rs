//! Commit statuses.

use crate::{
    client::{Call, Clock, Request, pages::Cursor},
    error::Result,
    host::output,
    input::Args,
    model::status::{Combined, Status},
    rules::paging::Window,
};
use wasm_bindgen::JsValue;

methods! { "listCommitStatuses" => list }

/// The latest status of each context, and the server's clock then. `commit` is an encoded path segment.
pub async fn read(call: &Call, commit: &str) -> Result<(Vec<Status>, Option<Clock>)> {
    let request = Request::get(call.path(&["/commits/", commit, "/status"].concat())?);
    let cursor =
        Cursor::new(call, request, &|reply, _, shelf| shelf.page(reply.object::<Combined>()?.statuses, &|_, _| true));
    Ok((cursor.whole(Window::ALL).await?, cursor.clock().cloned()))
}

async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&read(call, &args.at(0, "sha").segment()?).await?.0)
}
