//! Piecing a list together from pages read at different moments. The order of its rows must be fixed.
//!
//! Two neighbours on any page prove that no row that was in the list throughout lies between them. So a chain
//! of neighbours from the list's start to its end holds every such row, in order. Where the chain breaks,
//! a page of another size is read across the break.

use super::{Ask, Page, Row};
use std::collections::HashMap;

/// One row on one page.
#[derive(Clone, Copy, Debug)]
struct Appearance {
    row: Row,
    /// How many rows were before it then.
    position: u64,
    follows: Follower,
    /// The same row's previous appearance.
    earlier: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Follower {
    NextAppearance,
    EndOfList,
    Unknown,
}

#[derive(Debug, Default)]
pub struct Seams {
    appearances: Vec<Appearance>,
    latest: HashMap<u64, usize>,
    /// The appearance that the chain starts from.
    start: Option<usize>,
    /// How far rows had moved since their first appearance, at each position that was read again.
    drifts: Vec<(u64, i64)>,
}

pub enum Chain {
    Whole(Vec<Row>),
    /// These pages may mend it. Empty if none can.
    Broken(Vec<Ask>),
}

impl Seams {
    /// The first page added is where the chain starts.
    pub fn add(&mut self, ask: Ask, page: &Page) {
        let first = self.appearances.len();
        if !page.rows.is_empty() && (self.start.is_none() || ask.page == 1) {
            self.start = Some(first);
        }
        for (index, row) in page.rows.iter().enumerate() {
            let follows = match (index + 1 == page.rows.len(), page.ends_list(ask)) {
                (false, _) => Follower::NextAppearance,
                (true, true) => Follower::EndOfList,
                (true, false) => Follower::Unknown,
            };
            let earlier = row.key.and_then(|key| self.latest.insert(key, first + index));
            self.appearances.push(Appearance { row: *row, position: ask.offset() + index as u64, follows, earlier });
        }
        let drift = (first..self.appearances.len()).find_map(|place| {
            let (now, then) = (self.appearances.get(place)?, self.of_same_row(place).skip(1).last()?.1);
            Some((then.position, now.position as i64 - then.position as i64))
        });
        self.drifts.extend(drift);
    }

    /// Follows neighbours to the end of the list, or until `wanted` rows are kept.
    pub fn chain(&mut self, wanted: u64, cap: u64) -> Chain {
        let mut is_visited = vec![false; self.appearances.len()];
        let (mut path, mut furthest) = (Vec::<(Row, u64)>::new(), 0);
        // Each with the length of the path that leads to it.
        let mut to_visit: Vec<(usize, usize)> = self.start.map(|start| (start, 0)).into_iter().collect();
        while let Some((place, depth)) = to_visit.pop() {
            let appearances: Vec<_> = self.of_same_row(place).collect();
            let (Some(&(newest, &Appearance { row, .. })), Some((_, oldest))) =
                (appearances.first(), appearances.last())
            else {
                continue;
            };
            if is_visited.get_mut(newest).is_none_or(|is_visited| std::mem::replace(is_visited, true)) {
                continue;
            }
            path.truncate(depth);
            let kept = path.last().map_or(0, |(_, kept)| *kept) + u64::from(row.slot.is_some());
            path.push((row, kept));
            furthest = furthest.max(oldest.position);
            if kept >= wanted || appearances.iter().any(|(_, seen)| seen.follows == Follower::EndOfList) {
                return Chain::Whole(path.into_iter().map(|(row, _)| row).collect());
            }
            let followed = appearances.iter().rev().filter(|(_, seen)| seen.follows == Follower::NextAppearance);
            to_visit.extend(followed.map(|(place, _)| (place + 1, depth + 1)));
        }
        Chain::Broken(self.asks_across_breaks(furthest.saturating_sub(cap), cap))
    }

    /// A break that the chain got round, because its row has left the list, lies before `from`.
    fn asks_across_breaks(&mut self, from: u64, cap: u64) -> Vec<Ask> {
        let drifts = std::mem::take(&mut self.drifts);
        let mut asks = Vec::new();
        for (place, appearance) in self.appearances.iter().enumerate() {
            let is_break = appearance.earlier.is_none()
                && appearance.position >= from
                && self.of_same_row(place).all(|(_, seen)| seen.follows == Follower::Unknown);
            if is_break {
                let nearest = drifts.iter().min_by_key(|(position, _)| position.abs_diff(appearance.position));
                let seam = (appearance.position + 1).saturating_add_signed(nearest.map_or(0, |(_, drift)| *drift));
                asks.extend(Ask::across(seam.max(1), cap).filter(|ask| !asks.contains(ask)));
            }
        }
        asks
    }

    /// Every appearance of the row at `place`, newest first.
    fn of_same_row(&self, place: usize) -> impl Iterator<Item = (usize, &Appearance)> {
        let at = |place: usize| Some((place, self.appearances.get(place)?));
        let newest = at(place).and_then(|(_, seen)| self.latest.get(&seen.row.key?).copied()).unwrap_or(place);
        std::iter::successors(at(newest), move |(_, seen)| at(seen.earlier?))
    }
}
