//! A bet on a game: reading its stake, and working out what it gains or loses.

use super::Money;
use crate::exact::Fraction;
use crate::{CountError, Trials};

/// How a bet came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payoff {
    /// The house takes the stake.
    Lose,
    /// A tie: the stake comes back.
    Push,
    /// The stake comes back, with its winnings.
    Win,
}

impl Payoff {
    /// What a stake gained, if a win `pays` so much for each dollar. A loss is negative.
    ///
    /// # Panics
    ///
    /// As [`Money::times`] does.
    pub fn gain(self, stake: Money, pays: &Fraction) -> Money {
        match self {
            Self::Lose => Money::NOTHING - stake,
            Self::Push => Money::NOTHING,
            Self::Win => stake.times(pays),
        }
    }
}

/// Why a stake was refused.
#[derive(Debug, thiserror::Error)]
pub enum StakeError {
    /// None was given.
    #[error("a bet needs a stake after it: whole dollars, such as 10, or max")]
    Missing,
    /// It is not a whole number of dollars.
    #[error("stakes are whole dollars, and {0}")]
    NotDollars(CountError),
    /// It is more than this amount, which is all that there is to stake.
    #[error("that is more than your bankroll: you have {0} to bet")]
    TooHigh(Money),
}

impl Money {
    /// Reads a stake in whole dollars out of this amount: `10`, `$1k`, or `max` for all of it.
    ///
    /// # Errors
    ///
    /// If the text is empty, is not a whole number from 1 to 10^12, or is more than this amount.
    pub fn stake(self, text: &str) -> Result<Self, StakeError> {
        let text = text.trim().trim_start_matches('$');
        if text.is_empty() {
            return Err(StakeError::Missing);
        }
        // A stake is spelt like a number of trials, and has the same limit.
        let most = self.whole_dollars().min(Trials::MAX.get());
        let wanted = if text == "max" { Trials::new(most) } else { text.parse() };
        match wanted {
            Ok(dollars) if dollars.get() <= most => Ok(Self::dollars(dollars.get())),
            Err(error) if most > 0 => Err(StakeError::NotDollars(error.up_to(most))),
            _ => Err(StakeError::TooHigh(self)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stake_is_whole_dollars_within_the_amount() {
        let cash = Money::dollars(15).times(&Fraction::new(1, 2u32));
        for (text, dollars) in [("7", 7), (" $3 ", 3), ("max", 7)] {
            assert_eq!(cash.stake(text).unwrap(), Money::dollars(dollars), "{text}");
        }
        for (text, reason) in [("$", "needs a stake"), ("8", "have $7.50"), ("0", "1 to 7")] {
            let refusal = cash.stake(text).unwrap_err().to_string();
            assert!(refusal.contains(reason), "{text}: {refusal}");
        }
        assert!(matches!(Money::NOTHING.stake("max"), Err(StakeError::TooHigh(_))));
    }

    #[test]
    fn only_a_win_is_paid_at_the_odds() {
        let gain = |payoff: Payoff| payoff.gain(Money::dollars(5), &Fraction::new(2, 3u32));
        let gains = [Payoff::Lose, Payoff::Push, Payoff::Win].map(|it| gain(it).to_string());
        assert_eq!(gains, ["-$5", "$0", "$3.33"]);
    }
}
