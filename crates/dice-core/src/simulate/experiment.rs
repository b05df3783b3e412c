//! What a simulation repeats.

use std::ops::AddAssign;

use crate::{Roller, Seeded};

/// Something to do with dice over and over, and what to count.
pub trait Experiment: Sync {
    /// The counts. Adding tallies must give the same result in any order.
    type Tally: Default + AddAssign + Send;

    /// Plays one trial and counts it.
    fn trial(&self, roller: &mut dyn Roller, tally: &mut Self::Tally);

    /// Plays this many trials one after another. It is what a short run executes.
    fn trials(&self, roller: &mut dyn Roller, count: u64, tally: &mut Self::Tally) {
        (0..count).for_each(|_| self.trial(roller, tally));
    }

    /// Plays up to `most` trials in some faster way, and returns how many it played, which may be
    /// none. It must use the same faces and make the same counts as [`trial`](Self::trial).
    fn bulk(&self, _roller: &mut Seeded, _most: u64, _tally: &mut Self::Tally) -> u64 {
        0
    }

    /// Runs of up to this many trials never take the bulk path. By default it is a million, the
    /// most that an assignment asks for, so that those execute the loop that a reader sees.
    fn plain_up_to(&self) -> u64 {
        1_000_000
    }

    /// Whether these counts record a trial that could not be finished, which ends the simulation.
    /// By default no trial can fail. See [`Tally::failure`](super::Tally::failure).
    fn has_failed(&self, _tally: &Self::Tally) -> bool {
        false
    }
}
