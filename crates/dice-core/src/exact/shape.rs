//! The size of a distribution, which can be estimated before the distribution is counted.
//!
//! The shapes of two rolls give an upper bound on that of their sum. [`cost`] turns sizes into time.

use std::f64::consts::LOG2_10;

use num_integer::Integer;

use super::cost::{self, Cost};
use super::fraction::log10;
use super::weights::Weights;

/// Upper bounds on the size of some [`Weights`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub low: i128,
    pub high: i128,
    /// Every value is `low` plus a multiple of this. It is 0 when there is one value.
    pub step: i128,
    /// How many values have weight.
    pub len: f64,
    /// How many runs of neighbouring values with equal weights there are. A fair die has one.
    pub runs: f64,
    /// The length of the sum of the weights. The weights of several rolls added together grow by
    /// this much for each roll, even if every weight of one roll is 1.
    pub bits: f64,
}

/// Shapes, and the shapes of results.
impl Shape {
    /// A shape with nothing known about its runs.
    pub(crate) fn new(low: i128, high: i128, step: i128, len: f64, bits: f64) -> Self {
        let shape = Self { low, high, step, len, runs: len, bits };
        let len = len.min(shape.dense_len());
        Self { len, runs: len, ..shape }
    }

    /// The shape of some weights.
    pub(crate) fn of(weights: &Weights) -> Self {
        let neighbours = || weights.iter().zip(weights.iter().skip(1));
        let mut step = 0;
        for ((value, _), (next, _)) in neighbours() {
            step = step.gcd(&(next - value));
            if step == 1 {
                break;
            }
        }
        let run_ends = neighbours().filter(|((value, weight), (next, next_weight))| {
            next - value != step || weight != next_weight
        });
        let runs = run_ends.count() as f64 + 1.0;
        let len = weights.len() as f64;
        let largest = weights.iter().map(|(_, weight)| weight).max();
        let bits = largest.map_or(0.0, |weight| log10(weight) * LOG2_10 + len.log2());
        Self {
            runs,
            ..Self::new(weights.low().into(), weights.high().into(), step.into(), len, bits)
        }
    }

    /// Only the length and the typical bits of some weights, without reading every value.
    pub(crate) fn of_size(weights: &Weights) -> Self {
        let len = weights.len();
        let bits = weights.iter().nth(len / 2).map_or(0, |(_, weight)| weight.bits());
        Self::new(0, len as i128, 1, len as f64, bits as f64)
    }

    /// The shape of the sum of two rolls.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(
            self.low + other.low,
            self.high + other.high,
            self.step.gcd(&other.step),
            self.len * other.len,
            self.bits + other.bits,
        )
    }

    /// The shape of the sum of this many such rolls.
    pub(crate) fn times(self, dice: u32) -> Self {
        if dice == 1 {
            return self;
        }
        let low = self.low * i128::from(dice);
        let high = self.high * i128::from(dice);
        Self::new(low, high, self.step, self.multisets(dice), self.bits * f64::from(dice))
    }

    /// In how many ways this many such rolls can fall, ignoring their order.
    fn multisets(self, dice: u32) -> f64 {
        (1..=dice).map(|n| (self.len - 1.0) / f64::from(n) + 1.0).product()
    }

    /// The length of [`Weights::to_dense`].
    pub(crate) fn dense_len(self) -> f64 {
        (self.high - self.low) as f64 / self.step.max(1) as f64 + 1.0
    }
}

/// Memory and time.
impl Shape {
    /// The 64-bit words in a weight.
    pub(crate) fn words(self) -> f64 {
        cost::words(self.bits)
    }

    pub(crate) fn bytes(self) -> f64 {
        self.len * self.bytes_each()
    }

    /// The memory for one value and its weight.
    pub(crate) fn bytes_each(self) -> f64 {
        cost::entry_bytes(self.bits)
    }

    /// The time to multiply one of these weights by one of `other`'s, and add it to a third.
    pub(crate) fn multiply_nanos(self, other: Self) -> f64 {
        cost::multiply_nanos(self.words(), other.words())
    }

    /// The time for the few passes over the weights that a table, a graph and their statistics take.
    pub(crate) fn reading_nanos(self) -> f64 {
        self.len * (1000.0 + 20.0 * self.words())
    }

    /// The cost of [`Weights::pairwise`], whose result has the shape `result`.
    pub(crate) fn pairwise_cost(self, other: Self, result: Self) -> Cost {
        let lookup = if result.len < 1e5 { 30.0 } else { 120.0 };
        let nanos = self.len * other.len * (self.multiply_nanos(other) + lookup);
        Cost { nanos, bytes: 1.5 * result.bytes() }
    }
}
