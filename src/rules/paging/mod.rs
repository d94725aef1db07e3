//! Reading a paged list that may change meanwhile: every row that was there throughout comes once, or the scan fails.
//!
//! When a row leaves page 1 after we read it, the first row of page 2 slides back to page 1, and a plain loop never
//! sees it. There are two cures: [`overlap`] for a list in a stable order, and [`repeat`] for any other.
//! A [`Scan`] chooses between them. It says which page to read and takes the answer, and does no I/O itself.

mod output;
mod overlap;
mod pass;
mod repeat;
mod scan;

pub use scan::Scan;

use std::any::Any;

/// The server cuts a page to its cap without a word, so asking for this many shows what the cap is.
const LARGEST_PAGE: u64 = 1000;
/// The server's default page size. A shorter reply without headers is not a capped one.
const DEFAULT_PAGE: u64 = 30;

/// How an endpoint pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PagingTraits {
    pub total: Total,
    pub order: Order,
    /// Empty if the size of a page cannot be chosen.
    pub size_param: &'static str,
}

/// What the server's count of the rows is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Total {
    /// The whole list comes when no page is named.
    Unpaged,
    /// It is never wrong, and no row ever leaves: so that many distinct rows are the whole list.
    Exact,
    Counted,
    /// Rows are hidden after they are counted and paged, so even a run of empty pages need not be the end.
    FilteredAfterPaging,
    /// It may be missing, a stale counter, or just the length of the page.
    Unreliable,
}

/// From the least stable to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// Rows overtake each other all the time.
    Moving,
    /// They do only when one is edited, as when a label is renamed.
    MostlyFixed,
    Fixed,
    /// Fixed, and new rows enter at the start.
    NewestFirst,
}

/// Which items the caller wants.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub skip: u64,
    pub take: u64,
    /// The caller drops rows, so a position in the window is not one in the list.
    pub is_filtered: bool,
    pub largest_page: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageRequest {
    /// From 1.
    pub page: u64,
    /// Zero to name neither a size nor a page.
    pub size: u64,
}

/// Of any type, so that the binary holds one pager and not one for each.
pub type Item = Box<dyn Any>;

pub struct Row {
    /// Tells a row from the others, when it has anything to tell it by.
    pub key: Option<u64>,
    /// Absent for a row that the caller does not want.
    pub item: Option<Item>,
}

#[derive(Default)]
pub struct Page {
    pub rows: Vec<Row>,
    pub total: Option<u64>,
    /// Whether `Link` names a next page. Absent without a `Link`.
    pub has_next: Option<bool>,
    /// It came as `null`, which is how Go writes a page whose rows were all hidden.
    pub was_null: bool,
    /// Its rows' keys are hashes of all that they hold, so an edited row looks like a new one.
    pub lacks_ids: bool,
}

/// Why a list cannot be read whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    KeepsChanging,
    RepeatsPage,
}

impl Window {
    pub const ALL: Self = Self::first(u64::MAX);

    pub const fn first(take: u64) -> Self {
        Self { skip: 0, take, is_filtered: false, largest_page: LARGEST_PAGE }
    }

    fn end(self) -> u64 {
        self.skip.saturating_add(self.take)
    }
}

impl PageRequest {
    /// How many rows come before the page.
    fn start(self) -> u64 {
        (self.page - 1) * self.size
    }

    fn end(self) -> u64 {
        self.page * self.size
    }
}

impl Page {
    fn len(&self) -> u64 {
        self.rows.len() as u64
    }
}
