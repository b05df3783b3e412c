//! Money, in whole cents.

use std::fmt;
use std::ops::{Add, Sub};

use dice_core::exact::Fraction;
use dice_core::text::commas;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money {
    cents: i128,
}

impl Money {
    pub const NOTHING: Self = Self { cents: 0 };

    pub fn dollars(dollars: u64) -> Self {
        Self { cents: 100 * i128::from(dollars) }
    }

    /// Rounded down to the cent, as the house does.
    pub fn times(self, factor: &Fraction) -> Self {
        let cents = (Fraction::from(self.cents) * factor.clone()).floor();
        Self { cents: cents.expect("stakes are at most 10^12 dollars") }
    }

    pub fn whole_dollars(self) -> i128 {
        self.cents / 100
    }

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
        let (sign, cents) = (if self.cents < 0 { "-" } else { "" }, self.cents.abs());
        match cents % 100 {
            0 => write!(f, "{sign}${}", commas(cents / 100)),
            part => write!(f, "{sign}${}.{part:02}", commas(cents / 100)),
        }
    }
}

/// In dollars, with a decimal point only when there are cents.
impl Serialize for Money {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.cents % 100 {
            0 => self.whole_dollars().serialize(serializer),
            _ => self.in_dollars().value().serialize(serializer),
        }
    }
}
