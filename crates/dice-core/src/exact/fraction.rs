//! An exact fraction of any size, and the ways to print one.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::gcd::gcd;
use crate::text::percent;

/// An exact fraction. It displays in lowest terms, as `1/36`, `0/1` or `7/1`.
#[derive(Clone, Debug)]
pub struct Fraction {
    // These may share a factor: reducing costs more than most counting, so it waits until needed.
    numerator: BigInt,
    /// Above zero.
    denominator: BigInt,
}

impl Fraction {
    /// The fraction `numerator / denominator`.
    ///
    /// # Panics
    ///
    /// If `denominator` is zero. Dividing by a zero fraction panics too.
    pub fn new(numerator: impl Into<BigInt>, denominator: impl Into<BigUint>) -> Self {
        let denominator = denominator.into();
        assert!(!denominator.is_zero(), "a fraction's denominator cannot be zero");
        Self { numerator: numerator.into(), denominator: denominator.into() }
    }

    /// The nearest `f64`, which is 0 below about 1e-324 and infinite above about 1e308.
    pub fn value(&self) -> f64 {
        let ratio = BigRational::new_raw(self.numerator.clone(), self.denominator.clone());
        ratio.to_f64().unwrap_or(f64::NAN)
    }

    /// The largest whole number that is not above this one, if it fits.
    pub fn floor(&self) -> Option<i128> {
        self.numerator.div_floor(&self.denominator).to_i128()
    }

    /// A probability as [`percent`] prints it, however near it is to 0 or 1. The digits are those
    /// of an `f64`; for more than fifteen, use [`decimal`](Self::decimal).
    ///
    /// # Panics
    ///
    /// If `decimals` is over 65,535.
    pub fn percent(&self, decimals: usize) -> String {
        let value = self.value();
        if self.is_outside_f64(value) {
            let hundredfold =
                Self::new(&self.numerator * 100, self.denominator.magnitude().clone());
            format!("{}%", hundredfold.scientific(1))
        } else if value == 1.0 && self.numerator < self.denominator {
            percent(1f64.next_down(), decimals)
        } else {
            percent(value, decimals)
        }
    }

    /// The fraction beside its percentage, `1/36 = 2.78%`, unless it is too long to read.
    ///
    /// # Panics
    ///
    /// If `decimals` is over 65,535.
    pub fn with_percent(&self, decimals: usize) -> String {
        match self.short() {
            Some(fraction) => format!("{fraction} = {}", self.percent(decimals)),
            None => self.percent(decimals),
        }
    }

    /// The fraction in lowest terms, if that is short enough to read at a glance. A whole number
    /// has no `/1`.
    pub fn short(&self) -> Option<String> {
        const MAX_CHARACTERS: usize = 21;
        let text = self.to_string();
        (text.len() <= MAX_CHARACTERS).then(|| text.trim_end_matches("/1").to_owned())
    }

    /// Rounded to `places` decimals, with commas; what would round to 0 prints as `1.5e-78`.
    ///
    /// # Panics
    ///
    /// If `places` is over 65,535.
    pub fn decimal(&self, places: u32) -> String {
        assert!(places <= u16::MAX.into(), "a fraction prints at most 65,535 decimals");
        let scale = BigInt::from(10).pow(places);
        let scaled = self.numerator.abs() * &scale;
        let rounded: BigInt = (scaled * 2 + &self.denominator) / (&self.denominator * 2);
        if rounded.is_zero() && !self.numerator.is_zero() {
            return self.scientific(1);
        }
        let (whole, decimals) = rounded.div_rem(&scale);
        let whole = format!("{}{}", self.sign(), with_commas(&whole.to_string()));
        match places as usize {
            0 => whole,
            width => format!("{whole}.{decimals:0width$}"),
        }
    }

    /// The value for other programs to read: all of an `f64`'s digits, and never a false 0 or
    /// infinity.
    pub fn number(&self) -> String {
        let value = self.value();
        if self.is_outside_f64(value) { self.scientific(9) } else { format!("{value:?}") }
    }

    /// The numerator and the denominator in lowest terms.
    pub(crate) fn lowest_terms(&self) -> (BigInt, BigUint) {
        let divisor = gcd(self.numerator.magnitude(), self.denominator.magnitude());
        let denominator = self.denominator.magnitude() / &divisor;
        (&self.numerator / BigInt::from(divisor), denominator)
    }

    fn reduced(&self) -> Self {
        let (numerator, denominator) = self.lowest_terms();
        Self::new(numerator, denominator)
    }

    fn sign(&self) -> &'static str {
        if self.numerator.is_negative() { "-" } else { "" }
    }

    /// Whether `value`, the nearest `f64`, has underflowed or overflowed.
    fn is_outside_f64(&self, value: f64) -> bool {
        !self.numerator.is_zero() && !value.is_normal()
    }

    /// Scientific notation, through logarithms, which reach far past the range of an `f64`.
    fn scientific(&self, decimals: usize) -> String {
        let log = log10(self.numerator.magnitude()) - log10(self.denominator.magnitude());
        let mut exponent = log.floor();
        let mut mantissa = format!("{:.decimals$}", 10f64.powf(log - exponent));
        if mantissa.starts_with("10") {
            mantissa = format!("{:.decimals$}", 1.0);
            exponent += 1.0;
        }
        format!("{}{mantissa}e{exponent}", self.sign())
    }
}

/// The common logarithm of a number of any size.
pub(super) fn log10(number: &BigUint) -> f64 {
    let shift = number.bits().saturating_sub(64);
    let leading_bits = (number >> shift).to_f64().unwrap_or(f64::NAN);
    leading_bits.log10() + shift as f64 * std::f64::consts::LOG10_2
}

fn with_commas(digits: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numerator, denominator) = self.lowest_terms();
        write!(f, "{numerator}/{denominator}")
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

impl From<i128> for Fraction {
    fn from(whole: i128) -> Self {
        Self::new(whole, BigUint::one())
    }
}

impl Add for Fraction {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let numerator = self.numerator * &other.denominator + other.numerator * &self.denominator;
        Self { numerator, denominator: self.denominator * other.denominator }.reduced()
    }
}

impl Sub for Fraction {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + Self { numerator: -other.numerator, ..other }
    }
}

impl Mul for Fraction {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self {
            numerator: self.numerator * other.numerator,
            denominator: self.denominator * other.denominator,
        }
    }
}

impl Div for Fraction {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let signed_denominator = other.denominator * other.numerator.signum();
        let reciprocal = Self::new(signed_denominator, other.numerator.into_parts().1);
        (self * reciprocal).reduced()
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

    fn all_sixes(dice: u32) -> Fraction {
        Fraction::new(1, BigUint::from(6u32).pow(dice))
    }

    #[test]
    fn prints_in_lowest_terms() {
        let shown = [0, 6, 36, -3].map(|ways| Fraction::new(ways, 36u32).to_string());
        assert_eq!(shown, ["0/1", "1/6", "1/1", "-1/12"]);
        assert_eq!(all_sixes(2).with_percent(2), "1/36 = 2.78%");
    }

    #[test]
    fn tiny_and_nearly_certain_chances_print_as_such() {
        assert_eq!(all_sixes(100).with_percent(4), "1.5e-76%");
        assert_eq!(all_sixes(1000).percent(4), "7.1e-777%");
        assert_eq!(all_sixes(1000).number(), "7.059104586e-779");
        assert_eq!(all_sixes(100).decimal(1), "1.5e-78");
        assert_eq!((Fraction::from(1) - all_sixes(1000)).percent(2), ">99.99%");
        assert_eq!((Fraction::from(1) + all_sixes(1000)).percent(2), "100.00%");
    }

    #[test]
    fn a_number_too_large_for_an_f64_is_not_infinite() {
        assert_eq!((Fraction::from(-1) / all_sixes(1000)).number(), "-1.416610262e778");
    }

    #[test]
    fn the_last_bit_of_a_long_fraction_can_decide_its_rounding() {
        let halfway = BigInt::from((1u64 << 53) + 1) << 3000;
        let value = |numerator: BigInt| Fraction::new(numerator, BigUint::one() << 3054).value();
        assert_eq!(value(&halfway - 1), 0.5);
        assert_eq!(value(&halfway + 1), 0.5f64.next_up());
    }

    #[test]
    fn decimals_round_to_the_nearest() {
        assert_eq!(Fraction::new(-2000, 3u32).decimal(2), "-666.67");
        assert_eq!(Fraction::new(1_000_001, 2u32).decimal(0), "500,001");
        assert_eq!(Fraction::from(0).decimal(1), "0.0");
    }

    #[test]
    fn decimals_may_outgrow_128_bits() {
        assert_eq!(Fraction::new(2, 3u32).decimal(39), format!("0.{}7", "6".repeat(38)));
        assert_eq!(Fraction::from(1000).decimal(38), format!("1,000.{}", "0".repeat(38)));
        assert_eq!(Fraction::new(1, 16u32).decimal(65_535).len(), 65_537);
    }

    #[test]
    fn arithmetic_and_order_do_not_depend_on_the_terms() {
        let half = Fraction::new(3, 6u32);
        let third = Fraction::new(-4, 12u32);
        assert_eq!(half, Fraction::new(1, 2u32));
        assert!(third < half);
        assert_eq!((half.clone() - third.clone()).to_string(), "5/6");
        assert_eq!((half / third.clone()).to_string(), "-3/2");
        assert_eq!(third.floor(), Some(-1));
    }

    #[test]
    #[should_panic = "cannot be zero"]
    fn dividing_by_zero_panics() {
        let _ = Fraction::from(1) / Fraction::from(0);
    }
}
