//! A fraction of any size, and the ways to print one.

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

/// A fraction of any size. It displays in lowest terms, as `1/36`, `0/1` or `7/1`.
///
/// Most are [exact](Self::is_exact). The odds of exploding dice are approximations that know their
/// own error: they display as decimals, and print only the digits that are right.
#[derive(Clone, Debug)]
pub struct Fraction {
    // These may share a factor: reducing costs more than most counting, so it waits until needed.
    numerator: BigInt,
    /// Above zero.
    denominator: BigInt,
    /// The most by which the true number may differ. Comparisons ignore it.
    error: f64,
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
        Self { numerator: numerator.into(), denominator: denominator.into(), error: 0.0 }
    }

    /// This number, as an approximation of one that is at most `error` away.
    pub(crate) fn with_error(self, error: f64) -> Self {
        Self { error: error.clamp(f64::MIN_POSITIVE, f64::MAX), ..self }
    }

    /// Whether this is the true number, and not an approximation of it.
    pub fn is_exact(&self) -> bool {
        self.error == 0.0
    }

    /// Whether it is an approximation so near to 0 that fewer than two of its digits are known.
    pub fn is_negligible(&self) -> bool {
        !self.is_exact() && self.value().abs() < self.least_known()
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
    /// of an `f64`; for more than fifteen, use [`decimal`](Self::decimal). One that is
    /// [negligible](Self::is_negligible) prints as `under 1e-10%`.
    ///
    /// # Panics
    ///
    /// If `decimals` is over 65,535.
    pub fn percent(&self, decimals: usize) -> String {
        if self.is_negligible() {
            return format!("under {:.0e}%", 100.0 * self.least_known());
        }
        let value = self.known_digits().value();
        let may_be_below_one = self.numerator < self.denominator || !self.is_exact();
        if self.is_outside_f64(value) {
            let hundredfold =
                Self::new(&self.numerator * 100, self.denominator.magnitude().clone());
            format!("{}%", hundredfold.scientific(1))
        } else if value == 1.0 && may_be_below_one {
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

    /// The fraction in lowest terms, if it is exact and short enough to read at a glance. A whole
    /// number has no `/1`.
    pub fn short(&self) -> Option<String> {
        const MAX_CHARACTERS: usize = 21;
        let text = self.to_string();
        let is_useful = self.is_exact() && text.len() <= MAX_CHARACTERS;
        is_useful.then(|| text.trim_end_matches("/1").to_owned())
    }

    /// Rounded to `places` decimals, with commas; what would round to 0 prints as `1.5e-78`. An
    /// approximation has fewer places if no more are known.
    ///
    /// # Panics
    ///
    /// If `places` is over 65,535.
    pub fn decimal(&self, places: u32) -> String {
        assert!(places <= u16::MAX.into(), "a fraction prints at most 65,535 decimals");
        if !self.is_exact() {
            return self.approximate_decimal(places);
        }
        let scale = BigInt::from(10).pow(places);
        let rounded = nearest_whole(self.numerator.abs() * &scale, &self.denominator);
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

    /// The value for other programs to read: all of an `f64`'s digits that are known, and never a
    /// false 0 or infinity.
    pub fn number(&self) -> String {
        if self.is_negligible() && !self.numerator.is_zero() {
            return self.scientific(0);
        }
        let value = self.known_digits().value();
        if self.is_outside_f64(value) { self.scientific(9) } else { format!("{value:?}") }
    }

    /// The numerator and the denominator in lowest terms.
    pub(crate) fn lowest_terms(&self) -> (BigInt, BigUint) {
        let divisor = gcd(self.numerator.magnitude(), self.denominator.magnitude());
        let denominator = self.denominator.magnitude() / &divisor;
        (&self.numerator / BigInt::from(divisor), denominator)
    }

    /// The common logarithm of its size, which reaches far past the range of an `f64`.
    pub(crate) fn log10(&self) -> f64 {
        log10(self.numerator.magnitude()) - log10(self.denominator.magnitude())
    }

    fn reduced(&self) -> Self {
        let (numerator, denominator) = self.lowest_terms();
        Self { error: self.error, ..Self::new(numerator, denominator) }
    }

    fn sign(&self) -> &'static str {
        if self.numerator.is_negative() { "-" } else { "" }
    }

    /// Whether `value`, the nearest `f64`, has underflowed or overflowed.
    fn is_outside_f64(&self, value: f64) -> bool {
        !self.numerator.is_zero() && !value.is_normal()
    }

    fn scientific(&self, decimals: usize) -> String {
        let log = self.log10();
        let mut exponent = log.floor();
        let mut mantissa = format!("{:.decimals$}", 10f64.powf(log - exponent));
        if mantissa.starts_with("10") {
            mantissa = format!("{:.decimals$}", 1.0);
            exponent += 1.0;
        }
        format!("{}{mantissa}e{exponent}", self.sign())
    }
}

/// The digits of an approximation.
impl Fraction {
    /// The most by which the true number may differ.
    pub(super) fn error(&self) -> f64 {
        self.error
    }

    /// The last decimal place whose unit is at least ten times the error. -2 is the hundreds.
    pub(super) fn known_places(&self) -> i32 {
        (-self.error.log10()).floor() as i32 - 1
    }

    /// The least size at which two digits are known, with one to spare for rounding.
    fn least_known(&self) -> f64 {
        10f64.powi(2 - self.known_places())
    }

    /// An exact fraction: this one, rounded to the places that are known. So 0.124999999999999998
    /// prints just as 1/8 does.
    fn known_digits(&self) -> Self {
        if self.is_exact() {
            return self.clone();
        }
        let power = BigUint::from(10u32).pow(self.known_places().unsigned_abs());
        let unit =
            if self.known_places() < 0 { Self::new(power, 1u32) } else { Self::new(1, power) };
        let units = self.clone() / unit.clone();
        Self::new(nearest_whole(units.numerator, &units.denominator), 1u32) * unit
    }

    fn approximate_decimal(&self, places: u32) -> String {
        let Ok(known_places) = u32::try_from(self.known_places()) else {
            let known_decimals = self.log10().floor() + f64::from(self.known_places());
            return self.scientific(known_decimals.max(0.0) as usize);
        };
        let places = places.min(known_places);
        let rounds_to_zero = self.value().abs() < 0.5 / 10f64.powf(places.into());
        let shown =
            if rounds_to_zero && self.is_negligible() { 0.into() } else { self.known_digits() };
        shown.decimal(places)
    }
}

/// The whole number that is nearest to a quotient. Halves go up.
fn nearest_whole(numerator: BigInt, denominator: &BigInt) -> BigInt {
    (numerator * 2u32 + denominator).div_floor(&(denominator * 2u32))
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
        if !self.is_exact() {
            return f.write_str(&self.number());
        }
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
        let denominator = self.denominator * other.denominator;
        Self { numerator, denominator, error: self.error + other.error }.reduced()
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
        let error_from = |factor: &Self, scale: &Self| {
            if factor.is_exact() { 0.0 } else { factor.error * (scale.value().abs() + scale.error) }
        };
        Self {
            error: (error_from(&self, &other) + error_from(&other, &self)).min(f64::MAX),
            numerator: self.numerator * other.numerator,
            denominator: self.denominator * other.denominator,
        }
    }
}

impl Div for Fraction {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let signed_denominator = &other.denominator * other.numerator.signum();
        let mut reciprocal = Self::new(signed_denominator, other.numerator.magnitude().clone());
        if !other.is_exact() {
            let size = other.value().abs();
            reciprocal = reciprocal.with_error(other.error / size / (size - other.error).max(0.0));
        }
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
    fn an_approximation_prints_only_the_digits_that_are_known() {
        let near = |number: Fraction| (number + all_sixes(20)).with_error(9e-16);
        let sixth = near(all_sixes(1));
        assert_eq!(sixth.to_string(), "0.16666666666667");
        assert_eq!(sixth.decimal(20), "0.16666666666667");
        assert_eq!(sixth.with_percent(2), "16.67%");
        assert_eq!(near(Fraction::new(1, 8u32)).percent(0), Fraction::new(1, 8u32).percent(0));
        assert_eq!((Fraction::from(1) / near(all_sixes(4))).decimal(0), "1,296");
        assert_eq!((Fraction::from(1) / near(all_sixes(14))).decimal(0), "7.84e10");
        assert_eq!(near(0.into()).decimal(2), "0.00");
    }

    #[test]
    fn an_approximate_chance_is_never_impossible_or_certain() {
        let near = |number: Fraction| number.with_error(9e-16);
        assert_eq!(near(0.into()).percent(2), "under 1e-10%");
        assert_eq!(near(all_sixes(16)).percent(2), "under 1e-10%");
        assert_eq!(near(all_sixes(15)).percent(2), "2.1e-10%");
        assert_eq!(near(1.into()).percent(2), ">99.99%");
    }

    #[test]
    #[should_panic = "cannot be zero"]
    fn dividing_by_zero_panics() {
        let _ = Fraction::from(1) / Fraction::from(0);
    }
}
