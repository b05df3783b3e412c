//! How much work a solve may take, and its refusals.

/// How much work a solve may take before it is refused. Work is counted, not timed, so the same
/// rules are solved or refused on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// About a second: for a figure that nobody asked to wait for.
    Glance,
    /// About a minute.
    Full,
}

impl Effort {
    /// In multiplications, of which a laptop does about one a nanosecond.
    pub(crate) fn limit(self) -> u64 {
        match self {
            Self::Glance => 1_000_000_000,
            Self::Full => 60_000_000_000,
        }
    }
}

/// The solver has no figure that it can vouch for.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// The work would pass the [`Effort`] allowed.
    #[error(
        "these rules would take too long to solve (the limit is about a minute); lower the goal, \
         or use fewer dice or sides"
    )]
    TooMuchWork,
    /// Games end so seldom that rounding would swamp the answer.
    #[error(
        "games like these almost never end, so their odds do not converge; lower the goal or the \
         hold threshold, or make losing rolls rarer"
    )]
    NoConvergence,
}

/// A refusal is due within this much work: about half a second.
const PROMPT: u64 = 400_000_000;

/// A limit above this is one that somebody has chosen to wait for.
const LONG: u64 = 10_000_000_000;

/// How far such a solve may overrun once it is past [`PROMPT`]: better slow than refused late.
const LEEWAY: f64 = 4.0;

/// Counts the work of a solve, reports progress, and calls a halt.
pub struct Budget<'a> {
    pub spent: u64,
    limit: u64,
    sweeps_done: u32,
    sweeps_expected: u32,
    progress: &'a dyn Fn(f64),
}

impl<'a> Budget<'a> {
    pub fn new(limit: u64, sweeps_expected: u32, progress: &'a dyn Fn(f64)) -> Self {
        Self { spent: 0, limit, sweeps_done: 0, sweeps_expected, progress }
    }

    /// Refuses as soon as the sweeps still to come must pass the limit, not once they have.
    pub fn charge(&mut self, work: usize, share_of_sweep: f64) -> Result<(), Unsolved> {
        // The first rows start from nothing, and alone would foretell many times the true work.
        let warm_up = f64::min(0.003, 0.25 / f64::from(self.sweeps_expected));
        self.spent += work as u64;
        let sweeps = f64::from(self.sweeps_done) + share_of_sweep;
        let share_done = sweeps / f64::from(self.sweeps_expected.max(self.sweeps_done + 1));
        let leeway = if self.limit > LONG && self.spent > PROMPT { LEEWAY } else { 1.0 };
        if self.spent as f64 > leeway * self.limit as f64 * (share_done + warm_up) {
            return Err(Unsolved::TooMuchWork);
        }
        (self.progress)(share_done);
        self.sweeps_done += u32::from(share_of_sweep == 1.0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The work done when a solve of so many times the limit is refused, if it is.
    fn refused_after(times: f64) -> Option<u64> {
        let limit = Effort::Full.limit();
        let (mut budget, row) = (Budget::new(limit, 50, &|_| ()), times * limit as f64 / 25_000.0);
        let mut shares = (0..50).flat_map(|_| 1..=500).map(|rows| f64::from(rows) / 500.0);
        shares.any(|share| budget.charge(row as usize, share).is_err()).then_some(budget.spent)
    }

    #[test]
    fn a_solve_is_refused_promptly_or_not_at_all() {
        assert_eq!([0.9, 1.05, 1.3].map(refused_after), [None; 3]);
        for times in [2.0, 5.0, 100.0] {
            assert!(refused_after(times).is_some_and(|work| work <= PROMPT), "{times}");
        }
    }
}
