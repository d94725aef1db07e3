//! One reading of a paged list: which pages to ask for, and whether they fit together.
//!
//! Page 1 always comes first, because only its length tells how the server caps pages.

use std::{collections::HashSet, ops::Range};

pub const PAGES_AT_ONCE: usize = 8;
/// The server's default page size. A shorter reply without headers is not a capped one.
const DEFAULT_PAGE: u64 = 30;
/// The server's default cap.
const USUAL_CAP: u64 = 50;
const LARGEST_ASK: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// A window of the list. When `filtered`, it counts only the rows that we keep.
    Window { skip: u64, take: u64, filtered: bool },
    /// The first rows of any endpoint. Some report the page's length as the total.
    Unfamiliar { take: u64 },
    /// The first rows of an endpoint that does so, and also thins its pages: only an empty one is the end.
    Uncounted { take: u64 },
    /// A newest-first list, down to a row that is `Beyond`. Rows pushed down by new ones do no harm.
    Recent,
    /// A list that the server sends whole.
    Unpaged,
}

#[derive(Debug)]
pub enum Fit<T> {
    Keep(T),
    Skip,
    Beyond,
}

#[derive(Debug)]
pub struct Row<T> {
    /// Tells a row from the others, when it has anything to tell it by.
    pub key: Option<u64>,
    pub fit: Fit<T>,
}

/// What a reply's headers claim.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claims {
    pub total: Option<u64>,
    /// Whether `Link` names a next page. Absent without a `Link`.
    pub has_next: Option<bool>,
}

/// The pages do not add up to one list: it changed while it was read.
#[derive(Debug, PartialEq, Eq)]
pub struct Shifted;

impl Plan {
    /// The `limit` for page 1.
    pub fn first_ask(self) -> u64 {
        match self {
            Self::Window { skip, take, filtered } => {
                skip.saturating_add(take).clamp(if filtered { USUAL_CAP } else { 1 }, LARGEST_ASK)
            }
            Self::Unfamiliar { take } | Self::Uncounted { take } => take.clamp(1, LARGEST_ASK),
            Self::Recent | Self::Unpaged => USUAL_CAP,
        }
    }
}

/// The bookkeeping of a reading, apart from its items.
#[derive(Debug)]
struct Progress {
    plan: Plan,
    size: u64,
    /// Known when the first page's claim is believable; pages can then be read side by side.
    total: Option<u64>,
    last_claim: Option<u64>,
    next: u64,
    ended: bool,
    seen: HashSet<u64>,
}

impl Progress {
    fn new(plan: Plan, size: u64, claims: Claims) -> Self {
        let believable = |total: &u64| match (plan, claims.has_next) {
            (Plan::Recent | Plan::Uncounted { .. } | Plan::Unpaged, _) => false,
            (Plan::Unfamiliar { .. }, None) if size >= DEFAULT_PAGE => *total > size,
            (_, Some(true)) => *total > size,
            _ => *total >= size,
        };
        let total = claims.total.filter(believable);
        Self { plan, size, total, last_claim: None, next: 2, ended: false, seen: HashSet::new() }
    }

    /// For each row of page `number`, whether it is new.
    fn admit(&mut self, number: u64, keys: &[Option<u64>], claims: Claims) -> Result<Vec<bool>, Shifted> {
        let length = keys.len() as u64;
        let fresh: Vec<bool> =
            keys.iter().map(|key| key.is_none_or(|key| !self.seen.contains(&key))).collect();
        self.seen.extend(keys.iter().flatten());
        let repeats = fresh.iter().filter(|fresh| !**fresh).count() as u64;
        let earlier_claim = std::mem::replace(&mut self.last_claim, claims.total);

        let fits = match self.total {
            Some(total) => {
                let left = total.saturating_sub((number - 1).saturating_mul(self.size));
                self.ended |= total <= self.size;
                let is_full = length == left.min(self.size) && (length > 0 || total == 0);
                is_full && repeats == 0 && claims.total.is_none_or(|claim| claim == total)
            }
            None => {
                let ignores_paging = length == self.size && repeats == length;
                self.ended = length == 0 || ignores_paging || self.is_last(number, length, claims);
                let breaks_promise = self.ended && claims.has_next == Some(true);
                match self.plan {
                    // A deletion pulls an unseen row up onto a page that is already read.
                    Plan::Recent => claims.total >= earlier_claim,
                    Plan::Unpaged => true,
                    _ => (repeats == 0 || ignores_paging) && !breaks_promise,
                }
            }
        };
        if fits { Ok(fresh) } else { Err(Shifted) }
    }

    /// For a list whose total is unknown, and which is therefore read a page at a time.
    fn is_last(&self, number: u64, length: u64, claims: Claims) -> bool {
        match (self.plan, claims.has_next, claims.total) {
            (Plan::Unpaged, ..) => true,
            (_, Some(has_next), _) => !has_next,
            (Plan::Uncounted { .. }, ..) => false,
            (Plan::Recent, _, Some(total)) => number * self.size >= total,
            _ => length < DEFAULT_PAGE && (number == 1 || length < self.size),
        }
    }

    /// The pages that should hold `missing` more rows, or `at_least` pages if that is more.
    fn pages_for(&mut self, missing: u64, at_least: u64) -> Range<u64> {
        let first = self.next;
        if !self.ended && missing > 0 {
            self.next = match self.total {
                Some(total) => {
                    let wanted = first.saturating_add(missing.div_ceil(self.size).max(at_least));
                    wanted.min(total.div_ceil(self.size).saturating_add(1)).max(first)
                }
                None => first + 1,
            };
        }
        first..self.next
    }
}

#[derive(Debug)]
pub struct Reading<T> {
    progress: Progress,
    skip: u64,
    take: u64,
    kept: u64,
    dropped_any: bool,
    /// In page order, whatever the order of arrival.
    pages: Vec<(u64, Vec<T>)>,
}

impl<T> Reading<T> {
    pub fn start(plan: Plan, rows: Vec<Row<T>>, claims: Claims) -> Result<Self, Shifted> {
        let size = rows.len() as u64;
        let (skip, take, can_jump) = match plan {
            Plan::Window { skip, take, filtered } => (skip, take, !filtered),
            Plan::Unfamiliar { take } | Plan::Uncounted { take } => (0, take, false),
            Plan::Recent | Plan::Unpaged => (0, u64::MAX, false),
        };
        let progress = Progress::new(plan, size, claims);
        let mut reading = Self { progress, skip, take, kept: 0, dropped_any: false, pages: Vec::new() };
        reading.accept(1, rows, claims)?;
        if can_jump && reading.progress.total.is_some() && size > 0 && skip >= size {
            reading.progress.next = (skip / size).saturating_add(1);
            reading.pages.clear();
            (reading.skip, reading.kept) = (skip % size, 0);
        }
        Ok(reading)
    }

    /// The `limit` for later pages. Without a total to check it by, page 1's length may not be the cap.
    pub fn next_ask(&self) -> u64 {
        if self.progress.total.is_some() { self.progress.size } else { self.progress.plan.first_ask() }
    }

    /// The pages to fetch now, in any order. Empty when the reading is whole.
    pub fn next_pages(&mut self) -> Range<u64> {
        let missing = self.skip.saturating_add(self.take).saturating_sub(self.kept);
        // Once the server is seen to ignore the filter, the matches could be anywhere.
        self.progress.pages_for(missing, if self.dropped_any { PAGES_AT_ONCE as u64 } else { 1 })
    }

    pub fn accept(&mut self, number: u64, rows: Vec<Row<T>>, claims: Claims) -> Result<(), Shifted> {
        let keys: Vec<_> = rows.iter().map(|row| row.key).collect();
        let fresh = self.progress.admit(number, &keys, claims)?;
        let mut items = Vec::with_capacity(rows.len());
        for (row, fresh) in rows.into_iter().zip(fresh) {
            match row.fit {
                Fit::Keep(item) if fresh => items.push(item),
                Fit::Beyond => self.progress.ended = true,
                _ => self.dropped_any = true,
            }
        }
        self.kept += items.len() as u64;
        self.pages.insert(self.pages.partition_point(|(other, _)| *other < number), (number, items));
        Ok(())
    }

    pub fn finish(self) -> Vec<T> {
        let count = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
        self.pages
            .into_iter()
            .flat_map(|(_, items)| items)
            .skip(count(self.skip))
            .take(count(self.take))
            .collect()
    }
}
