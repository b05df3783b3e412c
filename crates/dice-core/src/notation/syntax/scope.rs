//! Making nodes: resolving names to slots, and holding each node to the limits.

use std::ops::Range;

use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::pool::Aggregate;
use crate::notation::pool::{Members, Pool};
use crate::notation::static_checks;
use crate::notation::tree::{Node, NodeKind, Tree, Variable, VariableRef};

const MAX_DICE: u32 = 10_000;

/// The names so far.
#[derive(Default)]
pub struct Scope {
    pub names: Vec<Variable>,
}

impl Scope {
    pub fn find(&self, word: &str) -> Option<usize> {
        self.names.iter().position(|name| name.name.to_lowercase() == word.to_lowercase())
    }

    /// A fact of the name at this place, with the slot that will hold it.
    pub fn named(&mut self, place: usize, fact: Aggregate) -> NodeKind {
        // A name for a name is the same roll, members and all.
        let name = match &self.names[place].value.kind {
            NodeKind::Variable(first) if first.aggregate == Aggregate::Total => first.id,
            _ => place,
        };
        let unused = self.names.iter().map(|name| name.aggregates.len()).sum();
        let asked = &mut self.names[name].aggregates;
        let slot = asked.iter().find(|(old, _)| *old == fact).map_or(unused, |&(_, slot)| slot);
        if slot == unused {
            asked.push((fact, slot));
        }
        NodeKind::Variable(VariableRef {
            name: self.names[place].name.clone(),
            id: name,
            aggregate: fact,
            slot,
        })
    }

    /// A fact of dice or a group, or of a name for them.
    pub fn ask(&mut self, fact: Aggregate, of: Node) -> Result<NodeKind, Diagnostic> {
        let has_members = self.pool_of(&of.kind).is_some();
        match of.kind {
            NodeKind::Pool(Aggregate::Total, pool) => return Ok(NodeKind::Pool(fact, pool)),
            NodeKind::Variable(VariableRef { name: word, aggregate: Aggregate::Total, .. })
                if has_members =>
            {
                if let Some(place) = self.find(&word) {
                    return Ok(self.named(place, fact));
                }
            }
            _ => {}
        }
        let cause = "This is one number, where a pool should come: dice without `cs`, a group like \
                     `{d6,d8}`, or a name for either.";
        Err(Diagnostic::new(of.span.start, cause))
    }

    /// The pool that a node is, or names.
    fn pool_of<'a>(&'a self, kind: &'a NodeKind) -> Option<&'a Pool> {
        match kind {
            NodeKind::Variable(named) => self.names[named.id].value.pool(),
            NodeKind::Pool(_, pool) => Some(pool),
            _ => None,
        }
    }

    /// Forgets the facts that nothing reads: a name is first taken for its total, even in a call.
    pub fn into_tree(self, body: Node) -> Tree {
        let mut tree = Tree { variables: self.names, body, given: None, slot_count: 0 };
        let slot_of = |node: &&Node| {
            if let NodeKind::Variable(it) = &node.kind { Some(it.slot) } else { None }
        };
        let read: Vec<usize> = tree.nodes().iter().filter_map(slot_of).collect();
        for name in &mut tree.variables {
            tree.slot_count += name.aggregates.len();
            name.aggregates.retain(|(_, slot)| read.contains(slot));
        }
        tree
    }

    pub fn node(&self, kind: NodeKind, span: Range<usize>) -> Result<Node, Diagnostic> {
        let dice = within_limit(dice(&kind), span.start)?;
        let (bounds, pool) = (self.bounds(&kind), self.pool_of(&kind));
        // What is added up on the way to a result must fit too.
        let parts_fit = |pool: &Pool| match &pool.members {
            Members::Dice(_, die) => die.total_bounds().is_within_limit(),
            Members::Group(items) => {
                let zero = Bounds::exactly(0);
                items
                    .iter()
                    .fold(zero, |all, item| all.plus(item.bounds.union(zero)))
                    .is_within_limit()
            }
        };
        if !bounds.is_within_limit() || !pool.is_none_or(parts_fit) {
            return Err(Diagnostic::new(
                span.start,
                "This can give a result past the limit of 10^18.",
            ));
        }
        if let NodeKind::Pool(Aggregate::Nth(k), _)
        | NodeKind::Variable(VariableRef { aggregate: Aggregate::Nth(k), .. }) = kind
            && pool.is_some_and(|pool| pool.kept_size().high < k.into())
        {
            return Err(static_checks::too_few(span.start, k));
        }
        let own = if let NodeKind::Variable(named) = &kind { 1 << named.id } else { 0 };
        let names = kind.children().iter().fold(own, |names, child| names | child.free_variables);
        Ok(Node { kind, span, bounds, max_dice: dice, free_variables: names })
    }

    /// Checks the dice of all the names, together with those of what follows them.
    pub fn admit(&self, next: &Node) -> Result<(), Diagnostic> {
        let named: u32 = self.names.iter().map(|name| name.value.max_dice).sum();
        within_limit((named + next.max_dice).into(), next.span.start).map(drop)
    }

    fn bounds(&self, kind: &NodeKind) -> Bounds {
        match kind {
            NodeKind::Number(number) => Bounds::exactly(*number),
            NodeKind::Variable(named) => {
                let value = &self.names[named.id].value;
                value.pool().map_or(value.bounds, |pool| pool.bounds(named.aggregate))
            }
            NodeKind::Pool(fact, pool) => pool.bounds(*fact),
            NodeKind::Unary(unary, inner) => unary.bounds(inner.bounds),
            NodeKind::Binary(operator, left, right) => operator.bounds(left.bounds, right.bounds),
            NodeKind::MinMax(pick, first, rest) => {
                rest.iter().fold(first.bounds, |best, next| pick.bounds(best, next.bounds))
            }
            NodeKind::Previous(_) | NodeKind::Steps(_) | NodeKind::Block(..) => Bounds::BOOLEAN,
            NodeKind::If(parts) => parts[1].bounds.union(parts[2].bounds),
            NodeKind::Repeat(times, inner) => times.bounds.as_count().times(inner.bounds),
        }
    }
}

fn dice(kind: &NodeKind) -> i64 {
    let of = |node: &Node| i64::from(node.max_dice);
    let times = |count: &Node, each: i64| count.bounds.as_count().high.saturating_mul(each);
    match kind {
        NodeKind::Pool(_, Pool { members: Members::Dice(count, _), .. }) => {
            of(count) + times(count, 1)
        }
        // A repeat takes time even when it rolls nothing.
        NodeKind::Repeat(count, inner) => times(count, of(inner).max(1)).saturating_add(of(count)),
        NodeKind::If(parts) => of(&parts[0]) + of(&parts[1]).max(of(&parts[2])),
        _ => kind.children().into_iter().map(of).sum(),
    }
}

fn within_limit(dice: i64, place: usize) -> Result<u32, Diagnostic> {
    let dice = u32::try_from(dice).ok().filter(|&dice| dice <= MAX_DICE);
    dice.ok_or_else(|| Diagnostic::new(place, "The expression is past the limit of 10,000 dice."))
}
