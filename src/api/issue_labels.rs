//! The labels of one issue.

use crate::{
    client::{Call, Reply, Request},
    error::{Code, Result, faults},
    host::{json::Json, value},
    input::{Args, Input},
    model::issue::Label,
    rules::{
        failure::Outcome,
        labels::{self, Held},
    },
};

use wasm_bindgen::JsValue;

methods! {
    "addLabels" => add_labels.writes(),
    "removeLabels" => remove_labels.writes(),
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

    let removed = labels.remove(&to_remove).await?;
    if to_add.is_empty() {
        return Ok(JsValue::UNDEFINED);
    }
    let Err(error) = labels.add(&to_add).await else { return Ok(JsValue::UNDEFINED) };
    // A typo must not leave the issue with neither its old label nor its new one.
    let is_typo = error.code == Code::UnknownLabel && !error.may_have_applied();
    let is_as_before = removed.is_empty() || is_typo && labels.add(&removed).await.is_ok();
    Err(if is_as_before { error } else { error.after_other_writes() })
}

pub struct IssueLabels<'a> {
    pub call: &'a Call,
    path: String,
}

impl<'a> IssueLabels<'a> {
    pub fn of(call: &'a Call, number: u64) -> Result<Self> {
        Ok(Self { call, path: call.item_path("issues", number, "/labels")? })
    }

    pub fn addition(&self, names: &[String]) -> Request {
        Request::new("POST", self.path.clone()).json(&[("labels", value::array_of_texts(names))])
    }

    /// The server answers 200 to a name that it does not know, so its reply is checked.
    pub fn check_added(reply: JsValue, names: &[String]) -> Result<JsValue> {
        let Some(on_issue) = Json(reply.clone()).as_list() else { return Ok(reply) };
        let read = |label: &Json| (label.text_or_empty("name"), label.at("exclusive").0 != JsValue::FALSE);
        let on_issue: Vec<(String, bool)> = on_issue.iter().map(read).collect();
        let held: Vec<Held> = on_issue.iter().map(|(name, exclusive)| Held { name, exclusive: *exclusive }).collect();
        let unknown = labels::unknown(names, &held);
        if unknown.is_empty() {
            return Ok(reply);
        }
        let applied: Vec<_> =
            names.iter().filter(|name| held.iter().any(|label| label.name == *name)).cloned().collect();
        let outcome = if applied.is_empty() { Outcome::NotApplied } else { Outcome::Applied };
        Err(faults::unknown_label(&unknown, &applied).with_outcome(outcome))
    }

    /// Those of `names` that the issue has now, each with the request that takes it off.
    pub async fn deletions(&self, names: &[String]) -> Result<Vec<(String, Request)>> {
        let on_issue: Vec<Label> = self.call.send(&Request::get(self.path.clone()), Reply::list).await?;
        let all_names: Vec<&str> = on_issue.iter().map(|label| label.name.as_str()).collect();
        let deletion = |label: &Label| {
            let path = [&self.path, "/", &labels::delete_segment(*label.id, &all_names)].concat();
            (label.name.0.clone(), Request::new("DELETE", path))
        };
        Ok(on_issue.iter().filter(|label| names.contains(&label.name)).map(deletion).collect())
    }

    async fn add(&self, names: &[String]) -> Result<JsValue> {
        Self::check_added(self.call.send_raw(self.addition(names)).await?, names)
    }

    /// Returns the names that it removed.
    async fn remove(&self, names: &[String]) -> Result<Vec<String>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let (removed, deletions): (Vec<_>, Vec<_>) = self.deletions(names).await?.into_iter().unzip();
        self.call.send_all(deletions).await.map(|_| removed)
    }
}
