//! Finds the range of a loop's variable, by interval analysis of one step from each value.
//!
//! For `let k = k + (d6 > k) until k = 6`, a step from 0 gives 1, a step from 1 gives 1 to 2, and
//! so on up to 6, where the loop is sure to stop. So `k` is from 1 to 6.

use std::collections::BTreeMap;

use crate::notation::bounds::Bounds;
use crate::notation::operator::{BinaryOperator, Comparison};
use crate::notation::pool::{Members, Pool};
use crate::notation::tree::{Node, NodeKind, Slot, VariableRef};

/// The search gives up after visiting about this many nodes, which takes a few milliseconds.
const MAX_NODE_VISITS: usize = 50_000;

/// The ranges of a loop's variable in the three places where it can be read.
#[derive(Clone, Copy)]
pub struct LoopBounds {
    /// In the step: 0, and the totals after which the loop may go on.
    pub previous: Bounds,
    /// In the `until` condition: the total of any step.
    pub every: Bounds,
    /// After the loop: the totals at which it may stop.
    pub last: Bounds,
}

/// A loop as it was read ahead. The bounds in its nodes are valid only for the first step.
pub struct LoopParts<'a> {
    pub step: &'a Node,
    pub stop: &'a Node,
    /// How the step reads the previous total.
    pub previous: VariableRef,
    /// Where the `until` condition reads the step's total.
    pub total_slot: Slot,
}

impl LoopParts<'_> {
    /// The ranges of the variable. If it seems to have none, it is held to a size of `cap`.
    pub fn bounds(&self, cap: i64) -> LoopBounds {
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
        IntervalEvaluator { loop_variable: self.previous.id, known: [(slot, range)].into() }
    }
}

/// Evaluates nodes on ranges. Unlike the bounds stored in a node, it settles a comparison or an
/// `if` when the ranges allow only one outcome.
struct IntervalEvaluator {
    loop_variable: usize,
    /// The ranges of the slots that depend on the loop's variable.
    known: BTreeMap<Slot, Bounds>,
}

impl IntervalEvaluator {
    /// `None` if the range is unknown or past the limit of 10^18.
    fn range(&mut self, node: &Node) -> Option<Bounds> {
        let range = match &node.kind {
            NodeKind::Number(_) | NodeKind::Steps(_) => node.bounds,
            NodeKind::Variable(read) | NodeKind::Previous(read) => match self.known.get(&read.slot)
            {
                Some(&range) => range,
                // Of the loop's own members, nothing is known but their total.
                None if read.id == self.loop_variable => return None,
                None => node.bounds,
            },
            NodeKind::Pool(aggregate, pool) => self.with_new_bounds(pool)?.bounds(*aggregate),
            NodeKind::Unary(operator, inner) => operator.bounds(self.range(inner)?),
            NodeKind::Binary(operator, left, right) => {
                binary_range(*operator, self.range(left)?, self.range(right)?)
            }
            NodeKind::MinMax(operator, first, rest) => {
                let mut best = self.range(first)?;
                for next in rest {
                    best = operator.bounds(best, self.range(next)?);
                }
                best
            }
            NodeKind::If(parts) => {
                let [test, if_true, if_false] = &**parts;
                match truth(self.range(test)?) {
                    Bounds { low: 1, .. } => self.range(if_true)?,
                    Bounds { high: 0, .. } => self.range(if_false)?,
                    _ => self.range(if_true)?.union(self.range(if_false)?),
                }
            }
            NodeKind::Repeat(count, inner) => {
                self.range(count)?.as_count().times(self.range(inner)?)
            }
            NodeKind::Block(variables, body) => {
                for variable in variables {
                    for &(aggregate, slot) in &variable.aggregates {
                        let range = match variable.value.pool() {
                            Some(pool) => self.with_new_bounds(pool)?.bounds(aggregate),
                            None => self.range(&variable.value)?,
                        };
                        self.known.insert(slot, range);
                    }
                }
                self.range(body)?
            }
        };
        range.is_within_limit().then_some(range)
    }

    /// A copy of the pool in which the count or the items have their ranges for this step.
    fn with_new_bounds(&mut self, pool: &Pool) -> Option<Pool> {
        let mut pool = pool.clone();
        let parts = match &mut pool.members {
            Members::Dice(count, _) => std::slice::from_mut(&mut **count),
            Members::Group(items) => items,
        };
        for part in parts {
            part.bounds = self.range(part)?;
        }
        Some(pool)
    }
}

fn binary_range(operator: BinaryOperator, left: Bounds, right: Bounds) -> Bounds {
    match operator {
        BinaryOperator::Compare(comparison) => comparison_range(comparison, left, right),
        BinaryOperator::And => truth(left).combine_ends(truth(right), i64::min),
        BinaryOperator::Or => truth(left).combine_ends(truth(right), i64::max),
        _ => operator.bounds(left, right),
    }
}

/// A comparison depends only on whether the difference is negative, zero or positive.
fn comparison_range(comparison: Comparison, left: Bounds, right: Bounds) -> Bounds {
    let difference = left.plus(right.negated());
    let nearest_zero = 0.clamp(difference.low, difference.high);
    let cases = [difference.low, nearest_zero, difference.high];
    Bounds::of_values(&cases.map(|difference| comparison.holds(difference, 0).into()))
}

/// The range of "is not zero".
fn truth(range: Bounds) -> Bounds {
    comparison_range(Comparison::NotEqual, range, Bounds::exactly(0))
}
