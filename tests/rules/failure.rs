use crate::rules::{
    failure::{Failure, Operation, Outcome, Step},
    rejection::{Link, classify},
};
use proptest::{collection::vec, prelude::*, sample::select};

fn failures() -> impl Strategy<Value = Failure> {
    use Failure::*;
    let plain = vec![Unsent, Unexplained, Lost, TimedOut, BodyStalled, BodyDropped, BodyTooLarge, Unusable];
    prop_oneof![select(plain), (300_u16..600).prop_map(Status), Just(Status(429))]
}

fn link(code: &str, syscall: &str) -> Link {
    Link { code: code.into(), syscall: syscall.into(), ..Link::default() }
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn a_checked_write_is_resent_unseen_only_if_it_cannot_have_landed(failure in failures(), listed in vec(400_u16..600, 0..200)) {
        if failure.next_step(Operation::CheckedWrite, &listed) == Step::Retry {
            prop_assert!(failure.outcome() == Outcome::NotApplied || failure == Failure::Unexplained);
        }
    }

    #[test]
    fn a_status_is_retried_only_when_listed(status in 300_u16..600, listed in vec(400_u16..600, 0..200)) {
        let retried = |operation| Failure::Status(status).next_step(operation, &listed) == Step::Retry;
        prop_assert_eq!(retried(Operation::Read), listed.contains(&status));
        prop_assert_eq!(retried(Operation::Write), status == 429 && listed.contains(&429));
    }

    #[test]
    fn nothing_is_both_an_outage_and_a_refusal(failure in failures(), listed in vec(400_u16..600, 0..200)) {
        prop_assert!(!(failure.is_outage(&listed) && failure.is_refusal(&listed)));
    }

    #[test]
    fn one_reset_anywhere_in_the_chain_spoils_the_proof(refusals in 0_usize..5, place in 0_usize..5) {
        let mut chain = vec![link("ECONNREFUSED", "connect"); refusals];
        chain.insert(place.min(refusals), link("ECONNRESET", "read"));
        prop_assert_eq!(classify(&chain), Failure::Lost);
    }
}

#[test]
fn the_system_call_tells_a_connect_timeout_from_a_read_timeout() {
    let aggregate =
        [link("", ""), link("ETIMEDOUT", ""), link("ETIMEDOUT", "connect"), link("ENETUNREACH", "connect")];
    assert_eq!(classify(&aggregate), Failure::Unsent);
    assert_eq!(classify(&[link("", ""), link("ETIMEDOUT", "read")]), Failure::Lost);
    assert_eq!(classify(&[link("", ""), link("", "")]), Failure::Lost);
    assert_eq!(classify(&[link("", "")]), Failure::Unexplained);
}
