//! One poll of a pull request: its state, its head's checks, and whether it can be merged.

use super::{
    judge::{Goal, Judge},
    pacer::Waiting,
};
use crate::{
    api::pulls,
    client::Call,
    error::{Message, Result, checks},
    host::globals::steady_ms,
    input::Input,
    model::pull::Pull,
    rules::recheck::Recheck,
};

pub enum Polled {
    /// Green and mergeable, or closed, merged or a draft.
    Decided(Box<Pull>),
    /// Its branch is to be updated.
    Behind(Box<Pull>),
    /// Green, but the server says that it is not mergeable, which may be only while it checks again.
    Rechecking,
    Waiting(Waiting),
}

pub struct Poller<'a> {
    pub call: &'a Call,
    pub number: u64,
    pub is_for_merge: bool,
    pub updates_branch: bool,
    pub recheck: Recheck,
    judge: Judge<'a>,
}

impl<'a> Poller<'a> {
    pub fn new(call: &'a Call, number: u64, subject: Message, options: &Input) -> Result<Self> {
        let judge = Judge::new(call, subject, options)?;
        Ok(Self { call, number, is_for_merge: false, updates_branch: false, recheck: Recheck::default(), judge })
    }

    pub async fn poll(&mut self) -> Result<Polled> {
        let pull = Box::new(pulls::read(self.call, self.number).await?);
        if !pull.awaits_merge() {
            return Ok(Polled::Decided(pull));
        }
        if pull.is_in_base() {
            return Err(checks::already_in_base(self.number));
        }
        self.recheck.see_base(&pull.base.sha);
        let waiting = self.judge.judge(&pull.head.sha, &pull.base.r#ref, self.goal()).await?;
        if self.updates_branch && pull.is_behind() && super::update::lacks_base(self.call, &pull).await? != Some(false)
        {
            return Ok(Polled::Behind(pull));
        }
        match (waiting, pull.mergeable) {
            (Some(waiting), _) => Ok(Polled::Waiting(waiting)),
            (None, None) => Ok(Polled::Waiting(checks::mergeability().into())),
            (None, Some(true)) => Ok(Polled::Decided(pull)),
            // A head that holds its base cannot conflict with it, and a busy queue's rechecks can take long.
            (None, Some(false)) if self.updates_branch => Ok(Polled::Rechecking),
            (None, Some(false)) => match self.recheck.is_conflict(&pull.head.sha, &pull.base.sha, steady_ms()) {
                true => Err(checks::not_mergeable(self.number)),
                false => Ok(Polled::Rechecking),
            },
        }
    }

    /// From now on the server's patterns count too. False if it names none.
    pub async fn enforce_protection(&mut self, pull: &Pull) -> Result<bool> {
        self.judge.is_enforced = true;
        Ok(!self.judge.protected(&pull.base.r#ref, self.goal()).await?.is_empty())
    }

    fn goal(&self) -> Goal {
        if self.is_for_merge { Goal::Merge } else { Goal::PullRequest }
    }
}
