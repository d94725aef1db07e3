use crate::rules::{
    failure::Failure,
    rejection::{Cause, classify},
};
use proptest::{collection::vec, prelude::*, sample::select};

pub fn failures() -> impl Strategy<Value = Failure> {
    use Failure::*;
    let plain = vec![Unsent, Unexplained, Lost, TimedOut, BodyStalled, BodyDropped, BodyTooLarge, Unusable];
    prop_oneof![select(plain), (300_u16..600).prop_map(Status), Just(Status(429))]
}

fn cause(code: &str, syscall: &str) -> Cause {
    Cause { code: code.into(), syscall: syscall.into(), ..Cause::default() }
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn nothing_is_both_an_outage_and_a_refusal(failure in failures(), listed in vec(400_u16..600, 0..200)) {
        prop_assert!(!(failure.is_transient(&listed) && failure.is_permanent(&listed)));
    }

    #[test]
    fn one_reset_anywhere_in_the_chain_spoils_the_proof(refusals in 0_usize..5, place in 0_usize..5) {
        let mut chain = vec![cause("ECONNREFUSED", "connect"); refusals];
        chain.insert(place.min(refusals), cause("ECONNRESET", "read"));
        prop_assert_eq!(classify(&chain), Failure::Lost);
    }
}

#[test]
fn the_system_call_tells_a_connect_timeout_from_a_read_timeout() {
    let aggregate =
        [cause("", ""), cause("ETIMEDOUT", ""), cause("ETIMEDOUT", "connect"), cause("ENETUNREACH", "connect")];
    assert_eq!(classify(&aggregate), Failure::Unsent);
    assert_eq!(classify(&[cause("", ""), cause("ETIMEDOUT", "read")]), Failure::Lost);
    assert_eq!(classify(&[cause("", ""), cause("", "")]), Failure::Lost);
    assert_eq!(classify(&[cause("", "")]), Failure::Unexplained);
}
