//! A pool of small numbers as a row of counts, which the processor handles several at a time. No
//! fact about it needs sorting or a branch.

use std::array;
use std::ops::Range;

use super::strides::Gain;
use crate::notation::members::Fact;

/// Enough for a d20, and a last one that stays empty.
const LANES: usize = 24;

/// For each value from the pool's lowest upward, how many members are at least that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lanes([i16; LANES]);

impl Gain for Lanes {
    #[inline]
    fn plus(self, other: &Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }
}

impl Lanes {
    /// Whether there is room for so many members, the highest so far above the lowest.
    pub fn hold(members: i64, spread: i64) -> bool {
        members <= i16::MAX.into() && spread < LANES as i64 - 1
    }

    /// One member, so far above the lowest.
    pub fn one(height: i64) -> Self {
        Self(array::from_fn(|lane| (lane as i64 <= height).into()))
    }

    #[inline]
    pub fn members(&self) -> usize {
        self.0[0] as usize
    }

    /// Only the members at these places in rising order.
    #[inline]
    pub fn only(self, places: Range<usize>) -> Self {
        let (above, kept) = (self.0[0].wrapping_sub(places.end as i16), places.len() as i16);
        Self(array::from_fn(|lane| self.0[lane].wrapping_sub(above).max(0).min(kept)))
    }

    /// As [`Fact::of`], where the first lane stands for `lowest`.
    #[inline]
    pub fn fact(&self, fact: Fact, lowest: i64) -> i64 {
        let (lanes, members) = (&self.0, i64::from(self.0[0]));
        let at_least = |value: i64| {
            i64::from(lanes[value.saturating_sub(lowest).clamp(0, LANES as i64 - 1) as usize])
        };
        let alike = || lanes.iter().zip(&lanes[1..]).map(|(all, higher)| all.wrapping_sub(*higher));
        match fact {
            Fact::Total => {
                let heights = lanes.iter().fold(0i32, |sum, &lane| sum.wrapping_add(lane.into()));
                (lowest - 1) * members + i64::from(heights)
            }
            Fact::Count(condition) => {
                let values = condition.values();
                at_least(values.low) - at_least(values.high.saturating_add(1))
            }
            Fact::Nth(k) if members < k.into() => 0,
            Fact::Nth(k) => lowest - 1 + lanes.iter().filter(|&&n| n >= k as i16).count() as i64,
            Fact::Match => alike().fold(0, i16::max).into(),
            Fact::Distinct => alike().fold(0i16, |sum, n| sum.wrapping_add(n.min(1))).into(),
            Fact::Run => {
                let run = |(run, best): (i16, i16), n: i16| {
                    let run = run.wrapping_add(1).wrapping_mul(n.min(1));
                    (run, best.max(run))
                };
                alike().fold((0, 0), run).1.into()
            }
        }
    }
}
