//! Pig at the terminal, for any rules: a game against the computer, and the odds of two strategies.

mod narrate;
mod odds;
mod play;
mod thresholds;

use std::cell::Cell;

pub use odds::OddsFlags;
pub use play::PlayFlags;

use super::{Console, Failure, parsed};
use crate::pig::{Effort, Rules, Solution, Strategy, Unsolved};

/// Chances closer than this are equal, for all that the solver can tell.
const PRECISION: f64 = 1e-9;

/// `--first` and `--second`.
#[derive(clap::Args, Debug)]
pub struct SeatFlags {
    /// The first player's strategy: hold-at-N or optimal [default: the computer's]
    #[arg(long, value_name = "STRATEGY", value_parser = parsed::<Strategy>())]
    first: Option<Strategy>,
    /// The second player's strategy [default: the computer's]
    #[arg(long, value_name = "STRATEGY", value_parser = parsed::<Strategy>())]
    second: Option<Strategy>,
}

impl SeatFlags {
    /// The first and the second player's strategies.
    pub fn strategies(&self, rules: &Rules) -> [Strategy; 2] {
        [self.first, self.second].map(|strategy| strategy.unwrap_or(rules.computer()))
    }
}

/// Solves a game, with a progress bar if it takes long.
pub fn solve(
    console: &Console,
    rules: &Rules,
    strategies: [Strategy; 2],
) -> Result<Solution, Unsolved> {
    const STEPS: u64 = 10_000;
    console.watch(STEPS, |advance| {
        let shown = Cell::new(0);
        Solution::solve(rules, strategies, Effort::Full, &|share| {
            let reached = shown.get().max((share * STEPS as f64) as u64);
            advance(reached - shown.replace(reached));
        })
    })
}

/// A chance from the solver, as a percentage. A tiny one rounds to 0, since its digits are unproved.
pub fn rounded_percent(chance: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * chance.max(0.0))
}

/// Rules that cannot be solved are the user's to change.
impl From<Unsolved> for Failure {
    fn from(refusal: Unsolved) -> Self {
        Self::usage(refusal)
    }
}
