//! The words of the notation, and what each function takes.

use super::ambiguity;
use super::cursor::Cursor;
use crate::notation::die::Condition;
use crate::notation::fault::Fault;
use crate::notation::members::Fact;
use crate::notation::operator::{Operator, Rounding};
use crate::notation::tree::{Kind, Node};

const JOINING_WORDS: [&str; 7] = ["let", "if", "then", "else", "and", "or", "not"];

#[derive(Clone, Copy)]
pub enum Function {
    Extreme(Operator),
    Abs,
    Rounded(Rounding),
    Repeat,
    /// The number in `Count` and `Nth` is yet to be read.
    Ask(Fact),
}

pub const FUNCTIONS: [(&str, Function); 12] = [
    ("max", Function::Extreme(Operator::Max)),
    ("min", Function::Extreme(Operator::Min)),
    ("abs", Function::Abs),
    ("floor", Function::Rounded(Rounding::Floor)),
    ("ceil", Function::Rounded(Rounding::Ceil)),
    ("round", Function::Rounded(Rounding::Round)),
    ("repeat", Function::Repeat),
    ("count", Function::Ask(Fact::Count(Condition::Exactly(0)))),
    ("nth", Function::Ask(Fact::Nth(0))),
    ("match", Function::Ask(Fact::Match)),
    ("distinct", Function::Ask(Fact::Distinct)),
    ("run", Function::Ask(Fact::Run)),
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
pub fn rounded(inner: Node, rounding: Rounding) -> Result<Kind, Fault> {
    const BARE: Operator = Operator::Divide(Rounding::Unsaid);
    /// A node in brackets starts before its left side does.
    fn divides_outside_brackets(node: &Node) -> bool {
        matches!(&node.kind, Kind::Binary(operator, left, _) if left.span.start == node.span.start
            && (*operator == BARE || divides_outside_brackets(left)))
    }
    match inner.kind {
        Kind::Binary(BARE, left, right) if !divides_outside_brackets(&left) => {
            Ok(Kind::Binary(Operator::Divide(rounding), left, right))
        }
        _ => {
            let cause = "Rounding takes one division and nothing after it, as in `ceil(3d6/2)`.";
            Err(Fault::new(inner.span.start, cause))
        }
    }
}

/// Reads the condition of `count` or the rank of `nth`.
pub fn detail(cursor: &mut Cursor, fact: Fact) -> Result<Fact, Fault> {
    let place = cursor.place();
    Ok(match fact {
        Fact::Count(_) if cursor.sees("-") => {
            Fact::Count(Condition::Exactly(cursor.signed_number()?))
        }
        Fact::Count(_) => Fact::Count(ambiguity::condition(cursor)?),
        Fact::Nth(_) => match cursor.needed_number("a whole number, 1 for the highest")? {
            0 => return Err(Fault::new(place, "`nth` counts from 1, which is the highest.")),
            k => Fact::Nth(k.try_into().unwrap_or(u32::MAX)),
        },
        _ => fact,
    })
}
