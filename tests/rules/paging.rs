//! The pager against a seeded model of a server that changes, hides rows and lies about totals.

use crate::rules::paging::{Item, Order, Page, PageRequest, PagingTraits, Row, Scan, Total, Window};
use proptest::{prelude::*, sample::select};
use std::{
    cell::{Cell, RefCell},
    cmp::Reverse,
    collections::{BTreeSet, VecDeque},
    iter::successors,
};

const ISSUES: PagingTraits = PagingTraits { total: Total::Counted, order: Order::NewestFirst, size_param: "limit" };
const LABELS: PagingTraits = PagingTraits { order: Order::MostlyFixed, ..ISSUES };
const FEED: PagingTraits = PagingTraits { order: Order::Moving, ..ISSUES };
const RELEASES: PagingTraits = PagingTraits { order: Order::Fixed, ..ISSUES };
const UNFAMILIAR: PagingTraits = PagingTraits { total: Total::Unreliable, ..FEED };

#[derive(Clone, Copy, Debug, PartialEq)]
enum Claim {
    True,
    TrueAndLinked,
    /// With `Link` alone.
    Linked,
    Nothing,
    PageLength,
    Off(i64),
}

/// Its rows are numbers, listed highest first.
#[derive(Debug)]
struct Server {
    listed: RefCell<BTreeSet<u64>>,
    /// Those that never left.
    throughout: RefCell<BTreeSet<u64>>,
    cap: u64,
    claim: Claim,
    /// Every row divisible by this is counted and then hidden.
    hides_every: u64,
    keeps_every: u64,
    /// From this page on, rows that tie come the other way round.
    reorders_from_page: u64,
    /// How many rows in a run tie.
    ties: u64,
    /// Before which requests a row enters at the head.
    grows_at: Vec<u64>,
    changes_a_second: u64,
    /// Rows enter at the head, rather than anywhere.
    creates: bool,
    requests: Cell<u64>,
    seed: Cell<u64>,
}

impl Server {
    /// The odd numbers are closed issues, which may reopen.
    fn new(length: u64, cap: u64) -> Self {
        let listed: BTreeSet<u64> = (1..=length).map(|row| row * 2).collect();
        Self {
            throughout: listed.clone().into(),
            listed: listed.into(),
            cap,
            claim: Claim::True,
            hides_every: u64::MAX,
            keeps_every: 1,
            reorders_from_page: u64::MAX,
            ties: 2,
            grows_at: Vec::new(),
            changes_a_second: 0,
            creates: false,
            requests: Cell::new(0),
            seed: Cell::new(1),
        }
    }

    fn below(&self, bound: u64) -> u64 {
        self.seed.set(self.seed.get().wrapping_add(1));
        crate::rules::fingerprint(self.seed.get()) % bound.max(1)
    }

    fn remove(&self, row: u64) {
        self.listed.borrow_mut().remove(&row);
        self.throughout.borrow_mut().remove(&row);
    }

    fn append(&self) {
        let highest = self.listed.borrow().last().copied().unwrap_or(0);
        self.listed.borrow_mut().insert(highest + 2);
    }

    /// Half the changes are swaps, which no total shows.
    fn pass(&self, ms: u64) {
        for _ in (0..ms).filter(|_| self.changes_a_second > 0 && self.below(1000) < self.changes_a_second) {
            let (highest, kind) = (self.listed.borrow().last().copied().unwrap_or(0), self.below(4));
            let leaver = self.listed.borrow().range(self.below(highest)..).next().copied();
            leaver.filter(|_| kind != 0).into_iter().for_each(|row| self.remove(row));
            if kind != 1 {
                self.listed.borrow_mut().insert(if self.creates { highest + 2 } else { (2 + self.below(highest)) | 1 });
            }
        }
    }

    fn page(&self, request: PageRequest) -> Page {
        assert!(self.requests.replace(self.requests.get() + 1) < 10_000, "the reading does not end");
        if self.grows_at.contains(&self.requests.get()) {
            self.append();
        }
        let (listed, size) = (self.listed.borrow(), request.size.min(self.cap));
        let mut ordered: Vec<&u64> = listed.iter().rev().collect();
        if request.page >= self.reorders_from_page {
            ordered.chunk_by_mut(|one, next| *one / 2 / self.ties == *next / 2 / self.ties).for_each(<[_]>::reverse);
        }
        let window = ordered.into_iter().skip(((request.page - 1) * size) as usize).take(size as usize);
        let row = |row: &u64| Row {
            key: Some(*row),
            item: (row / 2).is_multiple_of(self.keeps_every).then(|| Box::new(*row) as Item),
        };
        let rows: Vec<Row> = window.filter(|row| !(*row / 2).is_multiple_of(self.hides_every)).map(row).collect();
        let count = listed.len() as u64;
        let total = match self.claim {
            Claim::True | Claim::TrueAndLinked => Some(count),
            Claim::Linked | Claim::Nothing => None,
            Claim::PageLength => Some(rows.len() as u64),
            Claim::Off(by) => Some(count.saturating_add_signed(by)),
        };
        let is_linked = matches!(self.claim, Claim::Linked | Claim::TrueAndLinked);
        let has_next = (is_linked && count > size).then_some(request.page * size < count);
        Page { was_null: rows.is_empty() && self.hides_every != u64::MAX, rows, total, has_next, lacks_ids: false }
    }

    /// Each takes 50 to 200 ms, and is served at some moment of that.
    fn side_by_side(&self, requests: Vec<PageRequest>) -> VecDeque<(PageRequest, Page)> {
        let mut moments: Vec<(u64, usize)> = (0..requests.len()).map(|place| (25 + self.below(150), place)).collect();
        moments.sort_unstable();
        let (mut pages, mut now) =
            (requests.iter().map(|request| (*request, Page::default())).collect::<VecDeque<_>>(), 0);
        for (moment, place) in moments {
            self.pass(moment - std::mem::replace(&mut now, moment));
            pages[place].1 = self.page(requests[place]);
        }
        self.pass(25);
        pages
    }

    /// Reads `width` pages at a time, and hands each batch of rows to `consume`. `None` if the scan fails.
    fn scan(&self, traits: PagingTraits, window: Window, width: usize, consume: impl Fn(&[u64])) -> Option<Vec<u64>> {
        let (mut scan, mut ahead, mut all) = (Scan::new(traits, window), VecDeque::new(), Vec::new());
        while let Some(wanted) = scan.request() {
            if ahead.front().is_none_or(|(request, _)| *request != wanted) {
                ahead =
                    self.side_by_side(successors(Some(wanted), |last| scan.request_after(*last)).take(width).collect());
            }
            scan.accept(ahead.pop_front().unwrap().1).ok()?;
            let rows: Vec<u64> = scan.take_items().into_iter().map(|item| *item.downcast().unwrap()).collect();
            if !rows.is_empty() {
                consume(&rows);
            }
            all.extend(rows);
        }
        Some(all)
    }

    fn read(&self, traits: PagingTraits, window: Window) -> Option<Vec<u64>> {
        self.scan(traits, window, 32, |_| {})
    }

    fn iterate(&self, traits: PagingTraits, consume: impl Fn(&[u64])) -> Vec<u64> {
        self.scan(traits, Window::ALL, 1 + self.below(3) as usize, consume).expect("the scan failed")
    }

    fn visible(&self) -> Vec<u64> {
        let is_shown =
            |row: &&u64| !(*row / 2).is_multiple_of(self.hides_every) && (*row / 2).is_multiple_of(self.keeps_every);
        self.throughout.borrow().iter().rev().filter(is_shown).copied().collect()
    }

    /// Every row that never left is there, and none is there twice.
    fn is_kept_by(&self, read: &[u64]) -> bool {
        let distinct: BTreeSet<&u64> = read.iter().collect();
        distinct.len() == read.len() && self.visible().iter().all(|row| distinct.contains(row))
    }

    /// And those rows are in order.
    fn is_kept_in_order_by(&self, read: &[u64]) -> bool {
        let lasting = read.iter().filter(|row| self.throughout.borrow().contains(row));
        self.is_kept_by(read) && lasting.is_sorted_by_key(Reverse)
    }
}

fn lies() -> impl Strategy<Value = Claim> {
    prop_oneof![select(vec![Claim::True, Claim::Nothing, Claim::PageLength]), (-30_i64..500).prop_map(Claim::Off)]
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn any_window_is_exact_under_any_cap(
        traits in select(vec![ISSUES, LABELS, RELEASES, FEED]),
        claim in select(vec![Claim::True, Claim::Linked, Claim::Nothing]),
        (cap, length) in (1_u64..70, 0_u64..600),
        (take, page, keeps_every) in (1_u64..250, 0_u64..5, 1_u64..4),
    ) {
        // Without headers, a page under 30 is by definition the whole list.
        let server = Server { claim, keeps_every, ..Server::new(length, if claim == Claim::Nothing { cap.max(30) } else { cap }) };
        let expected = server.visible().into_iter().skip((take * page) as usize).take(take as usize).collect();
        let window = Window { skip: take * page, is_filtered: keeps_every > 1, ..Window::first(take) };
        prop_assert_eq!(server.read(traits, window), Some(expected));
    }

    #[test]
    fn a_quiet_list_costs_a_third_more_requests_and_one_page_none(traits in select(vec![ISSUES, LABELS, RELEASES]), cap in 45_u64..70, length in 0_u64..2000) {
        let server = Server::new(length, cap);
        prop_assert_eq!(server.read(traits, Window::ALL), Some(server.visible()));
        let most = if length <= cap { 1 } else { (length.div_ceil(cap) + 1) * 4 / 3 };
        prop_assert!(server.requests.get() <= most, "{}", server.requests.get());
    }

    #[test]
    fn an_unfamiliar_list_is_whole_whatever_it_claims_or_hides(claim in lies(), cap in 1_u64..70, length in 0_u64..300, hides_every in select(vec![2, 3, 40, u64::MAX])) {
        let server = Server { claim, hides_every, ..Server::new(length, cap) };
        prop_assert_eq!(server.read(UNFAMILIAR, Window::ALL), Some(server.visible()));
    }

    #[test]
    fn hidden_rows_never_reject_a_counted_list(
        traits in select(vec![ISSUES, LABELS, FEED, PagingTraits { total: Total::FilteredAfterPaging, ..FEED }]),
        (cap, length) in (1_u64..70, 0_u64..300),
        hides_every in select(vec![1, 2, 3, 40]),
    ) {
        let server = Server { hides_every, ..Server::new(length, cap) };
        prop_assert_eq!(server.read(traits, Window::ALL), Some(server.visible()));
    }

    #[test]
    fn however_busy_the_list_no_reading_loses_a_row(seed: u64, cap in 2_u64..60, length in 0_u64..400, changes_a_second in 1_u64..60, creates: bool, traits in select(vec![ISSUES, RELEASES, LABELS])) {
        let server = Server { changes_a_second, creates, seed: seed.into(), ..Server::new(length, cap) };
        match server.read(traits, Window::ALL) {
            Some(read) => prop_assert!(server.is_kept_by(&read), "{read:?}"),
            // Only where pages have little room to overlap, or rows may have moved.
            None => prop_assert!(cap < 20 || traits == LABELS, "the scan failed"),
        }
    }

    #[test]
    fn a_slow_loop_loses_nothing_on_a_busy_list(seed: u64, cap in 10_u64..60, length in 0_u64..400, pause_ms in 0_u64..2000, creates: bool, traits in select(vec![ISSUES, RELEASES])) {
        let server = Server { changes_a_second: 10, creates, seed: seed.into(), ..Server::new(length, cap) };
        let read = server.iterate(traits, |_| server.pass(pause_ms));
        prop_assert!(server.is_kept_in_order_by(&read), "{read:?}");
    }

    #[test]
    fn ties_that_each_page_breaks_its_own_way_hide_no_row_of_a_growing_feed(
        (cap, pages, width) in (4_u64..60, 10_u64..14, select(vec![1, 32])),
        tied_percent in 0_u64..200,
        grows_at in prop::collection::vec(2_u64..60, 0..12),
    ) {
        let ties = 2 + cap * tied_percent / 100;
        let server = Server { reorders_from_page: 10, ties, grows_at, ..Server::new(cap * pages, cap) };
        let read = server.scan(FEED, Window::ALL, width, |_| {}).expect("the scan failed");
        prop_assert!(server.is_kept_by(&read), "{read:?}");
    }

    #[test]
    fn rows_that_a_loop_deletes_do_not_make_up_for_those_that_ties_hide(ties in 2_u64..50, length in 460_u64..600, deletes in 1_usize..30) {
        let server = Server { reorders_from_page: 10, ties, ..Server::new(length, 50) };
        let first_rows = server.visible().into_iter().take(deletes);
        let read = server.iterate(FEED, |_| first_rows.clone().for_each(|row| server.remove(row)));
        prop_assert!(server.is_kept_by(&read));
    }

    #[test]
    fn a_window_across_such_a_page_boundary_has_no_hole(ties in 2_u64..50, take in 451_u64..700) {
        let server = Server { reorders_from_page: 10, ties, ..Server::new(800, 50) };
        let seconds = |rows: &[u64]| {
            let mut seconds: Vec<u64> = rows.iter().take(take as usize).map(|row| row / 2 / ties).collect();
            seconds.sort_unstable();
            seconds
        };
        prop_assert_eq!(seconds(&server.read(FEED, Window::first(take)).unwrap()), seconds(&server.visible()));
    }

    #[test]
    fn a_loop_does_not_chase_the_issues_that_it_adds(cap in 10_u64..60, length in 0_u64..400, each in 1_usize..7) {
        let server = Server::new(length, cap);
        let read = server.iterate(ISSUES, |rows| (0..rows.len() * each).for_each(|_| server.append()));
        prop_assert_eq!(read, server.visible());
    }

    #[test]
    fn a_loop_that_feeds_a_feed_ends_whole_or_is_stopped(cap in 10_u64..60, length in 0_u64..400, each in 1_usize..7) {
        let server = Server::new(length, cap);
        match server.scan(FEED, Window::ALL, 2, |rows| (0..rows.len() * each).for_each(|_| server.append())) {
            Some(read) => prop_assert!(server.is_kept_by(&read)),
            None => prop_assert!(each > 1, "the scan failed"),
        }
    }

    #[test]
    fn a_loop_that_renames_what_it_gets_loses_nothing(length in 0_u64..700, total in select(vec![Total::Counted, Total::FilteredAfterPaging])) {
        let server = Server::new(0, 50);
        let old_names = 10_000..10_000 + length;
        server.listed.borrow_mut().extend(old_names.clone());
        let rename = |row: &u64| {
            server.remove(*row);
            server.listed.borrow_mut().insert(row - 9_999);
        };
        let is_old = |row: &&u64| old_names.contains(*row);
        let read = server.iterate(PagingTraits { total, ..FEED }, |rows| rows.iter().filter(is_old).for_each(rename));
        prop_assert_eq!(read.iter().filter(is_old).count() as u64, length);
    }

    #[test]
    fn a_loop_that_removes_what_it_gets_loses_nothing(
        (traits, claim) in select(vec![(ISSUES, Claim::True), (LABELS, Claim::True), (FEED, Claim::True), (UNFAMILIAR, Claim::True), (UNFAMILIAR, Claim::Nothing)]),
        (cap, length, every) in (1_u64..60, 0_u64..400, 1_u64..4),
    ) {
        let server = Server { claim, ..Server::new(length, cap) };
        let expected = server.visible();
        let mut read = server.iterate(traits, |rows| rows.iter().filter(|row| (*row / 2) % every == 0).for_each(|row| server.remove(*row)));
        if traits != ISSUES || cap < 10 {
            read.sort_unstable_by_key(|row| Reverse(*row));
        }
        prop_assert_eq!(read, expected);
    }
}

#[test]
fn at_ten_changes_a_second_none_is_lost_and_none_rejects() {
    for (length, seeds, creates) in [(230, 500, false), (230, 500, true), (2000, 50, false), (2000, 50, true)] {
        for seed in 0..seeds {
            let server = Server { changes_a_second: 10, creates, seed: (seed << 32).into(), ..Server::new(length, 50) };
            let read = server.read(ISSUES, Window::ALL).expect("the scan failed");
            assert!(server.is_kept_in_order_by(&read), "{length} rows, seed {seed}");
        }
    }
}

#[test]
fn a_list_whose_pages_cannot_overlap_loses_no_row_to_a_swap() {
    let kinds = [
        (Total::Counted, Claim::True),
        (Total::FilteredAfterPaging, Claim::True),
        (Total::Unreliable, Claim::True),
        (Total::Unreliable, Claim::Nothing),
    ];
    for ((total, claim), length) in kinds.into_iter().flat_map(|kind| [(kind, 51), (kind, 230)]) {
        let mut rejected = 0;
        for (seed, width) in (0..500).flat_map(|seed| [(seed, 1), (seed, 32)]) {
            let server = Server { claim, changes_a_second: 1, seed: (seed << 32).into(), ..Server::new(length, 50) };
            match server.scan(PagingTraits { total, ..FEED }, Window::ALL, width, |_| {}) {
                Some(read) => assert!(server.is_kept_by(&read), "{total:?} of {length}, seed {seed}"),
                None => rejected += 1,
            }
        }
        assert!(rejected < 10, "{rejected} of 1,000 rejected: {total:?}");
    }
}

#[test]
fn link_ends_a_list_whose_rows_are_all_hidden() {
    let server = Server { claim: Claim::TrueAndLinked, hides_every: 1, ..Server::new(300, 50) };
    assert_eq!(server.read(PagingTraits { total: Total::FilteredAfterPaging, ..FEED }, Window::ALL), Some(Vec::new()));
    assert_eq!(server.requests.get(), 6);
}
