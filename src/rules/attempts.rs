//! What follows a failed attempt: send again, look for the write, or stop. It alone decides a request's outcome.
//!
//! ```text
//!               safe to repeat
//!   Sending ─────────────────────▶ BackingOff ──▶ Sending
//!    │  │
//!    │  │ may have arrived                 not there by the window's end
//!    │  └──────────────▶ Watching ⟲ ───────────────────────────────────▶ Sending
//!    │                      │ sleep, look
//!    │ a resend is refused  └──▶ found: Succeed      cannot tell, or may not resend: Fail
//!    ├─────────────────▶ Rechecking ──▶ Succeed or Fail
//!    └──▶ Fail
//! ```
//!
//! A good reply ends the request without passing through here.

use super::{
    backoff::Backoff,
    failure::{Failure, Outcome, TOO_MANY_REQUESTS},
};

#[derive(Clone, Copy, Debug)]
pub struct Policy<'a> {
    pub retries: u32,
    pub backoff: Backoff,
    pub retry_statuses: &'a [u16],
    /// A write's 5xx or cut body is treated like a lost connection.
    pub recover_writes: bool,
}

/// What a second send would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Safety {
    Read,
    /// Nothing more than the first.
    Harmless,
    /// Likewise, but it is answered with this status.
    RefusedAs(u16),
    /// Harm, so the first is looked for, during `window` times `backoffMs`.
    Checked {
        window: f64,
        resend: Resend,
    },
    /// Harm, and there is nothing to look for.
    Unchecked,
}

/// When a checked write is sent again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resend {
    IfAbsent,
    /// Also if the server cannot be asked, as the named methods' policy has it.
    EvenUnseen,
    /// Its sender must first decide again, so it ends as not applied.
    BySender,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookResult {
    Found,
    Absent,
    /// Not there, and it can no longer land.
    Barred,
    /// Its change is there, but the server stopped before finishing it.
    Stranded,
    /// The look failed, or saw something that may be the write.
    Unclear,
    /// The server will never answer this look.
    Unanswerable,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// `random` is in `[0, 1]`, or absent without jitter.
    Failed {
        failure: Failure,
        retry_after_ms: Option<f64>,
        random: Option<f64>,
    },
    Slept,
    /// The sleep failed, so nothing more can be done.
    Interrupted,
    Looked(LookResult),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Send,
    /// When it `is_retry`, the caller is told that another attempt may follow.
    Sleep {
        ms: f64,
        is_retry: bool,
    },
    /// After the last look, "not there" is believed.
    Look {
        is_last: bool,
    },
    Succeed,
    Fail(Outcome),
}

#[derive(Clone, Copy, Debug)]
enum State {
    Sending,
    BackingOff,
    Watching(Watch),
    /// With the outcome of the refused resend.
    Rechecking(Outcome),
}

#[derive(Clone, Copy, Debug)]
struct Watch {
    /// Of the attempt that is looked for, unless a look says otherwise.
    outcome: Outcome,
    /// False while the server may still be at work, or has already said yes.
    trusts_absence: bool,
    left_ms: f64,
    last_sleep_ms: f64,
    resend: Resend,
}

/// The retry table's answer to a failure, before the count of attempts has its say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Remedy {
    Resend,
    LookThenResend,
    LookOnly,
    None,
}

#[derive(Debug)]
pub struct Attempts<'a> {
    policy: Policy<'a>,
    safety: Safety,
    state: State,
    sent: u32,
    /// Of the attempts before this one, less those that a look has ruled out.
    earlier: Outcome,
    /// An attempt was ruled out by a look, and could yet have landed after it.
    has_ruled_out: bool,
}

impl<'a> Attempts<'a> {
    /// The first attempt is under way.
    pub fn new(policy: Policy<'a>, safety: Safety) -> Self {
        Self { policy, safety, state: State::Sending, sent: 1, earlier: Outcome::NotApplied, has_ruled_out: false }
    }

    pub fn sent(&self) -> u32 {
        self.sent
    }

    /// Whether this failure would lead straight to another attempt.
    pub fn would_resend(&self, failure: Failure) -> bool {
        self.remedy(failure) == Remedy::Resend && self.has_more()
    }

    pub fn on(&mut self, event: Event) -> Action {
        match (self.state, event) {
            (_, Event::Failed { failure, retry_after_ms, random }) => {
                self.on_failure(failure, self.policy.backoff.delay_ms(self.sent, random, retry_after_ms))
            }
            (State::Watching(watch), Event::Slept) => Action::Look { is_last: watch.is_over() },
            (State::Watching(watch), Event::Looked(result)) => self.on_look(watch, result),
            (State::Watching(watch), Event::Interrupted) => self.fail(watch.outcome),
            (State::Rechecking(outcome), Event::Looked(result)) => match result {
                LookResult::Found => Action::Succeed,
                LookResult::Absent | LookResult::Barred => self.fail(outcome),
                LookResult::Stranded => self.fail(Outcome::Applied),
                LookResult::Unclear | LookResult::Unanswerable => self.fail(Outcome::Unknown),
            },
            (State::BackingOff, Event::Slept) => self.send(),
            _ => self.fail(Outcome::NotApplied),
        }
    }

    fn remedy(&self, failure: Failure) -> Remedy {
        use Failure::*;
        let Policy { retry_statuses, recover_writes, retries, .. } = self.policy;
        let is_listed = |status| retry_statuses.contains(&status);
        let wanted = match failure {
            // `retries: 0` promises one request in all.
            _ if retries == 0 => return Remedy::None,
            Unsent | Unexplained => return Remedy::Resend,
            Refused | BodyTooLarge | Unusable => return Remedy::None,
            Status(status) if is_listed(status) && (self.safety == Safety::Read || status == TOO_MANY_REQUESTS) => {
                return Remedy::Resend;
            }
            Status(_) if self.safety == Safety::Read => return Remedy::None,
            _ if self.safety == Safety::Read => return Remedy::Resend,
            Lost => Remedy::LookThenResend,
            TimedOut | BodyStalled => Remedy::LookOnly,
            _ if !recover_writes => return Remedy::None,
            // A gateway's timeout: the server may still be at work.
            BodyDropped | Status(504 | 524) => Remedy::LookOnly,
            Status(500..) if failure.outcome() == Outcome::NotApplied => return Remedy::Resend,
            Status(500..) => Remedy::LookThenResend,
            Status(_) => return Remedy::None,
        };
        // Once the server has said yes, a harmless write is sent again just for its reply.
        let is_over = wanted == Remedy::LookThenResend || recover_writes && failure.was_accepted();
        match self.safety {
            Safety::Checked { .. } => wanted,
            Safety::Harmless | Safety::RefusedAs(_) if is_over => Remedy::Resend,
            _ => Remedy::None,
        }
    }

    fn on_failure(&mut self, failure: Failure, delay_ms: f64) -> Action {
        let outcome = failure.outcome();
        let may_be_done = self.earlier != Outcome::NotApplied;
        if may_be_done && matches!(self.safety, Safety::RefusedAs(status) if failure == Failure::Status(status)) {
            return Action::Succeed;
        }
        match (self.remedy(failure), self.safety) {
            (Remedy::Resend, _) if self.has_more() => {
                (self.state, self.earlier) = (State::BackingOff, self.earlier.max(outcome));
                Action::Sleep { ms: delay_ms, is_retry: true }
            }
            (remedy @ (Remedy::LookThenResend | Remedy::LookOnly), Safety::Checked { window, resend }) => {
                let trusts_absence = remedy == Remedy::LookThenResend;
                let is_retry = trusts_absence && self.has_more();
                let base_ms = self.policy.backoff.base_ms;
                let watch = Watch { outcome, trusts_absence, left_ms: window * base_ms, last_sleep_ms: 0.0, resend };
                self.sleep_and_look(watch, if is_retry { delay_ms } else { base_ms }, is_retry)
            }
            // "It already exists" may be the first copy, landed late.
            _ if self.has_ruled_out && matches!(failure, Failure::Status(_)) => {
                self.state = State::Rechecking(outcome);
                Action::Look { is_last: true }
            }
            _ => self.fail(outcome),
        }
    }

    fn on_look(&mut self, watch: Watch, result: LookResult) -> Action {
        let may_resend = watch.trusts_absence && self.has_more();
        match result {
            LookResult::Found => Action::Succeed,
            LookResult::Barred if watch.outcome != Outcome::Applied => self.fail(Outcome::NotApplied),
            LookResult::Unanswerable if may_resend && watch.resend == Resend::EvenUnseen => {
                self.earlier = self.earlier.max(watch.outcome);
                self.send()
            }
            LookResult::Unanswerable | LookResult::Barred => self.fail(watch.outcome),
            _ if !watch.is_over() => {
                let ms = self.policy.backoff.between_looks_ms(watch.last_sleep_ms).min(watch.left_ms);
                self.sleep_and_look(watch, ms, false)
            }
            LookResult::Absent if may_resend && watch.resend != Resend::BySender => {
                self.has_ruled_out = true;
                self.send()
            }
            LookResult::Absent if watch.trusts_absence => self.fail(Outcome::NotApplied),
            LookResult::Stranded => self.fail(Outcome::Applied),
            LookResult::Absent | LookResult::Unclear => self.fail(watch.outcome),
        }
    }

    fn sleep_and_look(&mut self, watch: Watch, ms: f64, is_retry: bool) -> Action {
        self.state = State::Watching(Watch { left_ms: watch.left_ms - ms, last_sleep_ms: ms, ..watch });
        Action::Sleep { ms, is_retry }
    }

    fn has_more(&self) -> bool {
        self.sent <= self.policy.retries
    }

    fn send(&mut self) -> Action {
        (self.state, self.sent) = (State::Sending, self.sent.saturating_add(1));
        Action::Send
    }

    fn fail(&self, last: Outcome) -> Action {
        Action::Fail(self.earlier.max(last))
    }
}

impl Watch {
    fn is_over(self) -> bool {
        // Under a microsecond is rounding error, and a huge `backoffMs` gives no end to count down to.
        !(0.001..1e12).contains(&self.left_ms)
    }
}
