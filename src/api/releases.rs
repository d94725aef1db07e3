//! `publishRelease`: a draft, then its assets, then the release. Each step is skipped if it has been done.

use super::{assets, commits, steps::may_have_lost_race, triage::Fields};
use crate::{
    client::{Call, Request},
    error::{Result, expected, jobs},
    host::json::Json,
    input::{Args, Input},
    model::json::Malformed,
    rules::url,
};
use futures_util::future::{OptionFuture, join};
use wasm_bindgen::JsValue;

methods! {
    "publishRelease" => publish.writes_in_steps().options(0, &[&["tag", "target", "name", "body", "prerelease", "assets"]]),
}

struct Tag {
    name: String,
    encoded: String,
}

impl Tag {
    /// What the repository has under `collection` for this tag.
    async fn find(&self, call: &Call, collection: &str) -> Result<Option<Json>> {
        match call.read_json(call.path(&[collection, &self.encoded].concat())?).await {
            Err(error) if call.is_missing(&error) => Ok(None),
            found => found.map(Some),
        }
    }

    /// The server ignores the target of a tag that exists.
    fn require_at(&self, found: Option<Json>, target: Option<&str>) -> Result<()> {
        match found.map(|tag| tag.text_or_empty("commit.sha")).zip(target) {
            Some((sha, target)) if sha != target => Err(jobs::tag_elsewhere(&self.name, &sha, target)),
            _ => Ok(()),
        }
    }
}

async fn publish(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(0, "release");
    let given_tag = options.field("tag")?;
    let name = given_tag.trimmed_text()?.trim_start_matches("refs/tags/").to_owned();
    let tag = Tag { encoded: url::segment(&name).ok_or_else(|| given_tag.refuse(expected::path))?, name };
    let target = options.option("target", commits::branch_name)?;
    let assets = options.option("assets", assets::read)?.unwrap_or_default();
    // To the server, empty notes mean that they are to stay as they are.
    let body =
        options.option("body", Input::exact_text)?.map(|body| if body.is_empty() { " ".to_owned() } else { body });
    let mut wanted: Fields = vec![
        ("name", options.option("name", Input::trimmed_text)?.into()),
        ("body", body.into()),
        ("prerelease", options.option("prerelease", Input::boolean)?.into()),
    ];

    let pinning = target.as_deref().map(|target| join(commits::resolve(call, target), tag.find(call, "/tags/")));
    let (found, pinned) = join(tag.find(call, "/releases/tags/"), OptionFuture::from(pinning)).await;
    let (target, stored_tag) = match pinned {
        Some((target, stored_tag)) => (Some(target?.sha), stored_tag?),
        None => (None, None),
    };
    let (target, was_tagged) = (target.as_deref(), stored_tag.is_some());
    tag.require_at(stored_tag, target)?;
    let release = match found? {
        Some(release) => release,
        None => create_draft(call, &tag, target, &wanted).await?,
    };
    let id = release.id("id").ok_or(Malformed::WrongShape)?;
    // The server finds a release by its tag in any letter case, while git tells them apart.
    if let Some(other) = release.text("tag_name").filter(|other| *other != tag.name) {
        return Err(jobs::tag_in_other_case(&tag.name, &other));
    }

    let mut stored = release.list("assets");
    let uploaded = assets::upload_missing(call, id, &assets, &stored).await?;
    let has_uploaded = !uploaded.is_empty();
    stored.extend(uploaded);
    let has_deleted = assets::delete_replaced(call, id, &assets, &stored).await?;

    let path = call.item_path("releases", id, "")?;
    wanted.retain(|(field, value)| !value.is_undefined() && differs(&release.at(field), value));
    if release.is_true("draft") {
        wanted.extend([("draft", false.into()), ("target_commitish", target.into())]);
    }
    let mut release = if !wanted.is_empty() {
        edit(call, &tag, Request::new("PATCH", path.clone()).json(&wanted)).await?
    } else if has_uploaded || has_deleted {
        call.read_json(path.clone()).await?
    } else {
        release
    };
    // Of two processes that upload the same name, the one that looks last sees both.
    if assets::delete_replaced(call, id, &assets, &release.list("assets")).await? {
        release = call.read_json(path).await?;
    }
    assets::require_kept(call, &assets, &stored, &release.list("assets")).await?;
    // Somebody else may have made the tag meanwhile.
    if target.is_some() && !was_tagged {
        tag.require_at(tag.find(call, "/tags/").await?, target)?;
    }
    Ok(release.0)
}

fn differs(stored: &Json, wanted: &JsValue) -> bool {
    stored.as_text().unwrap_or_default().trim() != Json(wanted.clone()).as_text().unwrap_or_default().trim()
}

/// A draft makes no tag. Of two processes, the server lets one create it, and the other goes on with that one.
async fn create_draft(call: &Call, tag: &Tag, target: Option<&str>, wanted: &Fields) -> Result<Json> {
    let name = JsValue::from(&tag.name);
    let mut fields = vec![("tag_name", name.clone()), ("target_commitish", target.into()), ("name", name)];
    fields.extend(wanted.iter().filter(|(_, value)| !value.is_undefined() && *value != " ").cloned());
    fields.push(("draft", true.into()));
    match call.send_raw(Request::new("POST", call.path("/releases")?).json(&fields)).await {
        Err(error) if may_have_lost_race(&error) => tag.find(call, "/releases/tags/").await.ok().flatten().ok_or(error),
        created => created.map(Json),
    }
}

/// Publishing makes the tag. That fails if another process makes it at the same moment, and works once it is there.
async fn edit(call: &Call, tag: &Tag, request: Request) -> Result<Json> {
    match call.send_raw(request.clone()).await {
        Err(error) if may_have_lost_race(&error) && matches!(tag.find(call, "/tags/").await, Ok(Some(_))) => {
            call.send_raw(request).await
        }
        edited => edited,
    }
    .map(Json)
}
