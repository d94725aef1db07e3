//! The attempt loop. `rules::failure` says what follows each failure; this carries it out.

use super::{
    Call, Decoded, Reply, Request,
    exchange::{Exchange, Miss, quote},
};
use crate::{
    error::{Error, Fault, Origin, Result, notices},
    host::{
        console,
        globals::{random, request_id, steady_ms},
        pending::{self, Pending},
        thrown,
        timer::Timer,
        value,
    },
    model::json::Malformed,
    rules::{
        failure::{Failure, Outcome, Step},
        text::redact,
    },
};
use futures_util::future::LocalBoxFuture;

pub struct Attempts<'a> {
    pub(super) call: &'a Call,
    pub(super) request: &'a Request<'a>,
    request_id: String,
    /// The attempt under way, counted from 1.
    number: u32,
    pub(super) first_sent_ms: f64,
    /// An earlier attempt may have been applied, and no look has ruled that out.
    pub(super) in_doubt: bool,
    /// An earlier attempt was looked for and not found.
    pub(super) was_resent: bool,
}

type Accept<'a> = &'a mut dyn FnMut(&Reply) -> Decoded<()>;

impl<'a> Attempts<'a> {
    /// Ends when `accept` takes a reply. Boxed, so that each method's future does not embed the loop.
    pub fn run(
        call: &'a Call,
        request: &'a Request<'a>,
        accept: Accept<'a>,
    ) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let mut attempts = Self {
                call,
                request,
                request_id: request_id(),
                number: 1,
                first_sent_ms: if request.look.is_some() { steady_ms() } else { 0.0 },
                in_doubt: false,
                was_resent: false,
            };
            let result = attempts.until_accepted(accept).await;
            result.map_err(|error| attempts.sign(error))
        })
    }

    async fn until_accepted(&mut self, accept: Accept<'_>) -> Result<()> {
        loop {
            let will_retry = |failure| self.step_after(failure) == Step::Retry && self.has_more();
            let miss = match Exchange::run(self.call, self.request, &self.request_id, will_retry).await {
                Ok(reply) => match self.offer(&reply, accept) {
                    Ok(()) => return Ok(()),
                    Err(error) => Miss::from(error),
                },
                Err(miss) => miss,
            };
            if let Some(body) = Box::pin(self.after(miss)).await? {
                return self.offer(&Reply { response: None, body }, accept);
            }
        }
    }

    /// `None` to send again, or the body that stands in for a lost reply.
    async fn after(&mut self, Miss { error, retry_after_ms }: Miss) -> Result<Option<Vec<u8>>> {
        let Some(failure) = error.failure else { return Err(error) };
        match self.step_after(failure) {
            Step::Retry if self.has_more() => {
                self.in_doubt |= failure.outcome() != Outcome::NotApplied;
                self.back_off(&error, retry_after_ms).await.map(|_| None)
            }
            Step::LookThenResend => self.recover(error, true).await,
            Step::LookOnly => self.recover(error, false).await,
            Step::Fail if self.was_resent && failure.outcome() == Outcome::NotApplied => {
                self.recheck_refusal(error).await.map(Some)
            }
            Step::Retry | Step::Fail => Err(error),
        }
    }

    fn offer(&self, reply: &Reply, accept: Accept) -> Result<()> {
        accept(reply).map_err(|malformed| {
            let failure = if malformed == Malformed::Cut { Failure::BodyDropped } else { Failure::Unusable };
            let mut error = Fault::Malformed(malformed).failing_as(failure);
            error.status = reply.status();
            error.body = (malformed != Malformed::Cut).then(|| quote(&reply.body, self.call.token()));
            error
        })
    }

    fn step_after(&self, failure: Failure) -> Step {
        failure.next_step(self.request.operation(self.call.retries), &self.call.settings().retry_statuses)
    }

    pub(super) fn has_more(&self) -> bool {
        self.number <= self.call.retries
    }

    /// Warns, waits and begins the next attempt. Returns how long it waited.
    pub(super) async fn back_off(&mut self, reason: &Error, retry_after_ms: Option<f64>) -> Result<f64> {
        let settings = self.call.settings();
        let delay_ms = settings.backoff.delay_ms(self.number, settings.jitter.then(random), retry_after_ms);
        self.announce(&redact(&reason.fault.to_string(), self.call.token()), delay_ms);
        self.sleep(delay_ms).await?;
        self.number = self.number.saturating_add(1);
        Ok(delay_ms)
    }

    /// A broken logger must not end a call that the network has not ended.
    fn announce(&self, reason: &str, delay_ms: f64) {
        let (method, path) = (self.request.method, redact(&self.request.path, self.call.token()));
        let attempts = self.call.retries.saturating_add(1);
        let Some(on_retry) = &self.call.settings().on_retry else {
            let delay = value::display(&delay_ms.into());
            return console::warn(&notices::retry_warning(
                method,
                &path,
                self.number,
                attempts,
                reason,
                &delay,
            ));
        };
        let event = value::object(&[
            ("method", method.into()),
            ("path", path.into()),
            ("attempt", self.number.into()),
            ("attempts", attempts.into()),
            ("reason", reason.into()),
            ("delayMs", delay_ms.into()),
        ]);
        pending::ignore(value::call(on_retry, &event));
    }

    pub(super) async fn sleep(&self, ms: f64) -> Result<()> {
        let Some(sleep) = &self.call.settings().sleep else {
            Timer::new(ms).await;
            return Ok(());
        };
        let slept = Pending::of(value::call(sleep, &ms.into())).await;
        slept
            .map(drop)
            .map_err(|cause| Error::from(Fault::SleepFailed(thrown::describe(&cause))).caused_by(cause))
    }

    /// Adds what only the loop knows: the request, the count, and what became of a write.
    fn sign(self, mut error: Error) -> Error {
        if !self.request.is_read() {
            let last = error.outcome.or(error.failure.map(Failure::outcome)).unwrap_or(Outcome::NotApplied);
            error.outcome =
                Some(if self.in_doubt && last != Outcome::Applied { Outcome::Unknown } else { last });
        }
        error.origin = Some(Origin {
            method: self.request.method,
            path: self.request.path.clone(),
            attempts: self.number,
            request_id: self.request_id,
        });
        error
    }
}
