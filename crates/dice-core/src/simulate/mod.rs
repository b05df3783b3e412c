//! Running an experiment many times: in batches, on all cores, with the same counts on any.
//!
//! # Which path runs when
//!
//! Every path takes the same faces from a seed, and so makes the same counts.
//!
//! | experiment | up to a million trials | beyond, or [`in_bulk`](Simulation::in_bulk) |
//! | --- | --- | --- |
//! | [`FixedDice`] | its own loop | a chart |
//! | an [`Expression`](crate::notation::Expression) | as beyond | a chart where one fits and is faster, or else its compiled steps |
//! | a game of [`luck`](crate::luck) | its own loop | [`Model::bulk`](crate::luck::Model::bulk) |
//!
//! A *chart* is one table for the whole of a trial, learnt by following every face from every state
//! that the trial can be in. It reads several faces in each look-up.

mod chart;
mod decks;
mod experiment;
mod fixed;
mod kernels;
mod machine;
mod pace;
mod rule;
mod simulation;
mod trace;
mod trial_dice;

pub use crate::stats::tally::Tally;
pub(crate) use chart::Chart;
pub use experiment::Experiment;
pub use fixed::FixedDice;
pub(crate) use machine::{Machine, Memory, Next};
pub use rule::tally;
pub use simulation::{Sampling, Simulation};
pub use trace::Trace;
pub use trial_dice::TrialDice;
