//! Rolling a pair of dice and counting each sum, and the exact odds to compare the counts with.

use std::ops::RangeInclusive;

use dice_core::simulate::Tally;
use dice_core::{PairOfDice, Roller};

/// The sums that a pair of dice can roll.
pub const SUMS: RangeInclusive<i64> = 2..=12;

/// Two dice can land in 6 x 6 ways, all equally likely.
pub const TOTAL_WAYS: u32 = 36;

/// Rolls the pair `rolls` times, and counts how often each sum comes up.
///
/// A `Tally` holds one count for each sum. The `roller` is the source of random faces.
pub fn count_sums(rolls: u64, roller: &mut dyn Roller) -> Tally {
    let mut pair = PairOfDice::default();
    let mut counts = Tally::default();
    for _ in 0..rolls {
        let sum = pair.roll(roller);
        // Add 1 to this sum's count.
        counts.record(sum.into(), 1);
    }
    counts
}

/// In how many of the 36 ways two dice add up to `sum`.
pub fn ways_to_roll(sum: i64) -> u32 {
    let mut ways = 0;
    for first in 1..=6 {
        for second in 1..=6 {
            if first + second == sum {
                ways += 1;
            }
        }
    }
    ways
}

/// The exact probability of `sum`.
pub fn probability(sum: i64) -> f64 {
    f64::from(ways_to_roll(sum)) / f64::from(TOTAL_WAYS)
}

#[cfg(test)]
mod tests {
    use dice_core::{Scripted, Sides};

    use super::*;

    #[test]
    fn each_roll_of_the_pair_counts_its_sum() {
        let mut script = Scripted::new(Sides::SIX, [1, 1, 3, 4, 6, 6, 5, 2]).unwrap();
        let counts: Vec<(i64, u64)> = count_sums(4, &mut script).iter().collect();
        assert_eq!(counts, [(2, 1), (7, 2), (12, 1)]);
        assert!(!script.can_roll(1));
    }

    #[test]
    fn the_ways_rise_to_six_at_seven_and_add_up_to_36() {
        let ways: Vec<u32> = SUMS.map(ways_to_roll).collect();
        assert_eq!(ways, [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
        assert_eq!(ways.iter().sum::<u32>(), TOTAL_WAYS);
    }
}
