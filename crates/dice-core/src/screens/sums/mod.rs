//! Any dice at the terminal: choosing them, rolling them or reading real rolls, and their tables,
//! graphs and verdicts.

pub(crate) mod chosen;
pub(crate) mod compare;
pub(crate) mod digits;
pub(crate) mod export;
pub(crate) mod flags;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod groups;
pub(crate) mod marks;
pub(crate) mod question;
pub(crate) mod remarks;
pub(crate) mod rolling;
pub(crate) mod sums;
pub(crate) mod table;

pub use chosen::{ChosenDice, OddsFor};
pub use compare::Comparison;
pub use flags::DiceFlags;
pub use groups::{SumGroups, SumView};
pub use sums::{Detail, Sums};
