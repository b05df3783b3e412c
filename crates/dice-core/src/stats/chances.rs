//! Probabilities as floating-point numbers, which are precise enough for statistics.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::exact::Distribution;

/// A rarer result is given this chance, since a test divides by it.
pub(super) const LEAST_CHANCE: f64 = 1e-300;

/// The possible results in rising order, and the chance of each, which is never rounded to 0.
pub(super) fn chances(odds: &Distribution) -> (Vec<i64>, Vec<f64>) {
    let (total_mantissa, total_exponent) = mantissa_and_exponent(odds.total_ways());
    let chance = |ways: &BigUint| {
        let (mantissa, exponent) = mantissa_and_exponent(ways);
        (mantissa / total_mantissa * (exponent - total_exponent).exp2()).max(LEAST_CHANCE)
    };
    odds.iter().map(|(result, ways)| (result, chance(ways))).unzip()
}

/// A number's leading 64 bits, and the power of 2 that scales them. Dividing these costs the same
/// however long the numbers are.
fn mantissa_and_exponent(number: &BigUint) -> (f64, f64) {
    let exponent = number.bits().saturating_sub(64);
    ((number >> exponent).to_f64().unwrap_or(f64::NAN), exponent as f64)
}

/// The probability, without the rounding error that may take a sum just past 0 or 1.
///
/// # Panics
///
/// If it is further outside 0 to 1 than that, or is not a number.
#[track_caller]
pub(super) fn checked_probability(chance: f64) -> f64 {
    const ROUNDING: f64 = 1e-9;
    assert!((-ROUNDING..=1.0 + ROUNDING).contains(&chance), "{chance} is not a probability");
    chance.clamp(0.0, 1.0)
}
