//! Seeded property tests of the pure rules. They run natively.

mod backoff;
mod failure;
mod gate;
mod paging;
mod text;
mod twins;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 1000, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}
