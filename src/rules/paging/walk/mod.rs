//! Reading a list one page at a time.
//!
//! A page that overlaps the last must show a row already seen, or rows have slid past us and the walk seeks
//! them. A plain walk saves the requests that overlapping costs, until the list is seen to move.

mod end;
mod passes;

pub use passes::other_size;

use super::{Ask, DEFAULT_PAGE, Habits, LARGEST_ASK, Order, Page, Row, Total, rise};
use crate::rules::fingerprint;
use passes::Pass;
use std::collections::HashSet;

/// Overlapping pages in a row that bring nothing new, before plain ones are tried again.
const MOST_STALLS: u32 = 4;
/// A list that changes faster than that cannot be followed.
const MOST_SEEKS: u32 = 40;

#[derive(Debug)]
pub struct Walk {
    habits: Habits,
    next: Option<Ask>,
    /// The longest page yet, which is the server's cap unless rows are hidden.
    cap: u64,
    seen: HashSet<u64>,
    distinct: u64,
    /// By how much the total has fallen, in all. `distinct` may count that many rows that are gone.
    pub(super) falls: u64,
    /// The rows met since the last fall, where the count is all that shows a skipped row.
    recount: Option<HashSet<u64>>,
    /// The latest believable total.
    total: Option<u64>,
    /// How many rows were before the first unread one, while overlapping.
    position: Option<u64>,
    /// Pages in a row that brought nothing new.
    fruitless: u32,
    /// Since the total of unread rows last fell to a new low, which is `fewest_left`.
    seeks: u32,
    fewest_left: u64,
    /// The last ask, and a fingerprint of the keys in its answer.
    previous: Option<(Ask, u64)>,
    pub(super) pages_with_rows: u64,
    pub(super) has_repeats: bool,
    pub has_moved: bool,
    always_overlaps: bool,
    /// A seen row has come after a new one, so overlaps prove nothing.
    is_reordered: bool,
    lacks_ids: bool,
    /// `Link` has named a page that only the server's cap calls for, so it knows where a thinned list ends.
    does_link_know_cap: bool,

    /// The key of a row that was last at some moment of the walk, once that has been asked for.
    tail: Option<Option<u64>>,

    /// Where overlapping cannot work, it goes over the list again in pages of this size, until it finds nothing new.
    pass_size: Option<u64>,
    pass: Pass,
}

impl Walk {
    pub fn new(habits: Habits, size: u64) -> Self {
        Self {
            habits,
            next: Some(Ask { page: 1, size }),
            cap: 0,
            seen: HashSet::new(),
            distinct: 0,
            falls: 0,
            recount: None,
            total: None,
            position: None,
            fruitless: 0,
            seeks: 0,
            fewest_left: u64::MAX,
            previous: None,
            pages_with_rows: 0,
            has_repeats: false,
            has_moved: false,
            always_overlaps: false,
            is_reordered: false,
            lacks_ids: false,
            does_link_know_cap: false,
            tail: None,
            pass_size: None,
            pass: Pass::default(),
        }
    }

    /// For a reader that cannot take back what it has handed out: one row can leave while another enters,
    /// and no total shows that.
    pub fn seamless(habits: Habits, size: u64) -> Self {
        Self { always_overlaps: habits.can_overlap(), pass_size: Some(size), ..Self::new(habits, size) }
    }

    /// `None` at the end of the list.
    pub fn next_ask(&self) -> Option<Ask> {
        self.next
    }

    /// Fewer rows came than the server counts.
    fn is_short(&self) -> bool {
        self.total.is_some_and(|total| self.distinct < total)
    }

    pub(super) fn is_regular(&self) -> bool {
        !self.has_moved && !self.has_repeats && !self.is_short()
    }

    /// Takes the answer to [`Self::next_ask`], and returns its new rows.
    pub fn accept(&mut self, page: &Page) -> Vec<Row> {
        let Some(ask) = self.next else { return Vec::new() };
        if self.habits.total == Total::Unpaged && page.total > Some(page.len()) {
            // This server pages it after all.
            *self = Self::new(Habits { total: Total::Unreliable, ..self.habits }, LARGEST_ASK);
            return Vec::new();
        }
        let earlier_total = self.total;
        self.note_headers(ask, page);
        let offset = (ask.page - 1).saturating_mul(ask.size.min(self.cap.max(1)));
        let promised = self.total.map_or(0, |total| total.saturating_sub(offset).min(ask.size).min(self.cap.max(1)));
        self.pass.has_gaps |= page.len() < promised;
        let fresh = self.fresh_rows(page);
        let overlaps = fresh.len() < page.rows.len();
        let ignores_paging = self.repeats_last_answer(ask, page) && fresh.is_empty() && !self.has_moved;

        // In a fixed order, plain pages overlap only when rows have been pushed down.
        let is_plain = self.position.is_none() && !self.has_moved;
        let has_slipped = overlaps && !ignores_paging && is_plain && self.habits.order >= Order::Fixed;
        let has_moved = earlier_total.is_some() && (earlier_total != self.total || has_slipped);
        self.has_moved |= has_moved;
        if self.total < earlier_total {
            self.falls = self.falls.saturating_add(rise(self.total, earlier_total));
            self.recount = (self.habits.order == Order::Loose && self.pass_size.is_some()).then(HashSet::new);
        }
        self.fruitless = if has_moved { 0 } else { self.fruitless + 1 };
        let (position, growth) = (self.position.unwrap_or(offset), rise(earlier_total, self.total));
        let pushed_to = position.saturating_add(growth);
        let is_pushed_down =
            if overlaps { fresh.is_empty() && self.pass.earlier == 0 } else { pushed_to > offset + page.len() };
        if offset > 0 && growth > 0 && is_pushed_down {
            // Going back would chase the new rows for ever, if it is the reader that adds them.
            return self.seek(pushed_to);
        }
        if offset > 0 && !overlaps && (has_moved || offset < position) {
            return self.seek(position.saturating_sub(rise(self.total, earlier_total)).min(offset));
        }

        self.is_reordered |= self.habits.order < Order::Fixed && !fresh.is_empty() && !page.rows.ends_with(&fresh);
        self.seen.extend(fresh.iter().filter_map(|row| row.key));
        if let Some(recount) = &mut self.recount {
            recount.extend(page.rows.iter().filter_map(|row| row.key));
        }
        self.distinct += fresh.len() as u64;
        self.lacks_ids |= page.lacks_ids;
        if !fresh.is_empty() {
            (self.fruitless, self.pages_with_rows) = (0, self.pages_with_rows + 1);
        }
        let keeps_overlapping = self.position.is_some() || self.always_overlaps && self.total.is_some();
        if self.tail.flatten().is_some_and(|tail| self.seen.contains(&tail)) {
            self.next = None;
        } else if has_moved || keeps_overlapping && !ignores_paging {
            self.overlap_from(offset + ask.size.min(self.cap));
        } else {
            // An endpoint that ignores paging has already sent all that it will.
            self.has_repeats |=
                self.pass.earlier == 0 && overlaps && (!ignores_paging || self.is_short() && self.trusts_total());
            let is_last = ignores_paging || self.is_last(ask, offset, page);
            self.next = (!is_last).then_some(Ask { page: ask.page + 1, ..ask });
        }
        if self.next.is_none() {
            self.begin_pass_if_needed();
        }
        fresh
    }

    /// Page 1 decides whether totals are believed at all.
    fn note_headers(&mut self, ask: Ask, page: &Page) {
        if self.cap == 0 && ask.page == 1 {
            let is_believable = |total: &u64| *total > page.len() || *total == page.len() && self.trusts_total();
            self.total = page.total.filter(is_believable);
        } else if self.total.is_some() {
            self.total = page.total.or(self.total);
        }
        self.pass.total = self.pass.total.or(self.total);
        self.cap = self.cap.max(page.len());
        self.does_link_know_cap |= page.has_next == Some(true) && self.total <= Some(ask.page.saturating_mul(ask.size));
    }

    fn fresh_rows(&self, page: &Page) -> Vec<Row> {
        let is_seen = |row: &Row| row.key.map_or(self.pass.earlier > 0, |key| self.seen.contains(&key));
        // In a fixed order, a new row before a seen one has only just entered, and its turn has passed.
        let is_chained = self.always_overlaps && self.habits.order >= Order::Fixed;
        let passed = page.rows.iter().rposition(is_seen).filter(|_| is_chained).unwrap_or(0);
        page.rows.iter().skip(passed).copied().filter(|row| !is_seen(row)).collect()
    }

    /// Whether a later page is the same as the last, with no other size to explain it.
    fn repeats_last_answer(&mut self, ask: Ask, page: &Page) -> bool {
        let keys = page.rows.iter().filter_map(|row| row.key).map(fingerprint).reduce(u64::wrapping_add);
        std::mem::replace(&mut self.previous, keys.map(|keys| (ask, keys))).is_some_and(|(before, old_keys)| {
            keys == Some(old_keys) && before.page < ask.page && (before.size == ask.size || page.len() > ask.size)
        })
    }

    /// Drops a page that missed the first unread row, and looks for that row at `position`.
    fn seek(&mut self, position: u64) -> Vec<Row> {
        (self.has_moved, self.seeks) = (true, self.seeks + 1);
        self.aim_at(position, true);
        self.next.take_if(|_| self.seeks > MOST_SEEKS);
        Vec::new()
    }

    fn overlap_from(&mut self, position: u64) {
        let left = self.total.map_or(0, |total| total.saturating_sub(position));
        if left < self.fewest_left {
            (self.fewest_left, self.seeks) = (left, 0);
        }
        if left == 0 { self.next = None } else { self.aim_at(position, false) }
    }

    fn trusts_total(&self) -> bool {
        self.habits.total != Total::Unreliable
    }

    /// Asks next for the rows on both sides of `position`.
    fn aim_at(&mut self, position: u64, is_seeking: bool) {
        let cap = self.pass.size.unwrap_or(self.cap.max(1));
        let is_stalled = self.fruitless > MOST_STALLS;
        let across = if self.has_moved { Ask::across(position, cap) } else { Ask::just_across(position, cap) };
        let across = across.filter(|_| !self.habits.size_param.is_empty() && !is_stalled);
        let row = position.saturating_sub(is_seeking.into());
        self.next = Some(across.unwrap_or(Ask { page: row / cap + 1, size: cap }));
        self.position = (!is_stalled).then_some(position);
        if is_stalled {
            (self.fruitless, self.always_overlaps) = (0, false);
        }
    }
}
