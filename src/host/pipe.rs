//! A web stream that Rust writes and JavaScript reads, with backpressure.

use super::{callback::Callback, promise, value};
use crate::error::{Result, faults};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{TransformStream, WritableStreamDefaultWriter};

/// The writing end. Dropped before [`Pipe::close`], it errors the stream, so that a part never passes for the whole.
pub struct Pipe {
    writer: WritableStreamDefaultWriter,
    is_closed: bool,
}

impl Pipe {
    /// With the `ReadableStream` at its other end, in which `capacity` chunks may wait.
    pub fn new(capacity: u32) -> Result<(Self, JsValue)> {
        let (none, queue) = (value::object(&[]), value::object(&[("highWaterMark", capacity.into())]));
        let stream = TransformStream::new_with_transformer_and_writable_strategy_and_readable_strategy(
            none.unchecked_ref(),
            none.unchecked_ref(),
            queue.unchecked_ref(),
        );
        let ends = stream.and_then(|stream| Ok((stream.writable().get_writer()?, stream.readable())));
        let (writer, readable) = ends.map_err(|_| faults::no_global("TransformStream"))?;
        Ok((Self { writer, is_closed: false }, readable.into()))
    }

    /// Waits for room. It fails once the reader has cancelled.
    pub fn write(&self, chunk: &JsValue) -> Callback {
        promise::settled(Ok(self.writer.write_with_chunk(chunk).into()))
    }

    pub fn cancelled(&self) -> Callback {
        promise::settled(Ok(self.writer.closed().into()))
    }

    pub fn close(mut self) {
        self.is_closed = true;
        promise::ignore(Ok(self.writer.close().into()));
    }

    pub fn fail(&self, reason: &JsValue) {
        promise::ignore(Ok(self.writer.abort_with_reason(reason).into()));
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        if !self.is_closed {
            self.fail(&js_sys::Error::new("aborted"));
        }
    }
}
