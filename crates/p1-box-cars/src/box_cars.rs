//! The assignment: roll two dice 1,000 times, and count the box cars (double sixes).

use dice_core::exact::{Distribution, Event, Fraction};
use dice_core::{Die, Roller, Sides, Trials};

/// How many rolls the assignment asks for.
pub const ROLLS: Trials = Trials::of::<1000>();

/// Rolls two six-sided dice so many times, and counts the box cars.
pub fn count_box_cars(rolls: u64, roller: &mut dyn Roller) -> u64 {
    let (mut first, mut second) = (Die::default(), Die::default());
    let mut box_cars = 0;
    for _ in 0..rolls {
        first.roll(roller);
        second.roll(roller);
        if first.face() == 6 && second.face() == 6 {
            box_cars += 1;
        }
    }
    box_cars
}

/// The theoretical probability. Box cars are the only way to roll 12.
pub fn exact_chance() -> Fraction {
    Distribution::sum_of(2, Sides::SIX).chance(&Event::exactly(12))
}

/*
 * How does the experiment compare with theory?
 *
 * One of the 36 equally likely rolls is box cars, so the theoretical probability is 1/36 = 2.78%,
 * and 1,000 rolls should give about 27.8 of them. A real run, `--seed 42`, gave 26 box cars: an
 * experimental probability of 2.6%. The gap is no fault in the dice, for 95% of runs give
 * 18 to 38 box cars.
 *
 * How many rolls does it take to converge?
 *
 * No number of rolls makes the two equal for good; the gap only shrinks, as one over the square
 * root of the rolls. So say how close and how surely. By the normal approximation, 95% of runs are
 * within 1 percentage point after 1,038 rolls, within 0.1 after 103,744 rolls, and within 0.01
 * after 10,374,311 rolls. Each further digit costs a hundred times as many.
 */

#[cfg(test)]
mod tests {
    use dice_core::Scripted;

    use super::*;

    #[test]
    fn only_two_sixes_are_box_cars() {
        let results =
            Scripted::every_roll(Sides::SIX, 2).map(|mut roll| count_box_cars(1, &mut roll));
        assert_eq!(Vec::from_iter(results), [[0; 35].as_slice(), &[1]].concat());
        assert_eq!(exact_chance().to_string(), "1/36");
    }

    #[test]
    fn a_run_is_exactly_a_thousand_rolls() {
        let mut sixes = Scripted::new(Sides::SIX, [6; 2002]).unwrap();
        assert_eq!(count_box_cars(ROLLS.get(), &mut sixes), 1000);
        assert!(sixes.can_roll(2) && !sixes.can_roll(3));
    }
}
