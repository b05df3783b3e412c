//! Reading the stake of a bet.

use dice_core::{CountError, Trials};

use super::money::Money;

/// Why a stake was refused.
#[derive(Debug, thiserror::Error)]
pub enum StakeError {
    #[error("a bet needs a stake after it: whole dollars, such as 10, or max")]
    Missing,
    #[error("stakes are whole dollars, and {0}")]
    NotDollars(CountError),
    /// It is more than this amount, which is all that there is to stake.
    #[error("that is more than your bankroll: you have {0} to bet")]
    TooHigh(Money),
}

impl Money {
    /// Reads a stake in whole dollars out of this amount: `10`, `$1k`, or `max` for all of it.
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
    use dice_core::exact::Fraction;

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
}
