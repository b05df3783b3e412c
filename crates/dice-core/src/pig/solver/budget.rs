//! Limits the work of a solve, and refuses one early if it is on course to pass the limit.
//!
//! Work is counted in multiplications, not timed, so the same rules are solved or refused on every
//! machine.
//!
//! The `WORK_` constants are rough weights for the steps that are not multiplications. To check
//! them, divide a solve's CPU time by its work. For the games with setbacks in `tests/benches/pig.rs`,
//! with optimal and fixed players, that gave 0.8 to 1.6 ns on an AMD EPYC at opt-level 2.

/// The work of a fixed player's turn, besides one multiplication for each of its endings.
pub(super) const WORK_FOR_A_FIXED_TURN: usize = 20;

/// The work of an optimal player's choice at one total, besides one multiplication for each gain.
pub(super) const WORK_TO_CHOOSE: usize = 8;

/// The work of asking `Game` where one roll leads.
pub(super) const WORK_TO_PLAY_A_ROLL: usize = 8;

/// A refusal should come within this much work: about half a second.
const PROMPT_REFUSAL: u64 = 400_000_000;

/// A limit above this is one that somebody has chosen to wait for.
const LONG_LIMIT: u64 = 10_000_000_000;

/// How many times its limit such a solve may take, once it is too late to refuse it promptly.
const LATE_OVERRUN: f64 = 4.0;

/// How much work a solve may take before it is refused. Work is counted, not timed, so the same
/// rules are solved or refused on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// About a second: for a figure that nobody asked to wait for.
    Glance,
    /// About a minute.
    Full,
}

impl Effort {
    /// The limit in multiplications.
    pub(crate) fn limit(self) -> u64 {
        match self {
            Self::Glance => 1_000_000_000,
            Self::Full => 60_000_000_000,
        }
    }
}

/// The solver cannot give a reliable answer.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// The work would pass the [`Effort`] allowed.
    #[error(
        "these rules would take too long to solve (the limit is about a minute); lower the goal, \
         or use fewer dice or sides"
    )]
    TooMuchWork,
    /// Games end so seldom that rounding errors would be larger than the precision promised.
    #[error(
        "games like these almost never end, so their odds do not converge; lower the goal or the \
         hold threshold, or make more rolls score"
    )]
    NoConvergence,
}

/// Counts the work of a solve, and reports its progress.
pub(super) struct Budget<'a> {
    spent: u64,
    limit: u64,
    sweeps_done: u32,
    sweeps_expected: u32,
    progress: &'a dyn Fn(f64),
}

impl<'a> Budget<'a> {
    pub(super) fn new(limit: u64, sweeps_expected: u32, progress: &'a dyn Fn(f64)) -> Self {
        Self { spent: 0, limit, sweeps_done: 0, sweeps_expected, progress }
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether this much work before the first sweep is within the limit.
    pub(super) fn allows(&self, work: u64) -> bool {
        work <= self.limit
    }

    /// Adds work that has brought the current sweep to `share_of_sweep`, from 0 to 1. It fails as
    /// soon as the share of the limit that is spent is ahead of the share of the solve that is done.
    pub(super) fn charge(&mut self, work: usize, share_of_sweep: f64) -> Result<(), Unsolved> {
        self.spent += work as u64;
        let sweeps_in_all = self.sweeps_expected.max(self.sweeps_done + 1);
        let share_done = (f64::from(self.sweeps_done) + share_of_sweep) / f64::from(sweeps_in_all);
        // The first rows have no earlier choices to reuse, so they cost more than their share.
        // They are allowed a quarter of a sweep extra, up to 0.3% of the limit.
        let allowance = f64::min(0.003, 0.25 / f64::from(self.sweeps_expected));
        let is_too_late_to_refuse = self.limit > LONG_LIMIT && self.spent > PROMPT_REFUSAL;
        let overrun = if is_too_late_to_refuse { LATE_OVERRUN } else { 1.0 };
        if self.spent as f64 > overrun * self.limit as f64 * (share_done + allowance) {
            return Err(Unsolved::TooMuchWork);
        }
        (self.progress)(share_done);
        if share_of_sweep == 1.0 {
            self.sweeps_done += 1;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The work done when a solve of this many times the limit is refused, if it is.
    fn refused_after(times_the_limit: f64) -> Option<u64> {
        const SWEEPS: u32 = 50;
        const ROWS: u32 = 500;
        let limit = Effort::Full.limit();
        let work_per_row = times_the_limit * limit as f64 / f64::from(SWEEPS * ROWS);
        let mut budget = Budget::new(limit, SWEEPS, &|_| ());
        for rows_done in (0..SWEEPS).flat_map(|_| 1..=ROWS) {
            if budget.charge(work_per_row as usize, f64::from(rows_done) / f64::from(ROWS)).is_err()
            {
                return Some(budget.spent);
            }
        }
        None
    }

    #[test]
    fn a_solve_is_refused_promptly_or_not_at_all() {
        assert_eq!([0.9, 1.05, 1.3].map(refused_after), [None; 3]);
        for times in [2.0, 5.0, 100.0] {
            assert!(refused_after(times).is_some_and(|work| work <= PROMPT_REFUSAL), "{times}");
        }
    }
}
