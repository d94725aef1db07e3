//! Waiting for a pull request's checks. `rules::gate` judges each poll; this makes the polls.

use super::{protections, pulls, statuses};
use crate::{
    client::Call,
    error::{
        Error, Fault, Result,
        notices::{self, Waiting},
    },
    host::{
        globals::{env, steady_ms},
        output, pending,
        signal::Signal,
        timer::Timer,
        value,
    },
    input::{Args, Input},
    model::{json::Malformed, pull::Pull, status::Status},
    rules::{
        config,
        gate::{self, Gate, Ignored, Poll, Verdict},
        text::redact,
        url,
    },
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

struct Poller<'a> {
    call: &'a Call,
    number: u64,
    ignored: Ignored,
    required: Vec<String>,
    /// When `required` comes from branch protection: the base branch that it was last read for.
    protected_base: Option<Option<String>>,
    gate: Gate,
}

impl<'a> Wait<'a> {
    pub fn new(call: &'a Call, args: &Args) -> Result<(Self, Option<Signal>)> {
        let (number, options, settings) = (args.number()?, args.at(1, "options"), call.settings());
        let required = options.field("requiredContexts")?.optional(Input::names)?;
        let required = required.unwrap_or_else(|| settings.required_contexts.clone());
        let substrings = options.field("ignoreContexts")?.optional(Input::substrings)?;
        let ignored = Ignored {
            substrings: substrings.unwrap_or_else(|| settings.ignore_contexts.clone()),
            own_prefix: config::own_context_prefix(&env),
        };
        let timeout_ms = options.field("timeoutMs")?.optional(Input::duration_ms)?.unwrap_or(45.0 * 60_000.0);
        let protected_base = required.is_empty().then_some(None);
        let wait = Self {
            poller: Poller { call, number, ignored, required, protected_base, gate: Gate::default() },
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
            // "In a row" does not reach across a poll that showed nothing.
            self.poller.gate = Gate::default();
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

impl Poller<'_> {
    async fn poll(&mut self) -> Result<ControlFlow<Pull, gate::Awaited>> {
        let (call, number) = (self.call, self.number);
        let pull = pulls::read(call, number).await?;
        if !pull.is_open() || pull.is_draft() {
            return Ok(ControlFlow::Break(pull));
        }
        let commit = url::segment(&pull.head.sha).ok_or(Fault::Malformed(Malformed::WrongShape))?;
        let statuses = statuses::read(call, &commit).await?;
        let checks: Vec<_> =
            statuses.iter().map(Status::check).filter(|check| !self.ignored.covers(check.context)).collect();
        let contexts = gate::failed(&checks);
        if !contexts.is_empty() {
            return Err(Fault::ChecksFailed { number, contexts }.into());
        }

        let base = &*pull.base.r#ref;
        if let Some(read_for) =
            self.protected_base.as_mut().filter(|read_for| read_for.as_ref() != Some(base))
        {
            self.required = protections::required_contexts(call, base).await?;
            *read_for = Some(base.clone());
        }
        let poll = Poll {
            sha: &pull.head.sha,
            checks: &checks,
            required: &self.required,
            mergeable: pull.mergeable,
            now_ms: steady_ms(),
        };
        match self.gate.judge(poll) {
            Verdict::Green => Ok(ControlFlow::Break(pull)),
            Verdict::Wait(awaited) => Ok(ControlFlow::Continue(awaited)),
            Verdict::Conflict => Err(Fault::NotMergeable(number).into()),
        }
    }
}
