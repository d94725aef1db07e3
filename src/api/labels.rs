//! The labels of an issue. Repeating any of these writes is harmless, so none needs a look.

use crate::{
    client::{Call, Reply, Request},
    error::{Error, Fault, Result},
    input::{Args, Input},
    model::issue::Label,
    rules::{failure::Outcome, labels},
};
use futures_util::{StreamExt, stream};
use js_sys::Array;
use wasm_bindgen::JsValue;

methods! { "addLabels" => add_labels, "removeLabels" => remove_labels, "setLabels" => set_labels }

const DELETES_AT_ONCE: usize = 16;

fn path(call: &Call, args: &Args) -> Result<String> {
    call.path(&format!("/issues/{}/labels", args.number()?))
}

async fn add_labels(call: &Call, args: &Args) -> Result<JsValue> {
    add(call, &path(call, args)?, &args.at(1, "names").names()?).await
}

async fn remove_labels(call: &Call, args: &Args) -> Result<JsValue> {
    remove(call, &path(call, args)?, &args.at(1, "names").names()?).await.map(|_| JsValue::UNDEFINED)
}

async fn set_labels(call: &Call, args: &Args) -> Result<JsValue> {
    let (path, changes) = (path(call, args)?, args.at(1, "changes"));
    let to_add = changes.field("add")?.optional(Input::names)?.unwrap_or_default();
    let to_remove = changes.field("remove")?.optional(Input::names)?.unwrap_or_default();

    let removed = remove(call, &path, &to_remove).await?;
    if to_add.is_empty() {
        return Ok(JsValue::UNDEFINED);
    }
    let Err(error) = add(call, &path, &to_add).await else { return Ok(JsValue::UNDEFINED) };
    // A typo must not leave the issue with neither its old label nor its new one.
    let is_typo = matches!(&error.fault, Fault::UnknownLabel { applied, .. } if applied.is_empty());
    let is_as_before = removed.is_empty() || is_typo && add(call, &path, &removed).await.is_ok();
    Err(if is_as_before { error } else { error.after_other_writes() })
}

/// The server answers 200 to a name that it does not know, so the reply is checked.
async fn add(call: &Call, path: &str, names: &[String]) -> Result<JsValue> {
    let labels: Array = names.iter().map(JsValue::from).collect();
    let request = Request::new("POST", path.to_owned()).json(&[("labels", labels.into())]);
    let (raw, held) =
        call.send(request, |reply| Ok((reply.raw_or_null()?, reply.list::<Label>().ok()))).await?;
    let Some(held) = &held else { return Ok(raw) };
    let unknown = labels::unknown(names, &held.iter().map(Label::held).collect::<Vec<_>>());
    if unknown.is_empty() {
        return Ok(raw);
    }
    let applied: Vec<_> =
        names.iter().filter(|name| held.iter().any(|label| *label.name == **name)).cloned().collect();
    let outcome = if applied.is_empty() { Outcome::NotApplied } else { Outcome::Applied };
    Err(Error::from(Fault::UnknownLabel { unknown, applied }).with_outcome(outcome))
}

/// Returns the names that it removed.
async fn remove(call: &Call, path: &str, names: &[String]) -> Result<Vec<String>> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let on_issue: Vec<Label> = call.send(Request::get(path.to_owned()), Reply::list).await?;
    let held: Vec<_> = on_issue.iter().map(Label::held).collect();
    let doomed: Vec<&Label> = on_issue.iter().filter(|label| names.contains(&label.name)).collect();
    let deletes = doomed.iter().map(|label| {
        let path = format!("{path}/{}", labels::delete_segment(*label.id, &held));
        call.send(Request::new("DELETE", path), Reply::raw_or_null)
    });

    // Every delete runs to its end: cancelling one would leave its outcome unknown.
    let mut results = stream::iter(deletes).buffer_unordered(DELETES_AT_ONCE);
    let (mut first_error, mut touched) = (None, false);
    while let Some(result) = results.next().await {
        touched |= !result.as_ref().is_err_and(|error| error.outcome == Some(Outcome::NotApplied));
        first_error = first_error.or(result.err());
    }
    match first_error {
        None => Ok(doomed.iter().map(|label| label.name.0.clone()).collect()),
        Some(error) if touched && doomed.len() > 1 => Err(error.with_outcome(Outcome::Unknown)),
        Some(error) => Err(error),
    }
}
