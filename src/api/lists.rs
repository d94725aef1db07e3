//! `paginate` and `iterate`: any list of the API.

use super::{
    name_filter::NameFilter,
    route::{self, target},
};
use crate::{
    client::{
        Call, Request,
        pages::{Cursor, Decode, Iteration, raw_page},
    },
    error::{Result, expected},
    host::{json::Json, value},
    input::{Args, Input},
    rules::paging::Window,
};
use std::rc::Rc;
use wasm_bindgen::JsValue;

methods! {
    "paginate" => paginate.options(1, &[route::KEYS, &["limit"]]),
    "iterate" => iterate.options(1, &[route::KEYS, &["limit"]]),
}

/// The reply to a GET through `request`, unless the server has ignored its filter.
pub fn guard_labels(request: &Request, reply: JsValue) -> Result<JsValue> {
    if let Some(filter) = NameFilter::of(request) {
        filter.check(&Json(reply.clone()).as_list().unwrap_or_default())?;
    }
    Ok(reply)
}

fn cursor(call: &Call, args: &Args) -> Result<Cursor> {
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

    let filter = NameFilter::of(&request);
    let window = Window { is_filtered: filter.is_some(), ..Window::first(take) };
    let decode: Decode = Rc::new(move |reply, listing| {
        raw_page(reply, listing, &|row| filter.as_ref().is_none_or(|filter| filter.passes(row)))
    });
    Ok(Cursor::new(call, request, window, decode))
}

async fn paginate(call: &Call, args: &Args) -> Result<JsValue> {
    let (rows, _) = cursor(call, args)?.collect::<Json>().await?;
    Ok(value::array(rows.into_iter().map(|row| row.0)))
}

/// The entry module makes an async iterator of it.
async fn iterate(call: &Call, args: &Args) -> Result<JsValue> {
    Ok(Iteration::new(call, cursor(call, args)?).into())
}
