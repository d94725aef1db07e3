//! `request` and `paginate`: the rest of the API, through the same transport.

use crate::{
    client::{
        Call, Decoded, Reply, Request,
        pager::{AnyRow, List, row},
    },
    error::{Expected, Result},
    host::{signal::Signal, value},
    input::{Args, Input},
    model::json::Malformed,
    rules::{fingerprint, paging::Plan, url::Query},
};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};

methods! { "request" => request, "paginate" => paginate }

const HTTP_METHODS: &[&str] = &["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

fn target(call: &Call, args: &Args, options: &Input) -> Result<(String, Query, Option<Signal>)> {
    let template = args.at(0, "path").api_path()?;
    let path = call.fill(&template)?;
    let mut query = template.query;
    query.0.extend(options.field("query")?.optional(Input::query)?.unwrap_or_default().0);
    Ok((path, query, options.field("signal")?.optional(Input::signal)?))
}

async fn request(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(1, "options");
    let (path, query, signal) = target(call, args, &options)?;
    let method = options.field("method")?.optional(|method| method.choice(HTTP_METHODS))?.unwrap_or("GET");
    let mut request = Request::new(method, path).query(query);
    let body = options.field("body")?;
    if body.is_given() {
        if request.is_read() {
            return Err(body.refuse(Expected::NoBody));
        }
        request = request.json_text(body.json()?);
    }
    let own_retries =
        options.field("retries")?.optional(Input::count)?.map(|retries| call.with_retries(retries));
    let decode = if method == "GET" { Reply::raw } else { Reply::raw_or_null };
    Signal::guard(signal.as_ref(), Box::pin(own_retries.as_ref().unwrap_or(call).send(request, decode))).await
}

async fn paginate(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(1, "options");
    let (path, mut query, signal) = target(call, args, &options)?;
    if query.0.iter().any(|(key, page)| key == "page" && page != "1") {
        return Err(options.field("query")?.refuse(Expected::NoPage));
    }
    // The page size changes no result, and the pager has to choose it.
    query.0.retain(|(key, _)| key != "page" && key != "limit");
    let take = options.field("limit")?.optional(Input::limit)?.unwrap_or(u64::MAX);
    let plan = if path.ends_with("/timeline") { Plan::Uncounted { take } } else { Plan::Unfamiliar { take } };
    let items = Signal::guard(
        signal.as_ref(),
        Box::pin(call.read_list::<JsValue>(List { path, query, plan }, &rows)),
    )
    .await?;
    Ok(items.iter().collect::<Array>().into())
}

fn rows(reply: &Reply) -> Decoded<Vec<AnyRow>> {
    let page = reply.raw()?;
    if value::is_array(&page) {
        Ok(page.unchecked_ref::<Array>().iter().map(|item| row(key(&item), item)).collect())
    } else if page.is_null() && reply.claims().total == Some(0) {
        // Go writes some empty lists as `null`.
        Ok(Vec::new())
    } else {
        Err(Malformed::WrongShape)
    }
}

/// A numeric `id`, else the whole item: the `id` of a tag is a commit, which tags may share.
fn key(item: &JsValue) -> Option<u64> {
    let whole = || value::stringify(item).ok()?.as_string().map(fingerprint);
    value::get(item, "id").as_f64().filter(|id| *id > 0.0).map(f64::to_bits).or_else(whole)
}
