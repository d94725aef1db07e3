//! One attempt: the fetch, its redirects and its body, under one timeout.

use super::{Body, Call, Reading, Reply, Request, redirect::Trail, upload};
use crate::{
    error::{Code, Error, Result, transfers},
    host::{
        body::{self, BodyFault},
        fetch::{AbortGuard, Outgoing, PlainHeaders},
        globals::{parse_time_ms, steady_ms},
        pending,
        response::Response,
        thrown,
        timer::{Expired, StallTimer},
        value,
    },
    rules::{backoff, failure::Failure, rejection, text::redact},
};
use std::pin::pin;
use wasm_bindgen::JsValue;

const LONGEST_ERROR_BODY: usize = 1 << 20;

pub struct Exchange<'a> {
    call: &'a Call,
    request: &'a Request,
    request_id: &'a str,
    attempt: u32,
    guard: AbortGuard,
    timer: StallTimer,
}

impl<'a> Exchange<'a> {
    pub fn new(call: &'a Call, request: &'a Request, request_id: &'a str, attempt: u32) -> Result<Self> {
        let (guard, timer) = (AbortGuard::new()?, StallTimer::new(call.settings().request_timeout_ms, 1));
        Ok(Self { call, request, request_id, attempt, guard, timer })
    }

    /// The body of a status that `will_resend` is cancelled rather than read.
    pub async fn run(mut self, will_resend: &dyn Fn(Failure) -> bool) -> Result<Reply> {
        let response = self.follow_redirects().await?;
        let status = response.status;
        if !(200..300).contains(&status) {
            return Err(Box::pin(self.refusal(response, will_resend(Failure::Status(status)))).await);
        }
        let mut reply = Reply::of(response);
        if self.request.reading == Reading::Stream {
            reply.connection.set(Some(self.guard));
            return Ok(reply);
        }
        self.read_body(&mut reply).await.map_err(|mut error| {
            error.status = Some(status);
            error
        })?;
        self.guard.disarm();
        Ok(reply)
    }

    async fn follow_redirects(&mut self) -> Result<Response> {
        let (base, request) = (&self.call.base, self.request);
        let mut url = [if request.is_outside_api { &base.origin } else { &base.url }, request.path.as_str()].concat();
        request.query.append_to(&mut url);
        let mut trail = Trail::new(&base.origin, url, request);
        let is_streamed = upload::is_streamed(&request.body);
        let mut fails_on_redirect = is_streamed;
        loop {
            let body = upload::for_attempt(&request.body, &self.timer.has_moved)?;
            let headers = self.headers(trail.has_left_home);
            let outgoing =
                Outgoing { method: request.method, headers, body: body.as_ref(), is_streamed, fails_on_redirect };
            let observer = self.call.hooks.on_response().map(|hook| (hook, steady_ms()));
            let fetched = self.guard.fetch(&self.call.fetch, &trail.url, &outgoing);
            let response = match self.timer.bound(fetched).await {
                Ok(Ok(resolved)) => Response::new(resolved).ok_or_else(not_a_response)?,
                // Only this fetch can say where to. It costs the memory that `fails_on_redirect` saves.
                Ok(Err(rejection)) if fails_on_redirect && is_redirect(&rejection) => {
                    fails_on_redirect = false;
                    continue;
                }
                Ok(Err(rejection)) => {
                    return Err(network(rejection::classify(&thrown::chain(&rejection)), rejection));
                }
                Err(Expired) => return Err(timeout(self.call, Failure::TimedOut)),
            };
            if let Some((hook, began_ms)) = observer {
                pending::ignore(value::call(&hook, &self.event(&response, steady_ms() - began_ms)));
            }
            if !trail.follow(&response)? {
                return Ok(response);
            }
        }
    }

    fn headers(&self, is_for_stranger: bool) -> PlainHeaders {
        let headers = PlainHeaders::new();
        if let Some(authorization) = self.call.credential.authorization.as_ref().filter(|_| !is_for_stranger) {
            headers.set_authorization(authorization);
        }
        match &self.request.body {
            Body::None | Body::Json(_) => headers.set_json_type(),
            Body::Text(_) => headers.set_content_type(&"text/plain; charset=utf-8".into()),
            // Fetch names the boundary that it chooses.
            Body::Form(_) => {}
            Body::Blobs(_, media_type) => headers.set_content_type(&media_type.into()),
        }
        headers.set_user_agent(&self.call.settings().user_agent);
        headers.set_request_id(self.request_id);
        if let Body::Blobs(blobs, _) = &self.request.body {
            headers.replace("Content-Length", &value::display(&upload::size(blobs).into()));
        }
        if self.request.reading != Reading::Json {
            // Node does not report a cut in a compressed body.
            headers.replace("Accept-Encoding", "identity");
        }
        // A caller's header may hold a secret too.
        for (name, text) in &self.request.headers {
            if !is_for_stranger || name.eq_ignore_ascii_case("range") {
                headers.replace(name, text);
            }
        }
        headers
    }

    fn event(&self, response: &Response, duration_ms: f64) -> JsValue {
        value::object(&[
            ("method", self.request.method.into()),
            ("path", redact(&self.request.path, &self.call.credential.token).into()),
            ("status", response.status.into()),
            ("attempt", self.attempt.into()),
            ("durationMs", duration_ms.into()),
            ("requestId", self.request_id.into()),
            ("headers", response.headers()),
        ])
    }

    async fn read_body(&mut self, reply: &mut Reply) -> Result<()> {
        let Some(response) = &reply.response else { return Ok(()) };
        let (call, limit) = (self.call, self.call.settings().max_response_bytes);
        if response.declared_length() > Some(limit) && self.request.method != "HEAD" {
            response.discard();
            return Err(body_error(call, BodyFault::TooLarge));
        }
        let is_download = self.request.reading == Reading::Bytes;
        // JSON that trickles is a stall, not a transfer.
        let has_moved = is_download.then(|| self.timer.has_moved.clone());
        let body = body::Body::shared(limit);
        let read = self.timer.bound(pin!(response.read(&body, has_moved))).await;
        let kept = read.map_err(|Expired| timeout(call, Failure::BodyStalled))?.and_then(|()| match is_download {
            true => body.borrow().to_array().map(|array| reply.array = Some(array)),
            false => body.borrow().to_vec().map(|bytes| reply.body = bytes),
        });
        kept.map_err(|fault| body_error(call, fault))
    }

    /// The status is the news, so a body that breaks off, stalls or never ends gives what it has.
    async fn refusal(mut self, response: Response, will_resend: bool) -> Error {
        let summary = format!("HTTP {}", response.status);
        let mut error = Error::new(Code::Http, summary.as_str().into()).answered(response.status);
        if response.header("cf-mitigated").is_some_and(|value| value.trim() == "challenge") {
            error.note = Some(transfers::challenge());
        }
        let clock = Reply::of(response.clone()).clock();
        let ms_until = |date: &str| parse_time_ms(date).map_or(0.0, |then| then - clock.now_ms());
        error.retry_after_ms =
            response.header("retry-after").and_then(|header| backoff::retry_after_ms(&header, ms_until));
        if will_resend {
            response.discard();
            self.guard.disarm();
            return error;
        }
        let body = body::Body::shared(LONGEST_ERROR_BODY as u64);
        if let Ok(Ok(())) = self.timer.bound(pin!(response.read(&body, None))).await {
            self.guard.disarm();
        }
        error.body = Some(quote(&body.borrow().to_vec().unwrap_or_default(), &self.call.credential.token));
        error
    }
}

/// A body as an error may carry it. A server or proxy may echo the token.
pub fn quote(body: &[u8], token: &str) -> String {
    redact(&String::from_utf8_lossy(body.get(..LONGEST_ERROR_BODY).unwrap_or(body)), token)
}

pub fn body_error(call: &Call, fault: BodyFault) -> Error {
    match fault {
        BodyFault::Dropped(cause) => network(Failure::BodyDropped, cause),
        BodyFault::TooLarge => {
            transfers::too_large(call.settings().max_response_bytes).failing_as(Failure::BodyTooLarge)
        }
        BodyFault::NotABody => not_a_response(),
    }
}

pub fn timeout(call: &Call, failure: Failure) -> Error {
    transfers::timeout(call.settings().request_timeout_ms as u64).failing_as(failure)
}

fn is_redirect(rejection: &JsValue) -> bool {
    thrown::describe(rejection).to_ascii_lowercase().contains("redirect")
}

fn not_a_response() -> Error {
    transfers::not_a_response().failing_as(Failure::Unusable)
}

fn network(failure: Failure, cause: JsValue) -> Error {
    Error::new(Code::Network, thrown::describe(&cause).as_str().into()).failing_as(failure).caused_by(cause)
}
