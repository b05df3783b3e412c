//! Finds how a line uses `rolls(k)`, the number of steps that a loop took.
//!
//! That number has no upper limit, so its values cannot be listed. If it is only compared with
//! constants, they split the steps into a few *intervals*, within which every comparison has one
//! answer. The first step of an interval then stands for all of it.

use std::collections::{BTreeSet, HashMap};

use crate::notation::diagnostic::Diagnostic;
use crate::notation::operator::{BinaryOperator, UnaryOperator};
use crate::notation::tree::{Node, NodeKind, Tree, Variable};

#[derive(Default)]
pub(super) struct StepUses<'a> {
    /// By loop id: the steps above 1 at which an interval starts.
    boundaries: HashMap<usize, BTreeSet<u64>>,
    /// The uses that need more than the interval.
    uncountable: Vec<&'a Node>,
    waited_loop: Option<usize>,
}

impl<'a> StepUses<'a> {
    pub(super) fn find(tree: &'a Tree, variables: &[&'a Variable]) -> Self {
        let mut uses = Self::default();
        if let NodeKind::Steps(read) = &tree.body.kind {
            uses.waited_loop = Some(read.id);
        }
        let nodes = tree.nodes();
        uses.uncountable.extend(nodes.iter().filter(|it| counted_loop(it, variables).is_some()));
        // After `let n = rolls(k)`, it is the uses of `n` that matter.
        for variable in variables.iter().filter(|it| it.until.is_none()) {
            uses.allow(&variable.value);
        }
        for node in nodes {
            match &node.kind {
                NodeKind::Binary(BinaryOperator::Compare(_), left, right) => {
                    for (side, other) in [(left, right), (right, left)] {
                        if other.bounds.low == other.bounds.high {
                            uses.note_comparison(side, other.bounds.low, variables);
                        }
                    }
                }
                NodeKind::Unary(UnaryOperator::In(numbers), side) => {
                    for &number in numbers.iter() {
                        uses.note_comparison(side, number, variables);
                    }
                }
                _ => {}
            }
        }
        uses
    }

    /// The loop whose number of steps is the line's whole result, if there is one.
    pub(super) fn waited_loop(&self) -> Option<usize> {
        self.waited_loop
    }

    /// The first step of each of a loop's intervals, rising from 1. The last interval has no end.
    pub(super) fn interval_starts(&self, id: usize) -> Vec<u64> {
        let boundaries = self.boundaries.get(&id).into_iter().flatten().copied();
        std::iter::once(1).chain(boundaries).collect()
    }

    /// Checks that a use of a variable needs no more of a loop's steps than their interval.
    pub(super) fn check_countable(&self, node: &Node) -> Result<(), Diagnostic> {
        if !self.uncountable.iter().any(|&it| std::ptr::eq(it, node)) {
            return Ok(());
        }
        let cause = format!(
            "`{node}` has exact odds only as the whole result, or where it is compared with a \
             constant."
        );
        Err(Diagnostic::too_costly(node.span.start, cause))
    }

    fn note_comparison(&mut self, side: &Node, constant: i64, variables: &[&Variable]) {
        let Some(id) = counted_loop(side, variables) else { return };
        self.allow(side);
        // The steps can be below the constant, equal to it, or above it.
        let starts = [constant, constant + 1].into_iter().filter(|&start| start > 1);
        self.boundaries.entry(id).or_default().extend(starts.map(i64::unsigned_abs));
    }

    fn allow(&mut self, node: &Node) {
        self.uncountable.retain(|&it| !std::ptr::eq(it, node));
    }
}

/// The id of `k`, if the node is `rolls(k)` or a name for it.
fn counted_loop(node: &Node, variables: &[&Variable]) -> Option<usize> {
    match &node.kind {
        NodeKind::Steps(read) => Some(read.id),
        NodeKind::Variable(read) if variables[read.id].until.is_none() => {
            counted_loop(&variables[read.id].value, variables)
        }
        _ => None,
    }
}
