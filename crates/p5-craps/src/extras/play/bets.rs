//! The bets: when they win, what they pay, and the house's exact edge on each.

use dice_core::exact::Fraction;
use dice_core::game_of_chance::Ending;

use super::money::Money;
use crate::exact::CRAPS;

/// How a bet came out.
#[derive(Clone, Copy)]
pub enum Payoff {
    Lose,
    /// A tie: the stake comes back.
    Push,
    Win,
}

impl Payoff {
    /// What a stake gained, if a win `pays` so much for each dollar. A loss is negative.
    pub fn gain(self, stake: Money, pays: &Fraction) -> Money {
        match self {
            Self::Lose => Money::NOTHING - stake,
            Self::Push => Money::NOTHING,
            Self::Win => stake.times(pays),
        }
    }
}

/// The bet that opens a game: on the shooter, who rolls the dice, or against.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Pass,
    DontPass,
}

impl Line {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::DontPass => "don't pass",
        }
    }

    /// How the bet comes out. An odds bet that was added to it comes out the same way.
    pub fn payoff(self, ending: Ending) -> Payoff {
        match (self, ending.won) {
            (Self::DontPass, _) if ending.first_roll == 12 => Payoff::Push,
            (Self::Pass, true) | (Self::DontPass, false) => Payoff::Win,
            _ => Payoff::Lose,
        }
    }

    /// The fraction of each line bet that the house keeps on average.
    pub fn house_edge(self) -> Fraction {
        CRAPS.expected_value(&|ending| match self.payoff(ending) {
            Payoff::Lose => 1,
            Payoff::Push => 0,
            Payoff::Win => -1,
        })
    }

    /// The chance that this bet wins, once the point is set.
    fn chance_on_point(self, point: u32) -> Fraction {
        match self {
            Self::Pass => CRAPS.win_after(point),
            Self::DontPass => Fraction::from(1) - CRAPS.win_after(point),
        }
    }

    /// What an odds bet pays for each dollar: the true odds against winning.
    pub fn odds_payout(self, point: u32) -> Fraction {
        let win = self.chance_on_point(point);
        let lose = Fraction::from(1) - win.clone();
        lose / win
    }

    /// The fraction of each odds bet that the house keeps on average.
    pub fn odds_house_edge(self, point: u32) -> Fraction {
        let win = self.chance_on_point(point);
        let lose = Fraction::from(1) - win.clone();
        lose - win * self.odds_payout(point)
    }

    /// The largest odds bet, as a multiple of the line bet.
    pub fn max_odds_multiple(self, point: u32) -> i128 {
        match (self, point) {
            (Self::DontPass, _) => 6,
            (Self::Pass, 4 | 10) => 3,
            (Self::Pass, 5 | 9) => 4,
            (Self::Pass, _) => 5,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_win_is_paid_at_the_odds() {
        let gain = |payoff: Payoff| payoff.gain(Money::dollars(5), &Fraction::new(2, 3u32));
        let gains = [Payoff::Lose, Payoff::Push, Payoff::Win].map(|it| gain(it).to_string());
        assert_eq!(gains, ["-$5", "$0", "$3.33"]);
    }
}
