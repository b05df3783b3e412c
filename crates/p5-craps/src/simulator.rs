//! The driver: plays a million games of `CrapsGame` and counts the wins.

use std::ops::RangeInclusive;

use dice_core::simulate::{Experiment, Simulation, Trace};
use dice_core::{Roller, Seed, Seeded, Threads, Trials};

use crate::bulk::BulkTable;
use crate::game::CrapsGame;
use crate::record::{Ending, Record};

/// How many games the assignment asks for.
pub const GAMES: Trials = Trials::of::<1_000_000>();

/// The numbers of wins that the rubric accepts: 49.2% to 49.4% of the games.
pub fn rubric_band(games: u64) -> RangeInclusive<u64> {
    (games * 492).div_ceil(1000)..=games * 494 / 1000
}

/// Plays many games of craps with independent dice.
pub struct CrapsSimulator {
    bulk: Option<BulkTable>,
}

impl CrapsSimulator {
    /// Plays every game through `CrapsGame`.
    pub fn game_by_game() -> Self {
        Self { bulk: None }
    }

    /// The same, but a run longer than the assignment's takes a shortcut to the same totals.
    pub fn fast() -> Self {
        Self { bulk: Some(BulkTable::default()) }
    }

    /// Plays the games, and returns their record and the running share of wins.
    pub fn run(
        self,
        games: Trials,
        seed: Seed,
        threads: Threads,
        progress: &(dyn Fn(u64) + Sync),
    ) -> (Record, Trace) {
        let mut simulation = Simulation::new(self, seed, threads);
        let mut trace = Trace::default();
        trace.extend_to(games, |stop| simulation.run_to(stop, progress).wins());
        (simulation.into_tally(), trace)
    }

    /// Plays one game to its end, and records it.
    pub fn play_game(roller: &mut dyn Roller, record: &mut Record) {
        let mut game = CrapsGame::default();
        let first_roll = game.come_out_roll(roller);
        record.rolls += 1;
        while !game.finished() {
            game.next_roll(roller);
            record.rolls += 1;
        }
        record.count(Ending { first_roll, won: game.get_game_won() });
    }
}

impl Experiment for CrapsSimulator {
    type Tally = Record;

    fn trial(&self, roller: &mut dyn Roller, record: &mut Record) {
        Self::play_game(roller, record);
    }

    fn bulk(&self, roller: &mut Seeded, most: u64, record: &mut Record) -> u64 {
        self.bulk.as_ref().map_or(0, |table| table.play(roller, most, record))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_band_includes_both_ends() {
        assert_eq!(rubric_band(GAMES.get()), 492_000..=494_000);
        assert_eq!(rubric_band(1001), 493..=494);
    }
}
