//! Expressions and their analyses as experiments that a simulation can run.

use super::compile::Engine;
use super::trial_limits::{Termination, TrialError};
use super::{Analysis, Expression};
use crate::simulate::{Experiment, Tally};
use crate::{Roller, Seeded};

/// A line with `until` or `given` is [analysed](Expression::analyse) before its first trial, unless
/// it has been already. If that proves that every trial ends, its trials may be of any length.
/// Otherwise a trial [fails](Tally::failure) once it has taken as long as 500 million dice.
impl Experiment for &Expression {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        // After a failure, each further trial could take as long to fail again.
        if tally.failure().is_none()
            && let Err(error) = self.compiled().play_one(roller, tally)
        {
            self.record_failure(error, tally);
        }
    }

    fn bulk(&self, roller: &mut Seeded, max_trials: u64, tally: &mut Tally) -> u64 {
        match self.compiled().play(roller, max_trials, tally) {
            Ok(played) => played,
            Err(error) => {
                self.record_failure(error, tally);
                1 // The trial that failed.
            }
        }
    }

    /// An expression has no loop for a reader to see, so runs of any length are compiled.
    fn plain_up_to(&self) -> u64 {
        0
    }

    fn has_failed(&self, tally: &Tally) -> bool {
        tally.failure().is_some()
    }
}

/// The same as simulating its expression.
impl Experiment for &Analysis {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        self.expression().trial(roller, tally);
    }

    fn bulk(&self, roller: &mut Seeded, max_trials: u64, tally: &mut Tally) -> u64 {
        self.expression().bulk(roller, max_trials, tally)
    }

    fn plain_up_to(&self) -> u64 {
        self.expression().plain_up_to()
    }

    fn has_failed(&self, tally: &Tally) -> bool {
        self.expression().has_failed(tally)
    }
}

impl Expression {
    fn compiled(&self) -> &Engine {
        self.engine.get_or_init(|| Engine::new(&self.tree, self.termination()))
    }

    fn termination(&self) -> Termination {
        if !self.has_loop() && !self.has_condition() {
            return Termination::Proved { expected_steps: 1.0 };
        }
        let analyse = || self.analyse().map_or(Termination::Unknown, |it| it.termination());
        self.termination.get().copied().unwrap_or_else(analyse)
    }

    fn record_failure(&self, error: TrialError, tally: &mut Tally) {
        tally.fail(self.explain(error).to_string());
    }
}
