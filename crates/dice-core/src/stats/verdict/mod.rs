//! The test of fairness: are these rolls surprising for fair dice, and what could it have missed?

mod categories;

use super::Fit;
use super::fit::{self, MIN_EXPECTED};
use super::null_distribution::{self, NullDistribution};
use super::outlier::{self, Outlier};
use super::power::{self, Bias, Criterion, SIGNIFICANCE};
use super::tally::Tally;
use crate::text::commas;
use crate::{Seed, Seeded};
pub use categories::Categories;

/// How many sets of fair rolls a simulated p-value comes from.
const SIMULATED_SETS: u32 = 10_000;
/// Up to this many real rolls of equally likely results are never pooled.
const MAX_UNPOOLED: u64 = 500;
/// The test sees nothing inside a row such as `7+`. With more chance in it, passing means nothing.
const MAX_OPEN_CHANCE: f64 = 0.9;

/// Counts are too even if fair dice come as close to the expected ones less often than this.
pub const TOO_EVEN: f64 = 0.01;

/// Pearson's goodness-of-fit test of some rolls against the exact odds.
///
/// ```
/// use dice_core::exact::Distribution;
/// use dice_core::simulate::Tally;
/// use dice_core::stats::{Categories, Origin, Verdict};
/// use dice_core::{Seed, Sides};
///
/// // Rudolf Wolf's red die.
/// let mut rolls = Tally::default();
/// for (face, count) in (1..).zip([3407, 3631, 3176, 2916, 3448, 3422]) {
///     rolls.record(face, count);
/// }
/// let faces = Categories::of(&Distribution::sum_of(1, Sides::SIX))?;
/// let verdict = Verdict::new(faces, &rolls, Origin::Observed, Seed(1))?;
/// assert!(verdict.is_surprising());
/// assert_eq!(verdict.outliers()[0].bin.to_string(), "4");
/// # Ok::<(), dice_core::stats::NoVerdict>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verdict {
    categories: Categories,
    counts: Vec<u64>,
    test: Test,
}

/// What the test found, and how it decides.
#[derive(Clone, Debug)]
struct Test {
    chi_square: f64,
    p_value: f64,
    /// How often fair dice give a statistic this small or smaller.
    lower_tail: f64,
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

impl Method {
    /// Its name in JSON and CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::ChiSquare(_) => "chi-square",
            Self::Exact => "exact",
            Self::Simulated(_) => "simulated",
        }
    }
}

/// Where some rolls came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A simulation.
    Simulated,
    /// Real dice, which may be loaded. Pooling each face with its neighbour would pass a d20 that
    /// never rolls odd, so up to 500 real rolls of equally likely results are never pooled.
    Observed,
}

/// Why some rolls cannot be tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoVerdict {
    /// The tally is empty.
    #[error("there are no rolls")]
    NoRolls,
    /// The exact odds are past the limit on work.
    #[error("there are no exact odds")]
    NoExactOdds,
    /// There is just one category.
    #[error("there is only one result to count")]
    OneResult,
    /// Not even the least likely tally would have a p-value under 5%.
    #[error("the rolls are so few that no results could fail the test")]
    TooFewRolls,
    /// Many waits are this long or longer, and their chances are known only all together.
    #[error("the chances of the waits from {} up are too costly to work out", commas(*.0))]
    LargeTail(i64),
    /// A tally counts this result and all higher ones together, and few rolls are expected below it.
    #[error("nearly all of the chance is in the row {0}+; record those results one by one")]
    LargeOpenRow(i64),
    /// This result came up, and is in no category.
    #[error("the dice cannot roll {0}")]
    ImpossibleRoll(i64),
}

impl Verdict {
    /// Tests the rolls. The seed is used only for a [`Method::Simulated`].
    ///
    /// # Errors
    ///
    /// If a roll is impossible, or if the test could not have failed whatever was rolled.
    pub fn new(
        categories: Categories,
        tally: &Tally,
        origin: Origin,
        seed: Seed,
    ) -> Result<Self, NoVerdict> {
        let counts = categories.counts(tally)?;
        let chances = &categories.chances;
        let rolls = tally.trials();
        if rolls == 0 {
            return Err(NoVerdict::NoRolls);
        } else if chances.len() < 2 {
            return Err(NoVerdict::OneResult);
        }

        let expected = chances.iter().map(|chance| chance * rolls as f64);
        let is_uniform = chances.iter().all(|&chance| chance == chances[0]);
        let is_sparse = expected.clone().all(|expected| expected < MIN_EXPECTED);
        let must_not_pool =
            origin == Origin::Observed && is_uniform && is_sparse && rolls <= MAX_UNPOOLED;
        let test = match Fit::of(counts.iter().copied().zip(expected)) {
            Some(fit) if !must_not_pool => Test::by_chi_square(fit, chances, &counts),
            _ if categories.open_end().is_some() => {
                return Self::of_few_waits(categories, tally, seed);
            }
            _ => Test::unpooled(chances, &counts, seed)?,
        };
        Ok(Self { categories, counts, test })
    }

    /// Tests results with no upper end that are too few for the chi-square distribution. The short
    /// waits are the likeliest, so one by one, waits that are all far too short would always pass.
    fn of_few_waits(categories: Categories, tally: &Tally, seed: Seed) -> Result<Self, NoVerdict> {
        let categories = categories.in_fifths();
        let counts = categories.counts(tally)?;
        let test = Test::unpooled(&categories.chances, &counts, seed)?;
        let verdict = Self { categories, counts, test };
        match verdict.categories.open_end() {
            Some((first, chance)) if chance > MAX_OPEN_CHANCE && !verdict.is_surprising() => {
                Err(NoVerdict::LargeOpenRow(first))
            }
            _ => Ok(verdict),
        }
    }

    /// How many categories there are, before any pooling.
    pub fn category_count(&self) -> usize {
        self.counts.len()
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

    /// Whether the counts are closer to the expected ones than all but [`TOO_EVEN`] of random
    /// tallies are. Made-up counts often are.
    pub fn is_too_even(&self) -> bool {
        self.test.lower_tail < TOO_EVEN
    }

    /// The category that is furthest from its expected count, and up to two more if they are
    /// surprising too.
    pub fn outliers(&self) -> Vec<Outlier> {
        outlier::find(&self.categories, &self.counts)
    }

    /// The smallest bias that this test detects four times in five with this many rolls, or `None`
    /// if it detects none. For a simulated p-value the power is simulated too, to about 0.01.
    pub fn least_bias_caught(&self) -> Option<Bias> {
        let rolls = self.counts.iter().sum();
        power::smallest_detected(&self.categories, rolls, self.test.criterion)
    }
}

impl Test {
    fn by_chi_square(fit: Fit, chances: &[f64], counts: &[u64]) -> Self {
        // The smooth curve gives a perfect fit no chance at all, though 5 heads in 10 are common.
        let lower_tail = 1.0 - fit.p_value + fit::chance_of_counts(chances, counts);
        Self {
            chi_square: fit.chi_square,
            p_value: fit.p_value,
            lower_tail,
            method: Method::ChiSquare(fit.degrees_of_freedom),
            criterion: Criterion::ChiSquare,
        }
    }

    fn unpooled(chances: &[f64], counts: &[u64], seed: Seed) -> Result<Self, NoVerdict> {
        let rolls = counts.iter().sum();
        // No simulation reaches this batch, so these rolls are independent of those under test.
        let mut roller = Seeded::for_batch(seed, u64::MAX);
        let null = NullDistribution::new(chances, rolls, SIMULATED_SETS, &mut roller);
        if null.p_value(null_distribution::largest_statistic(chances, rolls)) >= SIGNIFICANCE {
            return Err(NoVerdict::TooFewRolls);
        }
        let chi_square = null_distribution::statistic(chances, counts);
        Ok(Self {
            chi_square,
            p_value: null.p_value(chi_square),
            lower_tail: null.lower_tail(chi_square),
            method: null.simulated_sets().map_or(Method::Exact, Method::Simulated),
            criterion: Criterion::Unpooled { critical: null.critical_value(SIGNIFICANCE), seed },
        })
    }
}

/// `{"chi_square": 13.4, "degrees_of_freedom": 5, "p_value": 0.0199, "method": "chi-square"}`
impl serde::Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let degrees = match self.method() {
            Method::ChiSquare(degrees) => Some(degrees),
            Method::Exact | Method::Simulated(_) => None,
        };
        let mut fields = serializer.serialize_struct("Verdict", 4)?;
        fields.serialize_field("chi_square", &self.chi_square())?;
        fields.serialize_field("degrees_of_freedom", &degrees)?;
        fields.serialize_field("p_value", &self.p_value())?;
        fields.serialize_field("method", self.method().name())?;
        fields.end()
    }
}

#[cfg(test)]
mod tests;
