//! Craps two rolls at a time without a branch, for runs longer than the assignment's.
//!
//! No rule is written here. The tables are learnt by playing `CrapsGame` on scripted dice.

use dice_core::{Scripted, Seeded, Sides};

use crate::position::Position;
use crate::record::Record;

/// Two rolls of two dice.
const GROUP: u32 = 4;

/// The bits that a row gives to each position.
const FIELD: usize = 9;

/// The low bits of a field, which are all that a 64-bit shift looks at.
const SHIFT_BITS: usize = 6;

/// Games and wins share one counter, with the wins in its upper half.
const ONE_WIN: u64 = 1 << 32;

pub struct BulkTable {
    /// Before a game, and then each point.
    positions: Vec<Position>,
    /// A row for each group of faces, with a field for each position. A field holds the next
    /// position, as the shift that reaches *its* field, under a code for the games that ended.
    ///
    /// A row can thus be fetched before the position is known, and only a shift stands between one
    /// step and the next.
    rows: [u64; 2048],
    /// What each field adds to the counter.
    gains: [u64; 1 << FIELD],
}

impl Default for BulkTable {
    fn default() -> Self {
        let mut table = Self { positions: vec![Position::default()], rows: [0; _], gains: [0; _] };
        for mut roll in Scripted::every_roll(Sides::SIX, 2) {
            let mut position = Position::default();
            position.roll(&mut roll);
            place_in(&mut table.positions, position);
        }
        let mut codes = Vec::new();
        for (group, faces) in Scripted::every_roll(Sides::SIX, GROUP).enumerate() {
            for from in 0..table.positions.len() {
                let (mut position, mut faces) = (table.positions[from], faces.clone());
                let ended = (0..GROUP / 2).filter_map(|_| position.roll(&mut faces));
                let gain = ended.map(|ending| 1 + ONE_WIN * u64::from(ending.won)).sum();
                let next = FIELD * place_in(&mut table.positions, position);
                let field = place_in(&mut codes, gain) << SHIFT_BITS | next;
                table.rows[group] |= (field as u64) << (FIELD * from);
                table.gains[field] = gain;
            }
        }
        table
    }
}

impl BulkTable {
    /// Plays up to `most` whole games, and returns how many. They are not recorded by first roll.
    pub fn play(&self, roller: &mut Seeded, most: u64, record: &mut Record) -> u64 {
        let Some(mut groups) = roller.groups(Sides::SIX, GROUP) else { return 0 };
        let rolls_per_word = groups.per_word() * u64::from(GROUP / 2);
        // Every roll might end a game, and one more may be left open at the end.
        let safe_words = |games: u64| most.min(ONE_WIN).saturating_sub(games + 1) / rolls_per_word;
        let (mut field, mut counter) = (0u64, 0u64);
        while let words @ 1.. = safe_words(counter % ONE_WIN) {
            for _ in 0..words {
                groups.roll_word(|group| {
                    field = self.rows[group].wrapping_shr(field as u32);
                    counter = counter.wrapping_add(self.gains[field as usize % (1 << FIELD)]);
                });
            }
            record.rolls += words * rolls_per_word;
        }
        let (mut games, wins) = (counter % ONE_WIN, counter / ONE_WIN);
        record.count_in_bulk(games, wins);

        // Dropping the open game would favour short ones, so it is played out.
        let mut position = self.positions[field as usize % (1 << SHIFT_BITS) / FIELD];
        while position.point().is_some() {
            record.rolls += 1;
            if let Some(ending) = position.roll(roller) {
                record.count(ending);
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
    use dice_core::simulate::Simulation;
    use dice_core::stats::Estimate;
    use dice_core::{Roller, Seed, Threads, Trials};

    use super::*;
    use crate::simulator::CrapsSimulator;

    fn totals(record: &Record) -> (Estimate, u64) {
        (record.wins(), record.rolls)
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
            assert_eq!(totals(&in_bulk), totals(&one_by_one));
            assert!((0..40).all(|_| fast.roll(Sides::SIX) == slow.roll(Sides::SIX)));
        }
    }

    #[test]
    fn both_paths_agree_across_batches_odd_sizes_and_threads() {
        let mut readable =
            Simulation::new(CrapsSimulator::game_by_game(), Seed(5), Threads::of::<1>());
        for games in [1_000_001, 1_048_575, 1_048_576, 1_048_577, 2_345_677] {
            let games = Trials::new(games).unwrap();
            let expected = totals(readable.run_to(games, &|_| ()));
            for threads in [Threads::of::<1>(), Threads::of::<3>()] {
                let mut at_once = Simulation::new(CrapsSimulator::fast(), Seed(5), threads);
                assert_eq!(totals(at_once.run_to(games, &|_| ())), expected);
                assert!(
                    !at_once.into_tally().knows_every_first_roll(),
                    "the bulk path was not taken"
                );
                let (in_stages, _) = CrapsSimulator::fast().run(games, Seed(5), threads, &|_| ());
                assert_eq!(totals(&in_stages), expected);
            }
        }
    }
}
