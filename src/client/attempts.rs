//! Carries out what `rules::attempts` decides: sends, sleeps and looks.

use super::{
    Call, Decoded, Reading, Reply, Request,
    exchange::{Exchange, quote},
    looks::{Finding, Watch},
};
use crate::{
    error::{Error, FailedRequest, Result, faults, phrases},
    host::{
        console,
        globals::{random, unique_id},
        json::Json,
        promise, thrown,
        timer::Timer,
        value,
    },
    model::json::Malformed,
    rules::{
        attempts::{Action, Attempts, Event, LookResult, Safety},
        failure::{NOT_FOUND, Outcome},
        text::is_html,
    },
};
use futures_util::future::LocalBoxFuture;

type Accept<'a> = &'a mut dyn FnMut(&Reply) -> Decoded<()>;

/// Ends with the first reply that `accept` takes. Boxed, so that each method's future does not embed the loop.
pub fn run<'a>(call: &'a Call, request: &'a Request, accept: Accept<'a>) -> LocalBoxFuture<'a, Result<Reply>> {
    Box::pin(async move {
        let watch = if request.is_read() { None } else { Some(Watch::begin(call, request).await) };
        let attempts = Attempts::new(call.policy(), watch.as_ref().map_or(Safety::Read, |watch| watch.safety));
        let mut driver = Driver { call, request, id: unique_id(), attempts, watch };
        let result = driver.until_accepted(accept).await;
        if !request.is_read() {
            let outcome = result.as_ref().map_or_else(|error| error.outcome, |_| Some(Outcome::Applied));
            call.tally.update(|tally| tally.with(outcome.unwrap_or(Outcome::Unknown)));
        }
        result.map_err(|error| driver.sign(error))
    })
}

struct Driver<'a> {
    call: &'a Call,
    request: &'a Request,
    id: String,
    attempts: Attempts<'a>,
    /// Absent for a read.
    watch: Option<Box<Watch<'a>>>,
}

impl Driver<'_> {
    async fn until_accepted(&mut self, accept: Accept<'_>) -> Result<Reply> {
        loop {
            let error = match self.send().await.and_then(|reply| self.offer(reply, accept)) {
                Ok(reply) => {
                    self.watch.iter().for_each(|watch| watch.record(Some(&reply)));
                    return Ok(reply);
                }
                Err(error) => error,
            };
            if let Some(found) = Box::pin(self.recover(error)).await? {
                return self
                    .offer(Reply::standing_in(&found), accept)
                    .map_err(|error| error.with_outcome(Outcome::Applied));
            }
        }
    }

    /// A connection is held for the exchange alone, so a look never waits for the write that it looks for.
    async fn send(&mut self) -> Result<Reply> {
        let turn = self.call.client.connections.acquire().await;
        self.watch.iter_mut().for_each(|watch| watch.note_send());
        let exchange = Exchange::new(self.call, self.request, &self.id, self.attempts.sent())?;
        let reply = exchange.run(&|failure| self.attempts.would_resend(failure)).await?;
        reply.handover.set((self.request.reading == Reading::Stream).then(|| (turn, self.signature())));
        Ok(reply)
    }

    fn offer(&self, reply: Reply, accept: Accept) -> Result<Reply> {
        let Err(malformed) = accept(&reply) else { return Ok(reply) };
        let mut error = Error::from(malformed);
        error.status = reply.status();
        error.body = (malformed != Malformed::Cut).then(|| quote(&reply.body, &self.call.credential.token));
        Err(error)
    }

    /// `None` to send again, or what stands in for the lost reply.
    async fn recover(&mut self, mut error: Error) -> Result<Option<Json>> {
        let (failure, retry_after_ms) = (error.failure, error.retry_after_ms);
        let random = self.call.settings().jitter.then(random);
        let mut event = failure.map_or(Event::Interrupted, |failure| Event::Failed { failure, retry_after_ms, random });
        let (mut found, mut explanation) = (Json::default(), None::<Error>);
        loop {
            event = match self.attempts.on(event) {
                Action::Send => return Ok(None),
                Action::Succeed => return Ok(Some(found)),
                Action::Fail(outcome) => {
                    error = explanation.unwrap_or(error);
                    error.outcome = self.watch.is_some().then_some(outcome);
                    if outcome == Outcome::Applied {
                        self.watch.iter().for_each(|watch| watch.record(None));
                    }
                    return Err(error);
                }
                Action::Sleep { ms, is_retry } => {
                    if is_retry {
                        self.announce(&error, ms);
                    }
                    explanation = self.call.sleep(ms).await.err();
                    if explanation.is_some() { Event::Interrupted } else { Event::Slept }
                }
                Action::Look { is_last } => {
                    let finding = match self.watch.as_mut().zip(failure) {
                        Some((watch, failure)) => watch.look(failure, is_last).await,
                        None => LookResult::Unanswerable.into(),
                    };
                    Event::Looked(match finding {
                        Finding::Found(result) => {
                            found = result;
                            LookResult::Found
                        }
                        Finding::Other(result, why) => {
                            explanation = why;
                            result
                        }
                    })
                }
            };
        }
    }

    /// A broken logger must not end a call that the network has not ended.
    fn announce(&self, error: &Error, delay_ms: f64) {
        let Self { call, request: Request { method, path, .. }, .. } = self;
        let (attempt, attempts) = (self.attempts.sent(), call.policy().retries.saturating_add(1));
        let Some(on_retry) = call.hooks.on_retry() else {
            let (request, delay) = ([method, " ", path].concat(), value::display(&delay_ms.into()));
            let warning =
                phrases::retry_warning(&request, attempt.into(), attempts.into(), error.summary.clone(), &delay);
            return console::warn(&call.render(&warning));
        };
        let event = value::object(&[
            ("method", (*method).into()),
            ("path", call.render(&path.as_str().into()).into()),
            ("attempt", attempt.into()),
            ("attempts", attempts.into()),
            ("reason", call.render(&error.summary).into()),
            ("delayMs", delay_ms.into()),
        ]);
        promise::ignore(value::call(&on_retry, &event));
    }

    fn signature(&self) -> FailedRequest {
        let Request { method, path, .. } = self.request;
        FailedRequest { method, path: path.clone(), attempts: self.attempts.sent(), id: self.id.clone() }
    }

    /// Says which request an error belongs to, and whether the base may be to blame.
    fn sign(&self, mut error: Error) -> Error {
        let is_lost = error.is_status(NOT_FOUND) || is_html(error.body_text());
        if is_lost && !self.call.base.url.ends_with("/api/v1") && !self.request.is_outside_api {
            error.note.get_or_insert_with(phrases::odd_base);
        }
        error.request = Some(self.signature());
        error
    }
}

impl Call {
    /// Through `sleepImpl`, if there is one.
    pub async fn sleep(&self, ms: f64) -> Result<()> {
        let Some(sleep) = self.hooks.sleep() else {
            Timer::new(ms).await;
            return Ok(());
        };
        let slept = promise::settled(value::call(&sleep, &ms.into())).await;
        slept.map(drop).map_err(|cause| faults::sleep_failed(&thrown::describe(&cause)).caused_by(cause))
    }
}
