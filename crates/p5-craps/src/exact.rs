//! The exact odds, found by playing `CrapsGame` on every roll of the dice.

use std::collections::BTreeMap;

use dice_core::exact::Fraction;
use dice_core::{Scripted, Sides};

use crate::position::Position;
use crate::record::Ending;

/// The odds of the games that open with one total.
pub struct Opening {
    pub total: u32,
    /// The chance of this first roll.
    pub chance: Fraction,
    /// The chance of then winning.
    pub win: Fraction,
    /// The average number of rolls after the first.
    further_rolls: Fraction,
}

/// One [`Opening`] for each total, rising.
pub struct Odds(Vec<Opening>);

impl Odds {
    pub fn derive() -> Self {
        let first_rolls = every_roll_from(Position::default());
        let mut by_total = BTreeMap::<u32, Vec<_>>::new();
        for &(position, ending) in &first_rolls {
            let total = ending.map(|ending| ending.first_roll).or(position.point());
            by_total
                .entry(total.expect("a roll ends the game or leaves a point"))
                .or_default()
                .push((position, ending));
        }
        let opening = |(total, rolls): (u32, Vec<(Position, Option<Ending>)>)| {
            let (win, further_rolls) = match rolls[0] {
                (_, Some(ending)) => (i128::from(ending.won).into(), 0.into()),
                (on_point, None) => playing_out(on_point),
            };
            Opening {
                total,
                chance: Fraction::new(rolls.len(), first_rolls.len()),
                win,
                further_rolls,
            }
        };
        Self(by_total.into_iter().map(opening).collect())
    }

    pub fn openings(&self) -> &[Opening] {
        &self.0
    }

    /// The average over all games of something that depends on how they open.
    pub fn average(&self, value: impl Fn(&Opening) -> Fraction) -> Fraction {
        self.0.iter().map(|opening| opening.chance.clone() * value(opening)).sum()
    }

    pub fn win(&self) -> Fraction {
        self.average(|opening| opening.win.clone())
    }

    pub fn win_after(&self, total: u32) -> Fraction {
        self.0
            .iter()
            .filter(|opening| opening.total == total)
            .map(|opening| opening.win.clone())
            .sum()
    }

    pub fn rolls_per_game(&self) -> Fraction {
        Fraction::from(1) + self.average(|opening| opening.further_rolls.clone())
    }

    /// The standard deviation of a game's length. A wait of m rolls on average is geometric, so its
    /// square is m (2m − 1) on average.
    pub fn rolls_deviation(&self) -> f64 {
        let wait = |opening: &Opening| opening.further_rolls.clone();
        let square = self.average(|o| wait(o) * (wait(o) + wait(o) - 1.into()));
        (square.value() - self.average(wait).value().powi(2)).sqrt()
    }
}

/// The chance of making a point, and the rolls it takes to decide. A roll that decides nothing
/// leaves the game as it was, so only the deciding rolls count.
fn playing_out(on_point: Position) -> (Fraction, Fraction) {
    let rolls = every_roll_from(on_point);
    let deciding: Vec<Ending> = rolls.iter().filter_map(|&(_, ending)| ending).collect();
    let winning = deciding.iter().filter(|ending| ending.won).count();
    (Fraction::new(winning, deciding.len()), Fraction::new(rolls.len(), deciding.len()))
}

fn every_roll_from(start: Position) -> Vec<(Position, Option<Ending>)> {
    let play = |mut roll: Scripted| {
        let mut position = start;
        let ending = position.roll(&mut roll);
        (position, ending)
    };
    Scripted::every_roll(Sides::SIX, 2).map(play).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rules_give_the_known_odds() {
        let odds = Odds::derive();
        assert_eq!(odds.win().to_string(), "244/495");
        assert_eq!(odds.rolls_per_game().to_string(), "557/165");
        let points = [4, 5, 6, 8, 9, 10].map(|point| odds.win_after(point).to_string());
        assert_eq!(points, ["1/3", "2/5", "5/11", "5/11", "2/5", "1/3"]);
        assert!((odds.rolls_deviation().powi(2) - 245_672.0 / 27_225.0).abs() < 1e-12);
    }
}
