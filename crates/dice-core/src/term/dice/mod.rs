//! Any dice at the terminal: the flags that choose them, and their tables and graphs.

mod flags;
mod sums;

pub use flags::DiceFlags;
pub use sums::{SumGroups, SumView};
