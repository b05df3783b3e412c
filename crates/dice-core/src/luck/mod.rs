//! Games of pure luck, such as craps: a pair of dice is rolled until the game is won or lost.
//!
//! You write the rules once, as a state and what one roll does to it. A [`Model`] plays those rules
//! on every roll of the dice, and from then on knows their exact odds and can play them in bulk.
//!
//! ```
//! use dice_core::PairOfDice;
//! use dice_core::luck::Model;
//!
//! // Roll a 12 before two 7s in a row. The state is whether the last roll was a 7.
//! let model = Model::learn(false, |after_seven, roller| {
//!     let total = PairOfDice::default().roll(roller);
//!     let is_lost = *after_seven && total == 7;
//!     *after_seven = total == 7;
//!     (total == 12 || is_lost).then_some(total == 12)
//! });
//! assert_eq!(model.win().to_string(), "7/13");
//! assert_eq!(model.rolls_per_game().to_string(), "252/13");
//! ```

mod bet;
mod bulk;
mod money;
mod moves;
mod odds;
mod record;

use std::sync::OnceLock;

use serde::Serialize;

pub use bet::{Payoff, StakeError};
pub use bulk::Detail;
pub use money::{Ledger, Money};
pub use moves::{Ending, Position};
pub use record::Record;

use crate::exact::Fraction;
use crate::stats::Estimate;
use crate::{PairOfDice, Roller, Seeded};
use bulk::ChunkTable;
use moves::MoveTable;
use odds::GameOdds;

/// A game's rules as a table, with its exact odds.
pub struct Model {
    moves: MoveTable,
    odds: GameOdds,
    /// Built when bulk play first needs it. It is `None` for a game with too many positions.
    chunk_table: OnceLock<Option<Box<ChunkTable>>>,
}

/// The games of a [`Record`] that opened with one total, beside their exact odds.
#[derive(Serialize)]
pub struct FirstRoll {
    pub(crate) total: u32,
    /// The share of all games that opened so.
    pub(crate) came: Estimate,
    pub(crate) exact_came: Fraction,
    /// The share of those games that were won.
    pub(crate) won: Estimate,
    pub(crate) exact_won: Fraction,
}

impl Model {
    /// Learns a game that begins as `start`. `roll` must roll two six-sided dice, move the game on,
    /// and say whether it was won if that ended it.
    ///
    /// # Panics
    ///
    /// If `roll` takes other dice, if the game has more than 256 positions (a state counts once
    /// for each first total that leads to it), or if it can reach one from which it never ends.
    pub fn learn<Game: Clone + PartialEq>(
        start: Game,
        roll: fn(&mut Game, &mut dyn Roller) -> Option<bool>,
    ) -> Self {
        let moves = MoveTable::learn(start, roll);
        Self { odds: GameOdds::of(&moves), moves, chunk_table: OnceLock::new() }
    }

    /// Moves `position` on by the faces that the dice show. If that ends the game, the next roll
    /// opens a new one.
    ///
    /// # Panics
    ///
    /// If `position` comes from another game, and this one does not have it.
    pub fn play(&self, position: &mut Position, dice: PairOfDice) -> Option<Ending> {
        self.moves.play(position, dice)
    }

    /// The chance of winning.
    pub fn win(&self) -> Fraction {
        self.odds.expected(&|ending| ending.won.into())
    }

    /// The chance of winning a game that opened with this total; 0 if none can.
    pub fn win_after(&self, first_roll: u32) -> Fraction {
        self.odds.win_after(first_roll)
    }

    /// The share of a bet at even money that the house keeps on average.
    pub fn house_edge(&self, payoff: &dyn Fn(Ending) -> Payoff) -> Fraction {
        self.odds.expected(&|ending| match payoff(ending) {
            Payoff::Lose => 1,
            Payoff::Push => 0,
            Payoff::Win => -1,
        })
    }

    /// The mean number of rolls in a game.
    pub fn rolls_per_game(&self) -> Fraction {
        self.odds.mean_rolls.clone()
    }

    /// The standard deviation of the number of rolls in a game.
    pub fn rolls_deviation(&self) -> f64 {
        self.odds.rolls_variance.value().sqrt()
    }

    /// A row for each first total, rising; `None` if any game was played with [`Detail::Totals`].
    pub fn first_rolls(&self, record: &Record) -> Option<Vec<FirstRoll>> {
        let row = |total| {
            let won = record.won_after(total);
            FirstRoll {
                total,
                came: Estimate::new(won.trials(), record.wins().trials()),
                exact_came: odds::chance_of_total(total),
                won,
                exact_won: self.win_after(total),
            }
        };
        record.knows_every_first_roll().then(|| (2..=12).map(row).collect())
    }

    /// An [`Experiment::bulk`](crate::simulate::Experiment::bulk) for the game: plays up to `most`
    /// whole games, and returns how many. A game of more than seven positions plays none.
    pub fn bulk(&self, roller: &mut Seeded, most: u64, detail: Detail, record: &mut Record) -> u64 {
        let table = self.chunk_table.get_or_init(|| ChunkTable::new(&self.moves));
        table.as_ref().map_or(0, |table| table.play(&self.moves, roller, most, detail, record))
    }
}
