//! The result of a run, as text, a picture, JSON or CSV.

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::game_of_chance::Record;
use dice_core::screens::runs::Runs;
use dice_core::simulate::Sampling;
use dice_core::stats::Estimate;
use dice_core::term::{Page, Plot, Report};
use dice_core::text::counted;
use serde::Serialize;

use super::first_rolls::{self, FirstRoll};
use super::{simulation, variation};
use crate::exact::CRAPS;
use crate::report::{self, rubric_band};
use crate::simulator::Results;

pub struct Findings {
    pub seed: Seed,
    pub sampling: Sampling,
    pub results: Results,
    /// The first rolls and lengths of the games. The assignment's own loop counts only wins.
    pub record: Option<Record>,
    pub runs: Option<Runs>,
    pub view: View,
}

/// What a terminal shows under the answer. A pipe always gets the graph.
#[derive(Clone, Copy, PartialEq)]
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
    rolls_per_game: Option<f64>,
    exact_rolls_per_game: Fraction,
    first_rolls: Option<Vec<FirstRoll>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: &'a Option<Runs>,
}

impl Findings {
    fn graph(&self) -> Plot {
        let Some(runs) = &self.runs else { return simulation::graph(&self.results, self.sampling) };
        let game = match self.sampling {
            Sampling::Independent => "game",
            Sampling::Stratified => "stratified game",
        };
        runs.plot(&format!("Wins in each run of {}", counted(runs.trials(), game)))
    }

    fn write_with_graph(&self, page: &mut Page) {
        match (&self.runs, self.sampling) {
            (None, Sampling::Independent) => {
                report::write_answer(page, &self.results);
                return variation::write(page, &self.results, self.seed);
            }
            (None, Sampling::Stratified) => self.write_stratified_run(page),
            (Some(runs), _) => self.write_runs(page, runs),
        }
        page.seed(self.seed);
        page.below_or_above(|page| page.plot(&self.graph()));
    }

    fn write_stratified_run(&self, page: &mut Page) {
        report::write_answer(page, &self.results);
        page.say(
            "Method: stratified, with rolls dealt from shuffled decks of all 36. Each game is \
             fair, but the games are not independent, so the usual interval does not apply.",
        );
    }

    fn write_runs(&self, page: &mut Page, runs: &Runs) {
        runs.write_in_range(page, "the rubric's band", rubric_band(runs.trials()));
        runs.write_in_likely_range(page);
        if self.sampling == Sampling::Stratified {
            page.say("The expected numbers are for independent games. Stratified runs vary less.");
        }
        page.say("The first run:");
        report::write_win_rate(page, &self.results);
    }

    fn write_first_rolls(&self, page: &mut Page) {
        if let Some(record) = &self.record {
            first_rolls::write(page, record, self.sampling);
        }
    }
}

fn is_in_band(wins: Estimate) -> bool {
    rubric_band(wins.trials()).contains(&wins.count())
}

impl Report for Findings {
    fn text(&self, page: &mut Page) {
        self.write_with_graph(page);
        if self.view == View::FirstRolls {
            page.gap();
            self.write_first_rolls(page);
        }
        if let Some(runs) = &self.runs {
            runs.write_list(page);
        }
    }

    fn screen(&self, page: &mut Page) {
        match self.view {
            View::Graph => self.write_with_graph(page),
            View::FirstRolls => {
                report::write_win_rate(page, &self.results);
                page.seed(self.seed);
                page.below_or_above(|page| self.write_first_rolls(page));
            }
        }
    }

    fn graphs(&self) -> Vec<Plot> {
        vec![self.graph()]
    }

    fn json(&self) -> impl Serialize {
        let wins = self.results.history.latest();
        Json {
            seed: self.seed,
            method: self.sampling.name(),
            estimate: wins,
            interval_assumes: "independent games",
            exact: CRAPS.win(),
            in_band: is_in_band(wins),
            rolls_per_game: self.record.as_ref().map(Record::rolls_per_game),
            exact_rolls_per_game: CRAPS.rolls_per_game(),
            first_rolls: self.record.as_ref().and_then(first_rolls::rows),
            repeats: &self.runs,
        }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let exact = CRAPS.win();
        let runs = Runs::or_only(self.runs.as_ref(), self.seed, self.results.history.latest());
        runs.map(move |(seed, wins)| {
            let mut row = vec![("seed", seed.to_string()), ("method", self.sampling.name().into())];
            for (column, cell) in wins.csv_beside(&exact) {
                // The interval does not apply to stratified games.
                let is_interval = matches!(column, "interval_low" | "interval_high");
                let is_blank = is_interval && self.sampling == Sampling::Stratified;
                row.push((column, if is_blank { String::new() } else { cell }));
            }
            row.push(("in_band", is_in_band(wins).to_string()));
            row
        })
    }
}
