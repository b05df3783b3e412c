//! Money in whole cents, and a ledger of a player's bankroll.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Serialize, Serializer};

use crate::exact::Fraction;
use crate::text::commas;

/// An amount of money, which may be negative. It displays as `$1,250` or `-$0.50`.
///
/// # Panics
///
/// Adding or subtracting panics if the result is beyond about 10^36 dollars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money {
    cents: i128,
}

impl Money {
    /// No money.
    pub const NOTHING: Self = Self { cents: 0 };

    /// This many whole dollars.
    pub fn dollars(dollars: u64) -> Self {
        Self { cents: 100 * i128::from(dollars) }
    }

    /// This amount times `factor`, rounded down to the cent as a casino does.
    ///
    /// # Panics
    ///
    /// If the product is beyond about 10^36 dollars.
    pub fn times(self, factor: &Fraction) -> Self {
        Self::from_checked((Fraction::from(self.cents) * factor.clone()).floor())
    }

    /// The whole dollars that could be staked out of this amount: none out of a debt.
    pub fn whole_dollars(self) -> u64 {
        (self.cents / 100).clamp(0, u64::MAX.into()) as u64
    }

    /// The exact amount, in dollars.
    pub fn in_dollars(self) -> Fraction {
        Fraction::new(self.cents, 100u32)
    }

    fn from_checked(cents: Option<i128>) -> Self {
        Self { cents: cents.expect("an amount of money is past the limit of 10^36 dollars") }
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_checked(self.cents.checked_add(other.cents))
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_checked(self.cents.checked_sub(other.cents))
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.cents < 0 { "-" } else { "" };
        let dollars = commas((self.cents / 100).abs());
        match (self.cents % 100).abs() {
            0 => write!(f, "{sign}${dollars}"),
            cents => write!(f, "{sign}${dollars}.{cents:02}"),
        }
    }
}

/// In dollars, with a decimal point only when there are cents.
impl Serialize for Money {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.cents % 100 {
            0 => (self.cents / 100).serialize(serializer),
            _ => self.in_dollars().value().serialize(serializer),
        }
    }
}

/// A bankroll from game to game, beside what it was expected to be.
#[derive(Clone, Debug)]
pub struct Ledger {
    /// The bankroll and its expected value in dollars, at the start and after each game.
    pub(crate) history: Vec<(Money, Fraction)>,
}

impl Ledger {
    /// An account that opens with this bankroll.
    pub fn new(start: Money) -> Self {
        Self { history: vec![(start, start.in_dollars())] }
    }

    /// Records a game: what it gained, and the dollars that it would gain on average.
    pub fn settle(&mut self, gain: Money, expected: Fraction) {
        let (bankroll, expected_so_far) = self.history[self.history.len() - 1].clone();
        self.history.push((bankroll + gain, expected_so_far + expected));
    }

    /// The bankroll after the last game.
    pub fn bankroll(&self) -> Money {
        self.history[self.history.len() - 1].0
    }
}
