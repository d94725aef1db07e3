//! Whether a walk has missed rows, and going over the list again for them.

use super::{Ask, Habits, MOST_SEEKS, Order, Total, Walk, rise};
use std::collections::HashSet;

const MOST_PASSES: u32 = 20;
/// Page sizes under a cap of 50. Far apart, because rows that tie can run for a whole page.
const SIZES: [u64; 11] = [37, 47, 23, 43, 31, 41, 29, 49, 19, 45, 34];

/// One going over the list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pass {
    /// How many went before it.
    pub earlier: u32,
    /// Of its pages, if that was chosen to move the seams.
    pub size: Option<u64>,
    /// A page held fewer rows than the total promised, so the server hides some.
    pub has_gaps: bool,
    /// The first total that it saw.
    pub total: Option<u64>,
    earlier_total: Option<u64>,
    distinct_before: u64,
}

impl Pass {
    fn next(self, distinct: u64, size: Option<u64>) -> Self {
        Self {
            size,
            earlier: self.earlier + 1,
            earlier_total: self.total,
            distinct_before: distinct,
            ..Self::default()
        }
    }

    /// Whether it found more rows than the list has gained since the pass before began.
    fn is_fruitful(self, distinct: u64, total: Option<u64>) -> bool {
        distinct - self.distinct_before > rise(self.earlier_total, total)
    }
}

impl Walk {
    /// With repeats, or with every page full, a short count means rows that the pages skipped, not rows that the
    /// server hides.
    pub fn has_skipped_rows(&self) -> bool {
        let is_inexplicable = self.has_repeats && !self.has_moved || self.habits.total == Total::Exact;
        let can_skip = self.habits.total == Total::Counted && self.habits.order < Order::Fixed && !self.pass.has_gaps;
        let still_there = |keys: &HashSet<u64>| self.distinct.saturating_sub(self.falls).max(keys.len() as u64);
        // Rows that entered behind the pass are not owed.
        let owed = self.pass.total.min(self.total).filter(|_| can_skip);
        self.is_short() && is_inexplicable
            || owed > Some(self.recount.as_ref().map_or(self.distinct, still_there))
            || self.has_given_up()
    }

    fn has_given_up(&self) -> bool {
        self.seeks > MOST_SEEKS || self.pass.earlier >= MOST_PASSES
    }

    pub(super) fn begin_pass_if_needed(&mut self) {
        let is_blind = self.habits.total == Total::Unreliable && self.total.is_none();
        let is_in_doubt = self.is_reordered || self.habits.order == Order::Usual && self.is_short();
        let may_lack_rows = is_blind || is_in_doubt || self.has_unproven_seams() || self.has_skipped_rows();
        let other_size = other_size(self.habits, self.cap, self.pass.earlier).filter(|_| self.has_skipped_rows());
        let is_needed = other_size.is_some() || may_lack_rows && self.pass.is_fruitful(self.distinct, self.total);
        if let Some(size) = self.pass_size.filter(|_| is_needed && !self.has_given_up()) {
            self.pass = self.pass.next(self.distinct, other_size);
            (self.fruitless, self.fewest_left, self.previous, self.position) = (0, u64::MAX, None, None);
            self.next = (!self.has_given_up()).then_some(Ask { page: 1, size: self.pass.size.unwrap_or(size) });
        }
    }

    /// Another pass finds what slid past them. Without ids it would take an edited row for a new one.
    fn has_unproven_seams(&self) -> bool {
        let is_proven = self.habits.can_overlap() || self.habits.total == Total::Exact;
        self.pages_with_rows > 1 && !is_proven && !self.lacks_ids
    }
}

/// Pages that break a tie each their own way skip rows at their seam. Pages of another size have other seams.
/// `None` when there is no other to try.
pub fn other_size(habits: Habits, cap: u64, earlier_passes: u32) -> Option<u64> {
    let mut untried: Vec<u64> = (1..cap).filter(|_| !habits.size_param.is_empty()).collect();
    // Under a small cap, several shares come to the same size.
    let mut sizes = SIZES.iter().map_while(|share| {
        let place = untried.iter().rposition(|size| *size <= cap * share / 50).or(untried.len().checked_sub(1))?;
        Some(untried.remove(place))
    });
    sizes.nth(earlier_passes as usize)
}
