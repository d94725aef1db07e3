//! Carries out what `rules::attempts` decides: sends, sleeps and verifications.

use super::{
    Call, Decoded, Reading, Reply, Request,
    exchange::{Exchange, quote},
    verify::{Report, Verification},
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
        attempts::{Action, Attempts, Event, Finding, Policy, Safety},
        failure::{NOT_FOUND, Outcome, SERVER_ERROR},
        text::is_html,
    },
};
use futures_util::future::LocalBoxFuture;

type Accept<'a> = &'a mut dyn FnMut(&Reply) -> Decoded<()>;

/// Ends with the first reply that `accept` takes. Boxed, so that each method's future does not embed the loop.
pub fn run<'a>(call: &'a Call, request: &'a Request, accept: Accept<'a>) -> LocalBoxFuture<'a, Result<Reply>> {
    Box::pin(async move {
        let write = if request.is_read() { None } else { Some(Verification::begin(call, request).await) };
        let policy = Policy { yields_to_overload: request.yields_to_overload, ..call.policy() };
        let attempts = Attempts::new(policy, write.as_ref().map_or(Safety::Read, |write| write.safety()));
        let mut driver = Driver { call, request, id: unique_id(), attempts, write };
        let result = driver.until_accepted(accept).await;
        if let Some(write) = &mut driver.write {
            let outcome =
                result.as_ref().map_or_else(|error| error.outcome.unwrap_or(Outcome::Unknown), |_| Outcome::Applied);
            write.may_have_landed = outcome != Outcome::NotApplied;
            call.set_tally(call.tally().with(outcome));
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
    write: Option<Box<Verification<'a>>>,
}

impl Driver<'_> {
    async fn until_accepted(&mut self, accept: Accept<'_>) -> Result<Reply> {
        let reply = loop {
            let error = match self.send().await.and_then(|reply| self.offer(reply, accept)) {
                Ok(reply) => break reply,
                Err(error) => error,
            };
            if let Some(found) = Box::pin(self.recover(error)).await? {
                break self
                    .offer(Reply::standing_in(&found), accept)
                    .map_err(|error| error.with_outcome(Outcome::Applied))?;
            }
        };
        self.write.iter_mut().for_each(|write| write.note_reply(&reply));
        Ok(reply)
    }

    /// A connection is held for the exchange alone, so a verification never waits for its own write.
    async fn send(&mut self) -> Result<Reply> {
        let turn = self.call.client.connections.acquire().await;
        self.write.iter_mut().for_each(|write| write.note_send());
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
        let mut event = error.failure.map_or(Event::Interrupted, |failure| Event::Failed {
            failure,
            is_from_api: error.is_from_api(),
            retry_after_ms: error.retry_after_ms,
            random: self.call.settings().jitter.then(random),
        });
        let (mut found, mut explanation) = (Json::default(), None::<Error>);
        loop {
            let action = self.attempts.on(event);
            if let Action::WarnAndSleep { ms, verify_ms } = action {
                self.announce(&error, ms, verify_ms);
            }
            event = match action {
                Action::Send => return Ok(None),
                Action::Succeed => return Ok(Some(found)),
                Action::Fail(outcome) => {
                    error = explanation.unwrap_or(error);
                    error.outcome = self.write.is_some().then_some(outcome);
                    return Err(error);
                }
                Action::WarnAndSleep { ms, .. } | Action::Sleep { ms } => {
                    explanation = self.call.sleep(ms).await.err();
                    if explanation.is_some() { Event::Interrupted } else { Event::Slept }
                }
                Action::Verify { is_last } => {
                    let Some(write) = &mut self.write else { return Err(error) };
                    Event::Verified(match write.verify(&error, is_last).await {
                        Report::Found(result) => {
                            found = result;
                            Finding::Found
                        }
                        Report::Other(finding, why) => {
                            explanation = why;
                            finding
                        }
                    })
                }
            };
        }
    }

    /// A broken logger must not end a call that the network has not ended.
    fn announce(&self, error: &Error, delay_ms: f64, verify_ms: f64) {
        let Self { call, request: Request { method, path, .. }, .. } = self;
        let (attempt, attempts) = (self.attempts.sent(), call.policy().retries.saturating_add(1));
        let Some(on_retry) = call.hooks.on_retry() else {
            let (request, shown) = ([method, " ", path].concat(), |ms: f64| value::display(&ms.into()));
            let mut warning = phrases::retry_warning(
                &request,
                attempt.into(),
                attempts.into(),
                error.summary.clone(),
                &shown(delay_ms),
            );
            if verify_ms > 0.0 {
                warning = warning.followed_by(phrases::verifying_first(&shown(verify_ms)));
            }
            return console::warn(&call.render(&warning));
        };
        let event = value::object(&[
            ("method", (*method).into()),
            ("path", call.render(&path.as_str().into()).into()),
            ("attempt", attempt.into()),
            ("attempts", attempts.into()),
            ("reason", call.render(&error.summary).into()),
            ("delayMs", delay_ms.into()),
            ("verifyMs", verify_ms.into()),
        ]);
        promise::ignore(value::call(&on_retry, &event));
    }

    fn signature(&self) -> FailedRequest {
        let Request { method, path, .. } = self.request;
        FailedRequest { method, path: path.clone(), attempts: self.attempts.sent(), id: self.id.clone() }
    }

    /// Says which request an error belongs to, and whether the base or the token may be to blame.
    fn sign(&self, mut error: Error) -> Error {
        let is_lost = error.is_status(NOT_FOUND) || is_html(error.body_text());
        if is_lost && !self.call.base.url.ends_with("/api/v1") && !self.request.is_outside_api {
            error.note.get_or_insert_with(phrases::odd_base);
        }
        // The server's 500 has no words, except for a site admin. A merge that it refuses so is a 409.
        let is_push = self.write.as_ref().is_some_and(|write| write.recovery.is_push());
        if is_push && error.is_status(SERVER_ERROR) && error.is_blank() && !self.request.path.ends_with("/merge") {
            error.note.get_or_insert_with(phrases::job_cannot_push);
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
