//! The size of some weights, known before they are computed, and what work on them costs.
//!
//! Costs choose between methods and enforce the limit on work. They are rough nanoseconds on a
//! current laptop, and fixed, so that the same expression is refused on every machine.

use num_integer::Integer;

pub use super::cost::{Cost, lookup_nanos};
use super::weights::Weights;

/// Upper bounds on a [`Weights`].
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub low: i128,
    pub high: i128,
    /// Every value is `low` plus a multiple of this; 0 when there is one value.
    pub step: i128,
    /// How many values have weight.
    pub len: f64,
    /// How many stretches of neighbouring values with equal weights there are.
    pub runs: f64,
    /// The length of a weight.
    pub bits: f64,
}

impl Shape {
    /// A shape with nothing known about its runs.
    pub fn new(low: i128, high: i128, step: i128, len: f64, bits: f64) -> Self {
        let unbounded = Self { low, high, step, len, runs: len, bits };
        let len = len.min(unbounded.slots());
        Self { len, runs: len, ..unbounded }
    }

    pub fn of(weights: &Weights) -> Self {
        let neighbours = || weights.iter().zip(weights.iter().skip(1));
        let step = neighbours().fold(0, |step, ((a, _), (b, _))| match step {
            1 => 1,
            _ => step.gcd(&(b - a)),
        });
        let breaks = neighbours().filter(|((a, x), (b, y))| b - a != step || x != y).count();
        let bits = weights.iter().map(|(_, weight)| weight.bits()).max().unwrap_or(0);
        let (low, high, len) = (weights.low().into(), weights.high().into(), weights.iter().len());
        Self {
            runs: breaks as f64 + 1.0,
            ..Self::new(low, high, step.into(), len as f64, bits as f64)
        }
    }

    /// The length and the bits alone, without a look at every value.
    pub fn of_size(weights: &Weights) -> Self {
        let len = weights.len();
        let bits = weights.iter().nth(len / 2).map_or(0, |(_, weight)| weight.bits());
        Self::new(0, len as i128, 1, len as f64, bits as f64)
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    /// The shape of a value that comes from one roll or the other, when both are rolled.
    pub fn union(self, other: Self) -> Self {
        let step = self.step.gcd(&other.step).gcd(&(self.low - other.low));
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self::new(low, high, step, self.len + other.len, self.bits + other.bits)
    }

    /// The shape, given that its values also lie between these limits.
    pub fn within(self, least: i128, most: i128) -> Self {
        let step = self.step.max(1);
        let inward = |excess: i128| Integer::div_ceil(&excess, &step) * step;
        let low = self.low + inward(least.max(self.low) - self.low);
        let high = self.high - inward(self.high - most.min(self.high));
        let low = low.min(most);
        let step = if low < high { self.step } else { 0 };
        let cut = Self::new(low, high.max(low), step, self.len, self.bits);
        Self { runs: self.runs.min(cut.len), ..cut }
    }

    /// How many steps lie from `low` to `high`, both included.
    pub fn slots(self) -> f64 {
        (self.high - self.low) as f64 / self.step.max(1) as f64 + 1.0
    }

    /// The shape of the sum of two rolls.
    pub fn plus(self, other: Self) -> Self {
        let (low, high) = (self.low + other.low, self.high + other.high);
        Self::new(
            low,
            high,
            self.step.gcd(&other.step),
            self.len * other.len,
            self.bits + other.bits,
        )
    }

    /// The shape of the sum of `dice` such rolls.
    pub fn times(self, dice: u32) -> Self {
        if dice == 1 {
            return self;
        }
        let (low, high) = (self.low * i128::from(dice), self.high * i128::from(dice));
        Self::new(low, high, self.step, self.multisets(dice), self.bits * f64::from(dice))
    }

    /// In how many ways `dice` such rolls can fall, order aside.
    pub fn multisets(self, dice: u32) -> f64 {
        (1..=dice).map(|n| (self.len - 1.0) / f64::from(n) + 1.0).product()
    }

    pub fn words(self) -> f64 {
        (self.bits / 64.0).floor() + 1.0
    }

    pub fn bytes(self) -> f64 {
        self.len * self.bytes_each()
    }

    pub fn bytes_each(self) -> f64 {
        80.0 + 8.0 * self.words()
    }

    /// The cost of multiplying one of these weights by one of `other`'s, and adding it to a third.
    pub fn multiply_nanos(self, other: Self) -> f64 {
        let (long, short) = (self.words().max(other.words()), self.words().min(other.words()));
        40.0 + 1.2 * long * (short.min(5.0 * short.powf(0.55)) + 1.0)
    }

    pub fn reading_nanos(self) -> f64 {
        self.len * (1000.0 + 20.0 * self.words())
    }

    /// The cost of writing out every weight in decimal.
    pub fn printing_nanos(self) -> f64 {
        self.len * (500.0 + self.words() * (25.0 + 0.15 * self.words()))
    }

    /// The cost of [`Weights::pairwise`], whose result has the shape `result`.
    pub fn pairwise_cost(self, other: Self, result: Self) -> Cost {
        let search = if result.len < 1e5 { 30.0 } else { 120.0 };
        let nanos = self.len * other.len * (self.multiply_nanos(other) + search);
        Cost { nanos, bytes: 1.5 * result.bytes() }
    }
}
