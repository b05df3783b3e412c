//! Pearson's chi-square test: how well observed counts fit the expected ones.

use std::ops::Range;

use statrs::distribution::{ChiSquared, ContinuousCDF};
use statrs::function::factorial::ln_factorial;

/// The result of comparing observed counts with expected ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// Pearson's statistic.
    pub chi_square: f64,
    /// One less than the number of categories after pooling.
    pub degrees_of_freedom: u64,
    /// How often chance alone gives a statistic at least this large.
    pub p_value: f64,
}

impl Fit {
    /// Tests categories of `(observed, expected)` counts. Neighbours are pooled until each expects
    /// at least 5. `None` means that this left fewer than two, which cannot be tested.
    ///
    /// # Panics
    ///
    /// If an expected count is negative, infinite or not a number.
    pub fn of(cells: impl IntoIterator<Item = (u64, f64)>) -> Option<Self> {
        let (observed, expected): (Vec<u64>, Vec<f64>) = cells.into_iter().unzip();
        for count in &expected {
            assert!((0.0..=f64::MAX).contains(count), "{count} is not an expected count");
        }
        let pools = pools(&expected, 1.0);
        let term = |pool: &Range<usize>| {
            let observed: u128 = observed[pool.clone()].iter().copied().map(u128::from).sum();
            let expected: f64 = expected[pool.clone()].iter().sum();
            (observed as f64 - expected).powi(2) / expected
        };
        let chi_square = pools.iter().map(term).sum();
        let degrees_of_freedom = (pools.len() as u64).checked_sub(1)?;
        let p_value = ChiSquared::new(degrees_of_freedom as f64).ok()?.sf(chi_square);
        Some(Self { chi_square, degrees_of_freedom, p_value })
    }
}

/// The multinomial probability of just these counts, pooled as the test pools them.
pub(super) fn chance_of_counts(chances: &[f64], counts: &[u64]) -> f64 {
    let rolls = counts.iter().sum();
    let mut logarithm = ln_factorial(rolls);
    for pool in pools(chances, rolls as f64) {
        let count = counts[pool.clone()].iter().sum();
        let chance: f64 = chances[pool].iter().sum();
        logarithm += count as f64 * chance.ln() - ln_factorial(count);
    }
    logarithm.exp()
}

/// The usual rule is an expected count of 5. The margin is for sums that round to just below it.
pub(super) const MIN_EXPECTED: f64 = 5.0 - 1e-9;

/// Runs of neighbouring categories that each expect at least 5, where a category expects `scale`
/// times its weight. What is left over joins the last run.
pub(super) fn pools(weights: &[f64], scale: f64) -> Vec<Range<usize>> {
    let mut pools: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    let mut expected = 0.0;
    for (index, weight) in weights.iter().enumerate() {
        expected += weight * scale;
        if expected >= MIN_EXPECTED {
            pools.push(start..index + 1);
            start = index + 1;
            expected = 0.0;
        }
    }
    if let Some(last) = pools.last_mut() {
        last.end = weights.len();
    }
    pools
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_a_worked_example() {
        let fit = Fit::of([5, 8, 9, 8, 10, 20].map(|count| (count, 10.0))).unwrap();
        assert_eq!(fit.degrees_of_freedom, 5);
        assert_eq!(format!("{:.1} {:.4}", fit.chi_square, fit.p_value), "13.4 0.0199");
    }

    #[test]
    fn small_categories_are_pooled_and_none_is_lost() {
        let fit = Fit::of([(1, 2.0), (5, 4.0), (3, 6.0), (4, 1.0)]).unwrap();
        assert_eq!((fit.degrees_of_freedom, fit.chi_square, fit.p_value), (1, 0.0, 1.0));
    }

    #[test]
    fn categories_that_expect_exactly_five_stand_alone() {
        for sides in 2..=200u32 {
            for pools in (2..=sides).filter(|pools| sides.is_multiple_of(*pools)) {
                let expected = f64::from(5 * pools) * (1.0 / f64::from(sides));
                let fit = Fit::of((0..sides).map(|_| (0, expected))).unwrap();
                assert_eq!(fit.degrees_of_freedom, u64::from(pools) - 1, "d{sides}");
            }
        }
        assert_eq!(Fit::of([(5, 4.999_999), (5, 5.000_001)]), None);
    }

    #[test]
    #[should_panic(expected = "NaN is not an expected count")]
    fn an_expected_count_must_be_a_number() {
        Fit::of([(5, 5.0), (5, 5.0), (5, f64::NAN)]);
    }

    #[test]
    fn too_few_rolls_give_no_verdict() {
        assert_eq!(Fit::of([(1, 0.5), (0, 0.5)]), None);
        assert_eq!(Fit::of([(9, 4.5), (0, 4.5)]), None);
    }
}
