//! Experiments that roll the same few six-sided dice in every trial.

use std::sync::OnceLock;

use super::table::{AttemptEnd, AttemptStatus, Resumable, TransitionTable};
use super::{Experiment, Tally};
use crate::{Roller, Scripted, Seed, Seeded, Sides};

/// An experiment that rolls `DICE` six-sided dice and turns them into a number.
///
/// You write the roll as a plain function, which must depend on nothing but its dice. For up to six
/// dice, long runs use a table that is filled by calling that function on every possible roll, so
/// the two cannot disagree.
///
/// A function that rolls other dice, or another number of them, still gets the right counts. It
/// gets no table, so long runs are slower.
pub struct FixedDice<const DICE: u32>(FixedRolls);

impl<const DICE: u32> FixedDice<DICE> {
    /// An experiment whose trial is one call of `roll`.
    pub fn new(roll: fn(&mut dyn Roller) -> u32) -> Self {
        Self(FixedRolls::new(DICE, RollFunction::OneRoll(roll)))
    }

    /// An experiment from a loop that plays this many independent trials, and counts one result for
    /// each. Runs of up to a million trials execute that loop itself.
    pub fn from_loop(count: fn(u64, &mut dyn Roller) -> Tally) -> Self {
        Self(FixedRolls::new(DICE, RollFunction::Loop(count)))
    }
}

impl<const DICE: u32> Experiment for FixedDice<DICE> {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        self.0.function.play(roller, 1, tally);
    }

    fn trials(&self, roller: &mut dyn Roller, count: u64, tally: &mut Tally) {
        self.0.function.play(roller, count, tally);
    }

    fn bulk(&self, roller: &mut Seeded, max_trials: u64, tally: &mut Tally) -> u64 {
        self.0.play_in_bulk(roller, max_trials, tally)
    }
}

/// Many simulations can share one experiment, and its table.
impl<const DICE: u32> Experiment for &FixedDice<DICE> {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        (**self).trial(roller, tally);
    }

    fn trials(&self, roller: &mut dyn Roller, count: u64, tally: &mut Tally) {
        (**self).trials(roller, count, tally);
    }

    fn bulk(&self, roller: &mut Seeded, max_trials: u64, tally: &mut Tally) -> u64 {
        (**self).bulk(roller, max_trials, tally)
    }
}

/// The function that the user wrote.
#[derive(Clone, Copy)]
enum RollFunction {
    OneRoll(fn(&mut dyn Roller) -> u32),
    Loop(fn(u64, &mut dyn Roller) -> Tally),
}

impl RollFunction {
    fn play(self, roller: &mut dyn Roller, trials: u64, tally: &mut Tally) {
        match self {
            Self::OneRoll(roll) => {
                for _ in 0..trials {
                    tally.record(roll(roller).into(), 1);
                }
            }
            Self::Loop(count) => *tally += count(trials, roller),
        }
    }

    /// The result of one trial on these faces. `None` unless the function rolls exactly that many
    /// six-sided dice, and counts exactly one result.
    fn result_of(self, script: Scripted) -> Option<i64> {
        let mut roller = CheckedScript { script, substitute: None };
        let mut tally = Tally::default();
        self.play(&mut roller, 1, &mut tally);
        let followed_script = roller.substitute.is_none() && !roller.script.can_roll(1);
        let (result, _) = tally.iter().next()?;
        (followed_script && tally.trials() == 1).then_some(result)
    }
}

/// A script of six-sided dice that does not panic when it is asked for a die that it lacks.
struct CheckedScript {
    script: Scripted,
    /// Made when the first such die is asked for. Its faces are random so that any rerolling ends.
    substitute: Option<Seeded>,
}

impl Roller for CheckedScript {
    fn roll(&mut self, sides: Sides) -> u32 {
        if sides == Sides::SIX && self.script.can_roll(1) {
            return self.script.roll(sides);
        }
        self.substitute.get_or_insert_with(|| Seeded::new(Seed(0))).roll(sides)
    }
}

/// A [`FixedDice`] without its generic parameter, so that its loops are compiled in this crate.
struct FixedRolls {
    dice: u32,
    function: RollFunction,
    /// Built when a run first takes the bulk path.
    table: OnceLock<Option<(ResultsByRoll, TransitionTable)>>,
}

impl FixedRolls {
    /// Trials between reports of progress, when there is no table.
    const TRIALS_WITHOUT_TABLE: u64 = 1 << 14;

    fn new(dice: u32, function: RollFunction) -> Self {
        Self { dice, function, table: OnceLock::new() }
    }

    fn play_in_bulk(&self, roller: &mut Seeded, max_trials: u64, tally: &mut Tally) -> u64 {
        if let Some((results, table)) = self.table.get_or_init(|| self.build_table()) {
            return table.play(results, roller, max_trials, tally);
        }
        let trials = max_trials.min(Self::TRIALS_WITHOUT_TABLE);
        self.function.play(roller, trials, tally);
        trials
    }

    fn build_table(&self) -> Option<(ResultsByRoll, TransitionTable)> {
        const MAX_DICE: u32 = 6;
        if !(1..=MAX_DICE).contains(&self.dice) {
            return None;
        }
        let scripts = Scripted::every_roll(Sides::SIX, self.dice);
        let results = scripts.map(|script| self.function.result_of(script));
        let results = ResultsByRoll { dice: self.dice, results: results.collect::<Option<_>>()? };
        let table = TransitionTable::build(&results)?;
        Some((results, table))
    }
}

/// The result of every possible roll, in the order of [`Scripted::every_roll`].
struct ResultsByRoll {
    dice: u32,
    results: Vec<i64>,
}

/// A snapshot holds the faces so far.
impl Resumable for ResultsByRoll {
    fn start(&self) -> AttemptStatus {
        AttemptStatus::NeedsDie(Sides::SIX, Vec::new())
    }

    fn resume(&self, snapshot: &[i64], face: u32) -> AttemptStatus {
        let faces = [snapshot, &[face.into()]].concat();
        if faces.len() < self.dice as usize {
            return AttemptStatus::NeedsDie(Sides::SIX, faces);
        }
        let index = faces.iter().fold(0, |index, face| 6 * index + (face - 1));
        AttemptStatus::Ended(AttemptEnd::Result(self.results[index as usize]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Die, PairOfDice};

    #[test]
    fn only_a_function_that_rolls_as_declared_gets_a_table() {
        let pair = |roller: &mut dyn Roller| PairOfDice::default().roll(roller);
        assert!(FixedDice::<2>::new(pair).0.build_table().is_some());
        assert!(FixedDice::<1>::new(pair).0.build_table().is_none());
        assert!(FixedDice::<3>::new(pair).0.build_table().is_none());

        let d8 = |roller: &mut dyn Roller| Die::new(Sides::new(8).unwrap()).roll(roller);
        assert!(FixedDice::<1>::new(d8).0.build_table().is_none());
    }
}
