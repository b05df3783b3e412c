//! dice-core through its public surface.
#![allow(clippy::unwrap_used)]

mod exact;
mod explosions;
mod layout;
mod notation;
mod notation_errors;
mod notation_intent;
mod notation_loops;
mod notation_manual;
mod notation_random;
mod pig;
mod pools;
mod rule_files;
mod simulation;
#[cfg(feature = "term")]
mod term;

use proptest::test_runner::{Config, RngSeed};

/// Property tests draw the same cases on every run.
fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
