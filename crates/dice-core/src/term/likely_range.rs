//! The sentence that compares a simulated count with the counts that 95% of runs give.

use super::{Page, Style, Text};
use crate::stats::{Binomial, Estimate};
use crate::text::{commas, decimals_of_share, percent};

impl Page {
    /// Says which counts 95% of runs give at the `exact` probability, and whether this estimate's
    /// count is among them. `counted` is a plural such as "wins". With no trials it adds nothing.
    ///
    /// # Panics
    ///
    /// If `exact` is not from 0 to 1.
    pub fn likely_range(&mut self, estimate: Estimate, exact: f64, counted: &str) {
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
        self.write(Text::from("95% of runs give ") + Style::Likely.on(range) + verdict);
    }
}
