//! The binomial distribution: how many times an event comes up in a number of trials.

use std::iter::successors;
use std::ops::RangeInclusive;

use super::Confidence;
use super::chances::checked_probability;
use super::normal::normal_tail;
use crate::sort;

/// The number of successes in independent trials that each have the same chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binomial {
    trials: u64,
    chance: f64,
}

impl Binomial {
    /// The successes in `trials` trials that each succeed with this chance.
    ///
    /// # Panics
    ///
    /// If `chance` is not from 0 to 1, allowing for rounding in a sum of chances.
    pub fn new(trials: u64, chance: f64) -> Self {
        Self { trials, chance: checked_probability(chance) }
    }

    /// The expected count.
    pub fn mean(self) -> f64 {
        self.trials as f64 * self.chance
    }

    /// The standard deviation of the count.
    pub fn deviation(self) -> f64 {
        (self.mean() * (1.0 - self.chance)).sqrt()
    }

    /// The middle counts that at least 95% of runs give: at most 2.5% are lower, and at most 2.5%
    /// are higher.
    ///
    /// Once the deviation passes 1,000, the normal approximation is used. It is right to within
    /// one count.
    pub fn likely_range(self) -> RangeInclusive<u64> {
        if self.deviation() > 1000.0 {
            let margin = Confidence::USUAL.z() * self.deviation();
            return (self.mean() - margin).round() as u64..=(self.mean() + margin).round() as u64;
        }
        let mut terms: Vec<(u64, f64)> = self.terms().collect();
        sort::by_key(&mut terms, |&(count, _)| count);
        let tail = 0.025 * terms.iter().map(|(_, weight)| weight).sum::<f64>();
        first_past(tail, terms.iter())..=first_past(tail, terms.iter().rev())
    }

    /// The chance of a count outside `counts`. Below about 1e-20 it is 0.
    ///
    /// It is summed term by term until the deviation passes a million, and then taken from the
    /// normal approximation.
    pub fn chance_outside(self, counts: &RangeInclusive<u64>) -> f64 {
        if self.deviation() > 1e6 {
            let z = |count: f64| (count - self.mean()) / self.deviation();
            let below = normal_tail(-z(*counts.start() as f64 - 0.5));
            let above = normal_tail(z(*counts.end() as f64 + 0.5));
            return (below + above).min(1.0);
        }
        let mut outside = 0.0;
        let mut all = 0.0;
        for (count, weight) in self.terms() {
            all += weight;
            if !counts.contains(&count) {
                outside += weight;
            }
        }
        outside / all
    }

    /// The two-sided p-value of a count: twice the smaller tail.
    pub(super) fn p_value(self, count: u64) -> f64 {
        let tail = if self.deviation() > 1000.0 {
            normal_tail(((count as f64 - self.mean()).abs() - 0.5) / self.deviation())
        } else {
            let outside = |counts: RangeInclusive<u64>| self.chance_outside(&counts);
            let at_most = count.checked_add(1).map_or(1.0, |next| outside(next..=u64::MAX));
            let at_least = count.checked_sub(1).map_or(1.0, |previous| outside(0..=previous));
            at_most.min(at_least)
        };
        (2.0 * tail).min(1.0)
    }

    /// Counts with their probabilities, which add up to 1. If the counts that matter are many,
    /// these are points of a fine grid on the normal curve.
    pub(super) fn probabilities(self) -> Vec<(f64, f64)> {
        let mut weights: Vec<(f64, f64)> = if self.deviation() > 40.0 {
            let point = |z: f64| (self.mean() + z * self.deviation(), (-z * z / 2.0).exp());
            (-200..=200).map(|step| point(f64::from(step) / 50.0)).collect()
        } else {
            let terms = self.terms().filter(|&(_, weight)| weight > 1e-15);
            terms.map(|(count, weight)| (count as f64, weight)).collect()
        };
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        weights.iter_mut().for_each(|(_, weight)| *weight /= total);
        weights
    }

    /// Each count that matters, from the mode outward, with its probability relative to the mode's.
    /// Working by ratios avoids factorials, which lose their precision long before 10^12 trials.
    fn terms(self) -> impl Iterator<Item = (u64, f64)> {
        const NEGLIGIBLE: f64 = 1e-24;
        let trials = self.trials;
        let odds = self.chance / (1.0 - self.chance);
        // P(count + 1) / P(count)
        let ratio = move |count: u64| odds * (trials - count) as f64 / (count + 1) as f64;
        let mode = (((trials as f64 + 1.0) * self.chance) as u64).min(trials);
        let upward = successors(Some((mode, 1.0)), move |&(count, weight)| {
            (count < trials && weight > NEGLIGIBLE).then(|| (count + 1, weight * ratio(count)))
        });
        let downward = successors(Some((mode, 1.0)), move |&(count, weight)| {
            (count > 0 && weight > NEGLIGIBLE).then(|| (count - 1, weight / ratio(count - 1)))
        });
        upward.chain(downward.skip(1))
    }
}

/// The first count at which the running total of the weights passes `tail`.
fn first_past<'a>(tail: f64, terms: impl Iterator<Item = &'a (u64, f64)>) -> u64 {
    let mut total = 0.0;
    for &(count, weight) in terms {
        total += weight;
        if total > tail {
            return count;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn likely_range_leaves_at_most_its_share_in_each_tail() {
        assert_eq!(Binomial::new(1000, 1.0 / 36.0).likely_range(), 18..=38);
        assert_eq!(Binomial::new(100, 0.5).likely_range(), 40..=60);
        assert_eq!(Binomial::new(1, 1.0 / 6.0).likely_range(), 0..=1);
        assert_eq!(Binomial::new(50, 0.0).likely_range(), 0..=0);
        assert_eq!(Binomial::new(50, 1.0).likely_range(), 50..=50);
    }

    #[test]
    fn the_normal_curve_agrees_with_the_sum_where_it_takes_over() {
        let large = Binomial::new(40_000_000, 1.0 / 36.0);
        assert!((large.chance_outside(&large.likely_range()) - 0.05).abs() < 2e-4);
    }

    #[test]
    fn a_chance_must_be_a_probability() {
        for chance in [1.5, -0.1, f64::NAN] {
            assert!(std::panic::catch_unwind(|| Binomial::new(10, chance)).is_err(), "{chance}");
        }
        assert_eq!(Binomial::new(10, 1.0 + 1e-15).likely_range(), 10..=10);
    }

    #[test]
    fn the_largest_number_of_trials_is_handled() {
        assert_eq!(Binomial::new(u64::MAX, 0.0).likely_range(), 0..=0);
        assert_eq!(Binomial::new(u64::MAX, 1.0).p_value(u64::MAX), 1.0);
        let coin = Binomial::new(u64::MAX, 0.5);
        assert!((coin.chance_outside(&coin.likely_range()) - 0.05).abs() < 1e-4);
    }

    #[test]
    fn a_p_value_doubles_the_smaller_tail() {
        let p_values = [0, 1, 5, 9].map(|heads| Binomial::new(10, 0.5).p_value(heads) * 1024.0);
        assert_eq!(p_values.map(f64::round), [2.0, 22.0, 1024.0, 22.0]);
        let large = Binomial::new(100_000_000, 0.5).p_value(50_009_800);
        assert_eq!(format!("{large:.3}"), "0.050");
    }

    #[test]
    fn a_million_craps_games_miss_the_rubric_at_the_known_rate() {
        let missed = Binomial::new(1_000_000, 244.0 / 495.0).chance_outside(&(492_000..=494_000));
        assert_eq!(format!("{missed:.5}"), "0.04753");
    }
}
