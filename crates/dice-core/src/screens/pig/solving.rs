//! The solver at the terminal: whose odds are wanted, the wait, and the figures.

use std::cell::Cell;

use crate::pig::{Effort, Rules, Solution, Strategy, Thresholds, Unsolved};
use crate::term::{Console, Failure, parsed};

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

    /// Whether both were given, so that the computer's strategy plays no part.
    pub(super) fn names_both(&self) -> bool {
        self.first.is_some() && self.second.is_some()
    }
}

/// Solves a game, with a progress bar if it takes long.
pub fn solve(
    console: &Console,
    rules: &Rules,
    strategies: [Strategy; 2],
) -> Result<Solution, Unsolved> {
    const STEPS: u64 = 10_000;
    console.with_progress(STEPS, |advance| {
        let shown = Cell::new(0);
        Solution::solve(rules, strategies, Effort::Full, &|share| {
            let reached = shown.get().max((share * STEPS as f64) as u64);
            advance(reached - shown.replace(reached));
        })
    })
}

/// Tries the first player's hold thresholds against `second`, with a progress bar if it takes long.
pub fn try_thresholds(
    console: &Console,
    rules: &Rules,
    second: Strategy,
    effort: Effort,
) -> Option<Thresholds> {
    console.with_progress(1000, |advance| Thresholds::against(rules, second, effort, advance))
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
