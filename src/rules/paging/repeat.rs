//! Paging a list whose pages cannot prove anything by overlapping: its order moves, it hides rows, or it has no total.
//!
//! We read to the end, and then again, until a pass finds nothing that the earlier ones missed. Each pass has another
//! page size, so that its page boundaries, where rows get lost, lie elsewhere.

use super::{Flaw, LARGEST_PAGE, Page, PageRequest, PagingTraits, Total, output::Output, scan::Step};
use crate::rules::fingerprint;
use std::collections::HashSet;

/// The page size of each pass after the first, under a cap of 50. There are this many because a loop that deletes
/// what it gets slides half of the remaining rows past each pass.
const PAGE_SIZES: [u64; 11] = [43, 37, 47, 23, 31, 41, 29, 49, 19, 45, 34];
/// The server's default page size. A shorter reply without headers is not a capped one.
const DEFAULT_PAGE: u64 = 30;
/// A list that has grown this many times over is being fed by the loop that reads it.
const MOST_GROWTH: u64 = 4;

pub struct Repeat {
    pub request: PageRequest,
    traits: PagingTraits,
    first_size: u64,
    /// A pass ends once it has met this many items.
    window_end: u64,
    /// The longest page yet, which is the server's cap unless rows are hidden.
    longest: u64,
    /// `Link` has named a page that only the cap calls for. Some routes work it out from the size that we asked for.
    is_link_right: bool,
    /// The latest total, if the server's are believable.
    total: Option<u64>,
    /// The rows met since the total last fell. Any met before that may be gone.
    still_listed: HashSet<u64>,
    /// The total with which each earlier pass began.
    earlier_totals: Vec<Option<u64>>,
    pass: Pass,
}

#[derive(Default)]
struct Pass {
    first_total: Option<u64>,
    has_total_changed: bool,
    has_total_fallen: bool,
    /// A hash of the last page's keys, and whether the page before had the same.
    last_keys: Option<u64>,
    has_repeated_page: bool,
    lacks_ids: bool,
    /// Of all rows met, of the items among them, of those with no key, and of those that no earlier page had.
    rows: u64,
    items: u64,
    keyless: u64,
    found: u64,
    empty_pages_in_a_row: u32,
}

impl Repeat {
    pub fn new(traits: PagingTraits, size: u64, window_end: u64) -> Self {
        Self {
            request: PageRequest { page: 1, size },
            traits,
            first_size: size,
            window_end,
            longest: 0,
            is_link_right: false,
            total: None,
            still_listed: HashSet::new(),
            earlier_totals: Vec::new(),
            pass: Pass::default(),
        }
    }

    /// Only while every page has been full does the total say how many there are.
    pub fn request_after(&self, request: PageRequest, rows_needed: u64) -> Option<PageRequest> {
        let are_pages_full = self.pass.rows > 0 && self.pass.rows == self.rows_up_to(self.request.page - 1);
        let goal = self.total?.min(self.pass.rows.saturating_add(rows_needed));
        (are_pages_full && self.rows_up_to(request.page) < goal)
            .then_some(PageRequest { page: request.page + 1, ..request })
    }

    pub fn accept(&mut self, page: Page, output: &mut Output) -> Step {
        if self.traits.total == Total::Unpaged && page.total > Some(page.len()) {
            // This server pages it after all.
            *self = Self::new(PagingTraits { total: Total::Unreliable, ..self.traits }, LARGEST_PAGE, self.window_end);
            return Step::Continue;
        }
        self.note(&page);
        let first_total = self.earlier_totals.first().unwrap_or(&self.pass.first_total);
        if first_total.is_some_and(|first| self.total > Some(first.max(DEFAULT_PAGE) * MOST_GROWTH)) {
            return Step::GiveUp(Flaw::KeepsChanging);
        } else if self.pass.has_repeated_page && page.has_next == Some(true) {
            return Step::GiveUp(Flaw::RepeatsPage);
        }
        let is_last = self.pass.has_repeated_page || self.is_last(&page);
        let is_window_read = self.add_rows(page, output);
        if is_last && !is_window_read && self.has_every_row(output) {
            Step::Done
        } else if is_last || is_window_read {
            self.begin_pass()
        } else {
            self.request.page += 1;
            Step::Continue
        }
    }

    fn note(&mut self, page: &Page) {
        let (pass, earlier_total) = (&mut self.pass, self.total);
        let keys = page.rows.iter().filter_map(|row| row.key).map(fingerprint).reduce(u64::wrapping_add);
        if self.request.page == 1 {
            let least = page.len() + u64::from(self.traits.total == Total::Unreliable);
            (pass.first_total, self.total) = (page.total, page.total.filter(|total| *total >= least));
        } else {
            self.total = self.total.and(page.total).or(self.total);
            pass.has_total_changed |= page.total != pass.first_total;
            pass.has_total_fallen |= self.total < earlier_total;
            pass.has_repeated_page = keys.is_some() && keys == pass.last_keys && self.total == earlier_total;
        }
        if self.total < earlier_total {
            self.still_listed.clear();
        }
        pass.last_keys = keys;
        pass.lacks_ids |= page.lacks_ids;
        pass.empty_pages_in_a_row = if page.rows.is_empty() { pass.empty_pages_in_a_row + 1 } else { 0 };
        self.longest = self.longest.max(page.len());
        self.is_link_right |= page.has_next == Some(true) && self.total <= Some(self.request.end());
    }

    /// Whether the list ends here, by headers that may be missing or wrong.
    fn is_last(&self, page: &Page) -> bool {
        let PagingTraits { total: kind, .. } = self.traits;
        if kind == Total::Unpaged || self.is_link_right && page.has_next == Some(false) {
            return true;
        } else if page.rows.is_empty() {
            let is_more_counted = self.total > Some(self.rows_up_to(self.request.page));
            // How many empty pages in a row it takes to disbelieve a sign of more.
            let patience = match kind {
                Total::FilteredAfterPaging if is_more_counted => 64,
                _ if is_more_counted || page.has_next == Some(true) => 8,
                _ if page.was_null && self.total.is_none() => 3,
                _ => 1,
            };
            return self.pass.empty_pages_in_a_row >= patience;
        }
        match (self.total, page.has_next) {
            (_, Some(true)) => false,
            (None, Some(false)) => true,
            _ if kind == Total::Unreliable => false,
            (Some(total), _) => self.rows_up_to(self.request.page - 1) + page.len() == total,
            (None, None) => {
                let is_short = self.request.page == 1 || page.len() < self.rows_up_to(1);
                page.total.is_none() && is_short && page.len() < DEFAULT_PAGE
            }
        }
    }

    /// Returns whether the pass has reached the end of the window. A row beyond that must not stand in for a missed one.
    fn add_rows(&mut self, mut page: Page, output: &mut Output) -> bool {
        let pass = &mut self.pass;
        pass.rows += page.len();
        page.rows.retain_mut(|row| {
            if pass.items >= self.window_end {
                return false;
            }
            pass.items += u64::from(row.item.is_some());
            // The blanks that stand for hidden rows are all alike, so the third of one pass is the third of the next.
            pass.keyless += u64::from(row.key.is_none());
            self.still_listed.insert(*row.key.get_or_insert_with(|| fingerprint(pass.keyless)));
            true
        });
        pass.found += output.add(page.rows);
        pass.items >= self.window_end
    }

    fn has_every_row(&self, output: &Output) -> bool {
        let (pass, kind) = (&self.pass, self.traits.total);
        if self.request.page == 1 {
            return true;
        } else if kind == Total::Exact && self.total.is_some() {
            return Some(output.seen_count()) >= self.total;
        }
        // A second pass has no boundary to check in one page, and without ids it would take an edited row for a new one.
        let adds_up = !pass.has_total_changed && pass.first_total == Some(pass.found);
        if adds_up && (pass.lacks_ids || pass.rows == self.longest) {
            return true;
        }
        let first_total = self.total.and(pass.first_total);
        let growth = first_total.zip(self.earlier_totals.last().copied().flatten());
        let has_found_missed_rows = pass.found > growth.map_or(0, |(now, before)| now.saturating_sub(before));
        // Rows that tie can change places between two pages, so that one comes twice and another never.
        let is_nothing_hidden = pass.has_repeated_page || kind == Total::Counted && Some(pass.rows) >= first_total;
        let is_short = is_nothing_hidden && Some(self.still_listed.len() as u64) < first_total;
        !(has_found_missed_rows || is_short || pass.has_total_fallen)
    }

    fn begin_pass(&mut self) -> Step {
        let Some(share) = PAGE_SIZES.get(self.earlier_totals.len()) else { return Step::GiveUp(Flaw::KeepsChanging) };
        let pass = std::mem::take(&mut self.pass);
        let is_cap_known = pass.rows > self.longest && Some(pass.rows) >= self.total.min(Some(self.window_end));
        let can_resize = is_cap_known && !self.traits.size_param.is_empty();
        let size = if can_resize { (self.longest * share / 50).max(1) } else { self.first_size };
        self.request = PageRequest { page: 1, size };
        self.earlier_totals.push(self.total.and(pass.first_total));
        Step::Continue
    }

    /// How many rows the first `pages` pages cover, at least.
    fn rows_up_to(&self, pages: u64) -> u64 {
        pages * self.request.size.min(self.longest.max(1))
    }
}
