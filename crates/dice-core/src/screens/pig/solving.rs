//! What the commands that use the solver share: the two strategies, a progress bar, and percentages.

use std::cell::Cell;

use crate::pig::{Effort, Rules, Solution, Strategy, Thresholds, Unsolved};
use crate::term::{Console, Failure, parsed};

/// The flags that give the two players' strategies: `--first` and `--second`.
#[derive(clap::Args, Debug)]
pub struct SeatFlags {
    /// The first player's strategy, such as hold-at-25, hold-at-21+pace-8+race-71 or optimal
    /// [default: the computer's]
    #[arg(long, value_name = "STRATEGY", value_parser = parsed::<Strategy>(), display_order = 0)]
    first: Option<Strategy>,
    /// The second player's strategy [default: the computer's]
    #[arg(long, value_name = "STRATEGY", value_parser = parsed::<Strategy>(), display_order = 0)]
    second: Option<Strategy>,
}

impl SeatFlags {
    /// The first and the second player's strategies.
    pub fn strategies(&self, rules: &Rules) -> [Strategy; 2] {
        [self.first, self.second].map(|strategy| strategy.unwrap_or(rules.computer()))
    }

    /// Whether both were given, so that the computer's strategy is not used.
    pub(super) fn has_both(&self) -> bool {
        self.first.is_some() && self.second.is_some()
    }
}

/// Solves a game, with a progress bar if it takes long.
///
/// # Errors
///
/// If the rules are too slow to solve, or their games almost never end.
pub fn solve(
    console: &Console,
    rules: &Rules,
    strategies: [Strategy; 2],
) -> Result<Solution, Unsolved> {
    const STEPS: u64 = 10_000;
    console.with_progress(STEPS, |advance| {
        // The solver reports an estimate of the share done, which may fall. The bar only advances.
        let steps_shown = Cell::new(0);
        let report_share = |share: f64| {
            let steps_done = (share * STEPS as f64) as u64;
            let new_steps = steps_done.saturating_sub(steps_shown.get());
            steps_shown.set(steps_shown.get() + new_steps);
            advance(new_steps);
        };
        Solution::solve(rules, strategies, Effort::Full, &report_share)
    })
}

/// Tries the first player's hold thresholds against `second`, with a progress bar if it takes long.
/// `None` if the rules are too slow to solve many times.
pub fn try_thresholds(
    console: &Console,
    rules: &Rules,
    second: Strategy,
    effort: Effort,
) -> Option<Thresholds> {
    // `Thresholds` reports its progress in thousandths.
    console.with_progress(1000, |advance| Thresholds::against(rules, second, effort, advance))
}

/// A chance from the solver, as a percentage. A tiny chance is shown as 0, because it may be less
/// than the solver's error; so is a negative number or NaN.
pub fn rounded_percent(chance: f64, decimals: usize) -> String {
    // Far more than an `f64` holds. Formatting panics on a much larger precision.
    const MAX_DECIMALS: usize = 1000;
    let decimals = decimals.min(MAX_DECIMALS);
    format!("{:.decimals$}%", 100.0 * chance.max(0.0))
}

/// Rules that cannot be solved count as bad input, because the user can change them.
impl From<Unsolved> for Failure {
    fn from(reason: Unsolved) -> Self {
        Self::usage(reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_has_a_rounded_percentage() {
        assert_eq!(rounded_percent(0.52015, 1), "52.0%");
        for tiny in [1e-12, -1e-12, f64::NAN] {
            assert_eq!(rounded_percent(tiny, 2), "0.00%");
        }
        assert!(rounded_percent(0.5, usize::MAX).starts_with("50.000"));
    }
}
