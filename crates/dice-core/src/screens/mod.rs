//! Finished views of results, for any program that wants them as they are.
//!
//! They are built on the general toolkit in [`term`](crate::term), which knows nothing of them.

pub mod pig;
pub mod runs;
pub mod sums;
