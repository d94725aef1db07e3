use crate::rules::paging::{Claims, Fit, Plan, Reading, Row, Shifted};
use proptest::prelude::*;

#[derive(Clone, Copy, Debug)]
struct Server {
    cap: u64,
    sends_total: bool,
    sends_link: bool,
}

impl Server {
    fn page(self, items: &[u64], number: u64, asked: u64, keep_every: u64) -> (Vec<Row<u64>>, Claims) {
        let (size, total) = (asked.min(self.cap), items.len() as u64);
        let fit = |item: u64| if item.is_multiple_of(keep_every) { Fit::Keep(item) } else { Fit::Skip };
        let rows = items.iter().skip(((number - 1) * size) as usize).take(size as usize);
        let has_next = (self.sends_link && total > size).then_some(number * size < total);
        (
            rows.map(|item| Row { key: Some(*item), fit: fit(*item) }).collect(),
            Claims { total: self.sends_total.then_some(total), has_next },
        )
    }

    /// `list` gives the server's items at each request. Each batch arrives in reverse.
    fn read(self, plan: Plan, keep_every: u64, list: impl Fn(u64) -> Vec<u64>) -> Result<Vec<u64>, Shifted> {
        let (rows, claims) = self.page(&list(0), 1, plan.first_ask(), keep_every);
        let mut reading = Reading::start(plan, rows, claims)?;
        let mut requests = 0;
        loop {
            let numbers = reading.next_pages();
            if numbers.is_empty() {
                return Ok(reading.finish());
            }
            for number in numbers.rev() {
                requests += 1;
                let (rows, claims) = self.page(&list(requests), number, reading.next_ask(), keep_every);
                reading.accept(number, rows, claims)?;
            }
        }
    }
}

/// Without headers, a page under 30 is by definition the whole list.
fn servers() -> impl Strategy<Value = Server> {
    (1_u64..70, any::<bool>(), any::<bool>()).prop_map(|(cap, sends_total, sends_link)| Server {
        cap: if sends_total || sends_link { cap } else { cap.max(30) },
        sends_total,
        sends_link,
    })
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn any_window_is_exact_under_any_cap(server in servers(), length in 0_u64..400, take in 1_u64..250, page in 0_u64..5, keep_every in 1_u64..4) {
        let plan = Plan::Window { skip: take * page, take, filtered: keep_every > 1 };
        let kept = (1..=length).filter(|item| item.is_multiple_of(keep_every));
        let expected = kept.skip((take * page) as usize).take(take as usize).collect();
        prop_assert_eq!(server.read(plan, keep_every, |_| (1..=length).collect()), Ok(expected));
    }

    #[test]
    fn an_unfamiliar_list_is_whole(server in servers(), length in 0_u64..400) {
        let read = server.read(Plan::Unfamiliar { take: u64::MAX }, 1, |_| (1..=length).collect());
        prop_assert_eq!(read, Ok((1..=length).collect()));
    }

    #[test]
    fn one_change_mid_read_never_hides_an_item(cap in 1_u64..60, length in 2_usize..200, at in 1_u64..6, victim: prop::sample::Index, change in 0..3) {
        let before: Vec<u64> = (1..=length as u64).collect();
        let mut after = before.clone();
        match change {
            0 => after.insert(0, 1000),
            1 => drop(after.remove(victim.index(length))),
            _ => after[..=victim.index(length)].rotate_right(1),
        }
        let server = Server { cap, sends_total: true, sends_link: false };
        let plan = Plan::Window { skip: 0, take: u64::MAX, filtered: false };
        if let Ok(read) = server.read(plan, 1, |request| if request < at { before.clone() } else { after.clone() }) {
            prop_assert_eq!(read, before);
        }
    }

    #[test]
    fn a_look_sees_every_old_item_while_new_ones_arrive(cap in 3_u64..60, length in 0_u64..200) {
        let server = Server { cap, sends_total: true, sends_link: true };
        let read = server.read(Plan::Recent, 1, |request| (1..=length + request).rev().collect());
        prop_assert_eq!(read, Ok((1..=length).rev().collect()));
    }
}
