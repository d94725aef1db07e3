//! Bringing a pull request's branch up to date with its base.

use crate::{
    api::pulls,
    client::{Call, Request},
    error::{Result, checks},
    model::pull::Pull,
    rules::refusal::Refusal,
};

/// Asks git, since `merge_base` lags until the server has checked the pull request again. `None` if it may not.
pub async fn lacks_base(call: &Call, pull: &Pull) -> Result<Option<bool>> {
    let lacking = Request::get(call.path("/commits")?).with("sha", &pull.base.sha).with("not", &pull.head.sha);
    let lacking = call.read_if_allowed(lacking.with("limit", "1").with("stat", "false").with("files", "false")).await?;
    Ok(lacking.map(|commits| commits.text("0.sha").is_some()))
}

/// Succeeds too if another writer got there first. The next poll shows what is left to do.
pub async fn update_branch(call: &Call, number: u64, pull: &Pull) -> Result<()> {
    let update = Request::new("POST", call.item_path("pulls", number, "/update")?);
    // The method's outcome speaks of the merge alone.
    let Err(mut error) = call.untallied().send_raw(update).await else { return Ok(()) };
    if error.is_status(409) && error.body_text().contains("conflict") {
        return Err(checks::not_mergeable(number));
    }
    // A lost race has no reply of its own: 500 if another updated the branch, 409 if they pushed, 422 if they merged.
    // And our own update may have landed although it failed.
    let has_changed = |now: Pull| !now.is_open() || now.head.sha != pull.head.sha;
    if (error.may_have_applied() || [409, 422, 500].iter().any(|status| error.is_status(*status)))
        && pulls::read(call, number).await.is_ok_and(has_changed)
    {
        return Ok(());
    }
    error.reason = super::now::refusal(call, &error).and_then(Refusal::reason);
    Err(error)
}
