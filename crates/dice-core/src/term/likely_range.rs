//! The sentence that compares a simulated count with the counts that 95% of runs give.

use super::{Page, Style, Text};
use crate::stats::{Binomial, Estimate};
use crate::text::{commas, decimals_of_share, percent};

/// See [`Page::likely_range`].
pub(super) fn write(page: &mut Page, estimate: Estimate, exact: f64, counted: &str) {
    let trials = estimate.trials();
    if trials == 0 {
        return;
    }
    let likely = Binomial::new(trials, exact).likely_range();
    let (&low, &high) = (likely.start(), likely.end());

    let share = |count: u64| percent(count as f64 / trials as f64, decimals_of_share(trials));
    let counts = format!("{} to {} {counted}", commas(low), commas(high));
    let range = format!("{counts} ({} to {})", share(low), share(high));
    let verdict = if likely.contains(&estimate.count()) {
        ". This run is in that range."
    } else {
        ". This run is outside that range, as about 1 in 20 should be."
    };
    page.write(Text::from("95% of runs give ") + Style::Likely.on(range) + verdict);
}
