//! A reply's body as it arrives.
//!
//! WebAssembly memory never shrinks. So chunks wait in JavaScript, and cross only if they are to be decoded here.

use super::{
    bytes,
    reader::{BodyFault, Chunk},
    response::Response,
    timer::{Progress, Timer},
};
use wasm_bindgen::JsValue;

/// An always-ready stream of tiny chunks would fill the heap, and starve the timers that could stop it.
const CHUNKS_BETWEEN_PAUSES: usize = 16_384;

#[derive(Default)]
pub struct Body {
    chunks: Vec<Chunk>,
    length: usize,
}

impl Body {
    /// It keeps what has arrived if this fails or is dropped.
    pub async fn read(&mut self, response: &Response, limit: u64, progress: Option<Progress>) -> Result<(), BodyFault> {
        let (mut reader, mut joined) = (response.reader()?, 0);
        while let Some((array, length)) = reader.next().await? {
            self.length = self.length.checked_add(length).ok_or(BodyFault::TooLarge)?;
            self.chunks.push((array, length));
            if self.length as u64 > limit {
                return Err(BodyFault::TooLarge);
            }
            progress.iter().filter(|_| length > 0).for_each(Progress::note);
            if self.chunks.len() - joined == CHUNKS_BETWEEN_PAUSES {
                let recent = bytes::join(&self.chunks.split_off(joined)).map_err(|_| BodyFault::TooLarge)?;
                self.chunks.push(recent);
                joined += 1;
                Timer::new(0.0).await;
            }
        }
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
        bytes::join(&self.chunks).map(|(array, _)| array).map_err(|_| BodyFault::TooLarge)
    }
}
