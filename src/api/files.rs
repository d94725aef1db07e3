//! Files in the repository.

use crate::{
    client::{Call, Finding, Reply, Request},
    error::{Error, Expected, Fault, Result},
    host::{bytes, value},
    input::{Args, Input},
    model::{
        file::{self, Entry, File},
        json::Malformed,
    },
    rules::url::{self, Query},
};
use wasm_bindgen::JsValue;

methods! { "getFileContents" => get, "createFile" => create, "updateFile" => update }

struct Place {
    name: String,
    encoded: String,
    /// The default branch when absent.
    git_ref: Option<String>,
}

impl Place {
    fn new(path: &Input, git_ref: Option<String>) -> Result<Self> {
        let name = path.file_path()?;
        Ok(Self { encoded: url::segments(&name).ok_or_else(|| path.refuse(Expected::Path))?, name, git_ref })
    }

    fn path(&self, call: &Call, endpoint: &str) -> Result<String> {
        call.path(&[endpoint, &self.encoded].concat())
    }

    fn request(&self, call: &Call, endpoint: &str, git_ref: Option<&str>) -> Result<Request<'static>> {
        let query = git_ref.map(|git_ref| Query::default().with("ref", git_ref));
        Ok(Request::get(self.path(call, endpoint)?).query(query.unwrap_or_default()))
    }

    /// The file's entry, and whatever `keep` wants of the reply that held it.
    async fn entry<K>(&self, call: &Call, keep: fn(&[u8]) -> K) -> Result<(File, K)> {
        let request = self.request(call, "/contents/", self.git_ref.as_deref())?;
        match call.send(request, |reply| Ok((Entry::decode(&reply.body)?, keep(&reply.body)))).await? {
            (Entry::File(file), kept) => Ok((file, kept)),
            (Entry::Other(kind), _) => Err(Fault::NotAFile { path: self.name.clone(), kind }.into()),
        }
    }

    /// Hands the file's bytes to `take` without copying them, since they may be many.
    async fn with_bytes<T>(&self, call: &Call, file: &File, take: impl Fn(&[u8]) -> T) -> Result<T> {
        if let Some(bytes) = &file.bytes {
            return Ok(take(bytes));
        }
        // Reading at the file's last commit keeps the bytes and the sha together if the branch moves.
        let commit = Some(file.last_commit_sha.as_str()).filter(|sha| !sha.is_empty());
        // Bytes have no syntax to show a cut, so the size must.
        let whole = |reply: &Reply| {
            (reply.body.len() as u64 == file.size).then(|| take(&reply.body)).ok_or(Malformed::Cut)
        };
        call.send(self.request(call, "/raw/", commit.or(self.git_ref.as_deref()))?, whole).await
    }
}

async fn get(call: &Call, args: &Args) -> Result<JsValue> {
    let git_ref = args.at(1, "ref").optional(Input::name)?.unwrap_or_else(|| "main".to_owned());
    let place = Place::new(&args.at(0, "path"), Some(git_ref))?;
    let encoding =
        args.at(2, "options").field("encoding")?.optional(|name| name.choice(&["utf8", "utf-8", "bytes"]))?;

    let convert = |content: &[u8]| match encoding {
        Some("bytes") => bytes::to_array(content).ok_or(Fault::OutOfMemory),
        _ => bytes::decode_utf8(content).ok_or_else(|| match str::from_utf8(content) {
            Ok(_) => Fault::OutOfMemory,
            Err(_) => Fault::NotText(place.name.clone()),
        }),
    };
    let (file, ()) = place.entry(call, |_| ()).await?;
    let content = place.with_bytes(call, &file, convert).await?;
    Ok(value::object(&[("content", content?), ("sha", file.sha.into())]))
}

async fn create(call: &Call, args: &Args) -> Result<JsValue> {
    write(call, args, "POST", None).await
}

async fn update(call: &Call, args: &Args) -> Result<JsValue> {
    write(call, args, "PUT", Some(args.at(1, "change").field("sha")?.name()?.to_ascii_lowercase())).await
}

async fn write(call: &Call, args: &Args, method: &'static str, sha: Option<String>) -> Result<JsValue> {
    let change = args.at(1, "change");
    let place = Place::new(&args.at(0, "path"), change.field("branch")?.optional(Input::name)?)?;
    let commit = value::json_object(&[
        ("message", change.field("message")?.optional(Input::checked_text)?.into()),
        ("branch", place.git_ref.as_deref().into()),
        ("sha", sha.as_deref().into()),
    ]);
    let content = change.field("content")?.content()?;

    let body = file::write_body(commit.as_string().unwrap_or_default(), &content)
        .and_then(|json| bytes::decode_utf8(&json))
        .ok_or(Fault::OutOfMemory)?;
    let look = async |call, _| look(call, &place, &content, sha.as_deref()).await;
    let request = Request::new(method, place.path(call, "/contents/")?).json_text(body);
    call.send(request.checked_by(&look), Reply::raw_or_null).await
}

async fn look(call: Call, place: &Place, content: &[u8], sha_before: Option<&str>) -> Result<Finding> {
    let compare = async {
        let (file, json) = place.entry(&call, <[u8]>::to_vec).await?;
        Ok(if place.with_bytes(&call, &file, |held| held == content).await? {
            Finding::Landed(file.write_reply(&json))
        } else if sha_before == Some(&file.sha) {
            Finding::Absent
        } else {
            Finding::Superseded
        })
    };
    compare.await.or_else(|error: Error| match error.fault {
        _ if error.status == Some(404) && sha_before.is_none() => Ok(Finding::Absent),
        Fault::NotAFile { .. } => Ok(Finding::Superseded),
        _ => Err(error),
    })
}
