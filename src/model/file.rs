//! What `/contents` sends and takes.

use super::json::{self, Malformed, Text};
use serde::{Deserialize, de::IgnoredAny};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Contents {
    r#type: Option<String>,
    content: Option<String>,
    size: Option<u64>,
    sha: Text,
    last_commit_sha: Text,
}

pub struct File {
    /// Absent when the file is too large for `/contents`.
    pub bytes: Option<Vec<u8>>,
    pub size: u64,
    pub sha: String,
    pub last_commit_sha: String,
}

impl File {
    /// What the server would have answered to the write that made this file, which was read from `json`.
    pub fn write_reply(&self, json: &[u8]) -> Vec<u8> {
        let commit: Vec<u8> = self.last_commit_sha.bytes().filter(u8::is_ascii_hexdigit).collect();
        [br#"{"content":"#, json, br#","commit":{"sha":""#, &commit, br#""}}"#].concat()
    }
}

/// The JSON object `fields`, with `content` added. Base64 needs no escaping, so it skips the serializer.
pub fn write_body(fields: String, content: &[u8]) -> Option<Vec<u8>> {
    let mut json = fields.into_bytes();
    json.pop();
    json.extend(if json.len() > 1 { &br#","content":""#[..] } else { br#""content":""# });
    json.try_reserve_exact(base64_simd::STANDARD.encoded_length(content.len()) + 2).ok()?;
    base64_simd::STANDARD.encode_append(content, &mut json);
    json.extend(br#""}"#);
    Some(json)
}

pub enum Entry {
    File(File),
    /// `dir`, `symlink` or `submodule`.
    Other(String),
}

impl Entry {
    pub fn decode(body: &[u8]) -> Result<Self, Malformed> {
        if body.trim_ascii_start().starts_with(b"[") {
            return json::parse::<IgnoredAny>(body).map(|_| Self::Other("dir".to_owned()));
        }
        let Contents { r#type, content, size, sha, last_commit_sha } = json::object(body)?;
        if let Some(kind) = r#type.filter(|kind| kind != "file") {
            return Ok(Self::Other(kind));
        }
        let bytes = match (content, size) {
            (None, None) => return Err(Malformed::WrongShape),
            (content, _) => base64_simd::forgiving_decode_to_vec(content.unwrap_or_default().as_bytes())
                .map_err(|_| Malformed::WrongShape)?,
        };
        // Over the server's limit, `content` is null or empty and only `size` tells.
        let size = size.unwrap_or(0);
        let bytes = (!bytes.is_empty() || size == 0).then_some(bytes);
        Ok(Self::File(File { bytes, size, sha: sha.0, last_commit_sha: last_commit_sha.0 }))
    }
}
