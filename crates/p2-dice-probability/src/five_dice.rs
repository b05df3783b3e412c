//! The assignment: roll five dice, count how often their sum is in each event, and divide.

use std::ops::RangeInclusive;

use dice_core::simulate::Tally;
use dice_core::{Die, Roller};

/// The number of rolls in each of the four runs. The README says how we read the handout's row.
pub const ROLLS: [u64; 4] = [100, 1000, 10_000, 100_000];

/// The sums in each event. Events overlap, so one roll may count towards several.
///
/// The first four are the handout's. The last is ours, since five dice cannot reach 35.
pub const EVENTS: [RangeInclusive<i64>; 5] = [15..=15, 5..=10, 20..=20, 15..=35, 15..=25];

/// Gives the counts of the sums after each number of [`ROLLS`]. A run continues the one before it,
/// which shows one estimate getting better as the rolls come in.
pub fn roll_every_run(roller: &mut dyn Roller) -> Vec<Tally> {
    let mut runs = Vec::new();
    let mut sums = Tally::default();
    for rolls in ROLLS {
        let more_rolls = rolls - sums.trials();
        sums += count_sums(more_rolls, roller);
        runs.push(sums.clone());
    }
    runs
}

/// Rolls five six-sided dice `rolls` times, and counts how often each sum comes up.
///
/// A `Tally` holds one count for each sum. The `roller` is the source of random faces.
pub fn count_sums(rolls: u64, roller: &mut dyn Roller) -> Tally {
    let mut dice = [Die::default(); 5];
    let mut sums = Tally::default();
    for _ in 0..rolls {
        let mut sum = 0;
        for die in &mut dice {
            sum += die.roll(roller);
        }
        // Add 1 to this sum's count.
        sums.record(sum.into(), 1);
    }
    sums
}

/// An event's count is the total of the counts of the sums that are in it.
pub fn count_event(sums: &Tally, event: &RangeInclusive<i64>) -> u64 {
    let mut count = 0;
    for sum in event.clone() {
        count += sums.count(sum);
    }
    count
}

/// The probability of something that happened `count` times out of `total`.
pub fn probability(count: u64, total: u64) -> f64 {
    count as f64 / total as f64
}

#[cfg(test)]
mod tests {
    use dice_core::{Scripted, Seed, Seeded, Sides};

    use super::*;
    use crate::exact::{TOTAL_WAYS, ways_of_each_sum};

    #[test]
    fn a_roll_takes_five_dice_and_no_more() {
        let mut script = Scripted::new(Sides::SIX, [1, 2, 3, 4, 6, 5]).unwrap();
        assert_eq!(count_sums(1, &mut script).count(16), 1);
        assert!(script.can_roll(1) && !script.can_roll(2));
    }

    #[test]
    fn a_roll_counts_towards_every_event_that_it_is_in() {
        // The sums are 15, 10, 20 and 30.
        let faces = [[3; 5], [2; 5], [4; 5], [6; 5]].concat();
        let sums = count_sums(4, &mut Scripted::new(Sides::SIX, faces).unwrap());
        let counts = EVENTS.map(|event| count_event(&sums, &event));
        assert_eq!(counts, [1, 1, 1, 3, 2]);
        assert_eq!(probability(counts[3], sums.trials()), 0.75);
    }

    #[test]
    fn each_run_has_the_counts_of_its_own_number_of_rolls() {
        let runs = roll_every_run(&mut Seeded::new(Seed(1)));
        assert_eq!(runs.len(), ROLLS.len());
        for (run, rolls) in runs.iter().zip(ROLLS) {
            assert!(run.iter().eq(count_sums(rolls, &mut Seeded::new(Seed(1))).iter()));
        }
    }

    #[test]
    fn every_possible_roll_gives_the_known_ways() {
        let mut sums = Tally::default();
        for mut roll in Scripted::every_roll(Sides::SIX, 5) {
            sums += count_sums(1, &mut roll);
        }
        assert_eq!(EVENTS.map(|event| count_event(&sums, &event)), [651, 252, 651, 6054, 5928]);
        assert!(sums.iter().eq(ways_of_each_sum().iter()));
        assert_eq!(sums.trials(), TOTAL_WAYS);
    }
}
