//! Replies that are not JSON. Bytes have no syntax to show a cut, so their length must.

use super::{
    Call, Reading, Reply, Request,
    exchange::{body_error, timeout},
    line::Turn,
};
use crate::{
    error::{Error, Result},
    host::{
        bytes,
        fetch::AbortGuard,
        pending,
        response::Reader,
        signal::Signal,
        stream,
        timer::{Expired, Timer},
    },
    model::json::Malformed,
    rules::failure::Failure,
};
use futures_util::{
    FutureExt, StreamExt,
    future::{AbortHandle, LocalBoxFuture, abortable},
    stream::unfold,
};
use std::{cell::Cell, pin::pin, rc::Rc};
use wasm_bindgen::JsValue;

const IDLE_MS: f64 = 250.0;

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
    } else if let Some(length) = reply.header("content-length").and_then(|length| length.parse().ok()) {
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
pub async fn streamed(call: &Call, request: Request, signal: Option<Signal>) -> Result<JsValue> {
    let download = Download::open(call, Request { reading: Reading::Stream, ..request }).await?;
    readable(call, signal, download, |download| Box::pin(download.next()))
}

/// A stream of what `next` gives, until that is `undefined`. The call's signals cancel it.
pub fn readable<S: 'static>(
    call: &Call,
    signal: Option<Signal>,
    state: S,
    next: fn(&mut S) -> LocalBoxFuture<'_, Result<JsValue>>,
) -> Result<JsValue> {
    let items = unfold((call.clone(), signal, state), move |(call, signal, mut state)| async move {
        let item = call.guard(Box::pin(Signal::guard(signal.as_ref(), next(&mut state)))).await;
        let item = item.map_err(|error| call.export(&error));
        (!item.as_ref().is_ok_and(JsValue::is_undefined)).then_some((item, (call, signal, state)))
    });
    stream::readable(items.boxed_local())
}

struct Download {
    call: Call,
    request: Request,
    /// Absent when a look found the write, and there is no body.
    open: Option<(Reader, AbortGuard)>,
    place: Option<Place>,
    ending: Ending,
    received: u64,
}

/// A stream counts against `maxConcurrency` only while it moves, so one that is left unread blocks nothing.
struct Place {
    has_moved: Rc<Cell<bool>>,
    keeper: AbortHandle,
}

impl Place {
    fn keep(turn: Option<Turn>) -> Self {
        let has_moved = Rc::new(Cell::new(true));
        let watched = has_moved.clone();
        let (keep, keeper) = abortable(async move {
            while watched.take() {
                Timer::new(IDLE_MS).await;
            }
            drop(turn);
        });
        pending::detach(Box::pin(keep.map(drop)));
        Self { has_moved, keeper }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.keeper.abort();
    }
}

impl Download {
    async fn open(call: &Call, request: Request) -> Result<Self> {
        let take = |reply: &Reply| {
            Ok((reply.response.clone().zip(reply.connection.take()), reply.turn.take(), ending(&request, reply)))
        };
        let (open, turn, ending) = call.send(&request, take).await?;
        let open = open.map(|(response, guard)| response.reader().map(|reader| (reader, guard))).transpose();
        let open = open.map_err(|fault| body_error(call, fault))?;
        Ok(Self { open, place: Some(Place::keep(turn)), call: call.clone(), request, ending, received: 0 })
    }

    /// `undefined` at the end.
    async fn next(&mut self) -> Result<JsValue> {
        let chunk = self.next_checked().await;
        chunk.map_err(|error| match error.request {
            None => self.call.blame(error, &self.request, 1, String::new()),
            Some(_) => error,
        })
    }

    async fn next_checked(&mut self) -> Result<JsValue> {
        if let Some(chunk) = self.next_chunk().await? {
            return Ok(chunk);
        }
        let is_whole = match self.ending {
            Ending::Length(length) => self.received >= length,
            Ending::Marked => true,
            Ending::Unmarked => self.is_end_reached_again().await?,
        };
        if is_whole { Ok(JsValue::UNDEFINED) } else { Err(Error::from(Malformed::Cut)) }
    }

    /// A reading that ends sooner was cut itself, and proves nothing.
    async fn is_end_reached_again(&self) -> Result<bool> {
        for _ in 0..=self.call.policy().retries {
            let mut again = Self::open(&self.call, self.request.clone()).await?;
            while again.received <= self.received && again.next_chunk().await?.is_some() {}
            if again.received >= self.received {
                return Ok(again.received == self.received);
            }
        }
        Ok(false)
    }

    /// The timeout runs only while the consumer waits for a chunk.
    async fn next_chunk(&mut self) -> Result<Option<JsValue>> {
        let Some((reader, _)) = &mut self.open else { return Ok(None) };
        let read = Timer::new(self.call.settings().request_timeout_ms).bound(pin!(reader.next())).await;
        let read = read.map_err(|Expired| timeout(&self.call, Failure::BodyStalled))?;
        let Some((chunk, length)) = read.map_err(|fault| body_error(&self.call, fault))? else {
            self.place = None;
            self.open.take().into_iter().for_each(|(_, guard)| drop(guard.disarm()));
            return Ok(None);
        };
        self.received += length as u64;
        self.place.iter().for_each(|place| place.has_moved.set(true));
        Ok(Some(chunk))
    }
}
