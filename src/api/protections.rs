//! Branch protection.

use crate::{
    client::{Call, Reply, Request},
    error::Result,
    host::output,
    input::{Args, Input},
    model::branch::Protection,
    rules::url,
};
use wasm_bindgen::JsValue;

methods! {
    "listBranchProtections" => list.arity(0),
    "updateBranchProtection" => upsert.writes().options(1, &[KEYS]),
    "editBranchProtection" => edit.writes().options(1, &[KEYS]),
}

/// The fields of a rule that Forgejo or Gitea describe.
const KEYS: &[&str] = &[
    "apply_to_admins",
    "approvals_whitelist_teams",
    "approvals_whitelist_username",
    "block_admin_merge_override",
    "block_on_official_review_requests",
    "block_on_outdated_branch",
    "block_on_rejected_reviews",
    "branch_name",
    "dismiss_stale_approvals",
    "enable_approvals_whitelist",
    "enable_force_push",
    "enable_force_push_allowlist",
    "enable_merge_whitelist",
    "enable_push",
    "enable_push_whitelist",
    "enable_status_check",
    "force_push_allowlist_deploy_keys",
    "force_push_allowlist_teams",
    "force_push_allowlist_usernames",
    "ignore_stale_approvals",
    "merge_whitelist_teams",
    "merge_whitelist_usernames",
    "priority",
    "protected_file_patterns",
    "push_whitelist_deploy_keys",
    "push_whitelist_teams",
    "push_whitelist_usernames",
    "require_signed_commits",
    "required_approvals",
    "rule_name",
    "status_check_contexts",
    "unprotected_file_patterns",
];

/// The checks that the rule covering `branch` requires. Unlike the rules, any reader may see these.
pub async fn required_contexts(call: &Call, branch: &str) -> Result<Vec<String>> {
    let Some(branch) = url::segments(branch) else { return Ok(Vec::new()) };
    let request = Request::get(call.path(&["/branches/", &branch].concat())?);
    match call.send(&request, Reply::object::<Protection>).await {
        Ok(protection) => Ok(protection.required_contexts()),
        Err(error) if call.is_permanent(&error) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

async fn list(call: &Call, _: &Args) -> Result<JsValue> {
    output::typed(&call.send(&Request::get(call.path("/branch_protections")?), Reply::list::<Protection>).await?)
}

async fn upsert(call: &Call, args: &Args) -> Result<JsValue> {
    let (branch, payload) = (args.at(0, "branch"), args.at(1, "payload"));
    let body = body(&payload, &[("branch_name", branch.trimmed_text()?.into())])?;
    // The server names the rule after `rule_name` when there is one.
    let rule_name = payload.field("rule_name")?;
    let rule = if rule_name.is_given() && !rule_name.exact_text()?.is_empty() { rule_name } else { branch };
    let edit = edit_request(call, &rule, &payload, &[("rule_name", JsValue::UNDEFINED)])?;

    match call.send_raw(Request::new("POST", call.path("/branch_protections")?).json_text(body)).await {
        Err(error) if call.is_permanent(&error) && error.says("already exist") => {
            call.forget_writes();
            call.send_raw(edit).await
        }
        result => result,
    }
}

async fn edit(call: &Call, args: &Args) -> Result<JsValue> {
    call.send_raw(edit_request(call, &args.at(0, "rule"), &args.at(1, "payload"), &[])?).await
}

fn edit_request(call: &Call, rule: &Input, payload: &Input, overrides: &[(&'static str, JsValue)]) -> Result<Request> {
    let path = call.path(&["/branch_protections/", &rule.segment()?].concat())?;
    Ok(Request::new("PATCH", path).json_text(body(payload, overrides)?))
}

fn body(payload: &Input, overrides: &[(&'static str, JsValue)]) -> Result<JsValue> {
    payload.copy_with(&[overrides, &[("signal", JsValue::UNDEFINED)]].concat())?.json()
}
