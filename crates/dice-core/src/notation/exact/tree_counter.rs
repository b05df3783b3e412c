//! Counts the ways of every value of a node, from the leaves of the tree up.
//!
//! Independent parts are combined directly. Where parts share a variable, it is fixed to each of
//! its values in turn: see [`dependencies`](super::dependencies). All that the line reads of a
//! variable is held in one number, its *key*: see [`key_layout`](super::key_layout). Most shared
//! pools have too many keys for that, and go to [`shared_pools`] instead.

use std::collections::HashMap;

use super::dependencies::{Reads, members, only};
use super::face_by_face::{FormulaCounter, IndependentPool};
use super::key_layout::KeyLayout;
use super::line::{Line, REJECTED};
use super::members::CountedMembers;
use super::meter::{Counted, HeldMemory, Meter, past_limit};
use super::method::CountingMethod;
use super::pools;
use super::shared_pools::{self, SharedPools, Sharing, Whole};
use super::weighted_sum::WeightedSum;
use crate::exact::cost::Cost;
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::operator::{BinaryOperator, UnaryOperator};
use crate::notation::pool::{Aggregate, kept_range};
use crate::notation::static_checks;
use crate::notation::tree::{Loop, Members, Node, NodeKind, Pool, VariableRef, VariableSet};

/// The cost of visiting a node, however small its weights.
const VISIT_NANOS: f64 = 250.0;

const MAX_CACHE_BYTES: f64 = 100e6;

pub(super) struct TreeCounter<'a> {
    line: &'a Line<'a>,
    meter: &'a Meter<'a>,
    /// The variables that are fixed at present.
    fixed: VariableSet,
    /// By id, the key that each fixed variable has.
    keys: Vec<i64>,
    /// The numbers in those keys, where the tree's nodes look for them.
    slots: Vec<i64>,
    /// Nodes already counted, by address and by the keys that they depend on.
    cache: HashMap<(*const Node, Vec<i64>), Weights>,
    cache_memory: HeldMemory<'a>,
}

/// Lines and variables.
impl<'a> TreeCounter<'a> {
    pub(super) fn new(line: &'a Line<'a>, meter: &'a Meter<'a>) -> Self {
        Self {
            line,
            meter,
            fixed: 0,
            keys: vec![0; line.variables.len()],
            slots: vec![0; line.tree.slot_count],
            cache: HashMap::new(),
            cache_memory: meter.hold(0.0),
        }
    }

    /// Counts the body, with [`REJECTED`] for the ways in which `given` fails.
    pub(super) fn count_line(&mut self) -> Counted {
        let tree = self.line.tree;
        match &tree.given {
            Some(condition) => self.count_whole(Whole::Given { condition, body: &tree.body }),
            None => self.count(&tree.body),
        }
    }

    /// Counts `result` where the line's condition holds, and [`REJECTED`] where it fails. The two
    /// must be independent.
    pub(super) fn count_if_given(
        &mut self,
        result: &mut dyn FnMut(&mut Self) -> Counted,
    ) -> Counted {
        let Some(condition) = &self.line.tree.given else { return result(self) };
        self.branch(condition, &mut |counter, holds| {
            if holds { result(counter) } else { Ok(Weights::certain(REJECTED)) }
        })
    }

    /// Counts something whose parts may share variables.
    fn count_whole(&mut self, whole: Whole) -> Counted {
        let Some(shared) = self.line.dependencies.next_to_fix(&whole.reads(), self.fixed) else {
            return match whole {
                Whole::Node(node, layout) => self.combine_children(node, layout),
                Whole::Given { body, .. } => {
                    self.count_if_given(&mut |counter| counter.count(body))
                }
            };
        };
        if let Whole::Node(node, None) = whole
            && let Some(sum) = WeightedSum::of(node, self.line.variables[shared])
        {
            let pool = &self.line.variables[shared].value;
            let values = self.count_uncached(pool, Some(&sum.layout))?;
            return self.meter.sum(&values, &Weights::certain(sum.constant));
        }
        match shared_pools::choose(self.line, whole, shared, self.fixed) {
            Sharing::Fix(id) => self.with_fixed(id, &mut |counter| counter.count_whole(whole)),
            Sharing::Place(shared) => self.count_face_by_face(shared),
        }
    }

    fn count_face_by_face(&mut self, shared: SharedPools) -> Counted {
        let mut counter = FormulaCounter::new(self.meter, shared.formulas, shared.formula);
        // A known value simplifies the formula from the start. Any other would multiply the states.
        let mut rolled = Vec::new();
        for (roll, node) in shared.others {
            let values = self.count(node)?;
            if values.len() == 1 {
                counter.substitute(roll, &values)?;
            } else {
                rolled.push((roll, self.meter.hold_weights(&values), values));
            }
        }
        for turns in shared.pools {
            let pools = turns.into_iter().map(|(roll, id)| Ok((roll, self.named_pool(id)?)));
            counter.place(&pools.collect::<Result<Vec<_>, Diagnostic>>()?)?;
        }
        for (roll, _memory, values) in rolled {
            counter.substitute(roll, &values)?;
        }
        Ok(counter.into_weights())
    }

    fn named_pool(&mut self, id: usize) -> Result<IndependentPool, Diagnostic> {
        let value = &self.line.variables[id].value;
        let pool = value.pool().expect("only a pool is placed");
        let aggregates: Vec<_> = self.line.aggregates(id).iter().map(|&(it, _)| it).collect();
        let members = self.count_members(value, pool, &aggregates)?;
        members.into_pool(self.meter, &pool.keeps, aggregates)
    }

    /// Calls `count` for every combination of values of the variables that `reads` share, and mixes
    /// the results.
    pub(super) fn with_shared_fixed(
        &mut self,
        reads: &Reads,
        count: &mut dyn FnMut(&mut Self) -> Counted,
    ) -> Counted {
        match self.line.dependencies.next_to_fix(reads, self.fixed) {
            Some(id) => self.with_fixed(id, &mut |counter| counter.with_shared_fixed(reads, count)),
            None => count(self),
        }
    }

    /// Calls `count` for every value of one variable, and mixes the results.
    fn with_fixed(&mut self, id: usize, count: &mut dyn FnMut(&mut Self) -> Counted) -> Counted {
        let line = self.line;
        let layout = line.layout(id)?;
        let solved_loop = line.is_loop(id).then(|| line.solved_loop(id)).transpose()?;
        let keys = match solved_loop {
            Some(_) => self.count_loop(id)?,
            None => self.count_keys(&line.variables[id].value, layout.as_ref())?,
        };
        self.fixed |= only(id);
        let mixed = self.meter.mix(&keys, &mut |key| {
            self.keys[id] = key;
            if let Some(solved) = solved_loop {
                let outcome = solved.outcome(key);
                self.fill_slots(id, layout.as_ref(), outcome.last_key);
                if let Some(slot) = solved.steps_slot {
                    self.slots[slot] = outcome.steps;
                }
            } else {
                self.fill_slots(id, layout.as_ref(), key);
            }
            count(self)
        });
        self.fixed &= !only(id);
        mixed
    }

    /// The keys of some fixed variables, in the order of their ids.
    pub(super) fn keys_of(&self, variables: VariableSet) -> Vec<i64> {
        members(variables).map(|id| self.keys[id]).collect()
    }

    /// The total of a fixed variable, if its key holds one.
    pub(super) fn total_of(&self, id: usize) -> Option<i64> {
        let aggregates = self.line.aggregates(id);
        let &(_, slot) = aggregates.iter().find(|(it, _)| *it == Aggregate::Total)?;
        Some(self.slots[slot])
    }

    /// Counts the keys of one step of a loop, whose dependencies are fixed.
    pub(super) fn count_step(&mut self, id: usize, until: &Loop, previous_total: i64) -> Counted {
        let layout = self.line.layout(id)?;
        let line = self.line;
        self.slots[until.previous_slot] = previous_total;
        self.with_key(id, previous_total, |counter| {
            counter.count_keys(&line.variables[id].value, layout.as_ref())
        })
    }

    /// Fills a variable's slots from the key of one roll of its value.
    pub(super) fn fill_slots(&mut self, id: usize, layout: Option<&KeyLayout>, key: i64) {
        let slots = self.line.aggregates(id).iter().map(|&(_, slot)| slot);
        match layout {
            Some(layout) => {
                slots.zip(layout.unpack(key)).for_each(|(slot, value)| self.slots[slot] = value);
            }
            None => slots.for_each(|slot| self.slots[slot] = key),
        }
    }

    /// Does some counting with a variable fixed to one key. Its slots must be filled already.
    pub(super) fn with_key(
        &mut self,
        id: usize,
        key: i64,
        count: impl FnOnce(&mut Self) -> Counted,
    ) -> Counted {
        self.keys[id] = key;
        self.fixed |= only(id);
        let counted = count(self);
        self.fixed &= !only(id);
        counted
    }

    /// Counts the keys of a solved loop's outcomes.
    fn count_loop(&mut self, id: usize) -> Counted {
        let line = self.line;
        let solved = line.solved_loop(id)?;
        let dependencies = line.dependencies.of(id);
        self.with_shared_fixed(&Reads::fixing_all(dependencies), &mut |counter| {
            let outcomes = &solved.case(&counter.keys_of(dependencies))?.outcomes;
            counter.meter.pay_for_copy(outcomes)?;
            Ok(outcomes.clone())
        })
    }

    /// Counts a use of a variable. One that is not fixed has no other use here.
    fn count_read(&mut self, node: &Node, read: &VariableRef) -> Counted {
        self.line.step_uses.check_countable(node)?;
        if self.fixed & only(read.id) != 0 {
            return Ok(Weights::certain(self.slots[read.slot]));
        }
        if matches!(node.kind, NodeKind::Previous(_)) {
            // The previous total is known only while the loop is being solved.
            return Err(past_limit());
        }
        if self.line.is_loop(read.id) {
            let reads = Reads::fixing_all(only(read.id));
            return self.with_shared_fixed(&reads, &mut |counter| counter.count_read(node, read));
        }
        let value = &self.line.variables[read.id].value;
        let layout = value.pool().map(|pool| KeyLayout::single(pool, read.aggregate));
        self.count_keys(value, layout.as_ref())
    }
}

/// Nodes.
impl TreeCounter<'_> {
    pub(super) fn count(&mut self, node: &Node) -> Counted {
        self.count_keys(node, None)
    }

    /// With a layout, the node is a pool, and its keys are counted in place of its value.
    fn count_keys(&mut self, node: &Node, layout: Option<&KeyLayout>) -> Counted {
        self.meter.pay_nanos(VISIT_NANOS)?;
        if node.max_dice == 0 && node.free_variables & !self.fixed == 0 {
            return self.combine_children(node, layout);
        }
        let dependencies = self.line.dependencies.closure(node.free_variables, self.fixed);
        let fixed_dependencies = dependencies & self.fixed;
        if fixed_dependencies == self.fixed {
            return self.count_uncached(node, layout);
        }
        // Some fixed variable does not affect this node, so the same count will be needed again.
        let cache_key = (&raw const *node, self.keys_of(fixed_dependencies));
        if let Some(weights) = self.cache.get(&cache_key).cloned() {
            self.meter.pay_for_copy(&weights)?;
            return Ok(weights);
        }
        let weights = self.count_uncached(node, layout)?;
        if self.cache_memory.bytes() < MAX_CACHE_BYTES {
            self.cache_memory.grow(200.0 + Shape::of_size(&weights).bytes());
            self.cache.insert(cache_key, weights.clone());
        }
        Ok(weights)
    }

    fn count_uncached(&mut self, node: &Node, layout: Option<&KeyLayout>) -> Counted {
        let outer_position = self.meter.point_at(node.span.start);
        let counted = if node.free_variables & !self.fixed == 0 {
            self.combine_children(node, layout)
        } else {
            self.count_whole(Whole::Node(node, layout))
        };
        self.meter.point_at(outer_position);
        counted
    }

    /// Counts a node whose children are independent.
    fn combine_children(&mut self, node: &Node, layout: Option<&KeyLayout>) -> Counted {
        match &node.kind {
            NodeKind::Number(number) => Ok(Weights::certain(*number)),
            NodeKind::Variable(read) | NodeKind::Previous(read) | NodeKind::Steps(read) => {
                self.count_read(node, read)
            }
            NodeKind::Block(_, body) => self.count(body),
            NodeKind::Pool(aggregate, pool) => {
                self.count_pool(node, pool, layout.unwrap_or(&KeyLayout::single(pool, *aggregate)))
            }
            NodeKind::Unary(operator, inner) => {
                let inner = self.count(inner)?;
                self.meter.pay_for_copy(&inner)?;
                Ok(match operator {
                    UnaryOperator::Negative => inner.negated(),
                    _ => inner.map(&|value| operator.apply(value)),
                })
            }
            NodeKind::Binary(operator, left, right) => {
                let left = self.count(left)?;
                self.apply(*operator, left, right)
            }
            NodeKind::MinMax(operator, first, rest) => {
                let first = self.count(first)?;
                rest.iter().try_fold(first, |best, next| self.apply(*operator, best, next))
            }
            NodeKind::If(parts) => {
                let [test, if_true, if_false] = &**parts;
                self.branch(test, &mut |counter, holds| {
                    counter.count(if holds { if_true } else { if_false })
                })
            }
            NodeKind::Repeat(count, inner) => {
                let counts = self.count_not_negative(count)?;
                let each = if counts.high() > 0 { self.count(inner)? } else { Weights::certain(0) };
                pools::repeat(self.meter, &counts, &each)
            }
        }
    }

    /// Mixes a branch for each answer that `test` can give. A branch that cannot happen is not
    /// counted, so an error in it does not matter.
    fn branch(
        &mut self,
        test: &Node,
        count: &mut dyn FnMut(&mut Self, bool) -> Counted,
    ) -> Counted {
        let answers = self.count(test)?.map(&truth);
        self.meter.mix(&answers, &mut |answer| count(self, answer == 1))
    }

    fn apply(&mut self, operator: BinaryOperator, left: Weights, right_node: &Node) -> Counted {
        let _left = self.meter.hold_weights(&left);
        let right = self.count(right_node)?;
        let _right = self.meter.hold_weights(&right);
        let operation = |x, y| operator.apply(x, y);
        match operator {
            BinaryOperator::Add => self.meter.sum(&left, &right),
            BinaryOperator::Subtract => self.meter.sum(&left, &right.negated()),
            BinaryOperator::Divide(_) if right.get(0).is_some() => {
                Err(static_checks::zero_divisor(right_node))
            }
            BinaryOperator::Multiply | BinaryOperator::Divide(_) => {
                self.meter.pairwise(&left, &right, &operation)
            }
            BinaryOperator::And | BinaryOperator::Or => {
                self.meter.pairwise(&left.map(&truth), &right.map(&truth), &operation)
            }
            BinaryOperator::Max => {
                self.pay_for_merge(&left, &right)?;
                Ok(left.higher(&right))
            }
            BinaryOperator::Min => {
                self.pay_for_merge(&left, &right)?;
                // min(a, b) = -max(-a, -b)
                Ok(left.negated().higher(&right.negated()).negated())
            }
            BinaryOperator::Compare(_) => {
                self.pay_for_merge(&left, &right)?;
                Ok(left.compared(&right).map(&|sign| operation(sign, 0)))
            }
        }
    }

    fn count_pool(&mut self, node: &Node, pool: &Pool, layout: &KeyLayout) -> Counted {
        let members = self.count_members(node, pool, &Vec::from_iter(layout.aggregates()))?;
        let method = CountingMethod::choose(&members, &pool.keeps, layout);
        pools::count(self.meter, method, members, &pool.keeps, layout)
    }

    /// Counts the members of the pool at `node`, and checks that there are enough for each `nth`.
    pub(super) fn count_members<'p>(
        &mut self,
        node: &Node,
        pool: &'p Pool,
        aggregates: &[Aggregate],
    ) -> Result<CountedMembers<'p>, Diagnostic> {
        let members = match &pool.members {
            Members::Dice(count, die) => {
                let counts = self.count_not_negative(count)?;
                CountedMembers::of_dice(self.meter, counts, die, &pool.keeps, aggregates)?
            }
            Members::Group(items) => {
                let mut memory = self.meter.hold(0.0);
                let mut counted_items = Vec::new();
                for item in items {
                    let weights = self.count(item)?;
                    memory.grow(Shape::of_size(&weights).bytes());
                    counted_items.push(weights);
                }
                CountedMembers::Mixed(counted_items)
            }
        };
        let fewest_kept = kept_range(&pool.keeps, members.count_range().low as usize).len();
        let deepest_rank = aggregates.iter().filter_map(|it| it.rank()).max().unwrap_or(0);
        if fewest_kept < deepest_rank as usize {
            return Err(static_checks::too_few(node.span.start, deepest_rank));
        }
        Ok(members)
    }

    /// Counts a number of dice or of repeats.
    fn count_not_negative(&mut self, node: &Node) -> Counted {
        let counts = self.count(node)?;
        if counts.low() < 0 { Err(static_checks::negative_count(node)) } else { Ok(counts) }
    }

    /// Pays for one pass over the values of two rolls, in order.
    fn pay_for_merge(&self, a: &Weights, b: &Weights) -> Result<(), Diagnostic> {
        let a = Shape::of_size(a);
        let b = Shape::of_size(b);
        let merged = Shape { len: a.len + b.len, bits: a.bits + b.bits, ..a };
        let nanos = merged.len * (a.multiply_nanos(b) + 60.0);
        self.meter.pay(Cost { nanos, bytes: merged.bytes() })
    }
}

/// 0 for 0, and 1 for any other value.
fn truth(value: i64) -> i64 {
    (value != 0).into()
}
