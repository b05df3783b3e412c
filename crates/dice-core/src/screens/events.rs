//! Several events in several runs, beside their exact chances.

use serde::Serialize;

use crate::Seed;
use crate::exact::{Event, Fraction};
use crate::screens::sums::{ChosenDice, explain_outlier_marks, outlier_mark};
use crate::simulate::Tally;
use crate::stats::{Binomial, Estimate};
use crate::term::{Page, Style, Table, Text};
use crate::text::{commas, count_range, decimals_for, decimals_of_share, percent};

/// A column for each event. As JSON it is a list of `{event, exact, runs}`.
#[derive(Debug, Serialize)]
pub struct EventTable(Vec<Answer>);

#[derive(Debug, Serialize)]
struct Answer {
    event: String,
    exact: Option<Fraction>,
    runs: Vec<Estimate>,
}

/// What an [`EventTable`] shows of each run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventRows {
    /// The counts alone.
    Counts,
    /// The counts and their shares.
    Probabilities,
    /// The counts and their 95% ranges.
    Ranges,
    /// All three with every digit, for a pipe or a file.
    All,
}

impl Answer {
    fn mark(&self, run: usize) -> &'static str {
        self.exact.as_ref().map_or("", |exact| outlier_mark(self.runs[run], exact))
    }

    fn is_marked(&self) -> bool {
        (0..self.runs.len()).any(|run| !self.mark(run).is_empty())
    }

    fn likely(&self, run: usize) -> String {
        let likely =
            |exact: &Fraction| Binomial::new(self.runs[run].trials(), exact.value()).likely_range();
        self.exact.as_ref().map(likely).map(count_range).unwrap_or_default()
    }
}

impl EventTable {
    /// Counts each event in each run.
    pub fn new(dice: &ChosenDice, events: &[Event], runs: &[Tally]) -> Self {
        let answer = |event: &Event| Answer {
            event: event.to_string(),
            exact: dice.chance(event),
            runs: runs.iter().map(|run| run.estimate(event)).collect(),
        };
        Self(events.iter().map(answer).collect())
    }

    /// Whether there are both runs and exact chances.
    pub fn has_ranges(&self) -> bool {
        self.0.iter().any(|answer| answer.exact.is_some() && !answer.runs.is_empty())
    }

    /// A row for each event and run, or one with no estimate where there are no runs.
    pub fn csv(&self, seed: Seed, dice: &ChosenDice) -> Vec<Vec<(&'static str, String)>> {
        let (mut rows, no_run) = (Vec::new(), [Estimate::default()]);
        for Answer { event, exact, runs } in &self.0 {
            for run in if runs.is_empty() { &no_run } else { &runs[..] } {
                let mut row = vec![
                    ("seed", seed.to_string()),
                    ("dice", dice.to_string()),
                    ("event", event.clone()),
                ];
                row.extend(run.csv_beside(exact.as_ref().unwrap_or(&Fraction::from(0))));
                row.iter_mut()
                    .filter(|cell| cell.0 == "exact" && exact.is_none())
                    .for_each(|cell| cell.1.clear());
                rows.push(row);
            }
        }
        rows
    }

    /// The header, and then the rows.
    fn cells(&self, shown: EventRows) -> Vec<Vec<Text>> {
        let is_all = shown == EventRows::All;
        let sizes: Vec<u64> =
            self.0.iter().take(1).flat_map(|first| &first.runs).map(|run| run.trials()).collect();
        let longest = sizes.iter().copied().max().unwrap_or(0);
        let decimals =
            |rolls| if is_all { decimals_for(longest) } else { decimals_of_share(rolls) };
        let mut cells = Vec::new();
        let mut row = |name: &str, cell: &dyn Fn(&Answer) -> Text| {
            cells.push([name.into()].into_iter().chain(self.0.iter().map(cell)).collect());
        };
        let corner = if sizes.is_empty() {
            "sum"
        } else if shown == EventRows::Counts {
            "rolls"
        } else {
            "rolls / sum"
        };
        row(corner, &|answer| answer.event.as_str().into());
        for (run, &rolls) in sizes.iter().enumerate() {
            // In a pipe the marks have a row of their own, so that the counts stay plain numbers.
            let mark = |answer: &Answer| if is_all { "" } else { answer.mark(run) };
            row(&commas(rolls), &|answer| {
                Text::from(mark(answer)) + Style::Simulated.on(commas(answer.runs[run].count()))
            });
            if is_all || shown == EventRows::Probabilities {
                row("probability", &|answer| {
                    Style::Simulated.on(percent(answer.runs[run].value(), decimals(rolls)))
                });
            }
            if self.has_ranges() && (is_all || shown == EventRows::Ranges) {
                row("95% range", &|answer| Style::Likely.on(answer.likely(run)));
            }
            if is_all {
                let is_marked = self.0.iter().any(|answer| !answer.mark(run).is_empty());
                row(if is_marked { "outside it" } else { "" }, &|answer| answer.mark(run).into());
            }
        }
        if self.0.iter().any(|answer| answer.exact.is_some()) {
            let percent = |exact: &Fraction| exact.percent(decimals(longest).max(2));
            row("exact", &|answer| {
                Style::Exact.on(answer.exact.as_ref().map(percent).unwrap_or_default())
            });
        }
        let fraction = |answer: &Answer| answer.exact.as_ref()?.short();
        if shown != EventRows::Counts && self.0.iter().any(|answer| fraction(answer).is_some()) {
            row("fraction", &|answer| Style::Exact.on(fraction(answer).unwrap_or_default()));
        }
        cells
    }
}

fn table_of(cells: Vec<Vec<Text>>) -> Table {
    let mut table = Table::new(cells[0].iter().map(Text::words));
    for row in cells.into_iter().skip(1) {
        table.styled_row(row);
    }
    table
}

impl Page {
    /// Adds the table, and what its marks mean.
    pub fn events(&mut self, events: &EventTable, shown: EventRows) {
        self.table(&table_of(events.cells(shown)));
        if shown == EventRows::All {
            self.gap();
            if events.has_ranges() {
                self.say("Ranges include their ends. Chance keeps 95% of counts in the 95% range.");
            }
        }
        if events.0.iter().any(Answer::is_marked) {
            explain_outlier_marks(self);
        }
    }

    /// Whether the table fits across the page in one piece.
    pub fn fits_events(&self, events: &EventTable, shown: EventRows) -> bool {
        table_of(events.cells(shown)).width() <= self.width()
    }
}
