//! The dice of a simulation, for a loop that is written by hand.

use crate::roller::BATCH_SIZE;
use crate::{Seed, Seeded};

/// Gives each trial of a plain loop the dice that it would get in a [`Simulation`](super::Simulation)
/// with the same seed, so that the two count alike.
///
/// A simulation starts a new generator every 262,144 trials. One [`Seeded`] would match it only up
/// to that point.
///
/// ```
/// use dice_core::simulate::TrialDice;
/// use dice_core::{PairOfDice, Seed};
///
/// let mut dice = TrialDice::new(Seed(42));
/// let mut box_cars = 0;
/// for _ in 0..1000 {
///     if PairOfDice::default().roll(dice.next_trial()) == 12 {
///         box_cars += 1;
///     }
/// }
/// assert_eq!(box_cars, 26);
/// ```
#[derive(Clone, Debug)]
pub struct TrialDice {
    seed: Seed,
    trials_started: u64,
    roller: Seeded,
}

impl TrialDice {
    /// The dice of this seed, before the first trial.
    pub fn new(seed: Seed) -> Self {
        Self { seed, trials_started: 0, roller: Seeded::new(seed) }
    }

    /// Starts a trial, and returns the roller for all of its dice.
    pub fn next_trial(&mut self) -> &mut Seeded {
        if self.trials_started.is_multiple_of(BATCH_SIZE) {
            self.roller = Seeded::for_batch(self.seed, self.trials_started / BATCH_SIZE);
        }
        self.trials_started += 1;
        &mut self.roller
    }
}
