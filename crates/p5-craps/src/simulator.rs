//! The driver: plays a million games of `CrapsGame` and counts the wins.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use dice_core::luck::{Detail, Model, Record};
use dice_core::simulate::Experiment;
use dice_core::{Roller, Seeded, Trials};

use crate::game::CrapsGame;

/// How many games the assignment asks for.
pub const GAMES: Trials = Trials::of::<1_000_000>();

/// The numbers of wins that the rubric accepts: 49.2% to 49.4% of the games.
pub fn rubric_band(games: u64) -> RangeInclusive<u64> {
    (games * 492).div_ceil(1000)..=games * 494 / 1000
}

/// Plays many games of craps. The detail is what a run longer than the assignment's keeps.
#[derive(Clone, Copy)]
pub struct CrapsSimulator(pub Detail);

impl Experiment for CrapsSimulator {
    type Tally = Record;

    /// Plays the games, each to its end, and records them.
    fn trials(&self, roller: &mut dyn Roller, games: u64, record: &mut Record) {
        for _ in 0..games {
            let mut game = CrapsGame::default();
            let first_roll = game.come_out_roll(roller);
            let mut rolls = 1;
            while !game.finished() {
                game.next_roll(roller);
                rolls += 1;
            }
            record.count(first_roll, rolls, game.get_game_won());
        }
    }

    fn trial(&self, roller: &mut dyn Roller, record: &mut Record) {
        self.trials(roller, 1, record);
    }

    /// Past a million games, a shortcut to the same counts.
    fn bulk(&self, roller: &mut Seeded, most: u64, record: &mut Record) -> u64 {
        CRAPS.bulk(roller, most, self.0, record)
    }
}

/// The exact odds and the shortcut, learnt by playing `CrapsGame` on every roll of the dice.
pub static CRAPS: LazyLock<Model> = LazyLock::new(|| {
    Model::learn(CrapsGame::default(), |game, roller| {
        if *game == CrapsGame::default() {
            game.come_out_roll(roller);
        } else {
            game.next_roll(roller);
        }
        game.finished().then(|| game.get_game_won())
    })
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_band_includes_both_ends() {
        assert_eq!(rubric_band(GAMES.get()), 492_000..=494_000);
        assert_eq!(rubric_band(1001), 493..=494);
    }
}
