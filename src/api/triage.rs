//! The labels, assignees and milestone of an issue or pull request.

use super::labels::Catalogue;
use crate::{
    client::{Call, Decoded, Reply, Request},
    error::{Result, faults, jobs, phrases},
    host::{json::Json, value},
    input::Input,
};
use futures_util::future::join;
use wasm_bindgen::JsValue;

pub const KEYS: &[&str] = &["labels", "assignees", "milestone"];

pub type Fields = Vec<(&'static str, JsValue)>;

/// An empty list asks for none, and a missing one asks nothing.
pub struct Triage {
    labels: Option<Vec<String>>,
    assignees: Option<Vec<String>>,
    milestone: Option<String>,
    pub is_draft: bool,
}

impl Triage {
    pub fn new(options: &Input) -> Result<Self> {
        let logins = |names: Vec<String>| names.iter().map(|login| login.trim_start_matches('@').to_owned()).collect();
        Ok(Self {
            labels: options.option("labels", Input::names)?,
            assignees: options.option("assignees", Input::names)?.map(logins),
            milestone: options.option("milestone", Input::trimmed_text)?,
            is_draft: false,
        })
    }

    /// Posts `fields` and these to `collection`. `shape` makes the result of the reply.
    pub async fn create(
        &self,
        call: &Call,
        collection: &str,
        mut fields: Fields,
        shape: fn(&Reply) -> Decoded<Result<JsValue>>,
    ) -> Result<JsValue> {
        let path = call.path(collection)?;
        let is_empty = |value: &JsValue| value::is_array(value) && value::length(value) == 0;
        fields.extend(Box::pin(self.resolve(call)).await?.into_iter().filter(|(_, value)| !is_empty(value)));
        let request = Request::new("POST", path).json(&fields);
        let asks_for_any = self.lacking(&Json::default()).next().is_some();
        let raw = |reply: &Reply| if asks_for_any { reply.raw().map(Json) } else { Ok(Json::default()) };
        let (result, created) = call.send(&request, |reply| Ok((shape(reply)?, raw(reply)?))).await?;
        self.require_in(&created).and(result)
    }

    /// For an account that may not triage, the server leaves these out and says nothing.
    pub fn require_in(&self, item: &Json) -> Result<()> {
        let is_reported = |field: &&str| !item.at(field).0.is_undefined();
        let dropped: Vec<String> = self.lacking(item).filter(is_reported).map(str::to_owned).collect();
        if dropped.is_empty() {
            Ok(())
        } else {
            Err(jobs::dropped_on_creation(item.id("number").unwrap_or(0), &dropped))
        }
    }

    /// As fields of a request. The server takes only ids for labels and milestones.
    pub async fn resolve(&self, call: &Call) -> Result<Fields> {
        let (labels, milestone) = join(self.label_ids(call), self.milestone_id(call)).await;
        let assignees = self.assignees.as_deref().map(value::array_of_texts);
        let fields = [("labels", labels?), ("assignees", assignees), ("milestone", milestone?)];
        Ok(fields.into_iter().filter_map(|(field, value)| Some((field, value?))).collect())
    }

    async fn label_ids(&self, call: &Call) -> Result<Option<JsValue>> {
        let Some(names @ [_, ..]) = self.labels.as_deref() else {
            return Ok(self.labels.as_deref().map(value::array_of_texts));
        };
        let catalogue = Catalogue::read(call, names).await?;
        let unknown: Vec<String> = names.iter().filter(|name| catalogue.get(name).is_none()).cloned().collect();
        if !unknown.is_empty() {
            let mut error = faults::unknown_label(&unknown, &[]);
            error.note = catalogue.lacks_organisation.then(phrases::hidden_organisation);
            return Err(error);
        }
        Ok(Some(value::array(names.iter().filter_map(|name| Some(catalogue.get(name)?.at("id").0)))))
    }

    async fn milestone_id(&self, call: &Call) -> Result<Option<JsValue>> {
        let Some(title) = &self.milestone else { return Ok(None) };
        let all = call.read_all(Request::get(call.path("/milestones")?).with("state", "all")).await?;
        let named = all.iter().filter(|milestone| milestone.text_or_empty("title") == *title);
        let open_first = named.min_by_key(|milestone| milestone.text_or_empty("state") == "closed");
        Ok(Some(open_first.ok_or_else(|| jobs::unknown_milestone(title))?.at("id").0))
    }

    /// Whether `item` has anything else in one of the fields that [`Self::resolve`] gives.
    pub fn differs(&self, field: &str, item: &Json) -> bool {
        let (wanted, key) = match field {
            "labels" => (&self.labels, "name"),
            "assignees" => (&self.assignees, "login"),
            _ => return item.text("milestone.title") != self.milestone,
        };
        let wanted = wanted.as_deref().unwrap_or_default();
        let held: Vec<String> = item.list(field).iter().map(|one| one.text_or_empty(key)).collect();
        let is_same = |one: &String, other: &String| one == other || key == "login" && one.eq_ignore_ascii_case(other);
        let covers =
            |all: &[String], some: &[String]| some.iter().all(|one| all.iter().any(|other| is_same(one, other)));
        !covers(&held, wanted) || !covers(wanted, &held)
    }

    /// The fields that were asked for, and that `item` does not have.
    fn lacking(&self, item: &Json) -> impl Iterator<Item = &'static str> + use<> {
        let fields = [
            ("labels", self.labels.iter().flatten().next().is_some() && item.list("labels").is_empty()),
            ("assignees", !self.assignees.iter().flatten().all(|login| is_assigned(item, login))),
            ("milestone", self.milestone.is_some() && item.at("milestone").0.is_falsy()),
            ("draft", self.is_draft && !item.is_true("draft")),
        ];
        fields.into_iter().filter_map(|(field, is_lacking)| is_lacking.then_some(field))
    }
}

pub fn is_assigned(issue: &Json, login: &str) -> bool {
    issue.list("assignees").iter().any(|user| user.text_or_empty("login").eq_ignore_ascii_case(login))
}
