//! The labels, assignees and milestone of a new issue or pull request.

use super::labels::Catalogue;
use crate::{
    client::{Call, Decoded, Reply, Request},
    error::{Result, faults, jobs, phrases},
    host::{json::Json, value},
    input::Input,
    rules::failure::Outcome,
};
use wasm_bindgen::JsValue;

pub const KEYS: &[&str] = &["labels", "assignees", "milestone"];

type Fields = Vec<(&'static str, JsValue)>;

pub struct Triage {
    labels: Vec<String>,
    assignees: Vec<String>,
    milestone: Option<String>,
    pub is_draft: bool,
}

impl Triage {
    pub fn new(options: &Input) -> Result<Self> {
        let assignees = options.option("assignees", Input::names)?.unwrap_or_default();
        Ok(Self {
            labels: options.option("labels", Input::names)?.unwrap_or_default(),
            assignees: assignees.iter().map(|login| login.trim_start_matches('@').to_owned()).collect(),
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
        Box::pin(self.resolve(call, &mut fields)).await.map_err(|error| error.with_outcome(Outcome::NotApplied))?;
        let request = Request::new("POST", path).json(&fields);
        let asks_for_any = self.lacking(&Json::default()).next().is_some();
        let raw = |reply: &Reply| if asks_for_any { reply.raw().map(Json) } else { Ok(Json::default()) };
        let (result, created) = call.send(&request, |reply| Ok((shape(reply)?, raw(reply)?))).await?;
        // For an account that may not triage, the server creates the item without them and says nothing.
        let is_reported = |field: &&str| !created.at(field).0.is_undefined();
        let dropped: Vec<String> = self.lacking(&created).filter(is_reported).map(str::to_owned).collect();
        if dropped.is_empty() {
            return result;
        }
        Err(jobs::dropped_on_creation(created.id("number").unwrap_or(0), &dropped).with_outcome(Outcome::Applied))
    }

    /// The server takes only ids here.
    async fn resolve(&self, call: &Call, fields: &mut Fields) -> Result<()> {
        if !self.labels.is_empty() {
            let catalogue = Catalogue::read(call, &self.labels).await?;
            let unknown: Vec<String> =
                self.labels.iter().filter(|name| catalogue.get(name).is_none()).cloned().collect();
            if !unknown.is_empty() {
                let mut error = faults::unknown_label(&unknown, &[]);
                error.note = catalogue.lacks_organisation.then(phrases::hidden_organisation);
                return Err(error);
            }
            let ids = self.labels.iter().filter_map(|name| Some(catalogue.get(name)?.at("id").0));
            fields.push(("labels", value::array(ids)));
        }
        if !self.assignees.is_empty() {
            fields.push(("assignees", value::array_of_texts(&self.assignees)));
        }
        if let Some(title) = &self.milestone {
            let all = call.read_all(Request::get(call.path("/milestones")?).with("state", "all")).await?;
            let named = all.iter().filter(|milestone| milestone.text_or_empty("title") == *title);
            let open_first = named.min_by_key(|milestone| milestone.text_or_empty("state") == "closed");
            fields.push(("milestone", open_first.ok_or_else(|| jobs::unknown_milestone(title))?.at("id").0));
        }
        Ok(())
    }

    /// The fields that were asked for, and that `item` does not have.
    fn lacking(&self, item: &Json) -> impl Iterator<Item = &'static str> + use<> {
        let fields = [
            ("labels", !self.labels.is_empty() && item.list("labels").is_empty()),
            ("assignees", !self.assignees.iter().all(|login| is_assigned(item, login))),
            ("milestone", self.milestone.is_some() && item.at("milestone").0.is_falsy()),
            ("draft", self.is_draft && !item.is_true("draft")),
        ];
        fields.into_iter().filter_map(|(field, is_lacking)| is_lacking.then_some(field))
    }
}

pub fn is_assigned(issue: &Json, login: &str) -> bool {
    issue.list("assignees").iter().any(|user| user.text_or_empty("login").eq_ignore_ascii_case(login))
}
