//! The driver: plays a million games of `CrapsGame`, and counts the wins.

use std::ops::RangeInclusive;

use dice_core::luck::Record;
use dice_core::simulate::{Sampling, Trace, TrialDice};
use dice_core::{Roller, Seed};

use crate::game::CrapsGame;

/// How many games the assignment asks for.
pub const GAMES: u64 = 1_000_000;

/// The graph shows the wins so far after every 10,000 games.
const GAMES_PER_GRAPH_STEP: u64 = 10_000;

/// Plays many games of craps.
pub struct CrapsSimulator {
    seed: Seed,
}

/// The result of many games.
pub struct Results {
    pub seed: Seed,
    pub games: u64,
    pub wins: u64,
    /// For our table: the games by their first roll, and their length.
    pub record: Record,
    /// For our graph: the wins at points along the way.
    pub trace: Trace,
    /// The assignment's games are always independent; `--stratified` plays others.
    pub sampling: Sampling,
}

impl CrapsSimulator {
    /// A simulator whose random dice come from this seed.
    pub fn new(seed: Seed) -> Self {
        Self { seed }
    }

    /// Plays `games` games, and counts the wins.
    pub fn play_games(&self, games: u64) -> Results {
        // For each game, this gives the roller of random faces that come from the seed.
        let mut dice = TrialDice::new(self.seed);
        let mut wins = 0;
        // These two are only for our table and our graph.
        let mut record = Record::default();
        let mut trace = Trace::default();
        for number in 1..=games {
            let won = play_one_game(dice.next_trial(), &mut record);
            if won {
                wins += 1;
            }
            if number % GAMES_PER_GRAPH_STEP == 0 {
                trace.push(record.wins());
            }
        }
        Results { seed: self.seed, games, wins, record, trace, sampling: Sampling::Independent }
    }
}

/// Plays one game to its end, adds it to the record, and returns whether the player won.
pub fn play_one_game(roller: &mut dyn Roller, record: &mut Record) -> bool {
    let mut game = CrapsGame::default();
    let first_roll = game.come_out_roll(roller);
    let mut rolls = 1;
    while !game.finished() {
        game.next_roll(roller);
        rolls += 1;
    }
    record.count(first_roll, rolls, game.get_game_won());
    game.get_game_won()
}

impl Results {
    /// The estimate of the player's chance: the fraction of the games that were won.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// Whether the result is one that the rubric accepts.
    pub fn is_in_rubric_band(&self) -> bool {
        rubric_band(self.games).contains(&self.wins)
    }
}

/// The numbers of wins that the rubric accepts: 49.2% to 49.4% of the games.
pub fn rubric_band(games: u64) -> RangeInclusive<u64> {
    let fewest = (games * 492).div_ceil(1000);
    let most = games * 494 / 1000;
    fewest..=most
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_band_includes_both_ends() {
        assert_eq!(rubric_band(GAMES), 492_000..=494_000);
        assert_eq!(rubric_band(1001), 493..=494);
    }
}
