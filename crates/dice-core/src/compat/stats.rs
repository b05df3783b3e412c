//! Released names of `stats`.

use crate::stats::{Outlier, Verdict};

#[doc(hidden)]
#[deprecated(since = "1.1.0", note = "renamed to `Outlier`")]
pub use crate::stats::Outlier as Stray;

impl Verdict {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "renamed to `outliers`")]
    pub fn strays(&self) -> Vec<Outlier> {
        self.outliers()
    }
}
