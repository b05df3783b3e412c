//! Are these rolls surprising for fair dice? The test, the strays, and what it could have missed.

use super::chances::chances;
use super::few::{self, Law};
use super::fit::ENOUGH;
use super::power::{self, Bias, LEVEL};
use super::{Binomial, Fit};
use crate::Seed;
use crate::exact::Distribution;
use crate::stats::tally::Tally;

/// Pearson's test of some rolls against the exact odds.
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
/// assert_eq!(verdict.strays()[0].result(), 4);
/// ```
#[derive(Clone, Debug)]
pub struct Verdict {
    results: Vec<i64>,
    chances: Vec<f64>,
    counts: Vec<u64>,
    rolls: u64,
    chi_square: f64,
    p_value: f64,
    method: Method,
    /// The most that the statistic may be without surprise, where chi-square does not say.
    critical: Option<f64>,
}

/// Where a p-value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The chi-square curve with so many degrees of freedom, after pooling as [`Fit`] does.
    ChiSquare(u64),
    /// Every way that so few rolls can fall.
    Exact,
    /// So many sets of fair rolls, drawn from the seed.
    Simulated(u32),
}

/// A result whose count is far from the expected one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stray {
    result: i64,
    count: u64,
    expected: f64,
    p_value: f64,
}

impl Verdict {
    /// Returns `None` where there is no test: with no rolls, with only one possible result, or with
    /// a roll that the dice cannot give. The seed serves only a [`Method::Simulated`].
    pub fn of(odds: &Distribution, tally: &Tally, seed: Seed) -> Option<Self> {
        Self::new(odds, tally, seed, 0)
    }

    /// The same, for dice that may really be loaded. Pooling each face with its neighbour would pass
    /// a d20 that never rolls odd, so up to 500 rolls of equally likely results are never pooled.
    pub fn of_real_rolls(odds: &Distribution, tally: &Tally, seed: Seed) -> Option<Self> {
        Self::new(odds, tally, seed, 500)
    }

    fn new(odds: &Distribution, tally: &Tally, seed: Seed, most_unpooled: u64) -> Option<Self> {
        let ((results, chances), rolls) = (chances(odds), tally.trials());
        let counts: Vec<u64> = results.iter().map(|&result| tally.count(result)).collect();
        if rolls == 0 || results.len() < 2 || counts.iter().sum::<u64>() < rolls {
            return None;
        }
        let expected = chances.iter().map(|chance| chance * rolls as f64);
        let is_even = chances.iter().all(|&chance| chance == chances[0]);
        let may_pool =
            rolls > most_unpooled || !is_even || expected.clone().any(|due| due >= ENOUGH);
        let (chi_square, p_value, method, critical) = if let Some(fit) =
            Fit::of(counts.iter().copied().zip(expected)).filter(|_| may_pool)
        {
            (fit.chi_square, fit.p_value, Method::ChiSquare(fit.degrees_of_freedom), None)
        } else {
            let (law, seen) = (Law::of(&chances, rolls, seed), few::statistic(&chances, &counts));
            let method = if law.is_exact { Method::Exact } else { Method::Simulated(few::DRAWS) };
            (seen, law.p_value(seen), method, Some(law.critical(LEVEL)))
        };
        Some(Self { results, chances, counts, rolls, chi_square, p_value, method, critical })
    }

    /// Pearson's statistic.
    pub fn chi_square(&self) -> f64 {
        self.chi_square
    }

    /// How often fair dice stray at least this far.
    pub fn p_value(&self) -> f64 {
        self.p_value
    }

    /// How the p-value was found.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether the p-value is under 5%. If it is not, the dice may still be biased: see
    /// [`Self::least_bias_caught`].
    pub fn is_surprising(&self) -> bool {
        self.p_value < LEVEL
    }

    /// The result that strays most, and up to two more if they are surprising too.
    pub fn strays(&self) -> Vec<Stray> {
        let rolls = self.rolls as f64;
        // The likelihood ratio is a quick way to find the few that deserve an exact tail.
        let part = |seen: f64, due: f64| if seen > 0.0 { seen * (seen / due).ln() } else { 0.0 };
        let mut ranked: Vec<(f64, usize)> = (0..self.results.len())
            .map(|place| {
                let (seen, due) = (self.counts[place] as f64, self.chances[place] * rolls);
                (part(seen, due) + part(rolls - seen, rolls - due), place)
            })
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Of two results, each only mirrors the other.
        let looks = if ranked.len() == 2 { 1 } else { ranked.len() };
        let stray = |&(_, place): &(f64, usize)| {
            let (fair, count) =
                (Binomial::new(self.rolls, self.chances[place]), self.counts[place]);
            let p_value = (fair.p_value(count) * looks as f64).min(1.0);
            Stray { result: self.results[place], count, expected: fair.mean(), p_value }
        };
        let mut strays: Vec<Stray> = ranked.iter().take(looks.min(8)).map(stray).collect();
        strays.sort_by(|a, b| a.p_value.total_cmp(&b.p_value));
        strays.truncate(strays.iter().filter(|stray| stray.is_surprising()).count().clamp(1, 3));
        strays
    }

    /// The least bias that this many rolls catch four times in five; `None` if they catch none.
    pub fn least_bias_caught(&self) -> Option<Bias> {
        power::least_caught(&self.results, &self.chances, self.rolls, self.critical)
    }

    /// A result that comes up a tenth too often, and the rolls that it takes to catch that.
    pub fn small_bias(&self) -> Option<Bias> {
        power::small(&self.results, &self.chances)
    }
}

impl Stray {
    /// The result.
    pub fn result(self) -> i64 {
        self.result
    }

    /// How many times it came up.
    pub fn count(self) -> u64 {
        self.count
    }

    /// How many times it would on average.
    pub fn expected(self) -> f64 {
        self.expected
    }

    /// At most how often fair dice have any result that strays so far: the exact binomial
    /// p-value, times the number of results looked at (Bonferroni's correction).
    pub fn p_value(self) -> f64 {
        self.p_value
    }

    /// Whether that is under 5%.
    pub fn is_surprising(self) -> bool {
        self.p_value < LEVEL
    }
}

/// `{"chi_square": 13.4, "degrees_of_freedom": 5, "p_value": 0.0199, "method": "chi-square"}`
impl serde::Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let (method, degrees) = match self.method {
            Method::ChiSquare(degrees) => ("chi-square", Some(degrees)),
            Method::Exact => ("exact", None),
            Method::Simulated(_) => ("simulated", None),
        };
        let mut fields = serializer.serialize_struct("Verdict", 4)?;
        fields.serialize_field("chi_square", &self.chi_square)?;
        fields.serialize_field("degrees_of_freedom", &degrees)?;
        fields.serialize_field("p_value", &self.p_value)?;
        fields.serialize_field("method", method)?;
        fields.end()
    }
}

#[cfg(test)]
mod tests;
