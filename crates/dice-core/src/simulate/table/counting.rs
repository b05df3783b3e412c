//! Plays a table of one row, such as that of `2d6`, by counting its chunks. No look-up then has to
//! wait for the one before it.

use super::TableEntry;
use super::kernels::{self, TableWalk, WordLayout};
use crate::Seeded;

/// A table that has one row, in which every chunk ends the same number of trials.
#[derive(Debug)]
pub(super) struct Counting {
    trials_per_chunk: u64,
}

impl Counting {
    /// `None` if the table has to be followed.
    pub(super) fn of(entries: &[TableEntry], layouts: &[WordLayout]) -> Option<Self> {
        let [layout] = layouts else { return None };
        let has_one_row = entries.len() == layout.chunk_ways();
        let trials = entries[0].trials_ended;
        let is_uniform = trials > 0 && entries.iter().all(|entry| entry.trials_ended == trials);
        (has_one_row && is_uniform).then_some(Self { trials_per_chunk: trials as u64 })
    }

    /// Plays whole words from the start of a trial. It leaves at least one trial to the walk.
    pub(super) fn play(&self, layout: &WordLayout, walk: &mut TableWalk, roller: &mut Seeded) {
        let trials_per_word = self.trials_per_chunk * layout.chunks_per_word();
        let words = (walk.trials_left - 1) / trials_per_word;
        let counts = kernels::count_chunks(layout, words, roller);
        for (entry, count) in walk.entries.iter().zip(counts) {
            walk.list_counts[usize::from(entry.outcome_list)] += u64::from(count);
        }
        walk.trials_left -= words * trials_per_word;
    }
}
