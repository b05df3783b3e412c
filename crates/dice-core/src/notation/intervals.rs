//! Interval analysis: what ranges alone can show about an expression, without rolling or counting.

use std::collections::HashMap;

use super::bounds::Bounds;
use super::operator::{BinaryOperator, Comparison};
use super::tree::{Members, Node, NodeKind, Pool, Slot};

/// Evaluates nodes on ranges. Unlike the bounds stored in a node, it settles a comparison or an
/// `if` when the ranges allow only one outcome.
#[derive(Default)]
pub(super) struct IntervalEvaluator {
    loop_variable: Option<usize>,
    /// The ranges of the slots that depend on the loop's variable.
    known: HashMap<Slot, Bounds>,
}

impl IntervalEvaluator {
    /// An evaluator for the step or the condition of a loop, which reads its total from `slot`.
    pub(super) fn in_loop(variable: usize, slot: Slot, total: Bounds) -> Self {
        Self { loop_variable: Some(variable), known: [(slot, total)].into() }
    }

    /// `None` if the range is unknown or past the limit of 10^18.
    pub(super) fn range(&mut self, node: &Node) -> Option<Bounds> {
        let range = match &node.kind {
            NodeKind::Number(_) | NodeKind::Steps(_) => node.bounds,
            NodeKind::Variable(read) | NodeKind::Previous(read) => match self.known.get(&read.slot)
            {
                Some(&range) => range,
                // Of the loop's own members, nothing is known but their total.
                None if Some(read.id) == self.loop_variable => return None,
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

    /// Whether the ranges show that this condition is always false.
    pub(super) fn rules_out(&mut self, condition: &Node) -> bool {
        self.range(condition) == Some(Bounds::exactly(0))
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

/// As [`BinaryOperator::bounds`], but a comparison, `and` or `or` is settled where it can be.
pub(super) fn binary_range(operator: BinaryOperator, left: Bounds, right: Bounds) -> Bounds {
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
pub(super) fn truth(range: Bounds) -> Bounds {
    comparison_range(Comparison::NotEqual, range, Bounds::exactly(0))
}
