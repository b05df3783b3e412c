//! The assignment: ask how many times to roll a pair of dice, and count each sum from 2 to 12.

use dice_core::simulate::{FixedDice, Tally};
use dice_core::term::{Console, Failure};
use dice_core::{PairOfDice, Roller, Trials};

/// Rolls the pair so many times, and counts how often each sum comes up.
fn count_sums(rolls: u64, roller: &mut dyn Roller) -> Tally {
    let mut pair = PairOfDice::default();
    let mut counts = Tally::default();
    for _ in 0..rolls {
        let sum = pair.roll(roller);
        counts.record(sum.into(), 1);
    }
    counts
}

pub fn how_many_rolls(console: &mut Console) -> Result<Trials, Failure> {
    console.ask("How many times shall I roll the dice?", "1000", str::parse)
}

/// The pair in tabletop notation, from which its exact odds are worked out.
pub const PAIR: &str = "2d6";

/// The loop above, in the form that a simulation runs.
pub fn experiment() -> FixedDice<2> {
    FixedDice::from_loop(count_sums)
}

#[cfg(test)]
mod tests {
    use dice_core::{Scripted, Sides};

    use super::*;

    #[test]
    fn each_roll_of_the_pair_counts_its_sum() {
        let mut script = Scripted::new(Sides::SIX, [1, 1, 3, 4, 6, 6, 5, 2]).unwrap();
        assert_eq!(Vec::from_iter(count_sums(4, &mut script).iter()), [(2, 1), (7, 2), (12, 1)]);
        assert!(!script.can_roll(1));
    }
}
