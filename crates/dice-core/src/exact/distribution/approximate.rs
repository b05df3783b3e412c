//! Distributions that leave out rolls of a negligible chance, as those of exploding dice must.

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigUint;

use super::{Distribution, InsideTail, Moments};
use crate::exact::weights::Weights;
use crate::exact::{Event, Fraction};

/// The most by which a chance in an approximate distribution is off. With an error just under
/// 1e-15, fourteen decimals are known, and a chance of 1e-12 still has two digits.
pub(crate) const CHANCE_ERROR: f64 = 9e-16;

/// The tail begins once less than 1 in this many rolls is left.
const TAIL_ONE_IN: u32 = 1_000_000_000;

/// What the rolls that were left out could give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Approximation {
    /// False if they could be lower than every result that was counted.
    pub has_lowest: bool,
    pub has_highest: bool,
    /// It is proved to hold all their results.
    results: RangeInclusive<i64>,
}

impl Distribution {
    /// The most by which any chance may be off, as it is printed. `None` if the ways are the true
    /// ones, as they are for all dice but those that explode.
    pub fn error_bound(&self) -> Option<f64> {
        let places = Fraction::from(0).with_error(CHANCE_ERROR).known_places();
        self.approximation.as_ref().map(|_| 1.0 / 10f64.powi(places))
    }

    /// Marks these odds as leaving out rolls that have a chance of `left_over`, which is at most
    /// [`CHANCE_ERROR`]. Those rolls lie, on average, at most `distance` from the others, and are
    /// proved to lie within `left_out`. All rolls but the very rarest lie within `bounds`.
    pub(crate) fn leaving_out(
        self,
        left_over: f64,
        distance: f64,
        bounds: RangeInclusive<i64>,
        left_out: RangeInclusive<i64>,
    ) -> Self {
        let mut moments = Moments { mean: self.mean(), variance: self.variance() };
        let is_constant = self.weights.len() == 1 && left_out == (self.min()..=self.min());
        if !is_constant {
            moments.mean = moments.mean.with_error(left_over * distance);
            moments.variance = moments.variance.with_error(left_over * distance * distance);
        }
        // Results that go on without end become ever rarer. A likely last result is a true end,
        // such as the three 1s that `3d6!` can hold, unless no other result was reached at all.
        let is_true_end = |result: i64, bound: i64| {
            let chance = self.chance(&Event::exactly(result)).with_error(CHANCE_ERROR);
            result == bound || (!chance.is_negligible() && self.weights.len() > 1)
        };
        let has_lowest = is_true_end(self.min(), *bounds.start());
        let has_highest = self.wait().is_some() || is_true_end(self.max(), *bounds.end());
        let approximation = Some(Approximation { has_lowest, has_highest, results: left_out });
        let odds = Self { approximation, ..self }.with_moments(moments);
        if has_highest { odds } else { odds.with_rare_results_as_tail() }
    }

    /// The odds of some arithmetic on `operands`, which are approximate if an operand is.
    pub(in crate::exact) fn derived(weights: Weights, operands: &[&Self]) -> Self {
        let odds = Self::new(weights);
        if operands.iter().all(|operand| operand.approximation.is_none()) {
            return odds;
        }
        let distance = odds.max().abs_diff(odds.min()) as f64;
        odds.leaving_out(CHANCE_ERROR, distance, i64::MIN..=i64::MAX, i64::MIN..=i64::MAX)
    }

    fn with_rare_results_as_tail(self) -> Self {
        let (_, last_before_tail) = self.without_tails(TAIL_ONE_IN);
        let Some(&(from, _)) = self.weights.within(last_before_tail + 1..=i64::MAX).next() else {
            return self;
        };
        let weights = self.weights.clone().map(&|result| result.min(from));
        Self { inside_tail: Some(Arc::new(InsideTail::Counted(self.weights))), weights, ..self }
    }

    pub(super) fn with_chance_error(&self, chance: Fraction) -> Fraction {
        if self.approximation.is_some() { chance.with_error(CHANCE_ERROR) } else { chance }
    }

    /// The chance of an event, from its chance among the rolls that were counted. It is exact if
    /// the event holds for all of those or for none, and likewise for the rolls that were left out.
    pub(super) fn with_event_error(&self, event: &Event, counted: Fraction) -> Fraction {
        let verdict = self.approximation.as_ref().and_then(|it| event.verdict_on(&it.results));
        let is_proved = verdict.is_some_and(|holds| counted == i128::from(holds).into());
        if is_proved { counted } else { self.with_chance_error(counted) }
    }

    /// Whether a roll that was left out could differ from a roll of `other` with this sign.
    pub(super) fn left_out_can_compare(&self, other: &Self, sign: i64) -> bool {
        let Some(Approximation { results, .. }) = &self.approximation else { return false };
        let mut lowest = other.min();
        let mut highest = if other.wait().is_some() { i64::MAX } else { other.counted().high() };
        if let Some(approximation) = &other.approximation {
            lowest = lowest.min(*approximation.results.start());
            highest = highest.max(*approximation.results.end());
        }
        let least_sign = results.start().saturating_sub(highest).signum();
        let greatest_sign = results.end().saturating_sub(lowest).signum();
        (least_sign..=greatest_sign).contains(&sign)
    }

    /// The most by which the ways of any event may be off.
    pub(super) fn ways_of_error(&self) -> BigUint {
        self.approximation
            .as_ref()
            .map_or(BigUint::ZERO, |_| &self.total / (1.0 / CHANCE_ERROR) as u64)
    }

    /// Whether a result lies so far out that the rolls which give it may all have been left out.
    pub(super) fn is_past_counting(&self, result: i64) -> bool {
        let Some(Approximation { has_lowest, has_highest, .. }) = self.approximation else {
            return false;
        };
        let is_negligible = |end: i64| self.chance(&Event::between(result, end)).is_negligible();
        let is_far_above = || result > self.min() && is_negligible(i64::MAX);
        let is_far_below = || result < self.max() && is_negligible(i64::MIN);
        (!has_highest && is_far_above()) || (!has_lowest && is_far_below())
    }
}
