//! The bets: when they win, what they pay, and the house's exact edge on each.

use dice_core::exact::Fraction;
use dice_core::luck::{Ending, Payoff};

use crate::simulator::CRAPS;

/// The bet that opens a game: with the shooter, or against.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Pass,
    DontPass,
}

impl Line {
    pub fn name(self) -> &'static str {
        if self == Self::Pass { "pass" } else { "don't pass" }
    }

    /// Odds behind the line share its payoff.
    pub fn payoff(self, ending: Ending) -> Payoff {
        match (self, ending.won()) {
            (Self::DontPass, _) if ending.first_roll() == 12 => Payoff::Push,
            (Self::Pass, true) | (Self::DontPass, false) => Payoff::Win,
            _ => Payoff::Lose,
        }
    }

    /// The share of each bet made that the house keeps on average. The line pays even money.
    pub fn house_edge(self) -> Fraction {
        CRAPS.house_edge(&|ending| self.payoff(ending))
    }

    /// What odds behind this line pay for each dollar, which is the true odds against winning, and
    /// the house's edge on them.
    pub fn odds_terms(self, point: u32) -> (Fraction, Fraction) {
        let (made, missed) = (CRAPS.win_after(point), Fraction::from(1) - CRAPS.win_after(point));
        let (win, lose) = if self == Self::Pass { (made, missed) } else { (missed, made) };
        let pay = lose.clone() / win.clone();
        (pay.clone(), lose - win * pay)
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
}
