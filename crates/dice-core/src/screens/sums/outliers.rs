//! Marking the counts that lie outside their 95% range.

use crate::exact::Fraction;
use crate::stats::{Binomial, Estimate};
use crate::term::Page;

/// `*` if the count is outside the range that 95% of runs give, and otherwise the empty string.
///
/// # Panics
///
/// If `exact` is not a chance from 0 to 1.
pub fn outlier_mark(estimate: Estimate, exact: &Fraction) -> &'static str {
    let likely = Binomial::new(estimate.trials(), exact.value()).likely_range();
    if likely.contains(&estimate.count()) { "" } else { "*" }
}

/// Writes the footnote that explains [`outlier_mark`].
pub fn explain_outlier_marks(page: &mut Page) {
    page.say("* Outside its 95% range. By chance, about 1 count in 20 is.");
}
