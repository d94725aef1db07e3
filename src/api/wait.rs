//! Waiting for a pull request's checks: polls, pauses and outages, under one deadline.

use super::poll::Poller;
use crate::{
    client::Call,
    error::{
        Error, Fault, Result,
        notices::{self, Waiting},
    },
    host::{output, pending, signal::Signal, timer::Timer, value},
    input::{Args, Input},
    model::pull::Pull,
    rules::text::redact,
};
use std::{ops::ControlFlow, pin::pin};
use wasm_bindgen::JsValue;

methods! { "waitForChecks" => wait_for_checks }

async fn wait_for_checks(call: &Call, args: &Args) -> Result<JsValue> {
    let (mut wait, signal) = Wait::new(call, args)?;
    output::typed(&Signal::guard(signal.as_ref(), Box::pin(wait.until_decided())).await?.full())
}

/// One wait, under one deadline however often it is resumed.
pub struct Wait<'a> {
    poller: Poller<'a>,
    deadline: Timer,
    /// `timeoutMs: 0` asks for one poll, so that poll is not cut short.
    finishes_polls: bool,
    poll_ms: f64,
    log: Option<JsValue>,
    awaited: Waiting,
}

impl<'a> Wait<'a> {
    pub fn new(call: &'a Call, args: &Args) -> Result<(Self, Option<Signal>)> {
        let options = args.at(1, "options");
        let timeout_ms = options.field("timeoutMs")?.optional(Input::duration_ms)?.unwrap_or(45.0 * 60_000.0);
        let wait = Self {
            poller: Poller::new(call, args.number()?, &options)?,
            poll_ms: options.field("pollMs")?.optional(Input::duration_ms)?.unwrap_or(15_000.0),
            log: options.field("log")?.optional(Input::function)?,
            deadline: Timer::new(timeout_ms),
            finishes_polls: timeout_ms == 0.0,
            awaited: Waiting::FirstPoll,
        };
        Ok((wait, options.field("signal")?.optional(Input::signal)?))
    }

    /// Resolves with a PR that is green and mergeable, or closed, merged or a draft.
    pub async fn until_decided(&mut self) -> Result<Pull> {
        loop {
            let polled = if self.finishes_polls {
                Ok(Box::pin(self.poller.poll()).await)
            } else {
                self.deadline.bound(pin!(self.poller.poll())).await
            };
            let has_polled = !matches!(self.awaited, Waiting::FirstPoll);
            let awaited = match polled.map_err(|_| self.timeout())? {
                Ok(ControlFlow::Break(pull)) => return Ok(pull),
                Ok(ControlFlow::Continue(awaited)) => Waiting::Gate(awaited),
                Err(error) if matches!(error.fault, Fault::ShiftingList(_)) => Waiting::WholeList,
                Err(error) if has_polled && self.poller.call.is_outage(&error) => {
                    Waiting::Server(error.fault.to_string())
                }
                Err(error) => return Err(error),
            };
            self.pause(awaited).await?;
        }
    }

    /// Logs what is awaited and sleeps one `pollMs`. Fails when the deadline comes first.
    pub async fn pause(&mut self, awaited: Waiting) -> Result<()> {
        if !matches!(awaited, Waiting::Gate(_)) {
            self.poller.forget_earlier_polls();
        }
        self.awaited = awaited;
        if let Some(log) = &self.log {
            let line = notices::still_waiting(self.poller.number, &self.awaited);
            pending::ignore(value::call(log, &redact(&line, self.poller.call.token()).into()));
        }
        // The deadline is the work here, so that it wins a tie.
        match Timer::new(self.poll_ms).bound(&mut self.deadline).await {
            Ok(()) => Err(self.timeout()),
            Err(_) => Ok(()),
        }
    }

    fn timeout(&self) -> Error {
        Fault::ChecksTimeout { number: self.poller.number, awaited: self.awaited.clone() }.into()
    }
}
