//! One file of a repository: its true bytes, and the request that writes it.

use super::{Call, Reading, Reply, Request};
use crate::{
    error::{Code, Error, FailedRequest, Result, faults, phrases},
    host::{bytes, json::Json, value},
    model::{
        file::{self, Content, Entry, File},
        json::Malformed,
    },
    rules::{failure::NOT_FOUND, url},
};
use wasm_bindgen::JsValue;

#[derive(Clone)]
pub struct Place {
    /// `/repos/{owner}/{repo}`.
    repository: String,
    pub name: String,
    encoded: String,
    /// The default branch when absent.
    pub git_ref: Option<String>,
}

pub enum Bytes {
    Here(Vec<u8>),
    /// A `Uint8Array`, left in JavaScript because it may be large.
    Array(JsValue),
}

impl Bytes {
    pub fn to_array(&self) -> Result<JsValue> {
        match self {
            Self::Here(content) => bytes::to_array(content).ok_or_else(faults::out_of_memory),
            Self::Array(array) => Ok(array.clone()),
        }
    }

    pub fn to_text(&self, name: &str) -> Result<JsValue> {
        let text = match self {
            Self::Here(content) => bytes::decode_utf8(content),
            Self::Array(array) => bytes::array_to_text(array),
        };
        text.ok_or_else(|| faults::not_text(name, "encoding"))
    }

    pub fn is(&self, other: &[u8]) -> bool {
        match self {
            Self::Here(content) => content == other,
            Self::Array(array) => bytes::length(array) == Some(other.len()) && to_vec(array, other.len()) == other,
        }
    }
}

fn to_vec(array: &JsValue, length: usize) -> Vec<u8> {
    let mut content = Vec::new();
    let _ = bytes::append(&mut content, array, length);
    content
}

impl Place {
    /// `None` if the name could climb out of the repository.
    pub fn new(repository: &str, name: String, git_ref: Option<String>) -> Option<Self> {
        Some(Self { repository: repository.to_owned(), encoded: url::segments(&name)?, name, git_ref })
    }

    pub fn path(&self, endpoint: &str) -> String {
        [&self.repository, "/", endpoint, "/", &self.encoded].concat()
    }

    /// The file's entry, and the same as the server sent it if that is `wanted_raw`.
    pub async fn entry(&self, call: &Call, wanted_raw: bool) -> Result<(File, Json)> {
        let request = Request::get(self.path("contents")).with_optional("ref", self.git_ref.as_deref());
        let decode = |reply: &Reply| Ok((Entry::decode(&reply.body)?, wanted_raw.then(|| reply.raw()).transpose()?));
        match call.send(&request, decode).await? {
            (Entry::File(file), raw) => Ok((file, Json(raw.unwrap_or_default()))),
            (Entry::Missing, _) => {
                // As any other missing file is.
                let mut error = Error::new(Code::Http, "HTTP 404".into()).answered(NOT_FOUND);
                error.body = Some(["{\"message\":\"", &call.render(&phrases::empty_repository()), "\"}"].concat());
                error.request =
                    Some(FailedRequest { method: "GET", path: request.path, attempts: 1, id: String::new() });
                Err(error)
            }
            (Entry::Other(kind), _) => Err(faults::not_a_file(
                &self.name,
                match kind.as_str() {
                    "dir" => phrases::directory(),
                    "symlink" => phrases::symlink(),
                    "submodule" => phrases::submodule(),
                    other => other.into(),
                },
            )),
        }
    }

    /// Takes the content out of `file`.
    pub async fn bytes(&self, call: &Call, file: &mut File) -> Result<Bytes> {
        let (endpoint, size) = match &mut file.content {
            Content::Here(content) => return Ok(Bytes::Here(std::mem::take(content))),
            Content::Large(size) => ("raw", *size),
            Content::InLfs(size) => ("media", *size),
        };
        // Reading at the file's last commit keeps the bytes and the sha together if the branch moves.
        let git_ref = Some(file.last_commit_sha.as_str()).filter(|sha| !sha.is_empty()).or(self.git_ref.as_deref());
        let request = Request { reading: Reading::Bytes, ..Request::get(self.path(endpoint)) };
        let whole = |reply: &Reply| {
            let array = reply.array();
            match bytes::length(&array).unwrap_or_default() {
                length @ ..1024 if file::lfs_size(&to_vec(&array, length)) == Some(size) => Ok(None),
                length if length as u64 == size => Ok(Some(Bytes::Array(array))),
                _ => Err(Malformed::Cut),
            }
        };
        let bytes = call.send(&request.with_optional("ref", git_ref), whole).await?;
        bytes.ok_or_else(|| faults::missing_lfs_object(&self.name))
    }

    /// It replaces the blob `sha`, or creates the file if there is none.
    pub fn write(&self, content: &[u8], message: JsValue, sha: Option<&str>) -> Result<Request> {
        let commit = Json(value::object(&[
            ("message", message),
            ("branch", self.git_ref.as_deref().into()),
            ("sha", sha.into()),
        ]));
        let body = file::write_body(commit.stringify(), content).and_then(|json| bytes::decode_utf8(&json));
        let request = Request::new(if sha.is_some() { "PUT" } else { "POST" }, self.path("contents"));
        Ok(Request { facts: Some(commit), ..request.json_text(body.ok_or_else(faults::out_of_memory)?) })
    }
}
