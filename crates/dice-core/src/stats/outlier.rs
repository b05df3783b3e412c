//! The results whose counts are furthest from what fair dice would give.

use super::power::SIGNIFICANCE;
use super::{Bin, Binomial, Categories};
use crate::sort;

/// The most results that get an exact binomial test and are reported.
const MAX_TESTED: usize = 8;
const MAX_REPORTED: usize = 3;

/// A category whose count is far from the expected one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlier {
    /// Its results.
    pub bin: Bin,
    /// How many times it came up.
    pub count: u64,
    /// How many times it would come up on average.
    pub expected: f64,
    /// An upper bound on the probability that fair dice have any count this far from the expected
    /// one: the exact binomial p-value, times the number of categories (Bonferroni's correction).
    p_value: f64,
}

impl Outlier {
    /// Whether it is significant at 5%, after allowing for how many categories there are.
    pub fn is_surprising(self) -> bool {
        self.p_value < SIGNIFICANCE
    }
}

/// The most extreme category, and the next ones if they are surprising too.
pub(super) fn find(categories: &Categories, counts: &[u64]) -> Vec<Outlier> {
    let Categories { bins, chances } = categories;
    let rolls: u64 = counts.iter().sum();
    let fair = |index: usize| Binomial::new(rolls, chances[index]);
    // The likelihood ratio is a quick way to find the few that deserve an exact test.
    let ratio = |index| log_likelihood_ratio(counts[index], fair(index).mean(), rolls);
    let mut ranked = Vec::from_iter((0..bins.len()).map(|index| (index, ratio(index))));
    sort::by(&mut ranked, |a, b| b.1.total_cmp(&a.1));

    // With two results, one count determines the other, so there is only one test.
    let comparisons = if bins.len() == 2 { 1 } else { bins.len() };
    let outlier = |&(index, _): &(usize, f64)| Outlier {
        bin: bins[index],
        count: counts[index],
        expected: fair(index).mean(),
        p_value: (fair(index).p_value(counts[index]) * comparisons as f64).min(1.0),
    };
    let mut outliers = Vec::from_iter(ranked.iter().take(comparisons.min(MAX_TESTED)).map(outlier));
    sort::by(&mut outliers, |a, b| a.p_value.total_cmp(&b.p_value));
    let surprising = outliers.iter().filter(|outlier| outlier.is_surprising()).count();
    outliers.truncate(surprising.clamp(1, MAX_REPORTED));
    outliers
}

/// How much better a binomial count is explained by its own share than by the expected one.
fn log_likelihood_ratio(count: u64, expected: f64, rolls: u64) -> f64 {
    let term = |observed: u64, expected: f64| match observed as f64 {
        0.0 => 0.0,
        observed => observed * (observed / expected).ln(),
    };
    term(count, expected) + term(rolls - count, rolls as f64 - expected)
}
