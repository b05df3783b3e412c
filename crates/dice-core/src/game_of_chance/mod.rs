//! Games of chance, such as craps: a pair of dice is rolled until the game is won or lost.
//!
//! You write the rules once, as a state and what one roll does to it. A [`Model`] plays those rules
//! on every roll of the dice, and from then on knows their exact odds and can play them in bulk.
//!
//! ```
//! use dice_core::PairOfDice;
//! use dice_core::game_of_chance::Model;
//!
//! // Roll a 12 before two 7s in a row. The state is whether the last roll was a 7.
//! let model = Model::from_rules(false, |after_seven, roller| {
//!     let total = PairOfDice::default().roll(roller);
//!     let is_lost = *after_seven && total == 7;
//!     *after_seven = total == 7;
//!     (total == 12 || is_lost).then_some(total == 12)
//! });
//! assert_eq!(model.win().to_string(), "7/13");
//! assert_eq!(model.rolls_per_game().to_string(), "252/13");
//! ```

mod bulk;
mod odds;
mod record;
mod steps;

use std::sync::OnceLock;

pub use bulk::Breakdown;
pub use record::Record;
pub use steps::{Ending, GameState};

use crate::exact::Fraction;
use crate::{PairOfDice, Roller, Seeded};
use bulk::ChunkTable;
use odds::GameOdds;
use steps::StepTable;

/// A game's rules as a table, with its exact odds.
pub struct Model {
    steps: StepTable,
    odds: GameOdds,
    /// Built when bulk play first needs it. It is `None` for a game with too many states.
    chunk_table: OnceLock<Option<Box<ChunkTable>>>,
}

impl Model {
    /// The model of a game that begins as `start`. `roll` must roll two six-sided dice, move the game on,
    /// and say whether it was won if that ended it.
    ///
    /// # Panics
    ///
    /// If `roll` takes other dice, if the game has more than 256 states (a `Game` counts once
    /// for each first total that leads to it), or if it can reach one from which it never ends.
    pub fn from_rules<Game: Clone + PartialEq>(
        start: Game,
        roll: fn(&mut Game, &mut dyn Roller) -> Option<bool>,
    ) -> Self {
        let steps = StepTable::from_rules(start, roll);
        Self { odds: GameOdds::of(&steps), steps, chunk_table: OnceLock::new() }
    }

    /// Moves `state` on by the faces that the dice show. If that ends the game, the next roll
    /// opens a new one.
    ///
    /// # Panics
    ///
    /// If `state` comes from another game, and this one does not have it.
    pub fn play(&self, state: &mut GameState, dice: PairOfDice) -> Option<Ending> {
        self.steps.play(state, dice)
    }

    /// The chance of winning.
    pub fn win(&self) -> Fraction {
        self.expected_value(&|ending| ending.won.into())
    }

    /// The chance of winning a game that opened with this total; 0 if none can.
    pub fn win_after(&self, first_roll: u32) -> Fraction {
        let win = Ending { first_roll, won: true };
        match self.odds.endings.iter().find(|(ending, _)| *ending == win) {
            Some((_, chance)) => chance.clone() / self.chance_of_first_roll(first_roll),
            None => 0.into(),
        }
    }

    /// The chance that a game opens with this total.
    pub fn chance_of_first_roll(&self, total: u32) -> Fraction {
        self.expected_value(&|ending| (ending.first_roll == total).into())
    }

    /// The expected value of a game, if each ending is worth so much.
    pub fn expected_value(&self, worth: &dyn Fn(Ending) -> i128) -> Fraction {
        let weighted =
            |(ending, chance): &(Ending, Fraction)| chance.clone() * worth(*ending).into();
        self.odds.endings.iter().map(weighted).sum()
    }

    /// The mean number of rolls in a game.
    pub fn rolls_per_game(&self) -> Fraction {
        self.odds.mean_rolls.clone()
    }

    /// The standard deviation of the number of rolls in a game.
    pub fn rolls_deviation(&self) -> f64 {
        self.odds.rolls_variance.value().sqrt()
    }

    /// An [`Experiment::bulk`](crate::simulate::Experiment::bulk) for the game: plays up to `most`
    /// whole games, and returns how many. A game of more than seven states plays none.
    pub fn bulk(
        &self,
        roller: &mut Seeded,
        most: u64,
        breakdown: Breakdown,
        record: &mut Record,
    ) -> u64 {
        let table = self.chunk_table.get_or_init(|| ChunkTable::new(&self.steps));
        table.as_ref().map_or(0, |table| table.play(&self.steps, roller, most, breakdown, record))
    }
}
