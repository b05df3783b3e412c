//! Interval arithmetic: the range that a value stays within, known without rolling or counting.

pub(super) use crate::exact::weights::LARGEST;

/// Every value lies from `low` to `high`, though the ends may never come up.
///
/// The arithmetic saturates, so a result past [`LARGEST`] stays past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    /// The range of a comparison: 0 for false and 1 for true.
    pub(super) const BOOLEAN: Self = Self { low: 0, high: 1 };

    /// No limit on either side. Its ends can be negated.
    pub(super) const UNLIMITED: Self = Self { low: -i64::MAX, high: i64::MAX };

    pub(super) fn exactly(value: i64) -> Self {
        Self { low: value, high: value }
    }

    /// The smallest range that contains these values, or just 0 if there are none.
    pub(super) fn of_values(values: &[i64]) -> Self {
        let low = values.iter().copied().min().unwrap_or(0);
        let high = values.iter().copied().max().unwrap_or(0);
        Self { low, high }
    }

    /// The value, if the range has just one.
    pub(super) fn only_value(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Whether every value is within the limit of 10^18 on either side of zero.
    pub(super) fn is_within_limit(self) -> bool {
        -LARGEST <= self.low && self.high <= LARGEST
    }

    /// The range with no limit on a side that is past 10^18. Such an end stays past 10^18 when a
    /// number within the limit is added to it, so it can stand for infinity.
    pub(super) fn opened(self) -> Self {
        let low = if self.low < -LARGEST { -i64::MAX } else { self.low.min(LARGEST) };
        let high = if self.high > LARGEST { i64::MAX } else { self.high.max(-LARGEST) };
        Self { low, high }
    }

    /// The smallest range that contains both ranges.
    pub(super) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The values that are in both ranges, if there are any.
    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let low = self.low.max(other.low);
        let high = self.high.min(other.high);
        (low <= high).then_some(Self { low, high })
    }

    pub(super) fn negated(self) -> Self {
        Self { low: self.high.saturating_neg(), high: self.low.saturating_neg() }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        self.combine_ends(other, i64::saturating_add)
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self::of_values(&[
            self.low.saturating_mul(other.low),
            self.low.saturating_mul(other.high),
            self.high.saturating_mul(other.low),
            self.high.saturating_mul(other.high),
        ])
    }

    /// The range of an operation whose result never falls when either operand rises.
    pub(super) fn combine_ends(self, other: Self, operation: fn(i64, i64) -> i64) -> Self {
        Self { low: operation(self.low, other.low), high: operation(self.high, other.high) }
    }

    /// The range as a number of dice or of repeats, which is never below zero.
    pub(super) fn as_count(self) -> Self {
        self.combine_ends(Self::exactly(0), i64::max)
    }
}
