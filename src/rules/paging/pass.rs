//! One plain reading of a list, page 1, 2, 3, and where it ends by headers that may be missing or wrong.

use super::{DEFAULT_PAGE, Page, PageRequest, Total};
use crate::rules::fingerprint;

pub struct Pass {
    pub request: PageRequest,
    pub kind: Total,
    /// How many rows have come, and the most on one page, which is the server's cap unless it hides rows.
    pub rows: u64,
    pub longest: u64,
    /// What page 1 claimed, and the latest total if that was believable.
    pub first_total: Option<u64>,
    pub total: Option<u64>,
    pub has_total_changed: bool,
    pub has_total_fallen: bool,
    /// The last page had the same rows as the one before, whose keys have this hash.
    pub has_repeated_page: bool,
    last_keys: Option<u64>,
    /// `Link` has named a page that only the cap calls for. Some routes work it out from the size that we asked for.
    is_link_right: bool,
    empty_pages_in_a_row: u32,
}

impl Pass {
    pub fn new(kind: Total, size: u64) -> Self {
        Self {
            request: PageRequest { page: 1, size },
            kind,
            rows: 0,
            longest: 0,
            first_total: None,
            total: None,
            has_total_changed: false,
            has_total_fallen: false,
            has_repeated_page: false,
            last_keys: None,
            is_link_right: false,
            empty_pages_in_a_row: 0,
        }
    }

    /// Only while every page has been full does the total say how many there are.
    pub fn request_after(&self, request: PageRequest, rows_needed: u64) -> Option<PageRequest> {
        let are_pages_full = self.rows > 0 && self.rows == self.rows_up_to(self.request.page - 1);
        let goal = self.total?.min(self.rows.saturating_add(rows_needed));
        let next = PageRequest { page: request.page + 1, ..request };
        (are_pages_full && self.rows_up_to(request.page) < goal).then_some(next)
    }

    /// Takes the answer to `request`.
    pub fn note(&mut self, page: &Page) {
        let keys = page.rows.iter().filter_map(|row| row.key).map(fingerprint).reduce(u64::wrapping_add);
        if self.request.page == 1 {
            // An unreliable total that equals the page's length may be just that.
            let least = page.len() + u64::from(self.kind == Total::Unreliable);
            (self.first_total, self.total) = (page.total, page.total.filter(|total| *total >= least));
        } else {
            let total = self.total.and(page.total).or(self.total);
            self.has_total_changed |= page.total != self.first_total;
            self.has_total_fallen |= total < self.total;
            self.has_repeated_page = keys.is_some() && keys == self.last_keys && total == self.total;
            self.total = total;
        }
        self.last_keys = keys;
        self.rows += page.len();
        self.longest = self.longest.max(page.len());
        self.is_link_right |= page.has_next == Some(true) && self.total <= Some(self.request.end());
        self.empty_pages_in_a_row = if page.rows.is_empty() { self.empty_pages_in_a_row + 1 } else { 0 };
    }

    /// Whether the list ends with the page just noted.
    pub fn ends_with(&self, page: &Page) -> bool {
        if self.kind == Total::Unpaged || self.has_repeated_page || self.is_link_right && page.has_next == Some(false) {
            return true;
        } else if page.rows.is_empty() {
            return self.empty_pages_in_a_row >= self.patience(page);
        }
        match (self.total, page.has_next) {
            (_, Some(true)) => false,
            (None, Some(false)) => true,
            _ if self.kind == Total::Unreliable => false,
            (Some(total), _) => self.rows_up_to(self.request.page - 1) + page.len() == total,
            (None, None) => {
                let is_short = self.request.page == 1 || page.len() < self.longest;
                page.total.is_none() && is_short && page.len() < DEFAULT_PAGE
            }
        }
    }

    /// How many empty pages in a row it takes to disbelieve a sign of more.
    fn patience(&self, page: &Page) -> u32 {
        let is_more_counted = self.total > Some(self.rows_up_to(self.request.page));
        match self.kind {
            Total::FilteredAfterPaging if is_more_counted => 64,
            _ if is_more_counted || page.has_next == Some(true) => 8,
            _ if page.was_null && self.total.is_none() => 3,
            _ => 1,
        }
    }

    /// How many rows the first `pages` pages cover, at least.
    fn rows_up_to(&self, pages: u64) -> u64 {
        pages * self.request.size.min(self.longest.max(1))
    }
}
