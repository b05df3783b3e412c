//! Plays many games quickly: a state machine that takes two rolls a step, with no branches.
//!
//! Two rolls together are a *chunk*. The table has one 64-bit row for each chunk, and the row has a
//! bit field for each state. A field holds the next state, written as the shift that selects
//! that state's field. So a row can be loaded before the state is known, and each step waits
//! only for one shift (a "shift-based DFA").

use super::record::Record;
use super::steps::{PAIR_ROLLS, StepTable, index_or_push};
use crate::{PairOfDice, Seeded, Sides};

const DICE_PER_CHUNK: u32 = 4;

/// The number of chunks, rounded up so that the compiler can see that every index fits.
const CHUNKS: usize = (PAIR_ROLLS * PAIR_ROLLS).next_power_of_two();

/// A field has the next state's shift in its low bits, and above that a code for the games that
/// ended in the chunk.
const FIELD_BITS: usize = 9;

/// A 64-bit shift reads only this many bits of its amount.
const SHIFT_BITS: usize = 6;

const MAX_STATES: usize = u64::BITS as usize / FIELD_BITS;

/// Games and wins share one counter, with the wins in its upper half.
const ONE_WIN: u64 = 1 << 32;

/// How often each chunk was rolled from each state, as `[chunk][state]`.
type ChunkCounts = [[u32; MAX_STATES + 1]; CHUNKS];

/// How much is recorded about games played in bulk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakdown {
    /// Games, wins and rolls.
    TotalsOnly,
    /// The same, with games and wins split by first roll. It takes about twice as long.
    ByFirstRoll,
}

pub(super) struct ChunkTable {
    rows: [u64; CHUNKS],
    /// What each value of a field adds to the counter.
    increments: [u64; 1 << FIELD_BITS],
}

/// The state machine's two registers. The default is before the first game.
#[derive(Clone, Copy, Default)]
struct Registers {
    /// The last row that was read, shifted so that the field in use is lowest.
    field: u64,
    /// See [`ONE_WIN`].
    counter: u64,
}

impl Registers {
    /// Dividing a shift by 8 is quicker than by [`FIELD_BITS`], and the same for all seven shifts.
    #[inline]
    fn state(self) -> usize {
        self.field as usize % (1 << SHIFT_BITS) / 8
    }

    fn games(self) -> u64 {
        self.counter % ONE_WIN
    }

    fn wins(self) -> u64 {
        self.counter / ONE_WIN
    }
}

impl ChunkTable {
    /// `None` if the game has too many states for a row.
    pub(super) fn new(steps: &StepTable) -> Option<Box<Self>> {
        if steps.states.len() > MAX_STATES {
            return None;
        }
        let mut table = Box::new(Self { rows: [0; _], increments: [0; _] });
        let mut increment_codes = Vec::new();
        for chunk in 0..PAIR_ROLLS * PAIR_ROLLS {
            for (state, row) in steps.rows.iter().enumerate() {
                let first = row[chunk / PAIR_ROLLS];
                let second = steps.rows[first.next.index][chunk % PAIR_ROLLS];
                let endings = first.ending.iter().chain(&second.ending);
                let increment = endings.map(|ending| 1 + ONE_WIN * u64::from(ending.won)).sum();
                let code = index_or_push(&mut increment_codes, increment);
                let field = (code << SHIFT_BITS) | (FIELD_BITS * second.next.index);
                table.rows[chunk] |= (field as u64) << (FIELD_BITS * state);
                table.increments[field] = increment;
            }
        }
        Some(table)
    }

    /// Plays up to `max_games` whole games, and returns how many.
    pub(super) fn play(
        &self,
        steps: &StepTable,
        roller: &mut Seeded,
        max_games: u64,
        breakdown: Breakdown,
        record: &mut Record,
    ) -> u64 {
        /// So few random words that the games, and the chunks of one kind, fit 32-bit counts.
        const MAX_WORDS: u64 = 1 << 28;
        let Some(groups) = roller.groups(Sides::SIX, DICE_PER_CHUNK) else { return 0 };
        let rolls_per_word = 2 * groups.per_word();
        let mut chunk_counts: Option<Box<ChunkCounts>> =
            (breakdown == Breakdown::ByFirstRoll).then(|| Box::new([[0; _]; _]));
        let mut registers = Registers::default();
        let mut words_used = 0;
        loop {
            // Every roll might end a game, and one more game may be left unfinished.
            let safe_words = max_games.saturating_sub(registers.games() + 1) / rolls_per_word;
            let words = safe_words.min(MAX_WORDS - words_used);
            if words == 0 {
                break;
            }
            registers = match &mut chunk_counts {
                None => self.run(roller, words, registers, |_, _| ()),
                Some(counts) => self.run(roller, words, registers, |chunk, state| {
                    counts[chunk][state] = counts[chunk][state].wrapping_add(1);
                }),
            };
            words_used += words;
        }
        record.rolls += words_used * rolls_per_word;
        match chunk_counts {
            Some(counts) => record_by_first_roll(steps, &counts, record),
            None => record.count_without_first_roll(registers.games(), registers.wins()),
        }
        registers.games() + finish_game(steps, registers.state(), roller, record)
    }

    /// Plays the chunks of this many random words. `observe` is told each chunk, and the state
    /// that it is rolled from.
    #[inline(never)]
    fn run(
        &self,
        roller: &mut Seeded,
        words: u64,
        mut registers: Registers,
        mut observe: impl FnMut(usize, usize),
    ) -> Registers {
        let groups = roller.groups(Sides::SIX, DICE_PER_CHUNK);
        let mut groups = groups.expect("only whole words were read");
        for _ in 0..words {
            groups.roll_word(|chunk| {
                observe(chunk, registers.state());
                registers.field = self.rows[chunk].wrapping_shr(registers.field as u32);
                let increment = self.increments[registers.field as usize % (1 << FIELD_BITS)];
                registers.counter = registers.counter.wrapping_add(increment);
            });
        }
        registers
    }
}

/// Plays out the game under way, if there is one, and returns 1 if so. Dropping it would favour
/// short games.
fn finish_game(steps: &StepTable, state: usize, roller: &mut Seeded, record: &mut Record) -> u64 {
    let mut state = steps.states[state];
    let mut dice = PairOfDice::default();
    while state.first_roll().is_some() {
        dice.roll(roller);
        record.rolls += 1;
        if let Some(ending) = steps.play(&mut state, dice) {
            record.count_games(ending, 1);
            return 1;
        }
    }
    0
}

/// Splits every chunk into its two rolls, and records the games that those rolls ended.
fn record_by_first_roll(steps: &StepTable, chunk_counts: &ChunkCounts, record: &mut Record) {
    let mut roll_counts = [[0u64; PAIR_ROLLS]; MAX_STATES];
    for (state, row) in steps.rows.iter().enumerate() {
        for (first_roll, first) in row.iter().enumerate() {
            for second_roll in 0..PAIR_ROLLS {
                let times = u64::from(chunk_counts[first_roll * PAIR_ROLLS + second_roll][state]);
                roll_counts[state][first_roll] += times;
                roll_counts[first.next.index][second_roll] += times;
            }
        }
    }
    for (step, &times) in steps.rows.iter().flatten().zip(roll_counts.as_flattened()) {
        if let Some(ending) = step.ending {
            record.count_games(ending, times);
        }
    }
}
