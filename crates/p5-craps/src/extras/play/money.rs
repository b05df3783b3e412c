//! Money in whole cents.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Serialize, Serializer};

use dice_core::exact::Fraction;
use dice_core::text::commas;

/// An amount of money, which may be negative. It displays as `$1,250` or `-$0.50`.
///
/// A stake is at most 10^12 dollars, so no amount in a game comes near the limit of an `i128`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money {
    cents: i128,
}

impl Money {
    pub const NOTHING: Self = Self { cents: 0 };

    pub fn dollars(dollars: u64) -> Self {
        Self { cents: 100 * i128::from(dollars) }
    }

    /// This amount times `factor`, rounded down to the cent as a casino does.
    pub fn times(self, factor: &Fraction) -> Self {
        let cents = Fraction::from(self.cents) * factor.clone();
        Self { cents: cents.floor().expect("a payout is a few times its stake") }
    }

    /// The whole dollars that could be staked out of this amount: none out of a debt.
    pub fn whole_dollars(self) -> u64 {
        (self.cents / 100).clamp(0, u64::MAX.into()) as u64
    }

    /// The exact amount, in dollars.
    pub fn in_dollars(self) -> Fraction {
        Fraction::new(self.cents, 100u32)
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cents: self.cents + other.cents }
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { cents: self.cents - other.cents }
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
