//! Expressions compiled for speed. They take the same faces as the die-by-die
//! [`roll`](super::roll), so a seed gives the same counts either way.
//!
//! [`codegen`] turns the syntax tree into a [`Program`]: a flat list of instructions, some of which
//! roll a pool of dice. The program is then run in one of two ways.
//!
//! - **As a [`TransitionTable`]**, when a trial has few enough likely states, as for `2d6+1d8+3`,
//!   `4d6kh3` or the wait for a six. [`pausing`] lets the table's builder explore the program.
//! - **By the [`interpreter`]** otherwise. Each pool is then rolled by a [`pool_roller`].

mod codegen;
mod die_state;
mod histogram;
mod interpreter;
mod liveness;
mod packed_counts;
mod pausing;
mod pool_roller;
mod program;
mod query;
mod result_counter;
mod sum_table;
mod top_k;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::roll;
use super::tree::Tree;
use super::trial_limits::{Termination, TrialError};
use crate::roller::BATCH_SIZE;
use crate::simulate::Tally;
use crate::simulate::table::TransitionTable;
use crate::{Roller, Seeded};
use interpreter::Interpreter;
use liveness::LiveRegisters;
use pausing::Pausable;
use pool_roller::{PoolRoller, RollMethod};
use program::Program;

/// The index of a number in a program's memory.
type Register = usize;

/// A table can take tens of milliseconds to build. The interpreter plays about this many steps in
/// that time, so an expression gets its table only once it has been asked for as many.
const STEPS_TO_BUILD_TABLE: u64 = BATCH_SIZE;

/// Fewer steps than this take less time than adding up a table's counts.
const STEPS_TO_USE_TABLE: u64 = 8192;

/// About how many faces are rolled between reports of progress.
const FACES_PER_REPORT: f64 = 30e6;

/// An expression that is ready to be simulated.
#[derive(Debug)]
pub(super) struct Engine {
    tree: Tree,
    program: Program,
    live: LiveRegisters,
    termination: Termination,
    expected_steps: f64,
    /// The most trials to play at once, so that long trials report their progress too.
    max_trials: u64,
    /// How many steps it has been asked to play, in all runs.
    steps_asked: AtomicU64,
    /// Built when a run first needs it.
    table: OnceLock<Option<TransitionTable>>,
}

impl Engine {
    pub(super) fn new(tree: &Tree, termination: Termination) -> Self {
        let expected_steps = match termination {
            Termination::Proved { expected_steps } => expected_steps,
            Termination::Unknown => 1.0,
        };
        let program = codegen::compile(tree, termination);
        let faces_per_trial = tree.faces_per_pass().max(1) as f64 * expected_steps;
        Self {
            tree: tree.clone(),
            live: liveness::live_registers(&program),
            program,
            termination,
            expected_steps,
            max_trials: ((FACES_PER_REPORT / faces_per_trial) as u64).clamp(1, BATCH_SIZE),
            steps_asked: AtomicU64::new(0),
            table: OnceLock::new(),
        }
    }

    /// Plays one trial die by die, without the compiled program.
    pub(super) fn play_one(
        &self,
        roller: &mut dyn Roller,
        tally: &mut Tally,
    ) -> Result<(), TrialError> {
        let kept = roll::roll(&self.tree, self.termination, roller)?;
        tally.record(kept.result, 1);
        tally.record_rejected(kept.rejections);
        Ok(())
    }

    /// Plays up to `max_trials` trials, and returns how many. It plays fewer, but one at least, if
    /// they take long.
    pub(super) fn play(
        &self,
        roller: &mut Seeded,
        max_trials: u64,
        tally: &mut Tally,
    ) -> Result<u64, TrialError> {
        let trials = max_trials.min(self.max_trials);
        if self.is_worth_a_table(trials)
            && let Some(table) = self.table()
        {
            return Ok(table.play(&self.pausable(), roller, trials, tally));
        }
        Interpreter::new(&self.program).play(roller, trials, self.termination, tally)
    }

    fn is_worth_a_table(&self, trials: u64) -> bool {
        let steps = ((trials as f64 * self.expected_steps) as u64).min(STEPS_TO_BUILD_TABLE);
        steps >= STEPS_TO_USE_TABLE
            && self.steps_asked.fetch_add(steps, Ordering::Relaxed) + steps >= STEPS_TO_BUILD_TABLE
    }

    fn pausable(&self) -> Pausable<'_> {
        Pausable { program: &self.program, live: &self.live }
    }

    fn table(&self) -> Option<&TransitionTable> {
        let build = || {
            // A table does not count its dice, so it cannot enforce a limit on them.
            let may_reject_all =
                self.tree.given.is_some() && self.termination == Termination::Unknown;
            if may_reject_all || self.program.has_limits() || self.has_large_pool() {
                return None;
            }
            TransitionTable::build(&self.pausable())
        };
        self.table.get_or_init(build).as_ref()
    }

    /// Whether a pool is so large that its own method is faster than a table of the whole trial.
    fn has_large_pool(&self) -> bool {
        // The ways that a pool can fall at the measured break-even points: about 7d6 alone, and
        // about 15d6 beside other dice, where the interpreter has more to do.
        let max_ways = if self.program.single_pool().is_some() { 1 << 20 } else { 1 << 40 };
        let is_large = |pool: &PoolRoller| {
            let is_fast = matches!(pool.method, RollMethod::SumTable(_) | RollMethod::TopK(_));
            is_fast && pool.max_dice > pool.die.faces.sides().max_faces_within(max_ways).into()
        };
        self.program.pools().any(is_large)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::syntax::parse;

    #[derive(Debug, PartialEq)]
    enum Route {
        Table,
        SumTable,
        TopK,
        PackedCounts,
        Histogram,
        General,
    }

    /// How a long run rolls the first pool of an expression.
    fn route(text: &str, termination: Termination) -> Route {
        let engine = Engine::new(&parse(text).unwrap(), termination);
        if engine.table().is_some() {
            return Route::Table;
        }
        match engine.program.pools().next().unwrap().method {
            RollMethod::SumTable(_) => Route::SumTable,
            RollMethod::TopK(_) => Route::TopK,
            RollMethod::PackedCounts(_) => Route::PackedCounts,
            RollMethod::Histogram(_) => Route::Histogram,
            RollMethod::General => Route::General,
        }
    }

    /// The tests of equal counts rely on these lying on both sides of each threshold.
    #[test]
    fn each_kind_of_dice_takes_its_route() {
        let cases: [(Route, &[&str]); 6] = [
            (Route::Table, &["2d6", "d6+d6", "3d6!", "2d6+1d8+3", "4d6kh3", "d255*d256"]),
            (
                Route::SumTable,
                &[
                    "8d6",
                    "d256*d257",
                    "3d16384cs>=99",
                    "3d2048!>=2000",
                    "9d6ro1!",
                    "8d6!!",
                    "9d6!!cs>=8",
                ],
            ),
            (Route::TopK, &["10d10kh3", "9d100kh5", "9d100kl1", "9d100dl2", "9d100dh3"]),
            (Route::PackedCounts, &["match(40d6)", "30d6kh8", "run(63d10)", "nth(31d12ro1,3)"]),
            (Route::Histogram, &["match(99d65536)", "distinct(23d365)", "match(64d10)"]),
            (
                Route::General,
                &[
                    "3d16385cs>=99",
                    "3d2049!>=2000",
                    "9d100!!>=50cs>=900",
                    "9d100kh6",
                    "match(99d65537)",
                ],
            ),
        ];
        for (expected, texts) in cases {
            for text in texts {
                assert_eq!(route(text, Termination::Unknown), expected, "{text}");
            }
        }
    }

    #[test]
    fn loops_and_conditions_get_a_table_only_when_they_are_proved_to_end() {
        for text in [
            "let r = d6 until r = 6; rolls(r)",
            "let r = 2d6 until r = 12; rolls(r)",
            "let m = m + (if d495 <= 244 then 1 else -1) until abs(m) = 10; m > 0",
            "let a = d6; let b = d6; a + b > 7 given a > 3",
        ] {
            let proved = Termination::Proved { expected_steps: 1.0 };
            assert_eq!(route(text, proved), Route::Table, "{text}");
            assert_eq!(route(text, Termination::Unknown), Route::SumTable, "{text}");
        }
    }
}
