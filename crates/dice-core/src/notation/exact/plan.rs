//! Estimates the size of each node's result, and the cost of counting it, before any is counted.
//!
//! It goes through the tree as the [`walk`](super::walk) does, with a [`Shape`] in place of each
//! set of weights. Under a fixed variable, a shape's range covers all the variable's values, and
//! its length is for one of them.

use num_integer::Integer;

use super::dependencies::{Reads, members, only};
use super::key_layout::KeyLayout;
use super::line::Line;
use super::loops::{MAX_VALUES, too_many_values};
use super::meter::{check, past_limit};
use super::plan_pool;
use super::walk::VISIT_NANOS;
use crate::exact::cost::Cost;
use crate::exact::shape::Shape;
use crate::exact::{convolution, mixture};
use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::DieSpec;
use crate::notation::operator::{BinaryOperator, UnaryOperator};
use crate::notation::tree::{Members, Node, NodeKind, Pool, Variable, VariableRef, VariableSet};

/// Upper bounds on a result, and on the work of counting it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub shape: Shape,
    pub cost: Cost,
}

impl Plan {
    fn free(shape: Shape) -> Self {
        Self { shape, cost: Cost::default() }
    }
}

type Planned = Result<Plan, Diagnostic>;

/// A shape of which little is known but its range.
pub(super) fn shape_within(Bounds { low, high }: Bounds, len: f64, bits: f64) -> Shape {
    Shape::new(low.into(), high.into(), (low < high).into(), len, bits)
}

/// The part of a shape that is within these bounds.
pub(super) fn clipped(shape: Shape, bounds: Bounds) -> Shape {
    shape.within(bounds.low.into(), bounds.high.into())
}

pub(super) struct Planner<'a> {
    line: &'a Line<'a>,
    fixed: VariableSet,
    /// By id, how many values each fixed variable takes in turn.
    value_counts: Vec<f64>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(line: &'a Line<'a>) -> Self {
        Self { line, fixed: 0, value_counts: vec![1.0; line.variables.len()] }
    }

    /// Plans the body and the condition.
    pub(super) fn plan_line(&mut self) -> Planned {
        let tree = self.line.tree;
        let parts: Vec<&Node> = tree.given.iter().chain([&tree.body]).collect();
        self.plan_if_given(&Reads::of_parts(&parts), Some(&tree.body))
    }

    /// Plans the line's condition, and then `result`, or one known number if there is none.
    pub(super) fn plan_if_given(&mut self, reads: &Reads, result: Option<&Node>) -> Planned {
        let condition = self.line.tree.given.as_ref();
        let all_reads = reads.once.iter().fold(reads.repeatedly, |all, part| all | part);
        self.with_shared_fixed(reads, all_reads, &mut |planner| {
            let result = match result {
                Some(node) => planner.plan(node)?,
                None => Plan::free(shape_within(Bounds { low: 0, high: i64::MAX }, 1.0, 0.0)),
            };
            let Some(condition) = condition else { return Ok(result) };
            let test = planner.plan(condition)?;
            let mixed = branches(test.shape, result.shape);
            Ok(sequence(&[test, result], mixed.shape, mixed.cost.times(planner.visits(all_reads))))
        })
    }

    /// Plans counting a loop's step from each of its states, in every case.
    pub(super) fn plan_exploring(&mut self, variable: &Variable) -> Planned {
        /// A step with more values than this is only worth a short try.
        const MAX_ROLLS_OF_STEP: f64 = 100_000.0;
        let id = variable.id;
        let dependencies = self.line.dependencies.of(id);
        let layout = self.line.layout(id)?;
        let value_range = shape_within(variable.value.bounds, f64::INFINITY, 0.0);
        self.value_counts[id] = value_range.len.min(MAX_VALUES as f64) + 1.0;
        self.with_shared_fixed(&Reads::fixing_all(dependencies), dependencies, &mut |planner| {
            planner.fixed |= only(id);
            let step = planner.plan_keys(&variable.value, layout.as_ref())?;
            let states = planner.visits(dependencies | variable.value.free_variables);
            let cases = planner.visits(dependencies);
            planner.fixed &= !only(id);
            if step.shape.len > MAX_ROLLS_OF_STEP {
                // The length is only an upper bound, but for the total of plain dice it is exact.
                let is_plain =
                    variable.value.pool().and_then(Pool::die).is_some_and(DieSpec::is_plain);
                let is_sure = is_plain && variable.aggregates.len() == 1;
                return Err(if is_sure { too_many_values(variable) } else { past_limit() });
            }
            // Each case tests its values with `until`, and each state stores its transitions.
            let stop_nodes = variable.until.as_ref().map_or(0, |it| it.stop.descendants().len());
            let values = step.shape.len.max(planner.value_counts[id]);
            let storing = Cost {
                nanos: VISIT_NANOS * (states * step.shape.len + cases * values * stop_nodes as f64),
                bytes: states * step.shape.bytes(),
            };
            let case_number = shape_within(Bounds::exactly(0), 1.0, 0.0);
            let plan = sequence(&[step], case_number, storing);
            check(plan.cost, variable.value.span.start)?;
            Ok(plan)
        })
    }

    pub(super) fn plan(&mut self, node: &Node) -> Planned {
        self.plan_keys(node, None)
    }

    fn plan_keys(&mut self, node: &Node, layout: Option<&KeyLayout>) -> Planned {
        let Plan { shape, cost } =
            self.with_shared_fixed(&Reads::of(node), node.free_variables, &mut |planner| {
                planner.combine_children(node, layout)
            })?;
        check(cost, node.span.start)?;
        Ok(Plan { shape: clipped(shape, layout.map_or(node.bounds, KeyLayout::bounds)), cost })
    }

    /// How many times something that reads these variables is counted: once for each combination
    /// of the fixed values that it depends on.
    fn visits(&self, variables: VariableSet) -> f64 {
        let fixed_dependencies = self.line.dependencies.closure(variables, self.fixed) & self.fixed;
        members(fixed_dependencies).map(|id| self.value_counts[id]).product()
    }

    /// `variables` are all that the planned computation reads.
    fn with_shared_fixed(
        &mut self,
        reads: &Reads,
        variables: VariableSet,
        plan: &mut dyn FnMut(&mut Self) -> Planned,
    ) -> Planned {
        let line = self.line;
        let Some(id) = line.dependencies.next_to_fix(reads, self.fixed) else { return plan(self) };
        let keys = if line.is_loop(id) {
            self.plan_loop(id)?
        } else {
            self.plan_keys(&line.variables[id].value, line.layout(id)?.as_ref())?
        };
        self.value_counts[id] = keys.shape.len;
        self.fixed |= only(id);
        let branch = self.with_shared_fixed(reads, variables, plan)?;
        self.fixed &= !only(id);
        let (shape, mixing) = mixture::plan(keys.shape, branch.shape);
        Ok(sequence(&[keys, branch], shape, mixing.times(self.visits(variables))))
    }

    /// Plans looking up the outcomes of a loop, which is solved already.
    fn plan_loop(&mut self, id: usize) -> Planned {
        let solved = self.line.solved_loop(id)?;
        let shapes = solved.cases().iter().map(|case| Shape::of(&case.outcomes));
        let len = shapes.clone().map(|shape| shape.len).fold(0.0, f64::max);
        // At worst, the cases' denominators have no factor in common.
        let bits = shapes.map(|shape| shape.bits).sum();
        let outcomes = shape_within(Bounds { low: 0, high: solved.outcome_count() - 1 }, len, bits);
        let dependencies = self.line.dependencies.of(id);
        let reads = Reads::fixing_all(dependencies);
        self.with_shared_fixed(&reads, dependencies, &mut |_| Ok(Plan::free(outcomes)))
    }

    fn plan_read(&mut self, node: &Node, read: &VariableRef) -> Planned {
        self.line.step_uses.check_countable(node)?;
        let one_value = Plan::free(shape_within(node.bounds, 1.0, 0.0));
        if self.fixed & only(read.id) != 0 {
            return Ok(one_value);
        }
        if self.line.is_loop(read.id) {
            let reads = Reads::fixing_all(only(read.id));
            return self.with_shared_fixed(&reads, only(read.id), &mut |_| Ok(one_value));
        }
        let value = &self.line.variables[read.id].value;
        let layout = value.pool().map(|pool| KeyLayout::single(pool, read.aggregate));
        self.plan_keys(value, layout.as_ref())
    }

    fn combine_children(&mut self, node: &Node, layout: Option<&KeyLayout>) -> Planned {
        if let NodeKind::Block(_, body) = &node.kind {
            return self.plan(body);
        }
        if let Some(read) = node.kind.variable_ref() {
            return self.plan_read(node, read);
        }
        let children = node.kind.children().into_iter().map(|child| self.plan(child));
        let children = children.collect::<Result<Vec<Plan>, _>>()?;
        let shapes: Vec<Shape> = children.iter().map(|child| child.shape).collect();
        let mut own = operation(node, &shapes, layout);
        own.cost.nanos += VISIT_NANOS * shapes.len() as f64;
        Ok(sequence(&children, own.shape, own.cost.times(self.visits(node.free_variables))))
    }
}

/// Counts some parts one after another, keeping each, and then joins them into `shape`.
fn sequence(parts: &[Plan], shape: Shape, joining: Cost) -> Plan {
    let mut cost = Cost::default();
    let mut held_bytes = 0.0;
    for part in parts {
        cost = cost.then(held_bytes, part.cost);
        held_bytes += part.shape.bytes();
    }
    Plan { shape, cost: cost.then(held_bytes, joining) }
}

/// Plans a node's own work, given the shapes of its children.
fn operation(node: &Node, children: &[Shape], layout: Option<&KeyLayout>) -> Plan {
    match &node.kind {
        NodeKind::Pool(aggregate, pool) => {
            let single = KeyLayout::single(pool, *aggregate);
            let layout = layout.unwrap_or(&single);
            match &pool.members {
                Members::Dice(_, die) => plan_pool::dice(children[0], die, pool, layout),
                Members::Group(_) => plan_pool::group(children, pool, layout),
            }
        }
        NodeKind::Unary(UnaryOperator::Negative, _) => Plan::free(children[0].negated()),
        NodeKind::Unary(..) => {
            let inner = children[0];
            let cost = Cost { nanos: 100.0 * inner.len, bytes: inner.bytes() };
            Plan { shape: shape_within(node.bounds, inner.len, inner.bits), cost }
        }
        NodeKind::Binary(operator, ..) | NodeKind::MinMax(operator, ..) => {
            let mut plan = Plan::free(children[0]);
            for &next in &children[1..] {
                let step = binary(*operator, plan.shape, next, node.bounds);
                plan = Plan { shape: step.shape, cost: plan.cost.then(0.0, step.cost) };
            }
            plan
        }
        NodeKind::If(_) => {
            let [test, if_true, if_false] = [children[0], children[1], children[2]];
            branches(test, Shape { len: if_true.len.max(if_false.len), ..if_true.union(if_false) })
        }
        NodeKind::Repeat(..) => plan_pool::repeat(children[0], children[1]),
        _ => Plan::free(shape_within(node.bounds, 1.0, 0.0)),
    }
}

/// Plans mixing the two branches of a test. The range of `branch` covers both.
fn branches(test: Shape, branch: Shape) -> Plan {
    let (shape, cost) = mixture::plan(Shape { len: test.len.min(2.0), ..test }, branch);
    Plan { shape, cost }
}

fn binary(operator: BinaryOperator, a: Shape, b: Shape, bounds: Bounds) -> Plan {
    let every_pair = shape_within(bounds, a.len * b.len, a.bits + b.bits);
    let by_merging = |shape: Shape| {
        let nanos = (a.len + b.len) * (a.multiply_nanos(b) + 120.0);
        Plan { shape, cost: Cost { nanos, bytes: 2.0 * shape.bytes() } }
    };
    let by_pairs = |shape| Plan { shape, cost: a.pairwise_cost(b, shape) };
    match operator {
        BinaryOperator::Add => Plan { shape: a.plus(b), cost: convolution::cost(a, b) },
        BinaryOperator::Subtract => binary(BinaryOperator::Add, a, b.negated(), bounds),
        BinaryOperator::Multiply => by_pairs(product_shape(a, b)),
        BinaryOperator::Divide(_) => by_pairs(every_pair),
        BinaryOperator::Max => by_merging(a.union(b).within(a.low.max(b.low), i128::MAX)),
        BinaryOperator::Min => by_merging(a.union(b).within(i128::MIN, a.high.min(b.high))),
        BinaryOperator::Compare(_) | BinaryOperator::And | BinaryOperator::Or => {
            by_merging(every_pair)
        }
    }
}

fn product_shape(a: Shape, b: Shape) -> Shape {
    // (a.low + i·a.step)(b.low + j·b.step) differs from a.low·b.low by multiples of these three.
    let step = (a.step * b.step).gcd(&(a.step * b.low)).gcd(&(b.step * a.low));
    let mut corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
    corners.sort_unstable();
    Shape::new(corners[0], corners[3], step, a.len * b.len, a.bits + b.bits)
}
