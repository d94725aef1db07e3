//! A reply's body as it arrives.
//!
//! WebAssembly memory never shrinks. So chunks wait in JavaScript, and cross only if they are to be decoded here.

use super::bytes;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::JsValue;

/// An always-ready stream of tiny chunks would fill the heap, and starve the timers that could stop it.
const CHUNKS_BETWEEN_PAUSES: usize = 16_384;

pub enum BodyFault {
    Dropped(JsValue),
    TooLarge,
    NotABody,
}

/// What a body's stream gave, which should be a `Uint8Array`, and its size.
pub type Chunk = (JsValue, usize);

pub struct Body {
    chunks: Vec<Chunk>,
    /// How many of them are the result of joining others.
    joined: usize,
    length: usize,
    limit: u64,
}

impl Body {
    pub fn shared(limit: u64) -> Rc<RefCell<Self>> {
        Rc::new(RefCell::new(Self { chunks: Vec::new(), joined: 0, length: 0, limit }))
    }

    /// Whether it can take another without a pause.
    pub(super) fn push(&mut self, chunk: Chunk) -> bool {
        self.length = self.length.saturating_add(chunk.1);
        self.chunks.push(chunk);
        self.check_size().is_ok() && self.chunks.len() - self.joined < CHUNKS_BETWEEN_PAUSES
    }

    pub(super) fn check_size(&self) -> Result<(), BodyFault> {
        if self.length as u64 > self.limit || self.length == usize::MAX { Err(BodyFault::TooLarge) } else { Ok(()) }
    }

    pub(super) fn join_recent(&mut self) -> Result<(), BodyFault> {
        self.check_types()?;
        let recent = self.chunks.split_off(self.joined);
        let length = recent.iter().map(|(_, length)| length).sum();
        self.chunks.push((bytes::join(&recent).map_err(|_| BodyFault::TooLarge)?, length));
        self.joined += 1;
        Ok(())
    }

    pub fn to_vec(&self) -> Result<Vec<u8>, BodyFault> {
        self.check_types()?;
        let mut all = Vec::new();
        all.try_reserve_exact(self.length).map_err(|_| BodyFault::TooLarge)?;
        for (chunk, length) in &self.chunks {
            bytes::append(&mut all, chunk, *length).map_err(BodyFault::Dropped)?;
        }
        Ok(all)
    }

    pub fn to_array(&self) -> Result<JsValue, BodyFault> {
        self.check_types()?;
        bytes::join(&self.chunks).map_err(|_| BodyFault::TooLarge)
    }

    fn check_types(&self) -> Result<(), BodyFault> {
        self.chunks.iter().all(|(chunk, _)| bytes::is_array(chunk)).then_some(()).ok_or(BodyFault::NotABody)
    }
}
