//! The findings, as text, JSON and CSV.

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::luck::{FirstRoll, Record};
use dice_core::simulate::{Sampling, Trace};
use dice_core::stats::{Binomial, Estimate};
use dice_core::term::{Page, Plot, Report};
use dice_core::text::{commas, counted, decimals_for, percent};
use serde::Serialize;

use crate::simulator::{CRAPS, GAMES, rubric_band};

pub struct Findings {
    pub seed: Seed,
    pub sampling: Sampling,
    pub record: Record,
    pub trace: Trace,
}

#[derive(Serialize)]
struct Json {
    seed: Seed,
    method: &'static str,
    estimate: Estimate,
    interval_assumes: &'static str,
    exact: Fraction,
    in_band: bool,
    rolls_per_game: f64,
    exact_rolls_per_game: Fraction,
    first_rolls: Option<Vec<FirstRoll>>,
}

impl Findings {
    fn in_band(&self) -> bool {
        let wins = self.record.wins();
        rubric_band(wins.trials()).contains(&wins.count())
    }

    fn rubric_verdict(&self) -> String {
        let side = if self.in_band() { "inside" } else { "OUTSIDE" };
        let games = self.record.wins().trials();
        let aside = if games < GAMES.get() { ", which is meant for a million games" } else { "" };
        let verdict =
            format!("This run is {side} the rubric's band of 49.2000% to 49.4000%{aside}.");
        if self.in_band() || self.sampling == Sampling::Stratified {
            return verdict;
        }
        let missed = Binomial::new(games, CRAPS.win().value()).chance_outside(&rubric_band(games));
        let one_in = match 1.0 / missed {
            ..2.0 => "more often than not".into(),
            times @ ..1e9 => format!("about 1 time in {}", commas(times.round() as u64)),
            _ => "under 1 time in a billion".into(),
        };
        format!(
            "{verdict} By chance alone, a correct run of {} misses it {one_in} ({}). For a total \
             with less luck in it, use --stratified.",
            counted(games, "game"),
            percent(missed, 2),
        )
    }
}

impl Report for Findings {
    fn text(&self, page: &mut Page) {
        let (wins, exact) = (self.record.wins(), CRAPS.win());
        let decimals = decimals_for(wins.trials());
        let (won, games) = (commas(wins.count()), counted(wins.trials(), "game"));
        page.say(format!("Games won: {} ({won} of {games})", percent(wins.value(), decimals)));
        page.say(format!("Exact:     {}", exact.with_percent(decimals)));
        page.say(self.rubric_verdict());
        let title = "Running share of games won";
        let graph = match self.sampling {
            Sampling::Independent => {
                page.likely_range(wins, exact.value(), "wins");
                Plot::convergence_in_band(title, "games", &self.trace, &exact)
            }
            _ => {
                page.say(
                    "Method: stratified, with rolls dealt from shuffled decks of all 36. Each game \
                     is fair, but the games are not independent, so the usual interval does not apply.",
                );
                Plot::convergence(title, "games", &self.trace, &exact)
            }
        };
        page.seed(self.seed);
        page.gap();
        match CRAPS.first_rolls(&self.record) {
            Some(rows) => page.first_rolls(&rows, self.sampling),
            None => page.say("For the table by first roll in a run this long, add --table."),
        }
        page.game_length(&CRAPS, &self.record, self.sampling);
        page.gap();
        page.plot(&graph);
    }

    fn json(&self) -> impl Serialize {
        Json {
            seed: self.seed,
            method: self.sampling.name(),
            estimate: self.record.wins(),
            interval_assumes: "independent games",
            exact: CRAPS.win(),
            in_band: self.in_band(),
            rolls_per_game: self.record.rolls_per_game(),
            exact_rolls_per_game: CRAPS.rolls_per_game(),
            first_rolls: CRAPS.first_rolls(&self.record),
        }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let mut row =
            vec![("seed", self.seed.to_string()), ("method", self.sampling.name().into())];
        row.extend(self.record.wins().csv_beside(&CRAPS.win()));
        if self.sampling == Sampling::Stratified {
            row.iter_mut()
                .filter(|(column, _)| column.starts_with("interval"))
                .for_each(|(_, cell)| cell.clear());
        }
        row.push(("in_band", self.in_band().to_string()));
        std::iter::once(row)
    }
}
