//! The assignment: roll two dice 1,000 times, and count the box cars (double sixes).

/*
 * How does the experiment compare with theory?
 *
 * One of the 36 equally likely rolls is box cars, so the theoretical probability is 1/36 = 2.7778%,
 * and 1,000 rolls should give about 27.8 of them. A real run, `--seed 42`, gave 26 box cars: an
 * experimental probability of 2.6000%. The gap is no fault in the dice, for in 95% of runs chance
 * allows 18 to 38 box cars.
 *
 * How many rolls does it take to converge?
 *
 * No number of rolls makes the two equal for good; the gap only shrinks, as one over the square
 * root of the rolls. So say how close and how surely. By the normal approximation, 95% of runs are
 * within 1 percentage point after 1,038 rolls, within 0.1 after 103,744 rolls, and within 0.01
 * after 10,374,311 rolls. Each further digit costs a hundred times as many.
 */

use dice_core::exact::{Distribution, Event, Fraction};
use dice_core::simulate::{FixedDice, Simulation, Trace};
use dice_core::{Die, Roller, Seed, Sides, Threads, Trials};

/// How many rolls the assignment asks for.
pub const ROLLS: Trials = Trials::of::<1000>();

/// Rolls two six-sided dice, and says whether both show a six.
fn rolls_box_cars(roller: &mut dyn Roller) -> bool {
    let (mut first, mut second) = (Die::default(), Die::default());
    first.roll(roller);
    second.roll(roller);
    first.face() == 6 && second.face() == 6
}

/// The theoretical probability. Box cars are the only way to roll 12.
pub fn exact_chance() -> Fraction {
    Distribution::sum_of(2, Sides::SIX).chance(&Event::exactly(12))
}

/// The rolls so far. Rolling more keeps the totals.
pub struct BoxCars {
    simulation: Simulation<FixedDice<2>>,
    trace: Trace,
}

impl BoxCars {
    pub fn new(seed: Seed, threads: Threads) -> Self {
        // A roll counts as 1 if it is box cars, and as 0 if not.
        let experiment = FixedDice::new(|roller| rolls_box_cars(roller).into());
        Self { simulation: Simulation::new(experiment, seed, threads), trace: Trace::default() }
    }

    /// Rolls on to `total` rolls, noting the running frequency along the way.
    pub fn roll_to(&mut self, total: Trials, progress: &(dyn Fn(u64) + Sync)) {
        let box_cars = Event::exactly(1);
        self.trace
            .extend_to(total, |stop| self.simulation.run_to(stop, progress).estimate(&box_cars));
    }

    /// The running frequency; its latest point is the result.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }
}

#[cfg(test)]
mod tests {
    use dice_core::{Scripted, Seeded};

    use super::*;

    #[test]
    fn only_two_sixes_are_box_cars() {
        let results: Vec<bool> =
            Scripted::every_roll(Sides::SIX, 2).map(|mut roll| rolls_box_cars(&mut roll)).collect();
        assert_eq!(results, [[false; 35].as_slice(), &[true]].concat());
        assert_eq!(exact_chance().to_string(), "1/36");
    }

    #[test]
    fn a_run_is_exactly_a_thousand_rolls_of_the_seeds_dice() {
        let mut roller = Seeded::new(Seed(7));
        let by_hand = (0..1000).filter(|_| rolls_box_cars(&mut roller)).count() as u64;
        let mut run = BoxCars::new(Seed(7), Threads::of::<1>());
        run.roll_to(ROLLS, &|_| ());
        let result = run.trace().latest();
        assert_eq!((result.count(), result.trials()), (by_hand, 1000));
    }
}
