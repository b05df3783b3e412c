//! The innermost loops of a chart, which read whole words a stride at a time.

use crate::roller::take_digit;
use crate::{Seeded, Sides};

/// How a word is read for one kind of die.
#[derive(Debug)]
pub struct Reading {
    pub sides: Sides,
    /// The ways that the first stride can fall.
    pub ways: u64,
    /// For each later stride: its ways, and where in a row its entries begin.
    pub later: Vec<(u64, usize)>,
}

/// What a stride does. It stops short where the next die is of another kind.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub row: u32,
    pub outcome: u16,
    pub trials_ended: u8,
    pub next_kind: u8,
}

/// Where play stands between two words.
#[derive(Clone, Copy)]
pub struct Place {
    pub row: usize,
    pub next_kind: usize,
    pub trials_ended: u64,
}

/// Follows the table from word to word, counting outcomes, until `enough` trials have ended.
#[inline(never)]
pub fn follow(
    kinds: &[Reading],
    entries: &[Entry],
    place: Place,
    enough: u64,
    roller: &mut Seeded,
    counts: &mut [u64],
) -> Place {
    let mut walk = Walk { dice: roller.clone(), entries, counts, place };
    // Trying the kinds in turn, which the processor foresees, lets it read a word before the last
    // look-up is done. Indexing by `next_kind` would make it wait.
    match kinds {
        [first, second] => {
            while walk.place.trials_ended < enough {
                walk.word(0, first);
                walk.word(1, second);
            }
        }
        [first, second, third] => {
            while walk.place.trials_ended < enough {
                walk.word(0, first);
                walk.word(1, second);
                walk.word(2, third);
            }
        }
        _ => {
            while walk.place.trials_ended < enough {
                for (number, kind) in kinds.iter().enumerate() {
                    walk.word(number, kind);
                }
            }
        }
    }
    *roller = walk.dice;
    walk.place
}

struct Walk<'a> {
    dice: Seeded,
    entries: &'a [Entry],
    counts: &'a mut [u64],
    place: Place,
}

impl Walk<'_> {
    /// Reads a word, if the next die is of this kind.
    #[inline(always)]
    fn word(&mut self, number: usize, kind: &Reading) {
        if self.place.next_kind != number {
            return;
        }
        let mut word = self.dice.whole_word(kind.sides);
        self.stride(take_digit(&mut word, kind.ways) as usize);
        if self.place.next_kind == number {
            for &(ways, start) in &kind.later {
                self.stride(start.wrapping_add(take_digit(&mut word, ways) as usize));
                if self.place.next_kind != number {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn stride(&mut self, stride: usize) {
        let entry = &self.entries[self.place.row.wrapping_add(stride)];
        let trials_ended = self.place.trials_ended.wrapping_add(entry.trials_ended.into());
        self.place =
            Place { row: entry.row as usize, next_kind: entry.next_kind.into(), trials_ended };
        let count = &mut self.counts[usize::from(entry.outcome)];
        *count = count.wrapping_add(1);
    }
}

/// For a table of one row there is nothing to follow, so this only counts how each stride falls.
#[inline(never)]
pub fn count(kind: &Reading, words: u64, roller: &mut Seeded) -> Vec<u32> {
    let mut seen = vec![0; kind.ways as usize];
    // Ordinary dice get copies of the loop with its numbers known, which saves a sixth.
    match (kind.sides, kind.ways) {
        (Sides::SIX, 1296) => count_words(Sides::SIX, 5, words, roller, &mut seen[..1296]),
        (Sides::SIX, 7776) => count_words(Sides::SIX, 4, words, roller, &mut seen[..7776]),
        _ => count_words(kind.sides, 1 + kind.later.len(), words, roller, &mut seen),
    }
    seen
}

#[inline(always)]
fn count_words(sides: Sides, strides: usize, words: u64, roller: &mut Seeded, seen: &mut [u32]) {
    let (mut dice, ways) = (roller.clone(), seen.len() as u64);
    for _ in 0..words {
        let mut word = dice.whole_word(sides);
        for _ in 0..strides {
            let times = &mut seen[take_digit(&mut word, ways) as usize];
            *times = times.wrapping_add(1);
        }
    }
    *roller = dice;
}

/// Counts how the first strides of two words fall together, the second's number changing faster.
#[inline(never)]
pub fn count_pairs(first: &Reading, second: &Reading, pairs: u64, roller: &mut Seeded) -> Vec<u32> {
    let (mut dice, mut seen) = (roller.clone(), vec![0u32; (first.ways * second.ways) as usize]);
    for _ in 0..pairs {
        let high = take_digit(&mut dice.whole_word(first.sides), first.ways);
        let low = take_digit(&mut dice.whole_word(second.sides), second.ways);
        let times = &mut seen[high.wrapping_mul(second.ways).wrapping_add(low) as usize];
        *times = times.wrapping_add(1);
    }
    *roller = dice;
    seen
}
