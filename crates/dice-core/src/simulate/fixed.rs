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
    roll: fn(&mut dyn Roller) -> u32,
    lookup: OnceLock<Lookup>,
}

/// Each list of results that a group of faces can give, one result a trial, and the groups that do.
type Lookup = BTreeMap<Vec<u32>, Vec<u16>>;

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
        Self { roll, lookup: OnceLock::new() }
    }

    fn learn(&self) -> Lookup {
        let mut lookup = Lookup::new();
        for (mut script, group) in Scripted::every_roll(Sides::SIX, Self::GROUP).zip(0..) {
            let mut results: Vec<u32> =
                (0..Self::GROUP / DICE).map(|_| (self.roll)(&mut script)).collect();
            assert!(!script.can_roll(1), "a trial must roll exactly {DICE} dice");
            results.sort_unstable();
            lookup.entry(results).or_default().push(group);
        }
        lookup
    }
}

impl<const DICE: u32> Experiment for FixedDice<DICE> {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        tally.record((self.roll)(roller).into(), 1);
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
        for (results, alike) in self.lookup.get_or_init(|| self.learn()) {
            let times = alike.iter().map(|&group| u64::from(seen[usize::from(group)])).sum();
            results.iter().for_each(|&result| tally.record(result.into(), times));
        }
        words * trials_per_word
    }
}
