//! The labels that a repository can use: its own, and its organisation's.

use crate::{
    client::{Call, Request},
    error::{Error, Result, expected},
    host::{json::Json, value},
    input::{Args, Input},
    rules::{text, url},
};
use wasm_bindgen::JsValue;

methods! { "ensureLabels" => ensure.writes_in_steps() }

const GREY: &str = "#ededed";

pub struct Catalogue {
    labels: Vec<(String, Json)>,
    /// The token may not read the organisation's.
    pub lacks_organisation: bool,
}

impl Catalogue {
    /// The organisation's are read only if the repository lacks one of `wanted`.
    pub async fn read(call: &Call, wanted: &[String]) -> Result<Self> {
        let mut catalogue = Self { labels: Vec::new(), lacks_organisation: false };
        catalogue.extend(call.read_all(Request::get(call.path("/labels")?)).await?);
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

    /// The server allows several of one name. The oldest is the one that every client agrees on.
    pub fn get(&self, name: &str) -> Option<&Json> {
        self.labels.iter().filter(|(own, _)| own == name).map(|(_, label)| label).min_by_key(|label| label.id("id"))
    }
}

async fn ensure(call: &Call, args: &Args) -> Result<JsValue> {
    let (mut names, mut creations) = (Vec::new(), Vec::new());
    for label in args.at(0, "labels").items()? {
        label.refuse_other_keys(&[&["name", "color", "description", "exclusive"]])?;
        let name = label.field("name")?.trimmed_text()?;
        let creation = Request::new("POST", call.path("/labels")?).json(&[
            ("name", name.as_str().into()),
            ("color", label.option("color", color)?.as_deref().unwrap_or(GREY).into()),
            ("description", label.option("description", Input::js_text)?.into()),
            ("exclusive", label.option("exclusive", Input::boolean)?.into()),
        ]);
        names.push(name);
        creations.push(Request { is_novel: true, ..creation });
    }

    let mut catalogue = Catalogue::read(call, &names).await?;
    let (mut missing, mut requests) = (Vec::new(), Vec::new());
    for (name, creation) in names.iter().zip(creations) {
        if catalogue.get(name).is_none() && !missing.contains(name) {
            missing.push(name.clone());
            requests.push(creation);
        }
    }
    if !missing.is_empty() {
        let created = call.recovering().send_all(requests).await?;
        catalogue.labels.extend(missing.iter().cloned().zip(created.into_iter().map(Json)));
        Box::pin(drop_rivals(call, &mut catalogue, &missing)).await.map_err(Error::after_other_writes)?;
    }
    Ok(value::array(names.iter().filter_map(|name| Some(catalogue.get(name)?.0.clone()))))
}

/// Another process may have created the same names meanwhile. Of two that race, one sees both, and keeps the older.
async fn drop_rivals(call: &Call, catalogue: &mut Catalogue, created: &[String]) -> Result<()> {
    let now = Catalogue::read(call, &[]).await?;
    for (name, label) in now.labels.iter().filter(|(name, _)| created.contains(name)) {
        if let Some(id) = label.id("id").filter(|id| now.get(name).and_then(|oldest| oldest.id("id")) != Some(*id)) {
            call.delete_item("labels", id).await?;
        }
    }
    catalogue.labels.extend(now.labels);
    Ok(())
}

fn color(input: &Input) -> Result<String> {
    let text = input.trimmed_text()?;
    let digits = text.trim_start_matches('#');
    let is_hex = matches!(digits.len(), 3 | 6) && text::is_hex(digits);
    if is_hex { Ok(["#", digits].concat()) } else { Err(input.refuse(expected::color)) }
}
