//! The syntax tree of an expression, which the parser builds and everything else reads.
//!
//! Variables are already resolved to numbered slots, and every node knows the range of its value.

use std::ops::Range;

use super::bounds::Bounds;
use super::die_spec::{DieSpec, ValueTest};
use super::operator::{BinaryOperator, UnaryOperator};
use super::pool::{Aggregate, Keep, kept_range};
use crate::sort;

/// The most steps that a loop may take in a trial that is not proved to end.
pub(super) const MAX_STEPS: i64 = 10_000_000;

/// An index into the numbers that a trial remembers about its variables.
pub(super) type Slot = usize;

/// A bit set of variable ids. The limit on characters leaves room for fewer than 128 variables.
pub(super) type VariableSet = u128;

/// A whole line. A trial rolls the variables in order, then the body, then the `given` condition.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tree {
    /// The top-level variables. A block's variables are in its [`NodeKind::Block`].
    pub variables: Vec<Variable>,
    pub body: Node,
    /// A trial in which this is 0 is rejected.
    pub given: Option<Node>,
    pub slot_count: usize,
}

/// One `let`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Variable {
    /// Its index in [`Tree::all_variables`]. The other variables that `value` reads have lower ids.
    pub id: usize,
    pub name: String,
    /// For a loop, one step.
    pub value: Node,
    /// What the line reads of this variable, and where each number is stored. Only a
    /// [`Node::pool`] has aggregates other than the total. A loop always stores its total.
    pub aggregates: Vec<(Aggregate, Slot)>,
    /// Only a top-level variable can be a loop.
    pub until: Option<Loop>,
}

/// The `until` part of a `let`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Loop {
    /// The loop ends after the first step for which this is not 0. It rolls no dice.
    pub stop: Node,
    /// Holds the previous step's total, for [`NodeKind::Previous`].
    pub previous_slot: Slot,
    /// Holds the number of steps, if the line reads it with [`NodeKind::Steps`].
    pub steps_slot: Option<Slot>,
    /// The bounds of other nodes are valid only while every step's total is in this range, so a
    /// step outside it must end the trial.
    pub allowed: Bounds,
    /// A trial fails if the loop needs more steps than this. There is such a limit only where
    /// [`MAX_STEPS`] would take the line past its limits, as in `(rolls(k))d6`.
    pub max_steps: Option<i64>,
}

/// A part of an expression that has a value.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub kind: NodeKind,
    /// Where it stands in the text, in bytes.
    pub span: Range<usize>,
    /// Whether it was written in round brackets, which its span then includes.
    pub is_bracketed: bool,
    pub bounds: Bounds,
    /// The most dice that it rolls, not counting rerolls and explosions.
    pub max_dice: u32,
    /// The variables that it reads and does not define.
    pub free_variables: VariableSet,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum NodeKind {
    Number(i64),
    /// An aggregate of a variable that has been rolled.
    Variable(VariableRef),
    /// A loop's variable inside its own step: the previous step's total, and 0 at first.
    Previous(VariableRef),
    /// `rolls(k)`: the number of steps that a loop took.
    Steps(VariableRef),
    /// An aggregate of a pool that is rolled here. Dice that stand alone give [`Pool::value`].
    Pool(Aggregate, Pool),
    Unary(UnaryOperator, Box<Node>),
    Binary(BinaryOperator, Box<Node>, Box<Node>),
    /// `max` or `min` of a first argument and any number of others.
    MinMax(BinaryOperator, Box<Node>, Vec<Node>),
    /// The test, the branch for true and the branch for false.
    If(Box<[Node; 3]>),
    /// How many times, and what.
    Repeat(Box<Node>, Box<Node>),
    /// Variables that are rolled afresh each time, and the body that reads them.
    Block(Vec<Variable>, Box<Node>),
}

/// Dice like `4d6kh3`, or a group like `{d8, 2d6}kh1`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pool {
    pub members: Members,
    /// Each applies to what the one before it left.
    pub keeps: Vec<Keep>,
    /// The condition of `cs`.
    pub success: Option<ValueTest>,
}

/// Where a pool's members come from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Members {
    /// How many dice, and of what kind.
    Dice(Box<Node>, DieSpec),
    /// Each item's total is one member.
    Group(Vec<Node>),
}

/// A use of a variable.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct VariableRef {
    /// The name as it was used. After `let b = a`, a use of `b` has the `id` of `a`.
    pub name: String,
    pub id: usize,
    pub aggregate: Aggregate,
    pub slot: Slot,
}

impl Tree {
    /// The nodes that have no parent, in the order that they are rolled.
    fn roots(&self) -> Vec<&Node> {
        let mut roots = Vec::new();
        for variable in &self.variables {
            roots.push(&variable.value);
            roots.extend(variable.until.as_ref().map(|until| &until.stop));
        }
        roots.push(&self.body);
        roots.extend(&self.given);
        roots
    }

    /// Every node, each before its children.
    pub(super) fn nodes(&self) -> Vec<&Node> {
        self.roots().into_iter().flat_map(Node::descendants).collect()
    }

    /// Every variable, those of blocks included, indexed by id.
    pub(super) fn all_variables(&self) -> Vec<&Variable> {
        let mut variables: Vec<&Variable> = self.variables.iter().collect();
        for node in self.nodes() {
            if let NodeKind::Block(locals, _) = &node.kind {
                variables.extend(locals);
            }
        }
        sort::by_key(&mut variables, |variable| variable.id);
        variables
    }

    pub(super) fn has_loop(&self) -> bool {
        self.variables.iter().any(|variable| variable.until.is_some())
    }

    /// About how many faces are drawn in one pass through the line, at most. A loop counts as
    /// one step.
    pub(super) fn faces_per_pass(&self) -> u64 {
        self.max_sum_over_dice(&DieSpec::mean_faces) as u64
    }

    /// The most dice that can explode in one pass through the line.
    pub(super) fn exploding_dice(&self) -> f64 {
        self.max_sum_over_dice(&|die| die.explode.is_some().into())
    }

    /// About how many faces a trial draws, at most, if it takes this many attempts, and this many
    /// loop steps in all.
    #[cfg(feature = "term")]
    pub(super) fn faces_per_trial(&self, attempts: f64, steps: f64) -> f64 {
        let loops = self.variables.iter().filter(|variable| variable.until.is_some());
        let in_loops: f64 = loops.map(|it| it.value.max_sum_over_dice(&DieSpec::mean_faces)).sum();
        let outside_loops = self.max_sum_over_dice(&DieSpec::mean_faces) - in_loops;
        in_loops * steps + outside_loops * attempts
    }

    /// The most that `measure` of each die can add up to in one pass. A loop counts as one step.
    pub(super) fn max_sum_over_dice(&self, measure: &dyn Fn(&DieSpec) -> f64) -> f64 {
        self.roots().into_iter().map(|root| root.max_sum_over_dice(measure)).sum()
    }
}

impl Node {
    /// The dice or group that this is, unless `cs` or a function has made a number of it.
    pub(super) fn pool(&self) -> Option<&Pool> {
        match &self.kind {
            NodeKind::Pool(Aggregate::Total, pool) => Some(pool),
            _ => None,
        }
    }

    /// Whether it neither rolls dice nor reads a name.
    pub(super) fn is_constant(&self) -> bool {
        self.max_dice == 0 && self.free_variables == 0
    }

    /// This node and all below it, each before its children.
    pub(super) fn descendants(&self) -> Vec<&Self> {
        let mut nodes = Vec::new();
        let mut stack = vec![self];
        while let Some(node) = stack.pop() {
            nodes.push(node);
            stack.extend(node.kind.children().into_iter().rev());
        }
        nodes
    }

    /// The most that `measure` of each die can add up to in one roll of this node.
    pub(super) fn max_sum_over_dice(&self, measure: &dyn Fn(&DieSpec) -> f64) -> f64 {
        let sum = |node: &Self| node.max_sum_over_dice(measure);
        let max_count = |count: &Self| count.bounds.as_count().high as f64;
        match &self.kind {
            NodeKind::Pool(_, Pool { members: Members::Dice(count, die), .. }) => {
                sum(count) + max_count(count) * measure(die)
            }
            NodeKind::Repeat(count, inner) => sum(count) + max_count(count) * sum(inner),
            NodeKind::If(parts) => {
                let [test, if_true, if_false] = &**parts;
                sum(test) + sum(if_true).max(sum(if_false))
            }
            kind => kind.children().into_iter().map(sum).sum(),
        }
    }
}

/// Nodes are equal when they mean the same, wherever they stand in the text.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl NodeKind {
    /// The nodes directly below this one, from left to right.
    pub(super) fn children(&self) -> Vec<&Node> {
        match self {
            Self::Number(_) | Self::Variable(_) | Self::Previous(_) | Self::Steps(_) => Vec::new(),
            Self::Pool(_, pool) => match &pool.members {
                Members::Dice(count, _) => vec![count],
                Members::Group(items) => items.iter().collect(),
            },
            Self::Unary(_, inner) => vec![inner],
            Self::Binary(_, left, right) | Self::Repeat(left, right) => vec![left, right],
            Self::MinMax(_, first, rest) => [&**first].into_iter().chain(rest).collect(),
            Self::If(parts) => parts.iter().collect(),
            Self::Block(variables, body) => {
                variables.iter().map(|variable| &variable.value).chain([&**body]).collect()
            }
        }
    }

    /// The variable that this node itself reads, if it reads one.
    pub(super) fn variable_ref(&self) -> Option<&VariableRef> {
        match self {
            Self::Variable(read) | Self::Previous(read) | Self::Steps(read) => Some(read),
            _ => None,
        }
    }

    /// The node that says how many dice or repeats there are, if this has one.
    pub(super) fn count(&self) -> Option<&Node> {
        match self {
            Self::Repeat(count, _)
            | Self::Pool(_, Pool { members: Members::Dice(count, _), .. }) => Some(count),
            _ => None,
        }
    }
}

impl Pool {
    /// The aggregate that the pool stands for in arithmetic.
    pub(super) fn value(&self) -> Aggregate {
        self.success.map_or(Aggregate::Total, Aggregate::Count)
    }

    /// The die that the pool is made of, unless it is a group.
    pub(super) fn die(&self) -> Option<&DieSpec> {
        match &self.members {
            Members::Dice(_, die) => Some(die),
            Members::Group(_) => None,
        }
    }

    /// How many members it has before any keep.
    pub(super) fn size(&self) -> Bounds {
        match &self.members {
            Members::Group(items) => Bounds::exactly(items.len() as i64),
            Members::Dice(count, die) => {
                let one = Bounds::exactly(1);
                let per_die =
                    if die.explodes_separately() { one.plus(die.explosions()) } else { one };
                count.bounds.as_count().times(per_die)
            }
        }
    }

    /// How many members its keeps leave.
    pub(super) fn kept_size(&self) -> Bounds {
        let kept = |size: i64| kept_range(&self.keeps, size as usize).len() as i64;
        let size = self.size();
        Bounds { low: kept(size.low), high: kept(size.high) }
    }

    /// The range of one member.
    pub(super) fn member_bounds(&self) -> Bounds {
        match &self.members {
            Members::Dice(_, die) => die.member_bounds(),
            Members::Group(items) => {
                items.iter().fold(items[0].bounds, |all, item| all.union(item.bounds))
            }
        }
    }

    /// The range of an aggregate of this pool.
    pub(super) fn bounds(&self, aggregate: Aggregate) -> Bounds {
        let size = self.kept_size();
        match aggregate {
            Aggregate::Total => self.total_bounds(),
            Aggregate::Nth(rank) if size.low >= rank.into() => self.member_bounds(),
            Aggregate::Lowest if size.low >= 1 => self.member_bounds(),
            Aggregate::Nth(_) | Aggregate::Lowest => self.member_bounds().union(Bounds::exactly(0)),
            Aggregate::Count(_) => Bounds { low: 0, high: size.high },
            Aggregate::Match | Aggregate::Distinct | Aggregate::Run => {
                Bounds { low: size.low.min(1), high: size.high }
            }
        }
    }

    fn total_bounds(&self) -> Bounds {
        match &self.members {
            Members::Dice(count, die) if self.keeps.is_empty() => {
                count.bounds.as_count().times(die.total_bounds())
            }
            Members::Dice(_, die) => self.kept_size().times(die.member_bounds()),
            Members::Group(items) => Bounds {
                low: self.kept_total(items.iter().map(|item| item.bounds.low).collect()),
                high: self.kept_total(items.iter().map(|item| item.bounds.high).collect()),
            },
        }
    }

    /// The total of the kept members, which saturates.
    fn kept_total(&self, mut members: Vec<i64>) -> i64 {
        members.sort_unstable();
        let kept = &members[kept_range(&self.keeps, members.len())];
        let total: i128 = kept.iter().map(|&member| i128::from(member)).sum();
        total.clamp((-i64::MAX).into(), i64::MAX.into()) as i64
    }
}
