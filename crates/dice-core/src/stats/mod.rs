//! How far a simulated figure may stand from the exact one.

mod binomial;
mod estimate;
mod fit;

pub use binomial::Binomial;
pub use estimate::{Confidence, Estimate, OutOfRange, Tolerance, rolls_needed};
pub use fit::Fit;
