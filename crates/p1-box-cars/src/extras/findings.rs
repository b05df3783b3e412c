//! The result of a run with flags, as text, a picture, JSON or CSV.

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::screens::runs::Runs;
use dice_core::stats::{Estimate, Tolerance, rolls_needed};
use dice_core::term::{Page, Plot, Report};
use dice_core::text::counted;
use serde::Serialize;

use super::{Flags, convergence};
use crate::box_cars::{Results, theoretical_probability};
use crate::report;

pub struct Findings<'a> {
    pub flags: &'a Flags,
    pub seed: Seed,
    pub results: &'a Results,
    pub runs: Option<Runs>,
}

#[derive(Serialize)]
struct Json<'a> {
    seed: Seed,
    estimate: Estimate,
    exact: Fraction,
    rolls_needed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: &'a Option<Runs>,
}

impl Findings<'_> {
    fn rolls_needed(&self) -> u64 {
        rolls_needed(theoretical_probability().value(), self.flags.tolerance, self.flags.confidence)
    }

    /// The usual tolerances and that of `--tolerance`, from the widest down.
    fn tolerances(&self) -> Vec<Tolerance> {
        let mut tolerances = Tolerance::USUAL.to_vec();
        let chosen = self.flags.tolerance;
        if !tolerances.contains(&chosen) {
            tolerances.insert(tolerances.partition_point(|&usual| usual > chosen), chosen);
        }
        tolerances
    }

    fn graph(&self) -> Plot {
        let Some(runs) = &self.runs else { return convergence::graph(self.results) };
        runs.plot(&format!("Box cars in each run of {}", counted(runs.trials(), "roll")))
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        self.screen(page);
        if let Some(runs) = &self.runs {
            runs.write_list(page);
        }
    }

    fn screen(&self, page: &mut Page) {
        if let Some(runs) = &self.runs {
            runs.write_in_likely_range(page);
            page.say("The first run:");
            report::write_answer(page, self.results);
            page.seed(self.seed);
            page.below_or_above(|page| page.plot(&self.graph()));
        } else {
            report::write_answer(page, self.results);
            let table = convergence::table(&self.tolerances(), self.flags.confidence);
            convergence::write(page, self.results, &table, self.seed);
        }
    }

    fn graphs(&self) -> Vec<Plot> {
        vec![self.graph()]
    }

    fn json(&self) -> impl Serialize {
        Json {
            seed: self.seed,
            estimate: self.results.history.latest(),
            exact: theoretical_probability(),
            rolls_needed: self.rolls_needed(),
            repeats: &self.runs,
        }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let exact = theoretical_probability();
        let rolls_needed = self.rolls_needed();
        let runs = Runs::or_only(self.runs.as_ref(), self.seed, self.results.history.latest());
        runs.map(move |(seed, estimate)| {
            let mut row = vec![("seed", seed.to_string())];
            row.extend(estimate.csv_beside(&exact));
            row.push(("rolls_needed", rolls_needed.to_string()));
            row
        })
    }
}
