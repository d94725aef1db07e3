//! Reading one commit's statuses, and judging them by the required checks. Both waits do this at each poll.

use super::pacer::Waiting;
use crate::{
    api::{protections, statuses},
    client::Call,
    error::{Message, Result, checks},
    host::globals::{env, parse_time_ms, steady_ms, wall_ms},
    input::{GateDefaults, Input},
    model::{json::Malformed, status::Status},
    rules::{
        config,
        gate::{self, Check, Gate, Poll, Verdict},
        glob::Glob,
        own_status::Job,
        status_history, url,
    },
};
use futures_util::future::LocalBoxFuture;

/// What the checks are awaited for.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Commit,
    PullRequest,
    /// The server's own required checks must pass too.
    Merge,
}

pub struct Judge<'a> {
    call: &'a Call,
    subject: Message,
    options: GateDefaults,
    gate: Gate,
    job: Job,
    event: Option<String>,
    /// The server has refused a merge over its own patterns.
    pub is_enforced: bool,
    /// The running job's context, as of the last poll.
    own_context: Option<String>,
}

impl<'a> Judge<'a> {
    pub fn new(call: &'a Call, subject: Message, options: &Input) -> Result<Self> {
        let (options, repository) = (call.settings().gate.overridden_by(options)?, call.repository()?);
        Ok(Self {
            call,
            subject,
            gate: Gate::new(options.accept_skipped, options.settle_ms),
            options,
            job: config::job(&env, &[&repository.owner, "/", &repository.name].concat()),
            event: ["FORGEJO_EVENT_NAME", "GITHUB_EVENT_NAME"]
                .into_iter()
                .filter_map(env)
                .find(|name| !name.is_empty()),
            is_enforced: false,
            own_context: None,
        })
    }

    /// Whether the caller has left it to branch protection to name the checks.
    pub fn follows_protection(&self) -> bool {
        self.options.required_contexts.is_empty()
    }

    /// `None` when commit `sha` is green, and an error when it has failed. `branch` is the one whose protection counts.
    pub fn judge<'s>(
        &'s mut self,
        sha: &'s str,
        branch: &'s str,
        goal: Goal,
    ) -> LocalBoxFuture<'s, Result<Option<Waiting>>> {
        Box::pin(async move {
            let commit = url::segment(sha).filter(|sha| !sha.is_empty()).ok_or(Malformed::WrongShape)?;
            let (last_rows, clock) = statuses::read(self.call, &commit).await?;
            // `Date` may be a proxy's. Whichever clock is ahead would make a new status look settled.
            let mut checks = self.checks(&last_rows, clock.now_ms().min(wall_ms()));

            let needs_history = |check: &Check| !check.is_ignored && status_history::is_needed(check);
            let history = match checks.iter().any(needs_history) {
                true => statuses::history(self.call, &commit).await?,
                false => Vec::new(),
            };
            let history: Vec<Check> = history.iter().map(|row| row.0.check()).collect();
            for check in checks.iter_mut().filter(|check| needs_history(check)) {
                if let Some(row) = status_history::deciding(check.context, &history) {
                    (check.state, check.target_url) = (row.state, row.target_url);
                }
            }

            let own = self.job.own(&checks, self.event.as_deref());
            self.own_context = own.map(|place| checks.remove(place).context.to_owned());
            self.verdict(sha, &checks, branch, goal).await
        })
    }

    fn checks<'s>(&self, statuses: &'s [Status], now_ms: f64) -> Vec<Check<'s>> {
        let completed = |check: Check<'s>| Check {
            age_ms: Some(check.created_at)
                .filter(|time| !time.is_empty())
                .and_then(parse_time_ms)
                .map(|ms| now_ms - ms),
            is_ignored: gate::is_ignored(check.context, &self.options.ignore_contexts),
            ..check
        };
        statuses.iter().map(Status::check).map(completed).collect()
    }

    async fn verdict(&mut self, sha: &str, checks: &[Check<'_>], branch: &str, goal: Goal) -> Result<Option<Waiting>> {
        let failed = gate::failed(checks);
        if !failed.is_empty() {
            return Err(checks::checks_failed(self.subject.clone(), &failed));
        }
        // Read at each poll, since a rule can change and a pull request can be retargeted.
        let protected = match self.follows_protection() || self.is_enforced {
            true => self.protected(branch, goal).await?,
            false => Vec::new(),
        };
        let named = |check: &Check| [check.context, if check.is_ignored { " (ignoreContexts)" } else { "" }].concat();
        let seen = || checks.iter().map(named).collect::<Vec<_>>();
        let required = if self.follows_protection() { &protected } else { &self.options.required_contexts };
        if required.is_empty() {
            return Err(checks::no_required_checks(self.subject.clone(), &seen()));
        }
        let enforced = if self.is_enforced { &protected[..] } else { &[] };
        match self.gate.judge(Poll { sha, checks, required, enforced, now_ms: steady_ms() }) {
            Verdict::Green => Ok(None),
            Verdict::Settling { left_ms } => {
                Ok(Some(Waiting { awaited: checks::more_checks(), ready_in_ms: Some(left_ms) }))
            }
            Verdict::Unmet { unfinished, unmatched } => Ok(Some(unmet(&unfinished, &unmatched, &seen()).into())),
            Verdict::Warned(contexts) => {
                let named: Vec<String> = contexts.into_iter().map(|context| context + " (warning)").collect();
                Err(checks::checks_failed(self.subject.clone(), &named))
            }
        }
    }

    /// The patterns of the branch's protection, unless they can never pass while this job waits.
    pub async fn protected(&self, branch: &str, goal: Goal) -> Result<Vec<String>> {
        let patterns = protections::required_contexts(self.call, branch).await?;
        for (pattern, own) in patterns.iter().filter_map(|pattern| Some((pattern, self.own_context.as_ref()?))) {
            let glob = Glob::new(pattern);
            if glob.matches(own) && (goal == Goal::Merge || glob.is_literal()) {
                return Err(checks::requires_own_status(pattern, own));
            }
        }
        Ok(if goal == Goal::Commit {
            patterns.iter().map(|pattern| gate::also_on_push(pattern)).collect()
        } else {
            patterns
        })
    }
}

/// A pattern that matches nothing is often a slip, such as `CI / test` for `CI / test (push)`. The contexts show it.
fn unmet(unfinished: &[(String, String)], unmatched: &[String], seen: &[String]) -> Message {
    let unfinished = unfinished.iter().map(|(context, state)| [context, " (", state, ")"].concat().as_str().into());
    let awaited = Message::list(unfinished.chain(unmatched.iter().map(|pattern| checks::no_status(pattern))));
    if unmatched.is_empty() || seen.is_empty() { awaited } else { awaited.followed_by(checks::contexts_seen(seen)) }
}
