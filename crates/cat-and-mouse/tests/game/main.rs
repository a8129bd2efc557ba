//! Cat and Mouse against known answers, its two engines against each other, and its reader.

mod engines;
mod known;
mod reading;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(913), failure_persistence: None, ..Config::default() }
}
