//! The normal approximation to the odds of some dice, and its largest error.

use num_integer::Integer;
use statrs::distribution::{ContinuousCDF, Normal};

use super::chances::chances;
use crate::exact::Distribution;

/// The most that a tail may hold, for the listed results to give the mean and the errors.
const MAX_HIDDEN_CHANCE: f64 = 1e-8;

/// The normal curve with a distribution's mean and standard deviation.
///
/// Its chance of a result is its area from halfway to the result below to halfway to the one above
/// (the continuity correction).
#[derive(Clone, Copy, Debug)]
pub struct NormalCurve {
    /// Results are measured from the lowest, so that large ones keep their precision.
    origin: i64,
    mean: f64,
    deviation: f64,
    /// Any two results differ by a multiple of this.
    spacing: i128,
    largest_error: (i64, f64),
}

impl NormalCurve {
    /// Returns `None` if only one result is possible, or if a tail hides more than a negligible
    /// chance, as that of a waiting time does.
    pub fn of(odds: &Distribution) -> Option<Self> {
        let (results, chances) = chances(odds);
        let origin = odds.min();
        let offsets = results.iter().map(|&result| i128::from(result) - i128::from(origin));
        let spacing = offsets.clone().fold(0, |spacing, offset| offset.gcd(&spacing));
        let hidden_chance = odds.tail().and(chances.last().copied()).unwrap_or(0.0);
        if spacing == 0 || hidden_chance > MAX_HIDDEN_CHANCE {
            return None;
        }
        let weighted = offsets.map(|offset| offset as f64).zip(&chances);
        let mean: f64 = weighted.clone().map(|(offset, chance)| offset * chance).sum();
        let variance: f64 = weighted.map(|(offset, chance)| (offset - mean).powi(2) * chance).sum();
        let deviation = variance.sqrt();
        let mut curve = Self { origin, mean, deviation, spacing, largest_error: (0, 0.0) };

        let possible = results.iter().copied().zip(chances.iter().copied());
        let impossible = curve.impossible_results_to_check(&results);
        for (result, exact) in possible.chain(impossible.into_iter().map(|result| (result, 0.0))) {
            let error = (curve.chance(result, result) - exact).abs();
            // Of two errors that differ only by rounding, the first is kept.
            if error > curve.largest_error.1 * (1.0 + 1e-9) {
                curve.largest_error = (result, error);
            }
        }
        Some(curve)
    }

    /// In a gap between results, or past an end, the curve is highest at an edge or at the mean.
    fn impossible_results_to_check(&self, results: &[i64]) -> Vec<i64> {
        let steps_to_mean = (self.mean / self.spacing as f64).round() as i128;
        let nearest_to_mean = i128::from(self.origin) + steps_to_mean * self.spacing;
        let neighbours =
            |&result: &i64| [-self.spacing, self.spacing].map(|step| i128::from(result) + step);
        let candidates = results.iter().flat_map(neighbours).chain([nearest_to_mean]);
        let candidates = candidates.filter_map(|result| i64::try_from(result).ok());
        candidates.filter(|result| results.binary_search(result).is_err()).collect()
    }

    /// The curve's chance of a result from `low` to `high`, which is 0 if `low` is the greater.
    pub fn chance(&self, low: i64, high: i64) -> f64 {
        let (low, high) = self.edges(low, high);
        (normal_tail(low) - normal_tail(high)).max(0.0)
    }

    /// Where the area of the results from `low` to `high` starts and ends, in standard deviations
    /// from the mean.
    pub fn edges(&self, low: i64, high: i64) -> (f64, f64) {
        let spacing = self.spacing as f64;
        let steps = |result: i64| (i128::from(result) - i128::from(self.origin)) as f64 / spacing;
        let z = |steps: f64| (steps * spacing - self.mean) / self.deviation;
        // An end that lies between two results stands for the nearest one inside.
        (z(steps(low).ceil() - 0.5), z(steps(high).floor() + 0.5))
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

    #[test]
    fn an_empty_range_has_no_chance() {
        let curve = NormalCurve::of(&Distribution::sum_of(2, crate::Sides::SIX)).unwrap();
        assert_eq!(curve.chance(9, 5), 0.0);
    }
}
