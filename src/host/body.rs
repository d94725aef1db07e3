//! A reply's body as it arrives.
//!
//! WebAssembly memory never shrinks. So chunks wait in JavaScript, and cross only if they are to be decoded here.

use super::bytes;
use wasm_bindgen::JsValue;

pub enum BodyFault {
    Dropped(JsValue),
    TooLarge,
    NotABody,
}

/// A `Uint8Array`, and its length.
pub type Chunk = (JsValue, usize);

pub struct Body {
    chunks: Vec<Chunk>,
    /// How many of them are the result of joining others.
    joined: usize,
    length: usize,
    limit: u64,
}

impl Body {
    pub fn new(limit: u64) -> Self {
        Self { chunks: Vec::new(), joined: 0, length: 0, limit }
    }

    pub(super) fn push(&mut self, chunk: Chunk) -> Result<(), BodyFault> {
        self.length = self.length.checked_add(chunk.1).ok_or(BodyFault::TooLarge)?;
        self.chunks.push(chunk);
        if self.length as u64 > self.limit { Err(BodyFault::TooLarge) } else { Ok(()) }
    }

    pub(super) fn join_recent(&mut self) -> Result<(), BodyFault> {
        let recent = self.chunks.split_off(self.joined);
        let length = recent.iter().map(|(_, length)| length).sum();
        self.chunks.push((bytes::join(&recent).map_err(|_| BodyFault::TooLarge)?, length));
        self.joined += 1;
        Ok(())
    }

    pub fn to_vec(&self) -> Result<Vec<u8>, BodyFault> {
        let mut all = Vec::new();
        all.try_reserve_exact(self.length).map_err(|_| BodyFault::TooLarge)?;
        for (chunk, length) in &self.chunks {
            bytes::append(&mut all, chunk, *length).map_err(BodyFault::Dropped)?;
        }
        Ok(all)
    }

    pub fn to_array(&self) -> Result<JsValue, BodyFault> {
        bytes::join(&self.chunks).map_err(|_| BodyFault::TooLarge)
    }
}
