//! `match` and `distinct` of a pool, by counting each value in an array instead of sorting.

use std::hint::select_unpredictable;
use std::mem;

use super::query::PoolQuery;
use crate::notation::bounds::Bounds;
use crate::notation::pool::{Accumulator, Aggregate};

/// Computes one aggregate that depends only on how many members have each value.
#[derive(Debug)]
pub(super) struct Histogram {
    aggregate: Aggregate,
    /// The value at index 0 of the array.
    lowest: i64,
    /// The length of the array.
    width: usize,
}

impl Histogram {
    const MAX_WIDTH: u64 = 1 << 16;

    /// `None` if the query needs the members in order, or they can lie too far apart.
    pub(super) fn new(query: &PoolQuery, members: Bounds) -> Option<Self> {
        let [aggregate @ (Aggregate::Match | Aggregate::Distinct)] = query.aggregates[..] else {
            return None;
        };
        let width = members.high.abs_diff(members.low) + 1;
        let is_suitable = query.keeps.is_empty() && width <= Self::MAX_WIDTH;
        is_suitable.then_some(Self { aggregate, lowest: members.low, width: width as usize })
    }

    /// `counts` is working memory. It must hold only zeros, and is left that way.
    #[inline]
    pub(super) fn evaluate(&self, members: &[i64], counts: &mut Vec<u32>) -> i64 {
        if counts.len() < self.width {
            counts.resize(self.width, 0);
        }
        let index = |member: i64| member.wrapping_sub(self.lowest) as usize;
        for &member in members {
            let count = &mut counts[index(member)];
            *count = count.wrapping_add(1);
        }
        let mut state = Accumulator::default();
        for &member in members {
            // Only the first member with each value finds its count still there.
            let count = mem::take(&mut counts[index(member)]);
            let mut with_value = state;
            self.aggregate.accumulate(&mut with_value, member, count.into(), false);
            state.result = select_unpredictable(count > 0, with_value.result, state.result);
        }
        state.result
    }
}
