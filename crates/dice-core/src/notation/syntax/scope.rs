//! Making nodes: resolving names to slots, and holding each node to the limits.

use std::ops::Range;

use crate::notation::bounds::Bounds;
use crate::notation::doubt;
use crate::notation::fault::Fault;
use crate::notation::members::Fact;
use crate::notation::tree::{Kind, Members, Name, Named, Node, Pool, Tree};

const MAX_DICE: u32 = 10_000;

/// The names so far.
#[derive(Default)]
pub struct Scope {
    pub names: Vec<Name>,
}

impl Scope {
    pub fn find(&self, word: &str) -> Option<usize> {
        self.names.iter().position(|name| name.word.to_lowercase() == word.to_lowercase())
    }

    /// A fact of the name at this place, with the slot that will hold it.
    pub fn named(&mut self, place: usize, fact: Fact) -> Kind {
        // A name for a name is the same roll, members and all.
        let name = match &self.names[place].value.kind {
            Kind::Named(first) if first.fact == Fact::Total => first.name,
            _ => place,
        };
        let unused = self.names.iter().map(|name| name.asked.len()).sum();
        let asked = &mut self.names[name].asked;
        let slot = asked.iter().find(|(old, _)| *old == fact).map_or(unused, |&(_, slot)| slot);
        if slot == unused {
            asked.push((fact, slot));
        }
        Kind::Named(Named { word: self.names[place].word.clone(), name, fact, slot })
    }

    /// A fact of dice or a group, or of a name for them.
    pub fn ask(&mut self, fact: Fact, of: Node) -> Result<Kind, Fault> {
        let has_members = self.pool_of(&of.kind).is_some();
        match of.kind {
            Kind::Pool(Fact::Total, pool) => return Ok(Kind::Pool(fact, pool)),
            Kind::Named(Named { word, fact: Fact::Total, .. }) if has_members => {
                if let Some(place) = self.find(&word) {
                    return Ok(self.named(place, fact));
                }
            }
            _ => {}
        }
        let cause = "This is one number, where a pool should come: dice without `cs`, a group like \
                     `{d6,d8}`, or a name for either.";
        Err(Fault::new(of.span.start, cause))
    }

    /// The pool that a node is, or names.
    fn pool_of<'a>(&'a self, kind: &'a Kind) -> Option<&'a Pool> {
        match kind {
            Kind::Named(named) => self.names[named.name].value.pool(),
            Kind::Pool(_, pool) => Some(pool),
            _ => None,
        }
    }

    /// Forgets the facts that nothing reads: a name is first taken for its total, even in a call.
    pub fn into_tree(self, body: Node) -> Tree {
        let mut tree = Tree { names: self.names, body, slots: 0 };
        let slot_of =
            |node: &&Node| if let Kind::Named(it) = &node.kind { Some(it.slot) } else { None };
        let read: Vec<usize> = tree.nodes().iter().filter_map(slot_of).collect();
        for name in &mut tree.names {
            tree.slots += name.asked.len();
            name.asked.retain(|(_, slot)| read.contains(slot));
        }
        tree
    }

    pub fn node(&self, kind: Kind, span: Range<usize>) -> Result<Node, Fault> {
        let dice = within_limit(dice(&kind), span.start)?;
        let (bounds, pool) = (self.bounds(&kind), self.pool_of(&kind));
        // What is added up on the way to a result must fit too.
        let parts_fit = |pool: &Pool| match &pool.members {
            Members::Dice(_, die) => die.total_bounds().fits(),
            Members::Group(items) => {
                let zero = Bounds::exactly(0);
                items.iter().fold(zero, |all, item| all.plus(item.bounds.or(zero))).fits()
            }
        };
        if !bounds.fits() || !pool.is_none_or(parts_fit) {
            return Err(Fault::new(span.start, "This can give a result past the limit of 10^18."));
        }
        if let Kind::Pool(Fact::Nth(k), _) | Kind::Named(Named { fact: Fact::Nth(k), .. }) = kind
            && pool.is_some_and(|pool| pool.kept_size().high < k.into())
        {
            return Err(doubt::too_few(span.start, k));
        }
        let own = if let Kind::Named(named) = &kind { 1 << named.name } else { 0 };
        let names = kind.children().iter().fold(own, |names, child| names | child.names);
        Ok(Node { kind, span, bounds, dice, names })
    }

    /// Checks the dice of all the names, together with those of what follows them.
    pub fn admit(&self, next: &Node) -> Result<(), Fault> {
        let named: u32 = self.names.iter().map(|name| name.value.dice).sum();
        within_limit((named + next.dice).into(), next.span.start).map(drop)
    }

    fn bounds(&self, kind: &Kind) -> Bounds {
        match kind {
            Kind::Number(number) => Bounds::exactly(*number),
            Kind::Named(named) => {
                let value = &self.names[named.name].value;
                value.pool().map_or(value.bounds, |pool| pool.bounds(named.fact))
            }
            Kind::Pool(fact, pool) => pool.bounds(*fact),
            Kind::Unary(unary, inner) => unary.bounds(inner.bounds),
            Kind::Binary(operator, left, right) => operator.bounds(left.bounds, right.bounds),
            Kind::Extreme(pick, first, rest) => {
                rest.iter().fold(first.bounds, |best, next| pick.bounds(best, next.bounds))
            }
            Kind::If(parts) => parts[1].bounds.or(parts[2].bounds),
            Kind::Repeat(times, inner) => times.bounds.as_count().times(inner.bounds),
        }
    }
}

fn dice(kind: &Kind) -> i64 {
    let of = |node: &Node| i64::from(node.dice);
    let times = |count: &Node, each: i64| count.bounds.as_count().high.saturating_mul(each);
    match kind {
        Kind::Pool(_, Pool { members: Members::Dice(count, _), .. }) => of(count) + times(count, 1),
        // A repeat takes time even when it rolls nothing.
        Kind::Repeat(count, inner) => times(count, of(inner).max(1)).saturating_add(of(count)),
        Kind::If(parts) => of(&parts[0]) + of(&parts[1]).max(of(&parts[2])),
        _ => kind.children().into_iter().map(of).sum(),
    }
}

fn within_limit(dice: i64, place: usize) -> Result<u32, Fault> {
    let dice = u32::try_from(dice).ok().filter(|&dice| dice <= MAX_DICE);
    dice.ok_or_else(|| Fault::new(place, "The expression is past the limit of 10,000 dice."))
}
