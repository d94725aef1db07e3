//! The labels of one issue.

use super::labels::Catalogue;
use crate::{
    client::{Call, Reply, Request},
    error::{Code, Result, faults, phrases},
    host::{json::Json, value},
    input::{Args, Input},
    model::issue::Label,
    rules::{failure::Outcome, labels},
};

use wasm_bindgen::JsValue;

methods! {
    "addLabels" => add_labels.writes().arity(2),
    "removeLabels" => remove_labels.writes().arity(2),
    "setLabels" => set_labels.writes().options(1, &[&["add", "remove"]]),
}

async fn add_labels(call: &Call, args: &Args) -> Result<JsValue> {
    IssueLabels::of(call, args.number()?)?.add(&args.at(1, "names").names()?).await
}

async fn remove_labels(call: &Call, args: &Args) -> Result<JsValue> {
    IssueLabels::of(call, args.number()?)?.remove(&args.at(1, "names").names()?).await.map(|_| JsValue::UNDEFINED)
}

async fn set_labels(call: &Call, args: &Args) -> Result<JsValue> {
    let (labels, changes) = (IssueLabels::of(call, args.number()?)?, args.at(1, "changes"));
    let to_add = changes.option("add", Input::names)?.unwrap_or_default();
    let to_remove = changes.option("remove", Input::names)?.unwrap_or_default();

    if to_add.is_empty() {
        return labels.remove(&to_remove).await.map(|_| JsValue::UNDEFINED);
    }
    // If a removal fails, the addition is a write that was not applied.
    let removed = labels.remove(&to_remove).await;
    let removed = removed.inspect_err(|_| call.set_tally(call.tally().with(Outcome::NotApplied)))?;
    let Err(error) = labels.add(&to_add).await else { return Ok(JsValue::UNDEFINED) };
    // A typo must not leave the issue with neither its old label nor its new one.
    let is_typo = error.code == Code::UnknownLabel && !error.may_have_applied();
    if is_typo && !removed.is_empty() && labels.add(&removed).await.is_ok() {
        call.forget_writes();
    }
    Err(error)
}

pub struct IssueLabels<'a> {
    call: &'a Call,
    path: String,
}

/// A label's name, and the request that takes it off.
type Deletion = (String, Request);

impl<'a> IssueLabels<'a> {
    pub fn of(call: &'a Call, number: u64) -> Result<Self> {
        Ok(Self { call, path: call.item_path("issues", number, "/labels")? })
    }

    /// The server answers 200 to a name that it does not know, so its reply is checked.
    pub async fn add(&self, names: &[String]) -> Result<JsValue> {
        let before = self.call.tally();
        let reply = self.post(value::array_of_texts(names)).await?;
        if lacking(&reply, names).is_empty() {
            return Ok(reply);
        } else if lacking(&reply, names).len() == names.len() {
            self.call.set_tally(before);
        }
        Box::pin(self.add_skipped(reply, names)).await
    }

    /// A name that the reply lacks is a typo, or lost to another of its exclusive scope, or is an organisation's.
    /// Forgejo 9 takes those by id alone.
    async fn add_skipped(&self, mut reply: JsValue, names: &[String]) -> Result<JsValue> {
        let catalogue = Catalogue::read(self.call, &lacking(&reply, names)).await;
        let id_of = |name: &String| Some(catalogue.as_ref().ok()?.get(name)?.at("id").0);
        let (known, unknown): (Vec<_>, Vec<_>) =
            lacking(&reply, names).into_iter().partition(|name| id_of(name).is_some());
        if !known.is_empty() {
            // All of them, in the caller's order, since the last of an exclusive scope wins.
            reply = self.post(value::array(names.iter().filter_map(id_of))).await?;
        }
        if unknown.is_empty() {
            return Ok(reply);
        }
        let absent = lacking(&reply, names);
        let applied: Vec<String> = names.iter().filter(|name| !absent.contains(name)).cloned().collect();
        let mut error = faults::unknown_label(&unknown, &applied);
        error.note = match catalogue {
            Ok(catalogue) => catalogue.lacks_organisation.then(phrases::hidden_organisation),
            Err(unread) => Some(phrases::unread_labels(unread.summary.clone())),
        };
        let outcome = if applied.is_empty() { Outcome::NotApplied } else { Outcome::Applied };
        self.call.set_tally(self.call.tally().with(outcome));
        Err(error.with_outcome(outcome))
    }

    async fn post(&self, labels: JsValue) -> Result<JsValue> {
        self.call.send_raw(Request::new("POST", self.path.clone()).json(&[("labels", labels)])).await
    }

    /// Those of `names` that the issue has now.
    pub async fn deletions(&self, names: &[String]) -> Result<Vec<Deletion>> {
        let on_issue: Vec<Label> = self.call.send(&Request::get(self.path.clone()), Reply::list).await?;
        let all_names: Vec<&str> = on_issue.iter().map(|label| label.name.as_str()).collect();
        let deletion = |label: &Label| {
            let path = [&self.path, "/", &labels::delete_segment(*label.id, &all_names)].concat();
            (label.name.0.clone(), Request::new("DELETE", path))
        };
        Ok(on_issue.iter().filter(|label| names.contains(&label.name)).map(deletion).collect())
    }

    /// Returns the names that it removed.
    pub async fn delete(&self, deletions: Vec<Deletion>) -> Result<Vec<String>> {
        let (removed, requests): (Vec<_>, Vec<_>) = deletions.into_iter().unzip();
        self.call.send_all(requests).await.map(|_| removed)
    }

    async fn remove(&self, names: &[String]) -> Result<Vec<String>> {
        if names.is_empty() { Ok(Vec::new()) } else { self.delete(self.deletions(names).await?).await }
    }
}

/// Those of `names` that the reply does not show on the issue. None if it shows no list.
fn lacking(reply: &JsValue, names: &[String]) -> Vec<String> {
    let Some(on_issue) = Json(reply.clone()).as_list() else { return Vec::new() };
    let held: Vec<String> = on_issue.iter().map(|label| label.text_or_empty("name")).collect();
    names.iter().filter(|name| !held.contains(name)).cloned().collect()
}
