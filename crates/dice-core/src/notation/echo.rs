//! The one canonical spelling of a tree, which reads back as the same tree.

use std::fmt::{self, Display, Formatter};

use super::die::{Bound, Condition, Die, Explode, Faces, Reroll};
use super::members::{End, Fact, Keep};
use super::operator::{Comparison, Operator, Rounding, Unary};
use super::syntax::could_ask_each_member;
use super::tree::{Kind, Members, Node, Pool, Tree};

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
        Kind::If(_) => Binding::If,
        Kind::Binary(Operator::Or, ..) => Binding::Or,
        Kind::Binary(Operator::And, ..) => Binding::And,
        Kind::Unary(Unary::Not, _) => Binding::Not,
        Kind::Binary(Operator::Compare(_), ..) => Binding::Comparison,
        Kind::Binary(Operator::Add | Operator::Subtract, ..) => Binding::Sum,
        Kind::Binary(Operator::Multiply | Operator::Divide(Rounding::Unsaid), ..) => {
            Binding::Product
        }
        Kind::Unary(Unary::Negative, _) => Binding::Sign,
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
        self.names.iter().try_for_each(|name| write!(f, "let {}={}; ", name.word, name.value))?;
        self.body.fmt(f)
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Number(number) => write!(f, "{number}"),
            Kind::Named(named) => asked(f, named.fact, &named.word),
            Kind::Pool(fact, pool) if *fact == pool.value() => write!(f, "{pool}"),
            Kind::Pool(fact, pool) => asked(f, *fact, pool),
            Kind::Unary(Unary::Negative, inner) => write!(f, "-{}", at(Binding::Atom, inner)),
            Kind::Unary(Unary::Not, inner) => write!(f, "not {}", at(Binding::Comparison, inner)),
            Kind::Unary(Unary::Abs, inner) => write!(f, "abs({inner})"),
            Kind::Binary(operator, left, right) => binary(f, self, *operator, left, right),
            Kind::Extreme(pick, ..) => {
                write!(f, "{}({})", word(*pick), listed(self.kind.children()))
            }
            Kind::If(parts) => {
                let [test, yes] = [0, 1].map(|part| at(Binding::Or, &parts[part]));
                write!(f, "if {test} then {yes} else {}", parts[2])
            }
            Kind::Repeat(times, inner) => write!(f, "repeat({times},{inner})"),
        }
    }
}

fn asked(f: &mut Formatter<'_>, fact: Fact, of: &dyn Display) -> fmt::Result {
    match fact {
        Fact::Total => write!(f, "{of}"),
        Fact::Count(condition) => write!(f, "count({of},{condition})"),
        Fact::Nth(k) => write!(f, "nth({of},{k})"),
        Fact::Match => write!(f, "match({of})"),
        Fact::Distinct => write!(f, "distinct({of})"),
        Fact::Run => write!(f, "run({of})"),
    }
}

fn word(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide(Rounding::Unsaid) => "/",
        Operator::Divide(Rounding::Floor) => "floor",
        Operator::Divide(Rounding::Ceil) => "ceil",
        Operator::Divide(Rounding::Round) => "round",
        Operator::Max => "max",
        Operator::Min => "min",
        Operator::Compare(comparison) => comparison.sign(),
        Operator::And => " and ",
        Operator::Or => " or ",
    }
}

fn binary(
    f: &mut Formatter<'_>,
    whole: &Node,
    operator: Operator,
    left: &Node,
    right: &Node,
) -> fmt::Result {
    let word = word(operator);
    let left = match operator {
        Operator::Divide(rounding) if rounding != Rounding::Unsaid => {
            let divides = binding(left) == Binding::Product && left.to_string().contains('/');
            let left = bracketed_if(divides || binding(left) < Binding::Product, left);
            return write!(f, "{word}({left}/{})", at(Binding::Sign, right));
        }
        Operator::Compare(comparison) => {
            bracketed_if(binding(left) < Binding::Sum || misleads(left, comparison, right), left)
        }
        _ => at(binding(whole), left),
    };
    write!(f, "{left}{word}{}", bracketed_if(binding(right) <= binding(whole), right))
}

/// Whether `left` ends in dice that the comparison could be taken for a part of.
fn misleads(left: &Node, comparison: Comparison, right: &Node) -> bool {
    match &left.kind {
        Kind::Pool(fact, pool) if *fact == pool.value() => {
            let explodes = matches!(&pool.members, Members::Dice(_, die) if die.explode.is_some());
            (explodes || pool.success.is_some() || comparison == Comparison::Unequal)
                || could_ask_each_member(pool, comparison, right).is_some()
        }
        Kind::Binary(_, _, last) | Kind::Unary(_, last) if binding(left) < Binding::Atom => {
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
                write!(f, "{}{die}", bracketed_if(!matches!(count.kind, Kind::Number(_)), count))?;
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

impl Display for Die {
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
        match self.bound {
            Some(Bound::AtLeast(least)) => write!(f, "mi{least}")?,
            Some(Bound::AtMost(most)) => write!(f, "ma{most}")?,
            None => {}
        }
        let Some((kind, when)) = self.explode else { return Ok(()) };
        f.write_str(if kind == Explode::Separately { "!" } else { "!!" })?;
        if when == Condition::Exactly(self.faces.top()) { Ok(()) } else { when.fmt(f) }
    }
}
