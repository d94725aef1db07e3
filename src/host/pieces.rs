//! A large `Blob` as a stream that shows its progress, and is never in memory whole.

use super::{
    blob::Blob,
    body::{BodyFault, Chunk},
    reader::Reader,
    stream::{Producer, Sink},
};
use futures_util::future::LocalBoxFuture;
use js_sys::Uint8Array;
use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};
use wasm_bindgen::prelude::*;

/// A blob in memory is read as one chunk, and copied, so it is taken in slices. Each opens a file anew.
const SLICE_BYTES: f64 = (1 << 24) as f64;
/// Handed over at a time. The next demand for one shows that the upload has moved.
const PIECE_BYTES: usize = 1 << 18;

pub struct Pieces {
    blob: Blob,
    next_slice: f64,
    reader: Option<Reader>,
    /// The rest of a chunk that was larger than a piece.
    held: Rc<RefCell<VecDeque<JsValue>>>,
    has_moved: Rc<Cell<bool>>,
}

impl Pieces {
    pub fn new(blob: Blob, has_moved: Rc<Cell<bool>>) -> Self {
        Self { blob, next_slice: 0.0, reader: None, held: Rc::default(), has_moved }
    }

    /// Whether it has added anything.
    async fn read(&mut self, sink: &Sink) -> Result<bool, JsValue> {
        let mut reader = match self.reader.take() {
            Some(reader) => reader,
            None => {
                self.next_slice += SLICE_BYTES;
                Reader::of(&self.blob.stream(self.next_slice - SLICE_BYTES, self.next_slice)?)?
            }
        };
        let (sink, held, total) = (sink.clone(), self.held.clone(), Rc::new(Cell::new(0)));
        let added = total.clone();
        let take = move |(chunk, length): Chunk| {
            if length > PIECE_BYTES {
                let part = |at| chunk.unchecked_ref::<Uint8Array>().subarray(at as u32, (at + PIECE_BYTES) as u32);
                held.borrow_mut().extend((PIECE_BYTES..length).step_by(PIECE_BYTES).map(|at| part(at).into()));
                sink.push(&part(0));
            } else {
                sink.push(&chunk);
            }
            added.set(added.get() + length);
            added.get() < PIECE_BYTES
        };
        match reader.feed(Box::new(take)).await {
            Ok(has_ended) => self.reader = (!has_ended).then_some(reader),
            Err(BodyFault::Dropped(thrown)) => return Err(thrown),
            Err(_) => return Err(JsValue::UNDEFINED),
        }
        Ok(total.get() > 0)
    }
}

impl Producer for Pieces {
    fn fill<'a>(&'a mut self, sink: &'a Sink) -> LocalBoxFuture<'a, Result<(), JsValue>> {
        Box::pin(async move {
            self.has_moved.set(true);
            let held = self.held.borrow_mut().pop_front();
            if let Some(piece) = held {
                sink.push(&piece);
                return Ok(());
            }
            while self.reader.is_some() || self.next_slice < self.blob.size() {
                if self.read(sink).await? {
                    return Ok(());
                }
            }
            sink.close();
            Ok(())
        })
    }
}
