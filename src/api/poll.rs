//! One poll of a pull request: the reads that `rules::gate` judges.

use super::{protections, pulls, statuses};
use crate::{
    client::Call,
    error::{Fault, Result},
    host::globals::{env, steady_ms},
    input::Input,
    model::{json::Malformed, pull::Pull, status::Status},
    rules::{
        config,
        gate::{self, Awaited, Gate, Ignored, Poll, Verdict},
        url,
    },
};
use std::ops::ControlFlow;

pub struct Poller<'a> {
    pub call: &'a Call,
    pub number: u64,
    ignored: Ignored,
    required: Vec<String>,
    /// No patterns were given, so `required` comes from branch protection.
    follows_protection: bool,
    /// The branch whose protection was last read. A PR can be retargeted.
    protected_branch: Option<String>,
    gate: Gate,
}

impl<'a> Poller<'a> {
    pub fn new(call: &'a Call, number: u64, options: &Input) -> Result<Self> {
        let required = options.field("requiredContexts")?.optional(Input::names)?;
        let required = required.unwrap_or_else(|| call.settings().required_contexts.clone());
        let substrings = options.field("ignoreContexts")?.optional(Input::substrings)?;
        let ignored = Ignored {
            substrings: substrings.unwrap_or_else(|| call.settings().ignore_contexts.clone()),
            own_prefix: config::own_context_prefix(&env),
        };
        let follows_protection = required.is_empty();
        Ok(Self {
            call,
            number,
            ignored,
            required,
            follows_protection,
            protected_branch: None,
            gate: Gate::default(),
        })
    }

    /// "In a row" does not reach across a poll that showed nothing.
    pub fn forget_earlier_polls(&mut self) {
        self.gate = Gate::default();
    }

    pub async fn poll(&mut self) -> Result<ControlFlow<Pull, Awaited>> {
        let (call, number) = (self.call, self.number);
        let pull = pulls::read(call, number).await?;
        if !pull.awaits_merge() {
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
        if self.follows_protection && self.protected_branch.as_ref() != Some(base) {
            self.required = protections::required_contexts(call, base).await?;
            self.protected_branch = Some(base.clone());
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
