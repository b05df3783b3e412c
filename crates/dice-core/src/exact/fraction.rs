//! An exact number of any size, and the ways to print one.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::text::{commas, percent};

/// An exact fraction. It displays in lowest terms, as `1/36`, `0/1` or `7/1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(BigRational);

impl Fraction {
    /// # Panics
    ///
    /// If `denominator` is zero, as does dividing by a zero fraction.
    pub fn new(numerator: impl Into<BigInt>, denominator: impl Into<BigUint>) -> Self {
        let denominator = denominator.into();
        assert!(!denominator.is_zero(), "a fraction needs a denominator");
        // Reducing costs more than most of the counting, so it waits until the fraction is printed.
        Self(BigRational::new_raw(numerator.into(), denominator.into()))
    }

    /// The nearest `f64`, which is 0 below about 1e-308.
    pub fn value(&self) -> f64 {
        self.value_by_leading_bits().or_else(|| self.0.to_f64()).unwrap_or(f64::NAN)
    }

    /// Long numbers cut short give a fraction either side of this one. Nearly always they agree.
    fn value_by_leading_bits(&self) -> Option<f64> {
        let (above, below) = (self.0.numer(), self.0.denom());
        let cut = above.bits().min(below.bits()).checked_sub(1024)? + 896;
        if above.is_positive() && above.bits() + 1100 < below.bits() {
            return Some(0.0);
        }
        let (above, below) = (above >> cut, below >> cut);
        let least = BigRational::new_raw(above.clone(), &below + 1).to_f64();
        least.filter(|_| {
            above.is_positive() && least == BigRational::new_raw(above + 1, below).to_f64()
        })
    }

    /// The largest whole number that is not above this one, if it fits.
    pub fn floor(&self) -> Option<i128> {
        self.0.floor().to_integer().to_i128()
    }

    /// A probability as [`percent`] prints it, however near it is to 0 or 1.
    pub fn percent(&self, decimals: usize) -> String {
        match self.value() {
            value if self.is_tiny(value) => self.scientific(1),
            1.0 if self.0.numer() != self.0.denom() => percent(1f64.next_down(), decimals),
            value => percent(value, decimals),
        }
    }

    /// The fraction beside its percentage, `1/36 = 2.78%`, unless it is too long to read.
    pub fn with_percent(&self, decimals: usize) -> String {
        match self.short() {
            Some(fraction) => format!("{fraction} = {}", self.percent(decimals)),
            None => self.percent(decimals),
        }
    }

    /// The fraction in lowest terms, if that is short enough to read at a glance.
    pub fn short(&self) -> Option<String> {
        let text = self.to_string();
        (text.len() <= 21).then(|| text.trim_end_matches("/1").to_owned())
    }

    /// Rounded to `places` decimals, with commas; what would round to 0 prints as `1.5e-78`.
    pub fn decimal(&self, places: u32) -> String {
        let scale = 10u128.pow(places);
        let (numerator, denominator) = (self.0.numer().magnitude(), self.0.denom().magnitude());
        let rounded = (numerator * scale * 2u32 + denominator) / (denominator * 2u32);
        let sign = if self.0.is_negative() { "-" } else { "" };
        match rounded.to_i128().filter(|&rounded| rounded > 0 || numerator.is_zero()) {
            None => self.scientific(1),
            Some(rounded) if places == 0 => format!("{sign}{}", commas(rounded)),
            Some(rounded) => {
                let (whole, part) = (rounded / scale as i128, rounded % scale as i128);
                format!("{sign}{}.{part:0width$}", commas(whole), width = places as usize)
            }
        }
    }

    /// The value for other programs to read: all of an `f64`'s digits, and never a false 0.
    pub fn number(&self) -> String {
        let value = self.value();
        if self.is_tiny(value) { self.scientific(9) } else { format!("{value:?}") }
    }

    fn is_tiny(&self, value: f64) -> bool {
        !self.0.is_zero() && value.abs() < f64::MIN_POSITIVE
    }

    /// Works through logarithms, which reach far below the smallest `f64`.
    fn scientific(&self, decimals: usize) -> String {
        let log = log10(self.0.numer().magnitude()) - log10(self.0.denom().magnitude());
        let mut exponent = log.floor();
        let mut mantissa = format!("{:.decimals$}", 10f64.powf(log - exponent));
        if mantissa.starts_with("10") {
            (mantissa, exponent) = (format!("{:.decimals$}", 1.0), exponent + 1.0);
        }
        format!("{}{mantissa}e{exponent}", if self.0.is_negative() { "-" } else { "" })
    }
}

fn log10(number: &BigUint) -> f64 {
    let shift = number.bits().saturating_sub(64);
    let top = (number >> shift).to_f64().unwrap_or(f64::NAN);
    top.log10() + shift as f64 * std::f64::consts::LOG10_2
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reduced = self.0.reduced();
        write!(f, "{}/{}", reduced.numer(), reduced.denom())
    }
}

impl From<i128> for Fraction {
    fn from(whole: i128) -> Self {
        Self::new(whole, BigUint::one())
    }
}

impl Add for Fraction {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fraction {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul for Fraction {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self(BigRational::new_raw(a.numer() * b.numer(), a.denom() * b.denom()))
    }
}

impl Div for Fraction {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self(self.0 / other.0)
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(fractions: I) -> Self {
        fractions.fold(Self::from(0), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sixes(dice: u32) -> Fraction {
        Fraction::new(1, BigUint::from(6u32).pow(dice))
    }

    #[test]
    fn prints_in_lowest_terms() {
        let shown = [0, 6, 36, -3].map(|ways| Fraction::new(ways, 36u32).to_string());
        assert_eq!(shown, ["0/1", "1/6", "1/1", "-1/12"]);
        assert_eq!(sixes(2).with_percent(2), "1/36 = 2.78%");
    }

    #[test]
    fn tiny_and_nearly_certain_chances_print_as_such() {
        assert_eq!(sixes(100).with_percent(4), "1.5e-78");
        assert_eq!(sixes(1000).percent(4), "7.1e-779");
        assert_eq!(sixes(1000).number(), "7.059104586e-779");
        assert_eq!(sixes(100).decimal(1), "1.5e-78");
        assert_eq!((Fraction::from(1) - sixes(1000)).percent(2), ">99.99%");
    }

    #[test]
    fn long_fractions_round_as_they_would_in_full() {
        let total = BigUint::from(6u32).pow(2000);
        let halfway =
            Fraction::new((BigInt::from((1u64 << 53) + 1) << 3000) + 1, BigUint::one() << 3054);
        let powers = (1..2500).step_by(7).map(|power| BigInt::from(5).pow(power));
        let fractions =
            powers.flat_map(|ways| [-&ways, ways]).map(|ways| Fraction::new(ways, total.clone()));
        for fraction in fractions.chain([halfway]) {
            assert_eq!(Some(fraction.value()), fraction.0.to_f64());
        }
    }

    #[test]
    fn decimals_round_to_the_nearest() {
        assert_eq!(Fraction::new(-2000, 3u32).decimal(2), "-666.67");
        assert_eq!(Fraction::new(1_000_001, 2u32).decimal(0), "500,001");
        assert_eq!(Fraction::from(0).decimal(1), "0.0");
    }
}
