//! Plays the simplest tables by counting their chunks. Their rows always come in the same order, so
//! no look-up has to wait for the one before it.

use super::Entry;
use super::build::Rows;
use super::kernels::{self, Walk, WordLayout};
use crate::Seeded;

/// The most pairs of chunks that are counted. Their counts take 64 kB.
const MAX_PAIRS: usize = 1 << 14;

/// What is counted in place of following a table.
#[derive(Debug)]
pub(super) enum Counting {
    /// There is one row, and every chunk ends this number of trials, as in `2d6`.
    Chunks { trials_per_chunk: u64 },
    /// A trial is one chunk of each of two kinds of dice, as in `2d6+d8`. These are the entries that
    /// end it, in the order of [`kernels::count_pairs`].
    Pairs { last_entries: Vec<Entry> },
}

impl Counting {
    /// `None` if the table has to be followed.
    pub(super) fn of(rows: &Rows, layouts: &[WordLayout]) -> Option<Self> {
        match layouts {
            [only] => Self::of_chunks(&rows.entries, only),
            [first, second] => Self::of_pairs(&rows.entries, first, second),
            _ => None,
        }
    }

    fn of_chunks(entries: &[Entry], layout: &WordLayout) -> Option<Self> {
        let has_one_row = entries.len() == layout.chunk_ways();
        let trials = entries[0].trials_ended;
        let is_uniform = trials > 0 && entries.iter().all(|entry| entry.trials_ended == trials);
        (has_one_row && is_uniform).then_some(Self::Chunks { trials_per_chunk: trials as u64 })
    }

    fn of_pairs(entries: &[Entry], first: &WordLayout, second: &WordLayout) -> Option<Self> {
        if first.chunk_ways() * second.chunk_ways() > MAX_PAIRS {
            return None;
        }
        let mut last_entries = Vec::new();
        for entry in &entries[..first.chunk_ways()] {
            let only_changes_kind = entry.next_kind == 1 && entry.outcome_list == 0;
            if !only_changes_kind {
                return None;
            }
            let next_row = &entries[entry.next_row as usize..];
            last_entries.extend(&next_row[..second.chunk_ways()]);
        }
        let ends_trial = |entry: &Entry| entry.trials_ended == 1 && entry.next_row == 0;
        last_entries.iter().all(ends_trial).then_some(Self::Pairs { last_entries })
    }

    /// Plays whole words from the start of a trial. It leaves at least one trial to the walk.
    pub(super) fn play(
        &self,
        rows: &Rows,
        layouts: &[WordLayout],
        walk: &mut Walk,
        roller: &mut Seeded,
    ) {
        let max_trials = walk.trials_left - 1;
        let (entries, counts, trials) = match self {
            Self::Chunks { trials_per_chunk } => {
                let trials_per_word = trials_per_chunk * layouts[0].chunks_per_word();
                let words = max_trials / trials_per_word;
                let counts = kernels::count_chunks(&layouts[0], words, roller);
                (&rows.entries, counts, words * trials_per_word)
            }
            Self::Pairs { last_entries } => {
                let counts = kernels::count_pairs(&layouts[0], &layouts[1], max_trials, roller);
                (last_entries, counts, max_trials)
            }
        };
        for (entry, count) in entries.iter().zip(counts) {
            walk.list_counts[usize::from(entry.outcome_list)] += u64::from(count);
        }
        walk.trials_left -= trials;
    }
}
