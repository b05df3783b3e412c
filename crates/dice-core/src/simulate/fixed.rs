//! Experiments that roll the same few dice every time, and their bulk path.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::{Experiment, Tally};
use crate::{Roller, Scripted, Seeded, Sides};

/// An experiment that rolls `DICE` six-sided dice (1, 2, 4 or 5) and makes a number of them.
///
/// You write one roll, readably. The bulk path learns its results by playing that same function on
/// every script, so the two cannot disagree.
pub struct FixedDice<const DICE: u32> {
    written: Written,
    outcomes: OnceLock<Outcomes>,
}

/// How much of the experiment its author wrote.
enum Written {
    OneRoll(fn(&mut dyn Roller) -> u32),
    WholeLoop(fn(u64, &mut dyn Roller) -> Tally),
}

/// Each list of results that a group of faces can give, one result a trial, and the groups that do.
type Outcomes = BTreeMap<Vec<(i64, u64)>, Vec<u16>>;

impl<const DICE: u32> FixedDice<DICE> {
    /// As many whole trials as fit in a table that stays in the processor's nearest cache.
    const GROUP: u32 = match DICE {
        1 | 5 => 5,
        2 | 4 => 4,
        _ => panic!("the dice of one trial must divide a word's twenty faces"),
    };
    const WAYS: usize = 6usize.pow(Self::GROUP);

    /// `roll` must roll exactly `DICE` six-sided dice, and depend on nothing else.
    pub fn new(roll: fn(&mut dyn Roller) -> u32) -> Self {
        Self { written: Written::OneRoll(roll), outcomes: OnceLock::new() }
    }

    /// `count` is a loop that rolls exactly `DICE` six-sided dice so many times, and counts one
    /// result for each. Runs of up to a million rolls execute that very loop.
    pub fn from_loop(count: fn(u64, &mut dyn Roller) -> Tally) -> Self {
        Self { written: Written::WholeLoop(count), outcomes: OnceLock::new() }
    }

    fn learn(&self) -> Outcomes {
        let mut outcomes = Outcomes::new();
        for (mut script, group) in Scripted::every_roll(Sides::SIX, Self::GROUP).zip(0..) {
            let mut results = Tally::default();
            self.trials(&mut script, (Self::GROUP / DICE).into(), &mut results);
            assert!(!script.can_roll(1), "a trial must roll exactly {DICE} dice");
            outcomes.entry(results.iter().collect()).or_default().push(group);
        }
        outcomes
    }
}

impl<const DICE: u32> Experiment for FixedDice<DICE> {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        self.trials(roller, 1, tally);
    }

    fn trials(&self, roller: &mut dyn Roller, count: u64, tally: &mut Tally) {
        match self.written {
            Written::OneRoll(roll) => (0..count).for_each(|_| tally.record(roll(roller).into(), 1)),
            Written::WholeLoop(whole) => *tally += whole(count, roller),
        }
    }

    fn bulk(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        let Some(mut groups) = roller.groups(Sides::SIX, Self::GROUP) else { return 0 };
        let trials_per_word = groups.per_word() * u64::from(Self::GROUP / DICE);
        let words = most.min(u32::MAX.into()) / trials_per_word;
        if words == 0 {
            return 0;
        }
        // A power of two lets the compiler see that every index fits.
        let mut seen = vec![0u32; Self::WAYS.next_power_of_two()];
        for _ in 0..words {
            groups.roll_word(|group| seen[group] = seen[group].wrapping_add(1));
        }
        for (results, alike) in self.outcomes.get_or_init(|| self.learn()) {
            let times: u64 = alike.iter().map(|&group| u64::from(seen[usize::from(group)])).sum();
            results.iter().for_each(|&(result, each)| tally.record(result, each * times));
        }
        words * trials_per_word
    }
}

/// Many simulations can share one experiment, and what it has learnt.
impl<const DICE: u32> Experiment for &FixedDice<DICE> {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        (**self).trial(roller, tally);
    }

    fn trials(&self, roller: &mut dyn Roller, count: u64, tally: &mut Tally) {
        (**self).trials(roller, count, tally);
    }

    fn bulk(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        (**self).bulk(roller, most, tally)
    }
}
