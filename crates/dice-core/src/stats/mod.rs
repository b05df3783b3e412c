//! Statistics that compare simulated or real rolls with the exact odds: likely ranges, confidence
//! intervals, the normal approximation, and the test of fairness.

mod bin;
mod binomial;
mod chances;
mod estimate;
mod fit;
mod normal;
mod null_distribution;
mod outlier;
mod power;
pub(crate) mod tally;
mod verdict;
mod versus;

pub use bin::Bin;
pub use binomial::Binomial;
pub use estimate::{Confidence, Estimate, OutOfRange, Tolerance, rolls_needed};
pub use fit::Fit;
pub use normal::NormalCurve;
pub use outlier::Outlier;
pub use power::{Bias, SIGNIFICANCE};
pub use verdict::{Categories, Method, NoVerdict, Origin, TOO_EVEN, Verdict};
pub use versus::Versus;
