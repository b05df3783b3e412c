//! A game's exact odds. What a position is worth is the average of what its rolls lead to, which
//! makes one linear equation for each position.

use super::moves::{Ending, Moves, Position, ROLLS, total_of};
use crate::exact::Fraction;

/// The odds of the games that open with one total.
pub struct Opening {
    pub total: u32,
    /// The chance of this first roll.
    pub chance: Fraction,
    /// The chance of then winning.
    pub win: Fraction,
}

pub struct Solution {
    /// One for each total, rising.
    pub openings: Vec<Opening>,
    /// The average length of a game.
    pub rolls: Fraction,
    pub rolls_variance: Fraction,
}

impl Solution {
    pub fn of(moves: &Moves) -> Self {
        let wins_at_once = |from: usize| {
            let wins = moves.after[from].iter().filter(|(_, end)| end.is_some_and(Ending::won));
            Fraction::new(wins.count(), ROLLS)
        };
        let win = solve(moves, &wins_at_once);
        let rolls = solve(moves, &|_| 1.into());
        // With n rolls to go, n² is (n − 1)² + 2n − 1.
        let squares = solve(moves, &|from| rolls[from].clone() * 2.into() - 1.into());
        let win_after = |(next, ending): (Position, Option<Ending>)| match ending {
            Some(ending) => i128::from(ending.won).into(),
            None => win[next.number].clone(),
        };
        let opening = |total| {
            let rolls = || (0..ROLLS).filter(move |&roll| total_of(roll) == total);
            let wins: Fraction = rolls().map(|roll| win_after(moves.after[0][roll])).sum();
            let ways = rolls().count();
            Opening { total, chance: Fraction::new(ways, ROLLS), win: wins / (ways as i128).into() }
        };
        Self {
            openings: (2..=12).map(opening).collect(),
            rolls_variance: squares[0].clone() - rolls[0].clone() * rolls[0].clone(),
            rolls: rolls[0].clone(),
        }
    }

    pub fn average(&self, worth: &dyn Fn(Ending) -> i128) -> Fraction {
        let share = |opening: &Opening| {
            let [lost, won] = [false, true].map(|won| Ending { first_roll: opening.total, won });
            let on_average = opening.win.clone() * (worth(won) - worth(lost)).into();
            opening.chance.clone() * (on_average + worth(lost).into())
        };
        self.openings.iter().map(share).sum()
    }
}

/// For each position, the average total by the game's end, when a roll from a position adds `gain`.
fn solve(moves: &Moves, gain: &dyn Fn(usize) -> Fraction) -> Vec<Fraction> {
    let (size, zero) = (moves.positions.len(), Fraction::from(0));
    let equation = |from: usize| {
        let mut ways = vec![0; size];
        ways[from] = ROLLS as i128;
        let going_on = moves.after[from].iter().filter(|(_, ending)| ending.is_none());
        going_on.for_each(|(next, _)| ways[next.number] -= 1);
        ways.into_iter().map(|ways| Fraction::new(ways, ROLLS)).chain([gain(from)]).collect()
    };
    let mut rows: Vec<Vec<Fraction>> = (0..size).map(equation).collect();
    for place in 0..size {
        let pivot = rows[place].clone();
        assert!(pivot[place] != zero, "a game must be able to end from every position");
        for row in (0..size).filter(|&row| row != place) {
            if rows[row][place] != zero {
                let times = rows[row][place].clone() / pivot[place].clone();
                for (cell, taken) in rows[row].iter_mut().zip(&pivot) {
                    *cell = cell.clone() - times.clone() * taken.clone();
                }
            }
        }
    }
    rows.iter().enumerate().map(|(place, row)| row[size].clone() / row[place].clone()).collect()
}
