//! How often each result came up, in a simulation or in real rolls.
//!
//! It lives here because the statistical tests read it. Its public path is `simulate::Tally`.

mod counts;

use std::ops::AddAssign;

use num_bigint::{BigInt, BigUint};

use super::Estimate;
use crate::exact::{Event, Fraction};
use counts::Counts;

/// How often each result came up. Tallies are combined with `+=`.
///
/// ```
/// use dice_core::simulate::Tally;
///
/// let mut payoffs = Tally::default();
/// payoffs.record(-1, 3);
/// payoffs.record(2, 1);
/// assert_eq!(payoffs.trials(), 4);
/// assert_eq!(payoffs.mean().unwrap().to_string(), "-1/4");
/// ```
///
/// # Panics
///
/// Recording and adding panic if the number of trials would pass `u64::MAX`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counts: Counts,
    trials: u64,
    rejected: u64,
    failure: Option<String>,
}

impl Tally {
    /// Counts `times` more trials that gave `sum`.
    pub fn record(&mut self, sum: i64, times: u64) {
        if times > 0 && self.failure.is_none() {
            self.add_trials(times);
            self.counts.add(sum, times);
        }
    }

    /// Records each result with its count. For many results it is much faster than one by one.
    pub(crate) fn record_all(&mut self, counts: Vec<(i64, u64)>) {
        let trials = counts.iter().map(|&(_, times)| times).sum();
        *self += Self { counts: Counts::from_entries(counts), trials, ..Self::default() };
    }

    /// Counts `times` more trials that did not meet their condition.
    pub(crate) fn record_rejected(&mut self, times: u64) {
        if self.failure.is_none() {
            self.rejected += times;
        }
    }

    /// Records that a trial could not be finished, and drops the counts. They would be biased
    /// towards the trials that can.
    pub(crate) fn fail(&mut self, reason: String) {
        if self.failure.is_none() {
            *self = Self { failure: Some(reason), ..Self::default() };
        }
    }

    fn add_trials(&mut self, trials: u64) {
        self.trials = self.trials.checked_add(trials).expect("too many trials for one tally");
    }

    /// How many trials were counted. Rejected trials are not among them.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// How often the condition after `given` was met, among all trials, kept and rejected.
    pub fn condition_estimate(&self) -> Estimate {
        Estimate::new(self.trials, self.trials.saturating_add(self.rejected))
    }

    /// Why the simulation stopped early, if it did: a loop with `until` passed one of its limits.
    /// A tally with a failure holds no counts, and takes no more.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// How many trials gave this result.
    pub fn count(&self, sum: i64) -> u64 {
        self.counts.get(sum)
    }

    /// How often the event happened.
    pub fn estimate(&self, event: &Event) -> Estimate {
        let candidates = self.counts.within(event.sums());
        let matching = candidates.filter(|&(result, _)| event.contains(result));
        Estimate::new(matching.map(|(_, count)| count).sum(), self.trials)
    }

    /// The mean of the results, without rounding. `None` if there are no trials.
    pub fn mean(&self) -> Option<Fraction> {
        (self.trials > 0).then(|| Fraction::new(self.total(), self.trials))
    }

    /// The variance of the results, without rounding. It divides by the number of trials, not by
    /// one less. `None` if there are no trials.
    pub fn variance(&self) -> Option<Fraction> {
        let trials_squared = u128::from(self.trials).pow(2);
        (self.trials > 0).then(|| Fraction::new(self.scaled_variance(), trials_squared))
    }

    /// The square root of the [variance](Self::variance), to about twenty significant digits.
    pub fn deviation(&self) -> Option<Fraction> {
        const FRACTION_BITS: u32 = 68;
        let root = (self.scaled_variance() << (2 * FRACTION_BITS)).sqrt();
        (self.trials > 0).then(|| Fraction::new(root, BigUint::from(self.trials) << FRACTION_BITS))
    }

    /// The variance times the square of the number of trials, which is a whole number.
    fn scaled_variance(&self) -> BigInt {
        self.total_of_squares() * self.trials - BigInt::from(self.total()).pow(2)
    }

    /// The total of all results. Under 2^64 results of at most 2^63 cannot overflow it.
    fn total(&self) -> i128 {
        self.iter().map(|(result, count)| i128::from(result) * i128::from(count)).sum()
    }

    fn total_of_squares(&self) -> BigInt {
        // Big integers are slow, so they take only what overflows a `u128`.
        let mut small_part = 0u128;
        let mut large_part = BigInt::ZERO;
        for (result, count) in self.iter() {
            let square = u128::from(result.unsigned_abs()).pow(2);
            match square.checked_mul(count.into()).and_then(|term| term.checked_add(small_part)) {
                Some(sum) => small_part = sum,
                None => large_part += BigInt::from(square) * count,
            }
        }
        large_part + small_part
    }

    /// The results that came up, in rising order, each with its count.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, u64)> + ExactSizeIterator {
        self.counts.iter()
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        if let Some(reason) = other.failure {
            self.fail(reason);
        } else if self.failure.is_none() {
            self.add_trials(other.trials);
            self.record_rejected(other.rejected);
            self.counts.add_all(other.counts);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally_of(counts: &[(i64, u64)]) -> Tally {
        let mut tally = Tally::default();
        counts.iter().for_each(|&(result, times)| tally.record(result, times));
        tally
    }

    #[test]
    fn every_kind_of_event_is_estimated() {
        let tally = tally_of(&Vec::from_iter((-2..=12).map(|result| (result, 1))));
        for (event, count) in [("even", 8), ("odd", 7), ("7 or 11", 2), ("2,3,12", 3), ("10+", 3)] {
            assert_eq!(tally.estimate(&event.parse().unwrap()).count(), count, "{event}");
        }
    }

    #[test]
    fn the_mean_and_deviation_are_exact_for_any_results() {
        let textbook = tally_of(&[(2, 1), (4, 3), (5, 2), (7, 1), (9, 1)]);
        assert_eq!(textbook.mean(), Some(Fraction::from(5)));
        assert_eq!(textbook.variance(), Some(Fraction::from(4)));
        assert_eq!(textbook.deviation(), Some(Fraction::from(2)));

        let extreme = tally_of(&[(-i64::MAX, u64::MAX / 2), (i64::MAX, u64::MAX / 2)]);
        assert_eq!(extreme.mean(), Some(Fraction::from(0)));
        assert_eq!(extreme.deviation(), Some(Fraction::from(i128::from(i64::MAX))));

        assert_eq!((Tally::default().mean(), Tally::default().deviation()), (None, None));
    }

    #[test]
    #[should_panic(expected = "too many trials")]
    fn too_many_trials_panic() {
        tally_of(&[(1, u64::MAX), (2, 1)]);
    }

    #[test]
    fn a_failure_drops_the_counts_whichever_side_it_is_on() {
        let mut failed = tally_of(&[(1, 1)]);
        failed.fail("too long".into());
        assert_eq!((failed.trials(), failed.failure()), (0, Some("too long")));

        let mut failed_first = failed.clone();
        failed_first += tally_of(&[(2, 5)]);
        let mut failed_second = tally_of(&[(2, 5)]);
        failed_second += failed.clone();
        assert_eq!([failed_first, failed_second], [failed.clone(), failed]);
    }
}
