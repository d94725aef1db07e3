//! Replies that are not JSON. Bytes have no syntax to show a cut, so their length must.

use super::{
    Call, Reading, Reply, Request,
    exchange::{body_error, timeout},
    semaphore::Permit,
};
use crate::{
    error::{FailedRequest, Result},
    host::{
        bytes,
        fetch::AbortGuard,
        pipe::Pipe,
        promise::{self, Background},
        reader::Reader,
        timer::{Expired, Progress, StallTimer, Timer},
    },
    model::json::Malformed,
    rules::failure::Failure,
};
use futures_util::future::{Either, select};
use std::pin::pin;
use wasm_bindgen::JsValue;

/// A stream that stands still for this long stops counting against `maxConcurrency`.
const IDLE_MS: f64 = 250.0;
const CHUNKS_AHEAD: u32 = 2;

/// How to tell that a body is whole.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Length(u64),
    /// A cut can look like the end: in a compressed body, over HTTP/2, or when a proxy ends its own chunks cleanly.
    /// So the end is believed when two readings reach it.
    Unproven,
    /// A write cannot be sent again to check, and a mock has no network to cut it.
    Trusted,
}

fn ending(request: &Request, reply: &Reply) -> Ending {
    let Some(response) = reply.response.as_ref().filter(|_| request.method == "GET") else { return Ending::Trusted };
    let is_compressed = response.header("content-encoding").is_some_and(|name| !name.eq_ignore_ascii_case("identity"));
    match response.declared_length().filter(|_| !is_compressed) {
        Some(length) => Ending::Length(length),
        // A `fetchImpl` may have rebuilt the server's reply, with its headers.
        None if response.is_fetched() || response.header("date").is_some() => Ending::Unproven,
        None => Ending::Trusted,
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
    let mut longest = None;
    for _ in 0..call.policy().retries.saturating_add(2) {
        let (array, length, ending) = call.send(&request, read).await?;
        if ending != Ending::Unproven || longest == Some(length) {
            return Ok(array);
        }
        longest = longest.max(Some(length));
    }
    Err(Malformed::Cut.into())
}

/// The body as a `ReadableStream`. It is retried until its headers come, and errors the stream after that.
pub async fn streamed(call: &Call, request: Request) -> Result<JsValue> {
    let (call, request) = (call.clone(), Request { reading: Reading::Stream, ..request });
    let mut download = Download::open(&call, &request).await?;
    let (pipe, stream) = Pipe::new(CHUNKS_AHEAD)?;
    let origin = download.origin.take();
    promise::detach(Box::pin(async move {
        let copy = call.guard(Box::pin(async {
            let ending = download.ending;
            let length = download.copy(&call, Some(&pipe), u64::MAX).await?;
            let is_whole = match ending {
                Ending::Length(declared) => length >= declared,
                Ending::Unproven => is_end_reached_again(&call, &request, length).await?,
                Ending::Trusted => true,
            };
            if is_whole { Ok(JsValue::UNDEFINED) } else { Err(Malformed::Cut.into()) }
        }));
        let copied = match select(pipe.cancelled(), pin!(copy)).await {
            Either::Left(_) => return,
            Either::Right((copied, _)) => copied,
        };
        match copied {
            Ok(_) => pipe.close(),
            Err(mut error) => {
                error.request = error.request.take().or(origin);
                pipe.fail(&call.export(&error));
            }
        }
    }));
    Ok(stream)
}

/// A reading that ends sooner was cut itself, and proves nothing.
async fn is_end_reached_again(call: &Call, request: &Request, length: u64) -> Result<bool> {
    for _ in 0..=call.policy().retries {
        let again = Download::open(call, request).await?.copy(call, None, length).await?;
        if again >= length {
            return Ok(again == length);
        }
    }
    Ok(false)
}

/// A reply whose body is still to be read. Dropping it hangs up.
struct Download {
    /// Absent when a lost write was verified, and there is no body.
    reader: Option<Reader>,
    connection: Option<AbortGuard>,
    permit: Option<Permit>,
    ending: Ending,
    /// For an error that comes after the call has resolved.
    origin: Option<FailedRequest>,
}

impl Download {
    async fn open(call: &Call, request: &Request) -> Result<Self> {
        let take = |reply: &Reply| {
            Ok((reply.response.clone(), reply.connection.take(), reply.handover.take(), ending(request, reply)))
        };
        let (response, connection, handover, ending) = call.send(request, take).await?;
        let reader = response.map(|response| response.reader()).transpose().map_err(|fault| body_error(call, fault))?;
        let (permit, origin) = handover.unzip();
        Ok(Self { reader, connection, permit, ending, origin })
    }

    /// Reads to the end, or until it has more than `most` bytes, and says how many.
    /// The timeout runs only while it waits for the server, so a slow consumer does not count as a stall.
    async fn copy(self, call: &Call, into: Option<&Pipe>, most: u64) -> Result<u64> {
        let Some(mut reader) = self.reader else { return Ok(0) };
        let (progress, mut total) = (Progress::default(), 0);
        let _holder = hold_while_moving(self.permit, progress.clone());
        while total <= most {
            let next = Timer::new(call.settings().request_timeout_ms).bound(pin!(reader.next())).await;
            let next = next.map_err(|Expired| timeout(call, Failure::BodyStalled))?;
            let Some((chunk, length)) = next.map_err(|fault| body_error(call, fault))? else {
                self.connection.into_iter().for_each(AbortGuard::disarm);
                break;
            };
            total += length as u64;
            progress.note();
            if let Some(pipe) = into {
                // It fails when the consumer has cancelled, which drops this future.
                let _ = pipe.write(&chunk).await;
            }
        }
        Ok(total)
    }
}

/// A stream that is left unread must block no other call.
fn hold_while_moving(permit: Option<Permit>, progress: Progress) -> Background {
    Background::new(Box::pin(async move {
        StallTimer::new(IDLE_MS, progress).await;
        drop(permit);
    }))
}
