//! Feeding a large body to fetch piece by piece, which shows its progress and keeps it out of memory.

use crate::{
    error::{Error, Result, transfers},
    host::{
        blob::Blob,
        pipe::Pipe,
        promise::Background,
        reader::{BodyFault, Reader},
        timer::Progress,
    },
    rules::failure::Failure,
};
use js_sys::Uint8Array;
use std::{cell::Cell, rc::Rc};
use wasm_bindgen::{JsCast, JsValue};

/// A blob in memory is read as one chunk, and copied, so it is taken in slices. Each opens a file anew.
const SLICE_BYTES: u64 = 1 << 24;
/// Handed over at a time. Room for the next one shows that the upload has moved.
const PIECE_BYTES: u32 = 1 << 18;

/// For one fetch, since a stream can be read only once. Dropping it ends the upload.
pub struct StreamedBody {
    pub stream: JsValue,
    failure: Rc<Cell<Option<Error>>>,
    _task: Background,
}

impl StreamedBody {
    pub fn new(blobs: Vec<Blob>, progress: Progress) -> Result<Self> {
        let ((pipe, stream), failure) = (Pipe::new(1)?, Rc::new(Cell::new(None)));
        let report = failure.clone();
        let _task = Background::new(Box::pin(async move {
            match copy(&blobs, &pipe, &progress).await {
                Ok(()) => pipe.close(),
                Err(fault) => {
                    let mut error = transfers::changed_file().failing_as(Failure::Refused);
                    error.cause = if let BodyFault::Dropped(thrown) = fault { Some(thrown) } else { None };
                    report.set(Some(error));
                }
            }
        }));
        Ok(Self { stream, failure, _task })
    }

    /// Why the stream broke off, which fetch would report as a fault of the network.
    pub fn failure(&self) -> Option<Error> {
        self.failure.take()
    }
}

/// It fails only before the last byte has gone, so the server cannot have taken the request.
async fn copy(blobs: &[Blob], pipe: &Pipe, progress: &Progress) -> std::result::Result<(), BodyFault> {
    for blob in blobs {
        let size = blob.size() as u64;
        for start in (0..size).step_by(SLICE_BYTES as usize) {
            let mut owed = SLICE_BYTES.min(size - start);
            let stream = blob.stream(start as f64, (start + owed) as f64);
            let mut reader = stream.and_then(|stream| Reader::of(&stream)).map_err(BodyFault::Dropped)?;
            while owed > 0 {
                // Node throws when a file has changed, but Bun just gives what is there now.
                let (chunk, length) = reader.next().await?.ok_or(BodyFault::NotABody)?;
                owed = owed.checked_sub(length as u64).ok_or(BodyFault::TooLarge)?;
                for at in (0..length as u32).step_by(PIECE_BYTES as usize) {
                    let piece = chunk.unchecked_ref::<Uint8Array>().subarray(at, at + PIECE_BYTES);
                    if pipe.write(&piece).await.is_err() {
                        return Ok(());
                    }
                    progress.note();
                }
            }
            // Reading the end closes the file.
            let _ = reader.next().await;
        }
    }
    Ok(())
}
