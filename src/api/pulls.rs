//! Pull requests.

use super::{
    issues,
    triage::{self, Triage},
};
use crate::{
    client::{Call, Reply, Request},
    error::{Result, jobs},
    host::{json::Json, output},
    input::{Args, Input},
    model::{
        json::Malformed,
        pull::{ChangedFile, Pull},
    },
    rules::titles::{self, DRAFT_PREFIXES},
};
use wasm_bindgen::JsValue;

methods! {
    "listPullRequests" => list.options(0, &[&["state", "limit"]]),
    "getPullRequest" => get,
    "listPullRequestFiles" => list_files,
    "createPullRequest" => create.writes().options(0, NEW_PULL_KEYS),
    "markPullRequestReady" => mark_ready.writes().options(1, &[&["prefixes"]]),
}

/// For a wait, whose caller's mock need not repeat the number.
pub async fn read(call: &Call, number: u64) -> Result<Pull> {
    let decode = |reply: &Reply| Some(reply.object()?).filter(Pull::is_recognisable).ok_or(Malformed::WrongShape);
    call.send(&Request::get(call.item_path("pulls", number, "")?), decode).await
}

async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(0, "options");
    let take = options.option("limit", Input::limit)?.unwrap_or(u64::MAX);
    let request = Request::get(call.path("/pulls")?).with("state", issues::state(&options)?);
    let (pulls, _) = call.read_list(request, Reply::list::<Pull>, take).await?;
    output::typed(&pulls.iter().map(Pull::summary).collect::<Vec<_>>())
}

async fn get(call: &Call, args: &Args) -> Result<JsValue> {
    let request = Request::get(call.item_path("pulls", args.number()?, "")?);
    output::typed(&call.send(&request, Reply::numbered::<Pull>).await?.full())
}

async fn list_files(call: &Call, args: &Args) -> Result<JsValue> {
    let request = Request::get(call.item_path("pulls", args.number()?, "/files")?);
    output::typed(&call.read_list(request, Reply::list::<ChangedFile>, u64::MAX).await?.0)
}

pub const NEW_PULL_KEYS: &[&[&str]] = &[&["head", "base", "title", "body", "draft"], triage::KEYS];

pub struct NewPull {
    pub head: String,
    pub base: String,
    pub title: String,
    pub body: JsValue,
    pub triage: Triage,
}

impl NewPull {
    pub fn new(pull: &Input) -> Result<Self> {
        let (head, base) = (pull.field("head")?.trimmed_text()?, pull.field("base")?.trimmed_text()?);
        let (title, body) = (pull.field("title")?.nonblank_text()?, pull.option("body", Input::js_text)?.into());
        let mut triage = Triage::new(pull)?;
        triage.is_draft = pull.option("draft", Input::boolean)?.unwrap_or(false);
        let title = if triage.is_draft { titles::as_draft(&title) } else { title };
        Ok(Self { head, base, title, body, triage })
    }

    pub fn fields(&self) -> triage::Fields {
        let Self { head, base, title, body, .. } = self;
        vec![("head", head.into()), ("base", base.into()), ("title", title.into()), ("body", body.clone())]
    }
}

async fn create(call: &Call, args: &Args) -> Result<JsValue> {
    let pull = NewPull::new(&args.at(0, "pull"))?;
    let shape = |reply: &Reply| reply.numbered::<Pull>().map(|pull| output::typed(&pull.receipt()));
    pull.triage.create(call, "/pulls", pull.fields(), shape).await
}

/// A draft is a title with a prefix: the server ignores `draft` in a PATCH.
async fn mark_ready(call: &Call, args: &Args) -> Result<JsValue> {
    let (number, path) = (args.number()?, call.item_path("pulls", args.number()?, "")?);
    let prefixes = args.at(1, "options").option("prefixes", Input::names)?;
    let prefixes = prefixes.unwrap_or_else(|| DRAFT_PREFIXES.map(str::to_owned).into());
    let is_draft = |pull: &Json| pull.is_true("draft") || pull.is_true("is_draft");

    let decode = |reply: &Reply| {
        let pull = Json(reply.raw()?);
        if pull.id("number").is_some() || is_draft(&pull) { Ok(pull) } else { Err(Malformed::WrongShape) }
    };
    let pull = call.send(&Request::get(path.clone()), decode).await?;
    if !is_draft(&pull) {
        return Ok(pull.0);
    }
    let title = titles::without_draft_prefixes(&pull.text_or_empty("title"), &prefixes).into();
    let edited = Json(call.send_raw(Request::new("PATCH", path).json(&[("title", title)])).await?);
    if is_draft(&edited) { Err(jobs::still_draft(number)) } else { Ok(edited.0) }
}
