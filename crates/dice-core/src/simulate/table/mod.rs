//! A whole trial as one look-up table, which is the fastest way to play it.
//!
//! 1. [`machine`] pauses the trial before each die, and finds the states that it can be in.
//! 2. [`chunk_size`] chooses how many faces to read at once. Such a group of faces is a *chunk*.
//!    One multiplication takes a chunk from a random word, and gives the same faces as rolling
//!    them one by one.
//! 3. [`build`] makes a row for each state, with an entry for each way that a chunk can fall.
//! 4. [`kernels`] follows the table from entry to entry. For the simplest tables, [`counting`] only
//!    counts the chunks.
//!
//! The dice are always rolled. Nothing is drawn from an exact distribution.

mod build;
mod chunk_size;
mod counting;
mod kernels;
mod machine;

use super::Tally;
use crate::Seeded;
use crate::roller::BATCH_SIZE;
use build::TableRows;
use counting::Counting;
use kernels::{TableWalk, WordLayout};
pub(crate) use machine::{AttemptEnd, AttemptStatus, Resumable, Snapshot};
use machine::{START, StateId, StateMachine};

/// A state machine that reads a chunk of faces in each look-up.
#[derive(Debug)]
pub(crate) struct TransitionTable {
    machine: StateMachine,
    rows: TableRows,
    /// One for each kind of die, which is to say for each number of sides.
    layouts: Vec<WordLayout>,
    counting: Option<Counting>,
}

/// What a chunk does in some state. The chunk is cut short if the next die is of another kind,
/// since that die starts a new word.
#[derive(Clone, Copy, Debug)]
struct TableEntry {
    /// Where the next state's row starts.
    next_row: u32,
    /// The number of the list of outcomes of the attempts that the chunk ends.
    outcome_list: u16,
    /// How many of those outcomes are results.
    trials_ended: i8,
    /// The index in `layouts` of the next state's die.
    next_kind: u8,
}

impl TableEntry {
    /// The entry of a chunk that reaches a state that was too unlikely to be explored.
    const LEAVES_TABLE: Self =
        Self { next_row: 0, outcome_list: 0, trials_ended: -1, next_kind: 0 };
}

impl TransitionTable {
    /// `None` if the trial rolls no dice, or its table would be too large.
    pub(crate) fn build(trial: &dyn Resumable) -> Option<Self> {
        let (machine, visits) = StateMachine::explore(trial)?;
        let mut sizes = chunk_size::choose(&machine, &visits, u32::MAX);
        let rows = loop {
            if let Some(rows) = TableRows::build(&machine, &sizes) {
                break rows;
            }
            let largest = sizes.iter().map(|size| size.faces).max().filter(|&faces| faces > 1)?;
            sizes = chunk_size::choose(&machine, &visits, largest - 1);
        };

        let layouts: Vec<WordLayout> = sizes.into_iter().map(WordLayout::new).collect();
        let counting = Counting::of(&rows.entries, &layouts);
        Some(Self { machine, rows, layouts, counting })
    }

    /// Plays `max_trials` trials, or a batch if that is fewer, and returns how many. `trial` must
    /// be the one that the table was built from.
    pub(crate) fn play(
        &self,
        trial: &dyn Resumable,
        roller: &mut Seeded,
        max_trials: u64,
        tally: &mut Tally,
    ) -> u64 {
        let mut list_counts = vec![0; self.rows.list_count];
        let trials = max_trials.min(BATCH_SIZE);
        let mut trials_left = trials;
        let mut state = START;
        while trials_left > 0 {
            if let Some(row) = self.rows.start_of_state[state]
                && roller.starts_new_word(self.machine.states[state].sides)
            {
                let mut walk = self.walk_from(state, row, trials_left, &mut list_counts);
                if let Some(counting) = &self.counting
                    && state == START
                {
                    counting.play(&self.layouts[0], &mut walk, roller);
                }
                walk.run(&self.layouts, roller);
                trials_left = walk.trials_left;
                state = self.rows.state_at[&(walk.row as u32)];
            }
            // Single faces finish a word that is partly used, and the last trial.
            let transition = self.machine.step(trial, state, roller);
            state = transition.next;
            match transition.outcome {
                Some(AttemptEnd::Result(result)) => {
                    tally.record(result, 1);
                    trials_left -= 1;
                }
                Some(AttemptEnd::Rejected) => tally.record_rejected(1),
                None => {}
            }
        }
        self.record(&list_counts, tally);
        trials
    }

    fn walk_from<'a>(
        &'a self,
        state: StateId,
        row: u32,
        trials_left: u64,
        list_counts: &'a mut [u64],
    ) -> TableWalk<'a> {
        let sides = self.machine.states[state].sides;
        let kind = self.layouts.iter().position(|layout| layout.sides == sides);
        let kind = kind.expect("every kind of die has a layout");
        TableWalk { entries: &self.rows.entries, list_counts, row: row as usize, kind, trials_left }
    }

    /// Adds the outcomes of lists with these counts.
    fn record(&self, list_counts: &[u64], tally: &mut Tally) {
        let mut results = Vec::with_capacity(self.rows.lists_by_outcome.len());
        for (&outcome, lists) in &self.rows.lists_by_outcome {
            let times = lists.iter().map(|&list| list_counts[usize::from(list)]).sum();
            match outcome {
                AttemptEnd::Result(result) => results.push((result, times)),
                AttemptEnd::Rejected => tally.record_rejected(times),
            }
        }
        tally.record_all(results);
    }
}
