//! Dice that can be replayed from a seed, with the exact odds to stand beside them.
//!
//! # Rolling
//!
//! A [`Die`] takes its faces from a [`Roller`]. The same seed always gives the same ones.
//!
//! ```
//! use dice_core::{Die, PairOfDice, Seed, Seeded, Sides};
//!
//! let mut roller = Seeded::new(Seed(42));
//! let mut pair = PairOfDice::default();
//! assert_eq!(pair.roll(&mut roller), 5);
//! assert_eq!(pair.faces(), [2, 3]);
//!
//! let mut d20 = Die::new(Sides::new(20).expect("a die with sides"));
//! assert!((1..=20).contains(&d20.roll(&mut roller)));
//! ```
//!
//! To test a rule, script the faces. The code under test cannot tell the difference.
//!
//! ```
//! use dice_core::{PairOfDice, Roller, Scripted, Sides};
//!
//! let mut script = Scripted::new(Sides::SIX, [6, 6])?;
//! assert_eq!(PairOfDice::default().roll(&mut script), 12);
//! assert!(!script.can_roll(1));
//! # Ok::<(), dice_core::NoSuchFace>(())
//! ```
//!
//! # Exact answers
//!
//! A [`Distribution`](exact::Distribution) counts ways in whole numbers of any size.
//!
//! ```
//! use dice_core::Sides;
//! use dice_core::exact::{Distribution, Event};
//!
//! let five_dice = Distribution::sum_of(5, Sides::SIX);
//! assert_eq!(five_dice.chance(&Event::between(5, 10)).to_string(), "7/216");
//!
//! let hundred_dice = Distribution::sum_of(100, Sides::SIX);
//! assert_eq!(hundred_dice.chance(&Event::exactly(600)).percent(2), "1.5e-76%");
//! ```
//!
//! # A simulation beside its exact answer
//!
//! ```
//! use dice_core::exact::Event;
//! use dice_core::simulate::{FixedDice, Simulation};
//! use dice_core::stats::Binomial;
//! use dice_core::{PairOfDice, Seed, Threads, Trials};
//!
//! let pair = FixedDice::<2>::new(|roller| PairOfDice::default().roll(roller));
//! let mut simulation = Simulation::new(pair, Seed(42), Threads::all_cores());
//! let tally = simulation.run_to(Trials::of::<1000>(), &|_progress| ());
//!
//! let box_cars = tally.estimate(&Event::exactly(12));
//! assert_eq!(box_cars.count(), 26);
//! assert!(box_cars.interval().contains(&(1.0 / 36.0)));
//! assert_eq!(Binomial::new(1000, 1.0 / 36.0).likely_range(), 18..=38);
//! ```
//!
//! See also [`notation`], for dice such as `4d6kh3`; [`game_of_chance`], for games such as craps; and
//! [`pig`], which solves any game of Pig.
//!
//! # Terminal programs
//!
//! The feature `term`, which is on by default, adds two modules:
//!
//! - **The toolkit**, `term`, is what any program needs: the console, prompts, tables and plots.
//! - **The screens**, `screens`, are finished views built on it: sums, runs and Pig.

#![warn(unreachable_pub)]

mod count;
mod die;
pub mod exact;
pub mod file;
pub mod game_of_chance;
pub mod import;
mod json;
pub mod notation;
pub mod parallel;
pub mod pig;
mod roller;
#[cfg(feature = "term")]
pub mod screens;
mod sides;
pub mod simulate;
mod sort;
pub mod stats;
#[cfg(feature = "term")]
pub mod term;
pub mod text;

pub use count::{Count, CountError, Threads, Trials};
pub use die::{Die, PairOfDice};
pub use roller::{Groups, NoSuchFace, Roller, Scripted, Seed, Seeded};
pub use sides::Sides;

/// This makes `cargo test` run the README's examples.
#[cfg(all(doctest, feature = "term"))]
#[doc = include_str!("../README.md")]
struct Readme;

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
