//! An expression as a tree, and its one canonical spelling.

use std::fmt;
use std::ops::Range;

use num_integer::Integer;

use super::pool::Pool;

/// No number in an expression, and no result along the way, may be further from zero than this.
/// Differences between results then fit an `i64` too.
pub const LARGEST: i64 = 1_000_000_000_000_000_000;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    /// Where it stands in the text, in bytes.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(i64),
    Pool(Pool),
    Negative(Box<Node>),
    Binary(Operator, Box<Node>, Box<Node>),
    Extreme(End, Box<Node>, Vec<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Highest,
    Lowest,
}

impl Operator {
    pub fn apply<N: Integer>(self, left: N, right: N) -> N {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left.div_floor(&right),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
        }
    }
}

/// How tightly a node holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Sign,
    Atom,
}

impl Node {
    /// Every pool of dice, left to right.
    pub fn pools(&self) -> Vec<&Pool> {
        match &self.kind {
            Kind::Number(_) => Vec::new(),
            Kind::Pool(pool) => vec![pool],
            Kind::Negative(inner) => inner.pools(),
            Kind::Binary(_, left, right) => [left.pools(), right.pools()].concat(),
            Kind::Extreme(_, first, rest) => {
                std::iter::once(&**first).chain(rest).flat_map(Self::pools).collect()
            }
        }
    }

    fn binding(&self) -> Binding {
        match self.kind {
            Kind::Binary(Operator::Add | Operator::Subtract, ..) => Binding::Sum,
            Kind::Binary(..) => Binding::Product,
            Kind::Negative(_) => Binding::Sign,
            _ => Binding::Atom,
        }
    }

    fn bracketed_if(&self, needed: bool) -> String {
        if needed { format!("({self})") } else { self.to_string() }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Number(number) => write!(f, "{number}"),
            Kind::Pool(pool) => write!(f, "{pool}"),
            Kind::Negative(inner) => {
                write!(f, "-{}", inner.bracketed_if(inner.binding() < Binding::Atom))
            }
            Kind::Binary(operator, left, right) => {
                let left = left.bracketed_if(left.binding() < self.binding());
                let right = right.bracketed_if(right.binding() <= self.binding());
                write!(f, "{left}{}{right}", operator.symbol())
            }
            Kind::Extreme(end, first, rest) => {
                write!(f, "{}({first}", if *end == End::Highest { "max" } else { "min" })?;
                rest.iter().try_for_each(|node| write!(f, ",{node}"))?;
                write!(f, ")")
            }
        }
    }
}
