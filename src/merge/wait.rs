//! Waiting for a pull request's checks.

use super::{
    pacer::{Pacer, Waiting},
    poll::{Polled, Poller},
    update::update_branch,
};
use crate::{
    api::methods,
    client::Call,
    error::{Error, Message, Result, checks, phrases},
    host::output,
    input::{Args, GateDefaults},
    model::pull::Pull,
};
use futures_util::future::LocalBoxFuture;
use wasm_bindgen::JsValue;

methods! { "waitForChecks" => wait_for_checks.options(1, &[GateDefaults::KEYS, KEYS]) }

pub const KEYS: &[&str] = &["timeoutMs", "pollMs", "log"];

async fn wait_for_checks(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&Wait::new(call, args)?.until_decided().await?.full())
}

/// One wait, under one deadline however often it is resumed.
pub struct Wait<'a> {
    pub poller: Poller<'a>,
    pacer: Pacer<'a>,
}

impl<'a> Wait<'a> {
    pub fn new(call: &'a Call, args: &Args) -> Result<Self> {
        let (number, options) = (args.number()?, args.at(1, "options"));
        let subject = Message::from("PR #").followed_by(number.into());
        Ok(Self {
            poller: Poller::new(call, number, subject.clone(), &options)?,
            pacer: Pacer::new(call, subject, &options)?,
        })
    }

    /// Resolves with a PR that is green and mergeable, or closed, merged or a draft.
    pub fn until_decided(&mut self) -> LocalBoxFuture<'_, Result<Box<Pull>>> {
        Box::pin(async move {
            let Self { poller, pacer } = self;
            loop {
                let polled = pacer.in_time(Box::pin(poller.poll())).await?;
                if !matches!(polled, Ok(Polled::Rechecking)) {
                    poller.recheck.end_streak();
                }
                let waiting = match polled {
                    Ok(Polled::Decided(pull)) => return Ok(pull),
                    Ok(Polled::Waiting(waiting)) => waiting,
                    Ok(Polled::Rechecking) => checks::recheck().into(),
                    // A write has had its retries, so its failure is no missed poll.
                    Ok(Polled::Behind(pull)) => {
                        pacer.in_time(Box::pin(update_branch(poller.call, poller.number, &pull))).await??;
                        phrases::branch_update().into()
                    }
                    Err(error) => {
                        pacer.after_failed_poll(error).await?;
                        continue;
                    }
                };
                pacer.pause(waiting).await?;
            }
        })
    }

    /// Logs what is awaited and sleeps one `pollMs`. Like the other pauses, it fails when the deadline comes first.
    pub async fn pause(&mut self, awaited: Message) -> Result<()> {
        self.pacer.pause(awaited.into()).await
    }

    pub async fn pause_at_most(&mut self, awaited: Message, ms: Option<f64>) -> Result<()> {
        self.pacer.pause(Waiting { awaited, ready_in_ms: ms }).await
    }

    /// Pauses after a transient error, for as long as the server asks.
    pub async fn sit_out(&mut self, error: &Error) -> Result<()> {
        self.pacer.sit_out(error).await
    }
}
