//! Reading a paged list that may change meanwhile, from a server whose totals are only hints.
//!
//! Each page is a true picture of one stretch of the list. Only the seam between two pages can hide a row.

mod gathered;
mod seams;
mod walk;
mod whole;

pub use walk::Walk;
pub use whole::{Source, Window, read_whole};

const LARGEST_ASK: u64 = 1000;
/// The server's default page size. A shorter reply without headers is not a capped one.
const DEFAULT_PAGE: u64 = 30;

/// How an endpoint pages, apart from what the caller wants of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habits {
    pub total: Total,
    pub order: Order,
    /// Empty if the size of a page cannot be chosen.
    pub size_param: &'static str,
    /// One request can tell whether any row has changed since a given time.
    pub shows_changes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Total {
    /// The whole list comes when no page is named.
    Unpaged,
    /// It is never wrong, and no row ever leaves: so that many distinct rows are the whole list.
    Exact,
    Counted,
    /// It counts rows that are then hidden, so even a run of empty pages need not be the end.
    Thinned,
    /// It may be missing, a stale counter, or just the length of the page.
    Unreliable,
}

/// From the least steady to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// Rows overtake each other all the time.
    Loose,
    /// Only when one is edited, or two tie.
    Usual,
    Fixed,
    /// Fixed, and by time of creation.
    NewestFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ask {
    /// From 1.
    pub page: u64,
    /// Zero to name neither a size nor a page.
    pub size: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// Tells a row from the others, when it has anything to tell it by.
    pub key: Option<u64>,
    /// Where the reader keeps its item. Absent for a row that the caller does not want.
    pub slot: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub rows: Vec<Row>,
    pub total: Option<u64>,
    /// Whether `Link` names a next page. Absent without a `Link`.
    pub has_next: Option<bool>,
    /// It came as `null`, which is how Go writes a page whose rows were all filtered out.
    pub was_null: bool,
    /// Its rows' keys are fingerprints of all that they hold.
    pub lacks_ids: bool,
}

impl Habits {
    /// Whether two pages that share a row prove that nothing lies between them.
    fn can_overlap(self) -> bool {
        self.total == Total::Counted && self.order != Order::Loose
    }
}

impl Page {
    fn len(&self) -> u64 {
        self.rows.len() as u64
    }

    /// The count and the rows are separate queries, so only both together show the end.
    fn ends_list(&self, ask: Ask) -> bool {
        self.len() < ask.size && self.total.is_none_or(|total| ask.offset() + self.len() >= total)
    }
}

impl Ask {
    fn offset(self) -> u64 {
        (self.page - 1).saturating_mul(self.size)
    }

    /// The page of at most `cap` rows that reaches furthest to both sides of the seam before row `position`.
    /// Under a tiny cap, some seams lie on a boundary of every size.
    fn across(position: u64, cap: u64) -> Option<Self> {
        let margin = |size: &u64| (position % size).min(size - position % size);
        let size = (2..=cap).max_by_key(margin).filter(|size| margin(size) > 0)?;
        Some(Self { page: position / size + 1, size: if position < size { cap } else { size } })
    }

    /// Like [`Self::across`], but the one that reaches furthest ahead.
    fn just_across(position: u64, cap: u64) -> Option<Self> {
        let size =
            (2..=cap).filter(|size| !position.is_multiple_of(*size)).max_by_key(|size| size - position % size)?;
        Some(Self { page: position / size + 1, size })
    }
}

fn kept(rows: &[Row]) -> u64 {
    rows.iter().filter(|row| row.slot.is_some()).count() as u64
}

/// Zero for a fall, or if either total is unknown.
fn rise(from: Option<u64>, to: Option<u64>) -> u64 {
    from.zip(to).map_or(0, |(from, to)| to.saturating_sub(from))
}
