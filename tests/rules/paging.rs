//! The pager against a seeded model of a server that changes, hides rows and lies about totals.

use crate::rules::paging::{Ask, Habits, Order, Page, Row, Source, Total, Walk, Window, read_whole};
use futures_util::FutureExt;
use proptest::{prelude::*, sample::select};
use std::{
    cell::{Cell, RefCell},
    cmp::Reverse,
    collections::BTreeSet,
};

const ISSUES: Habits =
    Habits { total: Total::Counted, order: Order::NewestFirst, size_param: "limit", shows_changes: true };
const LABELS: Habits = Habits { order: Order::Usual, shows_changes: false, ..ISSUES };
const FEED: Habits = Habits { order: Order::Loose, ..LABELS };
const RELEASES: Habits = Habits { order: Order::Fixed, ..LABELS };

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
    has_changed: Cell<bool>,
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
            has_changed: Cell::new(false),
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
                self.listed.borrow_mut().insert(if self.creates { highest + 2 } else { self.below(highest) | 1 });
            }
            self.has_changed.set(true);
        }
    }

    fn page(&self, ask: Ask) -> Page {
        assert!(self.requests.replace(self.requests.get() + 1) < 10_000, "the reading does not end");
        if self.grows_at.contains(&self.requests.get()) {
            self.append();
        }
        let (listed, size) = (self.listed.borrow(), ask.size.min(self.cap));
        let mut ordered: Vec<&u64> = listed.iter().rev().collect();
        if ask.page >= self.reorders_from_page {
            ordered.chunk_by_mut(|one, next| *one / 2 / self.ties == *next / 2 / self.ties).for_each(<[_]>::reverse);
        }
        let window = ordered.into_iter().skip(((ask.page - 1) * size) as usize).take(size as usize);
        let row = |row: &u64| Row {
            key: Some(*row),
            slot: (row / 2).is_multiple_of(self.keeps_every).then_some(*row as u32),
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
        let has_next = (is_linked && count > size).then_some(ask.page * size < count);
        Page { was_null: rows.is_empty() && self.hides_every != u64::MAX, rows, total, has_next, lacks_ids: false }
    }

    fn read(&self, habits: Habits, window: Window) -> Option<Vec<u32>> {
        read_whole(self, habits, window).now_or_never().unwrap().unwrap()
    }

    fn walk(&self, habits: Habits, between: impl Fn(&[Row])) -> Vec<u32> {
        let (mut walk, mut slots) = (Walk::seamless(habits, 1000), Vec::new());
        while let Some(ask) = walk.next_ask() {
            let rows = walk.accept(&self.page(ask));
            if let Some(ask) = walk.tail_ask() {
                walk.accept_tail(ask, &self.page(ask));
            }
            slots.extend(rows.iter().filter_map(|row| row.slot));
            between(&rows);
        }
        assert!(!walk.has_skipped_rows());
        slots
    }

    fn visible(&self) -> Vec<u32> {
        let is_shown =
            |row: &&u64| !(*row / 2).is_multiple_of(self.hides_every) && (*row / 2).is_multiple_of(self.keeps_every);
        self.throughout.borrow().iter().rev().filter(is_shown).map(|row| *row as u32).collect()
    }

    /// Every row that never left is there, and all are in order with none twice.
    fn is_kept_by(&self, read: &[u32]) -> bool {
        read.is_sorted_by(|one, next| one > next)
            && self.visible().iter().all(|row| read.binary_search_by(|other| row.cmp(other)).is_ok())
    }
}

impl Source for Server {
    type Error = ();

    /// Each takes 50 to 200 ms, and is served at some moment of that.
    async fn pages(&self, asks: &[Ask]) -> Result<Vec<Page>, ()> {
        let mut moments: Vec<(u64, usize)> = (0..asks.len()).map(|place| (25 + self.below(150), place)).collect();
        moments.sort_unstable();
        let (mut pages, mut now) = (vec![Page::default(); asks.len()], 0);
        for (moment, place) in moments {
            self.pass(moment - std::mem::replace(&mut now, moment));
            pages[place] = self.page(asks[place]);
        }
        self.pass(25);
        Ok(pages)
    }

    async fn has_changed(&self) -> Result<bool, ()> {
        self.requests.set(self.requests.get() + 1);
        Ok(self.has_changed.get())
    }
}

fn lies() -> impl Strategy<Value = Claim> {
    prop_oneof![select(vec![Claim::True, Claim::Nothing, Claim::PageLength]), (-30_i64..500).prop_map(Claim::Off)]
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn any_window_is_exact_under_any_cap(
        claim in select(vec![Claim::True, Claim::Linked, Claim::Nothing]),
        (cap, length) in (1_u64..70, 0_u64..400),
        (take, page, keeps_every) in (1_u64..250, 0_u64..5, 1_u64..4),
    ) {
        // Without headers, a page under 30 is by definition the whole list.
        let server = Server { claim, keeps_every, ..Server::new(length, if claim == Claim::Nothing { cap.max(30) } else { cap }) };
        let expected = server.visible().into_iter().skip((take * page) as usize).take(take as usize).collect();
        prop_assert_eq!(server.read(ISSUES, Window { skip: take * page, take, is_filtered: keeps_every > 1 }), Some(expected));
    }

    #[test]
    fn overlapping_pages_give_any_window_for_a_few_more_requests(habits in select(vec![LABELS, RELEASES]), cap in 1_u64..70, length in 0_u64..600, take in 1_u64..700, page in 0_u64..3) {
        let server = Server::new(length, cap);
        let expected = server.visible().into_iter().skip((take * page) as usize).take(take as usize).collect();
        prop_assert_eq!(server.read(habits, Window { skip: take * page, take, is_filtered: false }), Some(expected));
        prop_assert!(cap < 30 || server.requests.get() <= length.div_ceil(cap) * 4 / 3 + 2);
    }

    #[test]
    fn a_quiet_list_costs_one_extra_request_and_one_page_none(cap in 1_u64..70, length in 0_u64..2000) {
        let server = Server::new(length, cap);
        prop_assert_eq!(server.read(ISSUES, Window::ALL), Some(server.visible()));
        prop_assert_eq!(server.requests.get(), if length <= cap { 1 } else { length.div_ceil(cap) + 1 });
    }

    #[test]
    fn an_unfamiliar_list_is_whole_whatever_it_claims_or_hides(claim in lies(), cap in 1_u64..70, length in 0_u64..300, hides_every in select(vec![2, 3, 40, u64::MAX])) {
        let server = Server { claim, hides_every, ..Server::new(length, cap) };
        let habits = Habits { total: Total::Unreliable, order: Order::Loose, ..ISSUES };
        prop_assert_eq!(server.walk(habits, |_| {}), server.visible());
        prop_assert_eq!(server.read(habits, Window::ALL), Some(server.visible()));
    }

    #[test]
    fn hidden_rows_never_reject_a_counted_list(
        habits in select(vec![ISSUES, LABELS, Habits { order: Order::Loose, ..ISSUES }, Habits { total: Total::Thinned, ..ISSUES }]),
        (cap, length) in (1_u64..70, 0_u64..300),
        hides_every in select(vec![1, 2, 3, 40]),
    ) {
        let server = Server { hides_every, ..Server::new(length, cap) };
        prop_assert_eq!(server.walk(habits, |_| {}), server.visible());
        prop_assert_eq!(server.read(habits, Window::ALL), Some(server.visible()));
    }

    #[test]
    fn however_busy_the_list_no_reading_loses_a_row(seed: u64, cap in 2_u64..60, length in 0_u64..400, changes_a_second in 1_u64..60, creates: bool, is_of_issues: bool) {
        let server = Server { changes_a_second, creates, seed: seed.into(), ..Server::new(length, cap) };
        if let Some(read) = server.read(if is_of_issues || cap < 10 { ISSUES } else { RELEASES }, Window::ALL) {
            prop_assert!(server.is_kept_by(&read), "{read:?}");
        }
    }

    #[test]
    fn a_walk_loses_nothing_however_busy_the_list(seed: u64, cap in 10_u64..60, length in 0_u64..400, pause_ms in 0_u64..2000, creates: bool, habits in select(vec![ISSUES, RELEASES])) {
        let server = Server { changes_a_second: 10, creates, seed: seed.into(), ..Server::new(length, cap) };
        let read = server.walk(habits, |rows| server.pass(if rows.is_empty() { 20 } else { pause_ms }));
        let mut lasting = read.clone();
        lasting.retain(|row| server.throughout.borrow().contains(&u64::from(*row)));
        prop_assert_eq!(lasting, server.visible());
        prop_assert_eq!(read.iter().collect::<BTreeSet<_>>().len(), read.len());
    }

    #[test]
    fn ties_that_each_page_breaks_its_own_way_hide_no_row_of_a_growing_feed(
        (cap, pages) in (4_u64..60, 10_u64..14),
        tied_percent in 0_u64..200,
        grows_at in prop::collection::vec(2_u64..60, 0..12),
    ) {
        let ties = 2 + cap * tied_percent / 100;
        let feed = || Server { reorders_from_page: 10, ties, grows_at: grows_at.clone(), ..Server::new(cap * pages, cap) };
        let (paged, walked) = (feed(), feed());
        let read = paged.read(FEED, Window::ALL).unwrap();
        for (server, mut rows) in [(&paged, read), (&walked, walked.walk(FEED, |_| {}))] {
            rows.sort_unstable_by_key(|row| Reverse(*row));
            prop_assert!(server.is_kept_by(&rows), "{rows:?}");
        }
    }

    #[test]
    fn rows_that_a_consumer_deletes_do_not_make_up_for_those_that_ties_hide(ties in 2_u64..50, length in 460_u64..600, deletes in 1_usize..30) {
        let server = Server { reorders_from_page: 10, ties, ..Server::new(length, 50) };
        let first_rows = server.visible().into_iter().take(deletes).map(u64::from);
        let mut read = server.walk(FEED, |_| first_rows.clone().for_each(|row| server.remove(row)));
        read.sort_unstable_by_key(|row| Reverse(*row));
        prop_assert!(server.is_kept_by(&read));
    }

    #[test]
    fn a_window_across_such_a_seam_has_no_hole(ties in 2_u64..50, take in 451_u64..700) {
        let server = Server { reorders_from_page: 10, ties, ..Server::new(800, 50) };
        let run = |rows: &[u32]| rows.iter().take(take as usize).map(|row| u64::from(*row) / 2 / ties).collect::<Vec<_>>();
        prop_assert_eq!(run(&server.read(FEED, Window::first(take)).unwrap()), run(&server.visible()));
    }

    #[test]
    fn a_walk_does_not_chase_the_rows_that_its_consumer_adds(cap in 10_u64..40, length in 0_u64..120, each in 1_usize..7) {
        let walk = |habits: Habits| {
            let server = Server::new(length, cap);
            (server.walk(habits, |rows| (0..rows.len() * each).for_each(|_| server.append())), server)
        };
        let (read, server) = walk(ISSUES);
        prop_assert_eq!(read, server.visible());
        let (mut read, server) = walk(FEED);
        read.sort_unstable_by_key(|row| Reverse(*row));
        prop_assert!(server.is_kept_by(&read));
    }

    #[test]
    fn a_walk_loses_nothing_when_its_consumer_renames_what_it_gets(length in 0_u64..700, total in select(vec![Total::Counted, Total::Thinned])) {
        let server = Server::new(0, 50);
        let old_names = 10_000..10_000 + length;
        server.listed.borrow_mut().extend(old_names.clone());
        let rename = |row: u64| {
            server.remove(row);
            server.listed.borrow_mut().insert(row - 9_999);
        };
        let is_old = |row: &u64| old_names.contains(row);
        let read = server.walk(Habits { total, ..FEED }, |rows| rows.iter().filter_map(|row| row.key).filter(is_old).for_each(rename));
        prop_assert_eq!(read.into_iter().map(u64::from).filter(is_old).count() as u64, length);
    }

    #[test]
    fn a_walk_with_no_total_loses_nothing_when_its_consumer_removes_what_it_gets(cap in 1_u64..60, length in 0_u64..400, every in 1_u64..4) {
        let server = Server { claim: Claim::Nothing, ..Server::new(length, cap) };
        let expected = server.visible();
        let remove = |rows: &[Row]| rows.iter().filter_map(|row| row.key).filter(|row| (row / 2) % every == 0).for_each(|row| server.remove(row));
        let mut read = server.walk(Habits { total: Total::Unreliable, order: Order::Loose, ..LABELS }, remove);
        read.sort_unstable_by(|one, other| other.cmp(one));
        prop_assert_eq!(read, expected);
    }

    #[test]
    fn a_walk_loses_nothing_when_its_consumer_closes_what_it_gets(cap in 1_u64..60, length in 0_u64..400, every in 1_u64..4) {
        let server = Server::new(length, cap);
        let expected = server.visible();
        let close = |rows: &[Row]| rows.iter().filter_map(|row| row.key).filter(|row| (row / 2) % every == 0).for_each(|row| server.remove(row));
        prop_assert_eq!(server.walk(ISSUES, close), expected);
    }
}

#[test]
fn at_ten_changes_a_second_none_is_lost_and_under_one_in_a_hundred_rejects() {
    for (length, creates) in [(230, false), (230, true), (2000, false), (2000, true)] {
        let mut rejected = 0;
        for seed in 0..500 {
            let server = Server { changes_a_second: 10, creates, seed: (seed << 32).into(), ..Server::new(length, 50) };
            match server.read(ISSUES, Window::ALL) {
                Some(read) => assert!(server.is_kept_by(&read), "seed {seed}"),
                None => rejected += 1,
            }
        }
        assert!(rejected < 5, "{rejected} of 500 rejected at {length} rows");
    }
}

#[test]
fn a_list_whose_pages_cannot_overlap_loses_no_row_to_a_swap() {
    let kinds = [
        (Total::Counted, Claim::True),
        (Total::Thinned, Claim::True),
        (Total::Unreliable, Claim::True),
        (Total::Unreliable, Claim::Nothing),
    ];
    for ((total, claim), length) in kinds.into_iter().flat_map(|kind| [(kind, 51), (kind, 230)]) {
        let (habits, mut rejected) = (Habits { total, order: Order::Loose, ..LABELS }, 0);
        for seed in 0..500 {
            let busy = || Server { claim, changes_a_second: 1, seed: (seed << 32).into(), ..Server::new(length, 50) };
            let server = busy();
            match server.read(habits, Window::ALL) {
                Some(read) => assert!(server.is_kept_by(&read), "{total:?} of {length}, seed {seed}"),
                None => rejected += 1,
            }
            let server = busy();
            let mut walked = server.walk(habits, |_| server.pass(200));
            walked.sort_unstable_by(|one, other| other.cmp(one));
            assert!(server.is_kept_by(&walked), "a walk of {total:?} of {length}, seed {seed}");
        }
        assert!(rejected < if claim == Claim::True { 25 } else { 60 }, "{rejected} of 500 rejected: {total:?}");
    }
}

#[test]
fn link_ends_a_list_whose_rows_are_all_hidden() {
    let server = Server { claim: Claim::TrueAndLinked, hides_every: 1, ..Server::new(300, 50) };
    assert_eq!(server.read(Habits { total: Total::Thinned, ..FEED }, Window::ALL), Some(Vec::new()));
    assert!(server.requests.get() <= 2 * 6, "{}", server.requests.get());
}
