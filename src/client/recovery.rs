//! A write whose reply was lost: wait, look, and resend only if it is not there.
//!
//! This is the one mechanism. Each write supplies only its look, through `Request::checked_by`.

use super::attempts::Attempts;
use crate::{
    error::{Error, Fault, Result},
    model::json::Malformed,
    rules::failure::Outcome,
};

/// When a look is made.
#[derive(Clone, Copy)]
pub struct Moment {
    /// On the steady clock.
    pub first_sent_ms: f64,
    /// The server has had its time to finish, so "not there" will be believed.
    pub settled: bool,
}

pub enum Finding {
    /// With the body that the lost reply would have had.
    Landed(Vec<u8>),
    Absent,
    /// Not there, but another change is, which may have replaced it. The server refuses a repeat.
    Superseded,
    /// The look can never answer, so the write is resent like one that has no look.
    Unanswerable,
}

impl Attempts<'_> {
    /// `None` to send again, or the body that stands in for the lost reply.
    pub(super) async fn recover(&mut self, lost: Error, may_resend: bool) -> Result<Option<Vec<u8>>> {
        let doubt_before = std::mem::replace(&mut self.in_doubt, true);
        let will_resend = may_resend && self.has_more();
        let mut waited_ms = if will_resend { self.back_off(&lost, None).await? } else { 0.0 };
        loop {
            match self.look_until_settled(&mut waited_ms).await? {
                Ok(Finding::Landed(body)) => return Ok(Some(body)),
                Ok(finding) => {
                    self.was_resent |= !matches!(finding, Finding::Unanswerable);
                    // After a timeout the server may still be at work, so absence proves nothing.
                    let is_absent = may_resend && matches!(finding, Finding::Absent);
                    self.in_doubt = doubt_before || !is_absent;
                    return match (will_resend, is_absent) {
                        (true, _) => Ok(None),
                        (false, true) => Err(lost.with_outcome(Outcome::NotApplied)),
                        (false, false) => Err(lost),
                    };
                }
                Err(look_error) if self.has_more() => waited_ms += self.back_off(&look_error, None).await?,
                Err(_) => return Err(lost),
            }
        }
    }

    /// A resend is refused when the first copy landed late: the PR exists, the sha is stale.
    pub(super) async fn recheck_refusal(&mut self, refusal: Error) -> Result<Vec<u8>> {
        match self.look(true).await {
            Ok(Finding::Landed(body)) => Ok(body),
            Ok(Finding::Absent) => Err(refusal),
            _ => Err(refusal.with_outcome(Outcome::Unknown)),
        }
    }

    /// The outer error is the sleep's, and the inner one the look's.
    async fn look_until_settled(&self, waited_ms: &mut f64) -> Result<Result<Finding>> {
        let backoff = self.call.settings().backoff;
        // After the backoff the write is usually there already, and the rest of the wait is saved.
        if *waited_ms > 0.0 && backoff.settle_ms(*waited_ms).is_some() {
            match self.look(false).await {
                Ok(Finding::Absent | Finding::Superseded) => {}
                answer => return Ok(answer),
            }
        }
        while let Some(extra_ms) = backoff.settle_ms(*waited_ms) {
            self.sleep(extra_ms).await?;
            *waited_ms += extra_ms;
        }
        Ok(self.look(true).await)
    }

    async fn look(&self, settled: bool) -> Result<Finding> {
        let Some(look) = &self.request.look else { return Ok(Finding::Unanswerable) };
        let finding =
            look.look(self.call.with_retries(0), Moment { first_sent_ms: self.first_sent_ms, settled }).await;
        finding.or_else(|error| {
            let is_other_shape = matches!(error.fault, Fault::Malformed(Malformed::WrongShape));
            if self.call.is_refusal(&error) || is_other_shape {
                Ok(Finding::Unanswerable)
            } else {
                Err(error)
            }
        })
    }
}
