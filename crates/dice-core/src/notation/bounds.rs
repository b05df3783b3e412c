//! The range that a value stays within, known without rolling or counting.

pub use crate::exact::weights::LARGEST;

/// Every value lies from `low` to `high`, though the ends may never come up.
///
/// The arithmetic saturates, so a result past [`LARGEST`] stays past it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub const TRUTH: Self = Self { low: 0, high: 1 };

    pub fn exactly(value: i64) -> Self {
        Self { low: value, high: value }
    }

    /// The least range that holds these values; just 0 if there are none.
    pub fn around(values: &[i64]) -> Self {
        let (low, high) = (values.iter().min(), values.iter().max());
        Self { low: *low.unwrap_or(&0), high: *high.unwrap_or(&0) }
    }

    pub fn holds(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn fits(self) -> bool {
        -LARGEST <= self.low && self.high <= LARGEST
    }

    /// The range of a value that is one or the other.
    pub fn or(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    pub fn plus(self, other: Self) -> Self {
        self.each_end(other, i64::saturating_add)
    }

    pub fn times(self, other: Self) -> Self {
        let by = |factor: i64| [self.low, self.high].map(|end| end.saturating_mul(factor));
        Self::around(&[by(other.low), by(other.high)].concat())
    }

    /// The range of an operation that never falls when either side rises.
    pub fn each_end(self, other: Self, operation: fn(i64, i64) -> i64) -> Self {
        Self { low: operation(self.low, other.low), high: operation(self.high, other.high) }
    }

    /// The range as a number of dice or of repeats, which is never below zero.
    pub fn as_count(self) -> Self {
        self.each_end(Self::exactly(0), i64::max)
    }
}
