//! Finds the range of a loop's variable, by interval analysis of one step from each value.
//!
//! For `let k = k + (d6 > k) until k = 6`, a step from 0 gives 1, a step from 1 gives 1 to 2, and
//! so on up to 6, where the loop is sure to stop. So `k` is from 1 to 6.

use crate::notation::bounds::Bounds;
use crate::notation::intervals::{IntervalEvaluator, truth};
use crate::notation::tree::{Node, Slot, VariableRef};

/// The search gives up after visiting about this many nodes, which takes a few milliseconds.
const MAX_NODE_VISITS: usize = 50_000;

/// The ranges of a loop's variable in the three places where it can be read.
#[derive(Clone, Copy)]
pub(super) struct LoopBounds {
    /// In the step: 0, and the totals after which the loop may go on.
    pub previous: Bounds,
    /// In the `until` condition: the total of any step.
    pub every: Bounds,
    /// After the loop: the totals at which it may stop.
    pub last: Bounds,
}

/// A loop as it was read ahead. The bounds in its nodes are valid only for the first step.
pub(super) struct LoopParts<'a> {
    pub step: &'a Node,
    pub stop: &'a Node,
    /// How the step reads the previous total.
    pub previous: VariableRef,
    /// Where the `until` condition reads the step's total.
    pub total_slot: Slot,
}

impl LoopParts<'_> {
    /// The ranges of the variable. If it seems to have none, it is held to a size of `cap`.
    pub(super) fn bounds(&self, cap: i64) -> LoopBounds {
        self.search().unwrap_or_else(|| {
            let every = self.range_without_search(cap);
            LoopBounds { previous: every.union(Bounds::exactly(0)), every, last: every }
        })
    }

    /// Visits every total that a step might give, until no step leads to a new one.
    fn search(&self) -> Option<LoopBounds> {
        let nodes = self.step.descendants().len() + self.stop.descendants().len();
        let mut previous = Bounds::exactly(0);
        let mut every = self.step_from(previous)?;
        let mut last: Option<Bounds> = None;
        let mut total = every.low;
        let mut visited = Bounds::exactly(total);
        for _ in 0..MAX_NODE_VISITS / nodes {
            let just_total = Bounds::exactly(total);
            let stops = self.stops_at(total);
            if stops.contains(1) {
                last = Some(last.unwrap_or(just_total).union(just_total));
            }
            if stops.contains(0) {
                previous = previous.union(just_total);
                every = every.union(self.step_from(just_total)?);
            }
            visited = visited.union(just_total);
            if visited == every {
                return Some(LoopBounds { previous, every, last: last.unwrap_or(every) });
            }
            total = if visited.high < every.high { visited.high + 1 } else { visited.low - 1 };
        }
        None
    }

    fn range_without_search(&self, cap: i64) -> Bounds {
        let reads_previous = self.step.free_variables & (1 << self.previous.id) != 0;
        if !reads_previous {
            return self.step.bounds;
        }
        let not_negative = Bounds { low: 0, high: cap };
        match self.step_from(not_negative) {
            Some(next) if next.low >= 0 => not_negative,
            _ => Bounds { low: -cap, high: cap },
        }
    }

    /// The range of one step's total. `None` if it could pass the limit of 10^18.
    fn step_from(&self, previous: Bounds) -> Option<Bounds> {
        self.evaluator(self.previous.slot, previous).range(self.step)
    }

    /// The possible outcomes of the `until` condition after a step with this total: 0, 1 or both.
    fn stops_at(&self, total: i64) -> Bounds {
        let mut evaluator = self.evaluator(self.total_slot, Bounds::exactly(total));
        evaluator.range(self.stop).map_or(Bounds::BOOLEAN, truth)
    }

    fn evaluator(&self, slot: Slot, range: Bounds) -> IntervalEvaluator {
        IntervalEvaluator::in_loop(self.previous.id, slot, range)
    }
}
