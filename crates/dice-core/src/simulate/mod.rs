//! Running an experiment many times, on all cores, with the same counts on any number of threads.
//!
//! | to simulate | use |
//! | --- | --- |
//! | a function that rolls dice and returns a number | [`tally`] |
//! | dice notation, such as `4d6kh3` | a [`Simulation`] of an [`Expression`](crate::notation::Expression) or its [`Analysis`](crate::notation::Analysis) |
//! | a few six-sided dice, billions of times | a [`Simulation`] of [`FixedDice`] |
//! | anything else | a [`Simulation`] of your own [`Experiment`] |
//! | in a plain loop, with the same dice | [`TrialDice`] |
//!
//! An experiment may have a faster *bulk path* for long runs. It takes the same faces from the
//! seed, and so makes the same counts. `PERFORMANCE.md` says which path runs when.

mod decks;
mod experiment;
mod fixed;
mod rule;
mod simulation;
pub(crate) mod table;
mod trace;
mod trial_dice;

pub use crate::stats::tally::Tally;
pub use experiment::Experiment;
pub use fixed::FixedDice;
pub use rule::tally;
pub use simulation::{Sampling, Simulation};
pub use trace::Trace;
pub use trial_dice::TrialDice;
