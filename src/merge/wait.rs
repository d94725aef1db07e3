//! Waiting for a pull request's checks: polls, pauses and outages, under one deadline.

use super::poll::{Polled, Poller};
use crate::{
    api::methods,
    client::Call,
    error::{Code, Error, Message, Result, checks},
    host::{output, promise, timer::Timer, value},
    input::{Args, GateDefaults, Input},
    model::pull::Pull,
};
use futures_util::future::LocalBoxFuture;
use wasm_bindgen::JsValue;

methods! { "waitForChecks" => wait_for_checks.options(1, &[GateDefaults::KEYS, KEYS]) }

pub const KEYS: &[&str] = &["timeoutMs", "pollMs", "log"];

/// The server's times are whole seconds, so a poll at the very moment could come too soon.
const SHORTEST_EARLY_PAUSE_MS: f64 = 250.0;

async fn wait_for_checks(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&Wait::new(call, args)?.until_decided().await?.full())
}

/// One wait, under one deadline however often it is resumed.
pub struct Wait<'a> {
    pub poller: Poller<'a>,
    deadline: Timer,
    /// `timeoutMs: 0` asks for one poll, so that poll is not cut short.
    finishes_polls: bool,
    poll_ms: f64,
    log: Option<JsValue>,
    /// Absent until a poll has worked.
    awaited: Option<Message>,
}

impl<'a> Wait<'a> {
    pub fn new(call: &'a Call, args: &Args) -> Result<Self> {
        let options = args.at(1, "options");
        let timeout_ms = options.option("timeoutMs", Input::duration_ms)?.unwrap_or(45.0 * 60_000.0);
        Ok(Self {
            poller: Poller::new(call, args.number()?, &options)?,
            poll_ms: options.option("pollMs", Input::duration_ms)?.unwrap_or(15_000.0),
            log: options.option("log", Input::function)?,
            deadline: Timer::new(timeout_ms),
            finishes_polls: timeout_ms == 0.0,
            awaited: None,
        })
    }

    /// Resolves with a PR that is green and mergeable, or closed, merged or a draft.
    pub fn until_decided(&mut self) -> LocalBoxFuture<'_, Result<Box<Pull>>> {
        Box::pin(async move {
            loop {
                let poll = Box::pin(self.poller.poll());
                let polled = if self.finishes_polls { Ok(poll.await) } else { self.deadline.bound(poll).await };
                match polled.map_err(|_| self.timeout())? {
                    Ok(Polled::Decided(pull)) => return Ok(pull),
                    Ok(Polled::Waiting { awaited, ready_in_ms }) => self.pause_at_most(awaited, ready_in_ms).await?,
                    Err(error) if error.code == Code::ShiftingList => self.pause(checks::whole_list()).await?,
                    Err(error) if self.awaited.is_some() && self.poller.call.is_transient(&error) => {
                        self.sit_out(&error).await?
                    }
                    Err(error) => return Err(error),
                }
            }
        })
    }

    /// Logs what is awaited and sleeps one `pollMs`. Like the other pauses, it fails when the deadline comes first.
    pub async fn pause(&mut self, awaited: Message) -> Result<()> {
        self.poller.gate.miss_poll();
        self.pause_for(awaited, self.poll_ms).await
    }

    pub async fn pause_at_most(&mut self, awaited: Message, ms: Option<f64>) -> Result<()> {
        self.pause_for(awaited, ms.map_or(self.poll_ms, |ms| ms.max(SHORTEST_EARLY_PAUSE_MS).min(self.poll_ms))).await
    }

    /// Pauses for an outage, as long as the server asks.
    pub async fn sit_out(&mut self, error: &Error) -> Result<()> {
        self.poller.gate.miss_poll();
        let ms = self.poll_ms.max(error.retry_after_ms.unwrap_or(0.0));
        self.pause_for(checks::server_back(error.summary.clone()), ms).await
    }

    fn pause_for(&mut self, awaited: Message, ms: f64) -> LocalBoxFuture<'_, Result<()>> {
        if let Some(log) = &self.log {
            let line = self.poller.call.render(&checks::still_waiting(self.poller.number, awaited.clone()));
            promise::ignore(value::call(log, &line.into()));
        }
        self.awaited = Some(awaited);
        // The deadline is the work here, so that it wins a tie.
        Box::pin(async move { Timer::new(ms).bound(&mut self.deadline).await.map_or(Ok(()), |()| Err(self.timeout())) })
    }

    fn timeout(&self) -> Error {
        checks::checks_timeout(self.poller.number, self.awaited.clone().unwrap_or_else(checks::first_poll))
    }
}
