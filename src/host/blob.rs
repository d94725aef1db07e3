//! Files to upload. They stay in JavaScript, since WebAssembly memory never shrinks.

use super::{bytes, promise, value};
use wasm_bindgen::prelude::*;

type Thrown<T> = Result<T, JsValue>;

#[derive(Clone)]
pub struct Blob {
    inner: web_sys::Blob,
    /// A caller's blob does not say whether it is a file.
    is_callers: bool,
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
            "Blob" | "File" => Some(Ok(Self { inner: candidate.clone().unchecked_into(), is_callers: true })),
            kind if kind == "ArrayBuffer" || bytes::is_view(candidate) => Some(Self::of(candidate.clone(), "")),
            _ => None,
        }
    }

    /// Of a string or of bytes. Blobs are never joined: Bun leaves out those that are files.
    pub fn of(content: JsValue, media_type: &str) -> Thrown<Self> {
        let options = value::object(&[("type", media_type.into())]);
        let inner =
            web_sys::Blob::new_with_blob_sequence_and_options(&value::array([content]), options.unchecked_ref())?;
        Ok(Self { inner, is_callers: false })
    }

    /// jsdom's blobs are never files, and cannot be read as one.
    fn may_be_file(&self) -> bool {
        self.is_callers && value::get(&self.inner, "arrayBuffer").is_function()
    }

    /// Whether it holds 4 GiB or more. Node keeps a file's size in 32 bits, so `size` alone cannot say.
    /// A mark that is appended to the blob lands at `size` only if that is its true end.
    pub async fn is_huge(&self) -> Thrown<bool> {
        const MARK: &str = "forgejo-api: end of the blob";
        let (size, marked_size) = (self.size(), self.size() + MARK.len() as f64);
        // Beyond this, `slice` ends the process.
        if marked_size > f64::from(u32::MAX) || !self.may_be_file() {
            return Ok(marked_size > f64::from(u32::MAX));
        }
        let marked = web_sys::Blob::new_with_blob_sequence(&value::array([self.value(), MARK.into()]))?;
        // Bun leaves a file out when it joins blobs, but gives its true size.
        if marked.size() != marked_size {
            return Ok(false);
        }
        Ok(promise::settled(value::call_method(&*marked.slice_with_f64(size)?, "text")).await? != MARK)
    }

    /// Puts a copy in memory in place of what may be a file. Resolves whether its size is still the same.
    pub async fn load(&mut self) -> Thrown<bool> {
        let size = self.size();
        if self.may_be_file() {
            let content = promise::settled(value::call_method(&self.inner, "arrayBuffer")).await?;
            *self = Self::of(content, &self.media_type())?;
        }
        Ok(self.size() == size)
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

    pub fn stream(&self, start: f64, end: f64) -> Thrown<JsValue> {
        value::call_method(&*self.inner.slice_with_f64_and_f64(start, end)?, "stream")
    }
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
