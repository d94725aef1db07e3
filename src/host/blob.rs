//! Files to upload. They stay in JavaScript, since WebAssembly memory never shrinks.

use super::{bytes, pending::Pending, value};
use wasm_bindgen::prelude::*;
use web_sys::ReadableStream;

type Thrown<T> = Result<T, JsValue>;

#[derive(Clone)]
pub struct Blob {
    inner: web_sys::Blob,
    /// A caller's blob does not say whether it is one.
    may_be_file: bool,
}

/// A form's field: a text, or a file and its name.
#[derive(Clone)]
pub enum Part {
    Text(String),
    File(Blob, String),
}

impl Part {
    pub fn blob(&mut self) -> Option<&mut Blob> {
        if let Self::File(blob, _) = self { Some(blob) } else { None }
    }
}

impl Blob {
    /// A `Blob` as it is, or a copy of any bytes.
    pub fn from_value(candidate: &JsValue) -> Option<Thrown<Self>> {
        match value::kind(candidate).as_str() {
            "Blob" | "File" => Some(Ok(Self { inner: candidate.clone().unchecked_into(), may_be_file: true })),
            kind if kind == "ArrayBuffer" || bytes::is_view(candidate) => Some(Self::of(candidate.clone(), "")),
            _ => None,
        }
    }

    /// Of a string or of bytes. Blobs are never joined: Bun leaves out those that are files.
    pub fn of(content: JsValue, media_type: &str) -> Thrown<Self> {
        let options = value::object(&[("type", media_type.into())]);
        let inner =
            web_sys::Blob::new_with_blob_sequence_and_options(&value::array([content]), options.unchecked_ref())?;
        Ok(Self { inner, may_be_file: false })
    }

    /// Puts a copy in memory in place of what may be a file.
    pub async fn load(&mut self) -> Thrown<()> {
        // jsdom's blobs, which are never files, cannot be read so.
        if self.may_be_file && value::get(&self.inner, "arrayBuffer").is_function() {
            let size = self.size();
            *self = Self::of(Pending::of(value::call_method(&self.inner, "arrayBuffer")).await?, &self.media_type())?;
            return if self.size() == size { Ok(()) } else { Err(changed()) };
        }
        Ok(())
    }

    pub fn value(&self) -> JsValue {
        self.inner.clone().into()
    }

    pub fn size(&self) -> f64 {
        value::get(&self.inner, "size").as_f64().unwrap_or(0.0)
    }

    pub fn name(&self) -> Option<String> {
        value::get(&self.inner, "name").as_string().filter(|name| !name.is_empty())
    }

    pub fn media_type(&self) -> String {
        let given = value::get(&self.inner, "type").as_string().filter(|media_type| !media_type.is_empty());
        given.unwrap_or_else(|| "application/octet-stream".to_owned())
    }

    pub fn stream(&self, start: f64, end: f64) -> Thrown<ReadableStream> {
        value::call_method(&*self.inner.slice_with_f64_and_f64(start, end)?, "stream").map(JsCast::unchecked_into)
    }
}

/// In the words that Node throws when a file has changed since it was opened. Bun throws nothing.
pub fn changed() -> JsValue {
    js_sys::Error::new("The blob could not be read").into()
}

/// The fields of a `FormData`.
pub fn parts_of(form: &JsValue) -> Thrown<Vec<(String, Part)>> {
    let mut parts = Vec::new();
    for pair in value::items(form)? {
        let content = value::item(&pair, 1)?;
        let part = Blob::from_value(&content).transpose()?.map_or_else(
            || Part::Text(value::display(&content)),
            |blob| Part::File(blob.clone(), blob.name().unwrap_or_default()),
        );
        parts.push((value::display(&value::item(&pair, 0)?), part));
    }
    Ok(parts)
}

pub fn form_of(parts: &[(String, Part)]) -> Thrown<JsValue> {
    let form = web_sys::FormData::new()?;
    for (field, part) in parts {
        match part {
            Part::Text(text) => form.append_with_str(field, text)?,
            Part::File(blob, name) => form.append_with_blob_and_filename(field, &blob.inner, name)?,
        }
    }
    Ok(form.into())
}
