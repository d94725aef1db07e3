//! Replies that are not JSON. Bytes have no syntax to show a cut, so their length must.

use super::{
    Call, Reading, Reply, Request,
    exchange::{body_error, timeout},
    semaphore::Permit,
};
use crate::{
    error::{FailedRequest, Result},
    host::{
        body::Chunk,
        bytes,
        fetch::AbortGuard,
        pending::Background,
        reader::Reader,
        response::Response,
        stream::Sink,
        timer::{Expired, StallTimer, Timer},
    },
    model::json::Malformed,
    rules::failure::Failure,
};
use std::{cell::Cell, future::pending, pin::pin, rc::Rc};
use wasm_bindgen::JsValue;

const IDLE_MS: f64 = 250.0;
const STALL_TICKS: u32 = 8;
/// Asking after each chunk whether the consumer keeps up would cost more than moving it.
const CHUNKS_AT_A_TIME: u64 = 8;

/// What the headers say of where the body ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Length(u64),
    /// Fetch reports a cut.
    Marked,
    /// Node takes the end of the connection, or of a compressed stream, for the end of the body.
    Unmarked,
}

fn ending(request: &Request, reply: &Reply) -> Ending {
    let says = |name, word| reply.header(name).map(|text| text.to_ascii_lowercase().contains(word));
    if request.method != "GET" {
        Ending::Marked
    } else if says("content-encoding", "identity") == Some(false) {
        Ending::Unmarked
    } else if let Some(length) = reply.response.as_ref().and_then(Response::declared_length) {
        Ending::Length(length)
    } else if says("connection", "close") == Some(true) {
        Ending::Unmarked
    } else {
        Ending::Marked
    }
}

/// The whole body, as a `Uint8Array`.
pub async fn whole(call: &Call, request: Request) -> Result<JsValue> {
    let request = Request { reading: Reading::Bytes, ..request };
    let read = |reply: &Reply| {
        let (array, ending) = (reply.array(), ending(&request, reply));
        let length = bytes::length(&array).unwrap_or_default() as u64;
        let is_short = matches!(ending, Ending::Length(declared) if length < declared);
        if is_short { Err(Malformed::Cut) } else { Ok((array, length, ending)) }
    };
    // An unmarked end is believed when two readings reach it.
    let mut longest = None;
    for _ in 0..call.policy().retries.saturating_add(2) {
        let (array, length, ending) = call.send(&request, read).await?;
        if ending != Ending::Unmarked || longest == Some(length) {
            return Ok(array);
        }
        longest = longest.max(Some(length));
    }
    Err(Malformed::Cut.into())
}

/// The body as a `ReadableStream`. It is retried until its headers come, and errors the stream after that.
pub async fn streamed(call: &Call, request: Request) -> Result<JsValue> {
    let mut download = Download::open(call, Request { reading: Reading::Stream, ..request }).await?;
    download.hang_up_on_abort();
    call.readable(download, |download, sink| Box::pin(download.fill(sink)))
}

struct Download {
    call: Call,
    request: Request,
    /// Absent when a look found the write, and there is no body.
    reader: Option<Reader>,
    connection: Rc<Cell<Option<AbortGuard>>>,
    /// These end with the body.
    chores: Vec<Background>,
    ending: Ending,
    received: Rc<Cell<u64>>,
    /// For an error that comes after the call has resolved.
    origin: Option<FailedRequest>,
}

/// A stream counts against `maxConcurrency` only while it moves, so one that is left unread blocks nothing.
fn keep_place(turn: Option<Permit>, received: Rc<Cell<u64>>) -> Background {
    Background::new(Box::pin(async move {
        let mut seen = None;
        while seen.replace(received.get()) != Some(received.get()) {
            Timer::new(IDLE_MS).await;
        }
        drop(turn);
    }))
}

impl Download {
    async fn open(call: &Call, request: Request) -> Result<Self> {
        let take = |reply: &Reply| {
            Ok((reply.response.clone(), reply.connection.take(), reply.handover.take(), ending(&request, reply)))
        };
        let (response, connection, handover, ending) = call.send(&request, take).await?;
        let reader = response.map(|response| response.reader()).transpose().map_err(|fault| body_error(call, fault))?;
        let (received, (turn, origin)) = (Rc::<Cell<u64>>::default(), handover.unzip());
        let (connection, chores) = (Rc::new(Cell::new(connection)), vec![keep_place(turn, received.clone())]);
        Ok(Self { call: call.clone(), request, reader, connection, chores, ending, received, origin })
    }

    /// Also while nobody reads. The next read then gets the signal's reason.
    fn hang_up_on_abort(&mut self) {
        let (call, connection) = (self.call.clone(), self.connection.clone());
        self.chores.push(Background::new(Box::pin(async move {
            let _ = call.guard(Box::pin(pending())).await;
            drop(connection.take());
        })));
    }

    async fn fill(&mut self, sink: &Sink) -> Result<()> {
        self.fill_checked(sink).await.map_err(|mut error| {
            error.request = error.request.take().or_else(|| self.origin.take());
            error
        })
    }

    async fn fill_checked(&mut self, sink: &Sink) -> Result<()> {
        let (queue, count) = (sink.clone(), Cell::new(0_u64));
        let take = move |chunk: &JsValue| {
            queue.push(chunk);
            !count.replace(count.get() + 1).is_multiple_of(CHUNKS_AT_A_TIME) || queue.is_empty()
        };
        if self.feed(Box::new(take)).await? {
            let is_whole = match self.ending {
                Ending::Length(length) => self.received.get() >= length,
                Ending::Marked => true,
                Ending::Unmarked => self.is_end_reached_again().await?,
            };
            is_whole.then(|| sink.close()).ok_or(Malformed::Cut)?;
        }
        Ok(())
    }

    /// A reading that ends sooner was cut itself, and proves nothing.
    async fn is_end_reached_again(&self) -> Result<bool> {
        let length = self.received.get();
        for _ in 0..=self.call.policy().retries {
            let mut again = Self::open(&self.call, self.request.clone()).await?;
            let received = again.received.clone();
            again.feed(Box::new(move |_| received.get() <= length)).await?;
            if again.received.get() >= length {
                return Ok(again.received.get() == length);
            }
        }
        Ok(false)
    }

    /// Hands over chunks for as long as `take` returns true, and resolves whether the body has ended.
    /// The timeout runs only meanwhile, so a slow consumer does not count as a stall.
    async fn feed(&mut self, take: Box<dyn Fn(&JsValue) -> bool>) -> Result<bool> {
        let Some(reader) = &mut self.reader else { return Ok(true) };
        let mut timer = StallTimer::new(self.call.settings().request_timeout_ms, STALL_TICKS);
        let (received, has_moved) = (self.received.clone(), timer.has_moved.clone());
        let count = move |(chunk, length): Chunk| {
            received.set(received.get() + length as u64);
            has_moved.set(has_moved.get() || length > 0);
            take(&chunk)
        };
        let fed = timer.bound(pin!(reader.feed(Box::new(count)))).await;
        let fed = fed.map_err(|Expired| timeout(&self.call, Failure::BodyStalled))?;
        let has_ended = fed.map_err(|fault| body_error(&self.call, fault))?;
        if has_ended {
            self.chores.clear();
            self.connection.take().into_iter().for_each(AbortGuard::disarm);
        }
        Ok(has_ended)
    }
}
