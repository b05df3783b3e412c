//! The findings, as text, JSON and CSV.

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::simulate::Trace;
use dice_core::stats::{Binomial, Confidence, Estimate};
use dice_core::term::{Page, Plot, Report, Table};
use dice_core::text::{commas, counted, decimals_for, percent};
use serde::Serialize;

use crate::exact::Odds;
use crate::record::Record;
use crate::simulator::{GAMES, rubric_band};

/// Where the dice come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Independent,
    Stratified,
}

pub struct Findings<'a> {
    pub seed: Seed,
    pub method: Method,
    pub record: Record,
    pub trace: Trace,
    pub odds: &'a Odds,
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

#[derive(Serialize)]
struct FirstRoll {
    total: u32,
    came: Estimate,
    exact_came: Fraction,
    won: Estimate,
    exact_won: Fraction,
}

impl Method {
    fn name(self) -> &'static str {
        match self {
            Self::Independent => "independent",
            Self::Stratified => "stratified",
        }
    }
}

impl Findings<'_> {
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
        if self.in_band() || self.method == Method::Stratified {
            return verdict;
        }
        let missed =
            Binomial::new(games, self.odds.win().value()).chance_outside(&rubric_band(games));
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

    fn first_rolls(&self) -> impl Iterator<Item = FirstRoll> {
        self.odds.openings().iter().map(|opening| FirstRoll {
            total: opening.total,
            came: self.record.came(opening.total),
            exact_came: opening.chance.clone(),
            won: self.record.won_after(opening.total),
            exact_won: opening.win.clone(),
        })
    }

    /// The ranges that chance allows hold for independent games only.
    fn first_roll_table(&self) -> Table {
        let columns = if self.method == Method::Independent { 3 } else { 2 };
        let cells = |seen: Estimate, exact: String, chance: f64| {
            let likely = Binomial::new(seen.trials(), chance).likely_range();
            let share = |count: &u64| 100.0 * *count as f64 / seen.trials() as f64;
            let range = format!("{:.3}-{:.3}", share(likely.start()), share(likely.end()));
            match seen.trials() {
                0 => ["-".into(), exact, String::new()],
                _ if chance.fract() == 0.0 => {
                    [percent(seen.value(), 0), percent(chance, 0), String::new()]
                }
                _ => [percent(seen.value(), 3), exact, range],
            }
        };
        let header = |what| [what, "exact", "95% range"].into_iter().take(columns);
        let mut table =
            Table::new(["first"].into_iter().chain(header("came")).chain(header("won")));
        for row in self.first_rolls() {
            let came = cells(row.came, row.exact_came.percent(3), row.exact_came.value());
            let won = cells(row.won, row.exact_won.with_percent(3), row.exact_won.value());
            table.row([&[row.total.to_string()], &came[..columns], &won[..columns]].concat());
        }
        table
    }

    fn game_length(&self) -> String {
        let (exact, games) = (self.odds.rolls_per_game(), self.record.wins().trials() as f64);
        let seen = self.record.rolls_per_game();
        let line = format!("Rolls a game: {seen:.4}, beside exact {exact} = {}", exact.decimal(4));
        let reach = Confidence::USUAL.z() * self.odds.rolls_deviation() / games.sqrt();
        let (low, high) = ((exact.value() - reach).max(1.0), exact.value() + reach);
        match self.method {
            Method::Independent => format!("{line} (95% range {low:.4}-{high:.4})"),
            Method::Stratified => line,
        }
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        let (wins, exact) = (self.record.wins(), self.odds.win());
        let decimals = decimals_for(wins.trials());
        let (won, games) = (commas(wins.count()), counted(wins.trials(), "game"));
        page.say(format!("Games won: {} ({won} of {games})", percent(wins.value(), decimals)));
        page.say(format!("Exact:     {}", exact.with_percent(decimals)));
        page.say(self.rubric_verdict());
        let title = "Running share of games won";
        let graph = match self.method {
            Method::Independent => {
                page.likely_range(wins, exact.value(), "wins");
                Plot::convergence_in_band(title, "games", &self.trace, &exact)
            }
            Method::Stratified => {
                page.say(
                    "Method: stratified, with rolls dealt from shuffled decks of all 36. Each game \
                     is fair, but the games are not independent, so the usual interval does not apply.",
                );
                Plot::convergence(title, "games", &self.trace, &exact)
            }
        };
        page.seed(self.seed);
        page.gap();
        if self.record.knows_every_first_roll() {
            page.say("By first roll: how often it came, and how often it then won");
            page.table(&self.first_roll_table());
        } else {
            page.say("For the table by first roll in a run this long, add --table.");
        }
        page.say(self.game_length());
        page.gap();
        page.plot(&graph);
    }

    fn json(&self) -> impl Serialize {
        Json {
            seed: self.seed,
            method: self.method.name(),
            estimate: self.record.wins(),
            interval_assumes: "independent games",
            exact: self.odds.win(),
            in_band: self.in_band(),
            rolls_per_game: self.record.rolls_per_game(),
            exact_rolls_per_game: self.odds.rolls_per_game(),
            first_rolls: self.record.knows_every_first_roll().then(|| self.first_rolls().collect()),
        }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let mut row = vec![("seed", self.seed.to_string()), ("method", self.method.name().into())];
        row.extend(self.record.wins().csv_beside(&self.odds.win()));
        if self.method == Method::Stratified {
            row.iter_mut()
                .filter(|(column, _)| column.starts_with("interval"))
                .for_each(|(_, cell)| cell.clear());
        }
        row.push(("in_band", self.in_band().to_string()));
        std::iter::once(row)
    }
}
