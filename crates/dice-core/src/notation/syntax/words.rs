//! The words of the notation, and what each function takes.

use super::ambiguity;
use super::cursor::Cursor;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::Condition;
use crate::notation::operator::{BinaryOperator, Rounding};
use crate::notation::pool::Aggregate;
use crate::notation::tree::{Node, NodeKind};

const JOINING_WORDS: [&str; 7] = ["let", "if", "then", "else", "and", "or", "not"];

#[derive(Clone, Copy)]
pub enum Function {
    Extreme(BinaryOperator),
    Abs,
    Rounded(Rounding),
    Repeat,
    /// The number in `Count` and `Nth` is yet to be read.
    Ask(Aggregate),
}

pub const FUNCTIONS: [(&str, Function); 12] = [
    ("max", Function::Extreme(BinaryOperator::Max)),
    ("min", Function::Extreme(BinaryOperator::Min)),
    ("abs", Function::Abs),
    ("floor", Function::Rounded(Rounding::Floor)),
    ("ceil", Function::Rounded(Rounding::Ceil)),
    ("round", Function::Rounded(Rounding::Round)),
    ("repeat", Function::Repeat),
    ("count", Function::Ask(Aggregate::Count(Condition::Exactly(0)))),
    ("nth", Function::Ask(Aggregate::Nth(0))),
    ("match", Function::Ask(Aggregate::Match)),
    ("distinct", Function::Ask(Aggregate::Distinct)),
    ("run", Function::Ask(Aggregate::Run)),
];

/// What a word in lower case is, if it cannot be a name.
pub fn reserved(word: &str) -> Option<&'static str> {
    let faces = word.strip_prefix('d').unwrap_or_default();
    let is_die = faces == "f" || faces.starts_with(|c: char| c.is_ascii_digit());
    is_die.then_some("a die").or(is_keyword(word).then_some("a word of the notation"))
}

pub fn is_keyword(word: &str) -> bool {
    let mut keywords = JOINING_WORDS.into_iter().chain(FUNCTIONS.map(|(name, _)| name));
    keywords.any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Makes the one division in `floor`, `ceil` or `round` go that way.
pub fn rounded(inner: Node, rounding: Rounding) -> Result<NodeKind, Diagnostic> {
    const BARE: BinaryOperator = BinaryOperator::Divide(Rounding::Implicit);
    /// A node in brackets starts before its left side does.
    fn divides_outside_brackets(node: &Node) -> bool {
        matches!(&node.kind, NodeKind::Binary(operator, left, _) if left.span.start == node.span.start
            && (*operator == BARE || divides_outside_brackets(left)))
    }
    match inner.kind {
        NodeKind::Binary(BARE, left, right) if !divides_outside_brackets(&left) => {
            Ok(NodeKind::Binary(BinaryOperator::Divide(rounding), left, right))
        }
        _ => {
            let cause = "Rounding takes one division and nothing after it, as in `ceil(3d6/2)`.";
            Err(Diagnostic::new(inner.span.start, cause))
        }
    }
}

/// Reads the condition of `count` or the rank of `nth`.
pub fn detail(cursor: &mut Cursor, fact: Aggregate) -> Result<Aggregate, Diagnostic> {
    let place = cursor.place();
    Ok(match fact {
        Aggregate::Count(_) if cursor.sees("-") => {
            Aggregate::Count(Condition::Exactly(cursor.signed_number()?))
        }
        Aggregate::Count(_) => Aggregate::Count(ambiguity::condition(cursor)?),
        Aggregate::Nth(_) => match cursor.needed_number("a whole number, 1 for the highest")? {
            0 => return Err(Diagnostic::new(place, "`nth` counts from 1, which is the highest.")),
            k => Aggregate::Nth(k.try_into().unwrap_or(u32::MAX)),
        },
        _ => fact,
    })
}
