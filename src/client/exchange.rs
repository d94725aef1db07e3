//! One attempt: the fetch, its redirects and its body, under one timeout.

use super::{Call, Reply, Request, redirect, reply::server_now_ms};
use crate::{
    error::{Error, Fault, Result},
    host::{
        body::{Body, BodyFault},
        fetch::{Flight, Outgoing},
        globals::parse_time_ms,
        response::Response,
        thrown,
        timer::{Expired, Timer},
    },
    rules::{backoff, failure::Failure, rejection, text::redact},
};
use std::pin::pin;
use wasm_bindgen::JsValue;

const LONGEST_ERROR_BODY: usize = 1 << 20;

/// A failed attempt.
pub struct Miss {
    pub error: Error,
    pub retry_after_ms: Option<f64>,
}

impl From<Error> for Miss {
    fn from(error: Error) -> Self {
        Self { error, retry_after_ms: None }
    }
}

pub struct Exchange<'a> {
    call: &'a Call,
    flight: Flight,
    timer: Timer,
}

impl<'a> Exchange<'a> {
    /// The body of a status that `will_retry` is cancelled rather than read.
    pub async fn run(
        call: &'a Call,
        request: &Request<'_>,
        request_id: &str,
        will_retry: impl Fn(Failure) -> bool,
    ) -> std::result::Result<Reply, Miss> {
        let mut exchange =
            Self { call, flight: Flight::new()?, timer: Timer::new(call.settings().request_timeout_ms) };
        let response = exchange.follow_redirects(request, request_id).await?;
        let status = response.status;
        if (200..300).contains(&status) {
            let body = exchange.read_body(&response).await.map_err(|error| error.with_status(status))?;
            exchange.flight.land();
            return Ok(Reply { response: Some(response), body });
        }

        let challenge = response.header("cf-mitigated").is_some_and(|value| value.trim() == "challenge");
        let mut error = Fault::Http { status, challenge }.answered(status);
        if will_retry(Failure::Status(status)) {
            response.discard();
            exchange.flight.land();
        } else {
            exchange.quote_body(&response, &mut error).await;
        }
        let ms_until = |date: &str| parse_time_ms(date).map_or(0.0, |then| then - server_now_ms(&response));
        let retry_after_ms =
            response.header("retry-after").and_then(|header| backoff::retry_after_ms(&header, ms_until));
        Err(Miss { error, retry_after_ms })
    }

    async fn follow_redirects(&mut self, request: &Request<'_>, request_id: &str) -> Result<Response> {
        let call = self.call;
        let outgoing = Outgoing {
            fetch: &call.fetch,
            method: request.method,
            authorization: &call.credential.authorization,
            user_agent: &call.settings().user_agent,
            request_id,
            body: request.body.as_ref(),
        };
        let mut url = [call.base.url.as_str(), &request.path, &request.query.encoded()].concat();
        let mut hops = 0;
        loop {
            let response = match self.timer.bound(self.flight.fetch(&url, &outgoing)).await {
                Ok(Ok(resolved)) => Response::new(resolved)
                    .ok_or_else(|| Fault::NotAResponse.failing_as(Failure::Unusable))?,
                Ok(Err(rejection)) => {
                    return Err(network(rejection::classify(&thrown::chain(&rejection)), rejection));
                }
                Err(Expired) => return Err(self.timeout(Failure::TimedOut)),
            };
            let Some(location) = redirect::location(&response) else { return Ok(response) };
            response.discard();
            url = redirect::next_hop(&call.base.origin, &url, &location, response.status, hops)?;
            hops += 1;
        }
    }

    async fn read_body(&mut self, response: &Response) -> Result<Vec<u8>> {
        let limit = self.call.settings().max_response_bytes;
        let too_large = || Fault::TooLarge(limit).failing_as(Failure::BodyTooLarge);
        if response.header("content-length").and_then(|length| length.parse::<u64>().ok()) > Some(limit) {
            response.discard();
            return Err(too_large());
        }
        let mut body = Body::new(limit);
        let read = self.timer.bound(pin!(response.read(&mut body))).await;
        match read.map(|read| read.and_then(|()| body.into_bytes())) {
            Ok(Ok(bytes)) => Ok(bytes),
            Ok(Err(BodyFault::Dropped(cause))) => Err(network(Failure::BodyDropped, cause)),
            Ok(Err(BodyFault::TooLarge)) => Err(too_large()),
            Ok(Err(BodyFault::NotABody)) => Err(Fault::NotAResponse.failing_as(Failure::Unusable)),
            Err(Expired) => Err(self.timeout(Failure::BodyStalled)),
        }
    }

    /// The status is the news, so a body that breaks off, stalls or never ends gives what it has.
    async fn quote_body(mut self, response: &Response, error: &mut Error) {
        let mut body = Body::new(LONGEST_ERROR_BODY as u64);
        if let Ok(Ok(())) = self.timer.bound(pin!(response.read(&mut body))).await {
            self.flight.land();
        }
        error.body = Some(quote(&body.into_bytes().unwrap_or_default(), self.call.token()));
    }

    fn timeout(&self, failure: Failure) -> Error {
        Fault::Timeout(self.call.settings().request_timeout_ms as u64).failing_as(failure)
    }
}

/// A body as an error may carry it. A server or proxy may echo the token.
pub fn quote(body: &[u8], token: &str) -> String {
    redact(&String::from_utf8_lossy(body.get(..LONGEST_ERROR_BODY).unwrap_or(body)), token)
}

fn network(failure: Failure, cause: JsValue) -> Error {
    Fault::Network(thrown::describe(&cause)).failing_as(failure).caused_by(cause)
}
