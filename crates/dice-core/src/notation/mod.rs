//! Tabletop dice notation: `4d6kh3`, `2d20kh+5`, `max(d8!,d6!)`.
//!
//! ```
//! use dice_core::notation::Expression;
//!
//! let advantage: Expression = "2D20 k + 5".parse()?;
//! assert_eq!(advantage.to_string(), "2d20kh1+5");
//!
//! let analysis = advantage.analyse()?;
//! assert_eq!(analysis.distribution().mean().decimal(3), "18.825");
//! # Ok::<(), dice_core::notation::NotationError>(())
//! ```
//!
//! The README gives the grammar, its meaning and its limits.

mod bounds;
mod bulk;
mod count;
mod die;
mod doubt;
mod echo;
mod engine;
mod error;
mod expression;
mod fault;
mod members;
mod notes;
mod operator;
mod parse;
mod roll;
mod tree;

pub use error::NotationError;
pub use expression::{Analysis, Expression};
