//! Paging a list in a stable order: each page begins with the last few rows of the one before.
//!
//! ```text
//! limit=50 page=1   rows  1 ─────── 50
//! limit=47 page=2              48 ─────── 94
//! limit=45 page=3                     91 ─────── 135
//! ```
//!
//! A page that holds a row we have seen has no gap before it, whenever it was read. If it holds none, the list has
//! slid, and we look for our last row again.

use super::{Flaw, Order, Page, PageRequest, PagingTraits, Total, Window, output::Output, scan::Step};

/// How many rows two pages share, under a cap of 50. The list can slide by one less at no cost.
const SHARED_ROWS: u64 = 3;
/// Pages in a row that do not carry on from a known row.
const MOST_STALLS: u32 = 12;

pub struct Overlap {
    pub request: PageRequest,
    /// Rows before the window that were never read.
    pub jumped: u64,
    order: Order,
    cap: u64,
    first_total: u64,
    /// The latest total, and how many rows came before the first unread one at that time.
    total: u64,
    position: u64,
    state: State,
    stalls: u32,
    /// A row that was the last at some moment. Those after it are new, and a loop that adds a comment for each
    /// comment would chase them for ever.
    last_row: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The window begins beyond page 1.
    Jumping,
    /// The next page needs no known row, since nothing before it is wanted.
    Starting,
    Following,
    /// The last page held no known row. If the next holds none either, we go this much further back.
    Searching(u64),
    /// Reading the end of the list, for `last_row`.
    Peeking,
}

impl Overlap {
    /// `None` if the list cannot be read this way, or `first` is all of it.
    pub fn new(traits: PagingTraits, window: Window, first: &Page) -> Option<Self> {
        let (cap, order) = (first.len(), traits.order);
        let is_suited = traits.total == Total::Counted && order != Order::Moving && cap > 1 && has_keys(first);
        let total = first.total.filter(|total| is_suited && *total > cap)?;
        Some(Self {
            request: PageRequest { page: 1, size: cap },
            jumped: 0,
            order,
            cap,
            first_total: total,
            total,
            position: 0,
            state: if window.skip >= cap && !window.is_filtered { State::Jumping } else { State::Starting },
            stalls: 0,
            last_row: None,
        })
    }

    pub fn request_after(&self, request: PageRequest, rows_needed: u64) -> Option<PageRequest> {
        let is_needed = request.end() <= self.total && request.end() < self.position.saturating_add(rows_needed);
        let is_on_course = matches!(self.state, State::Starting | State::Following);
        self.page_across(request.end()).filter(|_| is_needed && is_on_course)
    }

    pub fn accept(&mut self, page: Page, output: &mut Output) -> Step {
        self.stalls += 1;
        if self.stalls > MOST_STALLS || page.len() > self.request.size || !has_keys(&page) {
            return Step::GiveUp(Flaw::KeepsChanging);
        }
        let total = page.total.unwrap_or(self.total);
        // The count and the rows are separate queries, so only both together show the end.
        let is_last = page.len() < self.request.size && self.request.end() > total;
        match self.state {
            State::Jumping => self.jump(output),
            State::Peeking => {
                self.last_row = page.rows.last().filter(|_| is_last).and_then(|row| row.key);
                self.state = State::Following;
                self.choose_request(total, true)
            }
            _ => self.follow(page, total, is_last, output),
        }
    }

    fn jump(&mut self, output: &mut Output) -> Step {
        let step = self.aim_at(output.skip.min(self.total));
        (self.state, self.jumped, self.position) = (State::Starting, self.request.start(), self.request.start());
        output.skip -= self.jumped;
        step
    }

    fn follow(&mut self, mut page: Page, total: u64, is_last: bool, output: &mut Output) -> Step {
        // Rows mostly come and go in the part that we have read, and then our place moves as the total does.
        let shift = total as i64 - self.total as i64;
        (self.total, self.position) = (total, self.position.saturating_add_signed(shift));

        let known = page.rows.iter().rposition(|row| output.has_seen(row.key));
        let is_start = self.state == State::Starting || self.request.page == 1 && self.jumped == 0;
        if known.is_none() && !is_start {
            return self.search(shift);
        }
        let (end, is_short) = (self.request.start() + page.len(), page.len() < self.request.size);
        let mut new_rows = page.rows.split_off(known.map_or(0, |index| index + 1));
        if let Some(last) = new_rows.iter().position(|row| row.key == self.last_row) {
            new_rows.truncate(last + 1);
        }
        // In a fixed order, a new row before a known one has only just entered. In any other, rows may have moved.
        if self.order < Order::Fixed && !page.rows.iter().all(|row| output.has_seen(row.key)) {
            return Step::GiveUp(Flaw::KeepsChanging);
        }
        let has_advanced = output.add(new_rows) > 0;
        if is_last || output.has_seen(self.last_row) {
            let has_missed_rows = self.order < Order::Fixed && output.seen_count() + self.jumped < self.first_total;
            return if has_missed_rows { Step::GiveUp(Flaw::KeepsChanging) } else { Step::Done };
        } else if is_short && !has_advanced && shift == 0 {
            // The server counts rows that it does not show.
            return Step::GiveUp(Flaw::KeepsChanging);
        }
        if has_advanced && known.is_some() {
            self.stalls = 0;
        }
        (self.state, self.position) = (State::Following, if has_advanced { end } else { end.max(self.position) });
        self.choose_request(total, total > self.first_total)
    }

    /// Steps back, twice as far each time, unless the change in the total explains the miss.
    fn search(&mut self, shift: i64) -> Step {
        let mut step = if let State::Searching(step) = self.state { step } else { self.cap.div_ceil(3) };
        if shift.unsigned_abs() < SHARED_ROWS {
            (self.position, step) = (self.position.saturating_sub(step), step * 2);
        }
        self.state = State::Searching(step);
        self.choose_request(self.total, true)
    }

    fn choose_request(&mut self, total: u64, may_be_growing: bool) -> Step {
        if may_be_growing && self.last_row.is_none() && self.order != Order::NewestFirst {
            self.state = State::Peeking;
            return self.aim_at(total);
        }
        self.aim_at(self.position)
    }

    fn aim_at(&mut self, position: u64) -> Step {
        let Some(request) = self.page_across(position) else { return Step::GiveUp(Flaw::KeepsChanging) };
        self.request = request;
        Step::Continue
    }

    /// The page that holds the last few rows before `position` and reaches furthest beyond it. Under a small cap
    /// there may be none: every size up to 7 has a page that ends at row 420.
    fn page_across(&self, position: u64) -> Option<PageRequest> {
        let from = position.saturating_sub((self.cap / 16).clamp(1, SHARED_ROWS));
        let pages = (1..=self.cap).map(|size| PageRequest { page: from / size + 1, size });
        pages.max_by_key(|request| request.end()).filter(|request| request.end() > position)
    }
}

fn has_keys(page: &Page) -> bool {
    page.rows.iter().all(|row| row.key.is_some())
}
