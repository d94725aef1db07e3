use crate::rules::twins::{Claim, Entry, Ledger, Look, Phase};
use proptest::{collection::vec, prelude::*, sample::Index};

fn look(ledger: &mut Ledger, entry: Entry, ids: &[u64], is_last: bool) -> Claim {
    ledger.set_phase(entry, Phase::Looking);
    let records_before = ledger.records();
    ledger.claim(entry, Look { ids, records_before, is_last, since_ms: Some(0.0), now_ms: 0.0 })
}

proptest! {
    #![proptest_config(super::seeded())]

    /// Each fate says whether the write lands, and whether its reply arrives.
    #[test]
    fn overlapping_twins_end_with_one_item_each(
        earlier in 0_u64..3,
        fates in vec((any::<bool>(), any::<bool>()), 1..8),
        looks in vec((any::<Index>(), any::<bool>()), 40),
    ) {
        let mut ledger = Ledger::default();
        let mut server: Vec<u64> = (1..=earlier).collect();
        let mut returned = server.clone();
        for id in &server {
            let entry = ledger.enter(1, 7);
            ledger.record(entry, Some(*id), 0.0);
            ledger.leave(entry);
        }
        let post = |server: &mut Vec<u64>| {
            server.push(server.len() as u64 + 1);
            server.len() as u64
        };
        let entries: Vec<_> = fates.iter().map(|_| ledger.enter(1, 7)).collect();
        let mut lost = Vec::new();
        for (entry, (lands, reply_arrives)) in entries.into_iter().zip(fates) {
            match lands.then(|| post(&mut server)).filter(|_| reply_arrives) {
                Some(id) => {
                    ledger.record(entry, Some(id), 0.0);
                    ledger.leave(entry);
                    returned.push(id);
                }
                None => lost.push(entry),
            }
        }
        for (turn, (who, is_last)) in looks.iter().cycle().enumerate() {
            if lost.is_empty() {
                break;
            }
            let (place, is_last) = (who.index(lost.len()), *is_last || turn >= looks.len());
            let id = match look(&mut ledger, lost[place], &server, is_last) {
                Claim::Adopted(id) => id,
                // As in the product, only a last look that finds nothing leads to a resend.
                Claim::Absent if is_last => {
                    let id = post(&mut server);
                    ledger.record(lost[place], Some(id), 0.0);
                    id
                }
                Claim::Absent => continue,
                unsure => panic!("{unsure:?} with no reply cut and no look overtaken"),
            };
            ledger.leave(lost.remove(place));
            returned.push(id);
        }
        returned.sort_unstable();
        prop_assert_eq!(returned, server);
    }
}

#[test]
fn an_early_look_takes_an_item_only_if_there_is_one_for_every_twin() {
    let mut ledger = Ledger::default();
    let (first, second) = (ledger.enter(1, 7), ledger.enter(1, 7));
    assert_eq!(look(&mut ledger, first, &[1, 2], false), Claim::Absent, "the second's reply may yet name either");
    assert_eq!(look(&mut ledger, second, &[1], false), Claim::Absent);
    assert_eq!(look(&mut ledger, second, &[1, 2], false), Claim::Adopted(1));
    ledger.leave(second);
    assert_eq!(look(&mut ledger, first, &[1, 2], false), Claim::Adopted(2));
}

#[test]
fn a_look_older_than_a_twins_adoption_is_made_again() {
    let mut ledger = Ledger::default();
    let (slow, quick) = (ledger.enter(1, 7), ledger.enter(1, 7));
    let old = Look { ids: &[1], records_before: ledger.records(), is_last: true, since_ms: Some(0.0), now_ms: 0.0 };
    assert_eq!(look(&mut ledger, quick, &[1, 2], true), Claim::Adopted(1));
    assert_eq!(ledger.claim(slow, old), Claim::Stale);
}

#[test]
fn an_item_is_left_for_a_twin_whose_reply_was_cut() {
    let mut ledger = Ledger::default();
    let (cut, lost) = (ledger.enter(1, 7), ledger.enter(1, 7));
    ledger.set_phase(cut, Phase::LookingForAccepted);
    assert_eq!(look(&mut ledger, lost, &[1], true), Claim::Ambiguous);
    ledger.record(cut, None, 0.0);
    ledger.leave(cut);
    assert_eq!(look(&mut ledger, lost, &[1], true), Claim::Ambiguous);
    assert_eq!(look(&mut ledger, lost, &[1, 2], true), Claim::Adopted(2));
}

#[test]
fn an_id_taken_in_one_list_is_free_in_another() {
    let mut ledger = Ledger::default();
    let (here, there) = (ledger.enter(1, 7), ledger.enter(2, 8));
    ledger.record(here, Some(5), 0.0);
    assert_eq!(look(&mut ledger, there, &[5], true), Claim::Adopted(5));
}
