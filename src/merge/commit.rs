//! Waiting for the checks of the commit that a branch, a tag or a sha names.

use super::{
    judge::{Goal, Judge},
    pacer::Pacer,
    wait,
};
use crate::{
    api::methods,
    client::Call,
    error::{Message, Result, checks, expected},
    host::output,
    input::{Args, GateDefaults, Input},
    model::json::Malformed,
    rules::url,
};
use futures_util::future::join;
use serde::Serialize;
use wasm_bindgen::JsValue;

methods! { "waitForCommit" => wait_for_commit.options(1, &[GateDefaults::KEYS, wait::KEYS]) }

#[derive(Serialize)]
struct Pinned {
    sha: String,
    /// If the ref is one.
    #[serde(skip)]
    branch: Option<String>,
}

async fn wait_for_commit(call: &Call, args: &Args) -> Result<JsValue> {
    let (git_ref, options) = (args.at(0, "ref"), args.at(1, "options"));
    let subject = Message::from(["commit ", &git_ref.trimmed_text()?].concat().as_str());
    let (mut judge, mut pacer) = (Judge::new(call, subject.clone(), &options)?, Pacer::new(call, subject, &options)?);
    let mut pinned = pacer.in_time(Box::pin(pin(call, &git_ref))).await??;
    let branch = match pinned.branch.take() {
        None if judge.follows_protection() => pacer.in_time(Box::pin(default_branch(call))).await??,
        branch => branch.unwrap_or_default(),
    };
    loop {
        match pacer.in_time(judge.judge(&pinned.sha, &branch, Goal::Commit)).await? {
            Ok(None) => return output::typed(&pinned),
            Ok(Some(waiting)) => pacer.pause(waiting).await?,
            Err(error) => pacer.after_failed_poll(error).await?,
        }
    }
}

/// Each kind is asked for by itself. Given a bare name, some routes prefer a tag, and the one for statuses takes any
/// branch that starts with it.
async fn pin(call: &Call, git_ref: &Input) -> Result<Pinned> {
    let name = git_ref.trimmed_text()?;
    let encoded = |name| url::segments(name).ok_or_else(|| git_ref.refuse(expected::path));
    let as_branch = async |name| {
        let sha = read_sha(call, "/branches/", &encoded(name)?, "commit.id").await?;
        Ok(Pinned { sha, branch: Some(name.to_owned()) })
    };
    let as_tag =
        async |name| Ok(Pinned { sha: read_sha(call, "/tags/", &encoded(name)?, "commit.sha").await?, branch: None });
    let as_commit =
        async || Ok(Pinned { sha: read_sha(call, "/git/commits/", &git_ref.segment()?, "sha").await?, branch: None });

    if let Some(branch) = name.strip_prefix("refs/heads/") {
        return as_branch(branch).await;
    }
    if let Some(tag) = name.strip_prefix("refs/tags/") {
        return as_tag(tag).await;
    }
    if matches!(name.len(), 40 | 64) && name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return as_commit().await;
    }
    let if_there = |read: Result<Pinned>| match read {
        Err(error) if call.is_missing(&error) => Ok(None),
        read => read.map(Some),
    };
    let (branch, tag) = join(as_branch(&name), as_tag(&name)).await;
    match (if_there(branch)?, if_there(tag)?) {
        (Some(branch), Some(tag)) if branch.sha != tag.sha => Err(checks::ambiguous_ref(&name)),
        (Some(pinned), _) | (None, Some(pinned)) => Ok(pinned),
        (None, None) => as_commit().await,
    }
}

async fn read_sha(call: &Call, collection: &str, encoded_name: &str, field: &str) -> Result<String> {
    let reply = call.read_json(call.path(&[collection, encoded_name].concat())?).await?;
    Ok(reply.text(field).ok_or(Malformed::WrongShape)?)
}

async fn default_branch(call: &Call) -> Result<String> {
    Ok(call.read_json(call.path("")?).await?.text_or_empty("default_branch"))
}
