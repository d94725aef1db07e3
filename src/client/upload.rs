//! Bodies that are not JSON: choosing their form for a route, and checking that they can be sent.

use super::{Body, Call, Request};
use crate::{
    error::{Result, expected, faults, transfers},
    host::{
        blob::{self, Blob, Part},
        globals::unique_id,
        json::Json,
        value,
    },
    input::{Input, Payload},
    routes::Format,
};
use wasm_bindgen::JsValue;

/// Above this a body is streamed, which shows its progress and keeps it out of memory.
const LARGEST_WHOLE: f64 = (1 << 20) as f64;
const FILE_FIELD: &str = "attachment";

/// `format` is what the route takes, if the route is known.
pub fn attach(request: &mut Request, input: &Input, format: Option<Format>) -> Result<()> {
    let parts = match (input.payload()?, format) {
        (Payload::Form(_) | Payload::Bytes(_), Some(Format::Json)) => {
            return Err(input.refuse(expected::json_route));
        }
        (Payload::Data, Some(Format::Multipart)) => return Err(input.refuse(expected::upload)),
        (Payload::Data | Payload::Form(_), Some(Format::Text)) => {
            request.body = Body::Text(input.js_text()?);
            return Ok(());
        }
        (Payload::Data, _) => {
            request.body = Body::Json(input.json()?);
            return Ok(());
        }
        (Payload::Bytes(blob), Some(Format::Multipart)) => {
            let name =
                request.query.get("name").filter(|name| !name.is_empty()).map(str::to_owned).or_else(|| blob.name());
            vec![(
                FILE_FIELD.to_owned(),
                Part::File(blob, name.ok_or_else(|| input.refuse_unquoted(expected::file_name))?),
            )]
        }
        (Payload::Bytes(blob), _) => {
            request.body = Body::Blobs(vec![blob.clone()], blob.media_type());
            return Ok(());
        }
        (Payload::Form(parts), _) => parts,
    };
    note_file(request, &parts);
    request.body = multipart(parts).map_err(|thrown| input.refuse_unquoted(expected::upload).caused_by(thrown))?;
    Ok(())
}

/// Keeps the name and size that the server will list the file under.
fn note_file(request: &mut Request, parts: &[(String, Part)]) {
    let file = parts.iter().find_map(|(field, part)| match part {
        Part::File(blob, name) if field == FILE_FIELD => Some((blob.size(), name)),
        _ => None,
    });
    // A form would deliver such a name escaped or cut.
    if let Some((_, name)) = file.filter(|(_, name)| name.contains(['"', '/', '\\', '\r', '\n']))
        && request.query.get("name").is_none()
    {
        request.query.push("name", name);
    }
    let name = request.query.get("name").filter(|name| !name.is_empty()).or(file.map(|(_, name)| name.as_str()));
    request.facts = Some(Json(value::object(&[("name", name.into()), ("size", file.map(|(size, _)| size).into())])));
}

/// Fetch encodes a small form. A large one is laid out here, since only a `Blob` can be read piece by piece.
fn multipart(parts: Vec<(String, Part)>) -> std::result::Result<Body, JsValue> {
    let size = |(_, part): &(String, Part)| if let Part::File(blob, _) = part { blob.size() } else { 0.0 };
    if parts.iter().map(size).sum::<f64>() <= LARGEST_WHOLE {
        return Ok(Body::Form(parts));
    }
    let boundary = ["forgejo-api-", &unique_id()].concat();
    let escape = |name: &str| name.replace('"', "%22").replace('\r', "%0D").replace('\n', "%0A");
    let (mut blobs, text) = (Vec::new(), |text: String| Blob::of(text.into(), ""));
    for (field, part) in parts {
        let (details, content) = match part {
            Part::Text(content) => (String::new(), text(content)?),
            Part::File(blob, name) => {
                (format!("; filename=\"{}\"\r\nContent-Type: {}", escape(&name), blob.media_type()), blob)
            }
        };
        let head =
            format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{}\"{details}\r\n\r\n", escape(&field));
        blobs.extend([text(head)?, content, text("\r\n".to_owned())?]);
    }
    blobs.push(text(format!("--{boundary}--\r\n"))?);
    Ok(Body::Blobs(blobs, format!("multipart/form-data; boundary={boundary}")))
}

pub(super) fn size(blobs: &[Blob]) -> f64 {
    blobs.iter().map(Blob::size).sum()
}

pub(super) fn is_streamed(body: &Body) -> bool {
    matches!(body, Body::Blobs(blobs, _) if size(blobs) > LARGEST_WHOLE)
}

/// Refuses what cannot be sent whole, and reads the files of a small body into memory. If one of those changed while
/// fetch encoded it, Node 26 would end the process.
pub async fn load(body: &mut Body, input: &Input) -> Result<()> {
    let is_small = !is_streamed(body);
    let blobs: Vec<&mut Blob> = match body {
        Body::Blobs(blobs, _) => blobs.iter_mut().collect(),
        Body::Form(parts) => parts.iter_mut().filter_map(|(_, part)| part.blob()).collect(),
        _ => return Ok(()),
    };
    let changed = || input.refuse_unquoted(expected::unchanged_file);
    for blob in blobs {
        if blob.is_huge().await.map_err(|thrown| changed().caused_by(thrown))? {
            return Err(input.refuse_unquoted(transfers::under_4_gib));
        } else if is_small && !blob.load().await.map_err(|thrown| changed().caused_by(thrown))? {
            return Err(changed());
        }
    }
    Ok(())
}

/// A large JSON body as a blob, so that it is streamed. A `fetchImpl` is promised a string.
pub(super) fn large_json(call: &Call, body: &Body) -> Option<Body> {
    let Body::Json(text) = body else { return None };
    let is_large = f64::from(value::text_length(text)?) > LARGEST_WHOLE && call.hooks.fetch().is_none();
    let blob = is_large.then(|| Blob::of(text.clone(), "").ok())??;
    Some(Body::Blobs(vec![blob], "application/json".to_owned()))
}

/// What fetch is given for a body that is not streamed.
pub(super) fn whole(body: &Body) -> Result<Option<JsValue>> {
    Ok(match body {
        Body::None => None,
        Body::Json(value) | Body::Text(value) => Some(value.clone()),
        Body::Form(parts) => {
            Some(blob::form_of(parts).map_err(|thrown| faults::no_global("FormData").caused_by(thrown))?)
        }
        Body::Blobs(blobs, _) => blobs.first().map(Blob::value),
    })
}
