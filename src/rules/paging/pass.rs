//! One going over a list. Where pages cannot prove it whole, what a pass finds decides whether another is needed.

use super::{Habits, rise};

/// Page sizes under a cap of 50. Far apart, because rows that tie can run for a whole page.
const SIZES: [u64; 11] = [37, 47, 23, 43, 31, 41, 29, 49, 19, 45, 34];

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
    pub fn next(self, distinct: u64, size: Option<u64>) -> Self {
        Self {
            size,
            earlier: self.earlier + 1,
            earlier_total: self.total,
            distinct_before: distinct,
            ..Self::default()
        }
    }

    /// Whether it found more rows than the list has gained since the pass before began.
    pub fn is_fruitful(self, distinct: u64, total: Option<u64>) -> bool {
        distinct - self.distinct_before > rise(self.earlier_total, total)
    }
}

/// Pages that break a tie each their own way skip rows at their seam. Pages of another size have other seams.
/// `None` when there is no other to try.
pub fn other_size(habits: Habits, cap: u64, earlier_passes: u32) -> Option<u64> {
    let share = SIZES.get(earlier_passes as usize).filter(|_| !habits.size_param.is_empty())?;
    Some((cap * share / 50).max(1))
}
