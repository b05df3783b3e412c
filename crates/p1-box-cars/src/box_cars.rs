//! The assignment: roll two dice 1,000 times, and count the box cars (double sixes).

use dice_core::exact::Fraction;
use dice_core::simulate::Trace;
use dice_core::stats::Estimate;
use dice_core::{Die, Roller, Sides};

/// How many rolls the assignment asks for.
pub const ROLLS: u64 = 1000;

/// The graph has a point after every so many rolls.
const GRAPH_STEP: u64 = 10;

/// The result of many rolls.
pub struct Results {
    pub rolls: u64,
    pub box_cars: u64,
    /// The count at points along the way, for the graph.
    pub history: Trace,
}

/// Rolls two six-sided dice `rolls` times, and counts the box cars.
pub fn count_box_cars(rolls: u64, roller: &mut dyn Roller) -> Results {
    let mut first = Die::new(Sides::SIX);
    let mut second = Die::new(Sides::SIX);
    let mut box_cars = 0;
    let mut history = Trace::default();
    for rolled in 1..=rolls {
        first.roll(roller);
        second.roll(roller);
        if first.face() == 6 && second.face() == 6 {
            box_cars += 1;
        }
        // Our addition, for the graph.
        if rolled % GRAPH_STEP == 0 {
            history.push(Estimate::new(box_cars, rolled));
        }
    }
    Results { rolls, box_cars, history }
}

/// The experimental probability: the fraction of the rolls that were box cars.
pub fn experimental_probability(results: &Results) -> f64 {
    results.box_cars as f64 / results.rolls as f64
}

/// The theoretical probability: each die shows a 6 with probability 1/6, independently of the other.
pub fn theoretical_probability() -> Fraction {
    let one_six = Fraction::new(1_u32, 6_u32);
    one_six.clone() * one_six
}

/*
 * How does the experiment compare with theory?
 *
 * One of the 36 equally likely rolls is box cars, so the theoretical probability is 1/36 = 2.78%,
 * and 1,000 rolls should give about 27.8 of them. A real run, `--seed 42`, gave 26 box cars: an
 * experimental probability of 2.6%. A difference of that size is normal, because
 * 95% of runs give 18 to 38 box cars.
 *
 * How many rolls does it take to converge?
 *
 * The two never become exactly equal and stay so. The typical difference shrinks in proportion to
 * one over the square root of the number of rolls, so the answer depends on how close is close
 * enough. By the normal approximation, coming within a distance d of p = 1/36 takes
 * z^2 p (1 - p) / d^2 rolls, where z = 1.959964 stands for 95% of runs. So in 95% of runs, the
 * two probabilities are
 *
 *     within 1 percentage point after 1,038 rolls,
 *     within 0.1 percentage points after 103,744 rolls, and
 *     within 0.01 percentage points after 10,374,311 rolls.
 *
 * The assignment's 1,000 rolls converge to about one percentage point, and each further decimal
 * place takes a hundred times as many rolls.
 */

#[cfg(test)]
mod tests {
    use dice_core::Scripted;

    use super::*;

    #[test]
    fn only_two_sixes_are_box_cars() {
        for first in 1..=6 {
            for second in 1..=6 {
                let mut roll = Scripted::new(Sides::SIX, [first, second]).unwrap();
                let expected = if first + second == 12 { 1 } else { 0 };
                assert_eq!(count_box_cars(1, &mut roll).box_cars, expected);
            }
        }
        assert_eq!(theoretical_probability().to_string(), "1/36");
    }

    #[test]
    fn a_run_is_exactly_a_thousand_rolls() {
        let mut sixes = Scripted::new(Sides::SIX, [6; 2002]).unwrap();
        assert_eq!(count_box_cars(ROLLS, &mut sixes).box_cars, 1000);
        assert!(sixes.can_roll(2) && !sixes.can_roll(3));
    }
}
