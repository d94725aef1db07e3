//! What a client's latest writes made, so that a write whose reply is lost does not take another call's item for its own.

use std::collections::VecDeque;

const REMEMBERED: usize = 1024;
/// How long before a write's first send an earlier one can matter: it may have been slow to land.
const REACH_MS: f64 = 60_000.0;

/// A write that landed, or may have.
#[derive(Clone, Copy, Debug)]
pub struct Write {
    /// Equal for identical writes.
    pub key: u64,
    /// What it made, if a reply or a verification told us.
    pub item: Option<u64>,
    /// On the steady clock.
    pub ended_ms: f64,
}

#[derive(Debug, Default)]
pub struct RecentWrites {
    writes: VecDeque<Write>,
    /// When the latest of those that are no longer here ended.
    forgotten_ms: Option<f64>,
}

impl RecentWrites {
    pub fn add(&mut self, write: Write) {
        if self.writes.len() == REMEMBERED {
            self.forgotten_ms = self.writes.pop_front().map(|oldest| oldest.ended_ms);
        }
        self.writes.push_back(write);
    }

    /// Whether another call has resolved with this item.
    pub fn has_item(&self, item: u64) -> bool {
        self.writes.iter().any(|write| write.item == Some(item))
    }

    pub fn has_key(&self, key: u64) -> bool {
        self.writes.iter().any(|write| write.key == key)
    }

    /// Whether an identical write may have made an item that [`Self::has_item`] does not know, just before `sent_ms`.
    pub fn may_hide_item(&self, key: u64, sent_ms: f64) -> bool {
        let is_unnamed =
            |write: &Write| write.key == key && write.item.is_none() && write.ended_ms > sent_ms - REACH_MS;
        // The server's times are whole seconds, so an item can look new for two of them.
        self.forgotten_ms > Some(sent_ms - 2000.0) || self.writes.iter().any(is_unnamed)
    }
}
