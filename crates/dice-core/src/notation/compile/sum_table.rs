//! An additive aggregate of a pool, such as its total, read from a table a chunk of faces at a time.
//!
//! The arithmetic in the rolling loops cannot overflow. It is written as wrapping so that debug
//! builds do not check it.

use std::mem;

use super::die_state::DieState;
use crate::notation::die_spec::DieSpec;
use crate::notation::pool::Aggregate;
use crate::roller::take_digit;
use crate::{Seeded, Sides};

/// The most ways that a chunk may fall when each die takes one face. Those look-ups overlap in
/// time, so the table only has to fit in the level 2 cache: it takes 128 KB.
const MAX_WAYS: u64 = 1 << 14;

/// The same for dice that reroll or explode. Each look-up then waits for the one before it, so a
/// row should fit in the level 1 cache: it takes 32 KB.
const MAX_WAYS_WITH_STATE: u64 = 1 << 11;

/// The most states that such a die may have.
const MAX_ROWS: usize = 24;

/// What every chunk of faces adds to the aggregate.
#[derive(Debug)]
pub(super) struct SumTable {
    sides: Sides,
    /// The number of faces in a full chunk.
    chunk_faces: u32,
    /// The part of a row that holds the chunks of each length, from no faces to a full chunk.
    sections: Vec<RowSection>,
    /// The last of the sections.
    full_section: RowSection,
    /// A row for each [`DieState`], with the sum for every chunk.
    sums: Vec<i64>,
    /// One for each sum. Empty if every die takes exactly one face, so that there is one row.
    transitions: Vec<RowChange>,
}

#[derive(Clone, Copy, Debug)]
struct RowSection {
    /// Where it starts in a row.
    start: usize,
    /// Its length: how many ways a chunk of its length can fall.
    ways: u64,
}

impl RowSection {
    /// Takes a chunk from the word, and returns its index in a row.
    #[inline(always)]
    fn take_chunk(self, word: &mut u64) -> usize {
        self.start.wrapping_add(take_digit(word, self.ways) as usize)
    }
}

/// Where a chunk leaves a die that can reroll or explode.
#[derive(Clone, Copy, Debug)]
struct RowChange {
    /// Where the next row starts.
    next_row: u32,
    dice_finished: u32,
}

/// The effect of a chunk, while the table is being built.
#[derive(Clone, Copy)]
struct ChunkEffect {
    state: DieState,
    sum: i64,
    dice_finished: u32,
}

/// Updates an effect after a face, which may have added a member to the pool.
type AddMember<'a> = &'a dyn Fn(&mut ChunkEffect, Option<i64>);

impl SumTable {
    /// `None` if the die has too many sides for a table, or too many states.
    pub(super) fn new(die: &DieSpec, max_dice: i64, aggregate: Aggregate) -> Option<Self> {
        let only_rises = die.roll_bounds().low >= 0;
        Self::build(die, max_dice, &|effect, member| {
            effect.sum += member.map_or(0, |member| aggregate.score(member));
            effect.forget_total(aggregate, only_rises);
        })
    }

    /// As [`new`](Self::new), for the sum of any score of each member.
    pub(super) fn of_scores(
        die: &DieSpec,
        max_dice: i64,
        score: &dyn Fn(i64) -> i64,
    ) -> Option<Self> {
        Self::build(die, max_dice, &|effect, member| effect.sum += member.map_or(0, score))
    }

    fn build(die: &DieSpec, max_dice: i64, add_member: AddMember) -> Option<Self> {
        let sides = die.faces.sides();
        let has_state = die.reroll.is_some() || die.explode.is_some();
        let max_ways = if has_state { MAX_WAYS_WITH_STATE } else { MAX_WAYS };
        if u64::from(sides.get()) > max_ways {
            return None;
        }
        // Use the fewest chunks for a pool, and make them as even as they can be.
        let faces = max_dice.clamp(1, sides.per_word.into()) as u32;
        let chunks = faces.div_ceil(sides.max_faces_within(max_ways));
        let chunk_faces = faces.div_ceil(chunks);

        let mut sections = Vec::new();
        let mut row_length = 0;
        for faces in 0..=chunk_faces {
            let ways = u64::from(sides.get()).pow(faces);
            sections.push(RowSection { start: row_length, ways });
            row_length += ways as usize;
        }

        let mut sums = Vec::new();
        let mut transitions = Vec::new();
        let mut states = vec![DieState::default()];
        let mut rows_done = 0;
        while let Some(&state) = states.get(rows_done) {
            for effect in row_of_effects(die, add_member, state, row_length) {
                sums.push(effect.sum);
                if has_state {
                    let next_row = (index_or_insert(&mut states, effect.state) * row_length) as u32;
                    transitions.push(RowChange { next_row, dice_finished: effect.dice_finished });
                }
            }
            if states.len() > MAX_ROWS {
                return None;
            }
            rows_done += 1;
        }
        let full_section = sections[chunk_faces as usize];
        Some(Self { sides, chunk_faces, sections, full_section, sums, transitions })
    }

    /// Rolls a pool of this many dice for each element of `totals`.
    #[inline(never)]
    pub(super) fn fill(&self, dice: u32, roller: &mut Seeded, totals: &mut [i64]) {
        if self.transitions.is_empty() {
            totals.fill_with(|| self.roll_single_faces(dice, roller));
        } else {
            totals.fill_with(|| self.roll_with_state(dice, roller));
        }
    }

    /// Rolls one pool of this many dice.
    #[inline(always)]
    pub(super) fn roll(&self, dice: u32, roller: &mut Seeded) -> i64 {
        if self.transitions.is_empty() {
            self.roll_single_faces(dice, roller)
        } else {
            self.roll_with_state(dice, roller)
        }
    }

    #[inline(always)]
    fn roll_single_faces(&self, mut dice_left: u32, roller: &mut Seeded) -> i64 {
        let mut total = 0i64;
        while dice_left > 0 {
            let (mut faces, word) = roller.reserve(&self.sides, dice_left);
            dice_left = dice_left.wrapping_sub(faces);
            while faces > self.chunk_faces {
                total = total.wrapping_add(self.sums[self.full_section.take_chunk(word)]);
                faces = faces.wrapping_sub(self.chunk_faces);
            }
            total = total.wrapping_add(self.sums[self.sections[faces as usize].take_chunk(word)]);
        }
        total
    }

    #[inline(always)]
    fn roll_with_state(&self, mut dice_left: u32, roller: &mut Seeded) -> i64 {
        let mut total = 0i64;
        let mut row = 0usize;
        while dice_left > 0 {
            // Every die needs a face at least, so this many faces all belong to this pool.
            let (faces, word) = roller.reserve(&self.sides, dice_left.min(self.chunk_faces));
            let index = row.wrapping_add(self.sections[faces as usize].take_chunk(word));
            total = total.wrapping_add(self.sums[index]);
            let change = self.transitions[index];
            row = change.next_row as usize;
            dice_left = dice_left.wrapping_sub(change.dice_finished);
        }
        total
    }
}

/// The effect of every chunk from one state, with the shortest chunks first.
///
/// The chunks form a tree that is stored like a heap: each is a shorter chunk and one more face.
fn row_of_effects(
    die: &DieSpec,
    add_member: AddMember,
    state: DieState,
    row_length: usize,
) -> Vec<ChunkEffect> {
    let sides = die.faces.sides().get() as usize;
    let mut row = vec![ChunkEffect { state, sum: 0, dice_finished: 0 }];
    for index in 0..row_length - 1 {
        let mut effect = row[index / sides];
        let last_face = effect.state.advance(die, (index % sides) as u32 + 1);
        effect.dice_finished += u32::from(last_face.finishes_die);
        add_member(&mut effect, last_face.member);
        row.push(effect);
    }
    row
}

impl ChunkEffect {
    /// Under `!!` a die's total has no end of values, and each would need a row. This keeps only
    /// as much of it as the aggregate needs.
    fn forget_total(&mut self, aggregate: Aggregate, only_rises: bool) {
        match aggregate {
            Aggregate::Total => self.sum += mem::take(&mut self.state.total),
            Aggregate::Count(condition) if only_rises => {
                self.state.total = self.state.total.min(condition.target().max(0) + 1);
            }
            _ => {}
        }
    }
}

fn index_or_insert(states: &mut Vec<DieState>, state: DieState) -> usize {
    states.iter().position(|&known| known == state).unwrap_or_else(|| {
        states.push(state);
        states.len() - 1
    })
}
