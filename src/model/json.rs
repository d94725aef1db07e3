//! Lenient decoding: any field may be missing or `null`, but a wrong type is a wrong reply.

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor, value::MapAccessDeserializer},
};
use std::{fmt, marker::PhantomData};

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

/// Validating the whole body at once, with SIMD, spares serde a check of every key and string.
pub fn parse<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, Malformed> {
    let parsed = simdutf8::basic::from_utf8(body).ok().and_then(|text| serde_json::from_str(text).ok());
    parsed.ok_or_else(|| Malformed::diagnose(body))
}

pub fn object<T: DeserializeOwned>(body: &[u8]) -> Result<T, Malformed> {
    parse(body).map(|Record(record)| record)
}

pub fn list<T: DeserializeOwned>(body: &[u8]) -> Result<Vec<T>, Malformed> {
    parse(body).map(|Records(records)| records)
}

/// A struct that must come from a JSON object. Left alone, serde also builds one from an array,
/// which would hide a wrong reply and double the decoder's size.
#[derive(Default)]
struct Record<T>(T);

/// An array of objects.
#[derive(Default)]
struct Records<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Record<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ObjectOnly<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectOnly<T> {
            type Value = T;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_map(ObjectOnly(PhantomData)).map(Self)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Records<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Vec::deserialize(deserializer)?.into_iter().map(|Record(record)| record).collect()))
    }
}

/// For `deserialize_with`: a nested object that may be `null`.
pub fn nested<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Lenient::deserialize(deserializer).map(|Lenient(Record(record))| record)
}

/// For `deserialize_with`: a nested array of objects that may be `null`.
pub fn nested_list<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    Lenient::deserialize(deserializer).map(|Lenient(Records(records))| records)
}

/// A field whose `null` reads as the type's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lenient<T>(pub T);

pub type Text = Lenient<String>;

impl<T: Plain> Serialize for Lenient<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// What a result holds besides `Text`, which the host layer serializes by its own way across.
pub trait Plain: Serialize {}
impl Plain for u64 {}
impl Plain for bool {}
impl Plain for Vec<Text> {}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for Lenient<T> {
    #[inline(never)]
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
    /// Without its key it is some other object, such as a proxy's `{"message": …}`.
    const NEEDS_KEY: bool = false;

    /// What tells it from the other items, if the reply has that field.
    fn key(&self) -> Option<u64>;
}

pub fn number_key(number: u64) -> Option<u64> {
    (number > 0).then_some(number)
}

pub fn text_key(text: &str) -> Option<u64> {
    (!text.is_empty()).then(|| crate::rules::fingerprint(text))
}
