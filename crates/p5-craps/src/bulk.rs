//! Craps two rolls at a time without a branch, for runs longer than the assignment's.
//!
//! No rule is written here. The tables are learnt by playing `CrapsGame` on scripted dice.

use dice_core::{Scripted, Seeded, Sides};

use crate::position::Position;
use crate::record::{Ending, Record};

/// Two rolls of two dice.
const GROUP: u32 = 4;

/// Room for the kinds of group: there are at most 11 × 11 pairs of totals.
const KINDS: usize = 128;

/// The part of a row's byte that is the next position's place, times 8.
const POSITION: u64 = 0b0011_1000;

/// What a group of faces does from each position: the next position's place, and the games ended.
type Effects = Vec<(usize, Vec<Ending>)>;

pub struct BulkTable {
    /// Before a game, and then each point.
    positions: Vec<Position>,
    /// The distinct effects that a group can have.
    kinds: Vec<Effects>,
    /// A word for each group: a byte for each position, and the group's kind in the last.
    ///
    /// A byte holds the next position as the shift that reaches *its* byte, under two bits that
    /// count the games ended. The row is thus fetched before the position is known, and only a
    /// shift stands between one step and the next.
    rows: Box<[u64; 2048]>,
}

impl Default for BulkTable {
    fn default() -> Self {
        let mut table = Self {
            positions: vec![Position::default()],
            kinds: Vec::new(),
            rows: Box::new([0; _]),
        };
        for mut roll in Scripted::every_roll(Sides::SIX, 2) {
            let mut position = Position::default();
            position.roll(&mut roll);
            place_in(&mut table.positions, position);
        }
        for (group, faces) in Scripted::every_roll(Sides::SIX, GROUP).enumerate() {
            let effects = table.effects_of(&faces);
            let mut bytes = [0; 8];
            for (byte, (next, ended)) in bytes.iter_mut().zip(&effects) {
                *byte = (ended.len() << 6 | next << 3) as u8;
            }
            bytes[7] = place_in(&mut table.kinds, effects) as u8;
            table.rows[group] = u64::from_le_bytes(bytes);
        }
        assert!(
            table.positions.len() <= 7 && table.kinds.len() <= KINDS,
            "the rules outgrew a row"
        );
        table
    }
}

impl BulkTable {
    fn effects_of(&mut self, faces: &Scripted) -> Effects {
        let starts = self.positions.clone();
        let play = |mut position: Position| {
            let mut faces = faces.clone();
            let ended = (0..GROUP / 2).filter_map(|_| position.roll(&mut faces)).collect();
            (place_in(&mut self.positions, position), ended)
        };
        starts.into_iter().map(play).collect()
    }

    /// Plays up to `most` whole games, and returns how many.
    pub fn play(&self, roller: &mut Seeded, most: u64, record: &mut Record) -> u64 {
        let Some(mut groups) = roller.groups(Sides::SIX, GROUP) else { return 0 };
        let rolls_per_word = groups.per_word() * u64::from(GROUP / 2);
        // Every roll of a word might end a game, and one more may be left open after it.
        let limit = most.min(1 << 24).saturating_sub(rolls_per_word);
        if limit == 0 {
            return 0;
        }
        let mut visits = [0u32; 8 * KINDS];
        let (mut byte, mut games, mut words) = (0, 0u64, 0);
        while games < limit {
            groups.roll_word(|group| {
                let row = self.rows[group];
                let visit = &mut visits
                    [(byte & POSITION) as usize * (KINDS / 8) + (row >> 56) as usize % KINDS];
                *visit = visit.wrapping_add(1);
                byte = u64::from(row.wrapping_shr(byte as u32) as u8);
                games = games.wrapping_add(byte >> 6);
            });
            words += 1;
        }
        record.rolls += words * rolls_per_word;
        for (kind, effects) in self.kinds.iter().enumerate() {
            for (from, (_, ended)) in effects.iter().enumerate() {
                ended
                    .iter()
                    .for_each(|&ending| record.count(ending, visits[from * KINDS + kind].into()));
            }
        }

        // Dropping the open game would favour short ones, so it is played out.
        let mut position = self.positions[(byte & POSITION) as usize / 8];
        while position.point().is_some() {
            record.rolls += 1;
            if let Some(ending) = position.roll(roller) {
                record.count(ending, 1);
                games += 1;
            }
        }
        games
    }
}

/// The place of `item` in `list`, to which it is added if new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

#[cfg(test)]
mod tests {
    use dice_core::simulate::{Experiment, Simulation};
    use dice_core::{Roller, Seed, Threads, Trials};

    use super::*;
    use crate::simulator::CrapsSimulator;

    /// `CrapsGame` alone, with no bulk path.
    struct Readable;

    impl Experiment for Readable {
        type Tally = Record;

        fn trial(&self, roller: &mut dyn Roller, record: &mut Record) {
            CrapsSimulator::play_game(roller, record);
        }
    }

    #[test]
    fn bulk_play_uses_the_same_faces_as_the_real_game() {
        let table = BulkTable::default();
        for most in 11..300 {
            let (mut fast, mut slow) = (Seeded::new(Seed(most)), Seeded::new(Seed(most)));
            let (mut in_bulk, mut one_by_one) = (Record::default(), Record::default());
            let games = table.play(&mut fast, most, &mut in_bulk);
            assert!((most - 10..=most).contains(&games));
            (0..games).for_each(|_| CrapsSimulator::play_game(&mut slow, &mut one_by_one));
            assert_eq!(in_bulk, one_by_one);
            assert!((0..40).all(|_| fast.roll(Sides::SIX) == slow.roll(Sides::SIX)));
        }
    }

    #[test]
    fn both_paths_agree_across_batches_odd_sizes_and_threads() {
        let mut readable = Simulation::new(Readable, Seed(5), Threads::of::<1>());
        for games in [1_000_001, 1_048_575, 1_048_576, 1_048_577, 1_234_567] {
            let games = Trials::new(games).unwrap();
            let expected = *readable.run_to(games, &|_| ());
            for threads in [Threads::of::<1>(), Threads::of::<3>()] {
                let mut at_once = Simulation::new(CrapsSimulator::default(), Seed(5), threads);
                assert_eq!(*at_once.run_to(games, &|_| ()), expected);
                assert_eq!(
                    CrapsSimulator::default().run(games, Seed(5), threads, &|_| ()).0,
                    expected
                );
            }
        }
    }
}
