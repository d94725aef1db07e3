//! Waiting for checks, then merging exactly the commit that passed them.

use super::{
    now::{self, Merge, STYLES},
    queue::Queue,
    wait::{self, Wait},
};
use crate::{
    api::methods,
    client::{
        Call, Clock, Reply, Request,
        verify::{
            Lost, MERGE_WINDOW, Report,
            merge::{Inquiry, decode_pull},
        },
    },
    error::{Code, Error, Result, phrases},
    host::{globals::steady_ms, json::Json, output},
    input::{Args, GateDefaults, Input},
    model::{json::Malformed, pull::Pull},
    rules::{
        attempts::{Finding, Resend},
        failure::{Failure, Outcome, SERVER_ERROR},
        refusal::Refusal,
    },
};
use wasm_bindgen::JsValue;

methods! { "autoMerge" => auto_merge.writes().options(1, &[GateDefaults::KEYS, wait::KEYS, now::KEYS, &["updateBranch"]]) }

const QUEUE_PAUSE_MS: f64 = 2000.0;
/// How often a merge that the server failed with no reason is tried again. It may be a lost race, or a silent hook.
const MOST_UNEXPLAINED: u32 = 4;

async fn auto_merge(call: &Call, args: &Args) -> Result<JsValue> {
    let (mut wait, options, number) = (Wait::new(call, args)?, args.at(1, "options"), args.number()?);
    wait.poller.is_for_merge = true;
    wait.poller.updates_branch = options.option("updateBranch", Input::boolean)?.unwrap_or(false);
    let merge = Merge::new(call, number, &options)?;
    AutoMerge { call, wait, merge, queue: Queue::new(call, number), repeats: 0 }.run().await
}

struct AutoMerge<'a> {
    call: &'a Call,
    wait: Wait<'a>,
    merge: Merge,
    queue: Queue<'a>,
    /// Of merges that were lost, or failed with no reason.
    repeats: u32,
}

/// What came of one merge. If it was applied in part, or nothing tells, that is an error instead.
enum Ending {
    /// The pull request, merged or closed. Gitea also leaves it open after rebasing a change that the base already has.
    Over(Box<Pull>),
    /// Nothing was merged, and it is still open.
    NotMerged(Error),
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
            let sent_ms = steady_ms();
            let ending = Box::pin(self.merge(&green, sent_ms)).await;
            // A merge that may still be running keeps its turn.
            let has_had_its_time = steady_ms() - sent_ms >= MERGE_WINDOW * self.call.settings().backoff.base_ms;
            if has_had_its_time || !ending.as_ref().is_err_and(|error| error.outcome == Some(Outcome::Unknown)) {
                self.queue.end_turn().await;
            }
            match ending? {
                Ending::Over(pull) => return output::typed(&pull.merge_report(true)),
                Ending::NotMerged(error) => {
                    self.call.forget_writes();
                    Box::pin(self.resume_after(error, &green)).await?;
                }
            }
        }
    }

    /// False after a pause.
    async fn take_turn(&mut self, green: &Pull) -> Result<bool> {
        match self.queue.take_turn(green).await {
            Ok(true) => return Ok(true),
            Err(error) if self.call.is_transient(&error) => self.wait.sit_out(&error).await?,
            Err(error) if error.code != Code::ShiftingList => return Err(error),
            _ => self.wait.pause_at_most(phrases::merge_slot(), Some(QUEUE_PAUSE_MS)).await?,
        }
        Ok(false)
    }

    async fn merge(&mut self, green: &Pull, sent_ms: f64) -> Result<Ending> {
        // A lost merge is not simply resent: its checks may have failed during the minute of verifying it.
        let request =
            Request { resend: Resend::BySender, ..self.merge.request(Some(&green.head.sha), Some(&green.base.sha)) };
        let sent = self.merge.send(self.call, request.clone()).await;
        // Success is an empty 200, and some failures follow a merge, so only the pull request tells.
        let (pull, (raw, clock)) = match self.read_pull().await {
            Ok(read) => read,
            Err(error) => return Err(sent.err().unwrap_or(error)),
        };
        let Err(error) = sent else { return Ok(Ending::Over(pull)) };
        if !error.may_have_applied() {
            return match pull.is_open() {
                true => Ok(Ending::NotMerged(error)),
                false if error.code == Code::Conflict => Err(error),
                false => Ok(Ending::Over(pull)),
            };
        }

        let lost = Lost::new(&error, sent_ms, true);
        // A server that was away for the whole verification of a lost merge can answer now.
        let is_over = lost.has_stopped || error.failure == Some(Failure::Lost) && self.call.settings().retries > 0;
        if !*pull.merged && !is_over {
            return if pull.is_open() { Err(error) } else { Ok(Ending::Over(pull)) };
        }
        let Ok(report) = Inquiry::new(self.call, &request, raw, lost).judge(&clock).await else { return Err(error) };
        match report {
            Report::Found(_) => Ok(Ending::Over(pull)),
            // Forgejo answers 500 to the second of two processes that merge at once.
            Report::Other(Finding::Unclear, _) if *pull.merged && lost.has_stopped => Ok(Ending::Over(pull)),
            Report::Other(Finding::Absent, _) if !pull.is_open() => Ok(Ending::Over(pull)),
            Report::Other(Finding::Absent, _) => Ok(Ending::NotMerged(error.with_outcome(Outcome::NotApplied))),
            Report::Other(Finding::Superseded, Some(why)) => Err(self.call.revise(why, Outcome::NotApplied)),
            Report::Other(Finding::PartlyApplied, Some(why)) => Err(self.call.revise(why, Outcome::Applied)),
            Report::Other(..) => Err(error),
        }
    }

    /// Waits for a server that is away, so that the verdict is not lost.
    async fn read_pull(&mut self) -> Result<(Box<Pull>, (Json, Clock))> {
        let decode = |reply: &Reply| {
            let pull = Some(reply.object()?).filter(Pull::is_recognisable).ok_or(Malformed::WrongShape)?;
            Ok((Box::new(pull), decode_pull(reply)?))
        };
        loop {
            match self.call.send(&Request::get(self.merge.pull_path.clone()), decode).await {
                Err(error) if self.call.is_transient(&error) && self.wait.sit_out(&error).await.is_ok() => {}
                read => return read,
            }
        }
    }

    /// Returns if the wait should go on.
    async fn resume_after(&mut self, mut error: Error, green: &Pull) -> Result<()> {
        let mut refusal = now::refusal(self.call, &error);
        if error.is_status(SERVER_ERROR) && error.reason.is_none() {
            // Only a site admin is told that a fast-forward was not possible.
            refusal = Some(if self.merge.style == Some("fast-forward-only") {
                Refusal::Behind
            } else {
                Refusal::Unexplained
            });
            error.reason = refusal.and_then(Refusal::reason);
        }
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
            Some(Refusal::Unexplained) => return self.repeat(error, MOST_UNEXPLAINED, None).await,
            _ if error.reason.is_some() => return Err(error),
            // It may have arrived, and was found absent. That is a retry, and there are only so many.
            None if matches!(error.failure, Some(Failure::Lost | Failure::Status(500..=520))) => {
                return self.repeat(error, self.call.settings().retries, Some(0.0)).await;
            }
            None if self.call.is_transient(&error) => return self.wait.sit_out(&error).await,
            _ => return Err(error),
        };
        self.wait.pause(awaited).await
    }

    /// If the deadline has passed, the merge's own error says more than a timeout would.
    async fn repeat(&mut self, error: Error, most: u32, pause_ms: Option<f64>) -> Result<()> {
        self.repeats += 1;
        let may_go_on = self.repeats <= most && self.wait.pause_at_most(phrases::merge_slot(), pause_ms).await.is_ok();
        if may_go_on { Ok(()) } else { Err(error) }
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
        let styles = STYLES.iter().zip(ALLOWED_BY).filter(usable).map(|(style, _)| *style);
        Ok(styles.min_by_key(|style| *style != preferred))
    }
}
