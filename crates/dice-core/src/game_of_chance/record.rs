//! The tally of many games: wins and losses by first roll, and the number of rolls.

use std::ops::AddAssign;

use super::steps::Ending;
use crate::stats::Estimate;

/// Games whose first roll was not recorded are counted under this total, which no roll has.
const UNKNOWN_FIRST_ROLL: u32 = 0;

/// Games won and lost, by the total of their first roll, and the rolls that they took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// For each first roll: the games lost, and the games won.
    games: [[u64; 2]; 13],
    pub(super) rolls: u64,
}

impl Record {
    /// Counts one game. A `first_roll` of 0 means that it is not known.
    ///
    /// # Panics
    ///
    /// If `first_roll` is over 12.
    pub fn count(&mut self, first_roll: u32, rolls: u64, won: bool) {
        assert!(first_roll <= 12, "a pair of dice cannot roll {first_roll}");
        self.count_games(Ending { first_roll, won }, 1);
        self.rolls += rolls;
    }

    /// The share of games won.
    pub fn wins(&self) -> Estimate {
        let won = self.games.iter().map(|[_, won]| won).sum();
        Estimate::new(won, self.games.as_flattened().iter().sum())
    }

    /// The mean number of rolls in a game. It is NaN before the first game.
    pub fn rolls_per_game(&self) -> f64 {
        self.rolls as f64 / self.wins().trials() as f64
    }

    pub(super) fn count_games(&mut self, ending: Ending, games: u64) {
        self.games[ending.first_roll as usize][usize::from(ending.won)] += games;
    }

    pub(super) fn count_without_first_roll(&mut self, games: u64, wins: u64) {
        self.count_games(Ending { first_roll: UNKNOWN_FIRST_ROLL, won: true }, wins);
        self.count_games(Ending { first_roll: UNKNOWN_FIRST_ROLL, won: false }, games - wins);
    }

    /// Whether every game was counted with its first roll. Bulk play may leave that out.
    pub fn knows_every_first_roll(&self) -> bool {
        self.games[UNKNOWN_FIRST_ROLL as usize] == [0, 0]
    }

    /// The share won of the games that opened with this total.
    pub fn won_after(&self, first_roll: u32) -> Estimate {
        let [lost, won] = self.games.get(first_roll as usize).copied().unwrap_or_default();
        Estimate::new(won, lost + won)
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        let pairs = self.games.as_flattened_mut().iter_mut().zip(other.games.as_flattened());
        pairs.for_each(|(games, more)| *games += more);
        self.rolls += other.rolls;
    }
}
