//! The test of fairness: are these rolls surprising for fair dice, and what could it have missed?

use super::Fit;
use super::chances::chances;
use super::fit::MIN_EXPECTED;
use super::null_distribution::{self, NullDistribution};
use super::outlier::{self, Outlier};
use super::power::{self, Bias, Criterion, SIGNIFICANCE};
use super::tally::Tally;
use crate::exact::Distribution;
use crate::{Seed, Seeded};

/// How many sets of fair rolls a simulated p-value comes from.
const SIMULATED_SETS: u32 = 10_000;
/// Up to this many real rolls of equally likely results are never pooled.
const MAX_UNPOOLED: u64 = 500;

/// Pearson's goodness-of-fit test of some rolls against the exact odds.
///
/// ```
/// use dice_core::exact::Distribution;
/// use dice_core::simulate::Tally;
/// use dice_core::stats::Verdict;
/// use dice_core::{Seed, Sides};
///
/// // Rudolf Wolf's red die.
/// let mut rolls = Tally::default();
/// for (face, count) in (1..).zip([3407, 3631, 3176, 2916, 3448, 3422]) {
///     rolls.record(face, count);
/// }
/// let d6 = Distribution::sum_of(1, Sides::SIX);
/// let verdict = Verdict::of_real_rolls(&d6, &rolls, Seed(1)).unwrap();
/// assert!(verdict.is_surprising());
/// assert_eq!(verdict.outliers()[0].result(), 4);
/// ```
#[derive(Clone, Debug)]
pub struct Verdict {
    results: Vec<i64>,
    chances: Vec<f64>,
    counts: Vec<u64>,
    test: Test,
}

/// What the test found, and how it decides.
#[derive(Clone, Debug)]
struct Test {
    chi_square: f64,
    p_value: f64,
    method: Method,
    criterion: Criterion,
}

/// Where a p-value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The chi-square distribution with this many degrees of freedom, after pooling as [`Fit`] does.
    ChiSquare(u64),
    /// An enumeration of every tally that so few rolls can give.
    Exact,
    /// This many sets of fair rolls, simulated from the seed.
    Simulated(u32),
}

impl Verdict {
    /// Tests simulated rolls. The seed is used only for a [`Method::Simulated`].
    ///
    /// Returns `None` where there is no test: with no rolls, with only one possible result, or with
    /// a roll that the dice cannot give. The tail of a waiting time counts as one result.
    pub fn of(odds: &Distribution, tally: &Tally, seed: Seed) -> Option<Self> {
        Self::new(odds, tally, None, 0, seed)
    }

    /// The same, for dice that may really be loaded. Pooling each face with its neighbour would pass
    /// a d20 that never rolls odd, so up to 500 rolls of equally likely results are never pooled.
    pub fn of_real_rolls(odds: &Distribution, tally: &Tally, seed: Seed) -> Option<Self> {
        Self::new(odds, tally, None, MAX_UNPOOLED, seed)
    }

    /// As [`of_real_rolls`](Self::of_real_rolls), for a tally whose last row is "`from` or more".
    /// Every result from there up is pooled into one.
    pub fn of_open_ended(
        odds: &Distribution,
        tally: &Tally,
        from: i64,
        seed: Seed,
    ) -> Option<Self> {
        Self::new(odds, tally, Some(from), MAX_UNPOOLED, seed)
    }

    fn new(
        odds: &Distribution,
        tally: &Tally,
        open_ended: Option<i64>,
        max_unpooled: u64,
        seed: Seed,
    ) -> Option<Self> {
        let (mut results, mut chances) = chances(odds);
        let last = open_ended.into_iter().chain(odds.tail().map(|tail| tail.from())).min();
        if let Some(from) = last {
            let below = results.partition_point(|&result| result < from);
            let pooled = chances.drain(below..).reduce(|sum, chance| sum + chance)?;
            chances.push(pooled.min(1.0));
            results.truncate(below);
            results.push(from);
        }
        let mut counts = vec![0; results.len()];
        for (result, count) in tally.iter() {
            let result = last.map_or(result, |from| result.min(from));
            counts[results.binary_search(&result).ok()?] += count;
        }
        let rolls = tally.trials();
        if rolls == 0 || results.len() < 2 {
            return None;
        }

        let expected = chances.iter().map(|chance| chance * rolls as f64);
        let is_uniform = chances.iter().all(|&chance| chance == chances[0]);
        let is_sparse = expected.clone().all(|expected| expected < MIN_EXPECTED);
        let must_not_pool = is_uniform && is_sparse && rolls <= max_unpooled;
        let test = match Fit::of(counts.iter().copied().zip(expected)) {
            Some(fit) if !must_not_pool => Test::by_chi_square(fit),
            _ => Test::unpooled(&chances, &counts, seed),
        };
        Some(Self { results, chances, counts, test })
    }

    /// Pearson's statistic.
    pub fn chi_square(&self) -> f64 {
        self.test.chi_square
    }

    /// How often fair dice give a statistic at least this large.
    pub fn p_value(&self) -> f64 {
        self.test.p_value
    }

    /// How the p-value was found.
    pub fn method(&self) -> Method {
        self.test.method
    }

    /// Whether the p-value is under 5%. If it is not, the dice may still be biased: see
    /// [`Self::least_bias_caught`].
    pub fn is_surprising(&self) -> bool {
        self.p_value() < SIGNIFICANCE
    }

    /// The result that is furthest from its expected count, and up to two more if they are
    /// surprising too. An open-ended result stands for itself and all above it.
    pub fn outliers(&self) -> Vec<Outlier> {
        outlier::find(&self.results, &self.chances, &self.counts)
    }

    /// The smallest bias that this test detects four times in five with this many rolls, or `None`
    /// if it detects none. For a simulated p-value the power is simulated too, to about 0.01.
    pub fn least_bias_caught(&self) -> Option<Bias> {
        let rolls = self.counts.iter().sum();
        power::smallest_detected(&self.results, &self.chances, rolls, self.test.criterion)
    }

    /// A result that comes up a tenth too often, and the rolls that it takes to detect that.
    pub fn small_bias(&self) -> Option<Bias> {
        power::tenth_too_often(&self.results, &self.chances)
    }
}

impl Test {
    fn by_chi_square(fit: Fit) -> Self {
        Self {
            chi_square: fit.chi_square,
            p_value: fit.p_value,
            method: Method::ChiSquare(fit.degrees_of_freedom),
            criterion: Criterion::ChiSquare,
        }
    }

    fn unpooled(chances: &[f64], counts: &[u64], seed: Seed) -> Self {
        // No simulation reaches this batch, so these rolls are independent of those under test.
        let mut roller = Seeded::for_batch(seed, u64::MAX);
        let null = NullDistribution::new(chances, counts.iter().sum(), SIMULATED_SETS, &mut roller);
        let chi_square = null_distribution::statistic(chances, counts);
        Self {
            chi_square,
            p_value: null.p_value(chi_square),
            method: null.simulated_sets().map_or(Method::Exact, Method::Simulated),
            criterion: Criterion::Unpooled { critical: null.critical_value(SIGNIFICANCE), seed },
        }
    }
}

/// `{"chi_square": 13.4, "degrees_of_freedom": 5, "p_value": 0.0199, "method": "chi-square"}`
impl serde::Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let (method, degrees) = match self.method() {
            Method::ChiSquare(degrees) => ("chi-square", Some(degrees)),
            Method::Exact => ("exact", None),
            Method::Simulated(_) => ("simulated", None),
        };
        let mut fields = serializer.serialize_struct("Verdict", 4)?;
        fields.serialize_field("chi_square", &self.chi_square())?;
        fields.serialize_field("degrees_of_freedom", &degrees)?;
        fields.serialize_field("p_value", &self.p_value())?;
        fields.serialize_field("method", method)?;
        fields.end()
    }
}

#[cfg(test)]
mod tests;
