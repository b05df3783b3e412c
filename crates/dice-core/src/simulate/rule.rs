//! Simulating a plain function that rolls dice and returns a number.

use super::{Experiment, Simulation, Tally};
use crate::{Roller, Seed, Threads, Trials};

/// Plays `rule` this many times, on all cores, and counts its results.
///
/// The rule may roll any dice, as many as it likes. The same seed always gives the same counts, if
/// the rule depends only on its dice.
///
/// ```
/// use dice_core::{Die, Roller, Seed, Trials, simulate};
///
/// /// Wins 4 on a six, and otherwise loses 1.
/// fn bet_on_six(roller: &mut dyn Roller) -> i64 {
///     if Die::default().roll(roller) == 6 { 4 } else { -1 }
/// }
///
/// let payoffs = simulate::tally(bet_on_six, Trials::of::<1000>(), Seed(42));
/// assert_eq!(payoffs.count(4) + payoffs.count(-1), 1000);
/// ```
pub fn tally(rule: impl Fn(&mut dyn Roller) -> i64 + Sync, trials: Trials, seed: Seed) -> Tally {
    Rule(&rule).run(trials, seed)
}

/// A rule as an experiment. It is not generic, so its loop is compiled, and optimised, in this crate.
struct Rule<'a>(&'a (dyn Fn(&mut dyn Roller) -> i64 + Sync));

impl Rule<'_> {
    fn run(self, trials: Trials, seed: Seed) -> Tally {
        Simulation::new(self, seed, Threads::all_cores()).run(trials)
    }
}

impl Experiment for Rule<'_> {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        tally.record((self.0)(roller), 1);
    }
}
