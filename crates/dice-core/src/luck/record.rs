//! What is counted about many games.

use std::ops::AddAssign;

use crate::stats::Estimate;

/// Games won and lost, by the total of their first roll, and the rolls that they took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Games lost, and games won. Those whose first roll is not known are under 0.
    pub(super) games: [[u64; 2]; 13],
    pub(super) rolls: u64,
}

impl Record {
    /// Counts one game.
    ///
    /// # Panics
    ///
    /// If `first_roll` is over 12.
    pub fn count(&mut self, first_roll: u32, rolls: u64, won: bool) {
        self.games[first_roll as usize][usize::from(won)] += 1;
        self.rolls += rolls;
    }

    /// The share of games won.
    pub fn wins(&self) -> Estimate {
        let won = self.games.iter().map(|[_, won]| won).sum();
        Estimate::new(won, self.games.as_flattened().iter().sum())
    }

    /// The average number of rolls in a game.
    pub fn rolls_per_game(&self) -> f64 {
        self.rolls as f64 / self.wins().trials() as f64
    }

    pub(super) fn knows_every_first_roll(&self) -> bool {
        self.games[0] == [0, 0]
    }

    pub(super) fn won_after(&self, first_roll: u32) -> Estimate {
        let [lost, won] = self.games[first_roll as usize];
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
