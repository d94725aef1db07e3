//! Large blobs as one stream that shows its progress, and is never in memory whole.

use super::{
    blob::{self, Blob},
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
const SLICE_BYTES: u64 = 1 << 24;
/// Handed over at a time. The next demand for one shows that the upload has moved.
const PIECE_BYTES: u64 = 1 << 18;

pub struct Pieces {
    /// Each with where it starts and ends in its blob.
    slices: VecDeque<(Blob, u64, u64)>,
    /// Of the slice under way, with how many bytes it still owes.
    open: Option<(Reader, u64)>,
    /// The rest of a chunk that was larger than a piece.
    held: Rc<RefCell<VecDeque<JsValue>>>,
    has_moved: Rc<Cell<bool>>,
}

impl Pieces {
    pub fn new(blobs: &[Blob], has_moved: Rc<Cell<bool>>) -> Self {
        let mut slices = VecDeque::new();
        for blob in blobs {
            let size = blob.size() as u64;
            for start in (0..size).step_by(SLICE_BYTES as usize) {
                slices.push_back((blob.clone(), start, size.min(start + SLICE_BYTES)));
            }
        }
        Self { slices, open: None, held: Rc::default(), has_moved }
    }

    /// Whether it has added anything.
    async fn read(&mut self, mut reader: Reader, owed: u64, sink: &Sink) -> Result<bool, JsValue> {
        let (sink, held, total) = (sink.clone(), self.held.clone(), Rc::new(Cell::new(0)));
        let added = total.clone();
        let take = move |(chunk, length): Chunk| {
            let (length, piece) = (length as u32, PIECE_BYTES as u32);
            if length > piece {
                let part = |at| chunk.unchecked_ref::<Uint8Array>().subarray(at, at + piece);
                held.borrow_mut().extend((piece..length).step_by(piece as usize).map(|at| part(at).into()));
                sink.push(&part(0));
            } else {
                sink.push(&chunk);
            }
            added.set(added.get() + u64::from(length));
            added.get() < PIECE_BYTES
        };
        match (reader.feed(Box::new(take)).await, owed.checked_sub(total.get())) {
            (Ok(true), Some(0)) => {}
            (Ok(false), Some(owed)) => self.open = Some((reader, owed)),
            (Err(BodyFault::Dropped(thrown)), _) => return Err(thrown),
            _ => return Err(blob::changed()),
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
            loop {
                if let Some((reader, owed)) = self.open.take() {
                    if self.read(reader, owed, sink).await? {
                        return Ok(());
                    }
                } else if let Some((blob, start, end)) = self.slices.pop_front() {
                    self.open = Some((Reader::of(&blob.stream(start as f64, end as f64)?)?, end - start));
                } else {
                    sink.close();
                    return Ok(());
                }
            }
        })
    }
}
