//! The one canonical spelling of a tree, which reads back as the same tree.

use std::fmt::{self, Display, Formatter};

use super::die_spec::{Clamp, Condition, DieSpec, Explode, Faces, Reroll};
use super::operator::{BinaryOperator, Comparison, Rounding, UnaryOperator};
use super::pool::{Aggregate, End, Keep};
use super::pool::{Members, Pool};
use super::syntax::per_member_reading;
use super::tree::{Node, NodeKind, Tree, Variable};

/// How tightly a node holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Atom,
}

fn binding(node: &Node) -> Binding {
    match node.kind {
        NodeKind::If(_) => Binding::If,
        NodeKind::Binary(BinaryOperator::Or, ..) => Binding::Or,
        NodeKind::Binary(BinaryOperator::And, ..) => Binding::And,
        NodeKind::Unary(UnaryOperator::Not, _) => Binding::Not,
        NodeKind::Binary(BinaryOperator::Compare(_), ..) => Binding::Comparison,
        NodeKind::Binary(BinaryOperator::Add | BinaryOperator::Subtract, ..) => Binding::Sum,
        NodeKind::Binary(
            BinaryOperator::Multiply | BinaryOperator::Divide(Rounding::Implicit),
            ..,
        ) => Binding::Product,
        NodeKind::Unary(UnaryOperator::Negative, _) => Binding::Sign,
        _ => Binding::Atom,
    }
}

fn bracketed_if(needed: bool, node: &Node) -> String {
    if needed { format!("({node})") } else { node.to_string() }
}

/// The node where the grammar wants something that holds together at least so tightly.
fn at(least: Binding, node: &Node) -> String {
    bracketed_if(binding(node) < least, node)
}

fn listed(nodes: Vec<&Node>) -> String {
    nodes.into_iter().map(Node::to_string).collect::<Vec<_>>().join(",")
}

impl Display for Tree {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for variable in &self.variables {
            write!(f, "{variable}; ")?;
        }
        write!(f, "{}", self.body)?;
        match &self.given {
            Some(condition) => write!(f, " given {condition}"),
            None => Ok(()),
        }
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "let {}={}", self.name, self.value)?;
        match &self.until {
            Some(until) => write!(f, " until {}", until.stop),
            None => Ok(()),
        }
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            NodeKind::Number(number) => write!(f, "{number}"),
            NodeKind::Variable(named) => asked(f, named.aggregate, &named.name),
            NodeKind::Previous(read) => write!(f, "{}", read.name),
            NodeKind::Steps(read) => write!(f, "rolls({})", read.name),
            NodeKind::Block(variables, body) => {
                let lets: String = variables.iter().map(|it| format!("{it}; ")).collect();
                write!(f, "({lets}{body})")
            }
            NodeKind::Pool(fact, pool) if *fact == pool.value() => write!(f, "{pool}"),
            NodeKind::Pool(fact, pool) => asked(f, *fact, pool),
            NodeKind::Unary(UnaryOperator::Negative, inner) => {
                write!(f, "-{}", at(Binding::Atom, inner))
            }
            NodeKind::Unary(UnaryOperator::Not, inner) => {
                write!(f, "not {}", at(Binding::Comparison, inner))
            }
            NodeKind::Unary(UnaryOperator::Abs, inner) => write!(f, "abs({inner})"),
            NodeKind::Binary(operator, left, right) => binary(f, self, *operator, left, right),
            NodeKind::MinMax(pick, ..) => {
                write!(f, "{}({})", word(*pick), listed(self.kind.children()))
            }
            NodeKind::If(parts) => {
                let [test, yes] = [0, 1].map(|part| at(Binding::Or, &parts[part]));
                write!(f, "if {test} then {yes} else {}", parts[2])
            }
            NodeKind::Repeat(times, inner) => write!(f, "repeat({times},{inner})"),
        }
    }
}

fn asked(f: &mut Formatter<'_>, fact: Aggregate, of: &dyn Display) -> fmt::Result {
    match fact {
        Aggregate::Total => write!(f, "{of}"),
        Aggregate::Count(condition) => write!(f, "count({of},{condition})"),
        Aggregate::Nth(k) => write!(f, "nth({of},{k})"),
        Aggregate::Match => write!(f, "match({of})"),
        Aggregate::Distinct => write!(f, "distinct({of})"),
        Aggregate::Run => write!(f, "run({of})"),
    }
}

fn word(operator: BinaryOperator) -> &'static str {
    match operator {
        BinaryOperator::Add => "+",
        BinaryOperator::Subtract => "-",
        BinaryOperator::Multiply => "*",
        BinaryOperator::Divide(Rounding::Implicit) => "/",
        BinaryOperator::Divide(Rounding::Floor) => "floor",
        BinaryOperator::Divide(Rounding::Ceil) => "ceil",
        BinaryOperator::Divide(Rounding::Round) => "round",
        BinaryOperator::Max => "max",
        BinaryOperator::Min => "min",
        BinaryOperator::Compare(comparison) => comparison.sign(),
        BinaryOperator::And => " and ",
        BinaryOperator::Or => " or ",
    }
}

fn binary(
    f: &mut Formatter<'_>,
    whole: &Node,
    operator: BinaryOperator,
    left: &Node,
    right: &Node,
) -> fmt::Result {
    let word = word(operator);
    let left = match operator {
        BinaryOperator::Divide(rounding) if rounding != Rounding::Implicit => {
            let divides = binding(left) == Binding::Product && left.to_string().contains('/');
            let left = bracketed_if(divides || binding(left) < Binding::Product, left);
            return write!(f, "{word}({left}/{})", at(Binding::Sign, right));
        }
        BinaryOperator::Compare(comparison) => {
            bracketed_if(binding(left) < Binding::Sum || misleads(left, comparison, right), left)
        }
        _ => at(binding(whole), left),
    };
    write!(f, "{left}{word}{}", bracketed_if(binding(right) <= binding(whole), right))
}

/// Whether `left` ends in dice that the comparison could be taken for a part of.
fn misleads(left: &Node, comparison: Comparison, right: &Node) -> bool {
    match &left.kind {
        NodeKind::Pool(fact, pool) if *fact == pool.value() => {
            let explodes = matches!(&pool.members, Members::Dice(_, die) if die.explode.is_some());
            (explodes || pool.success.is_some() || comparison == Comparison::NotEqual)
                || per_member_reading(pool, comparison, right).is_some()
        }
        NodeKind::Binary(_, _, last) | NodeKind::Unary(_, last)
            if binding(left) < Binding::Atom =>
        {
            binding(last) > binding(left) && misleads(last, comparison, right)
        }
        _ => false,
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.members {
            Members::Group(items) => write!(f, "{{{}}}", listed(items.iter().collect()))?,
            Members::Dice(count, die) => {
                write!(
                    f,
                    "{}{die}",
                    bracketed_if(!matches!(count.kind, NodeKind::Number(_)), count)
                )?;
            }
        }
        let letter = |end| if end == End::Highest { 'h' } else { 'l' };
        self.keeps.iter().try_for_each(|keep| match *keep {
            Keep::Only(end, dice) => write!(f, "k{}{dice}", letter(end)),
            Keep::AllBut(end, dice) => write!(f, "d{}{dice}", letter(end)),
        })?;
        self.success.map_or(Ok(()), |success| write!(f, "cs{success}"))
    }
}

impl Display for DieSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.faces {
            Faces::Numbered(sides) => write!(f, "d{}", sides.get())?,
            Faces::Listed(_, values) if *values == Faces::FUDGE => write!(f, "dF")?,
            Faces::Listed(_, values) => {
                let values: Vec<String> = values.iter().map(i64::to_string).collect();
                write!(f, "d{{{}}}", values.join(","))?;
            }
        }
        if let Some((kind, when)) = self.reroll {
            write!(f, "{}{when}", if kind == Reroll::Once { "ro" } else { "rr" })?;
        }
        match self.clamp {
            Some(Clamp::AtLeast(least)) => write!(f, "mi{least}")?,
            Some(Clamp::AtMost(most)) => write!(f, "ma{most}")?,
            None => {}
        }
        let Some((kind, when)) = self.explode else { return Ok(()) };
        f.write_str(if kind == Explode::Separately { "!" } else { "!!" })?;
        if when == Condition::Exactly(self.faces.top()) { Ok(()) } else { when.fmt(f) }
    }
}
