//! Issues.

use crate::{
    client::{
        Call, Reply, Request,
        creation::{Creation, Listing},
        pager::{List, rows},
    },
    error::Result,
    host::output,
    input::{Args, Input},
    model::{created::Created, issue::Issue},
    rules::{fingerprint, labels, paging::Plan, titles, url::Query},
};
use wasm_bindgen::JsValue;

methods! { "listIssues" => list, "getIssue" => get, "createIssue" => create }

/// The `state` option. Sent in capitals, the server would read it as `open`.
pub fn state_filter(options: &Input) -> Result<Query> {
    let state = options.field("state")?.optional(|state| state.choice(&["open", "closed", "all"]))?;
    Ok(Query::default().with("state", state.unwrap_or("open")))
}

async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(0, "options");
    let names = options.field("labels")?.optional(Input::comma_separated)?.unwrap_or_default();
    let take = options.field("limit")?.optional(Input::limit)?.unwrap_or(200);
    let page = options.field("page")?.optional(Input::positive_integer)?.unwrap_or(1);

    let mut query = state_filter(&options)?;
    if let Some(filter) = labels::server_filter(&names) {
        query = query.with("labels", &filter);
    }
    let plan = Plan::Window { skip: take.saturating_mul(page - 1), take, filtered: !names.is_empty() };
    let list = List { path: call.path("/issues")?, query: query.with("type", "issues"), plan };
    // The server drops names that it does not know from the filter, so it is applied again here.
    let decode = |reply: &Reply| Ok(rows(reply.list()?, |issue: &Issue| issue.has_labels(&names)));
    output::typed(&call.read_list::<Issue>(list, &decode).await?)
}

async fn get(call: &Call, args: &Args) -> Result<JsValue> {
    let path = call.path(&format!("/issues/{}", args.number()?))?;
    output::typed(&call.send(Request::get(path), Reply::object::<Issue>).await?)
}

async fn create(call: &Call, args: &Args) -> Result<JsValue> {
    let issue = args.at(0, "issue");
    let (title, body) = (issue.field("title")?.title()?, issue.field("body")?);
    let text = body.optional(Input::text)?.unwrap_or_default();
    let creation = Creation {
        listing: Listing::Numbered(Query::default().with("state", "all").with("type", "issues")),
        fingerprint: fingerprint((titles::stable_start(&title), &text)),
        is_same: &|found: &Created| titles::is_stored_as(&title, &found.title) && *found.body == text,
    };
    let request = Request::new("POST", call.path("/issues")?)
        .json(&[("title", title.as_str().into()), ("body", body.optional(Input::checked_text)?.into())]);
    output::typed(&call.create(request, creation, Reply::object::<Issue>).await?)
}
