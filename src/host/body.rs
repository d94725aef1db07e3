//! A reply's body as it arrives.
//!
//! WebAssembly memory never shrinks. So chunks wait in JavaScript and cross once the size is known,
//! and a body that is refused costs nothing lasting.

use super::bytes;
use wasm_bindgen::JsValue;

pub enum BodyFault {
    Dropped(JsValue),
    TooLarge,
    NotABody,
}

pub struct Body {
    gathered: Vec<u8>,
    waiting: Vec<(JsValue, usize)>,
    length: usize,
    limit: u64,
}

impl Body {
    pub fn new(limit: u64) -> Self {
        Self { gathered: Vec::new(), waiting: Vec::new(), length: 0, limit }
    }

    pub(super) fn push(&mut self, chunk: JsValue) -> Result<(), BodyFault> {
        let length = bytes::length(&chunk).ok_or(BodyFault::NotABody)?;
        self.length = self.length.checked_add(length).ok_or(BodyFault::TooLarge)?;
        self.waiting.push((chunk, length));
        if self.length as u64 > self.limit { Err(BodyFault::TooLarge) } else { Ok(()) }
    }

    pub(super) fn gather(&mut self) -> Result<(), BodyFault> {
        self.gathered.try_reserve(self.length - self.gathered.len()).map_err(|_| BodyFault::TooLarge)?;
        let append = |(chunk, length)| bytes::append(&mut self.gathered, &chunk, length);
        self.waiting.drain(..).try_for_each(append).map_err(BodyFault::Dropped)
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>, BodyFault> {
        self.gather().map(|()| self.gathered)
    }
}
