//! The reserved words of the notation.
//!
//! `until`, `given` and `rolls` are not reserved: they have a meaning only where a name cannot
//! stand, so they are also valid names.

use crate::notation::operator::{BinaryOperator, Rounding};
use crate::notation::pool::Aggregate;

const KEYWORDS: [&str; 7] = ["let", "if", "then", "else", "and", "or", "not"];

/// A built-in function.
#[derive(Clone, Copy)]
pub(super) enum Function {
    MinMax(BinaryOperator),
    Abs,
    Round(Rounding),
    Repeat,
    Count,
    Nth,
    /// An aggregate whose only argument is the pool.
    OfPool(Aggregate),
}

const FUNCTIONS: [(&str, Function); 12] = [
    ("max", Function::MinMax(BinaryOperator::Max)),
    ("min", Function::MinMax(BinaryOperator::Min)),
    ("abs", Function::Abs),
    ("floor", Function::Round(Rounding::Floor)),
    ("ceil", Function::Round(Rounding::Ceil)),
    ("round", Function::Round(Rounding::Round)),
    ("repeat", Function::Repeat),
    ("count", Function::Count),
    ("nth", Function::Nth),
    ("match", Function::OfPool(Aggregate::Match)),
    ("distinct", Function::OfPool(Aggregate::Distinct)),
    ("run", Function::OfPool(Aggregate::Run)),
];

/// The function with this name, in any case.
pub(super) fn function(word: &str) -> Option<Function> {
    let (_, function) = FUNCTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Some(*function)
}

/// Whether the word is a keyword or a function's name.
pub(super) fn is_reserved(word: &str) -> bool {
    function(word).is_some() || KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Whether a word in lower case would be read as a die, like `d6` or `df`.
pub(super) fn is_die(word: &str) -> bool {
    let faces = word.strip_prefix('d').unwrap_or_default();
    faces == "f" || faces.starts_with(|c: char| c.is_ascii_digit())
}
