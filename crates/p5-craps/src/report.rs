//! The findings, as text, graphs, JSON and CSV.

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::luck::{FirstRoll, Record};
use dice_core::simulate::{Sampling, Trace};
use dice_core::stats::{Binomial, Estimate};
use dice_core::term::{Page, Plot, Repeats, Report};
use dice_core::text::{counted, how_often};
use serde::Serialize;

use crate::simulator::{CRAPS, GAMES, rubric_band};

pub struct Findings {
    pub seed: Seed,
    pub sampling: Sampling,
    pub record: Record,
    pub trace: Trace,
    pub repeats: Option<Repeats>,
    /// What a screen shows under the answer.
    pub view: View,
}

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
    rolls_per_game: f64,
    exact_rolls_per_game: Fraction,
    first_rolls: Option<Vec<FirstRoll>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: &'a Option<Repeats>,
}

fn in_band(wins: Estimate) -> bool {
    rubric_band(wins.trials()).contains(&wins.count())
}

impl Findings {
    fn answer(&self, page: &mut Page) {
        page.games_won(self.record.wins(), &CRAPS.win());
        let side = if in_band(self.record.wins()) { "inside" } else { "OUTSIDE" };
        page.write_briefly(
            format!("This run is {side} the rubric's band of 49.2000% to 49.4000%."),
            format!("It is {side} the rubric's 49.2-49.4%."),
        );
    }

    fn luck(&self, page: &mut Page) {
        let (wins, exact) = (self.record.wins(), CRAPS.win());
        if let Some(repeats) = &self.repeats {
            let band = rubric_band(repeats.trials());
            repeats.in_likely_range(page, exact.value());
            repeats.in_range(page, exact.value(), "the rubric's band", band);
            if self.sampling == Sampling::Stratified {
                page.say("The exact figures are for independent games; stratified ones vary less.");
            }
        } else if !in_band(wins) && self.sampling == Sampling::Independent {
            let (games, band) = (wins.trials(), rubric_band(wins.trials()));
            let missed = how_often(Binomial::new(games, exact.value()).chance_outside(&band));
            page.say(if games == GAMES.get() {
                format!("A correct run misses it {missed}. For less luck in the total, use --stratified.")
            } else {
                let run = counted(games, "game");
                format!("It is meant for a million games; a correct run of {run} misses it {missed}.")
            });
        } else {
            page.likely_wins(wins, &exact, self.sampling);
        }
        page.seed(self.seed);
        page.keep_in_view(|page| page.plot(&self.graphs()[0]));
    }

    fn first_rolls(&self, page: &mut Page) {
        match CRAPS.first_rolls(&self.record) {
            Some(rows) => page.first_rolls(&rows, self.sampling),
            None => page.say("For the table by first roll in a run this long, add --table."),
        }
        page.game_length(&CRAPS, &self.record, self.sampling);
    }
}

impl Report for Findings {
    fn text(&self, page: &mut Page) {
        self.answer(page);
        self.luck(page);
        page.gap();
        self.first_rolls(page);
        self.repeats.iter().for_each(|repeats| repeats.list(page, "wins"));
    }

    fn screen(&self, page: &mut Page) {
        self.answer(page);
        match self.view {
            View::Graph => self.luck(page),
            View::FirstRolls => page.keep_in_view(|page| self.first_rolls(page)),
        }
    }

    fn graphs(&self) -> Vec<Plot> {
        let dots = self
            .repeats
            .iter()
            .map(|runs| runs.plot("Wins in each run", "wins", CRAPS.win().value()));
        dots.chain([self.sampling.graph(&self.trace, &CRAPS.win())]).collect()
    }

    fn json(&self) -> impl Serialize {
        Json {
            seed: self.seed,
            method: self.sampling.name(),
            estimate: self.record.wins(),
            interval_assumes: "independent games",
            exact: CRAPS.win(),
            in_band: in_band(self.record.wins()),
            rolls_per_game: self.record.rolls_per_game(),
            exact_rolls_per_game: CRAPS.rolls_per_game(),
            first_rolls: CRAPS.first_rolls(&self.record),
            repeats: &self.repeats,
        }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let exact = CRAPS.win();
        Repeats::or_only(self.repeats.as_ref(), self.seed, self.record.wins()).map(
            move |(seed, wins)| {
                let (seed, band) =
                    (("seed", seed.to_string()), ("in_band", in_band(wins).to_string()));
                [vec![seed], self.sampling.csv(wins, &exact), vec![band]].concat()
            },
        )
    }
}
