//! The request that merges, and why it was refused.

use crate::{
    api::methods,
    client::{Call, Request},
    error::{Error, Result, expected},
    host::value,
    input::{Args, Input},
    rules::{
        failure::{Outcome, SERVER_ERROR},
        refusal::Refusal,
    },
};
use wasm_bindgen::JsValue;

methods! { "mergePullRequest" => merge_now.writes().options(1, &[KEYS, &["headSha"]]) }

pub const KEYS: &[&str] = &["style", "deleteBranch", "title", "message"];
pub const STYLES: &[&str] = &["merge", "rebase", "rebase-merge", "squash", "fast-forward-only", "manually-merged"];

async fn merge_now(call: &Call, args: &Args) -> Result<JsValue> {
    let (number, options) = (args.number()?, args.at(1, "options"));
    let head = options.option("headSha", Input::trimmed_text)?.map(|sha| sha.to_ascii_lowercase());
    let merge = Merge::new(call, number, &options)?;
    merge.send(call, merge.request(head.as_deref(), None)).await
}

pub struct Merge {
    number: u64,
    pub pull_path: String,
    /// Rebase when absent.
    pub style: Option<&'static str>,
    deletes_branch: Option<bool>,
    title: Option<String>,
    message: Option<JsValue>,
}

impl Merge {
    pub fn new(call: &Call, number: u64, options: &Input) -> Result<Self> {
        let merge = Self {
            number,
            pull_path: call.item_path("pulls", number, "")?,
            style: options.option("style", |style| style.choice(STYLES))?,
            deletes_branch: options.option("deleteBranch", Input::boolean)?,
            title: options.option("title", Input::trimmed_text)?,
            message: options.option("message", Input::js_text)?,
        };
        let makes_commit = matches!(merge.style, Some("merge" | "rebase-merge" | "squash"));
        if !makes_commit && (merge.title.is_some() || merge.message.is_some()) {
            return Err(options.field("style")?.refuse(expected::style_with_commit));
        }
        Ok(merge)
    }

    /// `base_sha` is not sent. It tells a verification whether the base has moved.
    pub fn request(&self, head_sha: Option<&str>, base_sha: Option<&str>) -> Request {
        let request = Request::new("POST", [&self.pull_path, "/merge"].concat()).json(&[
            ("Do", self.style.unwrap_or("rebase").into()),
            ("head_commit_id", head_sha.into()),
            ("delete_branch_after_merge", self.deletes_branch.into()),
            ("MergeTitleField", self.title.as_deref().into()),
            ("MergeMessageField", self.message.clone().into()),
        ]);
        request.facts.iter().for_each(|facts| value::set(&facts.0, "base_sha", &base_sha.into()));
        request
    }

    pub async fn send(&self, call: &Call, request: Request) -> Result<JsValue> {
        let mut error = match call.send_raw(request).await {
            Err(error) => error,
            merged => return merged,
        };
        let refusal = match refusal(call, &error) {
            None if error.is_status(SERVER_ERROR) && error.is_blank() && self.has_open_dependency(call).await => {
                Some(Refusal::Dependencies)
            }
            refusal => refusal,
        };
        error.reason = refusal.and_then(Refusal::reason);
        Err(match refusal {
            Some(Refusal::Dependencies) => call.revise(error, Outcome::NotApplied),
            // Forgejo also answers 403 when it has merged and then may not delete the branch.
            _ if self.deletes_branch == Some(true) && error.is_status(403) => call.revise(error, Outcome::Unknown),
            _ => error,
        })
    }

    /// The server refuses such a merge with a 500, whose words only a site admin sees.
    async fn has_open_dependency(&self, call: &Call) -> bool {
        let Ok(path) = call.item_path("issues", self.number, "/dependencies") else { return false };
        let issues = call.read_all(Request::get(path)).await.unwrap_or_default();
        issues.iter().any(|issue| issue.text_or_empty("state") == "open")
    }
}

/// A proxy's 403 says nothing of permission.
pub fn refusal(call: &Call, error: &Error) -> Option<Refusal> {
    Refusal::of(error.status?, error.body_text())
        .filter(|refusal| *refusal != Refusal::Permission || call.is_permanent(error))
}
