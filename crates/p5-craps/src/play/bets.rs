//! The bets: when they win, what they pay, and the house's exact edge on each.

use std::fmt;

use dice_core::exact::Fraction;

use crate::exact::{Odds, Opening};
use crate::record::Ending;

/// The bet that opens a game: with the shooter, or against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Pass,
    DontPass,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Lose = -1,
    Push = 0,
    Win = 1,
}

impl Line {
    /// Odds behind the line share its verdict.
    pub fn verdict(self, ending: Ending) -> Verdict {
        match (self, ending.won) {
            (Self::DontPass, _) if ending.first_roll == 12 => Verdict::Push,
            (Self::Pass, true) | (Self::DontPass, false) => Verdict::Win,
            _ => Verdict::Lose,
        }
    }

    /// The share of each bet made that the house keeps on average. The line pays even money.
    pub fn house_edge(self, odds: &Odds) -> Fraction {
        odds.average(|opening: &Opening| {
            let loss = |won| -(self.verdict(Ending { first_roll: opening.total, won }) as i128);
            opening.win.clone() * loss(true).into() + not(opening.win.clone()) * loss(false).into()
        })
    }

    /// What odds behind this line pay for each dollar: the true odds against winning.
    pub fn odds_pay(self, odds: &Odds, point: u32) -> Fraction {
        let win = self.chance_on_point(odds, point);
        not(win.clone()) / win
    }

    pub fn odds_edge(self, odds: &Odds, point: u32) -> Fraction {
        let win = self.chance_on_point(odds, point);
        not(win.clone()) - win * self.odds_pay(odds, point)
    }

    /// The most odds allowed, as a multiple of the line bet.
    pub fn most_odds(self, point: u32) -> i128 {
        match (self, point) {
            (Self::DontPass, _) => 6,
            (Self::Pass, 4 | 10) => 3,
            (Self::Pass, 5 | 9) => 4,
            (Self::Pass, _) => 5,
        }
    }

    fn chance_on_point(self, odds: &Odds, point: u32) -> Fraction {
        let made = odds.win_after(point);
        if self == Self::Pass { made } else { not(made) }
    }
}

fn not(chance: Fraction) -> Fraction {
    Fraction::from(1) - chance
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Pass { "pass" } else { "don't pass" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_and_payouts_are_the_known_ones() {
        let odds = Odds::derive();
        assert_eq!(Line::Pass.house_edge(&odds).to_string(), "7/495");
        assert_eq!(Line::DontPass.house_edge(&odds).to_string(), "3/220");
        for (points, taken, laid) in
            [([4, 10], "2/1", "1/2"), ([5, 9], "3/2", "2/3"), ([6, 8], "6/5", "5/6")]
        {
            for point in points {
                for (line, pays) in [(Line::Pass, taken), (Line::DontPass, laid)] {
                    assert_eq!(line.odds_pay(&odds, point).to_string(), pays);
                    assert_eq!(line.odds_edge(&odds, point).to_string(), "0/1");
                }
            }
        }
    }
}
