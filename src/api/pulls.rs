//! Pull requests.

use super::issues::state_filter;
use crate::{
    client::{
        Call, Finding, Reply, Request,
        creation::{Creation, Listing},
        pager::{List, rows},
    },
    error::{Fault, Result},
    host::output,
    input::{Args, Input},
    model::{
        created::Created,
        pull::{ChangedFile, Pull},
    },
    rules::{
        failure::Outcome,
        fingerprint,
        paging::Plan,
        titles::{self, DRAFT_PREFIXES},
        url::Query,
    },
};
use wasm_bindgen::JsValue;

methods! {
    "listPullRequests" => list,
    "getPullRequest" => get,
    "listPullRequestFiles" => list_files,
    "createPullRequest" => create,
    "markPullRequestReady" => mark_ready,
    "mergePullRequest" => merge_now,
}

const MERGE_STYLES: &[&str] =
    &["merge", "rebase", "rebase-merge", "squash", "fast-forward-only", "manually-merged"];

fn path(call: &Call, number: u64, rest: &str) -> Result<String> {
    call.path(&format!("/pulls/{number}{rest}"))
}

pub async fn read(call: &Call, number: u64) -> Result<Pull> {
    call.send(Request::get(path(call, number, "")?), Reply::object).await
}

async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(0, "options");
    let take = options.field("limit")?.optional(Input::limit)?.unwrap_or(100);
    let plan = Plan::Window { skip: 0, take, filtered: false };
    let list = List { path: call.path("/pulls")?, query: state_filter(&options)?, plan };
    let pulls: Vec<Pull> = call.read_list(list, &|reply| Ok(rows::<Pull>(reply.list()?, |_| true))).await?;
    output::typed(&pulls.iter().map(Pull::summary).collect::<Vec<_>>())
}

async fn get(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&read(call, args.number()?).await?.full())
}

async fn list_files(call: &Call, args: &Args) -> Result<JsValue> {
    let list = List::whole(path(call, args.number()?, "/files")?);
    output::typed(
        &call
            .read_list::<ChangedFile>(list, &|reply| Ok(rows::<ChangedFile>(reply.list()?, |_| true)))
            .await?,
    )
}

async fn create(call: &Call, args: &Args) -> Result<JsValue> {
    let pull = args.at(0, "pull");
    let (head, base) = (pull.field("head")?.name()?, pull.field("base")?.name()?);
    let (title, body) = (pull.field("title")?.title()?, pull.field("body")?.optional(Input::checked_text)?);
    let request = Request::new("POST", call.path("/pulls")?).json(&[
        ("head", head.as_str().into()),
        ("base", base.as_str().into()),
        ("title", title.as_str().into()),
        ("body", body.into()),
    ]);
    // A fork's head is sent as `owner:branch`, and listed as `branch`.
    let branch = head.rsplit(':').next().unwrap_or_default();
    let creation = Creation {
        listing: Listing::Numbered(Query::default().with("state", "all")),
        fingerprint: fingerprint((branch, &base)),
        is_same: &|found: &Created| {
            *found.head.r#ref == branch
                && *found.base.r#ref == base
                && titles::is_stored_as(&title, &found.title)
        },
    };
    output::typed(&call.create(request, creation, Reply::object::<Pull>).await?.receipt())
}

/// A draft is a title with a prefix: the server ignores `draft` in a PATCH.
async fn mark_ready(call: &Call, args: &Args) -> Result<JsValue> {
    let number = args.number()?;
    let prefixes = args.at(1, "options").field("prefixes")?.optional(Input::names)?;
    let prefixes = prefixes.unwrap_or_else(|| DRAFT_PREFIXES.map(str::to_owned).into());

    let (raw, pull) = call
        .send(Request::get(path(call, number, "")?), |reply| Ok((reply.raw()?, reply.object::<Pull>()?)))
        .await?;
    if !pull.is_draft() {
        return Ok(raw);
    }
    let title = titles::without_draft_prefixes(&pull.title, &prefixes);
    let edit = Request::new("PATCH", path(call, number, "")?).json(&[("title", title.into())]);
    let decode = |reply: &Reply| Ok((reply.raw_or_null()?, reply.object::<Pull>().unwrap_or_default()));
    let (raw, edited) = call.send(edit, decode).await?;
    if edited.is_draft() { Err(Fault::StillDraft(number).into()) } else { Ok(raw) }
}

pub struct Merge {
    style: &'static str,
    pub head_commit_id: Option<String>,
    delete_branch_after_merge: Option<bool>,
}

impl Merge {
    pub fn from_options(options: &Input) -> Result<Self> {
        Ok(Self {
            style: options.field("style")?.optional(|style| style.choice(MERGE_STYLES))?.unwrap_or("rebase"),
            head_commit_id: None,
            delete_branch_after_merge: options.field("deleteBranch")?.optional(Input::boolean)?,
        })
    }

    pub async fn send(&self, call: &Call, number: u64) -> Result<JsValue> {
        let look = async |call, _| {
            Ok(if *read(&call, number).await?.merged { Finding::Landed(Vec::new()) } else { Finding::Absent })
        };
        let request = Request::new("POST", path(call, number, "/merge")?)
            .json(&[
                ("Do", self.style.into()),
                ("head_commit_id", self.head_commit_id.as_deref().into()),
                ("delete_branch_after_merge", self.delete_branch_after_merge.into()),
            ])
            .checked_by(&look);
        call.send(request, Reply::raw_or_null).await.map_err(|error| {
            // Forgejo also answers 403 when it has merged and then may not delete the branch.
            let may_have_merged = self.delete_branch_after_merge == Some(true) && error.status == Some(403);
            if may_have_merged { error.with_outcome(Outcome::Unknown) } else { error }
        })
    }
}

async fn merge_now(call: &Call, args: &Args) -> Result<JsValue> {
    let (number, options) = (args.number()?, args.at(1, "options"));
    let head_commit_id = options.field("headSha")?.optional(Input::name)?.map(|sha| sha.to_ascii_lowercase());
    Merge { head_commit_id, ..Merge::from_options(&options)? }.send(call, number).await
}
