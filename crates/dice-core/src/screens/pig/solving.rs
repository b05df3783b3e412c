//! What the commands that use the solver share: the two strategies, a progress bar, and percentages.

use std::cell::Cell;

use crate::pig::{Effort, Rules, Solution, Strategy, Unsolved};
use crate::term::{Console, Failure, parsed};

/// One solve may take a minute, so its progress is counted in parts.
pub(super) const STEPS_PER_SOLVE: u64 = 1000;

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
    console.with_progress(STEPS_PER_SOLVE, |advance| solve_in_steps(rules, strategies, advance))
}

/// Solves a game, and calls `advance` with [`STEPS_PER_SOLVE`] steps in all.
pub(super) fn solve_in_steps(
    rules: &Rules,
    strategies: [Strategy; 2],
    advance: &dyn Fn(u64),
) -> Result<Solution, Unsolved> {
    // The solver reports an estimate of the share done, which may fall. A bar only advances.
    let steps_shown = Cell::new(0);
    let report_share = |share: f64| {
        let steps_done = (share.min(1.0) * STEPS_PER_SOLVE as f64) as u64;
        let new_steps = steps_done.saturating_sub(steps_shown.get());
        steps_shown.set(steps_shown.get() + new_steps);
        advance(new_steps);
    };
    let solution = Solution::solve(rules, strategies, Effort::Full, &report_share)?;
    report_share(1.0);
    Ok(solution)
}

/// A chance from the solver, as a percentage. A tiny chance is shown as 0, because it may be less
/// than the solver's error; so is a negative number or NaN.
pub fn rounded_percent(chance: f64, decimals: usize) -> String {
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
    }
}
