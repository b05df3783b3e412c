//! Exact odds as floating-point numbers, for statistics that need no more.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::exact::Distribution;

/// The possible results, rising, and the chance of each, which is never rounded to 0.
pub fn chances(odds: &Distribution) -> (Vec<i64>, Vec<f64>) {
    // Dividing only the leading bits costs the same however long the numbers are.
    let leading = |number: &BigUint| {
        let shift = number.bits().saturating_sub(64);
        ((number >> shift).to_f64().unwrap_or(f64::NAN), shift as f64)
    };
    let total = leading(odds.total_ways());
    let chance = |(top, shift): (f64, f64)| top / total.0 * (shift - total.1).exp2();
    odds.iter().map(|(result, ways)| (result, chance(leading(ways)).max(1e-300))).unzip()
}
