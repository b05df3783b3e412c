//! Any dice at the terminal: choosing them, rolling them or reading real rolls, and their tables,
//! graphs and verdicts.

mod chosen;
mod compare;
mod data;
mod digits;
mod events;
mod export;
mod flags;
mod graph;
mod grid;
mod groups;
mod marks;
mod question;
mod remarks;
mod rolling;
mod sums;
mod table;
mod typed;

pub use chosen::{ChosenDice, OddsFor};
pub use compare::Comparison;
pub use data::DataFlags;
pub use events::{EventRows, EventTable};
pub use flags::DiceFlags;
pub use groups::{SumGroups, SumView};
pub use sums::{Detail, Sums};
