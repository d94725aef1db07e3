//! What follows a failed attempt: send again, verify whether the write landed, or stop.
//! It alone decides what is retried, and a request's outcome.
//!
//! ```text
//!               safe to repeat
//!   Sending ─────────────────────▶ BackingOff ──▶ Sending
//!    │  │
//!    │  │ may have arrived                 not there by the window's end
//!    │  └──────────────▶ Verifying ⟲ ──────────────────────────────────▶ Sending
//!    │                      │ sleep, verify
//!    │ a resend is refused, └──▶ found: Succeed      cannot tell, or may not resend: Fail
//!    │ or a push gets a 500
//!    ├─────────────────▶ VerifyingOnce ──▶ Succeed or Fail
//!    └──▶ Fail
//! ```
//!
//! A good reply ends the request without passing through here.

use super::{
    backoff::Backoff,
    failure::{Failure, Outcome, SERVER_ERROR, TOO_MANY_REQUESTS},
};

#[derive(Clone, Copy, Debug)]
pub struct Policy<'a> {
    pub retries: u32,
    pub backoff: Backoff,
    pub retry_statuses: &'a [u16],
    pub recover: Recover,
    /// A sign of overload is handed back at once, to a sender that can then ask for less at a time.
    pub yields_to_overload: bool,
}

/// Which failures a write recovers from. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recover {
    LostConnections,
    /// Also a 5xx or a cut body, as `recoverWrites` asks.
    ServerErrors,
    /// A harmless write is resent even while the first may still be running, as when a lock must be released.
    Timeouts,
}

/// What a second send would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Safety {
    Read,
    /// Nothing more than the first.
    Harmless,
    /// Likewise, but the API answers it with this status.
    RefusedAs(u16),
    /// Harm, so we verify whether the first landed, for `window` times `backoffMs`.
    Verified {
        window: f64,
        resend: Resend,
        /// It pushes to git, where a 500 is a refusal or a lost race. No resend mends those.
        is_push: bool,
    },
    /// Harm, and nothing shows whether the first landed.
    Unverifiable,
}

/// When a verified write is sent again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resend {
    IfAbsent,
    /// Also if the server cannot be asked, as the named methods' policy has it.
    EvenUnseen,
    /// Its sender must first decide again, so it ends as not applied.
    BySender,
}

/// What one verification shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Found,
    Absent,
    /// Not there, and it can no longer land.
    Superseded,
    /// Its change is there, but the server stopped before finishing it.
    PartlyApplied,
    /// The reading failed, or showed something that may be the write.
    Unclear,
    /// The server will never answer this reading.
    Unanswerable,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Failed {
        failure: Failure,
        /// The body is the API's JSON. A proxy's 404 or 500 says nothing of what the server did.
        is_from_api: bool,
        retry_after_ms: Option<f64>,
        /// In `[0, 1]`, or absent without jitter.
        random: Option<f64>,
    },
    Slept,
    /// The sleep failed, so nothing more can be done.
    Interrupted,
    Verified(Finding),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Send,
    /// Tell the caller that another attempt may follow, after `verify_ms` of verifying if that is not zero. Then sleep.
    WarnAndSleep {
        ms: f64,
        verify_ms: f64,
    },
    Sleep {
        ms: f64,
    },
    /// After the last, "not there" is believed.
    Verify {
        is_last: bool,
    },
    Succeed,
    Fail(Outcome),
}

#[derive(Clone, Copy, Debug)]
enum State {
    Sending,
    BackingOff,
    Verifying(Window),
    /// With the outcome that holds if the write is not there.
    VerifyingOnce(Outcome),
}

#[derive(Clone, Copy, Debug)]
struct Window {
    /// Of the lost attempt, unless a verification says otherwise.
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
    VerifyThenResend,
    VerifyOnly,
    None,
}

#[derive(Debug)]
pub struct Attempts<'a> {
    policy: Policy<'a>,
    safety: Safety,
    state: State,
    sent: u32,
    /// Of the attempts before this one, less those found absent.
    earlier: Outcome,
    /// An attempt was found absent, and could yet have landed after that.
    was_absent: bool,
}

impl<'a> Attempts<'a> {
    /// The first attempt is under way.
    pub fn new(policy: Policy<'a>, safety: Safety) -> Self {
        Self { policy, safety, state: State::Sending, sent: 1, earlier: Outcome::NotApplied, was_absent: false }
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
            (_, Event::Failed { failure, is_from_api, retry_after_ms, random }) => {
                self.on_failure(failure, is_from_api, self.policy.backoff.delay_ms(self.sent, random, retry_after_ms))
            }
            (State::Verifying(window), Event::Slept) => Action::Verify { is_last: window.is_over() },
            (State::Verifying(window), Event::Verified(finding)) => self.on_finding(window, finding),
            (State::Verifying(window), Event::Interrupted) => self.fail(window.outcome),
            (State::VerifyingOnce(outcome), Event::Verified(finding)) => match finding {
                Finding::Found => Action::Succeed,
                Finding::Absent | Finding::Superseded => self.fail(outcome),
                Finding::PartlyApplied => self.fail(Outcome::Applied),
                Finding::Unclear | Finding::Unanswerable => self.fail(Outcome::Unknown),
            },
            (State::BackingOff, Event::Slept) => self.send(),
            _ => self.fail(Outcome::NotApplied),
        }
    }

    fn remedy(&self, failure: Failure) -> Remedy {
        use Failure::*;
        let Policy { retry_statuses, recover, retries, yields_to_overload, .. } = self.policy;
        let is_listed = |status| retry_statuses.contains(&status);
        let wanted = match failure {
            // `retries: 0` promises one request in all.
            _ if retries == 0 || yields_to_overload && failure.is_overload() => return Remedy::None,
            Unsent | Unexplained => return Remedy::Resend,
            Refused | BodyTooLarge | Unusable => return Remedy::None,
            Status(status) if is_listed(status) && (self.safety == Safety::Read || status == TOO_MANY_REQUESTS) => {
                return Remedy::Resend;
            }
            Status(_) if self.safety == Safety::Read => return Remedy::None,
            _ if self.safety == Safety::Read => return Remedy::Resend,
            Lost => Remedy::VerifyThenResend,
            TimedOut | BodyStalled => Remedy::VerifyOnly,
            _ if recover == Recover::LostConnections => return Remedy::None,
            // A gateway's timeout: the server may still be at work.
            BodyDropped | Status(504 | 524) => Remedy::VerifyOnly,
            Status(500..) if failure.outcome() == Outcome::NotApplied => return Remedy::Resend,
            Status(500..) => Remedy::VerifyThenResend,
            Status(_) => return Remedy::None,
        };
        let may_repeat = match recover {
            Recover::LostConnections => wanted == Remedy::VerifyThenResend,
            // Once the server has said yes, a harmless write is sent again just for its reply.
            Recover::ServerErrors => wanted == Remedy::VerifyThenResend || failure.was_accepted(),
            Recover::Timeouts => true,
        };
        match self.safety {
            Safety::Verified { .. } => wanted,
            Safety::Harmless | Safety::RefusedAs(_) if may_repeat => Remedy::Resend,
            _ => Remedy::None,
        }
    }

    fn on_failure(&mut self, failure: Failure, is_from_api: bool, delay_ms: f64) -> Action {
        let outcome = failure.outcome();
        let api_says = |status| is_from_api && failure == Failure::Status(status);
        match (self.remedy(failure), self.safety) {
            (_, Safety::RefusedAs(status)) if api_says(status) && self.earlier != Outcome::NotApplied => {
                Action::Succeed
            }
            (Remedy::Resend, _) if self.has_more() => {
                (self.state, self.earlier) = (State::BackingOff, self.earlier.max(outcome));
                Action::WarnAndSleep { ms: delay_ms, verify_ms: 0.0 }
            }
            // The server has stopped, so there is nothing to wait for.
            (Remedy::VerifyThenResend, Safety::Verified { is_push: true, .. }) if api_says(SERVER_ERROR) => {
                self.verify_once(Outcome::NotApplied)
            }
            (remedy @ (Remedy::VerifyThenResend | Remedy::VerifyOnly), Safety::Verified { window, resend, .. }) => {
                let (trusts_absence, base_ms) = (remedy == Remedy::VerifyThenResend, self.policy.backoff.base_ms);
                let window = Window { outcome, trusts_absence, left_ms: window * base_ms, last_sleep_ms: 0.0, resend };
                if trusts_absence && self.has_more() {
                    self.state = State::Verifying(window.after(delay_ms));
                    Action::WarnAndSleep { ms: delay_ms, verify_ms: window.left_ms.max(delay_ms) }
                } else {
                    self.sleep(window, base_ms)
                }
            }
            // "It already exists" may be the first copy, landed late.
            _ if self.was_absent && matches!(failure, Failure::Status(_)) => self.verify_once(outcome),
            _ => self.fail(outcome),
        }
    }

    fn on_finding(&mut self, window: Window, finding: Finding) -> Action {
        let may_resend = window.trusts_absence && self.has_more();
        match finding {
            Finding::Found => Action::Succeed,
            Finding::Superseded if window.outcome != Outcome::Applied => self.fail(Outcome::NotApplied),
            Finding::Unanswerable if may_resend && window.resend == Resend::EvenUnseen => {
                self.earlier = self.earlier.max(window.outcome);
                self.send()
            }
            Finding::Unanswerable | Finding::Superseded => self.fail(window.outcome),
            _ if !window.is_over() => self
                .sleep(window, self.policy.backoff.between_verifications_ms(window.last_sleep_ms).min(window.left_ms)),
            Finding::Absent if may_resend && window.resend != Resend::BySender => {
                self.was_absent = true;
                self.send()
            }
            Finding::Absent if window.trusts_absence => self.fail(Outcome::NotApplied),
            Finding::PartlyApplied => self.fail(Outcome::Applied),
            Finding::Absent | Finding::Unclear => self.fail(window.outcome),
        }
    }

    fn sleep(&mut self, window: Window, ms: f64) -> Action {
        self.state = State::Verifying(window.after(ms));
        Action::Sleep { ms }
    }

    fn verify_once(&mut self, outcome_if_absent: Outcome) -> Action {
        self.state = State::VerifyingOnce(outcome_if_absent);
        Action::Verify { is_last: true }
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

impl Window {
    fn after(self, sleep_ms: f64) -> Self {
        Self { left_ms: self.left_ms - sleep_ms, last_sleep_ms: sleep_ms, ..self }
    }

    fn is_over(self) -> bool {
        // Under a microsecond is rounding error, and a huge `backoffMs` gives no end to count down to.
        !(0.001..1e12).contains(&self.left_ms)
    }
}
