//! Files in the repository.

use crate::{
    client::{Call, file::Place},
    error::{Result, expected},
    host::value,
    input::{Args, Input},
};
use wasm_bindgen::JsValue;

methods! {
    "getFileContents" => get.options(2, &[&["encoding"]]),
    "createFile" => create.writes().options(1, &[&["content", "message", "branch"]]),
    "updateFile" => update.writes().options(1, &[&["content", "sha", "message", "branch"]]),
}

pub fn place(call: &Call, args: &Args, git_ref: &Input) -> Result<Place> {
    let path = args.at(0, "path");
    let (name, git_ref) = (path.file_path()?, git_ref.optional(Input::trimmed_text)?);
    Place::new(&call.repository()?.path, name, git_ref).ok_or_else(|| path.refuse(expected::path))
}

async fn get(call: &Call, args: &Args) -> Result<JsValue> {
    let place = place(call, args, &args.at(1, "ref"))?;
    let encoding = args.at(2, "options").option("encoding", |name| name.choice(&["utf8", "utf-8", "bytes"]))?;
    let (mut file, _) = place.entry(call, false).await?;
    let bytes = place.bytes(call, &mut file).await?;
    let content = if encoding == Some("bytes") { bytes.to_array() } else { bytes.to_text(&place.name) };
    Ok(value::object(&[("content", content?), ("sha", file.sha.into())]))
}

async fn create(call: &Call, args: &Args) -> Result<JsValue> {
    write(call, args, None).await
}

async fn update(call: &Call, args: &Args) -> Result<JsValue> {
    write(call, args, Some(args.at(1, "change").field("sha")?.trimmed_text()?.to_ascii_lowercase())).await
}

async fn write(call: &Call, args: &Args, sha: Option<String>) -> Result<JsValue> {
    let change = args.at(1, "change");
    let place = place(call, args, &change.field("branch")?)?;
    let message = change.option("message", Input::js_text)?.into();
    let request = place.write(&change.field("content")?.content()?, message, sha.as_deref())?;
    call.send_raw(request).await
}
