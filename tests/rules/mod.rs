//! Seeded property tests of the pure rules. They run natively.

mod attempts;
mod backoff;
mod failure;
mod gate;
mod messages;
mod paging;
mod routes;
mod text;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 1000, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}
