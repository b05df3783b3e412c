//! Writes a part of a line that reads named pools in several places as a [`Formula`], so that it can
//! be counted [`face_by_face`](super::face_by_face).
//!
//! Fixing such a pool would list every combination of its aggregates. With a `count` for each face,
//! or an `nth` for each rank, that is every sorted roll.

use super::dependencies::{Reads, members, only};
use super::face_by_face::{Formula, Formulas, MAX_ROLLS, Operation, RollId, RollSet};
use super::key_layout::{KeyLayout, partial_bounds};
use super::line::{Line, REJECTED};
use crate::notation::bounds::Bounds;
use crate::notation::operator::BinaryOperator;
use crate::notation::pool::Aggregate;
use crate::notation::static_checks;
use crate::notation::tree::{Members, Node, NodeKind, Pool, VariableSet};
use crate::sort;

/// No [`Translated::magnitude`] may pass this, so that rearranging a formula cannot overflow.
const MAX_MAGNITUDE: f64 = 1e16;

/// The whole of what is counted, whose parts share a variable.
#[derive(Clone, Copy)]
pub(super) enum Whole<'a> {
    /// With a layout, the node is a pool, and its keys are counted in place of its value.
    Node(&'a Node, Option<&'a KeyLayout>),
    /// The body where the condition holds, and [`REJECTED`] where it fails.
    Given { condition: &'a Node, body: &'a Node },
}

impl Whole<'_> {
    pub(super) fn reads(self) -> Reads {
        match self {
            Self::Node(node, _) => Reads::of(node),
            Self::Given { condition, body } => Reads::of_parts(&[condition, body]),
        }
    }
}

/// What to do next about parts that share a variable.
pub(super) enum Sharing<'a> {
    /// Fix this variable to each of its values in turn.
    Fix(usize),
    Place(SharedPools<'a>),
}

/// A formula, and the independent rolls that it reads.
pub(super) struct SharedPools<'a> {
    pub formulas: Formulas,
    pub formula: Formula,
    /// The pools' variables, in the order in which to place them. Those in one list take turns.
    pub pools: Vec<Vec<(RollId, usize)>>,
    /// The largest parts that do not depend on the pools.
    pub others: Vec<(RollId, &'a Node)>,
}

/// Decides what to do about `whole`, where `shared` is the variable that would be fixed next.
pub(super) fn choose<'a>(
    line: &'a Line<'a>,
    whole: Whole<'a>,
    shared: usize,
    fixed: VariableSet,
) -> Sharing<'a> {
    let mut pools = 0;
    let mut next = shared;
    while is_worth_placing(line, next) {
        // A group that is made from this pool's aggregates becomes a part of the formula.
        let reads_next = |&id: &usize| {
            line.dependencies.closure(line.dependencies.of(id), fixed) & only(next) != 0
        };
        pools = members(pools).filter(|id| !reads_next(id)).map(only).sum::<u128>() | only(next);

        let mut translator = Translator::new(line, pools, fixed);
        let Some(formula) = translator.whole(whole) else { return Sharing::Fix(shared) };
        match line.dependencies.next_to_fix(&translator.reads(), fixed) {
            Some(still_shared) => next = still_shared,
            None if translator.is_quicker_fixed() => return Sharing::Fix(shared),
            None => return Sharing::Place(translator.finish(formula)),
        }
    }
    Sharing::Fix(next)
}

/// Whether a variable is a pool that is better placed than fixed. Some pools have few combinations
/// of aggregates, and a quicker [method](super::method) to count them.
fn is_worth_placing(line: &Line, id: usize) -> bool {
    let aggregates = || line.aggregates(id).iter().map(|&(aggregate, _)| aggregate);
    let is_total_and_few_counts = aggregates().any(|it| it == Aggregate::Total)
        && aggregates().len() <= 3
        && aggregates().all(Aggregate::is_additive);
    !line.is_loop(id)
        && aggregates().len() > 1
        && !aggregates().all(Aggregate::is_pattern)
        && !is_total_and_few_counts
}

/// The formula for a node.
#[derive(Clone, Copy)]
struct Translated {
    formula: Formula,
    /// No number in it is further from zero than this, even with its brackets multiplied out.
    magnitude: f64,
}

/// Each of its methods gives `None` if no formula can stand for the node.
struct Translator<'a> {
    line: &'a Line<'a>,
    fixed: VariableSet,
    /// These are the first rolls, in the order of their ids.
    pools: VariableSet,
    others: Vec<(RollId, &'a Node)>,
    formulas: Formulas,
    /// By slot, the variables that depend on the pools and have been translated.
    known: Vec<Option<Translated>>,
    /// By id, the items of the named groups that depend on the pools and have been translated.
    known_items: Vec<Option<Vec<Translated>>>,
    /// For each pool, the formulas in it alone that are combined with another pool.
    summaries: Vec<Vec<Formula>>,
}

impl<'a> Translator<'a> {
    fn new(line: &'a Line<'a>, pools: VariableSet, fixed: VariableSet) -> Self {
        Self {
            line,
            fixed,
            pools,
            others: Vec::new(),
            formulas: Formulas::default(),
            known: vec![None; line.tree.slot_count],
            known_items: vec![None; line.variables.len()],
            summaries: vec![Vec::new(); pools.count_ones() as usize],
        }
    }

    /// What the rolls read. They are independent only if they share none of it.
    fn reads(&self) -> Reads {
        let definitions = members(self.pools).map(|id| &self.line.variables[id].value);
        let mut parts: Vec<&Node> = definitions.flat_map(|it| it.kind.children()).collect();
        parts.extend(self.others.iter().map(|&(_, node)| node));
        Reads::of_parts(&parts)
    }

    fn finish(self, formula: Formula) -> SharedPools<'a> {
        let all = members(self.pools).enumerate();
        let (alone, together): (Vec<_>, _) =
            all.partition(|&(roll, _)| self.is_quicker_alone(roll, formula));
        let mut pools: Vec<_> = alone.into_iter().map(|pool| vec![pool]).collect();
        pools.push(together);
        pools.retain(|turns| !turns.is_empty());
        SharedPools { formulas: self.formulas, formula, pools, others: self.others }
    }

    /// Taking turns multiplies the states of the pools, but lets their counts or ranks be compared
    /// and forgotten as the faces pass. It gains nothing if a pool is first reduced to a few numbers.
    fn is_quicker_alone(&self, pool: RollId, formula: Formula) -> bool {
        let is_count_or_rank = |&summary: &Formula| {
            let aggregate = self.formulas.as_aggregate(summary);
            matches!(aggregate, Some(Aggregate::Count(_) | Aggregate::Nth(_)))
        };
        let summaries = &self.summaries[pool];
        self.formulas.reads_in_one_sum(formula, pool)
            || (summaries.len() <= 3 && !summaries.iter().all(is_count_or_rank))
    }

    fn whole(&mut self, whole: Whole<'a>) -> Option<Formula> {
        let formula = match whole {
            Whole::Node(node, None) => self.node(node)?.formula,
            Whole::Node(node, Some(layout)) => {
                let NodeKind::Pool(_, pool) = &node.kind else { return None };
                let items = self.items(pool)?;
                let mut digits = Vec::new();
                for digit in layout.digits() {
                    let aggregate = self.group(digit.aggregate, pool, &items)?;
                    digits.push(aggregate.formula.times(digit.place_value));
                }
                self.formulas.sum(digits)
            }
            Whole::Given { condition, body } => {
                let [condition, body] = [self.node(condition)?.formula, self.node(body)?.formula];
                self.apply(&Operation::If, vec![condition, body, Formula::constant(REJECTED)])
            }
        };
        Some(formula)
    }

    /// A formula tries every pair of values of two independent parts, which convolution would not.
    /// So if those pairs outnumber the pools' keys, it is better to list the keys.
    fn is_quicker_fixed(&self) -> bool {
        let width = |Bounds { low, high }| high.abs_diff(low) as f64 + 1.0;
        let is_rolled = |node: &&Node| node.max_dice > 0 || node.free_variables & !self.fixed != 0;
        let rolled = self.others.iter().map(|&(_, node)| node).filter(is_rolled);
        let mut widths: Vec<f64> = rolled.map(|node| width(node.bounds)).collect();
        sort::by(&mut widths, f64::total_cmp);
        let [.., second_widest, _] = widths[..] else { return false };

        let mut keys = 1.0;
        for id in members(self.pools) {
            let pool = self.line.variables[id].value.pool().expect("only a pool is placed");
            for &(aggregate, _) in self.line.aggregates(id) {
                keys *= width(pool.bounds(aggregate));
            }
        }
        keys <= second_widest * second_widest
    }

    fn node(&mut self, node: &'a Node) -> Option<Translated> {
        if self.line.dependencies.closure(node.free_variables, self.fixed) & self.pools == 0 {
            return self.independent(node);
        }
        // Only fixing shows whether an error can really happen.
        if self.may_fail(node) {
            return None;
        }
        let operation = match &node.kind {
            NodeKind::Variable(read) => {
                if self.known[read.slot].is_none() {
                    self.known[read.slot] = Some(self.variable(read.id, read.aggregate)?);
                }
                return self.known[read.slot];
            }
            NodeKind::Pool(aggregate, pool) => {
                let items = self.items(pool)?;
                return self.group(*aggregate, pool, &items);
            }
            NodeKind::Unary(operator, _) => Operation::Unary(operator.clone()),
            NodeKind::Binary(operator, ..) | NodeKind::MinMax(operator, ..) => {
                Operation::Binary(*operator)
            }
            NodeKind::If(_) => Operation::If,
            _ => return None,
        };
        let children = node.kind.children().into_iter();
        let operands: Vec<Translated> = children.map(|it| self.node(it)).collect::<Option<_>>()?;
        let magnitudes = operands.iter().map(|operand| operand.magnitude);
        let magnitude = match operation {
            Operation::Binary(BinaryOperator::Multiply) => magnitudes.product(),
            Operation::Binary(BinaryOperator::Compare(_)) => 1.0,
            _ => magnitudes.sum(),
        };
        if magnitude > MAX_MAGNITUDE {
            return None;
        }
        let formula = self.apply(&operation, operands.iter().map(|it| it.formula).collect());
        Some(Translated { formula, magnitude })
    }

    fn independent(&mut self, node: &'a Node) -> Option<Translated> {
        if let NodeKind::Number(number) = node.kind {
            return Translated::within(Formula::constant(number), node.bounds);
        }
        let roll = self.summaries.len() + self.others.len();
        if roll >= MAX_ROLLS || node.descendants().into_iter().any(|it| self.may_fail(it)) {
            return None;
        }
        self.others.push((roll, node));
        Translated::within(
            self.formulas.aggregate(roll, Aggregate::Total, node.bounds),
            node.bounds,
        )
    }

    /// One of the pools, or a variable that depends on them.
    fn variable(&mut self, id: usize, aggregate: Aggregate) -> Option<Translated> {
        if self.line.is_loop(id) {
            return None;
        }
        let value = &self.line.variables[id].value;
        let Some(pool) = value.pool() else { return self.node(value) };
        if let Some(roll) = members(self.pools).position(|it| it == id) {
            let formula = self.formulas.aggregate(roll, aggregate, pool.bounds(aggregate));
            return Translated::within(formula, partial_bounds(pool, aggregate));
        }
        let items = self.known_items[id].take().or_else(|| self.items(pool))?;
        let translated = self.group(aggregate, pool, &items);
        self.known_items[id] = Some(items);
        translated
    }

    fn items(&mut self, pool: &'a Pool) -> Option<Vec<Translated>> {
        let Members::Group(items) = &pool.members else { return None };
        items.iter().map(|item| self.node(item)).collect()
    }

    fn group(
        &mut self,
        aggregate: Aggregate,
        pool: &Pool,
        items: &[Translated],
    ) -> Option<Translated> {
        if matches!(aggregate, Aggregate::Nth(rank) if pool.kept_size().low < rank.into()) {
            return None;
        }
        let range = pool.bounds(aggregate);
        let operation = Operation::Group(aggregate, pool.keeps.clone(), range);
        let formula = self.apply(&operation, items.iter().map(|item| item.formula).collect());
        Translated::within(formula, range)
    }

    /// Makes a formula, and notes the summaries among its operands.
    fn apply(&mut self, operation: &Operation, operands: Vec<Formula>) -> Formula {
        let all_pools: RollSet = (1 << self.summaries.len()) - 1;
        let pools_of = |&operand: &Formula| self.formulas.rolls(operand) & all_pools;
        if operands.iter().map(pools_of).fold(0, |all, pools| all | pools).count_ones() > 1 {
            for operand in operands.iter().filter(|it| pools_of(it).count_ones() == 1) {
                let summaries = &mut self.summaries[pools_of(operand).ilog2() as usize];
                if summaries.iter().all(|summary| summary.term != operand.term) {
                    summaries.push(*operand);
                }
            }
        }
        self.formulas.apply(operation, operands)
    }

    fn may_fail(&self, node: &Node) -> bool {
        static_checks::possible_error(node, &self.line.variables).is_some()
    }
}

impl Translated {
    fn within(formula: Formula, range: Bounds) -> Option<Self> {
        let magnitude = range.low.unsigned_abs().max(range.high.unsigned_abs()).max(1) as f64;
        (magnitude <= MAX_MAGNITUDE).then_some(Self { formula, magnitude })
    }
}
