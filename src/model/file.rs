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
    pub content: Content,
    pub sha: String,
    pub last_commit_sha: String,
}

pub enum Content {
    Here(Vec<u8>),
    /// Too large for `/contents`, with its size.
    Large(u64),
    /// In Git LFS, with its size. `/contents` and `/raw` give only its pointer.
    InLfs(u64),
}

/// The size that a Git LFS pointer names. Forgejo does not mark pointers, so only their text tells.
pub fn lfs_size(bytes: &[u8]) -> Option<u64> {
    const LONGEST_POINTER: usize = 1024;
    let rest = bytes.strip_prefix(b"version https://git-lfs.github.com/spec/v1\noid sha256:")?;
    let text = str::from_utf8(rest).ok().filter(|_| bytes.len() < LONGEST_POINTER)?;
    text.lines().nth(1)?.strip_prefix("size ")?.parse().ok()
}

pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    base64_simd::forgiving_decode_to_vec(text.as_bytes()).ok()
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
    /// In an empty repository, Forgejo answers every path with `[]`. Git has no empty directories.
    Missing,
}

impl Entry {
    pub fn decode(body: &[u8]) -> Result<Self, Malformed> {
        if body.trim_ascii_start().starts_with(b"[") {
            return json::parse::<Vec<IgnoredAny>>(body)
                .map(|entries| if entries.is_empty() { Self::Missing } else { Self::Other("dir".to_owned()) });
        }
        let Contents { r#type, content, size, sha, last_commit_sha } = json::object(body)?;
        let is_described = r#type.is_some() || size.is_some();
        if let Some(kind) = r#type.filter(|kind| kind != "file") {
            return Ok(Self::Other(kind));
        }
        if content.is_none() && size.is_none() {
            return Err(Malformed::WrongShape);
        }
        let bytes = from_base64(&content.unwrap_or_default()).ok_or(Malformed::WrongShape)?;
        let content = match (lfs_size(&bytes).filter(|_| is_described), size) {
            (Some(size), _) => Content::InLfs(size),
            // Over the server's limit, `content` is null or empty and only `size` tells.
            (None, Some(size @ 1..)) if bytes.is_empty() => Content::Large(size),
            _ => Content::Here(bytes),
        };
        Ok(Self::File(File { content, sha: sha.0, last_commit_sha: last_commit_sha.0 }))
    }
}
