//! Tabletop dice notation: `4d6kh3`, `2d20kh+5`, `match(5d6) >= 3`.
//!
//! ```
//! use dice_core::notation::Expression;
//!
//! let advantage: Expression = "2D20 k + 5".parse()?;
//! assert_eq!(advantage.to_string(), "2d20kh1+5");
//!
//! let analysis = advantage.analyse()?;
//! assert_eq!(analysis.distribution().mean().decimal(3), "18.825");
//!
//! let full_house: Expression = "let p = 5d6; match(p) = 3 and distinct(p) = 2".parse()?;
//! assert!(full_house.is_question());
//! // Yes is 1 and no is 0, so the mean is the chance.
//! assert_eq!(full_house.analyse()?.distribution().mean().to_string(), "25/648");
//! # Ok::<(), dice_core::notation::NotationError>(())
//! ```
//!
//! The README gives a cookbook, the grammar, its meaning and its limits.

mod analysis;
mod bounds;
mod bulk;
mod compile;
mod diagnostic;
mod die_spec;
mod display;
mod error;
mod exact;
mod explosion_cap;
mod expression;
mod notes;
mod operator;
mod pool;
mod roll;
mod static_checks;
mod syntax;
mod tree;

pub use analysis::Analysis;
pub use error::NotationError;
pub use expression::Expression;
