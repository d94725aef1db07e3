//! One poll of a pull request: the reads that `rules::gate` judges.

use crate::{
    api::{protections, pulls, statuses},
    client::{Call, Request},
    error::{Message, Result, checks, phrases},
    host::globals::{env, parse_time_ms, steady_ms},
    input::{GateDefaults, Input},
    model::{json::Malformed, pull::Pull, status::Status},
    rules::{
        config,
        gate::{self, Awaited, Check, Gate, Poll, Verdict},
        glob::Glob,
        own_status::Job,
        refusal::Refusal,
        url,
    },
};

const MOST_FAILED_UPDATES: u32 = 8;

pub enum Polled {
    /// Green and mergeable, or closed, merged or a draft.
    Decided(Box<Pull>),
    Waiting {
        awaited: Message,
        /// Sooner than the next poll would be, if it is known when the wait can end.
        ready_in_ms: Option<f64>,
    },
}

pub struct Poller<'a> {
    pub call: &'a Call,
    pub number: u64,
    pub gate: Gate,
    /// A merge follows, so the server's own gate must pass too.
    pub is_for_merge: bool,
    pub updates_branch: bool,
    options: GateDefaults,
    job: Job,
    /// The server has refused a merge over its own patterns.
    is_enforced: bool,
    /// The running job's context, as of the last poll.
    own_context: Option<String>,
    /// The commit of the base that the branch was last updated with.
    updated_with: Option<String>,
    /// Since the last that worked, of a pull request that the server was not rechecking.
    failed_updates: u32,
}

impl<'a> Poller<'a> {
    pub fn new(call: &'a Call, number: u64, options: &Input) -> Result<Self> {
        let (options, repository) = (call.settings().gate.overridden_by(options)?, call.repository()?);
        Ok(Self {
            call,
            number,
            gate: Gate::new(options.accept_skipped, options.settle_ms),
            is_for_merge: false,
            updates_branch: false,
            options,
            job: config::job(&env, &[&repository.owner, "/", &repository.name].concat()),
            is_enforced: false,
            own_context: None,
            updated_with: None,
            failed_updates: 0,
        })
    }

    pub async fn poll(&mut self) -> Result<Polled> {
        let (call, number) = (self.call, self.number);
        let pull = pulls::read(call, number).await?;
        if !pull.awaits_merge() {
            return Ok(Polled::Decided(Box::new(pull)));
        }
        let commit = url::segment(&pull.head.sha).filter(|sha| !sha.is_empty()).ok_or(Malformed::WrongShape)?;
        let (statuses, clock) = statuses::read(call, &commit).await?;
        let checks = self.checks(&statuses, clock.now_ms());
        let failed = gate::failed(&checks);
        if !failed.is_empty() {
            return Err(checks::checks_failed(number, &failed));
        }

        // Read at each poll, since a rule can change and a pull request can be retargeted.
        let follows_protection = self.options.required_contexts.is_empty();
        let protected = match follows_protection || self.is_enforced {
            true => self.protected(&pull).await?,
            false => Vec::new(),
        };
        if follows_protection && protected.is_empty() {
            let seen: Vec<String> = checks.iter().map(|check| check.context.to_owned()).collect();
            return Err(checks::no_required_checks(number, &seen));
        }
        if self.updates_branch && pull.is_behind() {
            Box::pin(self.update_branch(&pull)).await?;
            return Ok(Polled::Waiting { awaited: phrases::branch_update(), ready_in_ms: None });
        }
        let verdict = self.gate.judge(Poll {
            sha: &pull.head.sha,
            base_sha: &pull.base.sha,
            checks: &checks,
            required: if follows_protection { &protected } else { &self.options.required_contexts },
            enforced: if self.is_enforced { &protected } else { &[] },
            mergeable: pull.mergeable,
            now_ms: steady_ms(),
        });
        match verdict {
            Verdict::Green => Ok(Polled::Decided(Box::new(pull))),
            Verdict::Wait(awaited) => Ok(waiting(&awaited)),
            // A head that holds its base cannot conflict with it, and a busy queue's rechecks can take long.
            Verdict::Conflict if self.updates_branch => Ok(waiting(&Awaited::Recheck)),
            Verdict::Conflict => Err(checks::not_mergeable(number)),
            Verdict::Warned(contexts) => {
                let named: Vec<String> = contexts.into_iter().map(|context| context + " (warning)").collect();
                Err(checks::checks_failed(number, &named))
            }
        }
    }

    /// From now on the server's patterns count too. False if it names none.
    pub async fn enforce_protection(&mut self, pull: &Pull) -> Result<bool> {
        self.is_enforced = true;
        Ok(!self.protected(pull).await?.is_empty())
    }

    /// Every status but the running job's own.
    fn checks<'s>(&mut self, statuses: &'s [Status], server_now_ms: f64) -> Vec<Check<'s>> {
        let judged = |check: Check<'s>| Check {
            age_ms: Some(check.created_at)
                .filter(|time| !time.is_empty())
                .and_then(parse_time_ms)
                .map(|ms| server_now_ms - ms),
            is_ignored: self.options.ignore_contexts.iter().any(|part| check.context.contains(part.as_str())),
            ..check
        };
        let mut checks: Vec<Check> = statuses.iter().map(Status::check).map(judged).collect();
        self.own_context = self.job.own(&checks).map(|place| checks.remove(place).context.to_owned());
        checks
    }

    /// The patterns of the base's protection, unless they can never pass while this job waits.
    async fn protected(&self, pull: &Pull) -> Result<Vec<String>> {
        let patterns = protections::required_contexts(self.call, &pull.base.r#ref).await?;
        for (pattern, own) in patterns.iter().filter_map(|pattern| Some((pattern, self.own_context.as_ref()?))) {
            let glob = Glob::new(pattern);
            if glob.matches(own) && (self.is_for_merge || glob.is_literal()) {
                return Err(checks::requires_own_status(pattern, own));
            }
        }
        Ok(patterns)
    }

    /// Whatever becomes of it, the next poll tells.
    async fn update_branch(&mut self, pull: &Pull) -> Result<()> {
        // `merge_base` lags until the server has checked the pull request again.
        if self.updated_with.as_ref() == Some(&pull.base.sha) && pull.mergeable != Some(true) {
            return Ok(());
        }
        let update = Request::new("POST", self.call.item_path("pulls", self.number, "/update")?);
        match self.call.with_retries(0).send_raw(update).await {
            Ok(_) => (self.updated_with, self.failed_updates) = (Some(pull.base.sha.0.clone()), 0),
            Err(error) if error.is_status(409) && error.body_text().contains("conflict") => {
                return Err(checks::not_mergeable(self.number));
            }
            // Already up to date (500), being pushed to (409), or just merged by another (422).
            Err(mut error) if [409, 422, 500].iter().any(|status| error.is_status(*status)) => {
                self.failed_updates += u32::from(pull.mergeable == Some(true));
                if self.failed_updates == MOST_FAILED_UPDATES {
                    // No longer an outage to sit out.
                    error.failure = None;
                    return Err(error);
                }
            }
            Err(mut error) => {
                error.reason = super::now::refusal(self.call, &error).and_then(Refusal::reason);
                return Err(error);
            }
        }
        Ok(())
    }
}

fn waiting(awaited: &Awaited) -> Polled {
    let (awaited, ready_in_ms) = match awaited {
        Awaited::Checks { unfinished, unmatched } => {
            let unfinished =
                unfinished.iter().map(|(context, state)| [context, " (", state, ")"].concat().as_str().into());
            (Message::list(unfinished.chain(unmatched.iter().map(|pattern| checks::no_status(pattern)))), None)
        }
        Awaited::MoreChecks { left_ms } => (checks::more_checks(), Some(*left_ms)),
        Awaited::Mergeability => (checks::mergeability(), None),
        Awaited::Recheck => (checks::recheck(), None),
    };
    Polled::Waiting { awaited, ready_in_ms }
}
