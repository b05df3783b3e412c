//! What a program wants to know about a pool, and the general way to find out: sort its members.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Register;
use crate::notation::pool::{Aggregate, Keep, kept_range};

/// Which members of a pool are kept, and which aggregates of them are wanted.
#[derive(Debug)]
pub(super) struct PoolQuery {
    pub keeps: Vec<Keep>,
    /// One at least.
    pub aggregates: Vec<Aggregate>,
    /// Where the answers go: one register for each aggregate.
    pub outputs: Range<Register>,
}

impl PoolQuery {
    /// Whether every answer is a running total, so that the members need not be remembered.
    pub(super) fn is_additive(&self) -> bool {
        self.keeps.is_empty() && self.aggregates.iter().all(|aggregate| aggregate.is_additive())
    }

    /// Computes each aggregate from the members, which may come in any order.
    pub(super) fn answer(&self, members: &mut [i64], answers: &mut [i64]) {
        let kept = kept_range(&self.keeps, members.len());
        if !self.is_additive() {
            partial_sort(members, &kept);
        }
        for (answer, aggregate) in answers.iter_mut().zip(&self.aggregates) {
            *answer = aggregate.evaluate(&members[kept.clone()]);
        }
    }
}

/// Puts the members that a full sort would put at the `wanted` indexes there.
///
/// When those are near one end, it uses selection sort without branches. That is two to three times
/// as fast as `sort_unstable`, since the processor cannot predict comparisons of random numbers.
fn partial_sort(members: &mut [i64], wanted: &Range<usize>) {
    const MAX_PASSES: usize = 16;
    let passes_from_top = members.len() - wanted.start;
    let passes_from_bottom = wanted.end;
    if passes_from_top.min(passes_from_bottom) > MAX_PASSES {
        members.sort_unstable();
    } else if passes_from_top <= passes_from_bottom {
        for index in (wanted.start..members.len()).rev() {
            let (unsorted, sorted) = members.split_at_mut(index);
            sorted[0] = select_best(unsorted, sorted[0], i64::gt);
        }
    } else {
        for index in 0..wanted.end {
            let (sorted, unsorted) = members.split_at_mut(index + 1);
            sorted[index] = select_best(unsorted, sorted[index], i64::lt);
        }
    }
}

/// Swaps `best` with each member that is better, and returns the best of all.
fn select_best(members: &mut [i64], mut best: i64, is_better: impl Fn(&i64, &i64) -> bool) -> i64 {
    for member in members {
        let candidate = *member;
        let should_swap = is_better(&candidate, &best);
        *member = select_unpredictable(should_swap, best, candidate);
        best = select_unpredictable(should_swap, candidate, best);
    }
    best
}
