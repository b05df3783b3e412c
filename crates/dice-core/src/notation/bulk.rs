//! Expressions as experiments.

use super::engine::Engine;
use super::expression::{Analysis, Expression};
use crate::simulate::{Experiment, Tally};
use crate::{Roller, Seeded};

impl Experiment for &Expression {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        tally.record(self.roll(roller), 1);
    }

    fn bulk(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        let engine = self.engine.get_or_init(|| Engine::learn(&self.tree));
        engine.as_ref().map_or(0, |engine| engine.play(roller, most, tally))
    }
}

impl Experiment for &Analysis {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        self.expression().trial(roller, tally);
    }

    fn bulk(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        self.expression().bulk(roller, most, tally)
    }
}
