//! Errors that depend on the values rolled: a zero divisor, a negative count, too few members.
//!
//! Counting finds out whether any roll really causes one. When counting costs too much, the nodes'
//! bounds are all that can rule them out.

use super::diagnostic::Diagnostic;
use super::operator::BinaryOperator;
use super::pool::Aggregate;
use super::tree::{Node, NodeKind, Pool, Tree, Variable};

pub(super) fn zero_divisor(divisor: &Node) -> Diagnostic {
    Diagnostic::new(divisor.span.start, "This divisor can be zero.")
}

pub(super) fn negative_count(count: &Node) -> Diagnostic {
    Diagnostic::new(count.span.start, "This count can be negative.")
}

pub(super) fn too_few(position: usize, rank: u32) -> Diagnostic {
    Diagnostic::new(position, format!("This asks for member {rank} of a pool that can have fewer."))
}

/// What to add to a refusal that says that no roll meets a condition.
pub(super) fn explosion_remark(tree: &Tree) -> &'static str {
    if tree.exploding_dice() == 0.0 {
        return "";
    }
    " This leaves out explosions whose chance is under 1e-12."
}

/// The error at this node, if its bounds cannot rule one out. `variables` are indexed by id.
pub(super) fn possible_error(node: &Node, variables: &[&Variable]) -> Option<Diagnostic> {
    if let Some(count) = node.kind.count()
        && count.bounds.low < 0
    {
        return Some(negative_count(count));
    }
    match &node.kind {
        NodeKind::Binary(BinaryOperator::Divide(_), _, divisor) if divisor.bounds.contains(0) => {
            Some(zero_divisor(divisor))
        }
        NodeKind::Pool(aggregate, pool) => possibly_too_few(node, *aggregate, pool),
        NodeKind::Variable(read) => {
            possibly_too_few(node, read.aggregate, variables[read.id].value.pool()?)
        }
        _ => None,
    }
}

fn possibly_too_few(node: &Node, aggregate: Aggregate, pool: &Pool) -> Option<Diagnostic> {
    let Aggregate::Nth(rank) = aggregate else { return None };
    (pool.kept_size().low < rank.into()).then(|| too_few(node.span.start, rank))
}
