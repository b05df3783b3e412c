//! The reserved words of the notation.
//!
//! `until`, `given`, `in`, `mod` and `rolls` are not reserved: they have a meaning only where a
//! name cannot stand, so they are also valid names.

use crate::notation::operator::{BinaryOperator, Division};
use crate::notation::pool::Aggregate;

const KEYWORDS: [&str; 7] = ["let", "if", "then", "else", "and", "or", "not"];

/// A built-in function.
#[derive(Clone, Copy)]
pub(super) enum Function {
    MinMax(BinaryOperator),
    Abs,
    Round(Division),
    Mod,
    Repeat,
    Rolls,
    Count,
    Nth,
    /// An aggregate whose only argument is the pool.
    OfPool(Aggregate),
}

const FUNCTIONS: [(&str, Function); 14] = [
    ("max", Function::MinMax(BinaryOperator::Max)),
    ("min", Function::MinMax(BinaryOperator::Min)),
    ("abs", Function::Abs),
    ("floor", Function::Round(Division::Floor)),
    ("ceil", Function::Round(Division::Ceil)),
    ("round", Function::Round(Division::Round)),
    ("mod", Function::Mod),
    ("repeat", Function::Repeat),
    ("count", Function::Count),
    ("nth", Function::Nth),
    ("match", Function::OfPool(Aggregate::Match)),
    ("distinct", Function::OfPool(Aggregate::Distinct)),
    ("run", Function::OfPool(Aggregate::Run)),
    ("rolls", Function::Rolls),
];

/// The function with this name, in any case.
pub(super) fn function(word: &str) -> Option<Function> {
    let (_, function) = FUNCTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Some(*function)
}

/// The names of all the functions, for a message.
pub(super) fn function_names() -> String {
    FUNCTIONS.map(|(name, _)| name).join(", ")
}

/// Whether the word cannot be a name.
pub(super) fn is_reserved(word: &str) -> bool {
    match function(word) {
        Some(Function::Mod | Function::Rolls) => false,
        Some(_) => true,
        None => KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word)),
    }
}

/// Whether a word in lower case would be read as a die, like `d6` or `df`.
pub(super) fn is_die(word: &str) -> bool {
    let faces = word.strip_prefix('d').unwrap_or_default();
    faces == "f" || faces.starts_with(|c: char| c.is_ascii_digit())
}
