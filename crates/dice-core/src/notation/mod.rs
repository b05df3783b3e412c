#![doc = include_str!("../../NOTATION.md")]

// An expression goes from text to a tree, and the tree is then used in three ways:
//
//   syntax/ -> tree -> exact/     counts the ways of every result
//                   -> roll       rolls one trial die by die, which defines what a line means
//                   -> compile/   rolls many trials fast, from the same faces
//
// `pool`, `die_spec` and `operator` hold the rules that all three share.

mod analysis;
mod bounds;
mod bulk;
mod compile;
mod diagnostic;
mod die_spec;
mod display;
mod error;
mod exact;
mod explosions;
mod expression;
mod intervals;
mod operator;
mod pool;
mod readings;
mod roll;
mod static_checks;
mod syntax;
mod tree;
mod trial_limits;

pub use analysis::Analysis;
pub use error::NotationError;
pub use expression::Expression;
