//! One attempt: the fetch, its redirects and its body, under one timeout.

use super::{Body, Call, Reading, Reply, Request, debug, redirect::Trail, streamed_body::StreamedBody, upload};
use crate::{
    error::{Code, Error, Result, transfers},
    host::{
        body,
        fetch::{AbortGuard, Outgoing, PlainHeaders},
        globals::{parse_time_ms, steady_ms},
        promise,
        reader::BodyFault,
        response::Response,
        sockets, thrown,
        timer::{Expired, Progress, StallTimer},
        value,
    },
    rules::{backoff, failure::Failure, rejection, secrets::without_token, text::redact},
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
    /// Kept to the end, since a server may answer before it has read it all.
    upload: Option<StreamedBody>,
}

impl<'a> Exchange<'a> {
    pub fn new(call: &'a Call, request: &'a Request, request_id: &'a str, attempt: u32) -> Result<Self> {
        let guard = AbortGuard::new()?;
        let timer = StallTimer::new(call.settings().request_timeout_ms, Progress::default());
        Ok(Self { call, request, request_id, attempt, guard, timer, upload: None })
    }

    /// The body of a status that `will_resend` is cancelled rather than read.
    pub async fn run(self, will_resend: &dyn Fn(Failure) -> bool) -> Result<Reply> {
        let (call, request, began_ms) = (self.call, self.request, debug::is_on().then(steady_ms));
        let result = self.send(will_resend).await;
        if let Some(began_ms) = began_ms {
            debug::print(call, request, &result, steady_ms() - began_ms);
        }
        result
    }

    async fn send(mut self, will_resend: &dyn Fn(Failure) -> bool) -> Result<Reply> {
        if sockets::may_be_stale(&self.call.fetch) {
            Box::pin(sockets::notice_closed()).await;
        }
        let response = self.follow_redirects().await?;
        let status = response.status;
        if !(200..300).contains(&status) {
            return Err(Box::pin(self.http_error(response, will_resend(Failure::Status(status)))).await);
        } else if is_web_page(self.request, &response) {
            let mut error = transfers::web_page().failing_as(Failure::Unusable);
            (error.status, error.body) = (Some(status), Some(Box::pin(self.error_body(&response)).await));
            return Err(error);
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
        let large_json = upload::large_json(self.call, &request.body);
        let content = large_json.as_ref().unwrap_or(&request.body);
        let is_streamed = upload::is_streamed(content);
        let mut fails_on_redirect = is_streamed;
        loop {
            let body = match content {
                Body::Blobs(blobs, _) if is_streamed => {
                    let upload = StreamedBody::new(blobs.clone(), self.timer.progress.clone())?;
                    Some(self.upload.insert(upload).stream.clone())
                }
                _ => upload::whole(content)?,
            };
            let headers = self.headers(content, trail.has_left_home);
            let outgoing =
                Outgoing { method: request.method, headers, body: body.as_ref(), is_streamed, fails_on_redirect };
            let observer = self.call.hooks.on_response().map(|hook| (hook, steady_ms()));
            let fetched = self.guard.fetch(&self.call.fetch, &trail.url, &outgoing);
            let fetched = self.timer.bound(fetched).await;
            if let Some(error) = self.upload.as_ref().and_then(StreamedBody::failure) {
                return Err(error);
            }
            let response = match fetched {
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
            if response.is_fetched() {
                sockets::note_reply(&self.call.fetch);
            }
            if let Some((hook, began_ms)) = observer {
                promise::ignore(value::call(&hook, &self.event(&response, steady_ms() - began_ms)));
            }
            if !trail.follow(&response)? {
                return Ok(response);
            }
        }
    }

    fn headers(&self, body: &Body, is_for_other_origin: bool) -> PlainHeaders {
        let headers = PlainHeaders::new();
        if let Some(authorization) = self.call.credential.authorization.as_ref().filter(|_| !is_for_other_origin) {
            headers.set_authorization(authorization);
        }
        match body {
            Body::None | Body::Json(_) => headers.set_json_type(),
            Body::Text(_) => headers.set_content_type(&"text/plain; charset=utf-8".into()),
            // Fetch names the boundary that it chooses.
            Body::Form(_) => {}
            Body::Blobs(_, media_type) => headers.set_content_type(&media_type.into()),
        }
        headers.set_user_agent(&self.call.settings().user_agent);
        headers.set_request_id(self.request_id);
        if let Body::Blobs(blobs, _) = body {
            headers.replace("Content-Length", &value::display(&upload::size(blobs).into()));
        }
        if self.request.reading != Reading::Json {
            // Node does not report a cut in a compressed body.
            headers.replace("Accept-Encoding", "identity");
        }
        // A caller's header may hold a secret too.
        for (name, text) in &self.request.headers {
            if !is_for_other_origin || name.eq_ignore_ascii_case("range") {
                headers.replace(name, text);
            }
        }
        headers
    }

    fn event(&self, response: &Response, duration_ms: f64) -> JsValue {
        value::object(&[
            ("method", self.request.method.into()),
            ("path", redact(&self.request.path, &self.call.credential.token).into()),
            ("query", without_token(&self.request.query.encoded(), &self.call.credential.token).into()),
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
        let progress = is_download.then(|| self.timer.progress.clone());
        let mut body = body::Body::default();
        let read = self.timer.bound(pin!(body.read(response, limit, progress))).await;
        let kept = read.map_err(|Expired| timeout(call, Failure::BodyStalled))?.and_then(|()| match is_download {
            true => body.to_array().map(|array| reply.array = Some(array)),
            false => body.to_vec().map(|bytes| reply.body = bytes),
        });
        kept.map_err(|fault| body_error(call, fault))
    }

    async fn http_error(self, response: Response, will_resend: bool) -> Error {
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
        } else {
            error.body = Some(self.error_body(&response).await);
        }
        error
    }

    /// The headers are the news, so a body that breaks off, stalls or never ends gives what it has.
    async fn error_body(mut self, response: &Response) -> String {
        let mut body = body::Body::default();
        if let Ok(Ok(())) = self.timer.bound(pin!(body.read(response, LONGEST_ERROR_BODY as u64, None))).await {
            self.guard.disarm();
        }
        quote(&body.to_vec().unwrap_or_default(), &self.call.credential.token)
    }
}

/// A sign-in page or a bot wall in place of a download. The server sends a stored HTML file as plain text, and an
/// object store names it in `Content-Disposition`. A caller who wants a page says so in `Accept`.
fn is_web_page(request: &Request, response: &Response) -> bool {
    let is_html = |media_type: &str| media_type.to_ascii_lowercase().contains("text/html");
    request.reading != Reading::Json
        && request.is_read()
        && response.header("content-type").is_some_and(|media_type| is_html(&media_type))
        && response.header("content-disposition").is_none()
        && !request.headers.iter().any(|(name, value)| name.eq_ignore_ascii_case("accept") && is_html(value))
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
