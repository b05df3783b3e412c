//! Expressions as experiments.

use super::compile::Engine;
use super::{Analysis, Expression};
use crate::simulate::{Experiment, Tally};
use crate::{Roller, Seeded};

/// An expression has no loop for a reader to see, so runs of any length go through its engine.
impl Experiment for &Expression {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        tally.record(self.roll(roller), 1);
    }

    fn bulk(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        if self.tree.is_beyond_the_engines() {
            tally.record(self.roll(roller), 1);
            return 1;
        }
        let compile = || Engine::compile(&self.tree, self.faces_per_pass());
        self.engine.get_or_init(compile).play(roller, most, tally)
    }

    fn plain_up_to(&self) -> u64 {
        0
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

    fn plain_up_to(&self) -> u64 {
        self.expression().plain_up_to()
    }
}
