//! An observed frequency, its confidence interval, and how many trials a given precision takes.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use statrs::distribution::{ContinuousCDF, Normal};

use super::chances::checked_probability;
use crate::text::quoted;

/// How often something happened in a number of trials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Estimate {
    count: u64,
    trials: u64,
}

impl Estimate {
    /// `count` successes in `trials` trials.
    ///
    /// # Panics
    ///
    /// If `count` is more than `trials`.
    pub fn new(count: u64, trials: u64) -> Self {
        assert!(count <= trials, "{count} successes in {trials} trials");
        Self { count, trials }
    }

    /// How many trials succeeded.
    pub fn count(self) -> u64 {
        self.count
    }

    /// How many trials there were.
    pub fn trials(self) -> u64 {
        self.trials
    }

    /// The share that succeeded, or 0 before the first trial.
    pub fn value(self) -> f64 {
        self.count as f64 / self.trials.max(1) as f64
    }

    /// The 95% Wilson interval for the true probability, if the trials were independent.
    pub fn interval(self) -> RangeInclusive<f64> {
        let z = Confidence::USUAL.z();
        let trials = self.trials as f64;
        // Wilson's lower end, rearranged so that a count of 0 gives exactly 0.
        let lower_end = |count: f64| {
            let spread = z * (z * z / 4.0 + count * (trials - count) / trials.max(1.0)).sqrt();
            count * count / (trials.max(1.0) * (count + z * z / 2.0 + spread))
        };
        let low = lower_end(self.count as f64);
        // By symmetry, the upper end for successes comes from the lower end for failures.
        let high = 1.0 - lower_end((self.trials - self.count) as f64);
        low..=high
    }
}

/// How close an estimate should come, in percentage points.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Tolerance(f64);

/// How often a statement should hold, in percent.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Confidence(f64);

/// A text is not a [`Tolerance`] or a [`Confidence`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not {allowed}", quoted(text))]
pub struct OutOfRange {
    text: String,
    allowed: &'static str,
}

impl Tolerance {
    /// The tolerances of a textbook table: 1, 0.1 and 0.01 points.
    pub const USUAL: [Self; 3] = [Self(1.0), Self(0.1), Self(0.01)];
}

impl Confidence {
    /// The usual level, 95%.
    pub const USUAL: Self = Self(95.0);

    /// How many standard deviations either side of the mean hold this much of a normal curve.
    pub fn z(self) -> f64 {
        -Normal::standard().inverse_cdf((100.0 - self.0) / 200.0)
    }
}

/// How many trials bring an estimate of `chance` within the tolerance, with the given confidence.
///
/// This is the normal approximation, n = z² p (1 − p) / tolerance², rounded up.
///
/// # Panics
///
/// If `chance` is not from 0 to 1.
pub fn rolls_needed(chance: f64, tolerance: Tolerance, confidence: Confidence) -> u64 {
    let chance = checked_probability(chance);
    let ratio = confidence.z() / (tolerance.0 / 100.0);
    ((ratio * ratio * chance * (1.0 - chance)).ceil() as u64).max(1)
}

fn read_percentage(
    text: &str,
    range: RangeInclusive<f64>,
    allowed: &'static str,
) -> Result<f64, OutOfRange> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    number.filter(|n| range.contains(n)).ok_or_else(|| OutOfRange { text: text.into(), allowed })
}

impl FromStr for Tolerance {
    type Err = OutOfRange;

    fn from_str(text: &str) -> Result<Self, OutOfRange> {
        let allowed = "a number of percentage points from 0.000001 to 100, such as 0.1";
        read_percentage(text, 1e-6..=100.0, allowed).map(Self)
    }
}

impl FromStr for Confidence {
    type Err = OutOfRange;

    /// Values below 1 are refused, so that 0.95 is not read as 0.95%.
    fn from_str(text: &str) -> Result<Self, OutOfRange> {
        let allowed = "a percentage from 1 to 99.9999999, such as 95";
        read_percentage(text, 1.0..=99.999_999_9, allowed).map(Self)
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_interval_matches_a_worked_example() {
        let interval = Estimate::new(27, 1000).interval();
        assert_eq!(format!("{interval:.4?}"), "0.0186..=0.0390");
    }

    #[test]
    fn wilson_interval_reaches_the_ends_exactly() {
        assert_eq!(format!("{:.4?}", Estimate::new(0, 10).interval()), "0.0000..=0.2775");
        assert_eq!(*Estimate::new(0, 10).interval().start(), 0.0);
        assert_eq!(*Estimate::new(10, 10).interval().end(), 1.0);
        assert_eq!(Estimate::default().interval(), 0.0..=1.0);
    }

    #[test]
    fn rolls_needed_matches_the_known_values() {
        let needed = Tolerance::USUAL.map(|t| rolls_needed(1.0 / 36.0, t, Confidence::USUAL));
        assert_eq!(needed, [1038, 103_744, 10_374_311]);
    }

    #[test]
    #[should_panic(expected = "50 is not a probability")]
    fn rolls_needed_takes_a_probability_and_not_a_percentage() {
        rolls_needed(50.0, Tolerance::USUAL[0], Confidence::USUAL);
    }

    #[test]
    fn percentages_out_of_range_are_refused() {
        for text in ["0", "-1", "nan", "inf", "abc", "101", ""] {
            assert!(text.parse::<Tolerance>().is_err() && text.parse::<Confidence>().is_err());
        }
        assert!("100".parse::<Confidence>().is_err() && "0.95".parse::<Confidence>().is_err());
    }
}
