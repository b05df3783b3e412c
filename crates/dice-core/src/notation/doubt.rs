//! Faults that bounds can only suspect. Counting finds out whether any roll really meets them.

use super::fault::Fault;
use super::members::Fact;
use super::operator::Operator;
use super::tree::{Kind, Members, Node, Pool, Tree};

pub fn zero_divisor(divisor: &Node) -> Fault {
    Fault::new(divisor.span.start, "This divisor can be zero.")
}

pub fn negative_count(count: &Node) -> Fault {
    Fault::new(count.span.start, "This count can be negative.")
}

pub fn too_few(place: usize, nth: u32) -> Fault {
    Fault::new(place, format!("`nth` asks for member {nth} of a pool that can have fewer."))
}

/// The first fault that bounds cannot rule out.
pub fn first(tree: &Tree) -> Option<Fault> {
    let short = |node: &Node, fact, pool: &Pool| match fact {
        Fact::Nth(k) if pool.kept_size().low < k.into() => Some(too_few(node.span.start, k)),
        _ => None,
    };
    tree.nodes().into_iter().find_map(|node| match &node.kind {
        Kind::Binary(Operator::Divide(_), _, by) if by.bounds.holds(0) => Some(zero_divisor(by)),
        Kind::Repeat(count, _) | Kind::Pool(_, Pool { members: Members::Dice(count, _), .. })
            if count.bounds.low < 0 =>
        {
            Some(negative_count(count))
        }
        Kind::Pool(fact, pool) => short(node, *fact, pool),
        Kind::Named(named) => short(node, named.fact, tree.names[named.name].value.pool()?),
        _ => None,
    })
}
