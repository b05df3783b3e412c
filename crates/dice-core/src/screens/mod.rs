//! Finished views, built on the toolkit in [`term`](crate::term).

pub mod craps;
pub mod pig;
pub mod real_rolls;
pub mod runs;
pub mod sums;
