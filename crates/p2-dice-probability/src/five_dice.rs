//! The assignment: roll five dice, count how often their sum is in each event, and divide.

use dice_core::exact::Event;
use dice_core::simulate::Tally;
use dice_core::{Die, Roller, Trials};

/// The number of rolls in each of the four runs. A `Trials` is a count that cannot be 0.
pub const ROLLS: [Trials; 4] =
    [Trials::of::<100>(), Trials::of::<1000>(), Trials::of::<10_000>(), Trials::of::<100_000>()];

/// How we read two things in the handout that seem to be misprints.
pub const HANDOUT_NOTE: &str = "The highest sum is 30, so 15-25 is shown beside the handout's 15-35. \
    We read its 100, 10000 and 10000 rolls as 100, 1,000, 10,000 and 100,000.";

/// Five dice can land in 6^5 ways, all equally likely.
pub const TOTAL_WAYS: u64 = 7776;

/// The events. Each includes both its ends. They overlap, so one roll may count towards several.
pub fn events() -> Vec<Event> {
    vec![
        Event::exactly(15),
        Event::between(5, 10),
        Event::exactly(20),
        Event::between(15, 35),
        Event::between(15, 25),
    ]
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

/// The result of one run.
#[derive(Clone, Debug)]
pub struct Run {
    pub rolls: u64,
    /// How many of the rolls were in each event, in the order of the events.
    pub counts: Vec<u64>,
}

/// Counts the rolls in each event.
pub fn count_events(sums: &Tally, events: &[Event]) -> Run {
    let mut counts = Vec::new();
    for event in events {
        counts.push(count_event(sums, event));
    }
    Run { rolls: sums.trials(), counts }
}

/// An event's count is the total of the counts of the sums that are in it.
pub fn count_event(sums: &Tally, event: &Event) -> u64 {
    let mut count = 0;
    for (sum, times_rolled) in sums.iter() {
        if event.contains(sum) {
            count += times_rolled;
        }
    }
    count
}

/// The experimental probability of something that happened `count` times in `rolls` rolls.
pub fn probability(count: u64, rolls: u64) -> f64 {
    count as f64 / rolls as f64
}

/// In how many of the 7,776 ways five dice give each sum. Adding the dice one at a time, each way
/// to a sum leads on to six ways, one for each face.
pub fn ways_of_each_sum() -> Tally {
    let mut ways = Tally::default();
    ways.record(0, 1);
    for _ in 0..5 {
        let mut with_one_more_die = Tally::default();
        for (sum, ways_to_sum) in ways.iter() {
            for face in 1..=6 {
                with_one_more_die.record(sum + face, ways_to_sum);
            }
        }
        ways = with_one_more_die;
    }
    ways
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
    fn a_roll_counts_towards_every_event_that_it_is_in() {
        // The sums are 15, 10, 20 and 30.
        let faces = [[3; 5], [2; 5], [4; 5], [6; 5]].concat();
        let sums = count_sums(4, &mut Scripted::new(Sides::SIX, faces).unwrap());
        let run = count_events(&sums, &events());
        assert_eq!(run.counts, [1, 1, 1, 3, 2]);
        assert_eq!(probability(run.counts[3], run.rolls), 0.75);
    }

    #[test]
    fn every_possible_roll_gives_the_known_ways() {
        let mut sums = Tally::default();
        for mut roll in Scripted::every_roll(Sides::SIX, 5) {
            sums += count_sums(1, &mut roll);
        }
        assert_eq!(count_events(&sums, &events()).counts, [651, 252, 651, 6054, 5928]);
        assert!(sums.iter().eq(ways_of_each_sum().iter()));
        assert_eq!(sums.trials(), TOTAL_WAYS);
    }
}
