//! A release's assets: one of each name, with the right bytes.

use super::steps::{self, Task};
use crate::{
    client::{Call, Request, download, semaphore::Semaphore, upload},
    error::{Result, jobs},
    host::{blob::Blob, bytes, compare, json::Json},
    input::{Input, Payload, Source},
    routes::Format,
    rules::url,
};
use wasm_bindgen::JsValue;

const AT_A_TIME: u64 = 5;

pub struct Asset {
    name: String,
    content: Blob,
}

pub fn read(input: &Input) -> Result<Vec<Asset>> {
    let mut assets: Vec<Asset> = Vec::new();
    for asset in input.items()? {
        asset.refuse_other_keys(&[&["name", "content"]])?;
        let (name, content) = (asset.field("name")?.trimmed_text()?, asset.field("content")?);
        if assets.iter().any(|other| other.name == name) {
            return Err(asset.field("name")?.refuse(jobs::distinct_name));
        }
        let blob = match content.payload()? {
            Payload::Bytes(blob) => Some(blob),
            _ => content.content().ok().and_then(|text| Blob::of(bytes::to_array(&text)?, "").ok()),
        };
        assets.push(Asset { name, content: blob.ok_or_else(|| content.refuse(jobs::asset_content))? });
    }
    Ok(assets)
}

/// The server allows several of one name. The newest is the one that every process agrees to keep.
fn newest<'a>(stored: &'a [Json], name: &str) -> Option<&'a Json> {
    stored.iter().filter(|asset| asset.text_or_empty("name") == name).max_by_key(|asset| asset.id("id"))
}

/// Uploads those that `stored` is not shown to have, and resolves the server's description of each new one.
pub async fn upload_missing(call: &Call, release: u64, assets: &[Asset], stored: &[Json]) -> Result<Vec<Json>> {
    let slots = &Semaphore::new(AT_A_TIME);
    let tasks =
        assets.iter().map(|asset| Box::pin(ensure(call, release, asset, newest(stored, &asset.name), slots)) as Task);
    let uploaded = steps::side_by_side(tasks.collect()).await?;
    Ok(uploaded.into_iter().filter(|asset| !asset.is_null()).map(Json).collect())
}

/// `null` if `old` has the bytes already.
async fn ensure(call: &Call, release: u64, asset: &Asset, old: Option<&Json>, slots: &Semaphore) -> Result<JsValue> {
    let _slot = slots.acquire().await;
    let mut request = Request::new("POST", call.item_path("releases", release, "/assets")?).with("name", &asset.name);
    let body = Input::new(asset.content.value(), "content", Source::Argument);
    upload::attach(&mut request, &body, Some(Format::Multipart))?;
    upload::load(&mut request.body, &body).await?;
    if let Some(old) = old
        && has_content(call, old, &asset.content).await == Some(true)
    {
        return Ok(JsValue::NULL);
    }
    let new = Json(call.send_raw(request).await?);
    // A lost upload is recognised by its name and size, which the old asset may share.
    if new.id("id") > old.and_then(|old| old.id("id")) { Ok(new.0) } else { Err(jobs::unproven_asset(&asset.name)) }
}

/// The server gives no checksum, so only a download can tell. `None` if that fails, as with the job's own token.
async fn has_content(call: &Call, asset: &Json, content: &Blob) -> Option<bool> {
    if asset.at("size").0 != content.size() || asset.text_or_empty("type") == "external" {
        return Some(false);
    }
    // Not `browser_download_url`, which goes by name, and on the server's public address.
    let root = call.base.url.strip_prefix(&call.base.origin)?.strip_suffix("/api/v1")?;
    let path = [root, "/attachments/", &url::segment(&asset.text("uuid")?)?].concat();
    let stream =
        Box::pin(download::streamed(call, Request { is_outside_api: true, ..Request::get(path) })).await.ok()?;
    compare::stream_with_blob(&stream, content).await.ok()
}

/// Fails if another process has put other bytes in place of one of `ours`, which would leave a mix of two builds.
pub async fn require_kept(call: &Call, assets: &[Asset], ours: &[Json], now: &[Json]) -> Result<()> {
    for Asset { name, content } in assets {
        let own_id = newest(ours, name).and_then(|own| own.id("id"));
        if let Some(rival) = newest(now, name).filter(|kept| kept.id("id") > own_id)
            && has_content(call, rival, content).await == Some(false)
        {
            return Err(jobs::replaced_asset(name));
        }
    }
    Ok(())
}

/// Deletes each stored asset that has a successor, under the names of `assets` only. Resolves whether there was any.
pub async fn delete_replaced(call: &Call, release: u64, assets: &[Asset], stored: &[Json]) -> Result<bool> {
    let replaced = stored.iter().filter_map(|asset| {
        let name = asset.text("name").filter(|name| assets.iter().any(|ours| ours.name == *name))?;
        asset.id("id").filter(|id| Some(*id) < newest(stored, &name).and_then(|newest| newest.id("id")))
    });
    let replaced: Vec<u64> = replaced.collect();
    let is_any = !replaced.is_empty();
    steps::delete_all(call, &format!("releases/{release}/assets"), replaced).await.map(|()| is_any)
}
