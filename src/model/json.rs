//! Lenient decoding: any field may be missing or `null`, but a wrong type is a wrong reply.

use serde::{Deserialize, Deserializer, Serialize, de::IgnoredAny};

/// Why a 2xx body is of no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// Empty, or ends in mid-JSON. Node does not always report a cut.
    Cut,
    NotJson,
    WrongShape,
}

impl Malformed {
    /// Explains a body that failed to decode.
    pub fn diagnose(body: &[u8]) -> Self {
        match serde_json::from_slice::<IgnoredAny>(body) {
            Ok(_) => Self::WrongShape,
            Err(error) if error.is_eof() => Self::Cut,
            Err(_) => Self::NotJson,
        }
    }
}

pub fn list<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<Vec<T>, Malformed> {
    serde_json::from_slice(body).map_err(|_| Malformed::diagnose(body))
}

pub fn object<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, Malformed> {
    // Serde would also build a struct from an array.
    let is_object = body.trim_ascii_start().starts_with(b"{");
    is_object.then(|| serde_json::from_slice(body).ok()).flatten().ok_or_else(|| Malformed::diagnose(body))
}

/// A field whose `null` reads as the type's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Lenient<T>(pub T);

pub type Text = Lenient<String>;

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Option::deserialize(deserializer)?.unwrap_or_default()))
    }
}

impl<T> std::ops::Deref for Lenient<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// An item of a paged list.
pub trait Listed {
    /// What tells it from the other items, if the reply has that field.
    fn key(&self) -> Option<u64>;
}

pub fn number_key(number: u64) -> Option<u64> {
    (number > 0).then_some(number)
}

pub fn text_key(text: &str) -> Option<u64> {
    (!text.is_empty()).then(|| crate::rules::fingerprint(text))
}
