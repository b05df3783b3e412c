//! Marking the counts that lie outside their 95% range.

use crate::exact::Fraction;
use crate::stats::{Binomial, Estimate};
use crate::term::Page;

impl Estimate {
    /// `*` if the count is outside the range that 95% of runs give, and otherwise nothing.
    pub fn mark_beside(self, exact: &Fraction) -> &'static str {
        let likely = Binomial::new(self.trials(), exact.value()).likely_range();
        if likely.contains(&self.count()) { "" } else { "*" }
    }
}

impl Page {
    /// Says what [`Estimate::mark_beside`] means.
    pub fn explain_marks(&mut self) {
        self.say("* Outside its 95% range, as about 1 count in 20 should be.");
    }
}
