//! The findings, as text, graphs, JSON and CSV.

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::simulate::Trace;
use dice_core::stats::{Confidence, Estimate, Tolerance, rolls_needed};
use dice_core::term::{Page, Plot, Repeats, Report, Style, Text};
use dice_core::text::{commas, counted, decimals_of_share, percent};
use serde::Serialize;

use crate::box_cars::exact_chance;

pub struct Findings<'a> {
    pub seed: Seed,
    pub trace: &'a Trace,
    pub tolerance: Tolerance,
    pub confidence: Confidence,
    pub repeats: Option<&'a Repeats>,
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

/// The count, and the experimental probability beside the theoretical one.
pub fn count(page: &mut Page, result: Estimate) {
    let decimals = decimals_of_share(result.trials());
    let (count, rolls) = (commas(result.count()), counted(result.trials(), "roll"));
    page.write(Style::Strong.on(format!("Box cars: {count} in {rolls}")));
    let share = Style::Simulated.on(percent(result.value(), decimals));
    page.write(Text::from("Experimental probability: ") + share);
    let exact = Style::Exact.on(exact_chance().with_percent(decimals.max(2)));
    page.write(Text::from("Theoretical probability:  ") + exact);
}

pub fn graph(trace: &Trace) -> Plot {
    Plot::convergence_in_band("Running frequency of box cars", "rolls", trace, &exact_chance())
}

impl Findings<'_> {
    fn rolls_needed(&self, tolerance: Tolerance) -> u64 {
        rolls_needed(exact_chance().value(), tolerance, self.confidence)
    }

    /// How many rolls it takes to converge: first for the tolerance asked, then for the usual ones.
    fn convergence(&self, page: &mut Page) {
        let others = Tolerance::USUAL.into_iter().filter(|&usual| usual != self.tolerance);
        let others =
            others.map(|usual| format!("{} within {usual}", commas(self.rolls_needed(usual))));
        page.write(
            Text::from("Rolls to converge: ")
                + Style::Exact.on(commas(self.rolls_needed(self.tolerance)))
                + format!(
                    " bring {} of runs within {} percentage points ({}).",
                    self.confidence,
                    self.tolerance,
                    Vec::from_iter(others).join("; ")
                ),
        );
    }

    fn dot_plot(&self) -> Option<Plot> {
        let title = format!("Box cars in each run of {}", commas(self.repeats?.trials()));
        Some(self.repeats?.plot(&title, "count", exact_chance().value()))
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        self.screen(page);
        self.repeats.into_iter().for_each(|repeats| repeats.list(page, "box cars"));
    }

    fn screen(&self, page: &mut Page) {
        let (result, exact) = (self.trace.latest(), exact_chance().value());
        count(page, result);
        match self.repeats {
            None => page.likely_range(result, exact, "box cars"),
            Some(repeats) => repeats.in_likely_range(page, exact),
        }
        self.convergence(page);
        page.seed(self.seed);
        page.keep_in_view(|page| page.plot(&self.graphs()[0]));
    }

    fn graphs(&self) -> Vec<Plot> {
        self.dot_plot().into_iter().chain([graph(self.trace)]).collect()
    }

    fn json(&self) -> impl Serialize {
        let (estimate, rolls_needed) = (self.trace.latest(), self.rolls_needed(self.tolerance));
        Json {
            seed: self.seed,
            estimate,
            exact: exact_chance(),
            rolls_needed,
            repeats: self.repeats,
        }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let (exact, needed) = (exact_chance(), self.rolls_needed(self.tolerance));
        Repeats::or_only(self.repeats, self.seed, self.trace.latest()).map(move |(seed, run)| {
            let (seed, needed) = (("seed", seed.to_string()), ("rolls_needed", needed.to_string()));
            [vec![seed], run.csv_beside(&exact), vec![needed]].concat()
        })
    }
}
