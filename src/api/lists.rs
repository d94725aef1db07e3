//! `paginate` and `iterate`: any list of the API.

use super::route::{self, target};
use crate::{
    client::{Call, Request, pages::Cursor},
    error::{Result, expected},
    host::{json::Json, value},
    input::{Args, Input},
    rules::paging::Window,
};
use wasm_bindgen::JsValue;

methods! {
    "paginate" => paginate.options(1, &[route::KEYS, &["limit"]]),
    "iterate" => iterate.options(1, &[route::KEYS, &["limit"]]),
}

/// The reply to a GET through `request`.
pub fn guard_labels(_request: &Request, reply: JsValue) -> Result<JsValue> {
    Ok(reply)
}

fn list(call: &Call, args: &Args) -> Result<(Cursor<'static, Json>, u64)> {
    let (route, options) = (args.at(0, "path"), args.at(1, "options"));
    let mut request = target(call, &route, &options, None)?;
    if request.method != "GET" || request.is_outside_api {
        return Err(route.refuse_unquoted(expected::list_route));
    } else if request.query.0.iter().any(|(key, page)| key == "page" && page != "1") {
        return Err(options.field("query")?.refuse(expected::no_page));
    }
    // The page size changes no result, and the pager has to choose it.
    request.query.0.retain(|(key, _)| !matches!(key.as_str(), "page" | "limit" | "per_page"));
    let take = options.option("limit", Input::limit)?.unwrap_or(u64::MAX);
    Ok((Cursor::raw(call, request), take))
}

fn to_array(items: Vec<Json>) -> JsValue {
    value::array(items.into_iter().map(|item| item.0))
}

async fn paginate(call: &Call, args: &Args) -> Result<JsValue> {
    let (cursor, take) = list(call, args)?;
    cursor.whole(Window::first(take)).await.map(to_array)
}

/// A stream of pages, which the entry module flattens.
async fn iterate(call: &Call, args: &Args) -> Result<JsValue> {
    let (cursor, take) = list(call, args)?;
    call.readable((cursor, take, None), |(cursor, left, held), sink| {
        Box::pin(async {
            while *left > 0
                && let Some(mut items) = cursor.next(Window::first(*left)).await?
            {
                items.truncate((*left).try_into().unwrap_or(usize::MAX));
                *left -= items.len() as u64;
                items.splice(..0, held.take());
                // The next page is found by this one's last row, so the loop must not get to remove that row first.
                *held = items.pop_if(|_| cursor.has_moved());
                if !items.is_empty() {
                    sink.push(&to_array(items));
                    return Ok(());
                }
            }
            if let Some(item) = held.take() {
                sink.push(&value::array([item.0]));
            }
            sink.close();
            Ok(())
        })
    })
}
