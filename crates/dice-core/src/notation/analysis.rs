//! An expression together with its exact odds.

use std::fmt;

use super::error::NotationError;
use super::exact::{self, LineOdds};
use super::expression::Expression;
use super::trial_limits::Termination;
use super::{explosions, roll};
use crate::Roller;
use crate::exact::{Distribution, Event, Fraction, Tail};

/// An expression and its exact distribution, from [`Expression::analyse`].
///
/// Rolling follows the expression's rules and never samples the distribution, so each checks the
/// other.
#[derive(Clone, Debug)]
pub struct Analysis {
    expression: Expression,
    odds: LineOdds,
}

impl Expression {
    /// Works out the exact odds.
    ///
    /// # Errors
    ///
    /// A divisor that can be zero, a count that can be negative, a pool that can be too small for
    /// `nth`, a loop that might never end and an impossible condition are found only now. So is
    /// work past the limit, after which the dice can still be simulated: see
    /// [`NotationError::is_too_costly`].
    pub fn analyse(&self) -> Result<Analysis, NotationError> {
        self.analyse_with_progress(&|_| {})
    }

    /// The limit on exact work, in the units of
    /// [`analyse_with_progress`](Self::analyse_with_progress).
    pub const WORK_LIMIT: u64 = exact::PROGRESS_PARTS;

    /// As [`analyse`](Self::analyse), and calls `on_progress` with each further amount of work that
    /// is done. The amounts add up to at most [`WORK_LIMIT`](Self::WORK_LIMIT).
    ///
    /// # Errors
    ///
    /// As for [`analyse`](Self::analyse).
    pub fn analyse_with_progress(
        &self,
        on_progress: &dyn Fn(u64),
    ) -> Result<Analysis, NotationError> {
        let odds = explosions::count(&self.text, &self.tree, &exact::Meter::new(on_progress));
        let analysis = odds.map(|odds| Analysis { expression: self.clone(), odds });
        let termination = analysis.as_ref().map_or(Termination::Unknown, Analysis::termination);
        self.termination.get_or_init(|| termination);
        analysis.map_err(|diagnostic| NotationError::new(&self.text, diagnostic))
    }

    /// As [`Analysis::expected_steps`], for an expression that can only be simulated. A loop or a
    /// condition that is too costly to solve is left out, so this may be too low.
    pub fn expected_steps(&self) -> f64 {
        exact::trial_odds(&self.tree).map_or(1.0, |odds| odds.expected_steps)
    }

    /// As [`Analysis::condition_chance`], for an expression that can only be simulated. It is
    /// `None` too if the condition is too costly to count, or if the expression is not valid.
    pub fn condition_chance(&self) -> Option<Fraction> {
        explosions::trial_odds(&self.tree).ok()?.condition_chance
    }
}

impl Analysis {
    /// The expression that was analysed.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// The exact odds of every result.
    ///
    /// A [wait](Expression::is_wait) may have no largest result. Its last outcome then stands for
    /// all results from [`tail_from`](Self::tail_from) up: see [`Distribution::tail`].
    pub fn distribution(&self) -> &Distribution {
        &self.odds.distribution
    }

    /// The last outcome of the distribution, if it means "this result or more".
    pub fn tail_from(&self) -> Option<i64> {
        self.distribution().tail().map(Tail::from)
    }

    /// The exact mean, which for a wait includes its whole tail.
    pub fn mean(&self) -> Fraction {
        self.distribution().mean()
    }

    /// The exact variance, which for a wait includes its whole tail.
    pub fn variance(&self) -> Fraction {
        self.distribution().variance()
    }

    /// The square root of the [variance](Self::variance), to about twenty significant digits.
    pub fn deviation(&self) -> Fraction {
        self.distribution().deviation()
    }

    /// The exact chance that the result is in `event`.
    ///
    /// It is `None` only for a wait, when the event lies too far into the tail to be worked out
    /// within the limit on exact work.
    pub fn chance_of(&self, event: &Event) -> Option<Fraction> {
        self.distribution().checked_chance(event)
    }

    /// The chance that the `given` condition holds, if the expression has one.
    pub fn condition_chance(&self) -> Option<Fraction> {
        self.odds.trials.condition_chance.clone()
    }

    /// The expected number of loop steps for each trial that a simulation keeps, including the
    /// steps of rejected trials. A trial with no loop counts as one step.
    pub fn expected_steps(&self) -> f64 {
        self.odds.trials.expected_steps
    }

    /// Rolls the expression once, from the same faces as [`Expression::roll`].
    ///
    /// The analysis has proved that its loops end and its condition can hold, so there is no limit
    /// on dice. [`expected_steps`](Self::expected_steps) says how long a roll takes. As with
    /// [`Expression::roll`], a wait so long that arithmetic on `rolls(k)` would pass 10^18 gives 0.
    pub fn roll(&self, roller: &mut dyn Roller) -> i64 {
        roll::roll(&self.expression.tree, self.termination(), roller).map_or(0, |kept| kept.result)
    }

    pub(super) fn termination(&self) -> Termination {
        Termination::Proved { expected_steps: self.expected_steps() }
    }
}

/// The expression, as it was understood.
impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expression.fmt(f)
    }
}
