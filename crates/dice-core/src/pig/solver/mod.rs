//! The exact chance of winning, for any rules and any two strategies.
//!
//! Pig is a stochastic game, and this is dynamic programming over it. Only the chances at the start
//! of a turn are stored, one for each pair of banked scores.
//!
//! # Words
//!
//! - The *mover* is the player who has the dice.
//! - A *total* is the mover's banked score plus the turn's points.
//! - A *bust* is a roll that loses the turn.
//! - A *setback* is a roll that lowers a banked score: `lose all`, `lose 15` or `steal 10`.
//! - A *sweep* is one pass over every pair of scores.
//!
//! # Steps
//!
//! 1. `transitions` and `last_turn` ask [`Game`](super::Game) where each roll leads.
//! 2. `turn` writes the value of one turn as a linear function of the value of a bust. `fixed_turn`
//!    finds that function for a player with a threshold, and `optimal_turn` for best play.
//! 3. `sweep` solves the pairs of scores from the goal downward (backward induction). Without
//!    setbacks scores only rise, and one sweep is exact.
//! 4. With setbacks, a sweep needs chances that it has not reached yet. `fixed_point` repeats sweeps
//!    until they agree with what was assumed, sped up by `anderson`, and then bounds the error.
//!
//! `forecast` and `budget` refuse a game that would take too long, and `solution` is the result.

mod anderson;
mod budget;
mod fixed_point;
mod fixed_turn;
mod forecast;
mod last_turn;
mod optimal_turn;
mod solution;
mod sweep;
mod transitions;
mod turn;

pub use budget::{Effort, Unsolved};
pub(crate) use fixed_point::PRECISION;
pub use optimal_turn::Choices;
pub use solution::Solution;
