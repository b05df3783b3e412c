//! The driver: plays a million games of `CrapsGame`, and counts the wins.

use dice_core::Seed;
use dice_core::simulate::{Trace, TrialDice};
use dice_core::stats::Estimate;

use crate::game::CrapsGame;

/// How many games the assignment asks for.
pub const GAMES: u64 = 1_000_000;

/// The graph has a point after every so many games.
const GRAPH_STEP: u64 = 10_000;

/// Plays many games of craps.
pub struct CrapsSimulator {
    /// The source of random faces. To the library, each game is one trial.
    dice: TrialDice,
}

/// The result of many games.
pub struct Results {
    pub games: u64,
    pub wins: u64,
    /// The wins at points along the way, for the graph.
    pub history: Trace,
}

impl CrapsSimulator {
    /// A simulator whose random dice come from this seed.
    pub fn new(seed: Seed) -> Self {
        Self { dice: TrialDice::new(seed) }
    }

    /// Plays `games` games, and counts the wins.
    pub fn play_games(&mut self, games: u64) -> Results {
        let mut wins = 0;
        let mut history = Trace::default();
        for played in 1..=games {
            if self.play_one_game() {
                wins += 1;
            }
            // Our addition, for the graph.
            if played % GRAPH_STEP == 0 {
                history.push(Estimate::new(wins, played));
            }
        }
        Results { games, wins, history }
    }

    /// Plays one game to its end, and returns whether the player won.
    fn play_one_game(&mut self) -> bool {
        let roller = self.dice.next_trial();
        let mut game = CrapsGame::default();
        game.come_out_roll(roller);
        while !game.finished() {
            game.next_roll(roller);
        }
        game.get_game_won()
    }
}

impl Results {
    /// The estimate of the player's chance: the fraction of the games that were won.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }
}
