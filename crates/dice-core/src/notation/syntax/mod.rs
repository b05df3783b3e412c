//! The parser: from text to a [`Tree`](super::tree::Tree), by recursive descent.
//!
//! | file | its job |
//! | --- | --- |
//! | `cursor` | Reads tokens from the text. |
//! | `keywords` | The reserved words, and the functions. |
//! | `statements` | The whole line: `let`, `until`, `given` and blocks. |
//! | `grammar` | Expressions, one function for each level of precedence. |
//! | `line_name` | The name before a colon. |
//! | `calls`, `modifiers` | Function calls; the faces and modifiers of dice. |
//! | `scope`, `limits` | Resolves names to slots; works out each node's bounds and checks them. |
//! | `loop_bounds` | Finds the range of a loop's variable. |
//! | `ambiguity`, `hints` | Errors for spellings that could mean two things, or that are not ours. |
//! | `intent` | Errors for well-formed lines that would answer another question than the one meant. |

mod ambiguity;
mod calls;
mod cursor;
mod grammar;
mod hints;
mod intent;
mod keywords;
mod limits;
mod line_name;
mod loop_bounds;
mod modifiers;
mod scope;
mod statements;

pub(super) use line_name::line_name;
pub(super) use statements::{parse, parse_to_depth};
