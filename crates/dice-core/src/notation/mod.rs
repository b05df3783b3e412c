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

mod analysis;
mod bulk;
mod count;
mod cursor;
mod error;
mod parse;
mod parse_pool;
mod plan;
mod pool;
mod roll;
mod tree;

use std::fmt;
use std::str::FromStr;

pub use analysis::Analysis;
pub use error::NotationError;

use error::Fault;
use plan::Plan;
use tree::Node;

/// A dice expression that is well formed and within every limit. It displays as what was understood.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    root: Node,
    plan: Plan,
}

impl Expression {
    /// Works out the exact odds. The one fault that shows only now is a divisor that can be zero.
    pub fn analyse(&self) -> Result<Analysis, NotationError> {
        Analysis::of(&self.root).map_err(|fault| NotationError::new(&self.text, fault))
    }

    fn read(text: &str) -> Result<Self, Fault> {
        let root = parse::parse(text)?;
        Ok(Self { text: text.into(), plan: Plan::of(&root)?, root })
    }
}

impl FromStr for Expression {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = text.trim_start_matches('\u{feff}').trim();
        Self::read(text).map_err(|fault| NotationError::new(text, fault))
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root.fmt(f)
    }
}

/// Expressions are equal when they were understood alike, however they were spelt.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.root == other.root
    }
}
