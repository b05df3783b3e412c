//! Sizing up an expression before any of it is worked out. It mirrors `walk`, step for step.

use num_integer::Integer;

use super::meter::{check, out_of_reach};
use super::packing::Packing;
use super::plan_pool::{self, Plan, limits, shape_within};
use super::sharing;
use super::walk::VISIT_NANOS;
use crate::exact::shape::{Cost, Shape};
use crate::exact::{mix, sum};
use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::operator::{BinaryOperator, UnaryOperator};
use crate::notation::pool::Members;
use crate::notation::tree::{Node, NodeKind, Tree, VariableSet};

pub fn plan(tree: &Tree) -> Planned {
    Planner { tree, fixed: 0, values: vec![1.0; tree.variables.len()] }.plan(&tree.body, None)
}

type Planned = Result<Plan, Diagnostic>;

/// Under a fixed name, a shape's range covers all the name's values and its length is for one.
struct Planner<'a> {
    tree: &'a Tree,
    fixed: VariableSet,
    /// How many values each fixed name takes in turn.
    values: Vec<f64>,
}

impl Planner<'_> {
    fn plan(&mut self, node: &Node, packing: Option<&Packing>) -> Planned {
        let Plan { shape, cost } = match sharing::to_fix(self.tree, node, self.fixed) {
            Some(name) => self.fixing(name, node, packing)?,
            None => self.of_parts(node, packing)?,
        };
        check(cost, node.span.start)?;
        Ok(Plan { shape: shape.within(limits(packing.map_or(node.bounds, Packing::bounds))), cost })
    }

    /// How many times the node is counted: once for each value of the names that it depends on.
    fn visits(&self, node: &Node) -> f64 {
        let names = sharing::reach(self.tree, node.free_variables, self.fixed) & self.fixed;
        let values = self.values.iter().enumerate().filter(|(place, _)| names >> place & 1 == 1);
        values.map(|(_, values)| values).product()
    }

    fn fixing(&mut self, place: usize, node: &Node, packing: Option<&Packing>) -> Planned {
        let name = &self.tree.variables[place];
        let facts = name
            .value
            .pool()
            .map(|pool| Packing::new(pool, &name.aggregates).ok_or_else(out_of_reach));
        let keys = self.plan(&name.value, facts.transpose()?.as_ref())?;
        self.values[place] = keys.shape.len;
        self.fixed |= 1 << place;
        let each = self.plan(node, packing)?;
        self.fixed &= !(1 << place);
        let (shape, mixing) = mix::plan(keys.shape, each.shape);
        Ok(keys.with(each, shape, mixing.times(self.visits(node))))
    }

    fn of_parts(&mut self, node: &Node, packing: Option<&Packing>) -> Planned {
        let mut parts = Vec::new();
        for child in node.kind.children() {
            parts.push(self.plan(child, None)?);
        }
        let shapes: Vec<Shape> = parts.iter().map(|part| part.shape).collect();
        let free = |shape| Plan { shape, cost: Cost::default() };
        let own = match &node.kind {
            NodeKind::Variable(named) if self.fixed >> named.id & 1 == 0 => {
                let value = &self.tree.variables[named.id].value;
                let fact = value.pool().map(|pool| Packing::single(pool, named.aggregate));
                return self.plan(value, fact.as_ref());
            }
            NodeKind::Previous(_) | NodeKind::Steps(_) | NodeKind::Block(..) => {
                return Err(out_of_reach());
            }
            NodeKind::Number(_) | NodeKind::Variable(_) => {
                free(shape_within(node.bounds, 1.0, 0.0))
            }
            NodeKind::Pool(fact, pool) => {
                let single = Packing::single(pool, *fact);
                let asked = packing.unwrap_or(&single);
                match &pool.members {
                    Members::Dice(_, die) => plan_pool::dice(shapes[0], die, pool, asked),
                    Members::Group(_) => plan_pool::group(&shapes, pool, asked),
                }
            }
            NodeKind::Unary(UnaryOperator::Negative, _) => free(shapes[0].negated()),
            NodeKind::Unary(..) => {
                let cost = Cost { nanos: 100.0 * shapes[0].len, bytes: shapes[0].bytes() };
                Plan { shape: shape_within(node.bounds, shapes[0].len, shapes[0].bits), cost }
            }
            NodeKind::Binary(operator, ..) | NodeKind::MinMax(operator, ..) => {
                shapes[1..].iter().fold(free(shapes[0]), |so_far, &next| {
                    let Plan { shape, cost } = binary(*operator, so_far.shape, next, node.bounds);
                    Plan { shape, cost: so_far.cost.then(0.0, cost) }
                })
            }
            NodeKind::If(_) => {
                let [test, yes, no] = [0, 1, 2].map(|part| shapes[part]);
                let either = Shape { len: yes.len.max(no.len), ..yes.or(no) };
                let (shape, cost) = mix::plan(Shape { len: test.len.min(2.0), ..test }, either);
                Plan { shape, cost }
            }
            NodeKind::Repeat(..) => plan_pool::repeat(shapes[0], shapes[1]),
        };
        let (mut cost, mut held) = (Cost::default(), 0.0);
        for part in parts {
            cost = cost.then(held, part.cost);
            held += part.shape.bytes();
        }
        let visit = Cost { nanos: own.cost.nanos + VISIT_NANOS * shapes.len() as f64, ..own.cost };
        Ok(Plan { shape: own.shape, cost: cost.then(held, visit.times(self.visits(node))) })
    }
}

fn binary(operator: BinaryOperator, a: Shape, b: Shape, bounds: Bounds) -> Plan {
    let every_pair = shape_within(bounds, a.len * b.len, a.bits + b.bits);
    let one_pass = |shape: Shape| {
        let nanos = (a.len + b.len) * (a.multiply_nanos(b) + 120.0);
        Plan { shape, cost: Cost { nanos, bytes: 2.0 * shape.bytes() } }
    };
    let pairwise = |shape| Plan { shape, cost: a.pairwise_cost(b, shape) };
    match operator {
        BinaryOperator::Add => Plan { shape: a.plus(b), cost: sum::cost(a, b) },
        BinaryOperator::Subtract => binary(BinaryOperator::Add, a, b.negated(), bounds),
        BinaryOperator::Multiply => {
            let step = (a.step * b.step).gcd(&(a.step * b.low)).gcd(&(b.step * a.low));
            let corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
            let [low, high] =
                [i128::min, i128::max].map(|end| corners.into_iter().fold(corners[0], end));
            pairwise(Shape::new(low, high, step, a.len * b.len, a.bits + b.bits))
        }
        BinaryOperator::Divide(_) => pairwise(every_pair),
        BinaryOperator::Max => one_pass(a.or(b).within((a.low.max(b.low), i128::MAX))),
        BinaryOperator::Min => one_pass(a.or(b).within((i128::MIN, a.high.min(b.high)))),
        BinaryOperator::Compare(_) | BinaryOperator::And | BinaryOperator::Or => {
            one_pass(every_pair)
        }
    }
}
