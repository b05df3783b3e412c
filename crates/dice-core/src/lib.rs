//! Dice.

mod count;
mod die;
pub mod exact;
pub mod file;
pub mod notation;
pub mod pig;
mod roller;
pub mod simulate;
pub mod stats;
#[cfg(feature = "term")]
pub mod term;
pub mod text;

pub use count::{Count, CountError, Threads, Trials};
pub use die::{Die, PairOfDice, Sides};
pub use roller::{Groups, NoSuchFace, Roller, Scripted, Seed, Seeded};

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
