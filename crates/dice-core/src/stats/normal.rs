//! The bell curve that stands nearest to some dice, and how far it is from them.

use num_integer::Integer;
use statrs::distribution::{ContinuousCDF, Normal};

use super::chances::chances;
use crate::exact::Distribution;

/// The normal curve with a distribution's mean and standard deviation.
///
/// Its chance of a result is its area from halfway to the result below to halfway to the one above.
#[derive(Clone, Copy, Debug)]
pub struct NormalCurve {
    /// Results are measured from the lowest, so that large ones keep their precision.
    origin: i64,
    mean: f64,
    deviation: f64,
    /// Any two results differ by a multiple of this.
    spacing: i64,
    largest_error: (i64, f64),
}

impl NormalCurve {
    /// Returns `None` when only one result is possible.
    pub fn of(odds: &Distribution) -> Option<Self> {
        let ((results, chances), origin) = (chances(odds), odds.min());
        let spacing = results.iter().fold(0, |spacing, result| (result - origin).gcd(&spacing));
        if spacing == 0 {
            return None;
        }
        let each = || results.iter().map(|result| (result - origin) as f64).zip(&chances);
        let mean: f64 = each().map(|(place, chance)| place * chance).sum();
        let variance: f64 = each().map(|(place, chance)| (place - mean).powi(2) * chance).sum();
        let mut curve =
            Self { origin, mean, deviation: variance.sqrt(), spacing, largest_error: (0, 0.0) };

        // In a gap, or past an end, the curve is highest at the edge or at the mean.
        let middle = origin + (mean / spacing as f64).round() as i64 * spacing;
        let beside = results.iter().flat_map(|result| [result - spacing, result + spacing]);
        let gaps = beside.chain([middle]).filter(|place| results.binary_search(place).is_err());
        let possible = results.iter().copied().zip(chances.iter().copied());
        for (result, exact) in possible.chain(gaps.map(|place| (place, 0.0))) {
            let error = (curve.chance(result, result) - exact).abs();
            if error > curve.largest_error.1 * (1.0 + 1e-9) {
                curve.largest_error = (result, error);
            }
        }
        Some(curve)
    }

    /// The curve's chance of a result from `low` to `high`.
    pub fn chance(&self, low: i64, high: i64) -> f64 {
        let (low, high) = self.edges(low, high);
        normal_tail(low) - normal_tail(high)
    }

    /// Where the area of the results from `low` to `high` starts and ends, in standard deviations
    /// from the mean.
    pub fn edges(&self, low: i64, high: i64) -> (f64, f64) {
        let place = |result: i64| (i128::from(result) - i128::from(self.origin)) as f64;
        // An end that lies between two results stands for the nearest one inside.
        let spacing = self.spacing as f64;
        let (low, high) = ((place(low) / spacing).ceil(), (place(high) / spacing).floor());
        let z = |steps: f64| (steps * spacing - self.mean) / self.deviation;
        (z(low - 0.5), z(high + 0.5))
    }

    /// The result whose chance the curve gets most wrong, and by how much.
    pub fn largest_error(&self) -> (i64, f64) {
        self.largest_error
    }
}

/// The share of a normal curve that lies more than `z` standard deviations above its mean.
pub(super) fn normal_tail(z: f64) -> f64 {
    Normal::standard().sf(z)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Expression;

    fn largest_error(dice: &str) -> Option<String> {
        let analysis = dice.parse::<Expression>().unwrap().analyse().unwrap();
        let (result, error) = NormalCurve::of(analysis.distribution())?.largest_error();
        Some(format!("{error:.5} at {result}"))
    }

    #[test]
    fn the_error_shrinks_as_dice_are_added() {
        let errors = ["d6", "2d6", "5d6", "30d6"].map(|dice| largest_error(dice).unwrap());
        assert_eq!(errors, ["0.08537 at 1", "0.01312 at 3", "0.00298 at 17", "0.00021 at 105"]);
    }

    #[test]
    fn spacing_gaps_and_constants_are_allowed_for() {
        assert_eq!(largest_error("d6*10+5").unwrap(), "0.08537 at 15");
        assert_eq!(largest_error("7"), None);
    }
}
