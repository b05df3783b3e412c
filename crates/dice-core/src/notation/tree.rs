//! An expression as a tree. Every node knows its bounds, and every name its slots.

use std::ops::Range;

use super::bounds::Bounds;
use super::die::{Condition, Die};
use super::members::{Fact, Keep, kept};
use super::operator::{Operator, Unary};

/// The names are rolled first, in order, and then the body.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub names: Vec<Name>,
    pub body: Node,
    /// How many slots the names' facts are spread over.
    pub slots: usize,
}

/// One `let`. Only the facts that are asked of it are remembered, each in a slot of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub word: String,
    pub value: Node,
    /// Facts and their slots. Of anything but a [`Node::pool`], only the total is asked.
    pub asked: Vec<(Fact, usize)>,
}

/// Some of a tree's names, a bit for each. The limit on characters leaves room for under 128.
pub type Names = u128;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    /// Where it stands in the text, in bytes.
    pub span: Range<usize>,
    pub bounds: Bounds,
    /// The most dice that it rolls, rerolls and explosions aside.
    pub dice: u32,
    /// The names that it mentions.
    pub names: Names,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(i64),
    Named(Named),
    /// A fact of a pool that is rolled here. Dice that stand alone give [`Pool::value`].
    Pool(Fact, Pool),
    Unary(Unary, Box<Node>),
    Binary(Operator, Box<Node>, Box<Node>),
    /// `max` or `min` of one or more.
    Extreme(Operator, Box<Node>, Vec<Node>),
    /// The test, the branch for true and the branch for false.
    If(Box<[Node; 3]>),
    /// How many times, and what.
    Repeat(Box<Node>, Box<Node>),
}

/// A fact of something that was named.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub word: String,
    /// Its place in [`Tree::names`].
    pub name: usize,
    pub fact: Fact,
    pub slot: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub members: Members,
    pub keeps: Vec<Keep>,
    /// The condition of `cs`.
    pub success: Option<Condition>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Members {
    /// How many, and of what.
    Dice(Box<Node>, Die),
    Group(Vec<Node>),
}

impl Tree {
    /// The names' values and the body, in the order that they are rolled.
    pub fn roots(&self) -> impl Iterator<Item = &Node> {
        self.names.iter().map(|name| &name.value).chain([&self.body])
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> Vec<&Node> {
        let (mut nodes, mut waiting) = (Vec::new(), Vec::from_iter(self.roots()));
        waiting.reverse();
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            waiting.extend(node.kind.children().into_iter().rev());
        }
        nodes
    }
}

impl Node {
    /// The dice or group that this is, unless `cs` or a function has made a number of it.
    pub fn pool(&self) -> Option<&Pool> {
        match &self.kind {
            Kind::Pool(Fact::Total, pool) => Some(pool),
            _ => None,
        }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Kind {
    /// From left to right.
    pub fn children(&self) -> Vec<&Node> {
        match self {
            Self::Number(_) | Self::Named(_) => Vec::new(),
            Self::Pool(_, Pool { members: Members::Group(items), .. }) => items.iter().collect(),
            Self::Pool(_, Pool { members: Members::Dice(only, _), .. }) | Self::Unary(_, only) => {
                vec![only]
            }
            Self::Binary(_, left, right) | Self::Repeat(left, right) => vec![left, right],
            Self::Extreme(_, first, rest) => [&**first].into_iter().chain(rest).collect(),
            Self::If(parts) => parts.iter().collect(),
        }
    }
}

impl Pool {
    /// What it is worth in arithmetic.
    pub fn value(&self) -> Fact {
        self.success.map_or(Fact::Total, Fact::Count)
    }

    /// How many members it has before any keep.
    pub fn size(&self) -> Bounds {
        match &self.members {
            Members::Group(items) => Bounds::exactly(items.len() as i64),
            Members::Dice(count, die) => {
                let rolls = if die.splits() { die.extra_rolls() + 1 } else { 1 };
                count.bounds.as_count().times(Bounds { low: 1, high: rolls.into() })
            }
        }
    }

    /// How many members its keeps leave.
    pub fn kept_size(&self) -> Bounds {
        let Bounds { low, high } = self.size();
        Bounds::around(&[low, high].map(|size| kept(&self.keeps, size as usize).len() as i64))
    }

    pub fn member_bounds(&self) -> Bounds {
        match &self.members {
            Members::Dice(_, die) => die.member_bounds(),
            Members::Group(items) => {
                items.iter().fold(items[0].bounds, |all, item| all.or(item.bounds))
            }
        }
    }

    pub fn bounds(&self, fact: Fact) -> Bounds {
        let size = self.kept_size();
        match (fact, &self.members) {
            (Fact::Total, Members::Dice(count, die)) if self.keeps.is_empty() => {
                count.bounds.as_count().times(die.total_bounds())
            }
            (Fact::Total, Members::Dice(_, die)) => size.times(die.member_bounds()),
            (Fact::Total, Members::Group(items)) => {
                let total = |end: fn(&Node) -> i64| {
                    let mut ends: Vec<i128> = items.iter().map(|item| end(item).into()).collect();
                    ends.sort_unstable();
                    let total: i128 = ends[kept(&self.keeps, items.len())].iter().sum();
                    total.try_into().unwrap_or(i64::MAX)
                };
                Bounds { low: total(|item| item.bounds.low), high: total(|item| item.bounds.high) }
            }
            (Fact::Nth(k), _) if size.low >= k.into() => self.member_bounds(),
            (Fact::Nth(_), _) => self.member_bounds().or(Bounds::exactly(0)),
            (Fact::Count(_), _) => Bounds { low: 0, ..size },
            (Fact::Match | Fact::Distinct | Fact::Run, _) => {
                Bounds { low: size.low.min(1), ..size }
            }
        }
    }
}
