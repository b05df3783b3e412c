//! Experiments that roll the same few dice every time.

use std::sync::OnceLock;

use super::Tally;
use super::chart::Chart;
use super::experiment::Experiment;
use super::machine::{Machine, Memory, Next};
use crate::{Roller, Scripted, Seeded, Sides};

/// An experiment that rolls `DICE` six-sided dice and makes a number of them.
///
/// You write one roll, readably. For up to six dice, long runs go through a table that is learnt by
/// playing that same function on every script, so the two cannot disagree.
pub struct FixedDice<const DICE: u32> {
    written: Written,
    chart: OnceLock<Option<Chart>>,
}

/// How much of the experiment its author wrote.
#[derive(Clone, Copy)]
enum Written {
    OneRoll(fn(&mut dyn Roller) -> u32),
    WholeLoop(fn(u64, &mut dyn Roller) -> Tally),
}

impl Written {
    fn play(self, roller: &mut dyn Roller, count: u64, tally: &mut Tally) {
        match self {
            Self::OneRoll(roll) => (0..count).for_each(|_| tally.record(roll(roller).into(), 1)),
            Self::WholeLoop(whole) => *tally += whole(count, roller),
        }
    }

    /// A trial remembers its faces until it has them all.
    fn learn(self, dice: u32) -> Option<Chart> {
        let next = |earlier: &[i64], face: u32| {
            let faces = [earlier, &[face.into()]].concat();
            if faces.len() < dice as usize {
                return Next::Roll(Sides::SIX, faces);
            }
            let faces = Vec::from_iter(faces.iter().map(|&face| face as u32));
            let mut script = Scripted::new(Sides::SIX, faces).expect("faces of six sides");
            let mut tally = Tally::default();
            self.play(&mut script, 1, &mut tally);
            assert!(!script.can_roll(1), "a trial must roll exactly {dice} dice");
            Next::End(tally.iter().next().expect("a trial must count one result").0)
        };
        Chart::of(Machine::explore(Next::Roll(Sides::SIX, Memory::new()), &next)?, f64::INFINITY)
    }
}

impl<const DICE: u32> FixedDice<DICE> {
    /// `roll` must roll exactly `DICE` six-sided dice, and depend on nothing else.
    pub fn new(roll: fn(&mut dyn Roller) -> u32) -> Self {
        Self { written: Written::OneRoll(roll), chart: OnceLock::new() }
    }

    /// `count` is a loop that rolls exactly `DICE` six-sided dice so many times, and counts one
    /// result for each. Runs of up to a million rolls execute that very loop.
    pub fn from_loop(count: fn(u64, &mut dyn Roller) -> Tally) -> Self {
        Self { written: Written::WholeLoop(count), chart: OnceLock::new() }
    }
}

impl<const DICE: u32> Experiment for FixedDice<DICE> {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        self.trials(roller, 1, tally);
    }

    fn trials(&self, roller: &mut dyn Roller, count: u64, tally: &mut Tally) {
        self.written.play(roller, count, tally);
    }

    fn bulk(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        let chart = self.chart.get_or_init(|| self.written.learn(DICE));
        chart.as_ref().map_or(0, |chart| chart.play(roller, most, tally))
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
