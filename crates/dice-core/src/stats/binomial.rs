//! The counts that chance allows, given the exact probability.

use std::ops::RangeInclusive;

use super::Confidence;
use super::normal::normal_tail;

/// The number of successes in independent trials that each have the same chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binomial {
    trials: u64,
    chance: f64,
}

impl Binomial {
    /// `chance` must be from 0 to 1.
    pub fn new(trials: u64, chance: f64) -> Self {
        Self { trials, chance }
    }

    /// The expected count.
    pub fn mean(self) -> f64 {
        self.trials as f64 * self.chance
    }

    /// The standard deviation of the count.
    pub fn deviation(self) -> f64 {
        (self.mean() * (1.0 - self.chance)).sqrt()
    }

    /// The middle counts that at least 95% of runs give: at most 2.5% fall short, and at most
    /// 2.5% go over.
    ///
    /// Once the deviation passes 1,000, the normal curve is used, and is right to within a count.
    pub fn likely_range(self) -> RangeInclusive<u64> {
        if self.deviation() > 1000.0 {
            let reach = Confidence::USUAL.z() * self.deviation();
            return (self.mean() - reach).round() as u64..=(self.mean() + reach).round() as u64;
        }
        let mut terms: Vec<(u64, f64)> = self.terms().collect();
        terms.sort_unstable_by_key(|&(count, _)| count);
        let tail = 0.025 * terms.iter().map(|(_, weight)| weight).sum::<f64>();
        let first_past_tail = |terms: &mut dyn Iterator<Item = &(u64, f64)>| {
            let mut passed = 0.0;
            let past = terms.skip_while(|(_, weight)| {
                passed += weight;
                passed <= tail
            });
            past.map(|&(count, _)| count).next().unwrap_or_default()
        };
        first_past_tail(&mut terms.iter())..=first_past_tail(&mut terms.iter().rev())
    }

    /// The chance of a count outside `counts`, summed term by term. Below about 1e-20 it is 0.
    pub fn chance_outside(self, counts: &RangeInclusive<u64>) -> f64 {
        let (mut outside, mut all) = (0.0, 0.0);
        for (count, weight) in self.terms() {
            all += weight;
            outside += if counts.contains(&count) { 0.0 } else { weight };
        }
        outside / all
    }

    /// How often a count strays at least this far, either way: twice the smaller tail.
    pub(super) fn p_value(self, count: u64) -> f64 {
        let tail = if self.deviation() > 1000.0 {
            normal_tail(((count as f64 - self.mean()).abs() - 0.5) / self.deviation())
        } else {
            let at_most = self.chance_outside(&(count + 1..=u64::MAX));
            at_most.min(count.checked_sub(1).map_or(1.0, |less| self.chance_outside(&(0..=less))))
        };
        (2.0 * tail).min(1.0)
    }

    /// Counts and their chances, which add up to 1: each count that matters, or a fine grid on the
    /// normal curve once they are many.
    pub(super) fn spread(self) -> Vec<(f64, f64)> {
        let mut spread: Vec<(f64, f64)> = if self.deviation() > 40.0 {
            let point = |z: f64| (self.mean() + z * self.deviation(), (-z * z / 2.0).exp());
            (-200..=200).map(|step| point(f64::from(step) / 50.0)).collect()
        } else {
            let terms = self.terms().filter(|&(_, weight)| weight > 1e-15);
            terms.map(|(count, weight)| (count as f64, weight)).collect()
        };
        let all: f64 = spread.iter().map(|(_, weight)| weight).sum();
        spread.iter_mut().for_each(|(_, weight)| *weight /= all);
        spread
    }

    /// Each count that matters, weighted relative to the likeliest, outward from it. Working by
    /// ratios avoids factorials, which lose their precision long before 10^12 trials.
    fn terms(self) -> impl Iterator<Item = (u64, f64)> {
        let trials = self.trials;
        let odds = self.chance / (1.0 - self.chance);
        let step_up = move |count: u64| odds * (trials - count) as f64 / (count + 1) as f64;
        let likeliest = Some(((((trials + 1) as f64 * self.chance) as u64).min(trials), 1.0));
        let upward = std::iter::successors(likeliest, move |&(count, weight)| {
            (count < trials && weight > 1e-24).then(|| (count + 1, weight * step_up(count)))
        });
        let downward = std::iter::successors(likeliest, move |&(count, weight)| {
            (count > 0 && weight > 1e-24).then(|| (count - 1, weight / step_up(count - 1)))
        });
        upward.chain(downward.skip(1))
    }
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
