//! Waiting for checks, then merging exactly the commit that passed them.

use super::{
    now::{self, Merge, STYLES},
    queue::Queue,
    wait::{self, Wait},
};
use crate::{
    api::{methods, pulls},
    client::{
        Call, Request,
        looks::{Finding, Lost, MERGE_WINDOW, merge::Look},
    },
    error::{Code, Error, Result, phrases},
    host::{globals::steady_ms, output},
    input::{Args, GateDefaults, Input},
    model::pull::Pull,
    rules::{
        attempts::{LookResult, Resend},
        failure::{Failure, Outcome},
        refusal::Refusal,
    },
};
use wasm_bindgen::JsValue;

methods! { "autoMerge" => auto_merge.writes().options(1, &[GateDefaults::KEYS, wait::KEYS, now::KEYS, &["updateBranch"]]) }

const QUEUE_PAUSE_MS: f64 = 2000.0;

async fn auto_merge(call: &Call, args: &Args) -> Result<JsValue> {
    let (mut wait, options) = (Wait::new(call, args)?, args.at(1, "options"));
    wait.poller.is_for_merge = true;
    wait.poller.updates_branch = options.option("updateBranch", Input::boolean)?.unwrap_or(false);
    let number = args.number()?;
    let mut auto = AutoMerge {
        call,
        number,
        wait,
        merge: Merge::new(call, number, &options)?,
        queue: Queue::new(call, number),
        resends: 0,
    };
    auto.run().await
}

struct AutoMerge<'a> {
    call: &'a Call,
    number: u64,
    wait: Wait<'a>,
    merge: Merge,
    queue: Queue<'a>,
    resends: u32,
}

impl AutoMerge<'_> {
    async fn run(&mut self) -> Result<JsValue> {
        let mut has_attempted = false;
        loop {
            let green = self.wait.until_decided().await?;
            if !green.awaits_merge() {
                return output::typed(&green.merge_report(has_attempted));
            }
            if self.wait.poller.updates_branch && !Box::pin(self.take_turn(&green)).await? {
                continue;
            }
            has_attempted = true;
            let (request, sent_ms) = (self.merge.request(Some(&green.head.sha), Some(&green.base.sha)), steady_ms());
            // The checks may have failed, or the base changed, during the minute of looking for a lost merge.
            let failure =
                self.merge.send(self.call, Request { resend: Resend::BySender, ..request.clone() }).await.err();
            // A merge that may still be running keeps its turn.
            let has_had_its_time = steady_ms() - sent_ms >= MERGE_WINDOW * self.call.settings().backoff.base_ms;
            if has_had_its_time || failure.as_ref().is_none_or(|error| error.outcome != Some(Outcome::Unknown)) {
                self.queue.end_turn().await;
            }

            // Success is an empty 200, and some failures follow a merge, so only the PR tells.
            let pull = match Box::pin(self.read_through_outage()).await {
                Ok(pull) => pull,
                Err(error) => return Err(failure.unwrap_or_else(|| error.with_outcome(Outcome::Applied))),
            };
            if !pull.is_open() {
                self.queue.end_turn().await;
            }
            match failure {
                Some(error) if pull.is_open() => Box::pin(self.resume_after(error, &green, &request, sent_ms)).await?,
                Some(error) if error.code == Code::Conflict && !error.may_have_applied() => return Err(error),
                _ => {
                    let needs_look = self.merge.deletes_branch() || pull.head.sha != green.head.sha;
                    if *pull.merged && needs_look && failure.is_some_and(|error| error.may_have_applied()) {
                        Box::pin(self.confirm(&request, sent_ms)).await?;
                    }
                    return output::typed(&pull.merge_report(true));
                }
            }
        }
    }

    /// False after a pause.
    async fn take_turn(&mut self, green: &Pull) -> Result<bool> {
        match self.queue.take_turn(green).await {
            Ok(true) => return Ok(true),
            Err(error) if self.call.is_transient(&error) => self.wait.sit_out(&error).await?,
            Err(error) if error.code != Code::ShiftingList => return Err(error.with_outcome(Outcome::NotApplied)),
            _ => self.wait.pause_at_most(phrases::merge_slot(), Some(QUEUE_PAUSE_MS)).await?,
        }
        Ok(false)
    }

    async fn read_through_outage(&mut self) -> Result<Pull> {
        loop {
            match pulls::read(self.call, self.number).await {
                Err(error) if self.call.is_transient(&error) && self.wait.sit_out(&error).await.is_ok() => {}
                read => return read,
            }
        }
    }

    async fn look(&self, request: &Request, first_sent_ms: f64) -> Result<Finding> {
        Look::new(request).run(self.call, Lost { first_sent_ms, failure: Failure::Lost, is_last_look: true }).await
    }

    /// Fails unless the merge that happened is ours, and finishes it if so.
    async fn confirm(&self, request: &Request, sent_ms: f64) -> Result<()> {
        match self.look(request, sent_ms).await.map_err(|error| error.with_outcome(Outcome::Unknown))? {
            Finding::Other(LookResult::Barred, Some(error)) => Err(error.with_outcome(Outcome::NotApplied)),
            Finding::Other(_, Some(error)) => Err(error.with_outcome(Outcome::Applied)),
            _ => Ok(()),
        }
    }

    /// Returns if the wait should go on after this failed merge of a PR that is still open.
    async fn resume_after(&mut self, mut error: Error, green: &Pull, request: &Request, sent_ms: f64) -> Result<()> {
        let mut refusal = now::refusal(self.call, &error);
        if error.is_status(500) && Box::pin(self.could_not_fast_forward(green, request, sent_ms)).await {
            refusal = Some(Refusal::Behind);
            error.reason = Refusal::Behind.reason();
            error = error.with_outcome(Outcome::NotApplied);
        }
        if error.may_have_applied() && !Box::pin(self.is_ruled_out(&error, request, sent_ms)).await {
            return Err(error);
        }
        self.queue.end_turn().await;
        let awaited = match refusal {
            Some(Refusal::HeadMoved) => phrases::new_head(),
            Some(Refusal::Busy) => phrases::merge_slot(),
            Some(Refusal::Behind) if self.wait.poller.updates_branch => phrases::branch_update(),
            Some(Refusal::RequiredChecks) => match self.wait.poller.enforce_protection(green).await {
                Ok(false) => return Err(error),
                Err(other) if !self.call.is_transient(&other) => return Err(other),
                _ => phrases::server_checks(),
            },
            Some(Refusal::Style) if self.merge.style.is_none() => {
                self.merge.style = Some(self.default_style().await?.ok_or(error)?);
                return Ok(());
            }
            // It may have arrived, and looks have ruled that out. That is a retry, and there are only so many.
            None if matches!(error.failure, Some(Failure::Lost | Failure::Status(500..=520)))
                && error.reason.is_none() =>
            {
                self.resends += 1;
                return if self.resends > self.call.settings().retries { Err(error) } else { Ok(()) };
            }
            None if self.call.is_transient(&error) && error.reason.is_none() => {
                return self.wait.sit_out(&error).await;
            }
            _ => return Err(error),
        };
        self.wait.pause(awaited).await
    }

    /// The base had moved on, or did so just then and without our commit. The server says so only to a site admin.
    async fn could_not_fast_forward(&self, green: &Pull, request: &Request, sent_ms: f64) -> bool {
        let has_lost_race =
            async { matches!(self.look(request, sent_ms).await, Ok(Finding::Other(LookResult::Unclear, _))) };
        self.merge.style == Some("fast-forward-only") && (green.is_behind() || has_lost_race.await)
    }

    /// A server that was away for all the looks after a lost merge can answer one now.
    async fn is_ruled_out(&self, error: &Error, request: &Request, first_sent_ms: f64) -> bool {
        let has_had_its_time = error.failure == Some(Failure::Lost) && self.call.settings().retries > 0;
        has_had_its_time && matches!(self.look(request, first_sent_ms).await, Ok(Finding::Other(LookResult::Absent, _)))
    }

    /// The repository's own, or else one that it allows.
    async fn default_style(&self) -> Result<Option<&'static str>> {
        const ALLOWED_BY: [&str; 5] =
            ["allow_merge_commits", "", "allow_rebase_explicit", "allow_squash_merge", "allow_fast_forward_only_merge"];
        let repository = self.call.read_json(self.call.path("")?).await?;
        let preferred = repository.text_or_empty("default_merge_style");
        let usable = |(style, field): &(&&str, &str)| match **style == preferred {
            true => !field.is_empty() && repository.at(field).0 != JsValue::FALSE,
            false => repository.is_true(field),
        };
        Ok(STYLES
            .iter()
            .zip(ALLOWED_BY)
            .filter(usable)
            .min_by_key(|(style, _)| **style != preferred)
            .map(|(style, _)| *style))
    }
}
