use crate::rules::twins::{Claim, Entry, Ledger, Sighting};
use proptest::{collection::vec, prelude::*};

fn look(ledger: &mut Ledger, entry: Entry, ids: &[u64], settled: bool) -> Claim {
    let adoptions_before = ledger.begin_look(entry);
    ledger.claim(entry, Sighting { ids, adoptions_before, settled, first_sent_ms: 0.0, look_ms: 0.0 })
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn overlapping_twins_end_with_one_item_each(earlier in 0_u64..3, fates in vec((any::<bool>(), any::<bool>()), 1..8)) {
        let mut ledger = Ledger::default();
        let mut server: Vec<u64> = (1..=earlier).collect();
        for id in &server {
            let entry = ledger.enter(7);
            ledger.record_returned(entry, *id);
            ledger.leave(entry);
        }
        let entries: Vec<_> = fates.iter().map(|_| ledger.enter(7)).collect();
        let (mut returned, mut lost) = (server.clone(), Vec::new());
        let post = |server: &mut Vec<u64>| {
            server.push(server.len() as u64 + 1);
            server.len() as u64
        };
        for (entry, (lands, reply_arrives)) in entries.into_iter().zip(fates) {
            match lands.then(|| post(&mut server)).filter(|_| reply_arrives) {
                Some(id) => {
                    ledger.record_returned(entry, id);
                    ledger.leave(entry);
                    returned.push(id);
                }
                None => lost.push(entry),
            }
        }
        for entry in lost.into_iter().rev() {
            let id = match look(&mut ledger, entry, &server, true) {
                Claim::Adopted(id) => id,
                _ => post(&mut server),
            };
            ledger.record_returned(entry, id);
            ledger.leave(entry);
            returned.push(id);
        }
        returned.sort_unstable();
        prop_assert_eq!(returned, server);
    }
}

#[test]
fn an_early_look_takes_nothing_while_a_twin_is_under_way() {
    let mut ledger = Ledger::default();
    let (first, second) = (ledger.enter(7), ledger.enter(7));
    assert_eq!(look(&mut ledger, first, &[1], false), Claim::Absent);
    ledger.leave(second);
    assert_eq!(look(&mut ledger, first, &[1], false), Claim::Adopted(1));
}

#[test]
fn a_look_older_than_a_twins_adoption_is_made_again() {
    let mut ledger = Ledger::default();
    let (slow, quick) = (ledger.enter(7), ledger.enter(7));
    let adoptions_before = ledger.begin_look(slow);
    assert_eq!(look(&mut ledger, quick, &[2, 1], true), Claim::Adopted(1));
    let old = Sighting { ids: &[1], adoptions_before, settled: true, first_sent_ms: 0.0, look_ms: 0.0 };
    assert_eq!(ledger.claim(slow, old), Claim::Stale);
}

#[test]
fn an_item_is_left_for_a_twin_that_never_learned_its_id() {
    let mut ledger = Ledger::default();
    let (cut, lost) = (ledger.enter(7), ledger.enter(7));
    ledger.record_orphan(cut, 0.0);
    ledger.leave(cut);
    assert_eq!(look(&mut ledger, lost, &[1], true), Claim::Ambiguous);
    assert_eq!(look(&mut ledger, lost, &[2, 1], true), Claim::Adopted(2));
}
