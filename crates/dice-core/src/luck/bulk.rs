//! A game played two rolls at a time, without a branch.

use super::moves::{Moves, ROLLS, place_in};
use super::record::Record;
use crate::{PairOfDice, Seeded, Sides};

/// The dice of a stride, which is two rolls.
const DICE: u32 = 4;

/// The strides that there are, rounded up so that the compiler sees that every index fits.
const STRIDES: usize = (ROLLS * ROLLS).next_power_of_two();

/// The bits that a row gives to each position.
const FIELD: usize = 9;

/// The low bits of a field, which are all that a 64-bit shift looks at.
const SHIFT_BITS: usize = 6;

/// Games and wins share one counter, with the wins in its upper half.
const ONE_WIN: u64 = 1 << 32;

/// How much is kept about games played in bulk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Games, wins and rolls.
    Totals,
    /// Those, by first roll. It takes about twice as long.
    FirstRolls,
}

pub struct Strides {
    /// A row for each stride, with a field for each position. A field holds the next position, as
    /// the shift that reaches *its* field, under a code for the games that ended.
    ///
    /// A row can thus be fetched before the position is known, and only a shift stands between one
    /// step and the next.
    rows: [u64; STRIDES],
    /// What each field adds to the counter.
    gains: [u64; 1 << FIELD],
}

impl Strides {
    /// `None` if the positions do not fit in a row.
    pub fn learn(moves: &Moves) -> Option<Box<Self>> {
        if moves.positions.len() > u64::BITS as usize / FIELD {
            return None;
        }
        let mut table = Box::new(Self { rows: [0; _], gains: [0; _] });
        let mut codes = Vec::new();
        for stride in 0..ROLLS * ROLLS {
            for from in 0..moves.positions.len() {
                let (between, first) = moves.after[from][stride / ROLLS];
                let (next, second) = moves.after[between.number][stride % ROLLS];
                let ended = first.iter().chain(&second);
                let gain = ended.map(|ending| 1 + ONE_WIN * u64::from(ending.won)).sum();
                let field = place_in(&mut codes, gain) << SHIFT_BITS | (FIELD * next.number);
                table.rows[stride] |= (field as u64) << (FIELD * from);
                table.gains[field] = gain;
            }
        }
        Some(table)
    }

    pub fn play(
        &self,
        moves: &Moves,
        roller: &mut Seeded,
        most: u64,
        detail: Detail,
        record: &mut Record,
    ) -> u64 {
        // So few that the games, and the strides of any one kind, can be counted in 32 bits.
        const MAX_WORDS: u64 = 1 << 28;
        if roller.groups(Sides::SIX, DICE).is_none() {
            return 0;
        }
        let (mut field, mut counter, mut all_words) = (0, 0, 0);
        let mut seen = match detail {
            Detail::Totals => None,
            Detail::FirstRolls => Some(Box::new([[0u32; 8]; STRIDES])),
        };
        let rolls_per_word = u64::from(Sides::SIX.per_word / 2);
        loop {
            // Every roll might end a game, and one more may be left open at the end.
            let safe = most.saturating_sub(counter % ONE_WIN + 1) / rolls_per_word;
            let words @ 1.. = safe.min(MAX_WORDS - all_words) else { break };
            (field, counter) = match &mut seen {
                None => self.stride(roller, words, (field, counter), |_, _| ()),
                Some(seen) => self.stride(roller, words, (field, counter), |stride, from| {
                    seen[stride][from] = seen[stride][from].wrapping_add(1);
                }),
            };
            all_words += words;
        }
        record.rolls += all_words * rolls_per_word;
        let (mut games, wins) = (counter % ONE_WIN, counter / ONE_WIN);
        match seen {
            Some(seen) => count_by_first_roll(moves, &seen, record),
            None => {
                record.games[0][0] += games - wins;
                record.games[0][1] += wins;
            }
        }

        // Dropping the open game would favour short ones, so it is played out.
        let mut position = moves.positions[position_in(field)];
        while position.first_roll().is_some() {
            let mut dice = PairOfDice::default();
            dice.roll(roller);
            record.rolls += 1;
            if let Some(ending) = moves.play(&mut position, dice) {
                record.count(ending.first_roll, 0, ending.won);
                games += 1;
            }
        }
        games
    }

    /// Plays so many words, and tells `each` every stride and the position that it starts from.
    #[inline(never)]
    fn stride(
        &self,
        roller: &mut Seeded,
        words: u64,
        (mut field, mut counter): (u64, u64),
        mut each: impl FnMut(usize, usize),
    ) -> (u64, u64) {
        let mut groups = roller.groups(Sides::SIX, DICE).expect("only whole words were read");
        for _ in 0..words {
            groups.roll_word(|stride| {
                each(stride, position_in(field));
                field = self.rows[stride].wrapping_shr(field as u32);
                counter = counter.wrapping_add(self.gains[field as usize % (1 << FIELD)]);
            });
        }
        (field, counter)
    }
}

/// Dividing a shift by 8 gives the same as by [`FIELD`], for the seven that there are.
#[inline]
fn position_in(field: u64) -> usize {
    field as usize % (1 << SHIFT_BITS) / 8
}

/// Splits the strides, counted by the position that they started from, into their two rolls.
fn count_by_first_roll(moves: &Moves, seen: &[[u32; 8]; STRIDES], record: &mut Record) {
    let mut rolls = [[0u64; ROLLS]; 8];
    for (first, strides) in seen.chunks(ROLLS).take(ROLLS).enumerate() {
        for (from, after) in moves.after.iter().enumerate() {
            let times = strides.iter().map(|seen| u64::from(seen[from]));
            let seconds = &mut rolls[after[first].0.number];
            seconds.iter_mut().zip(times.clone()).for_each(|(all, times)| *all += times);
            rolls[from][first] += times.sum::<u64>();
        }
    }
    for (&(_, ending), times) in moves.after.iter().flatten().zip(rolls.as_flattened()) {
        if let Some(ending) = ending {
            record.games[ending.first_roll as usize][usize::from(ending.won)] += times;
        }
    }
}
