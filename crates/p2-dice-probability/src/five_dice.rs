//! The assignment: how likely are certain sums of five dice?

use dice_core::exact::Event;
use dice_core::simulate::FixedDice;
use dice_core::{Die, Roller, Trials};

/// The dice in tabletop notation, from which their exact odds are worked out.
pub const NOTATION: &str = "5d6";

/// The sizes of the four runs.
pub const ROLLS: [Trials; 4] =
    [Trials::of::<100>(), Trials::of::<1000>(), Trials::of::<10_000>(), Trials::of::<100_000>()];

/// Why there are two versions of the last event.
pub const HANDOUT_NOTE: &str =
    "Our handout says 15-35, though five dice stop at 30; others seem to say 15-25.";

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

/// Rolls five six-sided dice and adds them up.
fn roll_five_dice(roller: &mut dyn Roller) -> u32 {
    let mut dice = [Die::default(); 5];
    dice.iter_mut().map(|die| die.roll(roller)).sum()
}

pub fn experiment() -> FixedDice<5> {
    FixedDice::new(roll_five_dice)
}

#[cfg(test)]
mod tests {
    use dice_core::simulate::Tally;
    use dice_core::{Scripted, Sides};

    use super::*;

    #[test]
    fn a_roll_takes_five_dice_and_no_more() {
        let mut script = Scripted::new(Sides::SIX, [1, 2, 3, 4, 6, 5]).unwrap();
        assert_eq!(roll_five_dice(&mut script), 16);
        assert!(script.can_roll(1) && !script.can_roll(2));
    }

    #[test]
    fn every_possible_roll_gives_the_known_ways() {
        let mut tally = Tally::default();
        for mut roll in Scripted::every_roll(Sides::SIX, 5) {
            tally.record(roll_five_dice(&mut roll).into(), 1);
        }
        let ways: Vec<u64> = events().iter().map(|event| tally.estimate(event).count()).collect();
        assert_eq!(ways, [651, 252, 651, 6054, 5928]);
    }
}
