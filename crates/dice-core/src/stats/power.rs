//! The power of the test of fairness: the bias that it can detect.
//!
//! A bias makes one result likelier, and the others less likely in proportion. Given that result's
//! count, Pearson's statistic is a known term for it, plus a multiple of the statistic of the
//! remaining rolls, which are fair. So the power is a sum over the binomial counts of that result.
//! Unlike the noncentral chi-square approximation, this holds for a large bias too.

use std::collections::HashMap;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::fit::pools;
use super::normal::normal_tail;
use super::null_distribution::NullDistribution;
use super::{Bin, Binomial, Categories};
use crate::{Seed, Seeded};

/// The significance level: fair dice are called surprising this often.
pub const SIGNIFICANCE: f64 = 0.05;
/// A bias counts as detected if the test finds it this often.
const POWER: f64 = 0.8;

/// A bias: one category comes up too often, and the others less often in proportion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bias {
    /// The favoured category: the likeliest of those with a chance of at most a half.
    pub bin: Bin,
    /// Its chance on fair dice.
    pub fair: f64,
    /// Its chance on the biased dice.
    pub biased: f64,
}

/// How a test decides that rolls are surprising.
#[derive(Clone, Copy, Debug)]
pub(super) enum Criterion {
    /// By the chi-square distribution, after pooling.
    ChiSquare,
    /// By comparing the unpooled statistic with a critical value, which was exact or simulated.
    Unpooled { critical: f64, seed: Seed },
}

/// The smallest bias that this many rolls detect with this test.
pub(super) fn smallest_detected(
    categories: &Categories,
    rolls: u64,
    criterion: Criterion,
) -> Option<Bias> {
    let Categories { bins, chances } = categories;
    let favoured = favoured(chances)?;
    let fair = chances[favoured];
    let mut test = match criterion {
        Criterion::ChiSquare => SplitTest::pooled(chances, favoured, rolls)?,
        Criterion::Unpooled { critical, seed } => {
            SplitTest::unpooled(chances, favoured, rolls, critical, seed)
        }
    };
    // The search is over the logarithm of the extra chance, which may be of any size.
    let biased = |log: f64| (fair + log.exp()).min(1.0);
    let log = bisect(-35.0, 0.0, |log| test.power(biased(log)) >= POWER)?;
    Some(Bias { bin: bins[favoured], fair, biased: biased(log) })
}

fn favoured(chances: &[f64]) -> Option<usize> {
    let up_to_half = (0..chances.len()).filter(|&index| chances[index] <= 0.5);
    up_to_half.max_by(|&a, &b| chances[a].total_cmp(&chances[b]))
}

/// A test, split into the category that holds the favoured result and the rest.
struct SplitTest {
    rolls: u64,
    /// The fair chance of the favoured result, and of the category that it is pooled into.
    fair: f64,
    category: f64,
    critical: f64,
    rest: Rest,
}

/// How the statistic of the remaining rolls is distributed.
enum Rest {
    ChiSquare {
        degrees_of_freedom: usize,
    },
    /// Each tail is worked out once, and kept under the number of remaining rolls.
    Unpooled {
        chances: Vec<f64>,
        seed: Seed,
        tails: HashMap<u64, f64>,
    },
}

impl SplitTest {
    fn pooled(chances: &[f64], favoured: usize, rolls: u64) -> Option<Self> {
        let pools = pools(chances, rolls as f64);
        let degrees = pools.len().checked_sub(1).filter(|&degrees| degrees > 0)?;
        let pool = pools.into_iter().find(|pool| pool.contains(&favoured))?;
        let mean = degrees as f64;
        let is_rare = |value| chi_square_tail(degrees, value) < SIGNIFICANCE;
        Some(Self {
            rolls,
            fair: chances[favoured],
            category: chances[pool].iter().sum(),
            critical: bisect(mean - 1.0, mean - 1.0 + 10.0 * mean.sqrt(), is_rare)?,
            rest: Rest::ChiSquare { degrees_of_freedom: degrees - 1 },
        })
    }

    fn unpooled(chances: &[f64], favoured: usize, rolls: u64, critical: f64, seed: Seed) -> Self {
        let mut others = chances.to_vec();
        let fair = others.remove(favoured);
        others.iter_mut().for_each(|chance| *chance /= 1.0 - fair);
        let rest = Rest::Unpooled { chances: others, seed, tails: HashMap::new() };
        Self { rolls, fair, category: fair, critical, rest }
    }

    /// How often the test is surprised when the favoured result has the chance `biased`.
    fn power(&mut self, biased: f64) -> f64 {
        let outside_category = (1.0 - self.category) * (1.0 - biased) / (1.0 - self.fair);
        let counts = Binomial::new(self.rolls, 1.0 - outside_category).probabilities();
        let counts = counts.into_iter().filter(|&(_, probability)| probability > 1e-6);
        counts.map(|(count, probability)| probability * self.rejection_chance(count)).sum()
    }

    /// How often the test is surprised, given the count of the favoured category.
    fn rejection_chance(&mut self, count: f64) -> f64 {
        let fair = Binomial::new(self.rolls, self.category);
        let own_term = ((count - fair.mean()) / fair.deviation()).powi(2);
        let remaining = self.rolls as f64 - count;
        if own_term > self.critical {
            return 1.0;
        } else if remaining < 1.0 {
            return 0.0;
        }
        let needed = (self.critical - own_term) * (self.rolls as f64 - fair.mean()) / remaining;
        match &mut self.rest {
            Rest::ChiSquare { degrees_of_freedom } => chi_square_tail(*degrees_of_freedom, needed),
            Rest::Unpooled { chances, seed, tails } => {
                let remaining = remaining as u64;
                let tail = || unpooled_tail(chances, remaining, needed, *seed);
                *tails.entry(remaining).or_insert_with(tail)
            }
        }
    }
}

/// How often the statistic of this many fair rolls reaches `value`.
fn unpooled_tail(chances: &[f64], rolls: u64, value: f64, seed: Seed) -> f64 {
    // The power averages several of these, so a few hundred sets each put it within about 0.01.
    let sets = (100_000 / rolls).clamp(400, 4000) as u32;
    // No simulation of dice reaches these batches.
    let mut roller = Seeded::for_batch(seed, u64::MAX - rolls);
    NullDistribution::new(chances, rolls, sets, &mut roller).upper_tail(value)
}

fn chi_square_tail(degrees_of_freedom: usize, value: f64) -> f64 {
    let degrees = degrees_of_freedom as f64;
    if degrees > 30.0 {
        // The Wilson-Hilferty approximation, which is good to 0.001 here and far quicker.
        let variance = 2.0 / (9.0 * degrees);
        return normal_tail(((value / degrees).cbrt() - 1.0 + variance) / variance.sqrt());
    }
    // With no degrees of freedom the statistic is always 0.
    ChiSquared::new(degrees).map_or(0.0, |curve| curve.sf(value))
}

/// Finds by bisection where `holds` starts to be true. `None` if it is not true even at `high`.
fn bisect(mut low: f64, mut high: f64, mut holds: impl FnMut(f64) -> bool) -> Option<f64> {
    if !holds(high) {
        return None;
    }
    for _ in 0..16 {
        let middle = low.midpoint(high);
        if holds(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    Some(high)
}
