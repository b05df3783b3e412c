//! The result of a run with flags, as text, a picture, JSON or CSV.

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::luck::FirstRoll;
use dice_core::screens::craps;
use dice_core::screens::runs::Repeats;
use dice_core::simulate::Sampling;
use dice_core::stats::Estimate;
use dice_core::term::{Page, Plot, Report};
use serde::Serialize;

use crate::exact::CRAPS;
use crate::report;
use crate::simulator::{Results, rubric_band};

pub struct Findings {
    pub results: Results,
    pub repeats: Option<Repeats>,
    pub view: View,
}

/// What a terminal shows under the answer. A pipe gets both.
#[derive(Clone, Copy)]
pub enum View {
    Graph,
    FirstRolls,
}

#[derive(Serialize)]
struct Json<'a> {
    seed: Seed,
    method: &'static str,
    estimate: Estimate,
    interval_assumes: &'static str,
    exact: Fraction,
    in_band: bool,
    rolls_per_game: f64,
    exact_rolls_per_game: Fraction,
    first_rolls: Option<Vec<FirstRoll>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: &'a Option<Repeats>,
}

impl Findings {
    fn write_graph_view(&self, page: &mut Page) {
        match &self.repeats {
            Some(repeats) => self.write_repeats(page, repeats),
            None => report::write_likely_range(page, &self.results),
        }
        page.seed(self.results.seed);
        page.below_or_above(|page| page.plot(&self.graphs()[0]));
    }

    fn write_repeats(&self, page: &mut Page, repeats: &Repeats) {
        let exact = CRAPS.win().value();
        repeats.in_likely_range(page, exact);
        repeats.in_range(page, exact, "the rubric's band", rubric_band(repeats.trials()));
        if self.results.sampling == Sampling::Stratified {
            page.say("The expected numbers are for independent games. Stratified runs vary less.");
        }
    }
}

impl Report for Findings {
    fn text(&self, page: &mut Page) {
        report::write_answer(page, &self.results);
        self.write_graph_view(page);
        page.gap();
        report::write_first_rolls(page, &self.results);
        if let Some(repeats) = &self.repeats {
            repeats.list(page, "wins");
        }
    }

    fn screen(&self, page: &mut Page) {
        report::write_answer(page, &self.results);
        match self.view {
            View::Graph => self.write_graph_view(page),
            View::FirstRolls => {
                page.below_or_above(|page| report::write_first_rolls(page, &self.results));
            }
        }
    }

    fn graphs(&self) -> Vec<Plot> {
        let mut graphs = Vec::new();
        if let Some(repeats) = &self.repeats {
            graphs.push(repeats.plot("Wins in each run", "wins", CRAPS.win().value()));
        }
        graphs.push(report::graph(&self.results));
        graphs
    }

    fn json(&self) -> impl Serialize {
        let results = &self.results;
        Json {
            seed: results.seed,
            method: results.sampling.name(),
            estimate: results.record.wins(),
            interval_assumes: "independent games",
            exact: CRAPS.win(),
            in_band: results.is_in_rubric_band(),
            rolls_per_game: results.record.rolls_per_game(),
            exact_rolls_per_game: CRAPS.rolls_per_game(),
            first_rolls: CRAPS.first_rolls(&results.record),
            repeats: &self.repeats,
        }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let results = &self.results;
        let exact = CRAPS.win();
        let runs = Repeats::or_only(self.repeats.as_ref(), results.seed, results.record.wins());
        runs.map(move |(seed, wins)| {
            let in_band = rubric_band(wins.trials()).contains(&wins.count());
            let mut row = vec![("seed", seed.to_string())];
            row.extend(craps::wins_csv(wins, &exact, results.sampling));
            row.push(("in_band", in_band.to_string()));
            row
        })
    }
}
