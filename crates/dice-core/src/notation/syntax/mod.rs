//! Text to tree.

mod ambiguity;
mod cursor;
mod foreign;
mod grammar;
mod modifiers;
mod scope;
mod words;

pub use ambiguity::could_ask_each_member;
pub use grammar::parse;
