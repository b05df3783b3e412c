//! What is counted about many games.

use std::ops::AddAssign;

use dice_core::stats::Estimate;

/// How one game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub first_roll: u32,
    pub won: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// By the total of the first roll: games lost, and games won. Games played in bulk, whose first
    /// roll is not known, are under 0.
    games: [[u64; 2]; 13],
    pub rolls: u64,
}

impl Record {
    pub fn count(&mut self, ending: Ending) {
        self.games[ending.first_roll as usize][usize::from(ending.won)] += 1;
    }

    pub fn count_in_bulk(&mut self, games: u64, wins: u64) {
        let [lost, won] = self.games[0];
        self.games[0] = [lost + games - wins, won + wins];
    }

    pub fn knows_every_first_roll(&self) -> bool {
        self.games[0] == [0, 0]
    }

    pub fn wins(&self) -> Estimate {
        let won = self.games.iter().map(|[_, won]| won).sum();
        Estimate::new(won, self.games.as_flattened().iter().sum())
    }

    /// How often games opened with this total.
    pub fn came(&self, first_roll: u32) -> Estimate {
        Estimate::new(self.won_after(first_roll).trials(), self.wins().trials())
    }

    /// How often those games were won.
    pub fn won_after(&self, first_roll: u32) -> Estimate {
        let [lost, won] = self.games[first_roll as usize];
        Estimate::new(won, lost + won)
    }

    pub fn rolls_per_game(&self) -> f64 {
        self.rolls as f64 / self.wins().trials() as f64
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        let pairs = self.games.as_flattened_mut().iter_mut().zip(other.games.as_flattened());
        pairs.for_each(|(games, more)| *games += more);
        self.rolls += other.rolls;
    }
}
