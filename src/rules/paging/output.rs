//! What a scan has found, whichever way it pages.

use super::{Item, Row, Window};
use std::collections::HashSet;

pub struct Output {
    /// Found, and not yet handed out.
    pub ready: Vec<Item>,
    /// Items still to pass over, and then still to take.
    pub skip: u64,
    pub take: u64,
    seen: HashSet<u64>,
    has_dropped_rows: bool,
}

impl Output {
    pub fn new(Window { skip, take, .. }: Window) -> Self {
        Self { ready: Vec::new(), skip, take, seen: HashSet::new(), has_dropped_rows: false }
    }

    pub fn has_seen(&self, key: Option<u64>) -> bool {
        key.is_some_and(|key| self.seen.contains(&key))
    }

    pub fn seen_count(&self) -> u64 {
        self.seen.len() as u64
    }

    /// Takes those rows of one page that no earlier page had, and counts them.
    pub fn add(&mut self, mut rows: Vec<Row>) -> u64 {
        rows.retain(|row| !self.has_seen(row.key));
        let count = rows.len() as u64;
        for Row { key, item } in rows {
            self.seen.extend(key);
            match item {
                None => self.has_dropped_rows = true,
                Some(_) if self.skip > 0 => self.skip -= 1,
                Some(item) if self.take > 0 => {
                    self.take -= 1;
                    self.ready.push(item);
                }
                Some(_) => {}
            }
        }
        count
    }

    /// How many more rows it should take to fill the window. Once rows are dropped, the matches could be anywhere.
    pub fn rows_needed(&self) -> u64 {
        if self.has_dropped_rows { u64::MAX } else { self.skip.saturating_add(self.take) }
    }
}
