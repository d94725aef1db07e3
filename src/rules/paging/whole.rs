//! Reading all of a list, or a window of it, as quickly as its habits allow.
//!
//! 1. Page 1 comes first, because only its length tells how the server caps pages.
//! 2. With a believable total, the rest are read side by side. They overlap, which proves the list whole, unless
//!    one request can show that it held still or its rows keep moving. Seams that stay open are mended.
//! 3. Otherwise it is walked until it reads the same twice, adds up and has held still, or adds up over several walks.

use super::{
    Ask, DEFAULT_PAGE, Habits, LARGEST_ASK, Order, Page, Row, Total, Walk,
    gathered::Gathered,
    kept,
    seams::{Chain, Seams},
    walk::other_size,
};
use std::collections::HashSet;

const PAGES_AT_ONCE: usize = 24;
const MENDING_ROUNDS: u32 = 10;
const WALKS: u32 = 3;
/// The server's default cap.
const USUAL_CAP: u64 = 50;

#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub skip: u64,
    pub take: u64,
    /// The reader drops rows, so a position in the window is not one in the list.
    pub is_filtered: bool,
}

pub trait Source {
    type Error;

    /// The answers in the order of the asks, which may be sent side by side.
    async fn pages(&self, asks: &[Ask]) -> Result<Vec<Page>, Self::Error>;

    /// Whether any row may have changed since before page 1 was read. Asked only if the list `shows_changes`.
    async fn has_changed(&self) -> Result<bool, Self::Error>;
}

impl Window {
    pub const ALL: Self = Self::first(u64::MAX);

    pub const fn first(take: u64) -> Self {
        Self { skip: 0, take, is_filtered: false }
    }

    pub fn first_ask(self, habits: Habits) -> u64 {
        match habits.total {
            Total::Unpaged => 0,
            Total::Exact | Total::Counted if !self.is_filtered => self.end().clamp(1, LARGEST_ASK),
            _ => self.end().clamp(USUAL_CAP, LARGEST_ASK),
        }
    }

    fn end(self) -> u64 {
        self.skip.saturating_add(self.take)
    }

    fn slots(self, rows: &[Row]) -> Vec<u32> {
        let count = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
        rows.iter().filter_map(|row| row.slot).skip(count(self.skip)).take(count(self.take)).collect()
    }
}

/// The slots of the window's items, in order. `None` if no reading could be trusted.
pub async fn read_whole<S: Source>(source: &S, habits: Habits, window: Window) -> Result<Option<Vec<u32>>, S::Error> {
    let reader = Reader { source, habits, window, first_ask: Ask { page: 1, size: window.first_ask(habits) } };
    let mut first = reader.page(reader.first_ask).await?;
    let is_more_counted = |total: &u64| habits.total != Total::Unpaged && (1..*total).contains(&first.len());
    if let Some(total) = first.total.filter(is_more_counted).filter(|_| kept(&first.rows) < window.end()) {
        match reader.side_by_side(&first, total).await? {
            Some(slots) => return Ok(Some(slots)),
            None => first = reader.page(reader.first_ask).await?,
        }
    }
    reader.walk_until_sure(first).await
}

struct Reader<'a, S> {
    source: &'a S,
    habits: Habits,
    window: Window,
    first_ask: Ask,
}

impl<S: Source> Reader<'_, S> {
    async fn page(&self, ask: Ask) -> Result<Page, S::Error> {
        Ok(self.source.pages(&[ask]).await?.pop().unwrap_or_default())
    }

    /// Equal totals do not show it: one row can leave while another enters.
    async fn has_held_still(&self, pages: &[(Ask, Page)]) -> Result<bool, S::Error> {
        if self.habits.total == Total::Exact {
            return Ok(true);
        }
        if self.habits.shows_changes {
            return Ok(!self.source.has_changed().await?);
        }
        for pages in pages.chunks(PAGES_AT_ONCE) {
            let asks: Vec<Ask> = pages.iter().map(|(ask, _)| *ask).collect();
            let answers = self.source.pages(&asks).await?;
            if !pages.iter().zip(&answers).all(|((_, page), again)| has_same_keys(&page.rows, &again.rows)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    async fn side_by_side(&self, first: &Page, total: u64) -> Result<Option<Vec<u32>>, S::Error> {
        let (cap, mut window) = (first.len(), self.window);
        let overlaps = self.habits.can_overlap() && !self.habits.shows_changes;
        let mut pages = vec![(Ask { page: 1, size: cap }, first.clone())];
        // Of the next row to ask for, and of the end of the window if no row is dropped.
        let (mut position, mut goal) = (cap, window.end());
        if !window.is_filtered && window.skip >= cap && self.habits.total == Total::Counted {
            (position, window.skip) = (window.skip - window.skip % cap, window.skip % cap);
            pages.clear();
        }
        // A total that may be too low is checked by reading up to a page that is not full, as a chain must too.
        let end = total.saturating_add((self.habits.total == Total::Unreliable || overlaps).into());
        let mut rows: Vec<Row> = pages.iter().flat_map(|(_, page)| page.rows.iter().copied()).collect();
        while position < end && if overlaps { position < goal } else { kept(&rows) < window.end() } {
            // Once the server is seen to ignore a filter, the matches could be anywhere.
            if kept(&rows) < rows.len() as u64 || position >= goal {
                goal = u64::MAX;
            }
            let mut asks = Vec::new();
            while position < end.min(goal) && asks.len() < PAGES_AT_ONCE {
                let across =
                    Ask::just_across(position, cap).filter(|_| overlaps && !(pages.is_empty() && asks.is_empty()));
                let ask = across.unwrap_or(Ask { page: position / cap + 1, size: cap });
                position = ask.offset().saturating_add(ask.size);
                asks.push(ask);
            }
            let answers = self.source.pages(&asks).await?;
            rows.extend(answers.iter().flat_map(|page| &page.rows));
            if answers.last().is_none_or(|page| page.rows.is_empty() || has_same_keys(&page.rows, &first.rows)) {
                position = u64::MAX;
            }
            pages.extend(asks.into_iter().zip(answers));
        }

        let mut keys = HashSet::with_capacity(rows.len());
        let is_as_counted = |(ask, page): &(Ask, Page)| {
            page.len() == total.saturating_sub(ask.offset()).min(ask.size)
                && (page.rows.is_empty() || page.total.is_none_or(|own| own == total))
        };
        let adds_up =
            pages.iter().all(is_as_counted) && rows.iter().filter_map(|row| row.key).all(|key| keys.insert(key));
        if adds_up && (pages.len() < 2 || self.has_held_still(&pages).await?) {
            return Ok(Some(window.slots(&rows)));
        }
        if self.habits.can_overlap() { self.mend(&pages, window, cap).await } else { Ok(None) }
    }

    async fn mend(&self, pages: &[(Ask, Page)], window: Window, cap: u64) -> Result<Option<Vec<u32>>, S::Error> {
        let mut seams = Seams::default();
        pages.iter().for_each(|(ask, page)| seams.add(*ask, page));
        let skipped = pages.first().map_or(0, |(ask, _)| ask.offset());
        let fewest = pages.iter().filter_map(|(_, page)| page.total).min().unwrap_or(0).saturating_sub(skipped);
        let mut earlier: Option<(Vec<Ask>, Vec<Page>)> = None;
        for _ in 0..MENDING_ROUNDS {
            let asks = match seams.chain(window.end(), cap) {
                // A row that has moved can lead the chain past others, which then shows in its length.
                Chain::Whole(rows)
                    if self.habits.order == Order::Usual && (rows.len() as u64) < fewest.min(window.end()) =>
                {
                    break;
                }
                Chain::Whole(rows) => return Ok(Some(window.slots(&rows))),
                Chain::Broken(asks) => asks,
            };
            let answers = self.source.pages(&asks).await?;
            // The same answers to the same asks: the list is still, and the break is in how it is served.
            let is_as_before = |(old_asks, old): &(Vec<Ask>, Vec<Page>)| {
                *old_asks == asks && old.iter().zip(&answers).all(|(old, new)| has_same_keys(&old.rows, &new.rows))
            };
            let ignores_size = asks.iter().zip(&answers).any(|(ask, page)| page.len() > ask.size);
            if asks.is_empty() || ignores_size || earlier.as_ref().is_some_and(is_as_before) {
                break;
            }
            asks.iter().zip(&answers).for_each(|(ask, page)| seams.add(*ask, page));
            earlier = Some((asks, answers));
        }
        Ok(None)
    }

    async fn walk_until_sure(&self, mut first: Page) -> Result<Option<Vec<u32>>, S::Error> {
        let (mut earlier, mut ask) = (Vec::new(), self.first_ask);
        let (mut gathered, cap) = (Gathered::default(), first.len());
        for walks in 1.. {
            let mut walk = Walk::new(self.habits, ask.size);
            let mut rows = walk.accept(&first);
            let (mut count, mut pages) = (kept(&rows), vec![(ask, first.clone())]);
            // A repeat takes the place of a skipped row, which only a count of the whole list can show.
            let is_window_full = |count: u64, walk: &Walk| count >= self.window.end() && !walk.has_repeats;
            while let Some(ask) = walk.next_ask().filter(|_| !is_window_full(count, &walk)) {
                let page = self.page(ask).await?;
                let fresh = walk.accept(&page);
                count += kept(&fresh);
                pages.push((ask, page));
                rows.extend(fresh);
            }
            let is_window_full = is_window_full(count, &walk);
            // A row can slide up into a full page, and leave the next one empty.
            let ends_empty = pages.last().is_some_and(|(_, page)| page.rows.is_empty());
            let has_seam = walk.pages_with_rows > 1 || ends_empty && first.len() >= DEFAULT_PAGE;
            pages.retain(|(_, page)| !page.rows.is_empty());
            let has_skipped = walk.has_skipped_rows() && !is_window_full;
            if (walk.is_regular() || is_window_full) && (!has_seam || self.has_held_still(&pages).await?)
                || walks > 1 && !has_skipped && has_same_keys(&earlier, &rows)
            {
                return Ok(Some(self.window.slots(&rows)));
            }

            let other_size = other_size(self.habits, cap, walks - 1).filter(|_| has_skipped);
            ask.size = other_size.unwrap_or(ask.size);
            first = self.page(ask).await?;
            // Rows in a fixed order are owed in that order, which readings of different moments may not give.
            if walk.falls > 0 || walk.has_moved && self.habits.order >= Order::Fixed {
                gathered = Gathered::default();
            } else if gathered.add(&rows, &first) {
                return Ok(Some(self.window.slots(&gathered.rows)));
            }
            if walks >= WALKS && (other_size.is_none() || gathered.rows.is_empty()) {
                break;
            }
            earlier = rows;
        }
        Ok(None)
    }
}

fn has_same_keys(some: &[Row], others: &[Row]) -> bool {
    some.iter().map(|row| row.key).eq(others.iter().map(|row| row.key))
}
