//! Prints a tree in its one canonical spelling, which parses back to the same tree.

use std::fmt::{self, Display, Formatter};

use super::die_spec::{Clamp, DieSpec, Explode, Faces, Reroll, ValueTest};
use super::operator::{BinaryOperator, Comparison, Division, UnaryOperator};
use super::pool::{Aggregate, End, Keep};
use super::readings::per_member_reading;
use super::tree::{Members, Node, NodeKind, Pool, Tree, Variable};

/// Operator precedence, lowest first. A node needs brackets where a higher one is required.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Block,
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negative,
    Atom,
}

fn precedence(node: &Node) -> Precedence {
    match node.kind {
        NodeKind::Block(..) => Precedence::Block,
        NodeKind::If(_) => Precedence::If,
        NodeKind::Unary(UnaryOperator::Not, _) => Precedence::Not,
        NodeKind::Unary(UnaryOperator::In(_), _) => Precedence::Comparison,
        NodeKind::Unary(UnaryOperator::Negative, _) => Precedence::Negative,
        NodeKind::Binary(operator, ..) => match operator {
            BinaryOperator::Or => Precedence::Or,
            BinaryOperator::And => Precedence::And,
            BinaryOperator::Compare(_) => Precedence::Comparison,
            BinaryOperator::Add | BinaryOperator::Subtract => Precedence::Sum,
            BinaryOperator::Multiply => Precedence::Product,
            // These are written as calls.
            BinaryOperator::Divide(_) | BinaryOperator::Max | BinaryOperator::Min => {
                Precedence::Atom
            }
        },
        _ => Precedence::Atom,
    }
}

fn in_brackets_if(needs_brackets: bool, node: &Node) -> String {
    if needs_brackets { format!("({node})") } else { node.to_string() }
}

/// The node, in brackets if its precedence is lower than `required`.
fn operand(node: &Node, required: Precedence) -> String {
    in_brackets_if(precedence(node) < required, node)
}

/// The node where the grammar has `expr`, which is anything but a bare block.
fn expr(node: &Node) -> String {
    operand(node, Precedence::If)
}

pub(super) fn in_braces(numbers: &[i64]) -> String {
    let numbers: Vec<String> = numbers.iter().map(i64::to_string).collect();
    format!("{{{}}}", numbers.join(","))
}

impl Display for Tree {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_block(f, &self.variables, &self.body)?;
        if let Some(condition) = &self.given {
            write!(f, " given {}", expr(condition))?;
        }
        Ok(())
    }
}

fn write_block(f: &mut Formatter<'_>, variables: &[Variable], body: &Node) -> fmt::Result {
    for variable in variables {
        write!(f, "let {}={}", variable.name, expr(&variable.value))?;
        if let Some(until) = &variable.until {
            write!(f, " until {}", expr(&until.stop))?;
        }
        write!(f, "; ")?;
    }
    write!(f, "{}", expr(body))
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            NodeKind::Number(number) => write!(f, "{number}"),
            NodeKind::Variable(read) => f.write_str(&aggregate_call(read.aggregate, &read.name)),
            NodeKind::Previous(read) => write!(f, "{}", read.name),
            NodeKind::Steps(read) => write!(f, "rolls({})", read.name),
            NodeKind::Pool(aggregate, pool) if *aggregate == pool.value() => write!(f, "{pool}"),
            NodeKind::Pool(aggregate, pool) => f.write_str(&aggregate_call(*aggregate, pool)),
            NodeKind::Unary(operator, inner) => match operator {
                UnaryOperator::Negative => write!(f, "-{}", operand(inner, Precedence::Atom)),
                UnaryOperator::Not => write!(f, "not {}", operand(inner, Precedence::Comparison)),
                UnaryOperator::Abs => write!(f, "abs({inner})"),
                UnaryOperator::In(numbers) => {
                    write!(f, "{} in {}", operand(inner, Precedence::Sum), in_braces(numbers))
                }
            },
            NodeKind::Binary(operator, left, right) => {
                write_binary(f, *operator, precedence(self), left, right)
            }
            NodeKind::MinMax(operator, ..) => {
                let arguments = self.kind.children();
                // Without a space, `2,500` would look like one number.
                let is_number = |node: &&Self| matches!(node.kind, NodeKind::Number(_));
                let has_two_numbers = arguments.windows(2).any(|pair| pair.iter().all(is_number));
                let arguments: Vec<String> = arguments.into_iter().map(Self::to_string).collect();
                let separator = if has_two_numbers { ", " } else { "," };
                write!(f, "{}({})", symbol(*operator), arguments.join(separator))
            }
            NodeKind::If(parts) => {
                let [test, if_true, if_false] = &**parts;
                let test = operand(test, Precedence::Or);
                let if_true = operand(if_true, Precedence::Or);
                write!(f, "if {test} then {if_true} else {}", expr(if_false))
            }
            NodeKind::Repeat(count, inner) => write!(f, "repeat({count},{inner})"),
            NodeKind::Block(variables, body) => write_block(f, variables, body),
        }
    }
}

/// An aggregate of a pool or of its name, such as `match(p)`.
pub(super) fn aggregate_call(aggregate: Aggregate, pool: &dyn Display) -> String {
    match aggregate {
        Aggregate::Total => pool.to_string(),
        Aggregate::Count(condition) => format!("count({pool},{condition})"),
        Aggregate::Nth(rank) => format!("nth({pool},{rank})"),
        Aggregate::Lowest => format!("min({pool})"),
        Aggregate::Match => format!("match({pool})"),
        Aggregate::Distinct => format!("distinct({pool})"),
        Aggregate::Run => format!("run({pool})"),
    }
}

/// An operator's sign, or its function's name.
fn symbol(operator: BinaryOperator) -> &'static str {
    match operator {
        BinaryOperator::Add => "+",
        BinaryOperator::Subtract => "-",
        BinaryOperator::Multiply => "*",
        BinaryOperator::Divide(Division::Floor) => "floor",
        BinaryOperator::Divide(Division::Ceil) => "ceil",
        BinaryOperator::Divide(Division::Round) => "round",
        BinaryOperator::Divide(Division::Remainder) => "mod",
        BinaryOperator::Max => "max",
        BinaryOperator::Min => "min",
        BinaryOperator::Compare(comparison) => comparison.sign(),
        BinaryOperator::And => " and ",
        BinaryOperator::Or => " or ",
    }
}

fn write_binary(
    f: &mut Formatter<'_>,
    operator: BinaryOperator,
    own: Precedence,
    left: &Node,
    right: &Node,
) -> fmt::Result {
    let symbol = symbol(operator);
    let left = match operator {
        BinaryOperator::Divide(Division::Remainder) => {
            return write!(f, "{symbol}({left},{right})");
        }
        BinaryOperator::Divide(_) => {
            let left = operand(left, Precedence::Product);
            return write!(f, "{symbol}({left}/{})", operand(right, Precedence::Negative));
        }
        BinaryOperator::Compare(comparison) => {
            let is_ambiguous = ends_in_ambiguous_dice(left, comparison, right);
            in_brackets_if(is_ambiguous || precedence(left) < Precedence::Sum, left)
        }
        _ => operand(left, own),
    };
    // Operators are left-associative, so an equal precedence on the right needs brackets too.
    write!(f, "{left}{symbol}{}", in_brackets_if(precedence(right) <= own, right))
}

/// Whether `left` ends in dice, and the comparison could be read as a modifier of those dice.
fn ends_in_ambiguous_dice(left: &Node, comparison: Comparison, right: &Node) -> bool {
    match &left.kind {
        NodeKind::Pool(aggregate, pool) if *aggregate == pool.value() => {
            pool.die().is_some_and(|die| die.explode.is_some())
                || pool.success.is_some()
                || comparison == Comparison::NotEqual
                || per_member_reading(pool, comparison, right).is_some()
        }
        NodeKind::Binary(_, _, last) | NodeKind::Unary(_, last) => {
            // A call, or a last operand of no higher precedence, ends in a bracket.
            precedence(last) > precedence(left) && ends_in_ambiguous_dice(last, comparison, right)
        }
        _ => false,
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.members {
            Members::Group(items) => {
                // In `match({(2d6),d8})`, the brackets say that the total is meant.
                let item =
                    |node: &Node| if node.is_bracketed { format!("({node})") } else { expr(node) };
                let items: Vec<String> = items.iter().map(item).collect();
                write!(f, "{{{}}}", items.join(","))?;
            }
            Members::Dice(count, die) => {
                let is_number = matches!(count.kind, NodeKind::Number(_));
                write!(f, "{}{die}", in_brackets_if(!is_number, count))?;
            }
        }
        for keep in &self.keeps {
            match keep {
                Keep::Only(End::Highest, count) => write!(f, "kh{count}")?,
                Keep::Only(End::Lowest, count) => write!(f, "kl{count}")?,
                Keep::AllBut(End::Highest, count) => write!(f, "dh{count}")?,
                Keep::AllBut(End::Lowest, count) => write!(f, "dl{count}")?,
            }
        }
        if let Some(success) = self.success {
            write!(f, "cs{success}")?;
        }
        Ok(())
    }
}

impl Display for DieSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.faces {
            Faces::Numbered(sides) => write!(f, "d{}", sides.get())?,
            Faces::Listed(_, values) if *values == Faces::FUDGE => write!(f, "dF")?,
            Faces::Listed(_, values) => write!(f, "d{}", in_braces(values))?,
        }
        match self.reroll {
            Some((Reroll::Once, condition)) => write!(f, "ro{condition}")?,
            Some((Reroll::Repeatedly, condition)) => write!(f, "rr{condition}")?,
            None => {}
        }
        match self.clamp {
            Some(Clamp::AtLeast(least)) => write!(f, "mi{least}")?,
            Some(Clamp::AtMost(most)) => write!(f, "ma{most}")?,
            None => {}
        }
        if let Some((kind, condition)) = self.explode {
            f.write_str(if kind == Explode::Separately { "!" } else { "!!" })?;
            if condition != ValueTest::Exactly(self.faces.top()) {
                write!(f, "{condition}")?;
            }
        }
        Ok(())
    }
}

impl Display for ValueTest {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exactly(target @ 0..) => write!(f, "{target}"),
            // Without the `=`, a negative number would be read as a subtraction.
            Self::Exactly(target) => write!(f, "={target}"),
            Self::AtMost(target) => write!(f, "<={target}"),
            Self::AtLeast(target) => write!(f, ">={target}"),
        }
    }
}
