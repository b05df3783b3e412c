//! The innermost loops of a transition table, which read whole random words a chunk at a time.
//!
//! They work on a copy of the roller, which the compiler can keep in registers. Their arithmetic
//! cannot overflow; it is written as wrapping so that debug builds do not check it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::TableEntry;
use super::chunk_size::ChunkSize;
use crate::roller::take_digit;
use crate::{Seeded, Sides};

/// How a random word is cut into chunks, for one kind of die.
#[derive(Debug)]
pub(super) struct WordLayout {
    pub sides: Sides,
    /// How many ways a full chunk can fall. The first chunk is always full.
    chunk_ways: u64,
    later_chunks: Vec<Chunk>,
}

/// One chunk of a word.
#[derive(Clone, Copy, Debug)]
struct Chunk {
    /// How many ways its faces can fall.
    ways: u64,
    /// Where its entries start in a row.
    offset: usize,
    /// How many faces of the word come before it.
    position: u32,
}

impl WordLayout {
    pub(super) fn new(size: ChunkSize) -> Self {
        let full_ways = size.ways(size.faces);
        let full_chunks = size.sides.per_word / size.faces;
        let mut later_chunks = Vec::new();
        for index in 1..full_chunks {
            let position = index * size.faces;
            later_chunks.push(Chunk { ways: full_ways as u64, offset: 0, position });
        }
        if let Some(faces) = size.remainder() {
            let position = full_chunks * size.faces;
            later_chunks.push(Chunk { ways: size.ways(faces) as u64, offset: full_ways, position });
        }
        Self { sides: size.sides, chunk_ways: full_ways as u64, later_chunks }
    }

    /// How many ways a full chunk can fall.
    pub(super) fn chunk_ways(&self) -> usize {
        self.chunk_ways as usize
    }

    pub(super) fn chunks_per_word(&self) -> u64 {
        1 + self.later_chunks.len() as u64
    }
}

/// A walk through a table, from one row to the next.
pub(super) struct TableWalk<'a> {
    pub entries: &'a [TableEntry],
    /// How often each list of outcomes has come up.
    pub list_counts: &'a mut [u64],
    /// Where the current row starts.
    pub row: usize,
    /// The kind of die that is rolled next.
    pub kind: usize,
    /// The walk stops before the chunk that would bring this to 0.
    pub trials_left: u64,
}

impl TableWalk<'_> {
    /// Follows the table up to the chunk that ends the last trial or leaves the table. That chunk is
    /// left in the roller. At first, the roller must be about to start a new word.
    ///
    /// Each round tries the kinds of dice in turn. The processor predicts those branches, and draws
    /// the next word while the last look-up is under way. Indexing by `self.kind` would stall it.
    #[inline(never)]
    pub(super) fn run(&mut self, layouts: &[WordLayout], roller: &mut Seeded) {
        let mut dice = roller.clone();
        'walk: loop {
            for (kind, layout) in layouts.iter().enumerate() {
                if self.word(kind, layout, &mut dice).is_break() {
                    break 'walk;
                }
            }
        }
        *roller = dice;
    }

    /// Reads a word, if the next die is of this kind, for as long as the dice stay of this kind.
    #[inline(always)]
    fn word(&mut self, kind: usize, layout: &WordLayout, dice: &mut Seeded) -> ControlFlow<()> {
        if self.kind != kind {
            return Continue(());
        }
        let mut word = dice.next_word(layout.sides);
        let first = Chunk { ways: layout.chunk_ways, offset: 0, position: 0 };
        self.chunk(&first, &mut word, layout, dice)?;
        if self.kind == kind {
            for chunk in &layout.later_chunks {
                self.chunk(chunk, &mut word, layout, dice)?;
                if self.kind != kind {
                    break;
                }
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn chunk(
        &mut self,
        chunk: &Chunk,
        word: &mut u64,
        layout: &WordLayout,
        dice: &mut Seeded,
    ) -> ControlFlow<()> {
        let unread = *word;
        let index = chunk.offset.wrapping_add(take_digit(word, chunk.ways) as usize);
        let entry = &self.entries[self.row.wrapping_add(index)];
        // The -1 of `LEAVES_TABLE` becomes `u64::MAX`, so one test finds both reasons to stop.
        let trials_ended = entry.trials_ended as u64;
        if trials_ended >= self.trials_left {
            dice.put_back(layout.sides, unread, chunk.position);
            return Break(());
        }
        self.trials_left = self.trials_left.wrapping_sub(trials_ended);
        self.row = entry.next_row as usize;
        self.kind = entry.next_kind.into();
        let count = &mut self.list_counts[usize::from(entry.outcome_list)];
        *count = count.wrapping_add(1);
        Continue(())
    }
}

/// Reads this many words, and counts how often each chunk comes up. That is all that a table of one
/// row needs. No look-up waits for another, so it is about three times as fast as a [`TableWalk`].
#[inline(never)]
pub(super) fn count_chunks(layout: &WordLayout, words: u64, roller: &mut Seeded) -> Vec<u32> {
    let mut counts = vec![0u32; layout.chunk_ways()];
    let mut dice = roller.clone();
    for _ in 0..words {
        let mut word = dice.next_word(layout.sides);
        for _ in 0..layout.chunks_per_word() {
            let count = &mut counts[take_digit(&mut word, layout.chunk_ways) as usize];
            *count = count.wrapping_add(1);
        }
    }
    *roller = dice;
    counts
}
