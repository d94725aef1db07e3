use crate::rules::backoff::{Backoff, retry_after_ms};
use proptest::prelude::*;

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn no_wait_passes_the_cap(base_ms in 0.0..200_000.0, attempt: u32, random in proptest::option::of(0.0..=1.0), asked in proptest::option::of(0.0..1e18)) {
        let delay = Backoff { base_ms }.delay_ms(attempt, random, asked);
        prop_assert!((0.0..=base_ms.max(60_000.0)).contains(&delay));
    }

    #[test]
    fn jitter_stays_within_a_fifth(base in 1_u32..1000, attempt in 1_u32..6, random in 0.0..=1.0) {
        let plain = f64::from(base << (attempt - 1));
        let delay = Backoff { base_ms: base.into() }.delay_ms(attempt, Some(random), None);
        prop_assert!((delay - plain).abs() <= plain * 0.2 + 0.5);
        prop_assert_eq!(delay.fract(), 0.0);
    }

    #[test]
    fn retry_after_only_lengthens(base in 1_u32..1000, seconds in 0_u32..60) {
        let asked = retry_after_ms(&format!(" {seconds}"), |_| unreachable!());
        prop_assert_eq!(Backoff { base_ms: base.into() }.delay_ms(1, None, asked), f64::from(base.max(seconds * 1000)));
    }
}
