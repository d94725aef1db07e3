//! Paging a list whose pages cannot prove anything by overlapping: its order moves, it hides rows, or it has no total.
//!
//! We read to the end, and then again, until a pass finds nothing that the earlier ones missed. Each pass has another
//! page size, so that its page boundaries, where rows get lost, lie elsewhere.

use super::{DEFAULT_PAGE, Flaw, LARGEST_PAGE, Page, PagingTraits, Row, Total, output::Output, pass::Pass, scan::Step};
use crate::rules::fingerprint;
use std::collections::HashSet;

/// The page size of each pass after the first, under a cap of 50. There are this many because a loop that deletes
/// what it gets slides half of the remaining rows past each pass.
const PAGE_SIZES: [u64; 11] = [43, 37, 47, 23, 31, 41, 29, 49, 19, 45, 34];
/// A list that has grown this many times over is being fed by the loop that reads it.
const MOST_GROWTH: u64 = 4;

pub struct Repeat {
    pub pass: Pass,
    earlier: Vec<Pass>,
    counts: Counts,
    can_resize: bool,
    /// A pass ends once it has met this many items.
    window_end: u64,
    /// The rows met since the total last fell. Any met before that may be gone.
    still_listed: HashSet<u64>,
}

/// Of the rows of this pass.
#[derive(Default)]
struct Counts {
    wanted: u64,
    keyless: u64,
    /// No earlier page had them.
    new: u64,
    lacks_ids: bool,
}

impl Repeat {
    pub fn new(traits: PagingTraits, size: u64, window_end: u64) -> Self {
        Self {
            pass: Pass::new(traits.total, size),
            earlier: Vec::new(),
            counts: Counts::default(),
            can_resize: !traits.size_param.is_empty(),
            window_end,
            still_listed: HashSet::new(),
        }
    }

    pub fn accept(&mut self, mut page: Page, output: &mut Output) -> Step {
        if self.pass.kind == Total::Unpaged && page.total > Some(page.len()) {
            // This server pages it after all.
            self.pass = Pass::new(Total::Unreliable, LARGEST_PAGE);
            return Step::Continue;
        }
        let earlier_total = self.pass.total.or_else(|| self.earlier.last()?.total);
        self.pass.note(&page);
        if self.pass.total < earlier_total {
            self.still_listed.clear();
        }
        if self.pass.total > self.first_pass().first_total.map(|total| total.max(DEFAULT_PAGE) * MOST_GROWTH) {
            return Step::GiveUp(Flaw::KeepsChanging);
        } else if self.pass.has_repeated_page && page.has_next == Some(true) {
            return Step::GiveUp(Flaw::RepeatsPage);
        }

        let is_last = self.pass.ends_with(&page);
        if is_last && self.pass.request.page == 1 && output.seen_count() == 0 {
            // Most lists are one page, whose keys need not be hashed and kept.
            page.rows.iter_mut().for_each(|row| row.key = None);
            output.add(page.rows);
            return Step::Done;
        }
        self.counts.lacks_ids |= page.lacks_ids;
        self.add(page.rows, output);
        if self.counts.wanted >= self.window_end || is_last && !self.has_every_row(output) {
            self.begin_pass()
        } else if is_last {
            Step::Done
        } else {
            self.pass.request.page += 1;
            Step::Continue
        }
    }

    fn add(&mut self, mut rows: Vec<Row>, output: &mut Output) {
        let counts = &mut self.counts;
        rows.retain_mut(|row| {
            // A row beyond the window must not take the place of one that was missed.
            if counts.wanted >= self.window_end {
                return false;
            }
            counts.wanted += u64::from(row.item.is_some());
            // The blanks that stand for hidden rows are all alike, so the third of one pass is the third of the next.
            counts.keyless += u64::from(row.key.is_none());
            self.still_listed.insert(*row.key.get_or_insert_with(|| fingerprint(counts.keyless)));
            true
        });
        counts.new += output.add(rows);
    }

    fn has_every_row(&self, output: &Output) -> bool {
        let Self { pass, counts, .. } = self;
        if pass.request.page == 1 {
            return true;
        } else if pass.kind == Total::Exact && pass.total.is_some() {
            return Some(output.seen_count()) >= pass.total;
        }
        // A second pass has no boundary to check in one page, and without ids it would take an edited row for a new one.
        let adds_up = !pass.has_total_changed && pass.first_total == Some(counts.new);
        if adds_up && (pass.rows == pass.longest || counts.lacks_ids) {
            return true;
        }
        let total = pass.total.and(pass.first_total);
        let earlier_total = self.earlier.last().and_then(|earlier| earlier.total.and(earlier.first_total));
        let entered = total.zip(earlier_total).map_or(0, |(now, before)| now.saturating_sub(before));
        // Rows that tie can change places between two pages, so that one comes twice and another never.
        let is_nothing_hidden = pass.has_repeated_page || pass.kind == Total::Counted && Some(pass.rows) >= total;
        let is_short = is_nothing_hidden && Some(self.still_listed.len() as u64) < total;
        counts.new <= entered && !is_short && !pass.has_total_fallen
    }

    fn begin_pass(&mut self) -> Step {
        let Some(share) = PAGE_SIZES.get(self.earlier.len()) else { return Step::GiveUp(Flaw::KeepsChanging) };
        let (first, last) = (self.first_pass(), &self.pass);
        // With one page, or with hidden rows, the longest page may be far under the cap.
        let is_cap_known = last.rows > last.longest && Some(last.rows) >= last.total.min(Some(self.window_end));
        let size =
            if self.can_resize && is_cap_known { (first.longest * share / 50).max(1) } else { first.request.size };
        let next = Pass::new(last.kind, size);
        self.earlier.push(std::mem::replace(&mut self.pass, next));
        self.counts = Counts::default();
        Step::Continue
    }

    fn first_pass(&self) -> &Pass {
        self.earlier.first().unwrap_or(&self.pass)
    }
}
