//! The time between polls: pauses, log lines and missed polls, under one deadline.

use crate::{
    client::Call,
    error::{Code, Error, Message, Result, checks},
    host::{promise, timer::Timer, value},
    input::Input,
};
use futures_util::future::LocalBoxFuture;
use wasm_bindgen::JsValue;

/// The server's times are whole seconds, so a poll at the very moment could come too soon.
const SHORTEST_EARLY_PAUSE_MS: f64 = 250.0;

/// Why a poll did not end the wait.
pub struct Waiting {
    pub awaited: Message,
    /// If it is known when the wait can end, which may be before the next poll would be.
    pub ready_in_ms: Option<f64>,
}

impl From<Message> for Waiting {
    fn from(awaited: Message) -> Self {
        Self { awaited, ready_in_ms: None }
    }
}

pub struct Pacer<'a> {
    call: &'a Call,
    /// The pull request or commit, as messages name it.
    subject: Message,
    deadline: Timer,
    /// `timeoutMs: 0` asks for one poll, so that poll is not cut short.
    finishes_polls: bool,
    poll_ms: f64,
    log: Option<JsValue>,
    /// Absent until a poll has worked.
    awaited: Option<Message>,
}

impl<'a> Pacer<'a> {
    pub fn new(call: &'a Call, subject: Message, options: &Input) -> Result<Self> {
        let timeout_ms = options.option("timeoutMs", Input::duration_ms)?.unwrap_or(45.0 * 60_000.0);
        Ok(Self {
            call,
            subject,
            poll_ms: options.option("pollMs", Input::duration_ms)?.unwrap_or(15_000.0),
            log: options.option("log", Input::function)?,
            deadline: Timer::new(timeout_ms),
            finishes_polls: timeout_ms == 0.0,
            awaited: None,
        })
    }

    /// Runs `work`, and fails if the deadline comes first. So do the pauses.
    pub async fn in_time<T>(&mut self, work: LocalBoxFuture<'_, T>) -> Result<T> {
        if self.finishes_polls {
            return Ok(work.await);
        }
        self.deadline.bound(work).await.map_err(|_| self.timeout())
    }

    pub async fn pause(&mut self, Waiting { awaited, ready_in_ms }: Waiting) -> Result<()> {
        let ms = ready_in_ms.map_or(self.poll_ms, |ms| ms.max(SHORTEST_EARLY_PAUSE_MS).min(self.poll_ms));
        self.pause_for(awaited, ms).await
    }

    /// Pauses if the next poll may fare better, and else fails with this one's error.
    pub async fn after_failed_poll(&mut self, error: Error) -> Result<()> {
        if error.code == Code::ShiftingList {
            self.pause_for(checks::whole_list(), self.poll_ms).await
        } else if self.awaited.is_some() && self.call.is_transient(&error) {
            self.sit_out(&error).await
        } else {
            Err(error)
        }
    }

    /// Pauses after a transient error, for as long as the server asks.
    pub async fn sit_out(&mut self, error: &Error) -> Result<()> {
        let ms = self.poll_ms.max(error.retry_after_ms.unwrap_or(0.0));
        self.pause_for(checks::server_back(error.summary.clone()), ms).await
    }

    fn pause_for(&mut self, awaited: Message, ms: f64) -> LocalBoxFuture<'_, Result<()>> {
        if let Some(log) = &self.log {
            let line = self.call.render(&checks::still_waiting(self.subject.clone(), awaited.clone()));
            promise::ignore(value::call(log, &line.into()));
        }
        self.awaited = Some(awaited);
        // The deadline is the work here, so that it wins a tie.
        Box::pin(async move { Timer::new(ms).bound(&mut self.deadline).await.map_or(Ok(()), |()| Err(self.timeout())) })
    }

    fn timeout(&self) -> Error {
        checks::checks_timeout(self.subject.clone(), self.awaited.clone().unwrap_or_else(checks::first_poll))
    }
}
