//! The rows of several readings put together, for a list that no one reading shows whole.
//!
//! While no row leaves, as many distinct rows as the server counts are the whole list.

use super::{Page, Row};
use std::collections::HashMap;

#[derive(Debug, Default)]
pub struct Gathered {
    pub rows: Vec<Row>,
    readings: u32,
}

impl Gathered {
    /// Adds a reading, and the first page as it is afterwards, which has the rows that entered meanwhile.
    /// Returns whether that makes it whole.
    pub fn add(&mut self, reading: &[Row], first: &Page) -> bool {
        self.merge(reading);
        self.merge(&first.rows);
        self.readings += 1;
        let count = Some(self.rows.len() as u64);
        if count > first.total {
            *self = Self::default();
        }
        // After one reading, a row that left unseen could make up for one that it hid.
        count == first.total && self.readings > 1
    }

    /// A new row goes after all that came before it in `reading`.
    fn merge(&mut self, reading: &[Row]) {
        let known = std::mem::take(&mut self.rows);
        let places: HashMap<u64, usize> =
            known.iter().enumerate().filter_map(|(place, row)| Some((row.key?, place))).collect();
        let mut rest = known.into_iter().enumerate().peekable();
        for (row, key) in reading.iter().filter_map(|row| Some((*row, row.key?))) {
            let Some(place) = places.get(&key) else {
                self.rows.push(row);
                continue;
            };
            while let Some((_, row)) = rest.next_if(|(other, _)| other <= place) {
                self.rows.push(row);
            }
        }
        self.rows.extend(rest.map(|(_, row)| row));
    }
}
