//! The rules of a pool: which members its keeps leave, and the aggregates of those members.

use std::ops::Range;

use super::die_spec::ValueTest;

/// One end of a sorted pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum End {
    Highest,
    Lowest,
}

impl End {
    /// The aggregate that is the member at this end: `max` or `min` of a pool.
    pub(super) fn member(self) -> Aggregate {
        match self {
            Self::Highest => Aggregate::Nth(1),
            Self::Lowest => Aggregate::Lowest,
        }
    }

    /// The value at this end, if there are any.
    pub(super) fn of(self, values: impl Iterator<Item = i64>) -> Option<i64> {
        match self {
            Self::Highest => values.max(),
            Self::Lowest => values.min(),
        }
    }
}

/// A keep or drop modifier, with its number of members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Keep {
    /// `kh` or `kl`.
    Only(End, u32),
    /// `dh` or `dl`.
    AllBut(End, u32),
}

/// The indexes that the keeps leave, of `len` members in rising order.
pub(super) fn kept_range(keeps: &[Keep], len: usize) -> Range<usize> {
    let mut kept = 0..len;
    for &keep in keeps {
        let (Keep::Only(_, wanted) | Keep::AllBut(_, wanted)) = keep;
        let count = kept.len().min(wanted as usize);
        match keep {
            Keep::Only(End::Highest, _) => kept.start = kept.end - count,
            Keep::Only(End::Lowest, _) => kept.end = kept.start + count,
            Keep::AllBut(End::Highest, _) => kept.end -= count,
            Keep::AllBut(End::Lowest, _) => kept.start += count,
        }
    }
    kept
}

/// The end of `len` members that the keeps leave. `None` if they leave a middle part or nothing.
pub(super) fn kept_end(keeps: &[Keep], len: usize) -> Option<End> {
    let kept = kept_range(keeps, len);
    if kept.is_empty() {
        None
    } else if kept.end == len {
        Some(End::Highest)
    } else if kept.start == 0 {
        Some(End::Lowest)
    } else {
        None
    }
}

/// A number that is computed from the kept members of a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Aggregate {
    /// Their sum.
    Total,
    /// How many meet the condition.
    Count(ValueTest),
    /// The member of this rank, where the highest has rank 1.
    Nth(u32),
    /// The lowest member: `min` of a named pool, whose size may vary.
    Lowest,
    /// The most members that have the same value.
    Match,
    /// How many different values there are.
    Distinct,
    /// The length of the longest run of consecutive values.
    Run,
}

/// An aggregate part of the way through a pool. The default is that of an empty pool.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Accumulator {
    /// The aggregate of the members so far.
    pub result: i64,
    /// For `run`, the length of the run that ends at the latest value. For `nth`, how many members
    /// have been seen, up to the rank. Otherwise 0.
    pub progress: i64,
}

impl Aggregate {
    /// The one definition of every aggregate: adds `count` members (one at least) of one `value`.
    ///
    /// Values must come from the highest to the lowest, each once. `follows_on` says whether the
    /// value added before this one was `value + 1`.
    #[inline(always)]
    pub(super) fn accumulate(
        self,
        state: &mut Accumulator,
        value: i64,
        count: i64,
        follows_on: bool,
    ) {
        match self {
            Self::Total | Self::Count(_) => state.result += count * self.score(value),
            Self::Nth(rank) => {
                let rank = i64::from(rank);
                if state.progress < rank && state.progress + count >= rank {
                    state.result = value;
                }
                state.progress = rank.min(state.progress + count);
            }
            Self::Lowest => state.result = value,
            Self::Match => state.result = state.result.max(count),
            Self::Distinct => state.result += 1,
            Self::Run => {
                state.progress = if follows_on { state.progress + 1 } else { 1 };
                state.result = state.result.max(state.progress);
            }
        }
    }

    /// The aggregate of members in rising order. `nth` or `min` of too few members is 0.
    pub(super) fn evaluate(self, rising: &[i64]) -> i64 {
        if self.is_additive() {
            return rising.iter().map(|&member| self.score(member)).sum();
        }
        let mut state = Accumulator::default();
        let mut previous = None;
        for equal in rising.chunk_by(|a, b| a == b).rev() {
            let value = equal[0];
            self.accumulate(&mut state, value, equal.len() as i64, previous == Some(value + 1));
            previous = Some(value);
        }
        state.result
    }

    /// Whether it is the sum of its members' [scores](Self::score), in any order.
    pub(super) fn is_additive(self) -> bool {
        matches!(self, Self::Total | Self::Count(_))
    }

    /// The rank of an `nth`.
    pub(super) fn rank(self) -> Option<u32> {
        if let Self::Nth(rank) = self { Some(rank) } else { None }
    }

    /// Whether it depends only on which members are alike or consecutive.
    pub(super) fn is_pattern(self) -> bool {
        matches!(self, Self::Match | Self::Distinct | Self::Run)
    }

    /// What one member adds to an additive aggregate. It is 0 for the others.
    #[inline]
    pub(super) fn score(self, member: i64) -> i64 {
        match self {
            Self::Total => member,
            Self::Count(condition) => condition.holds(member).into(),
            _ => 0,
        }
    }
}
