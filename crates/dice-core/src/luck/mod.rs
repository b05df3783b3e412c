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
mod exact;
mod money;
mod moves;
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
use bulk::Strides;
use exact::Solution;
use moves::Moves;

/// All that follows from a game's rules.
pub struct Model {
    moves: Moves,
    solution: Solution,
    strides: OnceLock<Option<Box<Strides>>>,
}

/// The games of a [`Record`] that opened with one total, beside their exact odds.
#[derive(Serialize)]
pub struct FirstRoll {
    pub(crate) total: u32,
    pub(crate) came: Estimate,
    pub(crate) exact_came: Fraction,
    pub(crate) won: Estimate,
    pub(crate) exact_won: Fraction,
}

impl Model {
    /// Learns a game that begins as `start`. `roll` must roll two six-sided dice, move the game on,
    /// and say whether it was won if that ended it.
    ///
    /// # Panics
    ///
    /// If `roll` takes other dice, if the game can stand in more than 256 positions, or if it can
    /// reach one from which it never ends.
    pub fn learn<Game: Clone + PartialEq>(
        start: Game,
        roll: fn(&mut Game, &mut dyn Roller) -> Option<bool>,
    ) -> Self {
        let moves = Moves::learn(start, roll);
        Self { solution: Solution::of(&moves), moves, strides: OnceLock::new() }
    }

    /// Plays the dice as they lie. If that ends the game, the next roll opens a new one.
    pub fn play(&self, position: &mut Position, dice: PairOfDice) -> Option<Ending> {
        self.moves.play(position, dice)
    }

    /// The chance of winning.
    pub fn win(&self) -> Fraction {
        self.solution.average(&|ending| ending.won.into())
    }

    /// The chance of winning a game that opened with this total; 0 if none can.
    pub fn win_after(&self, first_roll: u32) -> Fraction {
        let openings = self.solution.openings.iter();
        openings.filter(|opening| opening.total == first_roll).map(|it| it.win.clone()).sum()
    }

    /// The share of a bet at even money that the house keeps on average.
    pub fn house_edge(&self, payoff: &dyn Fn(Ending) -> Payoff) -> Fraction {
        self.solution.average(&|ending| match payoff(ending) {
            Payoff::Lose => 1,
            Payoff::Push => 0,
            Payoff::Win => -1,
        })
    }

    /// The average number of rolls in a game.
    pub fn rolls_per_game(&self) -> Fraction {
        self.solution.rolls.clone()
    }

    /// The standard deviation of the number of rolls in a game.
    pub fn rolls_deviation(&self) -> f64 {
        self.solution.rolls_variance.value().sqrt()
    }

    /// A row for each first total, rising; `None` if some games were played for their totals alone.
    pub fn first_rolls(&self, record: &Record) -> Option<Vec<FirstRoll>> {
        let rows = self.solution.openings.iter().map(|opening| {
            let won = record.won_after(opening.total);
            FirstRoll {
                total: opening.total,
                came: Estimate::new(won.trials(), record.wins().trials()),
                exact_came: opening.chance.clone(),
                won,
                exact_won: opening.win.clone(),
            }
        });
        record.knows_every_first_roll().then(|| rows.collect())
    }

    /// An [`Experiment::bulk`](crate::simulate::Experiment::bulk) for the game: plays up to `most`
    /// whole games, and returns how many. A game of more than seven positions plays none.
    pub fn bulk(&self, roller: &mut Seeded, most: u64, detail: Detail, record: &mut Record) -> u64 {
        let strides = self.strides.get_or_init(|| Strides::learn(&self.moves));
        strides.as_ref().map_or(0, |it| it.play(&self.moves, roller, most, detail, record))
    }
}
