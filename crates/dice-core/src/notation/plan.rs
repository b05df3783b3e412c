//! Sizing up an expression before any of it is worked out, so that a huge one is refused at once.

use num_integer::Integer;

use super::error::Fault;
use super::pool::{EXTRA_ROLLS, Explode, Faces, Pool};
use super::tree::{End, Kind, LARGEST, Node, Operator};
use crate::exact::shape::{Cost, Shape};
use crate::exact::{keep, power, sum};

/// Bounds on a node's result and on the work of reaching it. It mirrors `count`, step for step.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    shape: Shape,
    cost: Cost,
}

impl Plan {
    /// Plans a whole expression, the reading of its result included.
    pub fn of(root: &Node) -> Result<Self, Fault> {
        let Self { shape, cost } = Self::of_node(root)?;
        let reading = Cost { nanos: shape.len * (1000.0 + 20.0 * shape.words()), bytes: 0.0 };
        Self { shape, cost: cost.then(shape.bytes(), reading) }.checked(root)
    }

    pub fn is_instant(self) -> bool {
        self.cost.nanos < 50e6
    }

    fn of_node(node: &Node) -> Result<Self, Fault> {
        let plan = match &node.kind {
            &Kind::Number(number) => {
                let shape = Shape::new(number.into(), number.into(), 0, 1.0, 0.0);
                Self { shape, cost: Cost::default() }
            }
            Kind::Pool(pool) => {
                let shape = die_shape(pool);
                let cost = Cost { nanos: shape.len * 250.0, bytes: 2.0 * shape.bytes() };
                Self { shape, cost }.checked(node)?.pooled(pool)
            }
            Kind::Negative(inner) => Self::of_node(inner)?.negated(),
            Kind::Binary(operator, left, right) => {
                Self::of_node(left)?.combined(*operator, Self::of_node(right)?)
            }
            Kind::Extreme(end, first, rest) => {
                let with = |so_far: Self, next| Ok(so_far.extreme(*end, Self::of_node(next)?));
                rest.iter().try_fold(Self::of_node(first)?, with)?
            }
        };
        plan.checked(node)
    }

    fn checked(self, node: &Node) -> Result<Self, Fault> {
        let cause = if self.shape.low.abs().max(self.shape.high.abs()) > LARGEST.into() {
            "This can give a result past the limit of 10^18."
        } else if self.cost.bytes > Cost::LIMIT.bytes {
            "This is past the limit of an estimated 500 MB of exact work."
        } else if self.cost.nanos > Cost::LIMIT.nanos {
            "This is past the limit of an estimated 10 s of exact work."
        } else {
            return Ok(self);
        };
        let fault = Fault::new(node.span.start, cause);
        Err(match &node.kind {
            Kind::Binary(_, left, _) => fault.or_write(node.span.clone(), left),
            _ => fault.or_write(node.span.clone(), "100d100"),
        })
    }

    /// From the plan of one die to the plan of its pool.
    fn pooled(self, pool: &Pool) -> Self {
        let faces = self.shape;
        let scores = match (pool.success, pool.explode) {
            (None, _) => faces,
            (_, Some(Explode::Separately)) => Shape::new(0, 10, 1, 11.0, faces.bits),
            _ => Shape::new(0, 1, 1, 2.0, faces.bits),
        };
        let (dice, kept) = (pool.dice, pool.kept().1);
        let (shape, adding) = if kept == dice {
            (scores.times(dice), power::cost(scores, dice))
        } else {
            (keep::shape(scores, dice, kept), keep::cost(scores, faces.len, dice, kept))
        };
        Self { shape, cost: self.cost.then(faces.bytes(), adding) }
    }

    fn negated(self) -> Self {
        Self { shape: Shape { low: -self.shape.high, high: -self.shape.low, ..self.shape }, ..self }
    }

    fn combined(self, operator: Operator, other: Self) -> Self {
        let (a, b) = (self.shape, other.shape);
        let (step, rights) = match operator {
            Operator::Add => return self.with(other, a.plus(b), sum::cost(a, b)),
            Operator::Subtract => return self.combined(Operator::Add, other.negated()),
            Operator::Multiply => {
                let step = (a.step * b.step).gcd(&(a.step * b.low)).gcd(&(b.step * a.low));
                (step, vec![b.low, b.high])
            }
            // Quotients are furthest from zero where the divisor is nearest to it.
            Operator::Divide => (1, vec![b.low, b.high, -1, 1]),
        };
        let usable = |&right: &i128| {
            (b.low..=b.high).contains(&right) && (right != 0 || operator == Operator::Multiply)
        };
        let corners = || {
            let rights = rights.iter().copied().filter(usable);
            rights.flat_map(|right| [a.low, a.high].map(|left| operator.apply(left, right)))
        };
        let (low, high) = (corners().min().unwrap_or(0), corners().max().unwrap_or(0));
        let shape = Shape::new(low, high, step, a.len * b.len, a.bits + b.bits);
        self.with(other, shape, a.pairwise_cost(b, shape))
    }

    fn extreme(self, end: End, other: Self) -> Self {
        let (a, b) = (self.shape, other.shape);
        let pick = if end == End::Highest { i128::max } else { i128::min };
        let (step, len) = (a.step.gcd(&b.step).gcd(&(a.low - b.low)), a.len + b.len);
        let shape =
            Shape::new(pick(a.low, b.low), pick(a.high, b.high), step, len, a.bits + b.bits);
        let nanos = len * (a.multiply_nanos(b) + 120.0);
        self.with(other, shape, Cost { nanos, bytes: 2.0 * shape.bytes() })
    }

    /// Works out `self`, then `other`, then joins them into `shape`.
    fn with(self, other: Self, shape: Shape, joining: Cost) -> Self {
        let (first, both) = (self.shape.bytes(), self.shape.bytes() + other.shape.bytes());
        Self { shape, cost: self.cost.then(first, other.cost).then(both, joining) }
    }
}

/// The shape of one die after its rerolls and explosions.
fn die_shape(pool: &Pool) -> Shape {
    let (top, sides) = (i128::from(pool.faces.top()), f64::from(pool.faces.sides().get()));
    let (low, step, runs) = match &pool.faces {
        Faces::Numbered(_) => (1, 1, if pool.reroll.is_some() { 3.0 } else { 1.0 }),
        Faces::Listed(_, values) => {
            let values = || values.iter().map(|&value| i128::from(value));
            (values().fold(top, i128::min), values().fold(0, |step, v| (top - v).gcd(&step)), sides)
        }
    };
    let extra = if pool.explode.is_some() { EXTRA_ROLLS } else { 0 };
    let (reach, rolls) = (top * i128::from(extra), f64::from(extra + 1));
    let step = if extra > 0 { step.gcd(&top) } else { step };
    let bits = (pool.ways_of_top().1 as f64).log2() * rolls;
    let shape = Shape::new(low + reach.min(0), top + reach.max(0), step, sides * rolls, bits);
    Shape { runs: shape.len.min(runs * rolls), ..shape }
}
