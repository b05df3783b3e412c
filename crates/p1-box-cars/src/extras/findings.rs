//! The result of a run with flags, as text, a picture, JSON or CSV.

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::screens::runs::Repeats;
use dice_core::simulate::Trace;
use dice_core::stats::{Confidence, Estimate, Tolerance, rolls_needed};
use dice_core::term::{Page, Plot, Report};
use dice_core::text::counted;
use serde::Serialize;

use super::Flags;
use crate::box_cars::theoretical_probability;
use crate::report;

pub struct Findings<'a> {
    seed: Seed,
    trace: &'a Trace,
    tolerance: Tolerance,
    confidence: Confidence,
    repeats: Option<&'a Repeats>,
}

#[derive(Serialize)]
struct Json<'a> {
    seed: Seed,
    estimate: Estimate,
    exact: Fraction,
    rolls_needed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<&'a Repeats>,
}

impl<'a> Findings<'a> {
    pub fn new(flags: &Flags, seed: Seed, trace: &'a Trace, repeats: Option<&'a Repeats>) -> Self {
        Self { seed, trace, tolerance: flags.tolerance, confidence: flags.confidence, repeats }
    }

    fn rolls_needed(&self) -> u64 {
        rolls_needed(theoretical_probability().value(), self.tolerance, self.confidence)
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        self.screen(page);
        if let Some(repeats) = self.repeats {
            repeats.list(page, "box cars");
        }
    }

    fn screen(&self, page: &mut Page) {
        let result = self.trace.latest();
        report::write_result(page, result.count(), result.trials());
        match self.repeats {
            Some(repeats) => repeats.in_likely_range(page, theoretical_probability().value()),
            None => {
                report::write_likely_range(page, result.count(), result.trials());
                report::write_rolls_needed(page, self.tolerance, self.confidence);
            }
        }
        page.seed(self.seed);
        page.below_or_above(|page| page.plot(&self.graphs()[0]));
    }

    fn graphs(&self) -> Vec<Plot> {
        let mut graphs = Vec::new();
        if let Some(repeats) = self.repeats {
            let title = format!("Box cars in each run of {}", counted(repeats.trials(), "roll"));
            graphs.push(repeats.plot(&title, "count", theoretical_probability().value()));
        }
        graphs.push(report::graph(self.trace));
        graphs
    }

    fn json(&self) -> impl Serialize {
        Json {
            seed: self.seed,
            estimate: self.trace.latest(),
            exact: theoretical_probability(),
            rolls_needed: self.rolls_needed(),
            repeats: self.repeats,
        }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let exact = theoretical_probability();
        let rolls_needed = self.rolls_needed();
        let runs = Repeats::or_only(self.repeats, self.seed, self.trace.latest());
        runs.map(move |(seed, estimate)| {
            let mut row = vec![("seed", seed.to_string())];
            row.extend(estimate.csv_beside(&exact));
            row.push(("rolls_needed", rolls_needed.to_string()));
            row
        })
    }
}
