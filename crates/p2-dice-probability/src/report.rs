//! The findings, as text, JSON and CSV.

use dice_core::Seed;
use dice_core::exact::{Event, Fraction};
use dice_core::notation::Analysis;
use dice_core::simulate::Tally;
use dice_core::stats::{Binomial, Estimate};
use dice_core::term::{Page, Report, SumGroups, SumView, Table};
use dice_core::text::{commas, count_range, decimals_for, percent};
use serde::Serialize;

pub struct Findings<'a> {
    pub seed: Seed,
    pub dice: &'a Analysis,
    pub events: Vec<Event>,
    pub runs: Vec<Tally>,
    pub note: Option<&'static str>,
}

#[derive(Serialize)]
struct Json {
    seed: Seed,
    dice: String,
    events: Vec<Answer>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Answer {
    event: String,
    exact: Fraction,
    runs: Vec<Estimate>,
}

impl Findings<'_> {
    fn answer(&self, event: &Event) -> Answer {
        let runs = self.runs.iter().map(|run| run.estimate(event)).collect();
        Answer { event: event.to_string(), exact: self.dice.distribution().chance(event), runs }
    }

    /// A column for each event; three rows for each run, and then the exact answer.
    pub fn table(&self) -> Table {
        let answers: Vec<Answer> = self.events.iter().map(|event| self.answer(event)).collect();
        let row = |name: &str, cell: &dyn Fn(&Answer) -> String| -> Vec<String> {
            std::iter::once(name.into()).chain(answers.iter().map(cell)).collect()
        };
        let decimals = decimals_for(self.runs.iter().map(Tally::trials).max().unwrap_or(0));
        let corner = if self.runs.is_empty() { "sum" } else { "rolls / sum" };
        let mut table = Table::new(row(corner, &|answer| answer.event.clone()));
        for (run, rolls) in self.runs.iter().map(Tally::trials).enumerate() {
            let likely =
                |answer: &Answer| Binomial::new(rolls, answer.exact.value()).likely_range();
            table.row(row(&commas(rolls), &|answer| commas(answer.runs[run].count())));
            table.row(row("probability", &|answer| percent(answer.runs[run].value(), decimals)));
            table.row(row("95% range", &|answer| count_range(likely(answer))));
            table.row([""]);
        }
        table.row(row("exact", &|answer| answer.exact.percent(decimals)));
        if answers.iter().any(|answer| answer.exact.short().is_some()) {
            table.row(row("fraction", &|answer| answer.exact.short().unwrap_or_default()));
        }
        table
    }

    /// A row for each run, or one with no estimate under `--exact`.
    fn csv_rows(&self, event: &Event) -> Vec<Vec<(&'static str, String)>> {
        let Answer { event, exact, mut runs } = self.answer(event);
        runs.resize(runs.len().max(1), Estimate::default());
        let about =
            [("seed", self.seed.to_string()), ("dice", self.dice.to_string()), ("event", event)];
        runs.into_iter().map(|run| [&about[..], &run.csv_beside(&exact)].concat()).collect()
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        if !self.events.is_empty() {
            let shown = if self.runs.is_empty() { "probability" } else { "count and probability" };
            page.say(format!("The sum of {}: {shown} of each event", self.dice));
            page.table(&self.table());
            page.gap();
        }
        self.note.into_iter().for_each(|note| page.say(note));
        if !self.events.is_empty() && !self.runs.is_empty() {
            page.say("Ranges include their ends. Chance keeps 95% of counts in the 95% range.");
        }
        self.dice.notes().iter().for_each(|note| page.say(note));
        page.seed(self.seed);
        page.gap();
        let longest = self.runs.iter().max_by_key(|run| run.trials());
        let groups = SumGroups::new(self.dice.distribution(), SumView::Exactly);
        page.plot(&groups.plot(&self.dice.to_string(), longest.unwrap_or(&Tally::default())));
    }

    fn json(&self) -> impl Serialize {
        let events = self.events.iter().map(|event| self.answer(event)).collect();
        Json { seed: self.seed, dice: self.dice.to_string(), events, notes: self.dice.notes() }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        self.events.iter().flat_map(|event| self.csv_rows(event))
    }

    /// There may be no events, so any will do to learn the columns.
    fn csv_columns(&self) -> Vec<&'static str> {
        self.csv_rows(&Event::exactly(0))[0].iter().map(|&(column, _)| column).collect()
    }
}
