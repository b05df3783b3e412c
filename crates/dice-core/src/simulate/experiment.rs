//! The trait for anything that a simulation can repeat.

use std::ops::AddAssign;

use crate::{Roller, Seeded};

/// Something to do with dice over and over, and what to count. Only [`trial`](Self::trial) is
/// required.
pub trait Experiment: Sync {
    /// The counts. Adding tallies must give the same result in any order.
    type Tally: Default + AddAssign + Send;

    /// Plays one trial and counts it.
    fn trial(&self, roller: &mut dyn Roller, tally: &mut Self::Tally);

    /// Plays this many trials one after another. This is the *plain path*, which short runs take.
    fn trials(&self, roller: &mut dyn Roller, count: u64, tally: &mut Self::Tally) {
        for _ in 0..count {
            self.trial(roller, tally);
        }
    }

    /// The *bulk path*: plays up to `max_trials` trials in some faster way, and returns how many it
    /// played, which may be none. It must use the same faces and make the same counts as
    /// [`trial`](Self::trial).
    fn bulk(&self, _roller: &mut Seeded, _max_trials: u64, _tally: &mut Self::Tally) -> u64 {
        0
    }

    /// Runs of up to this many trials never take the bulk path. The default is a million, the most
    /// that an assignment asks for, so that an assignment runs the code that its reader sees.
    fn plain_up_to(&self) -> u64 {
        1_000_000
    }

    /// Whether these counts record a trial that could not be finished, which ends the simulation.
    /// By default no trial can fail. See [`Tally::failure`](super::Tally::failure).
    fn has_failed(&self, _tally: &Self::Tally) -> bool {
        false
    }
}
