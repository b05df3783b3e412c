//! The findings, as text, JSON and CSV.

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::simulate::Trace;
use dice_core::stats::{Confidence, Estimate, Tolerance, rolls_needed};
use dice_core::term::{Page, Plot, Report, Table};
use dice_core::text::{commas, counted, decimals_for, percent};
use serde::Serialize;

use crate::box_cars::exact_chance;

pub struct Findings<'a> {
    pub seed: Seed,
    pub trace: &'a Trace,
    pub tolerance: Tolerance,
    pub confidence: Confidence,
}

#[derive(Serialize)]
struct Json {
    seed: Seed,
    estimate: Estimate,
    exact: Fraction,
    rolls_needed: u64,
}

impl Findings<'_> {
    fn rolls_needed(&self, tolerance: Tolerance) -> u64 {
        rolls_needed(exact_chance().value(), tolerance, self.confidence)
    }

    fn convergence_table(&self) -> Table {
        let mut tolerances = Tolerance::USUAL.to_vec();
        if !tolerances.contains(&self.tolerance) {
            let place = tolerances.partition_point(|&usual| usual > self.tolerance);
            tolerances.insert(place, self.tolerance);
        }
        let mut table = Table::new(["within (points)", "rolls needed"]);
        for tolerance in tolerances {
            table.row([tolerance.to_string(), commas(self.rolls_needed(tolerance))]);
        }
        table
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        let (result, exact) = (self.trace.latest(), exact_chance());
        let decimals = decimals_for(result.trials());
        page.say(format!(
            "Box cars: {} in {}",
            commas(result.count()),
            counted(result.trials(), "roll")
        ));
        page.say(format!("Experimental probability: {}", percent(result.value(), decimals)));
        page.say(format!("Theoretical probability:  {}", exact.with_percent(decimals)));
        page.likely_range(result, exact.value(), "box cars");
        page.seed(self.seed);
        page.gap();
        page.plot(&Plot::convergence_in_band(
            "Running frequency of box cars",
            "rolls",
            self.trace,
            &exact,
        ));
        page.gap();
        page.say(format!(
            "To converge on {exact} in {} of runs (normal approximation):",
            self.confidence
        ));
        page.table(&self.convergence_table());
    }

    fn json(&self) -> impl Serialize {
        let (estimate, rolls_needed) = (self.trace.latest(), self.rolls_needed(self.tolerance));
        Json { seed: self.seed, estimate, exact: exact_chance(), rolls_needed }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let mut row = vec![("seed", self.seed.to_string())];
        row.extend(self.trace.latest().csv_beside(&exact_chance()));
        row.push(("rolls_needed", self.rolls_needed(self.tolerance).to_string()));
        std::iter::once(row)
    }
}
