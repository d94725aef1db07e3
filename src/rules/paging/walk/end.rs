//! Where a walk ends, given headers that may be missing or wrong.

use super::{Ask, DEFAULT_PAGE, Order, Page, Total, Walk};

/// Empty pages in a row that it takes to disbelieve a sign of more.
const PATIENCE: u32 = 8;
const PATIENCE_WHEN_THINNED: u32 = 64;
const PATIENCE_WITH_NULL: u32 = 3;

impl Walk {
    pub(super) fn is_last(&self, ask: Ask, offset: u64, page: &Page) -> bool {
        if self.habits.total == Total::Unpaged {
            return true;
        }
        if page.rows.is_empty() {
            let has_link_ended = self.does_link_know_cap && page.has_next == Some(false);
            let is_more_counted = !has_link_ended && self.total > Some(offset.saturating_add(self.cap.max(1)));
            let patience = match self.habits.total {
                Total::Thinned if is_more_counted => PATIENCE_WHEN_THINNED,
                _ if is_more_counted || page.has_next == Some(true) => PATIENCE,
                _ if page.was_null && self.total.is_none() => PATIENCE_WITH_NULL,
                _ => 0,
            };
            return self.fruitless >= patience;
        }

        match (self.total, page.has_next) {
            (_, Some(true)) => false,
            (Some(total), _) => offset + page.len() == total && self.trusts_total(),
            (None, Some(false)) => true,
            (None, None) => {
                let has_no_headers = page.total.is_none() && self.trusts_total();
                has_no_headers && page.len() < DEFAULT_PAGE && (ask.page == 1 || page.len() < self.cap)
            }
        }
    }

    /// A page to read at once, for [`Self::accept_tail`]. Whatever joins the list after its last row is not owed,
    /// and a reader that adds a row for each would otherwise never reach the end.
    pub fn tail_ask(&self) -> Option<Ask> {
        let is_due = self.always_overlaps && self.has_moved && self.habits.order == Order::Fixed;
        Ask::across(self.total?, self.cap).filter(|_| is_due && self.tail.is_none() && self.next.is_some())
    }

    pub fn accept_tail(&mut self, ask: Ask, page: &Page) {
        self.tail = Some(page.rows.last().filter(|_| page.ends_list(ask)).and_then(|row| row.key));
    }
}
