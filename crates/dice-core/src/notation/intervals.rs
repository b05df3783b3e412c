//! Interval analysis: what ranges alone can show about an expression, without rolling or counting.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::bounds::{Bounds, LARGEST};
use super::operator::{BinaryOperator, Comparison, Division};
use super::pool::Aggregate;
use super::tree::{Members, Node, NodeKind, Pool, Slot, Tree, Variable};

/// Evaluates nodes on ranges. Unlike the bounds stored in a node, it settles a comparison or an
/// `if` when the ranges allow only one outcome.
#[derive(Default)]
pub(super) struct IntervalEvaluator {
    loop_variable: Option<usize>,
    /// The ranges of the slots that depend on the loop's variable.
    known: HashMap<Slot, Bounds>,
    /// Whether dice explode without limit, and so a range may have no end.
    is_unlimited: bool,
    /// The start and the end, in the text, of a pool that is known to explode past its depth.
    deep_pool: Option<(usize, usize)>,
}

/// A range that holds the value of `root`, the line's body or its condition, in every trial that
/// exact odds leave out. In such a trial, some pool explodes past its depth, so each is tried in turn.
///
/// For `d6!` the range begins above 100. So 6, which no counted roll gives, is proved impossible.
pub(super) fn left_out_range(tree: &Tree, root: &Node) -> RangeInclusive<i64> {
    let explodes = |node: &&Node| match &node.kind {
        NodeKind::Pool(_, pool) => pool.die().is_some_and(|die| die.explode.is_some()),
        _ => false,
    };
    let range_if_deep = |pool: &Node| {
        let deep_pool = Some((pool.span.start, pool.span.end));
        let mut trial = IntervalEvaluator { is_unlimited: true, deep_pool, ..Default::default() };
        trial.define(&tree.variables).and_then(|()| trial.range(root)).unwrap_or(Bounds::UNLIMITED)
    };
    let ranges = tree.nodes().into_iter().filter(explodes).map(range_if_deep);
    let Bounds { low, high } = ranges.reduce(Bounds::union).unwrap_or(Bounds::UNLIMITED);
    low..=high
}

impl IntervalEvaluator {
    /// An evaluator for the step or the condition of a loop, which reads its total from `slot`.
    pub(super) fn in_loop(variable: usize, slot: Slot, total: Bounds) -> Self {
        Self { loop_variable: Some(variable), known: [(slot, total)].into(), ..Self::default() }
    }

    /// `None` if the range is unknown, or if it has to be within the limit of 10^18 and is not.
    pub(super) fn range(&mut self, node: &Node) -> Option<Bounds> {
        let range = match &node.kind {
            NodeKind::Steps(_) if self.is_unlimited => Bounds { low: 1, high: i64::MAX },
            NodeKind::Number(_) | NodeKind::Steps(_) => node.bounds,
            NodeKind::Variable(read) | NodeKind::Previous(read) => match self.known.get(&read.slot)
            {
                Some(&range) => range,
                // Of the loop's own members, nothing is known but their total.
                None if Some(read.id) == self.loop_variable => return None,
                None if self.is_unlimited => Bounds::UNLIMITED,
                None => node.bounds,
            },
            NodeKind::Pool(aggregate, pool) => self.pool_range(node, pool, *aggregate)?,
            NodeKind::Unary(operator, inner) => operator.bounds(self.range(inner)?),
            NodeKind::Binary(BinaryOperator::Divide(division), left, right)
                if self.is_unlimited =>
            {
                unlimited_division_range(*division, self.range(left)?, self.range(right)?)
            }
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
                // Only one of the repeats need have the deep roll.
                let deep_pool = self.deep_pool.take();
                let each = self.range(inner);
                self.deep_pool = deep_pool;
                self.range(count)?.as_count().times(each?)
            }
            NodeKind::Block(variables, body) => {
                self.define(variables)?;
                self.range(body)?
            }
        };
        (self.is_unlimited || range.is_within_limit()).then(|| range.opened())
    }

    /// Works out the ranges of the variables' slots.
    fn define(&mut self, variables: &[Variable]) -> Option<()> {
        for variable in variables {
            let deep_pool = self.deep_pool;
            if variable.until.is_some() {
                // The deep roll may have been in an earlier step.
                self.deep_pool = None;
            }
            for &(aggregate, slot) in &variable.aggregates {
                let range = match variable.value.pool() {
                    Some(pool) => self.pool_range(&variable.value, pool, aggregate)?,
                    None => self.range(&variable.value)?,
                };
                self.known.insert(slot, range);
            }
            self.deep_pool = deep_pool;
        }
        Some(())
    }

    /// Whether the ranges show that this condition is always false.
    pub(super) fn rules_out(&mut self, condition: &Node) -> bool {
        self.range(condition) == Some(Bounds::exactly(0))
    }

    /// The range of an aggregate of the node's pool, from new ranges of its count or its items.
    fn pool_range(&mut self, node: &Node, pool: &Pool, aggregate: Aggregate) -> Option<Bounds> {
        let mut pool = pool.clone();
        let is_plain_total = aggregate == Aggregate::Total && pool.keeps.is_empty();
        let mut known_explosions = Bounds::exactly(0);
        let parts = match &mut pool.members {
            Members::Dice(count, die) => {
                if is_plain_total && self.deep_pool == Some((node.span.start, node.span.end)) {
                    // Without these explosions, what remains is a roll of the same pool.
                    known_explosions = die.total_past_depth();
                }
                if self.is_unlimited {
                    *die = die.with_unlimited_depth();
                }
                std::slice::from_mut(&mut **count)
            }
            Members::Group(items) => items,
        };
        for part in parts {
            part.bounds = self.range(part)?;
        }
        Some(pool.bounds(aggregate).opened().plus(known_explosions).opened())
    }
}

/// Division would bring an end that stands for infinity back within the limit.
fn unlimited_division_range(division: Division, dividend: Bounds, divisor: Bounds) -> Bounds {
    if divisor.low < 1 || !divisor.is_within_limit() {
        return Bounds::UNLIMITED;
    }
    if division == Division::Remainder {
        return Bounds { low: 0, high: divisor.high - 1 };
    }
    let limited = Bounds { low: dividend.low.max(-LARGEST), high: dividend.high.min(LARGEST) };
    let quotient = BinaryOperator::Divide(division).bounds(limited, divisor);
    Bounds {
        low: if dividend.low < limited.low { dividend.low } else { quotient.low },
        high: if dividend.high > limited.high { dividend.high } else { quotient.high },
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
