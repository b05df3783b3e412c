//! The assignment: how likely are certain sums of five dice?

use dice_core::exact::Event;
use dice_core::simulate::{FixedDice, Tally};
use dice_core::{Die, Roller, Trials};

/// Rolls five six-sided dice so many times, and counts how often each sum comes up. An event's
/// count is then that of its sums together.
fn count_sums(rolls: u64, roller: &mut dyn Roller) -> Tally {
    let mut dice = [Die::default(); 5];
    let mut counts = Tally::default();
    for _ in 0..rolls {
        let sum: u32 = dice.iter_mut().map(|die| die.roll(roller)).sum();
        counts.record(sum.into(), 1);
    }
    counts
}

/// The events. They overlap, so one roll may count towards several.
pub fn events() -> Vec<Event> {
    vec![
        Event::exactly(15),
        Event::between(5, 10),
        Event::exactly(20),
        Event::between(15, 35),
        Event::between(15, 25),
    ]
}

/// The sizes of the four runs.
pub const ROLLS: [Trials; 4] =
    [Trials::of::<100>(), Trials::of::<1000>(), Trials::of::<10_000>(), Trials::of::<100_000>()];

/// How we read the handout's two misprints.
pub const HANDOUT_NOTE: &str = "Five dice stop at 30, so we show 15-25 beside the handout's 15-35. \
    It lists 100, 10000 and 10000 rolls, which we read as 100, 1,000, 10,000 and 100,000.";

/// The dice in tabletop notation, from which their exact odds are worked out.
pub const NOTATION: &str = "5d6";

/// The loop above, in the form that a simulation runs.
pub fn experiment() -> FixedDice<5> {
    FixedDice::from_loop(count_sums)
}

#[cfg(test)]
mod tests {
    use dice_core::{Scripted, Sides};

    use super::*;

    #[test]
    fn a_roll_takes_five_dice_and_no_more() {
        let mut script = Scripted::new(Sides::SIX, [1, 2, 3, 4, 6, 5]).unwrap();
        assert_eq!(count_sums(1, &mut script).count(16), 1);
        assert!(script.can_roll(1) && !script.can_roll(2));
    }

    #[test]
    fn every_possible_roll_gives_the_known_ways() {
        let mut tally = Tally::default();
        for mut roll in Scripted::every_roll(Sides::SIX, 5) {
            tally += count_sums(1, &mut roll);
        }
        let ways: Vec<u64> = events().iter().map(|event| tally.estimate(event).count()).collect();
        assert_eq!(ways, [651, 252, 651, 6054, 5928]);
    }
}
