//! How far a simulated or observed figure may stand from the exact one.

mod binomial;
mod chances;
mod estimate;
mod few;
mod fit;
mod normal;
mod power;
pub(crate) mod tally;
mod verdict;
mod versus;

pub use binomial::Binomial;
pub use estimate::{Confidence, Estimate, OutOfRange, Tolerance, rolls_needed};
pub use fit::Fit;
pub use normal::NormalCurve;
pub use power::Bias;
pub use verdict::{Method, Stray, Verdict};
pub use versus::Versus;
