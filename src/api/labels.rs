//! The labels that a repository can use: its own, and its organisation's.

use super::steps;
use crate::{
    client::{Call, Request},
    error::{Result, expected},
    host::{json::Json, value},
    input::{Args, Input},
    rules::{text, url},
};
use wasm_bindgen::JsValue;

methods! { "ensureLabels" => ensure.writes_in_steps().options(1, &[&["update"]]) }

const GREY: &str = "#ededed";

pub struct Catalogue {
    /// The repository's come first.
    labels: Vec<(String, Json)>,
    own_count: usize,
    /// The token may not read the organisation's.
    pub lacks_organisation: bool,
}

impl Catalogue {
    /// The organisation's are read only if the repository lacks one of `wanted`.
    pub async fn read(call: &Call, wanted: &[String]) -> Result<Self> {
        let mut catalogue = Self { labels: Vec::new(), own_count: 0, lacks_organisation: false };
        catalogue.extend(call.read_all(Request::get(call.path("/labels")?)).await?);
        catalogue.own_count = catalogue.labels.len();
        if wanted.iter().any(|name| catalogue.get(name).is_none()) {
            let owner = url::segment(&call.repository()?.owner).unwrap_or_default();
            match call.read_all(Request::get(["/orgs/", &owner, "/labels"].concat())).await {
                // A person's repository has no organisation.
                Err(error) if call.is_permanent(&error) => catalogue.lacks_organisation = !call.is_missing(&error),
                labels => catalogue.extend(labels?),
            }
        }
        Ok(catalogue)
    }

    fn extend(&mut self, labels: Vec<Json>) {
        self.labels.extend(labels.into_iter().map(|label| (label.text_or_empty("name"), label)));
    }

    pub fn get(&self, name: &str) -> Option<&Json> {
        oldest(&self.labels, name)
    }

    fn own(&self, name: &str) -> Option<&Json> {
        oldest(self.labels.get(..self.own_count)?, name)
    }
}

/// The server allows several of one name. The oldest is the one that every client agrees on.
fn oldest<'a>(labels: &'a [(String, Json)], name: &str) -> Option<&'a Json> {
    labels.iter().filter(|(own, _)| own == name).map(|(_, label)| label).min_by_key(|label| label.id("id"))
}

/// The fields are `undefined` where they are not given.
struct Wanted {
    name: String,
    fields: [(&'static str, JsValue); 3],
}

impl Wanted {
    fn new(label: &Input) -> Result<Self> {
        label.refuse_other_keys(&[&["name", "color", "description", "exclusive"]])?;
        let name = label.field("name")?.trimmed_text()?;
        let fields = [
            ("color", label.option("color", color)?.into()),
            ("description", label.option("description", Input::js_text)?.into()),
            ("exclusive", label.option("exclusive", Input::boolean)?.into()),
        ];
        Ok(Self { name, fields })
    }

    fn creation(&self, call: &Call) -> Result<Request> {
        let mut fields = vec![("name", (&self.name).into()), ("color", GREY.into())];
        fields.extend(self.fields.iter().filter(|(_, value)| !value.is_undefined()).cloned());
        Ok(Request::new("POST", call.path("/labels")?).json(&fields))
    }

    /// `None` if `label` is in line already.
    fn edit(&self, call: &Call, label: &Json) -> Result<Option<Request>> {
        let stored = |field| match field {
            "color" => stored_color(&label.text_or_empty(field)).into(),
            _ => label.at(field).0,
        };
        let changes: Vec<_> = self
            .fields
            .iter()
            .filter(|(field, value)| !value.is_undefined() && *value != stored(field))
            .cloned()
            .collect();
        let Some(id) = label.id("id").filter(|_| !changes.is_empty()) else { return Ok(None) };
        Ok(Some(Request::new("PATCH", call.item_path("labels", id, "")?).json(&changes)))
    }
}

async fn ensure(call: &Call, args: &Args) -> Result<JsValue> {
    let updates = args.at(1, "options").option("update", Input::boolean)?.unwrap_or(false);
    let (mut names, mut wanted) = (Vec::new(), Vec::new());
    for label in args.at(0, "labels").items()? {
        let label = Wanted::new(&label)?;
        let name = label.name.clone();
        if !names.contains(&name) {
            wanted.push(label);
        }
        names.push(name);
    }

    let mut catalogue = Catalogue::read(call, &names).await?;
    let missing: Vec<&Wanted> = wanted.iter().filter(|label| catalogue.get(&label.name).is_none()).collect();
    if !missing.is_empty() {
        let created = call
            .recovering()
            .send_all(missing.iter().map(|label| label.creation(call)).collect::<Result<_>>()?)
            .await?;
        catalogue.labels.extend(missing.iter().map(|label| label.name.clone()).zip(created.into_iter().map(Json)));
        let now = Catalogue::read(call, &[]).await?;
        drop_rivals(call, &now, &missing).await?;
        catalogue.own_count = now.own_count;
        catalogue.labels.splice(..0, now.labels);
    }
    let mut edited = Vec::new();
    if updates {
        let edits = wanted.iter().filter_map(|label| label.edit(call, catalogue.own(&label.name)?).transpose());
        edited = call.send_all(edits.collect::<Result<_>>()?).await?.into_iter().map(Json).collect();
    }
    let latest = |name: &String| {
        let label = catalogue.own(name).or_else(|| catalogue.get(name))?;
        Some(edited.iter().find(|new| new.id("id") == label.id("id")).unwrap_or(label).0.clone())
    };
    Ok(value::array(names.iter().filter_map(latest)))
}

/// Another process may have created the same names meanwhile. Of two that race, one sees both, and keeps the older.
async fn drop_rivals(call: &Call, now: &Catalogue, created: &[&Wanted]) -> Result<()> {
    let ours = now.labels.iter().filter(|(name, _)| created.iter().any(|label| label.name == *name));
    let newer = ours.filter_map(|(name, label)| {
        label.id("id").filter(|id| Some(*id) > now.get(name).and_then(|oldest| oldest.id("id")))
    });
    steps::delete_all(&call.recovering(), "labels", newer.collect()).await
}

/// As the server keeps it: `#1AB` is `#11aabb`.
fn stored_color(text: &str) -> String {
    let digits = text.trim_start_matches('#').to_ascii_lowercase();
    let times = if digits.len() == 3 { 2 } else { 1 };
    "#".chars().chain(digits.chars().flat_map(|digit| std::iter::repeat_n(digit, times))).collect()
}

fn color(input: &Input) -> Result<String> {
    let text = input.trimmed_text()?;
    let digits = text.trim_start_matches('#');
    let is_hex = matches!(digits.len(), 3 | 6) && text::is_hex(digits);
    if is_hex { Ok(stored_color(digits)) } else { Err(input.refuse(expected::color)) }
}
