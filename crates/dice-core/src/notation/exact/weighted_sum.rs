//! Finds a weighted sum of one named pool's total and counts, such as `count(p,>=6) - count(p,1)`.
//!
//! Each die adds its own score to such a sum, so the pool is counted like plain dice, however many
//! counts there are.

use super::key_layout::KeyLayout;
use crate::notation::operator::{BinaryOperator, UnaryOperator};
use crate::notation::pool::Aggregate;
use crate::notation::tree::{Node, NodeKind, Variable};

/// The pool's key in this layout, plus a constant.
pub(super) struct WeightedSum {
    pub layout: KeyLayout,
    pub constant: i64,
}

impl WeightedSum {
    /// `None` if the node is anything else, or if its numbers are too large.
    pub(super) fn of(node: &Node, variable: &Variable) -> Option<Self> {
        let pool = variable.value.pool().filter(|_| variable.until.is_none())?;
        let mut terms: Vec<(Aggregate, i64)> = Vec::new();
        let mut constant = 0i64;
        let mut to_visit = vec![(node, 1i64)];
        while let Some((node, factor)) = to_visit.pop() {
            match &node.kind {
                NodeKind::Number(number) => {
                    constant = constant.checked_add(number.checked_mul(factor)?)?;
                }
                NodeKind::Variable(read) if read.id == variable.id => {
                    terms.push((Some(read.aggregate).filter(|it| it.is_additive())?, factor));
                }
                NodeKind::Unary(UnaryOperator::Negative, inner) => {
                    to_visit.push((inner, factor.checked_neg()?));
                }
                NodeKind::Binary(BinaryOperator::Add, left, right) => {
                    to_visit.extend([(&**left, factor), (right, factor)]);
                }
                NodeKind::Binary(BinaryOperator::Subtract, left, right) => {
                    to_visit.extend([(&**left, factor), (right, factor.checked_neg()?)]);
                }
                NodeKind::Binary(BinaryOperator::Multiply, left, right) => {
                    let (number, other) = match (&left.kind, &right.kind) {
                        (NodeKind::Number(number), _) => (number, right),
                        (_, NodeKind::Number(number)) => (number, left),
                        _ => return None,
                    };
                    to_visit.push((other, factor.checked_mul(*number)?));
                }
                _ => return None,
            }
        }
        Some(Self { layout: KeyLayout::weighted(pool, &terms)?, constant })
    }
}
