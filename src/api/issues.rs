//! Issues.

use super::{
    name_filter::NameFilter,
    triage::{self, Triage, is_assigned},
};
use crate::{
    client::{
        Call, Reply, Request,
        pages::{Cursor, Decode, typed_page},
    },
    error::Result,
    host::{globals::iso_time, json::Json, output},
    input::{Args, Input},
    model::issue::Issue,
    rules::{labels, paging::Window},
};
use std::{rc::Rc, slice};
use wasm_bindgen::JsValue;

methods! {
    "listIssues" => list.options(0, &[&["state", "labels", "assignee", "milestone", "since", "limit", "page"]]),
    "getIssue" => get,
    "createIssue" => create.writes().options(0, &[&["title", "body"], triage::KEYS]),
    "closeIssue" => close.writes(),
}

/// What `page` counts in when no `limit` is given.
const ISSUES_A_PAGE: u64 = 200;

/// The `state` option. Sent in capitals, the server would read it as `open`.
pub fn state(options: &Input) -> Result<&'static str> {
    Ok(options.option("state", |state| state.choice(&["open", "closed", "all"]))?.unwrap_or("open"))
}

/// The server drops from a filter what it does not know, so each is applied again to the reply.
struct Filter {
    labels: Vec<String>,
    assignee: Option<String>,
    milestone: Option<String>,
    since_ms: Option<f64>,
}

impl Filter {
    fn new(options: &Input) -> Result<Self> {
        Ok(Self {
            labels: options.option("labels", Input::comma_separated)?.unwrap_or_default(),
            assignee: options
                .option("assignee", Input::trimmed_text)?
                .map(|login| login.trim_start_matches('@').to_owned()),
            milestone: options.option("milestone", Input::trimmed_text)?,
            // The server counts whole seconds.
            since_ms: options.option("since", Input::time_ms)?.map(|ms| (ms / 1000.0).floor() * 1000.0),
        })
    }

    fn tell(&self, request: Request) -> Request {
        request
            .with_optional("labels", labels::server_filter(&self.labels).as_deref())
            .with_optional("assigned_by", self.assignee.as_deref())
            .with_optional("milestones", labels::server_filter(self.milestone.as_slice()).as_deref())
            .with_optional("since", self.since_ms.and_then(iso_time).as_deref())
    }

    /// Whether it tests fields that an `Issue` does not keep.
    fn needs_raw(&self) -> bool {
        self.assignee.is_some() || self.milestone.is_some() || self.since_ms.is_some()
    }

    fn passes(&self, raw: &Json) -> bool {
        self.assignee.as_ref().is_none_or(|login| is_assigned(raw, login))
            && self.milestone.as_ref().is_none_or(|title| raw.text_or_empty("milestone.title") == *title)
            && self.since_ms.zip(raw.time_ms("updated_at")).is_none_or(|(since_ms, updated_ms)| updated_ms >= since_ms)
    }
}

async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(0, "options");
    let (filter, page) = (Filter::new(&options)?, options.option("page", Input::positive_integer)?);
    let take = options.option("limit", Input::limit)?.or(page.map(|_| ISSUES_A_PAGE)).unwrap_or(u64::MAX);
    let is_filtered = !filter.labels.is_empty() || filter.needs_raw();
    let window = Window { skip: take.saturating_mul(page.unwrap_or(1) - 1), is_filtered, ..Window::first(take) };

    let request =
        filter.tell(Request::get(call.path("/issues")?).with("state", state(&options)?)).with("type", "issues");
    let by_name = NameFilter::all_labels(filter.labels.clone());
    let decode: Decode = Rc::new(move |reply, _| {
        let raw = if filter.needs_raw() { Json(reply.raw()?).as_list().unwrap_or_default() } else { Vec::new() };
        typed_page(reply.list()?, &|index, issue: &Issue| {
            by_name.passes_labels(&|name| issue.has_labels(slice::from_ref(name)))
                && raw.get(index).is_none_or(|raw| filter.passes(raw))
        })
    });
    let (issues, _) = Cursor::new(call, request, window, decode).collect::<Issue>().await?;
    output::typed(&issues)
}

async fn get(call: &Call, args: &Args) -> Result<JsValue> {
    let request = Request::get(call.item_path("issues", args.number()?, "")?);
    output::typed(&call.send(&request, Reply::numbered::<Issue>).await?)
}

async fn create(call: &Call, args: &Args) -> Result<JsValue> {
    let issue = args.at(0, "issue");
    let (title, body) = (issue.field("title")?.nonblank_text()?, issue.option("body", Input::js_text)?);
    let fields = vec![("title", title.into()), ("body", body.into())];
    let shape = |reply: &Reply| reply.numbered::<Issue>().map(|issue| output::typed(&issue));
    Triage::new(&issue)?.create(call, "/issues", fields, shape).await
}

async fn close(call: &Call, args: &Args) -> Result<JsValue> {
    let request = Request::new("PATCH", call.item_path("issues", args.number()?, "")?);
    call.send_raw(request.json(&[("state", "closed".into())])).await
}
