//! `commitFiles`: one commit of whichever files are not yet as they should be.

use super::{
    steps::{self, MOST_ROUNDS, Task, may_have_lost_race},
    trees,
};
use crate::{
    client::{Call, Request, history},
    error::{Result, faults, jobs, phrases},
    host::{json::Json, value},
    input::{Args, FileChange, Input},
    model::json::Malformed,
    rules::text,
};
use futures_util::future::{OptionFuture, join};
use wasm_bindgen::JsValue;

methods! { "commitFiles" => commit_files.writes_in_steps().options(0, &[&["branch", "from", "message", "files"]]) }

/// A commit, and whether it was named as a branch.
pub struct Revision {
    pub sha: String,
    is_branch: bool,
}

/// What a branch, a tag or a sha names. A branch wins over a tag of the same name.
pub async fn resolve(call: &Call, name: &str) -> Result<Revision> {
    let is_sha = matches!(name.len(), 40 | 64) && text::is_hex(name);
    if !is_sha && let Some(sha) = call.branch_tip(Some(name)).await? {
        return Ok(Revision { sha, is_branch: true });
    }
    let sha = history::tip(call, &call.path("")?, Some(name)).await?;
    Ok(Revision { sha: sha.ok_or_else(|| jobs::unknown_revision(name))?, is_branch: false })
}

/// Also in the form that a job's `GITHUB_REF` has.
pub fn branch_name(input: &Input) -> Result<String> {
    let name = input.trimmed_text()?;
    Ok(name.strip_prefix("refs/heads/").unwrap_or(&name).to_owned())
}

struct Commit {
    branch: Option<String>,
    from: Option<String>,
    message: JsValue,
    files: Vec<FileChange>,
}

async fn commit_files(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(0, "commit");
    let commit = Commit {
        branch: options.option("branch", branch_name)?,
        from: options.option("from", branch_name)?,
        message: options.option("message", Input::js_text)?.into(),
        files: options.field("files")?.file_changes()?,
    };
    let branch = commit.branch.as_deref();
    let from = OptionFuture::from(commit.from.as_deref().map(|from| resolve(call, from)));
    let (tip, from) = join(call.branch_tip(branch), from).await;
    let mut tip = tip?;
    // Where a missing branch starts. In an empty repository that is nowhere.
    let start = match (&tip, from) {
        (Some(_), _) => None,
        (None, Some(from)) => Some(from?),
        (None, None) => call.branch_tip(None).await?.map(|sha| Revision { sha, is_branch: true }),
    };

    let mut changed = false;
    for _ in 0..MOST_ROUNDS {
        match commit.advance(call, tip.as_deref(), start.as_ref()).await {
            Ok(Step { sha, has_committed, is_final }) => {
                changed |= has_committed;
                if is_final {
                    return Ok(value::object(&[("sha", sha.into()), ("changed", changed.into())]));
                }
                tip = Some(sha);
            }
            Err(error) if may_have_lost_race(&error) => match call.branch_tip(branch).await {
                Ok(now) if now != tip => tip = now,
                _ => return Err(error),
            },
            Err(error) => return Err(error),
        }
    }
    Err(jobs::contested_branch(MOST_ROUNDS))
}

struct Step {
    /// Where it left the branch.
    sha: String,
    has_committed: bool,
    /// Every file is known to be right at `sha`.
    is_final: bool,
}

impl Commit {
    /// Makes the next write, if any is needed. `tip` is `None` while the branch is missing.
    async fn advance(&self, call: &Call, tip: Option<&str>, start: Option<&Revision>) -> Result<Step> {
        let start = start.filter(|_| tip.is_none());
        let parent = tip.or(start.map(|start| start.sha.as_str()));
        let operations = self.operations(call, parent).await?;
        let branch = JsValue::from(self.branch.as_deref());

        // A commit can create its own branch, but only from another branch.
        if operations.is_empty() || start.is_some_and(|start| !start.is_branch) {
            let sha = parent.ok_or_else(jobs::nothing_to_commit)?;
            if start.is_some() {
                let fields = [("new_branch_name", branch), ("old_ref_name", sha.into())];
                call.send_raw(Request::new("POST", call.path("/branches")?).json(&fields)).await?;
            }
            return Ok(Step { sha: sha.to_owned(), has_committed: false, is_final: operations.is_empty() });
        }

        let leaves_some_out = operations.len() < self.files.len();
        let (old, new) =
            if start.is_some() { (self.from.as_deref().into(), branch) } else { (branch, JsValue::UNDEFINED) };
        let fields = [
            ("branch", old),
            ("new_branch", new),
            ("message", self.message.clone()),
            ("files", value::array(operations)),
        ];
        let reply = Json(call.send_raw(Request::new("POST", call.path("/contents")?).json(&fields)).await?);
        // A commit that came in between may have changed a file that ours left out.
        let is_final = !leaves_some_out || reply.text("commit.parents.0.sha").as_deref() == parent;
        Ok(Step { sha: reply.text("commit.sha").ok_or(Malformed::WrongShape)?, has_committed: true, is_final })
    }

    async fn operations(&self, call: &Call, parent: Option<&str>) -> Result<Vec<JsValue>> {
        let paths: Vec<&str> = self.files.iter().map(|file| file.path.as_str()).collect();
        let entries = match parent {
            Some(parent) => trees::entries(call, parent.to_owned(), paths).await?,
            None => vec![Json::default(); paths.len()],
        };
        let tasks = self.files.iter().zip(entries).map(|(file, entry)| Box::pin(operation(file, entry)) as Task);
        let mut operations = steps::side_by_side(tasks.collect()).await?;
        operations.retain(|operation| !operation.is_null());
        Ok(operations)
    }
}

/// `null` if the file is right already. It names the blob that it replaces, so the server refuses it if another writer
/// got there first.
async fn operation(FileChange { path, content }: &FileChange, entry: Json) -> Result<JsValue> {
    let operation = match (entry.text("type").as_deref(), content) {
        (Some("tree"), _) => return Err(faults::not_a_file(path, phrases::directory())),
        (Some("commit"), _) => return Err(faults::not_a_file(path, phrases::submodule())),
        (None, None) => return Ok(JsValue::NULL),
        (None, Some(_)) => "create",
        (Some(_), None) => "delete",
        (Some(_), Some(content)) if trees::has_content(&entry, content).await? => return Ok(JsValue::NULL),
        (Some(_), Some(_)) => "update",
    };
    Ok(value::object(&[
        ("operation", operation.into()),
        ("path", path.into()),
        ("sha", entry.at("sha").0),
        ("content", content.as_ref().map(|content| base64_simd::STANDARD.encode_to_string(content)).into()),
    ]))
}
